"""How strangers take to the party, and how that can be changed."""

from typing import Annotated, Literal, get_args

from oddtable.engine.audience import ALL
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Plain
from oddtable.games.cairn_family.encounters import reaction_band
from oddtable.games.guard_and_control.picks import Foe, Living, action
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.world import Disposition, Playing

DISPOSITIONS: tuple[Disposition, ...] = get_args(Disposition)


def roll_disposition(play: Playing, name: str, to: str = ALL) -> Disposition:
    """Roll 2d6 for whoever is called `name`, and tell the result."""
    rolled = sum(play.roll("disposition", None, f"Disposition: {name}", Plain(2, 6), to).result)
    disposition = DISPOSITIONS[reaction_band(rolled)]
    play.tell(f"{name} is {disposition} ({rolled}).", "reaction.table", to=to)
    return disposition


@action("reaction.roll", "Roll a disposition", who="gm", rule="reaction.table")
def react(play: Playing, foe: Foe | None = None) -> None:
    """When the story does not already say how they feel."""
    disposition = roll_disposition(play, foe.name if foe else "The stranger")
    if foe:
        foe.disposition = disposition


@action("reaction.shift", "Sway someone", who="gm", rule="reaction.shift")
def shift(
    play: Playing,
    foe: Foe,
    character: Living,
    approach: Literal["argument", "bribe", "appeasement", "flattery", "threat"] = "argument",
    outcome: Annotated[Literal["save", "better", "worse"], Label("How it goes")] = "save",
) -> None:
    """An approach moves a disposition one level. One that has failed fails again."""
    rule = "reaction.shift"
    if approach in foe.rebuffed:
        play.forbid(f"{approach.capitalize()} has already failed on {foe.name}.", rule)
    foe.disposition = foe.disposition or roll_disposition(play, foe.name)
    if outcome == "save" and not make_save(play, character, "control", f"to sway {foe.name}", rule):
        foe.rebuffed.append(approach)
        play.tell(f"{foe.name} stays {foe.disposition}, and is deaf to any more {approach}.", rule)
        return
    level = DISPOSITIONS.index(foe.disposition) + (-1 if outcome == "worse" else 1)
    foe.disposition = DISPOSITIONS[min(max(level, 0), len(DISPOSITIONS) - 1)]
    play.tell(f"After {character.name}'s {approach}, {foe.name} is {foe.disposition}.", rule)
