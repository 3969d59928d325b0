"""Progress clocks, public, semi-public or secret, in every game."""

from typing import Annotated, Any

from oddtable.engine import clocks
from oddtable.engine.board import Clock, Pace, SemiPublic
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.engine.play import Play
from oddtable.errors import NotNow
from oddtable.table.anywhere import ANYWHERE

AnyClock = Annotated[Clock, Pick(lambda scope: scope.state.clocks.values()), Label("Clock")]


@ANYWHERE.add("clock.add", "Add a clock", who="gm")
def add(
    play: Play[Any],
    name: Annotated[str, Label("Name")],
    segments: Annotated[int, Label("Segments", 2, 24)] = 4,
    secret: Annotated[bool, Label("Secret")] = False,
    semi_public: SemiPublic = False,
    pace: Pace = "steps",
) -> None:
    """For anything that creeps closer."""
    clocks.start(play, Clock(play.new_id("clock"), name, segments, 0, secret, semi_public, pace))


@ANYWHERE.add("clock.tick", "Move a clock", who="gm")
def tick(play: Play[Any], clock: AnyClock, by: Annotated[int, Label("By", -24, 24)] = 1) -> None:
    """Fill segments, or clear them."""
    before = clock.filled
    clocks.move(play, clock, by)
    if clock.filled == before:
        raise NotNow(f"{clock.name} can go no further that way.")


@ANYWHERE.add("clock.advance", who="gm")
def advance(play: Play[Any], clock: AnyClock) -> None:
    """Once, at its own pace: by a segment, or by dice."""
    if not clock.empty:
        raise NotNow(f"{clock.name} is full.")
    clocks.advance(play, clock, wait="for real dice")


@ANYWHERE.add("clock.edit", "Edit a clock", who="gm")
def edit(
    play: Play[Any], clock: AnyClock, details: Annotated[Values, Edit(Clock, "clock")]
) -> None:
    """Rename it, resize it, or let the players see it."""
    apply_edits(clock, details)
    clock.filled = min(clock.filled, clock.segments)
    clocks.show(play, clock)


@ANYWHERE.add("clock.remove", "Remove a clock", who="gm")
def remove(play: Play[Any], clock: AnyClock) -> None:
    """It no longer matters."""
    del play.state.clocks[clock.id]
    play.tell(f"The clock {clock.name} is gone.", to=clock.audience)
