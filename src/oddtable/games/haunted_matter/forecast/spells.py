"""Casting for harm or for healing, on one target."""

from oddtable.games.haunted_matter.forecast.actor import Actor
from oddtable.games.haunted_matter.forecast.arms import casts
from oddtable.games.haunted_matter.magic.casting import cast, ready_ways
from oddtable.games.haunted_matter.magic.moments import Way
from oddtable.games.haunted_matter.magic.spells import range_cost
from oddtable.games.haunted_matter.records.magic import Working
from oddtable.games.haunted_matter.world import Creature
from oddtable.games.haunted_matter.zones import distance


def ways_for(actor: Actor, working: Working) -> list[Way]:
    """Those that are open now, at a price that the tactic will pay."""
    ways = ready_ways(actor.world, actor.character)
    return [e for e in ways if casts(e, working, actor.tactic) and actor.will_pay(e.fatigue)]


def in_free_range(actor: Actor, target: Creature) -> bool:
    return not range_cost(distance(actor.world, actor.character, target))


def cast_at(actor: Actor, way: Way, working: Working, target: Creature) -> bool:
    """As complex as can be: trimming it to the successes that come costs nothing."""
    place = ready_ways(actor.world, actor.character).index(way)
    card = {"way": place, "does": working, "complexity": way.most_complex, "target": target.id}
    actor.play.intend("spell", actor.character, {name: str(each) for name, each in card.items()})
    return actor.play.do(cast, actor.character)
