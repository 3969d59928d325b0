"""Tells damage from the dice that give a duration, a head count or a table's entry."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_DIE = r"\d{0,2}(?:d ?(?=\d)|k(?=(?:[468]|1[02]|20)\b))\d{1,3}"
DICE = re.compile(
    rf"(?:(?<![\w-])|(?<=\dx)|(?<=[a-z]-)){_DIE}"
    rf"(?: ?\+ ?{_DIE}"
    r"|(?: ?\+ ?|[−-])\d{1,2}(?![\d-]| ?(?:str|dex|wil|fatigue|armou?r)\b)){0,12}(?!\d)",
    re.IGNORECASE,
)
_FIXED = re.compile(
    r"(?<![\w+/–-])(\d{1,3})(?= ?(?:(?!base)[a-z]{3,12} )?(?:damage|dmg)\b(?!:))"
    r"|(?:(?<=^damage: )|(?<=^damage )|(?<=^damage:)|(?<=^dmg: ))(\d{1,3})(?![\dd])",
    re.IGNORECASE,
)
_HURTS = re.compile(
    r" ?(?:[a-z-]{1,12} ){0,2}?(?:damage|dmg)\b| (?:str|dex|wil|cha|ctrl|blast)\b", re.IGNORECASE
)
_MEASURES = re.compile(
    r" ?(?:[x×*] ?\d{2,} ?)?(?:[+-] ?\d{1,2} )?(?:(?:more|full|extra|other|combat|dungeon) )?"
    r"(?:(?:round|rd|turn|second|minute|min|hour|hr|day|night|week|month|year|cycle|segment|use"
    r"|charge|time|target|victim|creature|member|coin|zone|slot|dose|spell|spellbook|attack"
    r"|mile|yard|meter|metre)s?|watch(?:es)?|feet|ft|[gsc]p|gold|appear(?:ing)?|people|men"
    r"|enemies|of them|in number|table|random|fatigue|per (?:group|pack|lair|room))\b|['’′%]",
    re.IGNORECASE,
)
_NO_BLOW = re.compile(
    r"(?:\b(?:in|after|every|within|lasts?|lasting|summons?|calls?|spawns?|lays?|raises?|creates?"
    r"|heals?(?: for)?|regains?|regenerates?|regeneration|recovers?|restores?|rolls?(?! \()|on"
    r"|on an?|(?:group|pack|band|gang|herd|flock|swarm)s? of|appearing|number|no\.|na|morale|hd)"
    r"|\b(?:summon|spawn|raise|heal)s?(?: \w{1,15}){1,2}(?= \())[ :(]{1,3}$",
    re.IGNORECASE,
)
_OF_THEM = re.compile(r" [a-z]{2,15}s \(\d?d\d", re.IGNORECASE)  # 1d6 tendrils (d4)
_PLURAL = re.compile(
    r" (?:[a-z]{1,15} )?[a-z]{2,15}[^\Wsu]s"
    r"(?= ?(?:[,;.)]|$)| (?:follow|appear|arrive|come|are|emerge|join|per|at a time"
    r"|(?:a|each|every) (?:round|turn|day))\b)",
    re.IGNORECASE,
)
_ARMS = re.compile(
    r"claw|fang|fist|talon|horn|tusk|jaw|pincer|tentacle|mandible|hoove|antler|spike|spine|thorn"
    r"|sword|blade|dagger|knive|axe|spear|club|bow|arrow|dart|javelin|sling|rock|stone|hammer|mace"
    r"|bite|sting|slam|punch|kick|hand|root|vine|branch|tendril|weapon|flame|bolt|pistol|gun|hook"
    r"|poison|stun|burn|paraly|ignore|drain|grapple|knock|cause|reache|explode|both"
    r"|impair|restrain|blind|bleed|freeze|corrode|pierce|entangle|push|pull|trip|slow|infect|grab",
    re.IGNORECASE,
)
_AROUND = 40


class Roll(NamedTuple):
    damage: str
    start: int
    end: int
    hurts: bool  # the words after it say so


def damage_in(text: str) -> list[Roll]:
    """Every roll that may be damage, or failing that every fixed amount that is."""
    return [*_rolls(text)] or [
        Roll(str(int(each[1] or each[2])), *each.span(), hurts=True)
        for each in _FIXED.finditer(text)
    ]


def _rolls(text: str) -> Iterator[Roll]:
    for dice in DICE.finditer(text):
        start, end = dice.span()
        hurts = _HURTS.match(text, end)
        if _MEASURES.match(text, end) or (
            _NO_BLOW.search(text[max(start - _AROUND, 0) : start]) and "damage" not in _said(hurts)
        ):
            continue
        if _OF_THEM.match(text, end) and not hurts and not text.endswith("(", 0, start):
            continue
        plural = _PLURAL.match(text, end)
        if hurts or not plural or _ARMS.search(plural[0]) or _qualifies(plural[0]):
            yield Roll(tidied(dice[0]), start, end, bool(hurts))


def _said(found: re.Match[str] | None) -> str:
    return found[0].lower() if found else ""


def _qualifies(words: str) -> bool:
    """`d6 plus sickness` and `d8 against giants` count no heads."""
    return words.split()[0].lower() in ("plus", "and", "or", "vs", "against", "to", "with", "if")


def tidied(dice: str) -> str:
    compact = dice.lower().replace(" ", "").replace("k", "d").replace("−", "-")
    return re.sub(r"\b1d", "d", compact)
