"""Turns a file that someone brings into text, however their computer saved it."""

import codecs
import re
from contextlib import suppress

from oddtable.errors import BadInput

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_DOCUMENTS = {b"%PDF-": "a PDF", b"PK\3\4": "a zip or an office document", b"{\\rtf": "rich text"}
_CONTROLS = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes, name: str, most: int) -> str:
    """The text, with Unix line ends. `most` is in bytes, so a caller need read only one more."""
    if len(data) > most:
        raise BadInput(f"{name} is too big. The limit is {in_units(most)}.")
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise BadInput(f"{name} is {kind}. Copy its text out, or save it as plain text.")
    for encoding in _encodings(data):
        with suppress(UnicodeError):
            text = data.decode(encoding)
            if not _CONTROLS.search(text):
                # Old Windows tools end a file with Ctrl-Z.
                return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise BadInput(f"{name} is not a text file, or is damaged. Save it as UTF-8 text.")


def in_units(size: int) -> str:
    for unit, name in ((2**20, "MB"), (10**6, "MB"), (2**10, "kB"), (10**3, "kB")):
        if size >= unit and not size % unit:
            return f"{size // unit} {name}"
    return f"{size:,} bytes"


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows by the zero in every other byte.
    head = data[:400]
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if head[offset::2].count(0) > len(head) / 4:
            return (encoding,)
    return ("utf-8", "cp1252")
