"""Torches, lamps, candles and the spotlight, and the flask of oil."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from oddtable.engine.fields import Option
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.contexts import Standing, Subject, Using
from oddtable.games.haunted_matter.lasting import begin, end, for_minutes, under
from oddtable.games.haunted_matter.moments import ON_OFFER, USING, always, effect
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.things.devices import device
from oddtable.games.haunted_matter.things.gadgets import words_for, zone_within
from oddtable.games.haunted_matter.turns import finish, take_action
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Lasting, Playing, World, Zone
from oddtable.games.haunted_matter.zones import (
    LIGHTING,
    UNREACHABLE,
    aloft,
    neighbours,
    zone_options,
)

LIGHT, LAMP, OIL = "item.light-source", "item.light-source/lamp", "item.oil-flask"
SLICK, BEAM = "zone.unstable/oil", "tech.energy-spotlight/beam"
DRY = "dry"  # a lamp's `detail`, once its oil is alight


@effect(LIGHT).on(USING)
def _light(using: Using) -> None:
    name = using.item.name
    begin(using.character, for_minutes(using.play, LIGHT, f"Light ({name})"))
    using.play.tell(f"{name} lights this zone and those beside it, for a real hour.", LIGHT)


@effect(LAMP).on(USING)
def _light_the_lamp(using: Using) -> None:
    if using.item.detail == DRY:
        using.play.forbid(f"{using.item.name} needs a flask of oil.", OIL)
    using.item.detail = DRY
    _light(using)


@device("energy-spotlight")
def _shine(using: Using) -> None:
    rule = using.item.kind
    if zone := zone_within(using, UNREACHABLE - 1):
        begin(zone, Lasting(BEAM, "Spotlit"))
        using.play.tell(f"The beam lights up {zone.name} until the scene ends.", rule)
    else:
        lit = words_for(using, "What does it light?")
        using.play.tell(f"A beam reaches out for hundreds of meters{saying(lit)}", rule)


def _within_reach(world: World, zone: str) -> list[str]:
    return [zone, *neighbours(world, zone)]


@effect(LIGHT).on(LIGHTING)
def _drive_back_the_dark(subject: Subject) -> Iterator[bool]:
    """No flame helps against fog, smoke or a darkness that was conjured."""
    world = subject.world
    zone = world.zones.get(subject.creature.zone)
    if not (zone and zone.dark) or any(e.effect.startswith("zone.obscured") for e in zone.lasting):
        return
    lit = {each.zone for each in world.characters.values() if under(each, LIGHT)}
    if under(zone, BEAM) or lit.intersection(_within_reach(world, zone.id)):
        yield True


@effect(OIL).on(USING)
def _pour(using: Using) -> None:
    play, character, world = using.play, using.character, using.world
    dry = [each for each in character.items.values() if each.kind == LAMP and each.detail == DRY]
    among = [Option(each.id, f"Into {each.name}") for each in dry]
    near = zone_options(world, _within_reach(world, character.zone))
    among += [Option(e.id, f"Over {e.label}") for e in near] or [Option("ground", "On the ground")]
    where = play.choose("where", character, "Where does the oil go?", among, OIL)
    if lamp := next((each for each in dry if each.id == where), None):
        lamp.detail = ""
        play.tell(f"{lamp.name} is full again.", OIL)
        return
    if zone := world.zones.get(where):
        begin(zone, Lasting(SLICK, "Slick with oil"))
    play.tell(f"{zone.name if zone else 'The ground'} is slick, and quick to burn.", OIL)


def _oiled(world: World, character: Character) -> list[Zone]:
    slick = [zone for zone in world.zones.values() if under(zone, SLICK)]
    return [zone for zone in slick if zone.id in _within_reach(world, character.zone)]


def _oiled_nearby(scope: Scope[World]) -> Iterable[Zone]:
    character = scope.chosen.get("character")
    return _oiled(scope.state, character) if character else ()


@always(OIL).on(ON_OFFER)
def _offer_a_spark(now: Standing) -> Iterator[Offer]:
    for zone in _oiled(now.world, now.character):
        yield now.offer(f"Set {zone.name} alight", "item.ignite", zone=zone.id)


@action("item.ignite", rule=OIL)
def ignite(
    play: Playing, character: Own, zone: Annotated[Zone, Pick(_oiled_nearby), Label("Zone")]
) -> None:
    """Whoever stands in the oil catches fire. It takes your action."""
    take_action(play, character)
    play.tell(f"{character.name} sets the oil in {zone.name} alight.", OIL)
    end(play, zone, under(zone, SLICK), quietly=True)
    for each in play.state.creatures:
        if each.zone == zone.id and each.standing and not aloft(play.state, each):
            inflict(play, each, "burning", character)
    finish(play, character)
