"""Reads what is left of a stat line once its numbers are out: attacks, tags and the rest."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.engine.statblock import Attack, StatBlock
from oddtable.exchange.statblocks.figures import POOLS, find_figures, label_of
from oddtable.exchange.statblocks.markup import masked, outermost
from oddtable.exchange.statblocks.notes import (
    ATTACK_LABEL,
    CRITICAL,
    EDGES,
    LONGEST_NAME,
    as_name,
    heading_of,
    is_critical,
)
from oddtable.exchange.statblocks.rolls import Roll, damage_in

GAP = "\1"  # stands where a figure was
_LABELLED = re.compile(r"[^\W\d][\w'’ -]{0,30}: ?\S")
_CLAUSE_END = re.compile(
    rf"[,;{GAP}•·]|\.(?= |$)| [–—-] (?!\(?\d|\(?d\d)|(?<=\)) (?=(?i:critical damage))"
)
_CONJUNCTION = re.compile(r" (?:or|and|then|&|/) ", re.IGNORECASE)
_TAG = re.compile(r"(?:\(|(?<![\w-]))(blast|bulky|ranged|detachment)(?:\)|(?= ?(?:[,;]|$)))", re.I)
_FILLER = re.compile(r"(?:and|each|no armou?r|unarmou?red|\W)*", re.IGNORECASE)
_UNIT = re.compile(r"^(?:damage|dmg)\b(?: (?:per|on) success)?", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"(?:[,;/]| or| and|,? (?:otherwise|else)) ?$", re.IGNORECASE)
_LINGERS = re.compile(r"(?: \w{1,10}){0,2}(?: per | each | every |/)(?:round|turn)", re.IGNORECASE)


def read_rest(block: StatBlock, text: str) -> None:
    for start, end in _between(re.compile(r"\|"), text):
        part = text[start:end].strip(f" {GAP}")
        piped = end - start < len(text)
        if piped and _LABELLED.match(part) and not _is_attack(part):
            block.notes.append(part := part.replace(GAP, ""))
            block.unread += [] if _is_labelled(part) else [part]
        else:
            _Clauses(block, part).read()


def _is_labelled(part: str) -> bool:
    """A note that says what it is. `HP: lots` is a number that could not be read."""
    return bool(_LABELLED.match(part)) and not label_of(part.partition(":")[0])


def _is_attack(part: str) -> bool:
    return bool(ATTACK_LABEL.match(part) and damage_in(part)) or any(
        part[: roll.start].endswith(": ") and "d" in roll.damage for roll in damage_in(part)[:1]
    )


def _has_pool(text: str) -> bool:
    """Then its dice are another creature's, as in `a pony (3 HP, kick (d4))`."""
    first = find_figures(text[text.find("(") :][:24])[:1] if "(" in text else []
    return any(
        figure.label in POOLS and figure.start == 1 and not figure.is_die for figure in first
    )


