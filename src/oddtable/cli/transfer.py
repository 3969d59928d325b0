"""`oddtable export` and `oddtable import`. They open the storage itself, served or not."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from oddtable.cli.files import read_file
from oddtable.cli.output import AsJson, console, print_json
from oddtable.cli.storage import Data, Database, data_folder, open_tables
from oddtable.engine.audience import GM
from oddtable.errors import BadInput, unknown


def export(
    table: Annotated[
        str, typer.Argument(metavar="[TABLE]", help="Its name or id. Without it, they are listed.")
    ] = "",
    character: Annotated[
        str, typer.Option(metavar="NAME", help="Only this character, by name or id.")
    ] = "",
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to write, instead of stdout.")
    ] = None,
    data: Data = None,
    database: Database = "",
    as_json: AsJson = False,
) -> None:
    """Write a table, or one of its characters, as JSON."""
    if not table and (character or output):
        raise BadInput("Name the table to export. `oddtable export` lists them.")
    open_tables(data, database)
    from oddtable.table.sitting import sheets_of
    from oddtable.web import store, transfer

    if not table:
        _list_tables(as_json)
        return
    table_id = _table_id(table)
    if character:
        record = store.load(table_id)
        names = {id: sheet.name for id, sheet in sheets_of(record).items()}
        file = transfer.export_character(record, GM, _find("character", character, names))
    else:
        file = transfer.export_table(table_id)
    if output is None or str(output) == "-":
        sys.stdout.buffer.write(file.data)
    else:
        _write(output, file.data)
        if as_json:
            print_json({"file": str(output)})


def import_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file, or - for stdin.")],
    into: Annotated[
        str, typer.Option(metavar="TABLE", help="For a character's file: the table to join.")
    ] = "",
    data: Data = None,
    database: Database = "",
    as_json: AsJson = False,
) -> None:
    """Make a new table from an exported one, or bring characters into a table."""
    if into:
        _import_characters(file, into, data, database, as_json)
    else:
        _import_table(file, data, database, as_json)


def _import_table(file: str, data: Path | None, database: str, as_json: bool) -> None:
    from oddtable.exchange import tables
    from oddtable.exchange.documents import OtherKind
    from oddtable.web import folder

    try:
        saved = tables.read_table(read_file(file, tables.LARGEST))
    except OtherKind as error:
        raise BadInput(f"{error} For a character, add --into TABLE.") from None
    try:
        if not database:  # only now, so that a refused file leaves no trace
            folder.prepare(data_folder(data))
    except OSError as error:
        raise BadInput(f"Cannot keep tables in {data_folder(data)}: {error.strerror}.") from None
    open_tables(data, database)
    from oddtable.web import transfer

    made = transfer.import_table(saved)
    if as_json:
        print_json(made._asdict())
        return
    _say(f"Imported {saved.table.name} as table {made.id}. Open it from the host's home page.")
    if len(saved.table.seats) > 1:
        _say("To give players their seats back, tap Players, then New phone beside each name.")


def _import_characters(
    file: str, into: str, data: Path | None, database: str, as_json: bool
) -> None:
    from oddtable.exchange import sheets

    content = read_file(file, sheets.LARGEST)
    open_tables(data, database)
    from oddtable.web import folder, transfer

    done = transfer.import_characters(_table_id(into), GM, content)
    if not database:
        folder.knock(data_folder(data))
    if as_json:
        print_json(done)
        return
    for each in done["imported"]:
        _say(f"Imported {each['name']}{', as a hidden foe' if each['foe'] else ''}.")
        for line in each["report"]:
            _say(f"  {line}")
    for reason in done["skipped"]:
        _say(f"Left out: {reason}")


def _list_tables(as_json: bool) -> None:
    from oddtable.web import store

    listed = store.list_tables()
    if as_json:
        rows = [each._asdict() | {"played": each.played.isoformat()} for each in listed]
        print_json({"tables": rows})
        return
    width = max((len(each.game) for each in listed), default=0)
    for each in listed:
        _say(f"{each.id}  {each.played:%Y-%m-%d}  {each.game:<{width}}  {each.name}")
    _say("Export one by its name or id." if listed else "There are no tables yet.")


def _table_id(given: str) -> str:
    from oddtable.web import store

    return _find("table", given, {each.id: each.name for each in store.list_tables()})


def _find(kind: str, given: str, names: Mapping[str, str]) -> str:
    if given in names:
        return given
    found = [id for id, name in names.items() if name.casefold() == given.strip().casefold()]
    if not found:
        raise unknown(kind, given, dict.fromkeys(names.values()))
    if len(found) > 1:
        raise BadInput(f"More than one {kind} has that name. Give an id: {', '.join(found)}.")
    return found[0]


def _write(path: Path, content: bytes) -> None:
    try:
        with path.open("xb") as opened:
            opened.write(content)
    except FileExistsError:
        raise BadInput(f"{path} exists already, and is left as it is.") from None
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None


def _say(text: str) -> None:
    """Names come from files, and must not steer the terminal."""
    shown = "".join(char if char.isprintable() else " " for char in text)
    console().print(shown, soft_wrap=True)
