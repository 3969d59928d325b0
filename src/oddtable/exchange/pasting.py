"""The creatures of a pasted page, as entries for the GM to check before any is added."""

from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from oddtable.engine.fields import Values
from oddtable.engine.game import Game
from oddtable.engine.shelf import FOES
from oddtable.engine.statblock import Attack, StatBlock
from oddtable.errors import BadInput
from oddtable.exchange.statblocks import EXAMPLE, read_page
from oddtable.table.homebrew import MOST_OF_A_FOE, kind_named

MOST_CREATURES = 500


class Pasted(NamedTuple):
    block: StatBlock
    data: Values  # an entry of the bestiary
    gist: str
    notes: str
    doubts: list[str]  # where the reader had to choose, or gave up
    remarks: list[str]  # what the conversion did
    abilities: list[tuple[Attack, Values]]  # each with the attack that it would make
    known: bool  # the table's bestiary, or the page so far, has this very entry

    @property
    def how_many(self) -> int:
        return min(max(self.block.count, 1), MOST_OF_A_FOE)


class Page(NamedTuple):
    creatures: list[Pasted]
    refused: list[tuple[StatBlock, str]]  # each with its reason


def read_foes(text: str, game: Game[Any], state: Any) -> Page:
    if not (blocks := read_page(text)):
        example = next(iter(kind_named(game, FOES).shelf.book.values()), None)
        line = game.intake.line(example.foe) if example else EXAMPLE
        raise BadInput(f"No stat line was found. One looks like this: {line}")
    if len(blocks) > MOST_CREATURES:
        raise BadInput(f"That is {len(blocks):,} creatures. Paste {MOST_CREATURES} at most.")
    kind, page = kind_named(game, FOES), Page([], [])
    had = [kind.written(each) for each in kind.shelf.own(state).values()]
    for block in blocks:
        try:
            foe, remarks = game.intake.foe(block)
            entry = kind.read(kind.holding(foe))
        except BadInput as error:
            page.refused.append((block, str(error)))
            continue
        data, doubts = kind.written(entry), block.doubts
        remarks = [each for each in remarks if each not in doubts]
        gist, abilities = kind.gist(entry), _abilities(block, game)
        page.creatures.append(
            Pasted(block, data, gist, foe.notes, doubts, remarks, abilities, data in had)
        )
        had.append(data)
    return page


def _abilities(block: StatBlock, game: Game[Any]) -> list[tuple[Attack, Values]]:
    """None in a game whose foes have no list of attacks."""
    offered = []
    for ability in block.abilities:
        with suppress(BadInput):
            foe, _ = game.intake.foe(replace(block, attacks=[ability]))
            attacks = kind_named(game, FOES).holding(foe)["foe"].get("items", {})
            offered += [
                (ability, each) for each in attacks.values() if ability not in block.attacks
            ]
    return offered