def _between(separator: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for found in separator.finditer(masked(text)):
        yield start, found.start()
        start = found.end()
    yield start, len(text)


class _Clauses:
    def __init__(self, block: StatBlock, text: str) -> None:
        self.block, self.text = block, text
        self.loose: list[tuple[int, int]] = []  # the clauses since the last that was understood

    def read(self) -> None:
        in_effect = False  # a Critical Damage effect runs on to the end of its sentence
        for start, end in _between(_CLAUSE_END, self.text):
            clause = self.text[start:end].strip()
            if CRITICAL.match(clause) and not in_effect:
                self._flush()
                in_effect = True
            elif _LABELLED.match(clause) and not in_effect:
                self._flush()
            if _FILLER.fullmatch(clause):
                pass
            elif in_effect or not (self._tags(clause) or self._attacks(clause)):
                self.loose.append((start, end))
            if self.text[end : end + 1] in (GAP, "."):
                self._flush()
                in_effect = False
        self._flush()

    def _flush(self) -> None:
        if self.loose:
            self._keep(self.text[self.loose[0][0] : self.loose[-1][1]])
        self.loose = []

    def _keep(self, words: str) -> None:
        if _FILLER.fullmatch(words := words.strip(EDGES)):
            return
        if words.count(")") > words.count("("):
            words = words.removesuffix(")")
        self.block.notes.append(words)
        if not _is_labelled(words) and not is_critical(words):
            self.block.unread.append(words)

    def _tags(self, clause: str) -> bool:
        """Whether it is only a tag, which belongs to the creature or to its latest attack."""
        word = re.sub(r"^(?:as )?an? ", "", clause.strip("()[] .").lower())
        attacks = self.block.attacks
        if word in ("detachment", "detachments"):
            self.block.detachment = True
        elif word in ("blast", "bulky", "ranged") and attacks and not self.loose:
            attacks[-1] = replace(attacks[-1], tags=(*attacks[-1].tags, word))
        else:
            return False
        self._flush()
        return True

    def _attacks(self, clause: str) -> bool:
        if not damage_in(clause):
            return False
        start = 0
        for found in _CONJUNCTION.finditer(masked(clause)):
            piece = clause[start : min(found.start(), start + 200)]
            if len(piece) < 200 and any("d" in roll.damage for roll in damage_in(piece)):
                self._piece(piece)
                start = found.start()
        self._piece(clause[start:])
        return True

    def _piece(self, piece: str) -> None:
        """With brackets, as in `claws (d6) bite (d8)`, or else without."""
        start, passed = 0, 0  # after the last attack, and after the last bracket that was none
        for opens, closes in outermost(piece):
            lead = max(start, passed)
            rolls = damage_in(piece[lead : closes + 1])
            if not rolls or rolls[0].start < opens - lead or _has_pool(piece[opens:closes]):
                passed = closes + 1
                continue
            if passed > start and as_name(piece[passed:opens]):
                self._flush()
                self._keep(piece[start:passed])
                start = passed
            shift = opens + 1 - lead
            rolls = [r._replace(start=r.start - shift, end=r.end - shift) for r in rolls]
            self._bracketed(self._name(piece[start:opens]), piece[opens + 1 : closes], rolls)
            start = closes + 1
        rest = piece[start:]
        if not _has_pool(rest) and (rolls := damage_in(rest)):
            self._bare(rest, rolls)
        elif not self._tags(rest):
            self._flush()
            self._keep(rest)

    def _name(self, words: str) -> str:
        """It may have begun some commas ago: `axes, spears or pikes (d6)`."""
        listing = re.search(r"\b(?:or|and) ", words)
        name = as_name(words)
        while self.loose and (listing or not name):
            earlier = self.text[slice(*self.loose[-1])].strip()
            if len(earlier.split()) > 3 or not earlier[-1].isalpha() or len(name) > 100:
                break
            self.loose.pop()
            words = f"{earlier}, {words.strip()}"
            name = as_name(words)
        self._flush()
        return name

    def _bracketed(self, name: str, inside: str, rolls: list[Roll]) -> None:
        """A later roll is an attack too if it is listed, as in `(d6 or d8)`, and no rider."""
        listed = [rolls[0]] + [
            roll
            for roll in rolls[1:]
            if _ALTERNATIVE.search(inside[max(roll.start - 12, 0) : roll.start])
            and not _LINGERS.match(inside, roll.end)
        ]
        starts = [0, *(roll.start for roll in listed[1:]), len(inside)]
        for roll, start, end in zip(listed, starts, starts[1:], strict=False):
            before, after = inside[start : roll.start], inside[roll.end : end]
            if end < len(inside):
                after = _ALTERNATIVE.sub("", after)
            if not name and len(before.split()) <= LONGEST_NAME:
                self._add(as_name(before), roll, after)
            elif before.strip()[-1:].isalpha():
                self._add(name, roll, inside[start:end])
            else:
                self._add(name, roll, f"{before}{_UNIT.sub('', after.strip())}")

    def _bare(self, text: str, rolls: list[Roll]) -> None:
        first = rolls[0]
        before, after = text[: first.start], _UNIT.sub("", text[first.end :].strip()).strip()
        if len(rolls) > 1 and as_name(before) and not first.hurts:
            starts = [0, *(roll.end for roll in rolls)]
            names = [text[start : roll.start] for start, roll in zip(starts, rolls, strict=False)]
            if all(len(name.split()) <= LONGEST_NAME for name in names):
                for name, roll in zip(names, rolls, strict=True):
                    note = text[roll.end :] if roll is rolls[-1] else ""
                    self._add(self._name(name) or as_name(before[:200]), roll, note)
                return
        words = as_name(before).split()
        if not words and (bracket := re.match(r"\(([^()]{1,60})\)", after)):
            name, after = bracket[1], after[bracket.end() :]  # Damage: 3 (teeth and claws)
            name, after = ("", f"{name} {after}") if _TAG.fullmatch(name) else (name, after)
            self._add(self._name(name), first, after.strip().removeprefix("and "))
        elif not words and after and not first.hurts and len(after.split()) <= 2 * LONGEST_NAME:
            name, _, note = after.partition("(")  # d6 claws
            self._add(self._name(name), first, note.removesuffix(")"))
        elif len(words) <= LONGEST_NAME and len(after.split()) <= LONGEST_NAME:
            self._add(self._name(before), first, after)
        else:
            self._flush()
            for roll in rolls:
                if roll.hurts or before.endswith((": ", "- ", "– ", "— ")):
                    self._add(heading_of(before), roll, "blast" * ("blast" in after[:200].lower()))
            self._keep(text)

    def _add(self, name: str, roll: Roll, note: str) -> None:
        tags = [tag.lower() for tag in _TAG.findall(note)]
        self.block.detachment |= "detachment" in tags
        parts = (part.strip() for part in _UNIT.sub("", _TAG.sub("", note).strip()).split(","))
        note = ", ".join(filter(None, parts)).strip(EDGES)
        own = tuple(dict.fromkeys(tag for tag in tags if tag != "detachment"))
        self.block.attacks.append(Attack(name, roll.damage, own, note))
