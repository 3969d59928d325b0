"""The twelve scars, and what each gives once it has healed."""

from dataclasses import dataclass
from typing import Annotated, Literal

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.cairn_family.time import relieve, start_dying
from oddtable.games.guard_and_control.harm import damage_ability, roll_d6s
from oddtable.games.guard_and_control.picks import Anyone, Living, Own, action, stage
from oddtable.games.guard_and_control.vitals import deprive, settle
from oddtable.games.guard_and_control.world import (
    ABILITIES,
    MOST_GUARD,
    Ability,
    Creature,
    Playing,
    Scar,
    World,
)

DISTRESSED, WALLOPED, INCAPACITATED, IN_SHOCK, DOOMED = 1, 4, 8, 10, 12


@dataclass(frozen=True)
class Kind:
    name: str
    dice: int = 1
    number: Ability | Literal["guard"] = "guard"
    gain: Literal["higher", "add", "replace"] = "higher"
    until: str = ""  # what the gain waits for
    places: str = ""  # one for each face of a d6
    deprives: bool = False


KINDS = (
    Kind("Distressed"),
    Kind("Rattled"),
    Kind("Disfigured", places="eye,cheek,neck,torso,nose,jaw"),
    Kind("Walloped", gain="add", until="a few hours' rest", deprives=True),
    Kind("Torn", gain="add", until="treatment", places="nose,ear,finger,thumb,eye,scalp"),
    Kind("Broken bone", 2, until="recovery", places="leg,leg,arm,arm,rib,skull"),
    Kind("Reoriented", 3, "control"),
    Kind("Incapacitated", 3, "dexterity", until="recovery"),
    Kind("Infected", 3, "strength", until="rest and treatment"),
    Kind("In shock", 2, gain="replace", until="treatment", deprives=True),
    Kind(
        "Severed",
        gain="add",
        until="a prosthetic or retraining",
        places="leg,leg,off arm,off arm,main arm,main arm",
    ),
    Kind("Doomed", 3, until="the next critical save"),
)

Entry = Annotated[int, Label("Entry", 1, len(KINDS))]


def kind_of(scar: Scar) -> Kind:
    return KINDS[scar.number - 1]


def scar_rule(number: int) -> str:
    return f"scar.{number:02}-{KINDS[number - 1].name.lower().replace(' ', '-')}"


def open_scars(creature: Creature, number: int) -> list[Scar]:
    scars = creature.scars
    return [scar for scar in scars if scar.open and scar.number == number] if scars else []


def give_scar(play: Playing, creature: Creature, number: int) -> None:
    """The table's entry from 1 to 12, with its rolls. Current Guard is left alone."""
    kind, rule = KINDS[number - 1], scar_rule(number)
    scar = Scar(id=play.new_id("scar"), number=number, name=kind.name, open=bool(kind.until))
    if kind.places:
        face = roll_d6s(play, creature, f"Where {creature.name} is scarred")
        scar.name += f" ({kind.places.split(',')[face - 1]})"
    creature.scars.append(scar)
    waits = f", until {kind.until}" if kind.until else ""
    play.tell(f"{creature.name} takes scar {number}: {scar.name}{waits}.", rule)
    if kind.deprives:
        deprive(play, creature, kind.name.lower(), rule)
    if number == IN_SHOCK:
        start_dying(play.state, creature)
    if number == DISTRESSED:
        lost = roll_d6s(play, creature, f"CTRL that {creature.name} loses")
        damage_ability(play, creature, "control", lost, rule)
    elif not kind.until:
        close_scar(play, creature, scar)


@stage("scar.take")
def take(play: Playing, creature: Anyone, number: Entry) -> None:
    """From a blow, which may have been declared before they fled."""
    if creature.alive:
        give_scar(play, creature, number)


def close_scar(play: Playing, creature: Creature, scar: Scar) -> None:
    """Roll for its gain, which changes a maximum only."""
    kind, rule = kind_of(scar), scar_rule(scar.number)
    name = f"max {'Guard' if kind.number == 'guard' else ABILITIES[kind.number]}"
    rolled = roll_d6s(play, creature, f"{kind.name}: {creature.name}'s {name}", kind.dice)
    before = getattr(creature, f"max_{kind.number}")
    after = {"higher": max(before, rolled), "add": before + rolled, "replace": rolled}[kind.gain]
    setattr(creature, f"max_{kind.number}", after := min(after, MOST_GUARD))
    change = f"stays {before}" if after == before else f"goes from {before} to {after}"
    play.tell(f"{kind.name}: {creature.name} rolls {rolled}, and {name} {change}.", rule)
    scar.open = False
    if kind.deprives and not open_scars(creature, scar.number):
        relieve(play, creature, kind.name.lower(), rule)
    settle(play, creature)


def mendable(creature: Creature) -> list[Scar]:
    return [scar for scar in creature.scars if scar.open and scar.number != DOOMED]


def _mendable(scope: Scope[World]) -> list[Scar]:
    character = scope.chosen.get("character")
    return mendable(character) if character else []


@action("scar.recover", "Recover from a scar", rule="scar.trigger")
def recover(play: Playing, character: Own, scar: Annotated[Scar, Pick(_mendable)]) -> None:
    """Once it has had the rest or treatment that it needs."""
    close_scar(play, character, scar)


@action("scar.give", "Give a scar", who="gm", rule="scar.trigger")
def give(play: Playing, character: Living, number: Entry = 1) -> None:
    """By its number in the table."""
    give_scar(play, character, number)
