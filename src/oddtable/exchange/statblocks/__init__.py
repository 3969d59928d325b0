"""Reads creatures out of text as people write it: see docs/stat-blocks.md.

`markup` strips the text to lines, `joining` puts each creature's numbers on one, `stat_lines`
reads those with `figures` and `attacks`, and `pages` adds names and notes.
"""

import re
from itertools import islice

from oddtable.engine.statblock import StatBlock
from oddtable.errors import BadInput
from oddtable.exchange.statblocks.bestiaries import read_bestiary
from oddtable.exchange.statblocks.joining import joined
from oddtable.exchange.statblocks.markup import read_lines
from oddtable.exchange.statblocks.pages import read_creatures
from oddtable.exchange.texts import in_units

MOST_BYTES = 2**20
# Reading takes time by these rather than by size. Each allows several thousand creatures.
_MOST = (
    ("lines", 25_000, re.compile(r"\S[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*")),
    ("numbers", 40_000, re.compile(r"\d+")),
    ("punctuation marks", 100_000, re.compile(r"[,;.|()\[\]•·<]")),
)
EXAMPLE = "Wolf: 6 HP, 12 STR, 14 DEX, 8 WIL, bite (d8)"
_JSON = re.compile(r'\s*(?:```\w*\s*)?((?://.*\n\s*)?(?:\[\s*)?\{\s*")')


def read_page(text: str) -> list[StatBlock]:
    """Every creature in it, in order. There may be none."""
    _check_size(text)
    if found := _JSON.match(text := text.removeprefix("\ufeff")):
        return read_bestiary(text[found.start(1) :].rstrip().removesuffix("```"))
    return read_creatures(joined(read_lines(text)))


def read_line(text: str) -> StatBlock:
    """The one creature that the text is known to be."""
    found = read_page(text) or read_creatures(joined(read_lines(text)), insist=True)
    shown = repr(text[:80])
    if not found:
        raise BadInput(f"There are no stats in {shown}. A stat line looks like this: {EXAMPLE}")
    if len(found) > 1:
        raise BadInput(f"There are {len(found)} creatures in {shown}. Give each its own line.")
    return found[0]


def _check_size(text: str) -> None:
    if len(text) > MOST_BYTES:
        raise BadInput(f"That text is too long. The limit is {in_units(MOST_BYTES)}.")
    for what, most, each in _MOST:
        if next(islice(each.finditer(text), most, None), None):
            raise BadInput(f"That text has more than {most:,} {what}. Bring it in parts.")
