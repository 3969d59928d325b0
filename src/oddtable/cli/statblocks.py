"""`oddtable statblock`."""

from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer
from rich import box
from rich.table import Table
from rich.text import Text

from oddtable.cli.files import name_of, read_file
from oddtable.cli.output import AsJson, console, print_json
from oddtable.engine.statblock import Attack, StatBlock
from oddtable.errors import BadInput
from oddtable.games import GAME_IDS, game_named

if TYPE_CHECKING:
    from oddtable.engine.game import Game


class Found(NamedTuple):
    block: StatBlock
    remarks: list[str]
    line: str = ""  # in the game's own style, if it was converted
    refused: str = ""


def statblock(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Text, Markdown, CSV or JSON. - reads stdin.")
    ],
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help=f"Convert for one of: {', '.join(GAME_IDS)}."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read the creatures in a stat block or a whole adventure page."""
    from oddtable.exchange import statblocks, texts

    chosen = None if game is None else game_named(game)
    name = name_of(file)
    most = statblocks.MOST_BYTES
    blocks = statblocks.read_page(texts.decode(read_file(file, most), name, most))
    if not blocks:
        raise BadInput(f"{name} has no stat line. One looks like this: {statblocks.EXAMPLE}")
    found = [_converted(chosen, each) if chosen else Found(each, each.doubts) for each in blocks]
    if all(each.refused for each in found):
        raise BadInput(found[0].refused)
    if as_json:
        print_json([_as_data(each) for each in found])
    else:
        _show(found)


def _converted(game: "Game[Any]", block: StatBlock) -> Found:
    """Read back from the game's own line, so that every game is shown in the same shape."""
    from oddtable.exchange.statblocks import read_line

    try:
        foe, remarks = game.intake.foe(block)
        name, foe.name = foe.name, "Foe"  # a name can be anything, even another stat line
        own = read_line(game.intake.line(foe))
    except BadInput as error:
        return Found(block, [], refused=str(error))
    own.name = foe.name = name
    own.count = block.count
    own.notes += foe.notes.splitlines()
    return Found(own, remarks, game.intake.line(foe))


def _as_data(found: Found) -> dict[str, object]:
    block = found.block
    if found.refused:
        return {"name": block.name, "refused": found.refused}
    data: dict[str, object] = {"name": block.name, "count": block.count, "kind": block.kind}
    scores = {name.lower(): score for name, score in block.scores.items()}
    if found.line:
        data |= {block.pool.lower(): block.hp, "armor": block.armor, **scores, "line": found.line}
        attacks, notes = block.attacks, block.notes
    else:
        data |= {"hp": block.hp, "armor": block.armor, "str": None, "dex": None, **scores}
        data["wil"] = block.scores.get(block.third)
        attacks = [each for each in block.attacks if each.rolled]
        wordy = [each for each in block.attacks if each.note or not each.rolled]
        notes = [*map(_spoken, wordy), *block.notes]
    return data | {
        "attacks": [_attack(each) for each in attacks],
        "detachment": block.detachment,
        "notes": notes,
        "remarks": _remarks(found),
    }


def _remarks(found: Found) -> list[str]:
    third = found.block.third
    stands_in = not found.line and third != "WIL"
    return found.remarks + [f"Its {third} is given as WIL."] * stands_in


def _attack(attack: Attack) -> dict[str, object]:
    return {"name": attack.name, "damage": attack.damage, "tags": attack.tags}


def _spoken(attack: Attack) -> str:
    return str(attack) if attack.name else str(attack)[1:-1]


def _show(found: list[Found]) -> None:
    screen = console()
    shown = [each.block for each in found if not each.refused]
    scores = [*dict.fromkeys(name for block in shown for name in block.scores)]
    scores.sort(key=lambda name: (name != "STR", name != "DEX"))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Name", style="bold cyan", overflow="fold")
    for title in ("/".join(dict.fromkeys(block.pool for block in shown)), "Armor", *scores):
        table.add_column(title, justify="right", no_wrap=True)
    table.add_column("Attacks", overflow="fold")
    for block in shown:
        numbers = (block.hp, block.armor, *map(block.scores.get, scores))
        attacks = map(_spoken, block.attacks)
        table.add_row(
            Text(f"{block.count}x " * (block.count != 1) + block.name),
            *(Text("–", "dim") if number is None else str(number) for number in numbers),
            Text(", ".join([*attacks, *["detachment"] * block.detachment])),
        )
    screen.print(table)
    for each in found:
        _show_details(each)


def _show_details(found: Found) -> None:
    block, screen = found.block, console()
    notes = [] if found.refused else [*filter(None, [block.kind]), *block.notes]
    if not (notes or found.remarks or found.refused or found.line):
        return
    details = Table.grid(padding=(0, 1))
    details.add_column(no_wrap=True)
    details.add_column(overflow="fold")
    for note in notes:
        details.add_row("  -", Text(note))
    for remark in found.remarks:
        details.add_row("  !", Text(remark), style="yellow")
    if found.refused:
        details.add_row("  !", Text(f"Left out. {found.refused}"), style="red")
    screen.print(Text(f"\n{found.line or block.name}", "bold"), soft_wrap=True)
    screen.print(details)
