"""Magical catastrophes: when one is risked, what sets it off, and what it leaves behind."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice, Faces, Hand
from oddtable.engine.audience import GM
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Field
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask, Plain
from oddtable.engine.quick import Ready
from oddtable.games.haunted_matter import limits
from oddtable.games.haunted_matter.contexts import Looking, Rolled
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.moments import RECORDS, effect
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.records.magic import Catastrophe
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, HouseRules, Item, Playing

SOURCE, TRIGGER, TABLE = (f"magic.catastrophe-{part}" for part in ("source", "trigger", "table"))
FEWEST_DICE = 3
TORN_TIME = 7
# The d10 table: a name, what happens, and what the GM has to settle.
DISASTERS = (
    ("A wrongness", "For miles around, though not here, reality is bent for a time", "How?"),
    ("An emissary", "A god's envoy arrives, to do that god's will and nobody else's", "Whose?"),
    ("A year of night", "Clouds shut out the sun for a year, bringing cold and famine", "Where?"),
    ("A curse", "The land for miles is cursed for good", "With what?"),
    ("New laws", "Nature works otherwise for miles around, for good, and it spreads", "How?"),
    ("An earthquake", "Towns fall, and rivers and coasts move, across the region", "What is lost?"),
    ("Torn time", "For miles around people age, grow young, loop or vanish", "Who?"),
    ("An echo", "The same magic repeats for miles around, horribly twisted", "Into what?"),
    ("Waking land", "For miles around, soil and stone begin to think", "What do they want?"),
    ("Something new", "A thing that has never existed appears close by", "What is it?"),
)


class Risk(Struct, frozen=True):
    """A pool, read only for whether reality breaks."""

    dice: int

    @property
    def hands(self) -> tuple[Hand, ...]:
        return Hand(1, 6, "main"), Hand(self.dice - 1, 6)

    def read(self, dice: Dice) -> bool:
        # One at a time, since their places matter.
        return breaks_reality(tuple(dice.die(6) for _ in range(min(self.dice, FEWEST_DICE))))


def breaks_reality(faces: Faces) -> bool:
    """The faces as they fell, the main die first."""
    return faces[1:FEWEST_DICE] == (1, 1) and faces[0] <= 2


def _key(source: str, item: Item | None) -> str:
    return f"{SOURCE}/{item.id if item else source}"


def chance_of_catastrophe(
    character: Character, source: str, dice: int, item: Item | None = None
) -> Fraction:
    spent = limits.used(character, _key(source, item))
    return Fraction(0) if spent else odds(Risk(dice).read).chance(bool)


def risk_catastrophe(
    play: Playing,
    character: Character,
    source: str,
    test: Rolled | None = None,
    item: Item | None = None,
) -> bool:
    """Call it at every use of a source of magic. If it is true, that use comes to nothing else.

    A source is any name, such as a rule's id. Each item is a source of its own.
    """
    if limits.used(character, key := _key(source, item)):
        return False
    limits.note_use(character, key)
    title = f"Does {character.name}'s magic hold?"
    faces = test.faces if test else play.roll(key, character, title, Risk(FEWEST_DICE)).faces
    if not breaks_reality(faces):
        rolled = "" if test else f", with ({faces[0]}) {faces[1]} {faces[2]}"
        play.why(f"Its first use in this scene brings no catastrophe{rolled}", SOURCE)
        return False
    play.tell(f"{character.name}'s magic slips its leash: a catastrophe!", TRIGGER, SOURCE)
    play.explain([_reason(faces)])
    if item and item.arcana and item.id in character.items:
        play.tell(f"{item.name} is destroyed.", SOURCE)
        part_with(play, character, item)
    play.fork(unleash, character)
    return True


def _reason(faces: Faces) -> Line:
    if len(faces) < FEWEST_DICE:
        return why(f"It takes {FEWEST_DICE} dice or more", TRIGGER)
    shown = f"The main die shows {faces[0]}, and the next two {faces[1]} and {faces[2]}"
    return why(
        shown if breaks_reality(faces) else f"{shown}: it takes 1 or 2, then two 1s", TRIGGER
    )


@stage("magic.catastrophe")
def unleash(play: Playing, character: Own) -> None:
    face = play.die("disaster", None, f"What has {character.name} unleashed?", len(DISASTERS))
    name, text, question = DISASTERS[face - 1]
    if face == TORN_TIME:
        years = sum(play.roll("years", None, "By how many years?", Plain(5, 6)).result)
        text += f", by {years} years"
    field = Field("details", question, "prose")
    details = play.ask(Ask("details", None, f"{text}.", (field,), TABLE))["details"] or ""
    play.state.witnesses.catastrophes.append(Catastrophe(face, play.state.day, details))
    play.tell(f"{name}. {text}{saying(details)}", TABLE)
    play.why(f"{face} on the table of catastrophes", TABLE, to=GM)


@effect(TABLE).on(RECORDS)
def _scars_on_the_world(looking: Looking) -> Iterator[Panel]:
    rows = []
    for each in looking.world.witnesses.catastrophes:
        name, text, _ = DISASTERS[each.face - 1]
        rows.append(Row(f"Day {each.day}: {name}", text + saying(each.details)))
    if rows:
        yield Panel("catastrophes", "Catastrophes", TABLE, str(len(rows)), rows=rows, folded=True)


def catastrophe(
    house_rules: HouseRules, dice: Annotated[int, Label("dice", 1, 6, "the pool's size")]
) -> Ready[bool]:
    """Whether a source of magic breaks reality, on its first use in a scene."""

    def explain(faces: Faces, broken: bool) -> list[Line]:
        return [_reason(faces), Line("A catastrophe!" if broken else "No catastrophe.", (TRIGGER,))]

    return Ready(Risk(dice), lambda broken: {"catastrophe": broken}, explain)
