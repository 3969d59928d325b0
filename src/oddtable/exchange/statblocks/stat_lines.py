"""Decides whether a line is a stat line or only a sentence with numbers in it, and reads it."""

import re
from itertools import pairwise
from typing import NamedTuple, cast

from oddtable.engine.statblock import Pool, StatBlock
from oddtable.exchange.statblocks.attacks import GAP, read_rest
from oddtable.exchange.statblocks.figures import POOLS, Figure, find_figures
from oddtable.exchange.statblocks.markup import brackets, masked
from oddtable.exchange.statblocks.rolls import damage_in

# A figure after one of these words is part of a sentence.
IN_A_SENTENCE = re.compile(
    r"\b(?:has|have|had|having|with|to|at|of|for|by|is|are|be|than|below|under|above|over|every"
    r"|each|an?|the|only|another|extra|its|their|his|her|becomes?|(?:re)?gain(?:s|ing)?|los(?:es?|ing)"
    r"|heals?|restores?|recovers?|regenerates?|gets?|gives?|grants?|adds?|takes?|deals?|drains?"
    r"|costs?|provides?|reach(?:es)?|assume|use|as|and|or) [+−-]?$|\+$",
    re.IGNORECASE,
)
_OPENS_CLAUSE = re.compile(r"(?:[,;:|.()\[\]/•·–—-]|\band|\bwith|&|d\d{1,2}) ?\+?$")
_CLOSES_CLAUSE = re.compile(r" ?(?:$|[,;:|.()\[\]/•·–—-]|and\b|each\b)")
_EARLY_ATTACK = re.compile(r"(?:^|[,:;–—] | - )([a-z][^,:;()]{1,40}\(\d?d\d)")
_EARLY_TAG = re.compile(r"(?:^|[,:;–—] | - )(detachment)[,.;] $", re.IGNORECASE)
_NEAR = 16


class StatLine(NamedTuple):
    before: str  # where its name may be
    block: StatBlock
    sure: bool  # if not, it may well be a remark on the creature above


def read_stat_line(text: str, *, insist: bool = False) -> StatLine | None:
    """With `insist`, any figure will do, as the caller knows that this is a creature."""
    figures = _usable(find_figures(text))
    pairs = brackets(text) if figures else {}
    # A name may hold a figure of its own: "Phase 2 (below 10 HP): 10 HP, 14 STR".
    for at, first in enumerate(figures[:3]):
        spoken = bool(IN_A_SENTENCE.search(text[max(first.start - _NEAR, 0) : first.start]))
        around = [(start, end) for start, end in pairs.items() if start < first.start < end]
        if spoken and around and figures[-1].start > around[-1][1]:
            continue
        opened = _without(text, around)
        own = _own(opened, figures[at:])
        start = _start(text, first)
        block = _block(opened, own, start)
        evidence = _evidence(text, own, block, spoken=spoken, bracketed=bool(around))
        if evidence > 0 or insist:
            return StatLine(text[:start], block, evidence > 1)
    return None


def _start(text: str, first: Figure) -> int:
    """Attacks may come before the numbers. With a capital, `Rats (d6),` is a name and a count."""
    if tag := _EARLY_TAG.search(text, max(first.start - 2 * _NEAR, 0), first.start):
        return tag.start(1)
    early = first.start < 200 and text.endswith("), ", 0, first.start)
    found = _EARLY_ATTACK.search(text, 0, first.start) if early else None
    return found.start(1) if found else first.start


def _usable(figures: list[Figure]) -> list[Figure]:
    """A die is a score only in company: `lose d4 STR` is none."""
    dice = {figure.label for figure in figures if figure.is_die} - {*POOLS, "Armor"}
    scores_are_dice = len(dice) > 1 or any(figure.label == "Grit" for figure in figures)
    return [f for f in figures if not f.is_die or f.label in POOLS or scores_are_dice]


def _without(text: str, pairs: list[tuple[int, int]]) -> str:
    letters = list(text)
    for start, end in pairs:
        letters[start], letters[end] = " ", ","
    return "".join(letters)


def _own(text: str, figures: list[Figure]) -> list[Figure]:
    """Those that stand as parts of the line, each label once."""
    own, outside = figures[:1], masked(text)
    for figure in figures[1:]:
        if figure.label in (each.label for each in own) or (
            figure.label in POOLS and any(each.label in POOLS for each in own)
        ):
            continue
        if text[figure.start - 1] == "(" and text[figure.end : figure.end + 1] == ")":
            # "4 HP, (1 Armor)" and "shield (1 Armor)" say the same.
            if figure.label == "Armor" or figure.start - own[-1].end <= 3:
                own.append(figure._replace(start=figure.start - 1, end=figure.end + 1))
        elif outside[figure.start] != "\0":
            before = text[max(figure.start - _NEAR, 0) : figure.start]
            follows = figure.start - own[-1].end <= 2
            if follows or (_OPENS_CLAUSE.search(before) and not _in_effect(text, own[-1], figure)):
                own.append(figure)
    return own


