"""Reads another tool's JSON, in which any field may be missing, null, or of another type."""

import re
import unicodedata
from html.parser import HTMLParser
from typing import Any

from oddtable.engine.statblock import shortened

_WHOLE = re.compile(r"\s*([+-]?\d{1,9})(?:[.,]0+)?\s*")
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0", "", "none", "null")


class Loose:
    """One object. Whatever cannot be read is said in `remarks`, and never guessed."""

    def __init__(self, value: object, remarks: list[str], whose: str = "") -> None:
        self._fields: dict[str, Any] = value if isinstance(value, dict) else {}
        self._asked: set[str] = set()
        self.remarks, self.whose = remarks, whose

    def __contains__(self, key: str) -> bool:
        return self._fields.get(key) is not None

    def raw(self, key: str) -> Any:
        self._asked.add(key)
        return self._fields.get(key)

    def part(self, key: str, whose: str = "") -> "Loose":
        if not isinstance(value := self.raw(key), dict):
            self._unread(key, "a set of fields")
        return Loose(value, self.remarks, whose or self.whose)

    def parts(self, key: str) -> list[Any]:
        if not isinstance(value := self.raw(key), list):
            self._unread(key, "a list")
            return []
        return value

    def number(self, key: str) -> int | None:
        if whole := _WHOLE.fullmatch(str(self.raw(key))):
            return int(whole[1])
        self._unread(key, "a whole number")
        return None

    def count(self, key: str) -> int:
        return max(self.number(key) or 0, 0)

    def flag(self, key: str) -> bool:
        word = str(self.raw(key)).strip().lower()
        if word not in _YES + _NO:
            self._unread(key, "true or false")
        return word in _YES

    def prose(self, key: str) -> str:
        value = self.raw(key)
        if isinstance(value, list) and all(isinstance(each, str) for each in value):
            value = "\n".join(value)
        if isinstance(value, str | int | float) and not isinstance(value, bool):
            return unicodedata.normalize("NFC", "\n".join(str(value).splitlines())).strip()
        self._unread(key, "text")
        return ""

    def line(self, key: str) -> str:
        return " ".join(self.prose(key).split())

    def word(self, key: str) -> str:
        """A keyword or an id, in the one form in which they are compared."""
        word = unicodedata.normalize("NFKC", self.line(key)).casefold().rstrip(".")
        return whole[1] if (whole := _WHOLE.fullmatch(word)) else word

    def html(self, key: str) -> str:
        return text_of(self.prose(key))

    def say(self, remark: str) -> None:
        self.remarks.append(f"{shortened(self.whose)}: {remark}" if self.whose else remark)

    def report_rest(self, *bookkeeping: str) -> None:
        """Name each field that holds something and that nobody has asked for."""
        known = {*self._asked, *bookkeeping}
        if rest := [key for key, value in self._fields.items() if value and key not in known]:
            self.say(f"Left out, as oddtable does not know them: {shortened(', '.join(rest))}.")

    def _unread(self, key: str, wanted: str) -> None:
        if (value := self._fields.get(key)) not in (None, "", [], {}):
            self.say(f"“{shortened(str(value), 40)}” is not {wanted}, so {key} is left out.")


class _Text(HTMLParser):
    BLOCKS = frozenset(("p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"))

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append("\n" if tag in self.BLOCKS else " " if tag == "td" else "")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:  # not in a script or a style
            self.parts.append(re.sub(r"\s+", " ", data))


def text_of(html: str) -> str:
    """A line for each paragraph or list item, and a Foundry link's label in place of the link."""
    if not re.search(r"</\w+>|<br\b|<p>", html):
        html = html.replace("<", "&lt;").replace("\n", "<br>")
    parser = _Text()
    # The parser takes "<![" for SGML, and fails on it.
    parser.feed(html.replace("<![", "&lt;!["))
    parser.close()
    text = re.sub(r"@\w{1,20}\[[^\]]{0,200}\]\{([^}]{0,200})\}", r"\1", "".join(parser.parts))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
