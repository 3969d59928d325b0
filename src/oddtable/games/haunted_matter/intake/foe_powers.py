"""Reads a foe's powers out of words such as "on a 1–2 it applies the POISONED condition"."""

import re
from typing import get_args

from oddtable.engine.statblock import shortened
from oddtable.games.haunted_matter.maneuvers import MANEUVERS
from oddtable.games.haunted_matter.records.foes import FoePower, Inflicted
from oddtable.games.haunted_matter.tables import BESTIARY
from oddtable.games.haunted_matter.words import STATUSES, ConditionName

_FACES = re.compile(
    r"(?:\bon (?:an? )?|^(?=[1-6](?:[–-][1-6])? on the main))([1-6])(?: ?[–-] ?([1-6]))?\b"
    r"(?: on the main die)?[ ,:–—-]{0,3}",
    re.IGNORECASE,
)
_INFLICTED: dict[str, Inflicted] = {
    **{name: name for name in get_args(ConditionName)},
    **{f"{group} status": group for group in STATUSES},
    "slow": "slowed",
    "terrified": "frightened",
}


def read_powers(text: str) -> list[FoePower]:
    starts = list(_FACES.finditer(text))
    ends = [*(each.start() for each in starts[1:]), len(text)]
    return [
        _power(int(start[1]), int(start[2] or start[1]), text[start.end() : end])
        for start, end in zip(starts, ends, strict=False)
    ]


def _power(low: int, high: int, text: str) -> FoePower:
    text = text.strip().removesuffix(" and").strip(" ,;.")
    power = FoePower(min(low, high), max(low, high), shortened(text[:1].upper() + text[1:]))
    words = text.lower()

    def says(phrase: str) -> bool:
        return bool(re.search(rf"\b{re.escape(phrase.lower())}\b", words))

    power.inflicts = next((name for word, name in _INFLICTED.items() if says(word)), "nothing")
    power.maneuver = next((id for id, name in MANEUVERS.items() if says(name)), "nothing")
    power.everyone = says("everyone") or says("whole zone")
    if damage := re.search(r"(?<![\w/])(\d\d?) (magic(?:al)? )?(?:damage|dmg)", words):
        power.damage, power.magic = int(damage[1]), bool(damage[2])
    if heals := re.search(r"\b(?:heals|regains|restores) (\d\d?)\b", words):
        power.heals = int(heals[1])
    if "calls" in words:
        called = (id for id, beast in BESTIARY.items() if says(f"calls {beast.name}"))
        power.calls = next(called, "nothing")
    terrains = {each.terrain for beast in BESTIARY.values() for each in beast.foe.powers}
    made = (terrain for terrain in sorted(terrains) if says(f"makes the zone {terrain}"))
    power.terrain = next(made, "nothing")
    return power
