"""Reads notes: the few words that name one, its damage, and what Critical Damage does."""

import re
from collections.abc import Iterator

from oddtable.engine.statblock import Attack, StatBlock
from oddtable.exchange.statblocks.rolls import damage_in

ATTACK_LABEL = re.compile(r"(?:attacks?|atk|att|weapons?|damage|dmg) ?: ?", re.IGNORECASE)
CRITICAL = re.compile(
    r"(?:on (?:an? )?)?(?:crit(?:ical)?|direct)\b(?: damage| dmg| hit)?"
    r"(?: ?[:,–—-]|(?<=damage) ) ?",
    re.IGNORECASE,
)
_LEADING = re.compile(
    r"(?:(?:and/or|or|and|then|plus|with|(?:armed|attacks?|fights?) with|(?-i:an?))\b"
    r"|[ &/:()\[\]–—-]|\+(?!\d))*",
    re.I,
)
EDGES = " ,;:.+/–—-"
LONGEST_NAME = 4  # words, where no bracket shows where a name ends


def read_notes(block: StatBlock, below: list[str]) -> None:
    if critical := next(filter(is_critical, block.notes), ""):
        effect = CRITICAL.sub("", critical, count=1) if CRITICAL.match(critical) else critical
        block.critical = effect[:1].upper() + effect[1:]
    block.abilities = [each for note in below if note != critical for each in _abilities_in(note)]


def as_name(words: str) -> str:
    words = words.strip()
    for lead in (_LEADING, ATTACK_LABEL, _LEADING):
        words = words[found.end() :] if (found := lead.match(words)) else words
    words = re.sub(r"(?:^| )(?:(?:that |which )?(?:deals?|does|dealing)|for)$", "", words)
    words = words.rstrip(EDGES + "([")
    return "" if words.lower() in ("damage", "dmg") else words


def heading_of(text: str) -> str:
    """The few words that open a note and name it, if it has such."""
    found = re.match(r"([^:,(]{1,50}?)(?:[:,]| [(–—-])", text)
    return as_name(found[1]) if found and len(found[1].split()) <= LONGEST_NAME else ""


def is_critical(note: str) -> bool:
    return bool(
        CRITICAL.match(note) or re.search(r"\bon (?:critical|direct) damage\.?$", note, re.I)
    )


def _abilities_in(note: str) -> Iterator[Attack]:
    """The damage that a note speaks of, as attacks."""
    tags = ("blast",) if re.search(r"\bblast\b", note, re.IGNORECASE) else ()
    heading = heading_of(note)
    for roll in damage_in(note):
        before = note[max(roll.start - 60, 0) : roll.start]
        if before.endswith("("):
            name = re.split(r"[,:;.)]|\b(?:an?|the|or|and|with|its|his|her)\b", before)[-1]
            yield Attack(as_name(name), roll.damage, tags)
        elif roll.hurts:
            yield Attack(heading, roll.damage, tags)
