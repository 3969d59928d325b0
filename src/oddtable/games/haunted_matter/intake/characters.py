"""A character in one line. The book has none, so this one is shaped like its line for foes."""

import re
from collections.abc import Iterable
from copy import deepcopy
from typing import TypeVar, get_args

from oddtable.engine.explanation import listed
from oddtable.engine.statblock import Converted, StatBlock, keep_in_bounds
from oddtable.errors import BadInput, unknown
from oddtable.games.haunted_matter.armor import MOST_PHYSICAL, whole_armor
from oddtable.games.haunted_matter.growth.traits import HIGHEST
from oddtable.games.haunted_matter.intake.labels import Labels, as_id, foreign, joined
from oddtable.games.haunted_matter.tables import GEAR, POWERS, WEAPONS, weapon_of
from oddtable.games.haunted_matter.words import GROUP_OF, Race, Training, titled
from oddtable.games.haunted_matter.world import Character, Item, World

T = TypeVar("T", bound=str)
EXAMPLE = "Mara — HP: 10 | Armor: 2 | Melee: 3 | Weapon: two-handed"
_LABELS = ("hp", "armor", "weapon", "training", "powers", "race", "notes", *GROUP_OF)
_LEVEL = re.compile(r"[A-Za-z -]{3,30} \d")
_SUITS = ("light-armor", "medium-armor", "heavy-armor")


def convert(block: StatBlock) -> Converted[Character]:
    block = _with_traits_labelled(block)
    labels, remarks = Labels(block, EXAMPLE), block.doubts
    if any(attack.rolled for attack in block.attacks):
        raise foreign(block, EXAMPLE)
    if block.attacks:
        raise BadInput(f"{block.name}'s damage comes from a weapon. Name one: {EXAMPLE}")
    character = Character(name=block.name)
    if block.hp is None:
        remarks.append(f"No HP is given, so it is {character.slots}.")
    else:
        character.slots = block.hp
    race = labels.take("race") or block.kind
    character.race = _one_of("race", race or character.race, get_args(Race))
    _set_traits(character, labels, remarks)
    _equip(character, block.armor, labels, remarks)
    powers = {as_id(power.name): id for id, power in POWERS.items()} | {id: id for id in POWERS}
    named = labels.several("powers", "power")
    character.powers = [*dict.fromkeys(powers[_one_of("power", name, powers)] for name in named)]
    notes = labels.take("notes")
    for note in labels.notes:
        label, _, value = note.partition(":")
        if value.strip().isdecimal():
            raise unknown("trait", label, _LABELS)
    character.life.past = "\n".join(filter(None, [notes, *labels.notes]))
    for record in (character, character.life):
        keep_in_bounds(record, remarks)
    character.hp = character.max_hp
    if labels.notes:
        remarks.append(f"Kept as backstory: {listed([f'“{note}”' for note in labels.notes])}.")
    return Converted(character, remarks)


def _with_traits_labelled(block: StatBlock) -> StatBlock:
    """Two traits share their names with Cairn's scores. Traits and weapons may lack labels."""
    block = deepcopy(block)
    for score, trait in (("DEX", "dexterity"), ("WIL", "will")):
        if block.scores.get(score) in range(HIGHEST + 1):
            block.notes.append(f"{trait}: {block.scores.pop(score)}")
    arms = {*_arms(), *WEAPONS}
    read = [
        words
        for words in block.unread
        if all(_LEVEL.fullmatch(part) or as_id(part) in arms for part in words.split(", "))
    ]
    parts = [part for words in read for part in words.split(", ")]
    block.unread = [words for words in block.unread if words not in read]
    block.notes = [words for words in block.notes if words not in read]
    block.notes += [f"{as_id(part[:-1])}: {part[-1]}" for part in parts if _LEVEL.fullmatch(part)]
    if weapons := [part for part in parts if not _LEVEL.fullmatch(part)]:
        block.notes.append(f"weapon: {', '.join(weapons)}")
    return block


def _one_of(kind: str, given: str, known: Iterable[T]) -> T:
    for each in (known := list(known)):
        if each == as_id(given):
            return each
    raise unknown(kind, given, known)


def _set_traits(character: Character, labels: Labels, remarks: list[str]) -> None:
    given = {trait: level for trait in GROUP_OF if (level := labels.number(trait)) is not None}
    for trait, level in given.items():
        if level > HIGHEST:
            raise BadInput(
                f"{character.name} has {titled(trait)} {level}, but {HIGHEST} is the highest."
            )
    character.traits |= given
    if len(given) < len(GROUP_OF):
        remarks.append("Traits that are not given are at a new character's lowest level.")


def _equip(character: Character, armor: int, labels: Labels, remarks: list[str]) -> None:
    weapons = [_weapon(name) for name in labels.several("weapon", "weapons")]
    if weapons:
        weapons[0].equipped = True
    else:
        remarks.append("No weapon is given, so they fight bare-handed.")
    if any(as_id(note.partition(":")[0]) == "training" for note in labels.notes):
        named = labels.several("training")
        training: list[Training] = [_one_of("training", n, get_args(Training)) for n in named]
    elif training := [each for weapon in weapons if (each := weapon_of(weapon).training)]:
        remarks.append("They are taken to be trained in their weapons.")
    character.training = list(dict.fromkeys(training))
    character.items = {f"weapon-{n}": weapon for n, weapon in enumerate(weapons, 1)}
    if armor:
        suit = character.items["armor"] = deepcopy(GEAR[_SUITS[min(armor, 3) - 1]].item)
        suit.armor, suit.equipped = min(armor, MOST_PHYSICAL), True
        remarks.append(f"Armor {armor} is worn as {suit.name.lower()} of {suit.armor}.")


def _arms() -> dict[str, Item]:
    """Each by its kind, and by its name among the gear."""
    arms = [gear.item for gear in GEAR.values() if gear.item.weapon != "none"]
    known = {as_id(item.name): item for item in arms}
    return known | {item.weapon: item for item in reversed(arms) if not item.kind}


def _weapon(name: str) -> Item:
    known = _arms()
    id = _one_of("weapon", name, [*known, *WEAPONS])
    return deepcopy(known[id]) if id in known else Item(titled(id), size="tiny", weapon="unarmed")


def line(character: Character) -> str:
    lowest = Character(name="").traits
    weapons = [item for item in character.items.values() if item.weapon != "none"]
    weapons.sort(key=lambda item: not item.equipped)
    parts: dict[str, object] = {
        "HP": character.max_hp,
        "Armor": whole_armor(World(), character)[0] or "",
        **{titled(id): n for id, n in character.traits.items() if n != lowest.get(id)},
        "Weapon": ", ".join(item.weapon for item in weapons),
        "Training": ", ".join(character.training) or "none",
        "Powers": ", ".join(POWERS[id].name for id in character.powers if id in POWERS),
    }
    return f"{character.name} — {character.race} — {joined(parts)}"
