"""Finds numbers with their labels, whichever comes first: `3 STR`, `STR 3`, `Armour: 1`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

POOLS = ("HP", "Grit", "Guard")
_SPELLINGS = {
    "HP": r"hps?|h\.p\.|hit ?(?:points?|protection)",
    "Grit": "grit",
    "Guard": "gd|guard",
    "Armor": r"armou?r|amou?r|armr|arm\b\.?",
    "STR": "str(?:ength)?",
    "DEX": "dex(?:terity)?",
    "WIL": "wil(?:l(?:power)?)?|wis",
    "CTRL": "ctrl|control",
    "CHA": "cha(?:risma)?",
    "AP": "ap|action points",
}
_LABELS = "|".join(f"(?P<{label}>{spelling})" for label, spelling in _SPELLINGS.items())
_TOKEN = re.compile(
    rf"(?<![^\W\d])(?:{_LABELS})(?![^\W\d])"
    r"|(?<![\w/])(?P<die>\d{0,2}d\d{1,3}(?:\+\d{1,2})?)(?![\d+])"
    r"|(?<![\d.,]\d)(?<!\d)(?P<number>\d{1,4}(?:[/–-]\d{1,4}|\.\d{1,2}(?= ?hp))?)(?!\d|d\d)"
    r"|(?<![^\s:,])(?P<blank>[~?∞]{1,3}|x(?= hp)|none)(?![\w])",
    re.IGNORECASE,
)
_VALUE = re.compile(r"[\d~?∞]|none", re.IGNORECASE)
_AFTER_LABEL = re.compile(r" ?(?:[:=] ?|[–—-] |of )?[+~]?")
_AFTER_VALUE = re.compile(r" ?")
# What follows a figure that is spoken of in a sentence.
_SPOKEN_OF = re.compile(
    r" ?(?:damage(?! ?[:\d])|dmg(?! ?[:\d])|saves?|checks?|loss|lost|per|every|drain(?:ed)?"
    r"|to|penetration|piercing)\b(?! \(| ?:)|/(?:round|turn|day)",
    re.IGNORECASE,
)


class Figure(NamedTuple):
    label: str
    value: str
    start: int
    end: int
    mended: bool = False  # a stray comma stood between the two

    @property
    def is_die(self) -> bool:
        return "d" in self.value


def label_of(words: str) -> str:
    """The label that these very words spell, if any."""
    found = _TOKEN.fullmatch(words.strip())
    return found.lastgroup or "" if found and found.lastgroup in _SPELLINGS else ""


def find_figures(text: str) -> list[Figure]:
    return [*_figures(text)] if _VALUE.search(text) else []


@lru_cache(maxsize=4)  # a line is asked about several times running
def _figures(text: str) -> list[Figure]:
    tokens = list(_TOKEN.finditer(text))
    unguarded = [token for token in tokens if token[0].lower() != "guard"]
    others = {token.lastgroup for token in unguarded if _is_label(token)}
    if not others or others & {*POOLS}:
        tokens = unguarded  # here a guard is somebody, and no number
    figures: list[Figure] = []
    spare: re.Match[str] | None = None
    for chain in _chains(text, tokens):
        if len(chain) == 1:
            (token,) = chain
            gap = text[spare.end() : token.start()] if spare else ""
            if spare and gap in (",", ", ") and _is_label(spare) != _is_label(token):
                figures.append(_figure(spare, token)._replace(mended=True))
                spare = None
            else:
                spare = token
            continue
        paired, spare = _evened(text, chain), None
        figures += map(_figure, paired[::2], paired[1::2])
    return [figure for figure in figures if not _SPOKEN_OF.match(text, figure.end)]


def _is_label(token: re.Match[str]) -> bool:
    return token.lastgroup in _SPELLINGS


def _chains(text: str, tokens: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    """Runs in which labels and values take turns, with next to nothing between them."""
    chain: list[re.Match[str]] = []
    for token in tokens:
        if chain:
            last = chain[-1]
            gap = _AFTER_LABEL if _is_label(last) else _AFTER_VALUE
            near = gap.fullmatch(text, last.end(), token.start())
            if not near or _is_label(last) == _is_label(token):
                yield chain
                chain = []
        chain.append(token)
    if chain:
        yield chain


def _evened(text: str, chain: list[re.Match[str]]) -> list[re.Match[str]]:
    """One end of an odd run belongs to its neighbours: `Living Armor 6 HP`, `8 WIL 2 claws`."""
    if not len(chain) % 2:
        return chain
    first, last = chain[0], chain[-1]
    if _is_label(first):
        in_the_name = first.lastgroup in ("Armor", "Guard") or first[0].lower() == "will"
    else:
        closes = text[last.end() : last.end() + 2].strip()[:1] in ("", ",", ";", "|")
        in_the_name = closes and last.lastgroup == "number"
    return chain[1:] if in_the_name else chain[:-1]


def _figure(first: re.Match[str], second: re.Match[str]) -> Figure:
    label, value = (first, second) if _is_label(first) else (second, first)
    return Figure(label.lastgroup or "", value[0].lower(), first.start(), second.end())
