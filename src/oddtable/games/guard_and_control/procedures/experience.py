"""The five ways to earn XP. The house rules choose one."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Struct

from oddtable.dice.sources import Dice, Hand, throw
from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import why
from oddtable.engine.fields import Field, Option, one_of
from oddtable.engine.parameters import Label, Pick
from oddtable.engine.play import YES_OR_NO
from oddtable.errors import NotNow
from oddtable.games.guard_and_control.moments import (
    FLOOR_DIE,
    KILLED,
    SAVE_MODIFIERS,
    SAVE_OFFERS,
    SAVED,
    TARGET_DIE,
    Befallen,
    Saving,
    always,
)
from oddtable.games.guard_and_control.picks import Living, action, stage
from oddtable.games.guard_and_control.procedures.picks import earning, heroes
from oddtable.games.guard_and_control.procedures.records import Deed
from oddtable.games.guard_and_control.procedures.tables import TABLES, draw
from oddtable.games.guard_and_control.world import MOST_GUARD, Creature, Playing, World

SIDE = 5
LINES = [
    *(range(row * SIDE + 1, (row + 1) * SIDE + 1) for row in range(SIDE)),
    *(range(column + 1, SIDE**2 + 1, SIDE) for column in range(SIDE)),
    range(1, SIDE**2 + 1, SIDE + 1),
    range(SIDE, SIDE**2, SIDE - 1),
]
DEED_DICE = {
    "safety": (6, "Ending somewhere safe"),
    "discovery": (8, "A major discovery"),
    "mission": (10, "A mission done"),
    "treasure": (10, "A major treasure"),
    "companion": (4, "A new companion"),
    "kill": (4, "An enemy killed"),
}
BINGO = "xp.bingo"
SPEND = always("xp.dice-spend")
Square = Annotated[int, Label("Square", 1, SIDE**2)]


class Named(NamedTuple):
    id: str
    name: str


QUESTIONS = [Named(str(number), text) for number, text in enumerate(TABLES.questions, 1)]
DEEDS = [Named(id, f"{name} (d{sides})") for id, (sides, name) in DEED_DICE.items()]


def xp_per_level(world: World) -> int:
    return 6 if world.house_rules.xp_method == "questions" else 4


def _earn(play: Playing, character: Creature, xp: int, rule: str, level_rule: str = "") -> None:
    play.tell(f"{character.name} marks {xp} XP.", rule)
    levels, character.career.xp = divmod(character.career.xp + xp, xp_per_level(play.state))
    for _ in range(levels):
        _level_up(play, character, level_rule or rule)


def _level_up(play: Playing, character: Creature, rule: str) -> None:
    career = character.career
    career.level = min(career.level + 1, 99)
    play.tell(f"{character.name} reaches level {career.level}.", rule)
    if play.state.house_rules.xp_method != "dice":
        career.rerolls = min(career.rerolls + 1, 99)
        play.why("That earns a Guard reroll in downtime", "growth.guard")


@action("xp.questions", "Ask the closing questions", who="gm", when=earning("questions"))
def questions(
    play: Playing,
    yes: Annotated[list[str], Pick(lambda _: QUESTIONS), Label("Which are true?")],
) -> None:
    """One yes gives everyone 1 XP, three give 2, and six give 3."""
    xp = sum(len(set(yes)) >= needed for needed in (1, 3, 6))
    play.tell(f"The closing questions: yes to {len(set(yes))} of {len(QUESTIONS)}.", "xp.questions")
    play.explain([why(each.name) for each in QUESTIONS if each.id in yes])
    for each in heroes(play.state):
        _earn(play, each, xp, "xp.questions", "xp.questions-level")


@action("xp.deed", "Record a deed", when=earning("eulogy", "rumor-jar"))
def deed(play: Playing, character: Living, deed: Annotated[str, Label("The deed")]) -> None:
    """It goes in their eulogy, or in the rumor jar, and gives 1 XP. A player's is put to the GM."""
    method = play.state.house_rules.xp_method
    if not play.viewer.gm:
        title = f"Is this a deed of {character.name}? {deed}"
        if play.choose("deed", None, title, YES_OR_NO, f"xp.{method}", habit=False) == "no":
            play.tell(f"It will not be told of {character.name}: {deed}")
            return
    if method == "eulogy":
        character.career.eulogy.append(deed)
    else:
        play.state.campaign.jar.append(Deed(of=character.name, text=deed))
    play.tell(f"It will be told of {character.name}: {deed}", f"xp.{method}")
    _earn(play, character, 1, f"xp.{method}")


@action("xp.rumor", "Draw from the rumor jar", who="gm", when=earning("rumor-jar"))
def rumor(play: Playing) -> None:
    """What a stranger has heard of the party."""
    if not (jar := play.state.campaign.jar):
        raise NotNow("The jar is empty.")
    heard = jar[draw(play, "The rumor jar", len(jar), GM)]
    play.tell(f"They have heard of {heard.of}: {heard.text}", "xp.rumor-jar", to=GM)


