"""Saving throws, and the marks that failed ones leave."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice, Hand
from oddtable.engine.audience import ALL
from oddtable.engine.effects import Modifier, having, total
from oddtable.engine.explanation import Line, listed, signed, why
from oddtable.engine.fields import Option, Values, one_of
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask, Preview, chances
from oddtable.errors import NotNow
from oddtable.games.guard_and_control.moments import (
    FLOOR,
    FLOOR_DIE,
    SAVE_MODIFIERS,
    SAVE_OFFERS,
    SAVED,
    TARGET,
    TARGET_DIE,
    Saving,
    always,
    gather,
)
from oddtable.games.guard_and_control.picks import (
    Actor,
    Anyone,
    Living,
    Saved,
    SeveralSeen,
    action,
    stage,
)
from oddtable.games.guard_and_control.world import ABILITIES, MOST_SCORE, Ability, Creature, Playing

Impact = Literal["normal", "advantage", "disadvantage"]
Stakes = Annotated[str, Label("The stakes")]
IMPACTS = {
    ("advantage", True): "With the advantage, it goes even better than hoped.",
    ("advantage", False): "With the advantage, the cost is a light one.",
    ("disadvantage", True): "At a disadvantage, it works only in part.",
    ("disadvantage", False): "At a disadvantage, the cost is a heavy one.",
}


class Verdict(Struct, frozen=True):
    passed: bool
    face: int


def _d20(dice: Dice) -> int:
    return dice.die(20)


def _within(face: int, bounds: tuple[int, int]) -> bool:
    floor, target = bounds
    return face == 1 or (face != 20 and floor < face <= target)


class Save(Struct, frozen=True):
    """A d20 that must be at or under a target, and over any floor."""

    ability: Ability
    score: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def hands(self) -> tuple[Hand, ...]:
        extra = [*having(self.modifiers, TARGET_DIE), *having(self.modifiers, FLOOR_DIE)]
        return (*(Hand(1, each.amount) for each in extra), Hand(1, 20))

    def read(self, dice: Dice) -> Verdict:
        bounds, face = self._bounds(dice), _d20(dice)
        return Verdict(_within(face, bounds), face)

    def passes(self, dice: Dice) -> bool:
        return dice.against(_within, self._bounds(dice), _d20)

    def _bounds(self, dice: Dice) -> tuple[int, int]:
        if not self.modifiers:
            return 0, self.score
        target = self.score + self._rolled(dice, TARGET, TARGET_DIE)
        return self._rolled(dice, FLOOR, FLOOR_DIE), target

    def _rolled(self, dice: Dice, fixed: str, thrown: str) -> int:
        faces = [dice.die(each.amount) for each in having(self.modifiers, thrown)]
        return total(self.modifiers, fixed) + sum(faces)

    def reasons(self, to: str = ALL) -> list[Line]:
        lines = [why(f"d20 at or under {ABILITIES[self.ability]} {self.score}", "save.roll", to=to)]
        for each in self.modifiers:
            amount = {
                TARGET: signed(each.amount),
                TARGET_DIE: f"+d{each.amount}",
                FLOOR: f"and over {each.amount}:",
                FLOOR_DIE: f"and over a d{each.amount}:",
            }[each.stat]
            lines.append(why(f"{amount} {each.label}", each.rule, to=to))
        return lines

    def explain(self, verdict: Verdict, to: str = ALL) -> list[Line]:
        sure = {1: ", which always passes", 20: ", which always fails"}.get(verdict.face, "")
        return [*self.reasons(to), why(f"rolled {verdict.face}{sure}", to=to)]


def plan_save(saving: Saving, *given: Modifier) -> Save:
    modifiers = (*gather(SAVE_MODIFIERS, saving), *given)
    return Save(saving.ability, saving.creature.score(saving.ability), modifiers)


def make_save(
    play: Playing,
    creature: Creature,
    ability: Ability,
    purpose: str = "",
    rule: str = "",
    *,
    floor: int = 0,
    marks: bool = True,
    instead: Ability | None = None,
) -> bool:
    """Put a save's card to whoever holds the creature, and say whether it passed.

    `purpose` follows "Mara saves with STR", as in "against the cold". The roll must also be over
    `floor`, such as an escape's DV. The card offers `instead` as a second ability to save with.
    A foe's save is told only to those who know its numbers.
    """
    to = creature.numbers_audience
    given = (Modifier(FLOOR, floor, "the difficulty", rule),) if floor > 0 else ()

    def plan(choices: Values) -> Save:
        return plan_save(Saving(play, creature, choices.get("ability", ability), choices), *given)

    def preview(choices: Values) -> Preview:
        p = odds(plan(choices).passes).chance(bool)
        rows = (("Success", p, "good"), ("Failure", 1 - p, "bad"))
        return Preview(tuple(plan(choices).reasons(to)), (chances("Outcome", rows, to=to),))

    def title(*abilities: Ability) -> str:
        names = " or ".join(ABILITIES[each] for each in abilities)
        return f"{creature.name} saves with {names} {purpose}".strip()

    either = (ability, instead) if instead else (ability,)
    fields = tuple(gather(SAVE_OFFERS, Saving(play, creature, ability)))
    if instead:
        among = [Option(each, f"{ABILITIES[each]} {creature.score(each)}") for each in either]
        fields = (one_of("ability", "Save with", among), *fields)
    heading = title(*either) if play.heard else ""
    ask = Ask("save", creature.asked, heading, fields, rule or "save.roll", preview)
    thrown = play.throw(
        ask, plan, to, "for real dice" if creature.is_foe and not fields else "always"
    )
    passed, used = thrown.result.passed, thrown.cast.ability
    if play.heard:
        play.tell(f"{title(used)}: {'success' if passed else 'failure'}.", rule, to=to)
        play.explain(thrown.cast.explain(thrown.result, to))
    gather(SAVED, Saving(play, creature, used, thrown.choices))
    if marks and creature.is_pc and not passed:
        _mark(play, creature, used)
    return passed


def _mark(play: Playing, creature: Creature, ability: Ability) -> None:
    marks = creature.marks[ability] = creature.marks.get(ability, 0) + 1
    needed = play.state.house_rules.marks
    play.why(f"{ABILITIES[ability]} is marked: {marks} of {needed}", "growth.attribute")
    if marks >= needed:
        play.then(grow, creature, ability)


@stage("save.grow", certain=True)
def grow(play: Playing, creature: Anyone, ability: Saved) -> None:
    if creature.marks.get(ability, 0) < play.state.house_rules.marks:
        return
    del creature.marks[ability]
    if creature.alive and (most := creature.most(ability)) < MOST_SCORE:
        setattr(creature, f"max_{ability}", most + 1)
        if score := creature.score(ability):
            setattr(creature, ability, score + 1)
        text = f"{creature.name} learns from failure: max {ABILITIES[ability]} is now {most + 1}."
        play.tell(text, "growth.attribute")


@always("wound.gain").on(SAVE_MODIFIERS)
def _major_wounds(saving: Saving) -> Iterator[Modifier]:
    for wound in saving.creature.burdens.values():
        if wound.hinders == saving.ability:
            yield Modifier(TARGET, -1, wound.name, "wound.gain")


@action("save", "Make a save", rule="save.roll")
def save(
    play: Playing, creature: Actor, ability: Saved, stakes: Stakes = "", impact: Impact = "normal"
) -> None:
    """Roll a d20 at or under the ability."""
    passed = make_save(play, creature, ability, f"({stakes})" if stakes else "")
    if text := IMPACTS.get((impact, passed)):
        play.tell(text, "save.impact", to=creature.numbers_audience)


@action("save.call", "Call for a save", who="gm", rule="save.when")
def call(
    play: Playing,
    ability: Saved,
    creatures: SeveralSeen | None = None,
    stakes: Stakes = "",
    impact: Impact = "normal",
    one: Annotated[bool, Label("Only whoever risks the most")] = False,
) -> None:
    """It appears on their phones. With nobody named, the whole party saves."""
    called = creatures or [each for each in play.state.party if each.standing]
    if not called:
        raise NotNow("Nobody is standing.")
    if one:
        among = [Option(each.id, each.name) for each in called]
        id = play.choose("risk", None, "Who risks the most?", among, "save.who-rolls")
        called = [each for each in called if each.id == id]
        play.tell(f"{called[0].name} has the most to lose.", "save.who-rolls")
    names = listed([each.name for each in called])
    play.tell(f"The GM calls for a {ABILITIES[ability]} save from {names}.", "save.when")
    for each in called:
        play.fork(save, each, ability, stakes, impact)


@action("save.waive", "Settle it without a save", who="gm", rule="save.when")
def waive(
    play: Playing,
    character: Living,
    outcome: Literal["succeeds", "fails"] = "succeeds",
    what: Annotated[str, Label("At what")] = "",
) -> None:
    """Where nothing is at risk, or nothing could help."""
    play.tell(f"{character.name} {outcome} with no save{f': {what}' if what else ''}.", "save.when")
