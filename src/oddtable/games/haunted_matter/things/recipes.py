"""What can be crafted, by whom, and from what."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from oddtable.engine.explanation import count
from oddtable.errors import Breach
from oddtable.games.haunted_matter.item_effects import of_kind
from oddtable.games.haunted_matter.tables import GEAR, Gear
from oddtable.games.haunted_matter.things.catalogue import MEDICAL, UTILITY, in_group, utility_items
from oddtable.games.haunted_matter.things.utility import TOOLS
from oddtable.games.haunted_matter.words import Outcome
from oddtable.games.haunted_matter.world import Character, Item, World

ORB = "energy-orb"
FOR_HEAVY_ARMOR = 4


@dataclass(frozen=True)
class Recipe:
    id: str
    name: str
    trait: Literal["arcana", "herbalism", "technology"]
    level: int
    amount: int  # of the trait's ingredient
    groups: tuple[str, ...] = ()
    # A partial success gives a random one, or the chosen one for `fatigue`; the chosen one for
    # `fatigue`; the chosen one and a physical status; or nothing.
    partial: Literal["random", "tiring", "status", "nothing"] = "random"
    fatigue: int = 2
    critical: Literal["double", "bonus", "plain"] = "bonus"
    refund: int = 0  # ingredients that a critical success gives back
    downtime: bool = False  # it takes a downtime action instead of a long rest
    powered: bool = False  # by a charge of an energy orb

    @property
    def rule(self) -> str:
        return f"craft.{self.id}"

    @property
    def ingredient(self) -> str:
        return {"arcana": "component", "herbalism": "resource", "technology": "material"}[
            self.trait
        ]

    @property
    def group(self) -> str:
        return f"{self.trait.capitalize()} {self.level}"

    @property
    def things(self) -> list[Gear]:
        if self.groups == (UTILITY,):
            return utility_items()
        return [GEAR[self.id]] if self.id in GEAR else in_group(*self.groups)

    def cost_of(self, gear: Gear | None) -> int:
        return FOR_HEAVY_ARMOR if gear and gear.item.wear == "heavy" else self.amount

    def yields(self, outcome: Outcome) -> str:
        """In a few words, for the odds."""
        partial = {
            "random": f"A random one, or yours for {self.fatigue} fatigue",
            "tiring": f"Done, for {self.fatigue} fatigue",
            "status": "Done, with a physical status",
            "nothing": "Nothing",
        }
        back = f"Done, and {count(self.refund, self.ingredient)} back" if self.refund else "Done"
        critical = {"double": "Two of them", "bonus": "Done, with a bonus", "plain": back}
        return {
            "critical-success": critical[self.critical],
            "full": "Done",
            "partial": partial[self.partial],
            "failure": "A critical die lost",
            "critical-failure": "A critical die lost, and corruption",
        }[outcome]


_RECIPES = (
    Recipe("elixir", "Elixir", "arcana", 3, 2, ("Elixirs",), fatigue=3, critical="double"),
    Recipe("scroll", "Scroll", "arcana", 3, 3, partial="nothing", critical="plain"),
    Recipe("arcana", "Arcana", "arcana", 3, 6, ("Arcana",), "nothing", critical="plain", refund=3),
    Recipe("healing-item", "Medical item", "herbalism", 2, 1, (MEDICAL,)),
    Recipe("decoction", "Decoction", "herbalism", 2, 1, ("Decoctions",)),
    Recipe("wonder", "Wonder of Jaruga", "herbalism", 2, 2, ("Wonders",)),
    Recipe("tactical", "Tactical item", "technology", 2, 1, ("Tactical items",)),
    Recipe("utility", "Utility item", "technology", 2, 1, (UTILITY,), "tiring", fatigue=1),
    Recipe(
        "weapons-and-armor", "Weapon or armor", "technology", 2, 1, ("Weapons", "Armor"), "status",
        downtime=True,
    ),
    Recipe("device", "Device", "technology", 3, 2, ("Devices",), powered=True),
)  # fmt: skip
RECIPES = {each.id: each for each in _RECIPES}
FUSION = Recipe(
    "exotic-fusion", "Fusion", "herbalism", 2, 1, partial="nothing", critical="plain", refund=1
)


def at_hand(world: World, character: Character, gear: str) -> list[tuple[dict[str, Item], Item]]:
    """Each with what holds it: the pack first, and then the party's stores."""
    holders = [character.items, *(store.items for store in world.stores.values())]
    kind = GEAR[gear].item.kind
    return [(held, item) for held in holders for item in held.values() if item.kind == kind]


def lacks(world: World, character: Character, recipe: Recipe, cost: int) -> Iterator[Breach]:
    name, rule = character.name, recipe.rule
    if character.traits[recipe.trait] < recipe.level:
        yield Breach(f"That takes level {recipe.level} in {recipe.trait}.", rule)
    if (held := len(at_hand(world, character, recipe.ingredient))) < cost:
        yield Breach(f"That takes {count(cost, recipe.ingredient)}, and {name} has {held}.", rule)
    if recipe.powered and not at_hand(world, character, ORB):
        yield Breach(f"{name} has no energy orb to power the tools.", rule)
    # Whoever has no tools can still make some.
    if recipe.trait == "technology" and recipe.id != "utility" and not of_kind(character, TOOLS):
        yield Breach(f"{name} has no tools.", TOOLS)


def can_make(world: World, character: Character, recipe: Recipe) -> bool:
    return not any(lacks(world, character, recipe, recipe.amount))
