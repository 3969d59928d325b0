"""Random tables, which every game has among its homebrew."""

import re
from typing import Annotated

from oddtable.engine.content import Entry
from oddtable.engine.explanation import count
from oddtable.engine.homebrew import Kind, Misfit, Part
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Plain
from oddtable.engine.shelf import Shelf

MOST_DICE, MOST_SIDES = 10, 1000
_DICE = re.compile(r"([0-9]{0,4}) ?d([0-9]{1,4}|%)", re.IGNORECASE)
_NUMBERED = re.compile(r"([0-9]{1,5})(?: ?[-–—] ?([0-9]{1,5}))?[.:)|]?\s+(?:[-–—|]\s+)?(.+)")


class RandomTable(Entry, frozen=True):
    name: Annotated[str, Label("Name")]
    rows: Annotated[
        tuple[str, ...], Label("Rows", hint="One to a line. Number them if you like: 1-3 Rain")
    ]
    dice: Annotated[str, Label("Dice", hint="Such as 2d6. With none, one die fits the rows")] = ""

    @property
    def hint(self) -> str:
        dice, _ = spread(self)
        return f"{dice.count if dice.count > 1 else ''}d{dice.sides}"


def spread(table: RandomTable) -> tuple[Plain, dict[int, str]]:
    """Its dice, and the result of each total."""
    if len(table.rows) < 2:
        raise Misfit("rows", "A table needs two rows at least.")
    numbered = [found for row in table.rows if (found := _NUMBERED.fullmatch(row))]
    if len(numbered) < len(table.rows):
        if ranged := next((each[0] for each in numbered if each[2] and each[1] == "1"), None):
            raise Misfit("rows", f"“{ranged[:60]}” has numbers, so every row needs them.")
        numbered = []
    dice = _dice(table.dice) if table.dice else None
    # "3 wolves" and "2 bandits" are no numbering: that starts at the lowest roll.
    if numbered and int(numbered[0][1]) == (dice.count if dice else 1):
        results = _by_number(numbered)
        dice = dice or Plain(1, max(results))
    elif any(each[2] for each in numbered):
        start = f"The rows are numbered from {numbered[0][1]}"
        raise Misfit("dice", f"{start}, so give dice whose lowest roll is that, such as 2d6 for 2.")
    else:
        dice = dice or Plain(1, len(table.rows))
        results = dict(enumerate(table.rows, dice.count))
    if (last := max(results)) != (highest := dice.count * dice.sides):
        raise Misfit("rows", f"The rows end at {last}, and the dice at {highest}.")
    return dice, results


def _dice(text: str) -> Plain:
    if found := _DICE.fullmatch(text):
        dice = Plain(int(found[1] or 1), 100 if found[2] == "%" else int(found[2]))
        if 1 <= dice.count <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES:
            return dice
    raise Misfit("dice", f"Dice must be like d20 or 2d6: {MOST_DICE}d{MOST_SIDES} at most.")


def _by_number(rows: list[re.Match[str]]) -> dict[int, str]:
    results: dict[int, str] = {}
    due = int(rows[0][1])
    for row in rows:
        low, high = (100 if each == "00" else int(each) for each in (row[1], row[2] or row[1]))
        if low != due:
            raise Misfit("rows", f"“{row[0][:60]}” should start at {due}.")
        if not low <= high <= MOST_SIDES:
            raise Misfit("rows", f"“{row[0][:60]}” should end from {low} to {MOST_SIDES}.")
        results |= dict.fromkeys(range(low, high + 1), row[3])
        due = high + 1
    return results


def _check(table: RandomTable) -> None:
    spread(table)


TABLES = Kind(
    Shelf("tables", RandomTable),
    "random table",
    Part(RandomTable),
    lambda table: f"{table.hint}, {count(len(table.rows), 'row')}",
    "Roll one here, or with “Roll on a random table” among the actions.",
    _check,
)
