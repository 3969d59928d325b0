"""The scar table."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import options
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Plain
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.fatigue import add_fatigue, refresh
from oddtable.games.haunted_matter.madness import madden
from oddtable.games.haunted_matter.moments import DEALING, always
from oddtable.games.haunted_matter.picks import AT_PEACE, Living, Own, action, stage
from oddtable.games.haunted_matter.splinters import splinter
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Playing

SCARS = {
    1: "brittle bones (attacks deal 1 less)",
    2: "a shattered body (1 lasting fatigue)",
    3: "a battered body (one critical die fewer)",
    4: "borrowed time (a permanent splinter)",
    5: "a painful lesson",
    6: "hardened skin",
}
CURABLE = (1, 2, 3, 4)
MOST_SLOTS = 14


@stage("scar")
def scar(play: Playing, character: Own, reason: str, worse_of_two: bool = False) -> None:
    if character.state == "dead":
        return
    if character.scene.scarred:
        play.why(f"No scar for {reason}: one is the most for an encounter", "scar.trigger")
        return
    title = f"{character.name}'s scar, for {reason}"
    faces = play.roll("scar", character, title, Plain(1 + worse_of_two, 6)).faces
    character.scene.scarred = True
    rolled = f"the worse of {faces[0]} and {faces[1]}" if len(faces) > 1 else faces[0]
    play.why(f"A scar for {reason}: {rolled} on the table", "scar.trigger")
    mark(play, character, min(faces))


def mark(play: Playing, character: Character, number: int) -> None:
    character.scars.append(number)
    text = f"{character.name} is scarred: {SCARS[number]}. What does the scar look like?"
    play.tell(text, "scar.table")
    if number == 2:
        add_fatigue(play, character, 1)
    elif number == 3:
        character.most_critical_dice = max(character.most_critical_dice - 1, 0)
        character.critical_dice = max(character.critical_dice - 1, 0)
    elif number == 4:
        splinter(play, character, "scar.table")
    elif number == 5:
        character.development += 2
        play.tell(f"{character.name} gains 2 development points.", "scar.table")
        madden(play, character, "scar.table")
    elif number == 6:
        gifts = options({"slot": "One more slot", "fate": "A fate point"})
        gifts = gifts if character.slots < MOST_SLOTS else gifts[1:]
        title = f"What does {character.name}'s hardened skin give?"
        if play.choose("gift", character, title, gifts, "scar.table") == "slot":
            character.slots += 1
            play.tell(f"{character.name} now has {character.slots} slots.", "scar.table")
        else:
            character.fate += 1
            play.tell(f"{character.name} gains a fate point.", "scar.table")


@always("scar.table").on(DEALING)
def _brittle(attempt: Attempt) -> Iterator[Modifier]:
    if breaks := attempt.character.scars.count(1):
        yield Modifier(Stat.TOTAL, -breaks, "brittle bones", "scar.table")


@action("scar.add", "Give a scar", who="gm", rule="scar.table")
def add_scar(
    play: Playing, character: Living, number: Annotated[int, Label("Entry", 0, 6, "0 rolls it")] = 0
) -> None:
    """With all of its effects."""
    mark(play, character, number or play.die("scar", character, f"{character.name}'s scar"))


@action("scar.cure", "Treat a scar", who="gm", when=AT_PEACE, rule="scar.table")
def cure_scar(play: Playing, character: Living) -> None:
    """A downtime action with a medick undoes one harmful scar."""
    held = {str(number): SCARS[number] for number in character.scars if number in CURABLE}
    if not held:
        raise NotNow(f"{character.name} has no scar that a medick can treat.")
    heal_scar(
        play, character, int(play.choose("which", None, "Which scar is treated?", options(held)))
    )


def heal_scar(
    play: Playing, character: Character, number: int, healer: str = "A medick", rule: str = ""
) -> None:
    character.scars.remove(number)
    play.tell(f"{healer} cures {character.name} of {SCARS[number]}.", rule, "scar.table")
    if number == 2:
        refresh(play, character, 1)
    elif number == 3:
        character.most_critical_dice += 1
        character.critical_dice += 1
    elif number == 4:
        character.splinters = max(character.splinters - 1, 0)
