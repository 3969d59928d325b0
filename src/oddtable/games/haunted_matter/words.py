"""The game's fixed vocabulary."""

from typing import Literal, get_args

Physical = Literal[
    "melee", "aim", "endurance", "athletics", "dexterity", "sleight-of-hand", "stealth"
]
Mental = Literal["arcana", "mind", "investigation", "nature", "religion", "will"]
Social = Literal["intuition", "deception", "intimidation", "performance", "persuasion", "influence"]
Special = Literal[
    "perception", "medicine", "animal-handling", "survival", "technology", "herbalism"
]
TRAIT_GROUPS: dict[str, tuple[str, ...]] = {
    "physical": get_args(Physical),
    "mental": get_args(Mental),
    "social": get_args(Social),
    "specialization": get_args(Special),
}
GROUP_OF = {trait: group for group, traits in TRAIT_GROUPS.items() for trait in traits}

# Each group in the order of its d6 table.
Status = Literal[
    "weakened", "wounded", "mauled", "soar", "shocked", "cut-open",
    "sensitive", "jittery", "hallucinating", "distracted", "broken", "uncertain",
]  # fmt: skip
StatusGroup = Literal["physical", "mental"]
STATUSES: dict[StatusGroup, tuple[Status, ...]] = {
    "physical": get_args(Status)[:6],
    "mental": get_args(Status)[6:],
}

ConditionName = Literal[
    "blinded", "deafened", "bleeding", "poisoned", "burning", "frightened", "charmed", "slowed",
    "fast", "grappling", "grappled", "entangled", "stunned", "prone", "disarmed", "pushed",
    "invisible", "hidden",
]  # fmt: skip
ONGOING: tuple[ConditionName, ...] = ("bleeding", "poisoned", "burning")
UNSEEN: tuple[ConditionName, ...] = ("hidden", "invisible")

Outcome = Literal["critical-failure", "failure", "partial", "full", "critical-success"]
OUTCOMES: dict[Outcome, str] = {
    "critical-success": "critical success",
    "full": "full success",
    "partial": "partial success",
    "failure": "failure",
    "critical-failure": "critical failure",
}

Race = Literal["human", "dwarf", "lobo", "elf"]
Training = Literal[
    "one-handed", "two-handed", "dual-wielding", "bows", "crossbows", "thrown", "firearms",
    "martial-arts",
]  # fmt: skip
WeaponKind = Literal[
    "one-handed", "dual-wield", "two-handed", "unarmed", "improvised", "thrown", "shortbow", "bow",
    "crossbow", "light-crossbow", "repeating-crossbow", "hand-crossbow", "musket", "pistol",
]  # fmt: skip
Wear = Literal["light", "medium", "heavy", "helmet", "small-shield", "large-shield"]
Size = Literal["tiny", "small", "common", "large"]
TierName = Literal["weak", "regular", "strong", "powerful"]
DamageType = Literal["physical", "magical", "mental"]  # mental includes internal and ethereal
Maneuver = Literal["knock-down", "push", "disarm", "blind", "grapple"]
Sustained = Literal["nothing", "concentration", "riding", "flight", "climbing"]


def spoken(word: str) -> str:
    return word.replace("-", " ")


def saying(words: str) -> str:
    """The end of a sentence, with what someone typed, if anything."""
    if not words:
        return "."
    return f": {words}" if words.endswith((".", "?", "!", "…")) else f": {words}."


def titled(word: str) -> str:
    return spoken(word).capitalize()
