"""A foe from the book's line, or from the sentences in which adventures give one."""

import re
from math import log
from typing import get_args

from msgspec.structs import replace

from oddtable.engine.statblock import Converted, StatBlock, keep_in_bounds
from oddtable.games.haunted_matter.enemies.powers import effects_of, faces_of
from oddtable.games.haunted_matter.enemies.traits import TRAITS
from oddtable.games.haunted_matter.intake.foe_powers import read_powers
from oddtable.games.haunted_matter.intake.labels import Labels, as_id, foreign, joined
from oddtable.games.haunted_matter.records.foes import Foe, GroupKind
from oddtable.games.haunted_matter.tables import BESTIARY, TIERS
from oddtable.games.haunted_matter.words import TierName

EXAMPLE = "Ghoul — regular — HP: 7 | Damage: 2 | Armor: 1"
_TIER_WORDS: dict[TierName, set[str]] = {
    "weak": {"weak", "easy", "pawn", "minion"},
    "regular": {"regular", "standard", "average"},
    "strong": {"strong"},
    "powerful": {"powerful", "mighty", "boss"},
}
_TRAIT_WORDS = {"swift": r"(?:2|two) moves", "flying": "flies", "feeding": r"every 2 dice .*HP.*"}
_DAMAGE = re.compile(r"\b(\d\d?) (?:damage|dmg) (?:per|on) success", re.IGNORECASE)
_BASE = re.compile(r"\b(\d) base\b|\bbase damage:? (\d)\b", re.IGNORECASE)
_POWER = re.compile(r"(?:on an? )?[1-6](?: ?[–-] ?[1-6])? on the main die", re.IGNORECASE)
_DICE = re.compile(r"\b(?:attributes|stats)\b.{0,40}?\b(?:roll|use) ([1-6])(?:d6| dice)")


def convert(block: StatBlock) -> Converted[Foe]:
    labels, remarks = Labels(block, EXAMPLE), block.doubts
    brackets = block.name.partition("(")[2]
    words = set(as_id(f"{block.kind} {brackets} {labels.take('tier')}").split("-"))
    tier = next((tier for tier, names in _TIER_WORDS.items() if words & names), None)
    if block.attacks and all(attack.rolled for attack in block.attacks) and not tier:
        raise foreign(block, EXAMPLE)
    foe = Foe(name=block.name, armor=block.armor, monster="monster" in words)
    foe.group = next((g for g in get_args(GroupKind) if g in {*words, as_id(foe.name)}), None)
    foe.tier = tier or _likely_tier(foe.group, block.hp)
    if not tier:
        remarks.append(f"No tier is given, so it is taken to be {foe.tier}.")
    foe.hp = foe.max_hp = block.hp or TIERS[foe.tier].hp
    if not block.hp:
        remarks.append(f"No HP is given, so it has its tier's {foe.hp}.")
    _arm(foe, block, labels, remarks)
    _empower(foe, labels, remarks)
    if not words <= {"", "monster", foe.group, *_TIER_WORDS[foe.tier]} and block.kind:
        labels.notes.insert(0, block.kind)
    foe.notes = "\n".join(labels.notes)
    for record in (foe, *foe.powers):
        keep_in_bounds(record, remarks)
    return Converted(foe, remarks)


def _likely_tier(group: GroupKind | None, hp: int | None) -> TierName:
    if group:
        return BESTIARY[group].foe.tier
    return min(TIERS, key=lambda tier: abs(log(TIERS[tier].hp / hp))) if hp else "regular"


def _arm(foe: Foe, block: StatBlock, labels: Labels, remarks: list[str]) -> None:
    prose = " ".join([*map(str, block.attacks), *block.notes])
    blow = next((attack for attack in block.attacks if not attack.rolled), None)
    if blow:
        foe.damage = int(blow.damage)
        if blow.name:
            labels.notes.insert(0, f"Attacks with {blow.name}.")
    elif said := _DAMAGE.search(prose):
        foe.damage = int(said[1])
    else:
        remarks.append(f"No damage is given, so it deals {foe.damage} for each die.")
    for attack in block.attacks:
        if attack is not blow:
            labels.notes.append(str(attack))
            remarks.append(f"A foe has one fixed damage, so “{attack}” is kept as a note.")
    base = TIERS[foe.tier].base_damage
    if (said := _BASE.search(prose)) and int(said[1] or said[2]) != base:
        remarks.append(f"Base damage comes from the tier, and a {foe.tier} foe's is {base}.")
    foe.piercing = labels.number("armor-penetration", "armour-penetration", "piercing") or 0
    foe.range = labels.number("range") or 0
    said = _DICE.search(prose)
    foe.dice = labels.number("dice") or (int(said[1]) if said else 0)


def _empower(foe: Foe, labels: Labels, remarks: list[str]) -> None:
    for special in labels.several("special", "traits"):
        if not (trait := _trait(special)):
            labels.notes.append(f"Special: {special}")
            remarks.append(f"“{special}” is no trait that the table runs, and is kept as a note.")
        elif trait not in foe.traits:
            foe.traits.append(trait)
    text = labels.take("powers", "power")
    foe.powers = read_powers(text)
    if text and not foe.powers:
        labels.notes.append(f"Powers: {text}")
        remarks.append("Its powers name no faces, such as “on a 1–2”, and are kept as a note.")
    foe.powers += [p for note in labels.notes if _POWER.match(note) for p in read_powers(note)]
    for power in foe.powers:
        does = effects_of(replace(power, text=""))
        does = "is announced, for the GM to apply" if does == "nothing" else f"is read as: {does}"
        remarks.append(f"Its power on {faces_of(power)} {does}.")


def _trait(words: str) -> str:
    for id, trait in TRAITS.items():
        if as_id(words) in (id, as_id(trait.name)):
            return id
    return next((id for id, said in _TRAIT_WORDS.items() if re.match(said, words[:200])), "")


def line(foe: Foe) -> str:
    kind = " ".join(filter(None, (foe.tier, "monster" * foe.monster, foe.group)))
    parts: dict[str, object] = {
        "HP": foe.hp,
        "Damage": foe.damage,
        "Armor penetration": foe.piercing or "",
        "Armor": foe.armor or "",
        "Range": foe.range or "",
        "Dice": foe.dice or "",
        "Special": ", ".join(TRAITS[id].name if id in TRAITS else id for id in foe.traits),
        "Powers": "; ".join(f"on a {faces_of(each)} {effects_of(each)}" for each in foe.powers),
    }
    return f"{foe.name} — {kind} — {joined(parts)}"