def square_text(world: World, square: int) -> str:
    return world.campaign.squares.get(str(square)) or TABLES.bingo[square - 1]


@action("bingo.mark", "Mark or clear a bingo square", who="gm", when=earning("bingo"))
def mark(play: Playing, square: Square) -> None:
    """Five in a row give one level, and a fresh card."""
    world, text = play.state, square_text(play.state, square).rstrip(".")
    daubed = world.campaign.daubed = sorted({*world.campaign.daubed} ^ {square})
    if square in daubed:
        play.tell(f"Marked: {text}.", BINGO)
    else:
        play.tell(f"Cleared: {text}.")
    if _has_won(world):
        play.tell("Bingo! The party decides who takes the level.", BINGO)
        play.then(award_level)


def _has_won(world: World) -> bool:
    return bool(heroes(world)) and any(set(line) <= set(world.campaign.daubed) for line in LINES)


@stage("bingo.award")
def award_level(play: Playing) -> None:
    if not _has_won(world := play.state):
        return
    among = [Option(each.id, each.name) for each in heroes(world)]
    title = "To whom does the party give the level?"
    id = play.choose("level", None, title, among, BINGO, habit=False)
    _level_up(play, world.characters[id], BINGO)
    world.campaign.daubed = []
    play.tell("The bingo card starts afresh.")


@action("bingo.write", "Reword a bingo square", who="gm", when=earning("bingo"))
def reword(play: Playing, square: Square, text: Annotated[str, Label("The deed")]) -> None:
    """Squares are numbered along the rows, from the top left."""
    play.state.campaign.squares[str(square)] = text
    play.tell(f"Square {square} now reads: {text}")


@action("xp.add-die", "Add an XP die", who="gm", when=earning("dice"), rule="xp.dice-bowl")
def add_die(play: Playing, deed: Annotated[str, Pick(lambda _: DEEDS), Label("For")]) -> None:
    """Kills at this table add theirs by themselves."""
    sides, name = DEED_DICE[deed]
    play.state.campaign.bowl = sorted([*play.state.campaign.bowl, sides])
    play.tell(f"A d{sides} goes in the bowl: {name.lower()}.", "xp.dice-bowl")


@always("xp.dice-bowl").on(KILLED)
def _kill(killed: Befallen) -> None:
    foe = killed.creature
    if killed.play.state.house_rules.xp_method == "dice" and foe.is_foe and not foe.hidden:
        add_die(killed.play, "kill")


class Bowl(Struct, frozen=True):
    hands: tuple[Hand, ...]

    def read(self, dice: Dice) -> tuple[int, ...]:
        return throw(dice, self.hands)


@action("xp.roll", "Roll the XP bowl", who="gm", when=earning("dice"), rule="xp.dice-roll")
def roll_bowl(play: Playing) -> None:
    """Each die over a character's level gives them 1 XP."""
    if not (bowl := play.state.campaign.bowl):
        raise NotNow("The bowl is empty.")
    hands = tuple(Hand(bowl.count(sides), sides) for sides in sorted(set(bowl)))
    faces = play.roll("bowl", None, "The XP bowl", Bowl(hands)).result
    play.state.campaign.bowl = []
    play.tell("The XP bowl is rolled.", "xp.dice-roll")
    for each in heroes(play.state):
        play.why(f"For {each.name}, each die over {each.career.level} counts", "xp.dice-roll")
        _earn(play, each, sum(face > each.career.level for face in faces), "xp.dice-roll")
        if 1 in faces:
            each.max_guard = min(each.max_guard + 1, MOST_GUARD)
            play.tell(f"A 1 raises {each.name}'s max Guard to {each.max_guard}.", "xp.dice-guard")


def _spendable(saving: Saving) -> list[int]:
    world = saving.play.state
    in_use = world.house_rules.xp_method == "dice" and not saving.creature.hidden
    return sorted(set(world.campaign.bowl)) if in_use else []


def _spent(saving: Saving) -> int:
    if not (chosen := saving.choices.get("xp_die")):
        return 0
    return next((sides for sides in _spendable(saving) if f"d{sides}" == chosen), 0)


@SPEND.on(SAVE_OFFERS)
def _offer(saving: Saving) -> Iterator[Field]:
    if dice := _spendable(saving):
        among = [Option(f"d{sides}", f"d{sides}") for sides in dice]
        yield one_of("xp_die", "Spend an XP die", [Option("none", "None"), *among], rule=SPEND.rule)


@SPEND.on(SAVE_MODIFIERS)
def _modify(saving: Saving) -> Iterator[Modifier]:
    if sides := _spent(saving):
        yield SPEND.modifier(FLOOR_DIE if saving.creature.is_foe else TARGET_DIE, sides, "XP die")


@SPEND.on(SAVED)
def _pay(saving: Saving) -> None:
    if sides := _spent(saving):
        saving.play.state.campaign.bowl.remove(sides)
        saving.play.tell(f"A d{sides} leaves the XP bowl.", SPEND.rule)
