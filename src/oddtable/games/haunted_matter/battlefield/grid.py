"""The geometry of a map, apart from any table: what borders what, and what can be seen."""

from collections.abc import Iterator
from typing import NamedTuple

from oddtable.games.haunted_matter.records.zones import Cell, Side

MOST_ACROSS = 6
HEADINGS: dict[Side, tuple[int, int]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}
_SIDES = {heading: side for side, heading in HEADINGS.items()}


class Plot(NamedTuple):
    """As much of a zone as geometry needs."""

    id: str
    cell: Cell | None
    borders: list[str]
    walls: list[str]  # sides, or the ids of neighbours
    no_diagonals: bool


def shifted(cell: Cell, across: int, down: int) -> Cell:
    return Cell(cell.column + across, cell.row + down)


def offset(one: Cell, other: Cell) -> tuple[int, int]:
    return other.column - one.column, other.row - one.row


def span(one: Cell, other: Cell) -> int:
    return max(map(abs, offset(one, other)))


def heading(one: Cell, other: Cell) -> tuple[int, int]:
    across, down = offset(one, other)
    return (across > 0) - (across < 0), (down > 0) - (down < 0)


class Grid:
    def __init__(self, plots: list[Plot]) -> None:
        self.plots = {plot.id: plot for plot in plots}
        self.at = {plot.cell: plot for plot in plots if plot.cell}
        self.links = {
            one.id: [other.id for other in plots if other is not one and self._joins(one, other)]
            for one in plots
        }

    def steps_from(self, zone: str) -> dict[str, int]:
        steps, queue = {zone: 0}, [zone]
        for here in queue:
            for there in self.links.get(here, ()):
                if there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps

    def in_sight(self, one: Plot, other: Plot) -> bool:
        if _walled_off(one, other):
            return False
        if not (one.cell and other.cell) or other.id in self.links[one.id]:
            return True
        return not any(self._stops(*step) for step in _line(one.cell, other.cell))

    def _joins(self, one: Plot, other: Plot) -> bool:
        if _walled_off(one, other):
            return False
        if one.id in other.borders or other.id in one.borders:
            return True
        if not (one.cell and other.cell) or span(one.cell, other.cell) != 1:
            return False
        if all(offset(one.cell, other.cell)) and (one.no_diagonals or other.no_diagonals):
            return False
        return not self._stops(one.cell, other.cell)

    def _stops(self, one: Cell, other: Cell) -> bool:
        """Whether walls lie between two cells that touch. A corner is shut only from both sides."""
        across, down = offset(one, other)
        if across and down:
            corners = shifted(one, across, 0), shifted(one, 0, down)
            return all(self._stops(one, each) or self._stops(each, other) for each in corners)
        here, there = self.at.get(one), self.at.get(other)
        return bool(
            (here and _SIDES[across, down] in here.walls)
            or (there and _SIDES[-across, -down] in there.walls)
            or (here and there and _walled_off(here, there))
        )


def _walled_off(one: Plot, other: Plot) -> bool:
    return one.id in other.walls or other.id in one.walls


def _line(start: Cell, end: Cell) -> Iterator[tuple[Cell, Cell]]:
    """Each edge or corner that a straight line crosses, from one cell's middle to another's."""
    wide, tall = map(abs, offset(start, end))
    across, down = heading(start, end)
    here = start
    while here != end:
        gone_across, gone_down = map(abs, offset(start, here))
        lean = (2 * gone_across + 1) * tall - (2 * gone_down + 1) * wide
        there = shifted(here, across * (lean <= 0), down * (lean >= 0))
        yield here, there
        here = there
