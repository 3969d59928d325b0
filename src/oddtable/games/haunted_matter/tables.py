"""The game's tables, loaded from content/."""

from typing import Literal

from msgspec import Struct

from oddtable.engine.content import Entry, Rule, load, load_entries
from oddtable.engine.explanation import n_dice
from oddtable.games.haunted_matter.records.base import Period
from oddtable.games.haunted_matter.records.growth import PowerKind
from oddtable.games.haunted_matter.words import ConditionName, Race, TierName, Training
from oddtable.games.haunted_matter.world import Foe, Item


class Weapon(Entry, frozen=True):
    training: Training | None = None
    reach: Literal["melee", "shot", "thrown"] = "melee"
    hands: int = 1
    damage: int = 2
    piercing: int = 0
    range: int = 3
    shots: int = 0  # between reloads
    reload_on: tuple[int, ...] = ()
    quiet_on: tuple[int, ...] = ()  # main dice on which a hit leaves the attacker hidden
    loud: bool = False
    steady: bool = False  # shoots well from the saddle

    @property
    def rule(self) -> str:
        return f"weapon.{self.id}"


class Gear(Entry, frozen=True):
    group: str
    item: Item
    does: str = ""  # in a few words; without them, the summary of its rule stands in
    story: bool = False  # its whole effect is in the story

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def weight(self) -> float:
        return self.item.half_slots / 2

    @property
    def hint(self) -> str:
        return {0: "no slot", 1: "½ slot", 2: "1 slot", 4: "2 slots"}[self.item.half_slots]


class Power(Entry, frozen=True):
    name: str
    kind: PowerKind
    cost: int = 1
    rising: int = 0  # with each further use
    rises_per: Literal["scene", "turn", "target", "short-rest"] = "scene"
    action: bool = False
    needs: tuple[str, ...] = ()
    needs_level: int = 0
    one_per_party: bool = False
    prompt: str = ""  # what its user is asked to describe
    deed: str = ""  # what the log says that they do
    text: str = ""  # under its name on a sheet: where it is used, or what an invented one does

    @property
    def rule(self) -> str:
        return f"power.{self.id}"

    @property
    def supernatural(self) -> bool:
        return self.kind in ("lesser", "major")

    @property
    def group(self) -> str:
        return self.kind.capitalize() + (" supernatural" if self.supernatural else "")

    @property
    def hint(self) -> str:
        return RULES[self.rule].summary


class Invented(Power, frozen=True):
    """A power made up at a table, in the shape of the book's, with its effects as numbers."""

    once_per: Period | None = None
    damage: int = 0
    inflicts: ConditionName | None = None
    heals: int = 0
    dice: int = 0  # for the next roll
    armor: int = 0  # temporary
    allies: bool = False  # its help can go to another
    range: int = 0

    @property
    def rule(self) -> str:
        return "power.custom"

    @property
    def hint(self) -> str:
        amounts = {"damage": self.damage, "HP healed": self.heals, "temporary armor": self.armor}
        terms = [f"{amount} {what}" for what, amount in amounts.items() if amount]
        terms += [f"+{n_dice(self.dice)} on the next roll"] * bool(self.dice)
        terms += [f"makes a foe {self.inflicts}"] * bool(self.inflicts)
        terms += [f"once a {self.once_per}".replace("-", " ")] * bool(self.once_per)
        return f"{self.text} ({', '.join(terms)})".strip() if terms else self.text


class Beast(Entry, frozen=True):
    foe: Foe
    rule: str = ""

    @property
    def name(self) -> str:
        return self.foe.name


class Lives(Struct, forbid_unknown_fields=True):
    occupations: list[str]
    looks: list[str]
    origins: list[str]
    values: list[str]
    ambitions: list[str]
    bonds: list[str]
    secrets: list[str]
    ties: list[str]
    questions: list[str]
    languages: list[str]
    names: dict[Race, list[str]]


class Tier(Struct, frozen=True):
    rank: int  # its usable dice, its dice for tests, its stealth and its steps on the clock
    hp: int
    traits: int
    powers: int
    base_damage: int = 0


TIERS: dict[TierName, Tier] = {
    "weak": Tier(rank=1, hp=1, traits=0, powers=0),
    "regular": Tier(rank=2, hp=7, traits=0, powers=1),
    "strong": Tier(rank=3, hp=11, traits=1, powers=2),
    "powerful": Tier(rank=4, hp=18, traits=2, powers=3, base_damage=1),
}

_HERE = "oddtable.games.haunted_matter"
RULES = load_entries(_HERE, "rules", Rule)
WEAPONS = load_entries(_HERE, "weapons.toml", Weapon)
GEAR = load_entries(_HERE, "gear", Gear)
POWERS = load_entries(_HERE, "powers.toml", Power)
BESTIARY = load_entries(_HERE, "bestiary.toml", Beast)
LIVES = load(_HERE, "lives.toml", Lives)


def bare_hands() -> Item:
    return Item("bare hands", "unarmed", size="tiny", weapon="unarmed", equipped=True)


def weapon_of(item: Item) -> Weapon:
    """Anything that is no weapon can still be swung."""
    return WEAPONS["improvised" if item.weapon == "none" else item.weapon]
