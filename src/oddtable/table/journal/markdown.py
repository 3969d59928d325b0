"""The journal as Markdown. Whatever people wrote is escaped, so it stays text."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo

from oddtable.table.journal.evenings import Evening
from oddtable.table.journal.passages import Passage

# Besides CommonMark's own: tables, maths, mentions and bare links, as GitHub and Obsidian have.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^=@%{}]|:(?=[^\s\d])|(?<=[wW]{3})\.")
_LIST_MARKER = re.compile(r"[-+:]|\d+[.)]")


def day(at: datetime, zone: tzinfo) -> str:
    local = at.astimezone(zone)
    return f"{local:%A} {local.day} {local:%B %Y}"


def hour(at: datetime, zone: tzinfo) -> str:
    local = at.astimezone(zone)
    return f"{local.hour:02}:{local.minute:02}"


def when(evening: Evening, zone: tzinfo) -> str:
    hours = dict.fromkeys(hour(at, zone) for at in (evening.began, evening.ended))
    return f"{day(evening.began, zone)}, {'–'.join(hours)}"


def heading(table: str, game: str, zone: tzinfo) -> str:
    return f"# {_inline(table)}\n\nA journal of {game}. Times are in {_inline(str(zone))}.\n"


def chapter(evening: Evening, log: Iterable[Passage] | None, zone: tzinfo) -> str:
    blocks = [f"\n## {evening.title}: {day(evening.began, zone)}", *_recap(evening)]
    if log is not None and (items := [_item(each, zone) for each in log]):
        blocks += ["### The log", "\n".join(items)]
    return "\n\n".join(blocks) + "\n"


def _recap(evening: Evening) -> Iterator[str]:
    if written := evening.written:
        yield from (_lines(each) for each in re.split(r"\n\s*\n", written.text))
        yield f"*Written by {_inline(written.by)}.*"
        return
    for kind, lines in evening.made.items():
        yield f"### {kind}"
        yield "\n".join(f"- {_lines(line, '  ')}" for line in lines)


def _item(passage: Passage, zone: tzinfo) -> str:
    said = (f"{'*(secret)* ' * secret}{_lines(text, '  ')}" for text, secret in passage.sentences)
    return f"- **{hour(passage.at, zone)}** {_inline(passage.by)}: " + "  \n  ".join(said)


def _lines(text: str, indent: str = "") -> str:
    """Line breaks are kept, and no line can start a block of its own."""
    lines = filter(None, (line.strip() for line in text.splitlines()))
    return f"  \n{indent}".join(map(_escaped, lines))


def _inline(text: str) -> str:
    return _escaped(" ".join(text.split()))


def _escaped(line: str) -> str:
    line = _MARKUP.sub(r"\\\g<0>", line)
    if marker := _LIST_MARKER.match(line):
        return f"{line[: marker.end() - 1]}\\{line[marker.end() - 1 :]}"
    return line
