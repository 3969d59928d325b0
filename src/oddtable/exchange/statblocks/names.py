"""Finds a creature's name: before its numbers, on a line above them, or in a heading."""

import re

from oddtable.exchange.statblocks.markup import Line, masked
from oddtable.exchange.statblocks.stat_lines import IN_A_SENTENCE

UNNAMED = "No name was found for it."
_LIST_NUMBER = re.compile(r"(?:#?\d{1,3}(?:[–-]\d{1,3})?[a-z]?(?:[.):]| [|–—-])|[a-z][.)]) ")
_NO_NAME = re.compile(
    r"(?:(?:cairn|its|their|use|the|new|random|wandering) )*"
    r"(?:stat(?:s|istics| ?blocks?| ?lines?)?|monsters?|bestiary|npcs?|creatures?|enemies|foes"
    r"|encounters?|cast|characters|conversions?|cairn|each|all|they|it|he|she|and|&| )*",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r": | [|–—-] |[—;]")
_VERB = re.compile(r" (?:ha(?:s|ve)|with|is|are|attacks|appears|each(?: ha(?:s|ve))?)$")
_ARTICLE = re.compile(
    r"^(?:.* )?(?:an?|the|are|is|by|and|with|their|two|three|four|[\dd]+) (?=\S)", re.I
)
_EDGES = " ,;:.|=([–—-"
_SMALL_WORDS = {"a", "an", "the", "of", "in", "on", "and", "or", "with", "from", "de", "von", "van"}
_MOST_WORDS = 8


def tidy(name: str) -> str:
    name = name.strip(" |")
    if number := _LIST_NUMBER.match(name):
        name = name[number.end() :]
    name = re.sub(r"(?i)^name ?: ?", "", name).rstrip(_EDGES).lstrip(" ,;:–—-")
    return "" if _NO_NAME.fullmatch(name[:60]) else name


def name_before(line: Line, before: str) -> tuple[str, str]:
    """The name on the stat line itself, if it plainly has one, and the other words there."""
    words = before.rstrip(_EDGES)
    if line.bold and before.startswith(line.bold):
        rest = before[len(line.bold) :].strip(" ,;:.|=–—-").rstrip(_EDGES)
        if rest.startswith("(") and rest.find(")") == len(rest) - 1:
            return tidy(f"{line.bold.rstrip(_EDGES)} {rest}"), ""
        if name := tidy(line.bold):
            return name, rest
    words = tidy(words)
    if before.rstrip().endswith(":") and len(words.split()) <= 2 * _MOST_WORDS:
        return _VERB.sub("", words), ""
    found = _SEPARATOR.search(masked(words))
    name, kind = (words[: found.start()], words[found.end() :]) if found else (words, "")
    name, count = _VERB.sub("", name).rstrip(","), len(masked(name).split())
    runs_on = name[:1].islower() or count > 5 or _has_verb(name)
    aside = before.rstrip().endswith("(") and count > 2 and runs_on
    sentence = aside or IN_A_SENTENCE.search(before[-16:]) or before.rstrip().endswith(".")
    plain = (found or not sentence) and (count <= 4 or not _has_verb(name))
    if count <= _MOST_WORDS and (plain or is_title(name)):
        return tidy(name), kind.strip(_EDGES)
    return "", _VERB.sub("", words).rstrip(",")


def name_in_sentence(words: str) -> str:
    """The last resort: `In the pit is a cave bear`."""
    last = re.split(r"[.!?;] ", words[-200:])[-1]
    last = _VERB.sub("", last.strip(_EDGES))
    return tidy(" ".join(_ARTICLE.sub("", last).split()[-_MOST_WORDS:]))


def _has_verb(words: str) -> bool:
    return bool(
        re.search(
            r"(?i)\b(?:is|are|has|have|can|by|(?:contain|hold|lurk|live|summon|call)s?) ", words
        )
    )


def is_title(words: str) -> bool:
    small = (word for word in masked(words).split() if word[0].islower())
    return words[:1].isupper() and all(word in _SMALL_WORDS for word in small)


def title_above(stat: Line, above: list[Line], *, heading_fits: bool) -> tuple[Line, str] | None:
    """Among the lines since the last heading or creature, the one that names this one."""
    ranked: list[tuple[int, int, Line, str]] = []
    for distance, line in enumerate(reversed(above[-6:])):
        parent = line.bullet and line.indent < stat.indent
        name = tidy(line.text)
        short = len(masked(name).split()) <= _MOST_WORDS and line.text[-1] not in ".!?"
        adjacent = not distance and not stat.apart and is_title(name)
        if line.all_bold and len(name.split()) <= 2 * _MOST_WORDS and not _is_rubric(line):
            rank = 0
        elif parent and short and not distance:
            rank, name = 1, _VERB.sub("", name)
        elif parent and line.bold:
            rank, name = 1, tidy(line.bold)
        elif heading_fits or (line.bullet and not (parent or adjacent)):
            continue
        elif line.bold and not line.all_bold and not _is_rubric(line):
            rank, name = 3, tidy(line.bold)
        elif short and ": " not in name:
            rank, name = 2 if is_title(name) else 4, _VERB.sub("", name)
        else:
            continue
        if name:
            ranked.append((rank, distance, line, name))
    return min(ranked, key=lambda each: each[:2])[2:] if ranked else None


def _is_rubric(line: Line) -> bool:
    rubrics = "notes?|special|abilities|attacks?|critical damage|wants|description|treasure|tactics"
    return bool(re.fullmatch(rf"(?:{rubrics}):?|\(.*|.*: \d.*", line.bold, re.IGNORECASE))


def is_a_place(heading: Line, above: list[Line], stat: Line) -> bool:
    """Whether it only says where the creature is, as a few words under it give the name."""
    last = above[-1] if above else None
    if not last or len(last.text.split()) > 5 or "," in last.text or last.emphatic:
        return False
    if _LIST_NUMBER.match(heading.text):
        return is_title(last.text) or len(last.text.split()) <= 2
    return is_title(last.text) and not last.bullet and not stat.apart
