"""How characters change, and how their stories end."""

from typing import Annotated, Literal

from oddtable.engine.explanation import signed, why
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, apply_edits
from oddtable.engine.questions import Plain
from oddtable.errors import BadInput
from oddtable.games.guard_and_control.inventory import KIT
from oddtable.games.guard_and_control.picks import Anyone, Living, Own, action
from oddtable.games.guard_and_control.procedures.escapes import quit_adventuring
from oddtable.games.guard_and_control.procedures.gambles import Gamble, Outcome
from oddtable.games.guard_and_control.procedures.picks import CALM, IN_TOWN, earning, heroes
from oddtable.games.guard_and_control.procedures.records import Career, Retiree
from oddtable.games.guard_and_control.vitals import settle
from oddtable.games.guard_and_control.world import (
    ABILITIES,
    MOST_GUARD,
    MOST_SCORE,
    Ability,
    Playing,
)

FEAR, BOTH, HOPE = (
    Outcome("The fear", "bad"),
    Outcome("Mixed", "mixed"),
    Outcome("The hope", "good"),
)


@action("growth.change", "Change a character through the story", who="gm")
def change(
    play: Playing,
    character: Living,
    cause: Annotated[str, Label("What changes them")],
    number: Annotated[Literal["nothing", "guard"] | Ability, Label("It alters")] = "nothing",
    by: Annotated[int, Label("By", -6, 6)] = 1,
) -> None:
    """Training, a boon, or something stranger. It is written in their notes."""
    character.notes = f"{character.notes}\n{cause}".strip()[-10_000:]
    play.tell(f"{character.name} is changed: {cause}", "growth.foreground")
    if number != "nothing":
        most, label = (
            (MOST_GUARD, "Guard") if number == "guard" else (MOST_SCORE, ABILITIES[number])
        )
        for name in (f"max_{number}", number):
            setattr(character, name, min(max(getattr(character, name) + by, 0), most))
        play.tell(f"Max {label} is now {getattr(character, f'max_{number}')}.", "growth.foreground")
        settle(play, character)


@action("growth.edit", "Edit a level, XP or Guard rerolls", who="gm")
def edit(
    play: Playing, character: Anyone, details: Annotated[Values, Edit(Career, "character.career")]
) -> None:
    """Set them outright."""
    changed = ", ".join(apply_edits(character.career, details)) or "nothing"
    play.tell(f"{character.name} changed: {changed}.", to=character.numbers_audience)


@action("growth.adventure", "End an arduous adventure", who="gm", when=earning("none"))
def adventure(play: Playing) -> None:
    """Whoever came through with no Critical Damage earns a Guard reroll."""
    for each in heroes(play.state):
        career = each.career
        verdict = "was felled, and earns no" if career.felled else "earns a"
        play.tell(f"{each.name} {verdict} Guard reroll.", "growth.guard")
        career.rerolls, career.felled = min(career.rerolls + (not career.felled), 99), False


@action("growth.guard", "Reroll Guard", when=IN_TOWN, rule="growth.guard")
def reroll_guard(play: Playing, character: Own) -> None:
    """A higher roll becomes max Guard. Any other adds 1 to it."""
    career, before = character.career, character.max_guard
    if not career.rerolls:
        play.forbid(f"{character.name} has earned no Guard reroll.", "growth.guard")
    dice = Plain(1 + (before >= 6) + (before >= 9), 6)
    rolled = sum(play.roll("guard", character, f"{character.name}'s Guard", dice).result)
    career.rerolls = max(career.rerolls - 1, 0)
    after = character.max_guard = min(max(rolled, before + 1), MOST_GUARD)
    play.tell(f"{character.name} rolls {rolled}: max Guard {before} → {after}.", "growth.guard")


@action("retire", "Retire a character", when=CALM, rule="retire.choose")
def retire(
    play: Playing,
    character: Own,
    hope: Annotated[str, Label("Their hope")] = "",
    fear: Annotated[str, Label("Their fear")] = "",
    npc: Annotated[bool, Label("Roll no fate: the GM may play them")] = False,
) -> None:
    """Their fate is rolled, and they leave play for good. Hand on their gear first."""
    world, name, level = play.state, character.name, character.career.level
    if npc:
        quit_adventuring(character)
        play.tell(f"{name} retires, and is now the GM's to play.", "retire.choose")
        return
    if not (hope and fear):
        raise BadInput(f"Give {name} a hope and a fear for the future.")
    by_omens = (character.omens == 0) - (character.omens >= 4)
    by_level = (level in (5, 6)) - (level <= 2 or level >= 9)
    if world.house_rules.xp_method == "none":
        by_level = 0
    reason = why(
        f"{signed(by_omens)} for Omens, {signed(by_level)} for level", "retire.fate-modifier"
    )
    gamble = Gamble(
        Plain(2, 6), {2: FEAR, 7: BOTH, 10: HOPE}, "retire.fate-roll", by_omens + by_level
    )
    total = gamble.roll(play, "fate", character, f"{name}'s fate", reason)
    fate = {
        FEAR: f"The worst comes: {fear}",
        BOTH: f"Some of the hope ({hope}), and some of the fear ({fear}).",
        HOPE: f"The hope comes true: {hope}",
    }[gamble.outcome(total)]
    play.tell(f"{name} retires, and is out of play.", "retire.choose")
    play.tell(f"Fate {total}. {fate}", "retire.fate-roll")
    play.explain([reason])
    world.campaign.retired.append(Retiree(name=name, fate=fate))
    del world.characters[character.id]
    KIT.depart(play, character)
