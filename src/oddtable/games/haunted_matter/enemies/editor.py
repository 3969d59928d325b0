"""Adding, changing and removing a foe's traits and powers."""

from typing import Annotated, NamedTuple

from msgspec.structs import replace

from oddtable.engine.audience import GM
from oddtable.engine.explanation import count
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.enemies.powers import TERRAIN_ROUNDS, effects_of, faces_of
from oddtable.games.haunted_matter.enemies.traits import (
    TRAITS,
    FoeTrait,
    described,
    lay_down,
    take_up,
)
from oddtable.games.haunted_matter.picks import AnyFoe, action
from oddtable.games.haunted_matter.tables import BESTIARY, TIERS
from oddtable.games.haunted_matter.world import Foe, FoePower, Playing, World
from oddtable.games.haunted_matter.zones import KINDS

NEW, OTHER = "new", "other"


class Choice(NamedTuple):
    id: str
    name: str


class PowerSlot(NamedTuple):
    id: str  # its place among the foe's powers
    name: str
    power: FoePower


_NOTHING = Choice("nothing", "Nothing")
_TRAITS = [*TRAITS.values(), FoeTrait(OTHER, "Something else", "only words, for you to rule on")]
_FOLLOWERS = [Choice(e.id, e.name) for e in BESTIARY.values() if TIERS[e.foe.tier].rank < 3]
# A separating zone does nothing until someone says where its walls stand.
_TERRAINS = [Choice(kind, kind.capitalize()) for kind in KINDS if kind != "separating"]


class PowerForm(FoePower):
    """A power's fields, with the lists that two of them are chosen from."""

    calls: Annotated[str, Pick(lambda _: [_NOTHING, *_FOLLOWERS]), Label("Calls to its side")] = (
        "nothing"
    )
    terrain: Annotated[
        str,
        Pick(lambda _: [_NOTHING, *_TERRAINS]),
        Label("Makes its target's zone", hint=f"For {TERRAIN_ROUNDS} rounds"),
    ] = "nothing"


def _held_traits(scope: Scope[World]) -> list[Choice]:
    foe = scope.chosen.get("foe")
    traits = foe.traits if foe else []
    return [Choice(each, TRAITS[each].name if each in TRAITS else each) for each in traits]


def _held_powers(scope: Scope[World]) -> list[PowerSlot]:
    foe = scope.chosen.get("foe")
    return [
        PowerSlot(str(place), f"{faces_of(power)}: {effects_of(power)}", power)
        for place, power in enumerate(foe.powers if foe else [], 1)
    ]


def _powers_or_new(scope: Scope[World]) -> list[PowerSlot]:
    return [PowerSlot(NEW, "A new one", FoePower()), *_held_powers(scope)]


def _make_room(play: Playing, foe: Foe, held: int, most: int, what: str) -> None:
    if held >= most:
        limit = f"{count(most, what)} at most" if most else f"no {what}s"
        play.forbid(f"A {foe.tier} enemy has {limit}.", f"enemy.{what}s")


@action("foe.trait", "Give a foe a trait", who="gm", rule="enemy.traits")
def add_trait(
    play: Playing,
    foe: AnyFoe,
    trait: Annotated[str, Pick(lambda _: _TRAITS), Label("Trait")],
    text: Annotated[str, Label("If something else, what?")] = "",
    replaces: Annotated[str | None, Pick(_held_traits), Label("In place of")] = None,
) -> None:
    """Something that is always true of it. A strong foe may have one, and a powerful foe two."""
    if not (trait := text if trait == OTHER else trait):
        raise BadInput("Say what the trait is.")
    if replaces:
        remove_trait(play, foe, replaces)
    if trait in foe.traits:
        raise BadInput(f"{foe.name} has that trait already.")
    if not replaces:
        _make_room(play, foe, len(foe.traits), TIERS[foe.tier].traits, "trait")
    foe.traits.append(trait)
    play.tell(f"{foe.name} gains a trait. {described(trait).rstrip('.')}.", "enemy.traits", to=GM)
    take_up(play, foe, trait)


@action("foe.trait.remove", "Take a trait from a foe", who="gm")
def remove_trait(
    play: Playing, foe: AnyFoe, trait: Annotated[str, Pick(_held_traits), Label("Trait")]
) -> None:
    """Its other traits stay."""
    foe.traits.remove(trait)
    play.tell(f"{foe.name} loses a trait. {described(trait).rstrip('.')}.", to=GM)
    lay_down(play, foe, trait)


@action("foe.power", "Write a foe's power", who="gm", rule="enemy.powers")
def write_power(
    play: Playing,
    foe: AnyFoe,
    power: Annotated[PowerSlot | None, Pick(_powers_or_new), Label("Power")] = None,
    details: Annotated[Values | None, Edit(PowerForm, "power.power")] = None,
) -> None:
    """It fires when this foe reacts to a roll with such a main die, and does all that you set."""
    written = replace(power.power if power else FoePower(), **details or {})
    if written.low > written.high:
        raise BadInput("The first face cannot be higher than the last.")
    if power and power.id != NEW:
        foe.powers[int(power.id) - 1] = written
    else:
        _make_room(play, foe, len(foe.powers), TIERS[foe.tier].powers, "power")
        foe.powers.append(written)
    text = f"{foe.name}'s power on {faces_of(written)}: {effects_of(written).rstrip('.')}."
    play.tell(text, "enemy.powers", to=GM)


@action("foe.power.remove", "Take a power from a foe", who="gm")
def remove_power(
    play: Playing, foe: AnyFoe, power: Annotated[PowerSlot, Pick(_held_powers), Label("Power")]
) -> None:
    """Its other powers stay."""
    del foe.powers[int(power.id) - 1]
    play.tell(f"{foe.name} loses its power on {faces_of(power.power)}.", to=GM)


@action("foe.strip", "Clear a foe's traits and powers", who="gm")
def strip(play: Playing, foe: AnyFoe) -> None:
    """So that you can write them anew."""
    for trait in foe.traits:
        lay_down(play, foe, trait)
    foe.traits, foe.powers = [], []
    play.tell(f"{foe.name} has no traits or powers now.", to=GM)
