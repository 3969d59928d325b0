"""`oddtable serve`."""

import io
import os
import sys
import webbrowser
from functools import partial
from threading import Thread
from typing import Annotated
from urllib.parse import quote

import typer
from rich.text import Text

from oddtable import __version__
from oddtable.cli.output import console
from oddtable.cli.storage import Data, Database, data_folder


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on; by default, all of them.")
    ] = "0.0.0.0",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free port.")
    ] = 8000,
    data: Data = None,
    database: Database = "",
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=64, help="Processes; several need --database.")
    ] = 1,
    public_url: Annotated[
        str,
        typer.Option(metavar="URL", show_default=False, help="The address for links and QR codes."),
    ] = "",
    guest_tables: Annotated[
        int, typer.Option(metavar="N", min=0, help="Let anyone start tables, up to N in all.")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Serve the table to this computer and to phones on its network."""
    from oddtable.web import addresses, server, settings  # other commands are faster without Django

    hosting = settings.Hosting(database, public_url and addresses.origin(public_url), guest_tables)
    welcome = partial(_welcome, open_browser=not no_browser)
    server.serve(host or "0.0.0.0", port, data_folder(data), hosting, workers, welcome)


def _welcome(open_browser: bool) -> None:
    from oddtable.web import addresses, keys, opening

    address = addresses.base_url()
    host_link = f"{addresses.host_url()}/host/{quote(keys.host_key(), safe='')}"
    screen = console()
    screen.print(f"\n  oddtable {__version__} is running.\n", style="bold")
    if screen.encoding.startswith("utf"):
        screen.print(_qr_code(address), soft_wrap=True)
    for label, value, style in (
        ("Address", address, "bold cyan"),
        *([("Listening", addresses.local_url(), "")] if addresses.is_https() else []),
        ("Host link", host_link, "cyan"),
        ("Host key", keys.host_key(), ""),
        ("Data", opening.place(), ""),
    ):
        screen.print(Text.assemble((f"  {label:<11}", "dim"), (value, style)), soft_wrap=True)
    screen.print()
    if not addresses.reaches_phones():
        screen.print("  Only this computer can reach that address.", style="yellow")
    screen.print("  The host link opens every table, so keep it to yourself. Ctrl-C stops.\n")
    if open_browser and _has_screen():
        Thread(target=webbrowser.open, args=(host_link,), daemon=True).start()


def _qr_code(address: str) -> Text:
    import segno

    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, border=2, compact=True)
    code = Text()
    for row in drawing.getvalue().splitlines():
        code.append("  ").append(row, "bright_white on black").append("\n")
    return code


def _has_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, hints))
