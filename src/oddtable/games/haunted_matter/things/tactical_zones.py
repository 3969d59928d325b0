"""Tactical items that hold a zone: the net trap and the compressor blocker."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.engine.fields import one_of
from oddtable.engine.game import Offer
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Crossing, Standing, Using
from oddtable.games.haunted_matter.crossing import cross, open_steps
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.inventory import give
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import (
    BARRING_WAY,
    CROSSED,
    ON_OFFER,
    always,
    effect,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, Place, action, stage
from oddtable.games.haunted_matter.powers.combat.using import for_turns
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.catalogue import fresh
from oddtable.games.haunted_matter.things.gadgets import (
    in_zone,
    name_of,
    on_use,
    roll_for,
    zone_within,
)
from oddtable.games.haunted_matter.turns import finish, take_action
from oddtable.games.haunted_matter.words import ConditionName
from oddtable.games.haunted_matter.world import Character, Lasting, Playing, World, Zone
from oddtable.games.haunted_matter.zones import aloft, neighbours, place, zone_options

NET_DAMAGE, BLOCKED_ROUNDS = 2, 3

_net = effect("tactical.net-trap/set")


@on_use(_net.rule)
def _set_net(using: Using) -> None:
    play, world, user = using.play, using.world, using.character
    if user.zone not in world.zones:
        raise NotNow(f"A net trap fills a zone, and {user.name} is in none.")
    near = [world.zones[id] for id in (user.zone, *neighbours(world, user.zone))]
    free = [e for e in near if not under(e, _net.id) and all(f.zone != e.id for f in world.enemies)]
    zone = choose(play, "where", user, "Which zone, with no enemy in it?", free, _net.rule)
    test = roll_for(using, "technology", f"sets a net trap in {zone.name}")
    if test.result.failed:
        play.tell("The net trap jams, and is wasted.", _net.rule)
        return
    leaves = "stunned" if test.result.full else "entangled"
    begin(zone, Lasting(_net.id, "Net trap", "ended", 0, user.id, "", leaves, test.successes))
    damage = NET_DAMAGE * test.successes
    play.tell(f"Whoever enters {zone.name} next takes {damage}, and is {leaves}.", _net.rule)


@_net.on(CROSSED)
def _tread_on(crossing: Crossing) -> None:
    zone = crossing.world.zones.get(crossing.entered)
    if zone and under(zone, _net.id) and not aloft(crossing.world, crossing.creature):
        crossing.play.then(spring_net, crossing.creature.id, zone.id)


@stage("gadget.net-springs")
def spring_net(play: Playing, who: str, where: str) -> None:
    world = play.state
    victim, zone = world.creature(who), world.zones.get(where)
    if not (victim and victim.standing and zone and (net := under(zone, _net.id))):
        return
    end(play, zone, net, quietly=True)
    place(victim, zone.id)  # it gets no farther
    play.tell(f"The net trap in {zone.name} closes on {victim.name}.", _net.rule)
    hazard(play, victim, NET_DAMAGE, _net.rule, dice=net.amount)
    leaves: ConditionName = "stunned" if net.detail == "stunned" else "entangled"
    inflict(play, victim, leaves, world.creature(net.by))


def _nets_near(world: World, character: Character) -> list[Zone]:
    near = (character.zone, *neighbours(world, character.zone))
    return [world.zones[id] for id in near if under(world.zones.get(id), _net.id)]


@always(_net.rule).on(ON_OFFER)
def _offer_to_retrieve(now: Standing) -> Iterator[Offer]:
    for zone in () if now.world.fight else _nets_near(now.world, now.character):
        yield now.offer(f"Take back the net trap in {zone.name}", "net-trap.retrieve", zone=zone.id)


@action("net-trap.retrieve", "Take back a net trap", rule=_net.rule)
def retrieve(play: Playing, character: Own, zone: Place) -> None:
    """One that was never sprung. In a fight it takes your action."""
    if zone not in _nets_near(play.state, character):
        raise NotNow(f"{zone.name} has no net trap within {character.name}'s reach.")
    take_action(play, character)
    end(play, zone, under(zone, _net.id), quietly=True)
    play.tell(f"{character.name} takes back the net trap.", _net.rule)
    give(play, character, fresh(GEAR["net-trap"]))
    finish(play, character)


_blocker = needing(Need.WARES, "tactical.compressor-blocker/blowing")


@on_use(_blocker.rule)
def _blow(using: Using) -> None:
    play, world, user, rule = using.play, using.world, using.character, _blocker.rule
    zone = zone_within(using, 1)
    begin(zone or user, for_turns(user, _blocker.id, "Blocked by air", BLOCKED_ROUNDS))
    play.tell(f"A wall of air blocks {name_of(zone)} for {BLOCKED_ROUNDS} rounds.", rule)
    ways = [(each, open_steps(play, each, "push")) for each in in_zone(world, zone)] if zone else []
    fields = tuple(one_of(e.id, e.name, zone_options(world, out)) for e, out in ways if out[1:])
    chosen = play.ask(Ask("out", user, "Where are they blown?", fields, rule)) if fields else {}
    for creature, out in ways:
        if out:
            to = chosen.get(creature.id, out[0])
            play.tell(f"{creature.name} is blown into {world.zones[to].name}.", rule)
            cross(play, creature, to, "push")


@_blocker.on(BARRING_WAY)
def _blown_back(crossing: Crossing) -> Iterator[Line]:
    zone = crossing.world.zones.get(crossing.entered)
    if zone and under(zone, _blocker.id) and crossing.how != "teleport":
        yield Line(f"A wall of air blocks {zone.name}.", (_blocker.rule,))
