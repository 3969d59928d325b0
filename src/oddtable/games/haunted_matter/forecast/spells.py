"""Casting for harm, on one foe or on a zone, and for healing."""

from collections.abc import Iterator
from typing import NamedTuple

from oddtable.games.haunted_matter.forecast.actor import Actor, Aim
from oddtable.games.haunted_matter.forecast.arms import Sorcery, casts, harm_done
from oddtable.games.haunted_matter.magic.aiming import aims
from oddtable.games.haunted_matter.magic.casting import cast, ready_ways
from oddtable.games.haunted_matter.magic.moments import Way
from oddtable.games.haunted_matter.magic.spells import ONE, ZONE, range_cost
from oddtable.games.haunted_matter.records.magic import Spell, Working
from oddtable.games.haunted_matter.world import Creature, Foe
from oddtable.games.haunted_matter.zones import distance

# The damage that a spell must add to be worth each fatigue, which is an HP lost too.
TOLL = 1.5
ON_A_ZONE = Spell(does="damage", scale=ZONE)


class Choice(NamedTuple):
    worth: float
    way: Way
    scale: int
    at: str  # the id of a foe or an area


def ways_for(actor: Actor, working: Working) -> list[Way]:
    """Those that are open now, at a price that the tactic will pay."""
    ways = ready_ways(actor.world, actor.character)
    return [e for e in ways if casts(e, working, actor.tactic) and actor.will_pay(e.fatigue)]


def in_free_range(actor: Actor, target: Creature) -> bool:
    return not range_cost(distance(actor.world, actor.character, target))


def cast_at(actor: Actor, way: Way, working: Working, at: str, scale: int = ONE) -> bool:
    """As complex as can be: trimming it to the successes that come costs nothing."""
    place = ready_ways(actor.world, actor.character).index(way)
    size = {"complexity": way.most_complex, "scale": scale}
    card = {"way": place, "does": working, **size, "target" if scale == ONE else "area": at}
    actor.play.intend("spell", actor.character, {name: str(each) for name, each in card.items()})
    return actor.play.do(cast, actor.character)


def best_harm(actor: Actor, aim: Aim, foes: list[Foe], to_beat: float) -> Choice | None:
    """The spell that does the most harm for its fatigue, if that is more than `to_beat`."""
    spells, best = {each.rule: each for each in actor.arms.spells}, None
    for way in ways_for(actor, "damage"):
        if spell := spells.get(way.rule):
            toll = TOLL * way.fatigue if to_beat else 0
            singly = _on_one(actor, spell, aim, foes, to_beat + toll)
            for worth, scale, at in (*singly, *_on_zones(actor, spell)):
                if worth - toll > (best.worth if best else to_beat):
                    best = Choice(worth - toll, way, scale, at)
    return best


def _on_one(
    actor: Actor, spell: Sorcery, aim: Aim, foes: list[Foe], to_beat: float
) -> Iterator[tuple[float, int, str]]:
    """The tactic chooses among those who are worth a spell."""
    near = [foe for foe in foes if in_free_range(actor, foe)]
    worths = {foe.id: harm_done(spell.on_one, [foe], "magical") for foe in near}
    if worthy := [foe for foe in near if worths[foe.id] > to_beat]:
        target = aim(worthy).id
        yield worths[target], ONE, target


def _on_zones(actor: Actor, spell: Sorcery) -> Iterator[tuple[float, int, str]]:
    """Successes beyond one for each foe would fall on friends, so none may be left over."""
    most_hits = max(blow.targets for blow in spell.on_a_zone)
    for area in aims(actor.world, actor.character, ON_A_ZONE):
        foes = [each for each in area.creatures if isinstance(each, Foe)]
        safe = len(foes) >= min(most_hits, len(area.creatures))
        if len(foes) > 1 and safe and not range_cost(area.range):
            yield harm_done(spell.on_a_zone, foes, "magical"), ZONE, area.id
