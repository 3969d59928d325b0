"""Things that go off: fuses, the explosive charge and the gravity charge."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.effects import Effect
from oddtable.engine.explanation import count
from oddtable.engine.fields import options
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Plain
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.battlefield.heights import flying
from oddtable.games.haunted_matter.consequences import fall
from oddtable.games.haunted_matter.contexts import Expiry, Passing, Standing, Using
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.lasting import begin, end, everywhere, under
from oddtable.games.haunted_matter.moments import EXPIRED, ON_OFFER, ROUND_STARTED, effect, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, action, stage
from oddtable.games.haunted_matter.powers.combat.using import for_turns, until_next_turn
from oddtable.games.haunted_matter.sustained import land
from oddtable.games.haunted_matter.things.gadgets import (
    everyone,
    in_zone,
    name_of,
    on_use,
    pick_several,
    zone_within,
)
from oddtable.games.haunted_matter.world import Character, Creature, Lasting, Playing, World, Zone

CHARGE_TURNS, CHARGE_DICE, CHARGE_DAMAGE = 2, 10, 3
_FUSES: dict[str, str] = {}  # by effect: the label of the button that sets it off


def fuse(id: str, label: str) -> Effect:
    """An effect on its owner that goes off as it expires. Outside a fight, a button does that."""
    _FUSES[id] = label
    lit = effect(id)

    @lit.on(ON_OFFER)
    def _offer(now: Standing) -> Iterator[Offer]:
        if _by_hand(now.world, under(now.character, id)):
            yield now.offer(label, "gadget.set-off", which=id)

    return lit


def _by_hand(world: World, lit: Lasting | None) -> bool:
    return bool(lit and lit.effect in _FUSES and not (world.fight and lit.until == "turns"))


@action("gadget.set-off")
def set_off(play: Playing, character: Own, which: Annotated[str, Label("Which")]) -> None:
    """A charge or a bomb outside a fight, where no turns pass; or a signal bell."""
    if not _by_hand(play.state, lit := under(character, which)):
        raise NotNow(f"{character.name} has nothing like that to set off just now.")
    end(play, character, lit, quietly=True)


def light_fuse(using: Using, lit: Effect, turns: int, zone: Zone | None = None) -> None:
    user, where = using.character, f" in {zone.name}" if zone else ""
    burning = for_turns(user, lit.id, f"Fuse of the {using.item.name.lower()}{where}", turns)
    burning.detail = zone.id if zone else ""
    user.lasting.append(burning)  # several may burn at once
    using.play.tell(f"It will go off{where} in {count(turns, 'turn')}.", lit.rule)


@needing(Need.MARVELS, "tactical.general").on(ROUND_STARTED)
def _burn_on(now: Passing) -> None:
    """Whoever is down has no turns to count, so the rounds count for them."""
    for holder, each in everywhere(now.world):
        if (
            each.until == "turns"
            and each.counted_by
            and each.effect.startswith(("tactical", "tech"))
        ):
            owner = now.world.creature(each.counted_by)
            each.left -= not (owner and owner.standing)
            if each.left < 1:
                end(now.play, holder, each)


def blast(
    play: Playing, title: str, zone: Zone | None, rule: str, *, everyone_is_near: bool = False
) -> list[Creature]:
    """Who is caught. The GM says, unless a fight's map does."""
    world = play.state
    if zone and world.fight:
        return in_zone(world, zone)
    near = everyone(world) if everyone_is_near and world.fight else in_zone(world, zone)
    return pick_several(play, None, title, everyone(world), near, rule)


_charge = fuse("tactical.explosive-charge/lit", "The charge goes off")
on_use(_charge.rule)(lambda using: light_fuse(using, _charge, CHARGE_TURNS, zone_within(using, 1)))


@_charge.on(EXPIRED)
def _burnt_down(expiry: Expiry) -> None:
    expiry.play.then(explode, expiry.lasting.detail)


@stage("gadget.explode")
def explode(play: Playing, where: str = "") -> None:
    zone, rule = play.state.zones.get(where), _charge.rule
    victims = blast(play, "Who is caught by the explosive charge?", zone, rule)
    faces = play.roll("charge", None, "The explosive charge", Plain(CHARGE_DICE, 6)).faces
    successes = sum(face >= 4 for face in faces)
    play.tell(f"The charge blasts {name_of(zone)} for {CHARGE_DAMAGE * successes}.", rule)
    play.why(
        f"Rolled {' '.join(map(str, faces))}: {count(successes, 'success', 'successes')}", rule
    )
    for victim in victims if successes else ():
        hazard(play, victim, CHARGE_DAMAGE, rule, dice=successes)
    obstacles = ("covered", "separating")
    if zone and (zone.walls or any(kind in obstacles for kind in zone.kinds)):
        title = f"Does the blast destroy the walls and cover of {zone.name}?"
        if play.confirm("walls", None, title, rule):
            zone.walls, zone.kinds = [], [kind for kind in zone.kinds if kind not in obstacles]
            play.tell(f"The walls and cover of {zone.name} are blown away.", rule)


_upside_down = effect("tactical.gravity-charge/reversed")


def _fall(play: Playing, creature: Creature) -> None:
    """From a low height."""
    if isinstance(creature, Character):
        fall(play, creature, 1)
    else:
        play.tell(f"{creature.name} falls.", "damage.fall-height")
        play.then(land_status, creature)


@on_use(_upside_down.rule)
def _reverse_gravity(using: Using) -> None:
    play, world, user, rule = using.play, using.world, using.character, _upside_down.rule
    ways = options({"flip": "Turn a zone upside down", "lift": "Lift the party to a rooftop"})
    if play.choose("way", user, "What is the gravity charge for?", ways, rule) == "lift":
        play.tell("The party floats up to the height of a roof.", rule)
        return
    zone = zone_within(using, 2)
    play.tell(f"Gravity turns upside down in {name_of(zone)}.", rule)
    fliers = [e for e in in_zone(world, zone) if flying(world, e) or e.sustains == "flight"]
    for flier in fliers:
        flier.sustains = "nothing"
        land(play, flier)
        _fall(play, flier)
    flipped = until_next_turn(user, _upside_down.id, "Gravity reversed")
    flipped.detail = " ".join(each.id for each in fliers)
    begin(holder := zone or user, flipped)
    if not world.fight:
        end(play, holder, flipped, quietly=True)


@_upside_down.on(EXPIRED)
def _gravity_returns(expiry: Expiry) -> None:
    where = expiry.holder.id if isinstance(expiry.holder, Zone) else ""
    expiry.play.then(come_down, where, expiry.lasting.detail)


@stage("gadget.come-down")
def come_down(play: Playing, where: str = "", crashed: str = "") -> None:
    world, zone = play.state, play.state.zones.get(where)
    there = in_zone(world, zone)
    among = there if zone else [*there, *world.allies]
    proposed = [each for each in there if each.id not in crashed.split()]
    title = "Gravity returns. Who had nothing to hold on to?"
    play.tell(f"Gravity returns to {name_of(zone)}.", _upside_down.rule)
    for creature in pick_several(play, None, title, among, proposed, _upside_down.rule):
        _fall(play, creature)
