"""Bonds of love: building one, drawing on it, and what the story does to it."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import count
from oddtable.engine.fields import Field, flag, options
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.contexts import Attempt, Rolled, Standing
from oddtable.games.haunted_matter.moments import OFFERS, POOL, ROLLED, SECTIONS, always
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Gauge, Panel
from oddtable.games.haunted_matter.picks import Living, action
from oddtable.games.haunted_matter.records.society import Bond
from oddtable.games.haunted_matter.society.trials import roll_one_of
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Playing, World

BOND, ADJUSTMENTS = "romance.bond", "romance.adjustments"
POINTS = {"critical-success": 2, "full": 1, "critical-failure": -1}
MOST_POINTS = 20
_drawing = always("romance.bond-advantage", needs=Need.PEOPLE)


def court(play: Playing, character: Character, approach: str) -> None:
    """One roll towards a bond, which is begun if it is with someone new."""
    bonds = character.dealings.bonds
    fields = (
        Field("with", "With whom", "text", bonds[-1].name if bonds else "Someone", required=True),
        Field("approach", "Your approach", "text", approach, hint="A new one each time"),
    )
    answer = play.ask(Ask("court", character, f"Whom does {character.name} court?", fields, BOND))
    name, approach = answer["with"], answer["approach"]
    bond = next((each for each in bonds if each.name.casefold() == name.casefold()), None)
    if not bond:
        title = f"How many points does {character.name}'s bond with {name} take?"
        needed = play.choose("needed", None, title, options({n: n for n in "345"}), BOND)
        bonds.append(bond := Bond(play.new_id("bond"), name, int(needed)))
    if approach.casefold() in (each.casefold() for each in bond.approaches):
        play.forbid(f"{character.name} has tried that approach with {bond.name} before.", BOND)
    bond.approaches += [approach] if approach else []
    title = f"{character.name} courts {bond.name}" + (f" ({approach})" if approach else "")
    result = roll_one_of(play, character, (), title, BOND)
    _shift(play, character, bond, POINTS.get(result.outcome, 0), BOND)


def _shift(play: Playing, character: Character, bond: Bond, by: int, rule: str) -> None:
    before = bond.points
    bond.points = max(-MOST_POINTS, min(before + by, MOST_POINTS))
    bond.spent = min(bond.spent, max(bond.points, 0))
    pair = f"{character.name} and {bond.name}"
    play.tell(f"{pair}: {bond.points} of {bond.needed} bond points.", rule)
    if before < bond.needed <= bond.points:
        play.tell(f"{pair} now share a true bond.", BOND)


def _bonds(scope: Scope[World]) -> Iterable[Bond]:
    character = scope.chosen.get("character")
    return character.dealings.bonds if character else ()


@action("romance.adjust", "Change a bond", who="gm", rule=ADJUSTMENTS)
def adjust(
    play: Playing,
    character: Living,
    bond: Annotated[Bond, Pick(_bonds), Label("Bond")],
    points: Annotated[int, Label("Points added or taken", -9, 9)] = 0,
    erase: Annotated[bool, Label("First erase all that were gathered")] = False,
    reason: Annotated[str, Label("For what")] = "",
) -> None:
    """For what happens in the story. A bond can go below zero."""
    play.tell(
        f"Things change between {character.name} and {bond.name}{saying(reason)}", ADJUSTMENTS
    )
    _shift(play, character, bond, points - erase * max(bond.points, 0), ADJUSTMENTS)


def unspent(bond: Bond) -> int:
    return max(bond.points - bond.spent, 0)


def _drawn_on(attempt: Attempt) -> list[Bond]:
    return [e for e in attempt.character.dealings.bonds if unspent(e) and attempt.chose(e.id)]


@_drawing.on(OFFERS)
def _offer(attempt: Attempt) -> Iterator[Field]:
    for bond in attempt.character.dealings.bonds:
        if left := unspent(bond):
            yield flag(bond.id, f"Think of {bond.name}: +1 die, {left} left", rule=_drawing.rule)


@_drawing.on(POOL)
def _heartened(attempt: Attempt) -> Iterator[Modifier]:
    for bond in _drawn_on(attempt):
        yield _drawing.modifier(Stat.DICE, 1, f"the bond with {bond.name}")


@_drawing.on(ROLLED)
def _spend(rolled: Rolled) -> None:
    for bond in _drawn_on(rolled.attempt):
        bond.spent += 1


@_drawing.on(SECTIONS)
def _on_the_sheet(now: Standing) -> Iterator[Panel]:
    gauges = [
        Gauge(
            bond.name,
            max(0, min(bond.points, bond.needed)),
            bond.needed,
            f"{bond.points} of {bond.needed}, {count(unspent(bond), 'advantage')} left",
        )
        for bond in now.character.dealings.bonds
    ]
    if gauges:
        tried = (e for e in now.character.dealings.bonds if e.approaches)
        lines = [f"Tried with {each.name}: {'; '.join(each.approaches)}" for each in tried]
        yield Panel("romance", "Romance", BOND, str(len(gauges)), lines, gauges=gauges, folded=True)
