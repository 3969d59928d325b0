"""A group roll of mind, for a party that is stuck."""

from typing import Annotated

from oddtable.engine.explanation import count
from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.picks import action, stage
from oddtable.games.haunted_matter.records.scenes import GroupRoll
from oddtable.games.haunted_matter.scenes.group import GROUP_ROLLED, Verdict, call_group
from oddtable.games.haunted_matter.scenes.group_actions import Who
from oddtable.games.haunted_matter.world import Playing

PUZZLE = "puzzle.group-hint"


@action("puzzle.ponder", "Ponder a puzzle together", who="gm", rule=PUZZLE)
def ponder(
    play: Playing,
    trapped: Annotated[bool, Label("It is trapped", hint="They are not told")] = False,
    characters: Who = None,
) -> None:
    """A group roll of mind, for hints."""
    call_group(play, GroupRoll("The puzzle", PUZZLE, ["mind"], about={"trap": trapped}), characters)


@effect(PUZZLE).on(GROUP_ROLLED)
def _pondered(verdict: Verdict) -> None:
    play = verdict.play
    if verdict.passed:
        full = [each for _, each in verdict.rollers if each.outcome in ("full", "critical-success")]
        play.tell(f"The GM gives {count(1 + len(full), 'hint')}.", PUZZLE)
        return
    for character, _ in verdict.rollers:
        tire(play, character, 1, "from puzzling", PUZZLE)
    if verdict.roll.about["trap"]:
        play.fork(spring)


@stage("puzzle.trap")
def spring(play: Playing) -> None:
    party = play.state.party
    among = [Option("nobody", "Nobody"), *(Option(each.id, each.name) for each in party)]
    chosen = play.choose("victim", None, "Whom does the puzzle's trap catch?", among, PUZZLE)
    for each in party:
        if each.id == chosen:
            play.tell(f"A trap goes off, and catches {each.name}.", PUZZLE)
            play.then(land_status, each)
