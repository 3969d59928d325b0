"""The ways in which oddtable says no. Every message is written for the person who reads it."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Refusal(Exception):
    """Something was refused, and nothing changed."""


class BadInput(Refusal):
    """The request was not understood."""


class NotYours(Refusal):
    """The request is not this seat's to make."""


class NotNow(Refusal):
    """The request is understood, but there is nothing for it to act on."""


class Breach(NamedTuple):
    reason: str
    rule: str


class Forbidden(NotNow):
    """A rule of the game forbids it. The GM may allow it all the same."""

    def __init__(self, reason: str, rule: str = "", *further: Breach) -> None:
        self.breaches = (Breach(reason, rule), *further)
        super().__init__(" ".join(each.reason for each in self.breaches))
        self.rule = rule


def unknown(kind: str, given: object, known: Iterable[str]) -> BadInput:
    """An error for a name that does not exist, with the nearest one that does."""
    names = list(known)
    shown = str(given)[:60]
    if nearest := get_close_matches(shown.lower(), names, n=1, cutoff=0.5):
        hint = f" Did you mean {nearest[0]!r}?"
    elif 0 < len(names) <= 20:
        hint = f" Choose from: {', '.join(names)}."
    else:
        hint = ""
    return BadInput(f"There is no {kind} {shown!r}.{hint}")