def _in_effect(text: str, last: Figure, figure: Figure) -> bool:
    """As in `Drain: 2 STR`, where a label of its own comes first."""
    gap = text[max(last.end, figure.start - _NEAR) : figure.start]
    return bool(re.search(r"[^\W\d]: ?$", gap)) and not re.search(
        r"(?i)stats|scores|abilities", gap
    )


def _evidence(
    text: str, own: list[Figure], block: StatBlock, *, spoken: bool, bracketed: bool
) -> int:
    """Above 1 it is surely a creature, and below 1 surely none."""
    first = own[0]
    pooled = any(figure.label in POOLS for figure in own)
    before = text[max(first.start - _NEAR, 0) : first.start]
    opens = not before.strip() or bool(_OPENS_CLAUSE.search(before))
    # With nothing between them, only a capital or brevity tells a name from a sentence.
    named = opens or before.split()[-1][0].isupper() or text.count(" ", 0, first.start) <= 2
    spoken = spoken or not named
    armed = any(not spoken or (attack.name and attack.rolled) for attack in block.attacks)
    if not pooled:
        return 2 * (len(block.scores) + armed - spoken > 2)
    if spoken:
        return 2 * (len(own) + armed > 2)
    if len(own) > 1:
        return 2
    hazard = block.hp == 0 and before and not any(attack.name for attack in block.attacks)
    if hazard or (not armed and (first.is_die or text.count(" ", 0, first.start) > 10)):
        return 0
    if bracketed:
        return 2 * any(text.find(f"{each.name} (") > first.end for each in block.attacks[:1])
    closes = bool(_CLOSES_CLAUSE.match(text, first.end))
    if armed and (closes or not before):
        return 2
    return int(opens and closes) + (closes and text[first.end :].startswith(" |"))


def _block(text: str, own: list[Figure], position: int) -> StatBlock:
    block, rest = StatBlock(), []
    pairs = brackets(text)
    asides = []
    for figure, following in zip(own, [*own[1:], None], strict=True):
        rest += [text[position : figure.start], GAP]
        position = figure.end
        _enter(block, figure, text[figure.start : figure.end].strip("()"))
        opens = position + (text[position : position + 1] == " ")
        closes = pairs.get(opens, 0)
        aside = text[opens : closes + 1] if not following or closes < following.start else ""
        if aside and not damage_in(aside) and "detachment" not in aside.lower():
            asides.append(text[figure.start : closes + 1])  # 1 Armor (leather)
            position = closes + 1
    block.notes += asides
    read_rest(block, "".join([*rest, text[position:]]))
    return block


def _enter(block: StatBlock, figure: Figure, printed: str) -> None:
    label, value = figure.label, figure.value
    if label in POOLS:
        block.pool = cast("Pool", label)
    if figure.is_die and label not in (*POOLS, "Armor"):
        block.scores[label] = value.removeprefix("1")
        return
    if figure.is_die or not (digits := re.match(r"\d+", value)):
        if (label, value) != ("Armor", "none"):
            block.notes.append(printed)
            block.unread.append(printed)
        return
    number = int(digits[0])
    if figure.mended or digits[0] != value or "wis" in printed.lower():
        block.guesses.append(f"“{printed}” is read as {number} {label}.")
    if label in POOLS:
        block.hp = number
    elif label == "Armor":
        block.armor = number
    else:
        block.scores[label] = number


def split_creatures(text: str) -> list[str]:
    """A line that gives several, each with its name and numbers, in pieces."""
    figures, cuts = find_figures(text), [0]
    if sum(figure.label in POOLS for figure in figures) < 2:
        return [text]
    outside, pooled = masked(text), False
    for at, figure in enumerate(figures):
        if figure.label not in POOLS:
            continue
        named = re.search(r"[^\W\d](?::| [(–—-]) ?$", text[max(figure.start - 4, 0) : figure.start])
        followed = any(each.start - figure.end <= 3 for each in figures[at + 1 : at + 2])
        if pooled and named and followed:
            start = max(figure.start - 120, cuts[-1])
            if ends := list(re.finditer(r"[;.)] ", outside[start : figure.start])):
                cuts.append(start + ends[-1].end())
        pooled = True
    return [text[start:end].strip(" ;,") for start, end in pairwise([*cuts, len(text)])]
