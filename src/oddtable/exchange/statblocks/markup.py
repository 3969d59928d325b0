"""Markdown, HTML or plain text, as lines of bare words that remember how they were set."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_BLANKS = re.compile(r"[^\S\t]")
_UNSEEN = re.compile(
    r"\x1b\[[\d;]{0,20}m"  # a terminal's colours
    r"|[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_BROKEN = re.compile("[\ud800-\udfff]")
_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div|h[1-6]|tr)>", re.IGNORECASE)
_TAGS = (
    (re.compile(r"<h([1-6])\b[^<>]*>", re.IGNORECASE), lambda tag: "#" * int(tag[1]) + " "),
    (re.compile(r"<li\b[^<>]*>", re.IGNORECASE), lambda tag: "- "),
    (re.compile(r"</?(?:b|strong)>", re.IGNORECASE), lambda tag: "**"),
    (re.compile(r"</t[dh]>", re.IGNORECASE), lambda tag: " | "),
)
_OTHER_TAG = re.compile(
    r"</?(?:a|i|em|u|p|span|div|ul|ol|sup|sub|small|mark|code|font|img|details|summary|table"
    r"|t[rdh]|thead|tbody|blockquote|html|body|section|center)\b[^<>]*>|<!--[^<>]*-->",
    re.IGNORECASE,
)
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|\{[:#][^{}]*\}|\[\^\w+\]")
_LINK = re.compile(r"\[([^\[\]]*)\](?:\((?!\d*d\d)(?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_EMPHASIS = re.compile(r"[*`]|~~|(?<![^\W_])_|_(?![^\W_])")
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_|$)")
_HEADING = re.compile(r"(#{1,6})(?!\d) *")
_BULLET = re.compile(r"(?:[*+–—]\s|[•◦▪‣●○·]|-(?=\s|[^\W\d])|\d{1,3}[.)]\s)\s*")
_BOLD = re.compile(r"[*_]?(\*\*|__)(.{1,200}?)\1")
_BRACKET = re.compile(r"[()\[\]]")
_LONGEST_HEADING = 1000
_RULE = re.compile(r"[-=_* ]{3,}|(?:```|~~~)\w*")


@dataclass
class Line:
    number: int
    raw: str
    text: str  # without markup
    indent: int = 0
    bullet: bool = False
    heading: int = 0  # its level
    bold: str = ""  # the words in bold with which it starts
    apart: bool = False  # a blank line comes before it
    ruled: bool = False  # so does a horizontal rule
    row: bool = False  # of a table of creatures, and so a whole stat line
    other: bool = False  # among one creature's notes, it is the stat line of another

    @property
    def emphatic(self) -> bool:
        return self.raw.lstrip()[:1] in ("*", "_") and not self.bullet

    @property
    def stressed(self) -> list[str]:
        """Each run of words in bold, wherever it stands."""
        return [_plain(each[2]) for each in _BOLD.finditer(self.raw[:_LONGEST_HEADING])]

    @property
    def all_bold(self) -> bool:
        """A remark in brackets or a colon may follow."""
        rest = self.text[len(self.bold) :].strip(" :")
        return bool(self.bold) and (not rest or (rest[0] == "(" and rest[-1] == ")"))


def read_lines(text: str) -> list[Line]:
    """All that are not blank."""
    lines: list[Line] = []
    apart, ruled = True, False
    for number, raw in _rows(text):
        bare = _BLANKS.sub(" ", raw).strip()
        if _RULE.fullmatch(bare):
            if not apart and len(set(bare)) == 1 and bare[0] in "=-" and _may_head(lines[-1]):
                lines[-1].heading = 1 if bare[0] == "=" else 2
            else:
                ruled = True
            apart = True
        elif (line := _line(number, raw)).text:
            line.apart, line.ruled = apart, ruled
            lines.append(line)
            apart = ruled = False
        else:
            apart = True
    return lines


def _may_head(line: Line) -> bool:
    """People rule off a creature's last line without meaning to make it a heading."""
    title = len(line.raw) <= _LONGEST_HEADING and "," not in line.text and line.text[-1] != "."
    return title and line.apart and not line.bullet


def _rows(text: str) -> Iterator[tuple[int, str]]:
    text = unicodedata.normalize("NFC", _BROKEN.sub("\ufffd", text))
    rows = [_UNSEEN.sub("", row) for row in text.splitlines()]
    fences = [at for at, row in enumerate(rows[:60]) if row.strip() == "---"]
    # Front matter has a key first, and no space in it.
    if len(fences) > 1 and not "".join(rows[: fences[0]]).strip():
        keys = [row for row in rows[fences[0] + 1 : fences[1]] if row.strip()]
        if keys and re.match(r"(?!hp)[a-z_-]+:", keys[0]):
            rows[: fences[1] + 1] = [""] * (fences[1] + 1)
    for number, row in enumerate(rows, 1):
        # A break in a table's cell does not end its row.
        parts = [_BREAK.sub(", ", row)] if row.startswith("|") else _BREAK.split(row)
        for part in [*filter(None, parts)] or [""]:
            yield number, part


def _line(number: int, raw: str) -> Line:
    text = raw
    if "<" in text:
        for tag, markdown in _TAGS:
            text = tag.sub(markdown, text)
        text = _OTHER_TAG.sub("", text)
    text = _UNSEEN.sub("", _BLANKS.sub(" ", html.unescape(re.sub(r"&#\d{8,}", "", text))))
    text = re.sub(r"^(?: {0,3}> ?)+", "", text)
    body = text.lstrip()
    line = Line(number, raw, "", indent=len(text[: len(text) - len(body)].expandtabs(4)))
    if bullet := _BULLET.match(body):
        line.bullet, body = True, body[bullet.end() :]
    if heading := _HEADING.match(body):
        body = body[heading.end() :].rstrip("# ")
        line.heading = len(heading[1]) if len(raw) <= _LONGEST_HEADING else 0
    body = _WIKI_LINK.sub(r"\1", _LINK.sub(r"\1", _IMAGE.sub("", body))).lstrip("| ")
    if bold := _BOLD.match(body):
        line.bold = _plain(bold[2])
    line.text = _plain(body.rstrip("| \t").replace("\t", " | "))
    return line


def _plain(text: str) -> str:
    text = re.sub(r"(?<=\d) ?\* ?(?=\d)", "×", _ESCAPE.sub("", text))  # d6*2
    return " ".join(_EMPHASIS.sub("", text).split())


def brackets(text: str) -> dict[int, int]:
    """Where each bracket that closes opens, and where it closes. Strays are left out."""
    found, opened = {}, []
    for mark in _BRACKET.finditer(text):
        if mark[0] in "([":
            opened.append(mark.start())
        elif opened:
            found[opened.pop()] = mark.start()
    return dict(sorted(found.items()))


def outermost(text: str) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for start, end in brackets(text).items():
        if not found or start > found[-1][1]:
            found.append((start, end))
    return found


def masked(text: str) -> str:
    """As long as the text, with whatever is in brackets blotted out."""
    if not _BRACKET.search(text):
        return text
    letters = list(text)
    for start, end in outermost(text):
        letters[start + 1 : end] = "\0" * (end - start - 1)
    return "".join(letters)
