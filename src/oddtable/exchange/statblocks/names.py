"""Finds a creature's name: before its numbers, on a line above them, or in a heading."""

import re

from oddtable.exchange.statblocks.markup import Line, masked
from oddtable.exchange.statblocks.rolls import DICE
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
_INTRODUCED = re.compile(r"((?:The|An?|His|Her|Their)(?: [a-z'’-]{1,20}){1,4}), ([^,]{1,60})")
_SUBJECT = re.compile(r"(?:An?|The|Two|Three|Four|[\dd]{1,4}) ")
_PREDICATE = re.compile(r" (?:are|have|[a-z]{0,14}[a-rt-z]s)\b")
_REFERENCE = re.compile(
    r"(?:(?:uses?|same as|(?:treat|run|stats) (?:\w+ )?as|as (?:per|written|an?|in|above)|see)\b"
    r"|.* stats$)",
    re.IGNORECASE,
)
_QUALITIES = re.compile(
    r"(?:(?:tiny|small|medium|large|huge|lawful|neutral|chaotic|evil|flying|aquatic|undead"
    r"|incorporeal|mindless|hostile|friendly|unique|elite|(?:hd|level) \d+|\d+ ?hd)[, ]+)+",
    re.IGNORECASE,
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
    if not words:
        return "", ""
    if line.bold and before.startswith(line.bold):
        rest = before[len(line.bold) :].strip(" ,;:.|=–—-").rstrip(_EDGES)
        if rest.startswith("(") and rest.find(")") == len(rest) - 1 and not DICE.search(rest):
            return tidy(f"{line.bold.rstrip(_EDGES)} {rest}"), ""
        if name := tidy(line.bold):
            return name, rest
    if before.rstrip().endswith("(") and (name := _mentioned(line, words)):
        return name, words.removesuffix(name).rstrip(_EDGES)
    if name := _subject(line, words):
        return name, words if _VERB.sub("", words).partition(name)[2] else ""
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


def _mentioned(line: Line, words: str) -> str:
    """A name that ends these words, and stands out: `Two **Wights**`, `The cook, Jory`."""
    for name in line.stressed:
        if words.endswith(f" {name}") and tidy(name):
            return name
    found = _INTRODUCED.fullmatch(words)
    return found[2] if found and is_title(found[2]) else ""


def _announced(line: Line) -> str:
    """`Each jar holds a **Wight**:`, with its numbers to come."""
    return _mentioned(line, line.text[:-1]) if line.text.endswith(":") else ""


def _subject(line: Line, words: str) -> str:
    """`A **wight** lurks here.`"""
    if opening := _SUBJECT.match(words):
        rest = words[opening.end() :]
        for name in line.stressed[:1]:
            if rest.startswith(name) and _PREDICATE.match(rest, len(name)):
                return name
    return ""


def is_a_remark(name: str, before: str) -> bool:
    """It stands where a name would, but says what the creature is like: `Flying,`, `As a bear:`."""
    listed = before.rstrip().endswith(",")
    return bool(_REFERENCE.match(name) or (listed and _QUALITIES.fullmatch(f"{name} ")))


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
            room = _LIST_NUMBER.match(line.text) and distance and is_title(above[-1].text)
            rank = 3 if room and is_a_place(line, above, stat) else 0
            if DICE.search(line.text, len(line.bold)):  # a head count
                name = tidy(line.bold)
        elif parent and short and not distance:
            rank, name = 0 if is_title(name) else 1, _VERB.sub("", name)
        elif parent and line.bold:
            rank, name = 1, tidy(line.bold)
        elif not (distance or heading_fits) and (met := _announced(line)):
            rank, name = 1, met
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


def is_met_in(heading: Line, name: str, stat: Line) -> bool:
    """Whether a room's key names it in bold, which then counts for more than the heading."""
    room = _LIST_NUMBER.match(heading.text) or re.match(r"(?i)(?:room|area|hex) ", heading.text)
    return bool(room) and name in stat.stressed and name.lower() not in heading.text.lower()


def is_a_place(heading: Line, above: list[Line], stat: Line) -> bool:
    """Whether it only says where the creature is, as a few words under it give the name."""
    last = above[-1] if above else None
    if last and is_met_in(heading, _announced(last), last):
        return True
    if not last or len(last.text.split()) > 5 or "," in last.text or last.emphatic:
        return False
    if _LIST_NUMBER.match(heading.text):
        return is_title(last.text) or len(last.text.split()) <= 2
    return is_title(last.text) and not last.bullet and not stat.apart
