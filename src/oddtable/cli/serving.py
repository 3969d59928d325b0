"""`oddtable serve`."""

import io
import os
import sys
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Annotated
from urllib.parse import quote

import typer
from platformdirs import user_data_path
from rich.text import Text

from oddtable import __version__
from oddtable.cli.output import console


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on; by default, all of them.")
    ] = "0.0.0.0",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free port.")
    ] = 8000,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where tables are kept; by default, your data folder."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Serve the table to this computer and to phones on its network."""
    from oddtable.web import server  # the other commands start faster without Django

    folder = data or user_data_path("oddtable", appauthor=False)
    folder = Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path's own may raise)
    server.serve(host or "0.0.0.0", port, folder, lambda: _welcome(folder, not no_browser))


def _welcome(folder: Path, open_browser: bool) -> None:
    from oddtable.web import addresses, keys

    address = addresses.base_url()
    host_link = f"{addresses.local_url()}/host/{quote(keys.host_key(), safe='')}"
    screen = console()
    screen.print(f"\n  oddtable {__version__} is running.\n", style="bold")
    if screen.encoding.startswith("utf"):
        screen.print(_qr_code(address), soft_wrap=True)
    for label, value, style in (
        ("Address", address, "bold cyan"),
        ("Host link", host_link, "cyan"),
        ("Host key", keys.host_key(), ""),
        ("Data", str(folder), ""),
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
