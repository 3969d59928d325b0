"""What an entry needs that an ordinary fight or an idle hour seldom brings.

A hint makes the occasion likely. The rule must still act by itself.
"""

from collections.abc import Callable
from dataclasses import dataclass

from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.exotics import FLASHES
from oddtable.games.haunted_matter.things.upgrades import MATERIALS
from oddtable.games.haunted_matter.words import TRAIT_GROUPS
from oddtable.games.haunted_matter.world import Condition


@dataclass(frozen=True)
class Hint:
    fight: bool | None = None  # none: either
    gear: tuple[str, ...] = ()  # in the bearer's hands or pack
    powers: tuple[str, ...] = ()
    arrange: Callable = lambda world, bearer: None
    opening: tuple[tuple[str, dict], ...] = ()  # actions that set the scene
    tries: tuple[tuple[str, dict], ...] = ()  # actions to favor, with some of their arguments
    insist: bool = False  # the GM allows them, where the rule acts by forbidding
    faces: tuple[int, ...] = ()  # to favor: the main die, and then all the others
    shown_by: str = ""  # the line that shows it at work, where it has no rule to itself


def does(action, **args):
    return ((action, args),)


def sets(**fields):
    def arrange(world, bearer):
        for name, value in fields.items():
            setattr(bearer, name, value)

    return arrange


def _alone_with_the_wolf(world, bearer):
    world.foes["thug"].zone = "hall"


def _frail_foes(world, bearer):
    world.foes["wolf"].hp, world.foes["thug"].hp = 4, 4


def _sturdy_foes(world, bearer):
    for foe in world.foes.values():
        foe.hp, foe.armor, foe.piercing, foe.deals = foe.max_hp, 1, 1, "physical"


def _under_fire(world, bearer):
    for foe in world.foes.values():
        foe.range, foe.piercing, foe.deals = 3, 0, "physical"


def _walled_in(world, bearer):
    world.zones["yard"].walls = ["east"]


def _maimed(world, bearer):
    bearer.growth.lost_dice = ["athletics", "mind"]
    bearer.traits |= {"athletics": 1, "mind": 1}


def _unseen(world, bearer):
    bearer.conditions["hidden"] = Condition()


def _lurking_foes(world, bearer):
    for foe in world.foes.values():
        foe.conditions["invisible"] = Condition()


def _spent_armor(world, bearer):
    bearer.scene.armor_spent = 1


ATTACK, CAST = does("attack"), does("spell.cast")
SHOOT, REST = does("attack", target="archer"), does("rest", length="long")
STAY = does("stay.begin", name="Oakford") + does("stay.nights", nights=3)
HIT, MISS = (5, 6), (1, 1)
INGREDIENTS = ("component", "resource", "material")


def _crafts(recipe, **more):
    return Hint(False, tries=does("craft", recipe=recipe), insist=True, **more)


_HINTS = {
    # For one kind of weapon, or a shield.
    "swing brutal tamer finesse": Hint(True, ("sword",), tries=ATTACK, faces=HIT),
    "executioner": Hint(True, ("sword",), arrange=_frail_foes, tries=ATTACK, faces=HIT),
    "arcana-finisher": Hint(True, arrange=_frail_foes, tries=ATTACK, faces=(4, 2)),
    "arcana-vigor arcana-mace-of-time": Hint(True, tries=ATTACK, faces=HIT),
    "quiver": Hint(gear=("bow",)),
    "arcana-armor-of-lightness arcana-living-armor": Hint(True, faces=HIT),
    "assassin experienced": Hint(True, ("sword",), arrange=_alone_with_the_wolf, tries=ATTACK),
    "marksman hunter ranger": Hint(True, ("bow",), tries=SHOOT),
    "shieldbearer": Hint(True, ("large-shield",)),
    "arcana-raven-blade": Hint(True, arrange=_unseen, tries=ATTACK, faces=HIT),
    "arcana-eyeless-mask": Hint(True, arrange=_lurking_foes, tries=ATTACK),
    "arcana-crusher": Hint(True, arrange=_sturdy_foes, tries=ATTACK, faces=HIT),
    # For spells.
    "awakened mage shaman theurg": Hint(tries=CAST),
    "arcana-totem-of-gestures": Hint(powers=("mage",), tries=CAST, faces=HIT),
    # For when harm comes.
    "armored": Hint(True, ("heavy-armor",), arrange=_spent_armor),
    "unyielding arcana-stone-armor": Hint(True, tries=does("condition.add", condition="prone")),
    "immortal": Hint(tries=does("damage", amount=20)),
    "supportive": Hint(True, tries=ATTACK, faces=(2, 1)),
    "arcana-armor-of-ravens": Hint(True, arrange=sets(hp=3), tries=does("damage", amount=2)),
    "arcana-mirror-shield": Hint(True, arrange=_under_fire, faces=MISS),
    "exotic-damage-reduction": Hint(tries=does("damage", amount=2, dice=3, type="physical")),
    "exotic-magical-armor": Hint(tries=does("damage", amount=2, dice=1, type="magical")),
    "arcana-ring-of-venom exotic-penetration-ward pushed disarmed": Hint(
        True, arrange=_sturdy_foes, tries=ATTACK, faces=MISS
    ),
    "exotic-fatigue-ward": Hint(True, tries=does("fatigue.add", amount=1)),
    # For something to mend.
    "elixir-renewal": Hint(arrange=_maimed),
    "splints incense": Hint(False, arrange=_maimed, opening=REST),
    "first-aid-kit herbs": Hint(False, arrange=sets(statuses=["soar", "broken"]), opening=REST),
    "regenerator": Hint(False, ("energy-orb",), arrange=sets(scars=[2, 4])),
    # For one trait, or one move.
    "crowbar": Hint(False, tries=does("roll", trait="athletics")),
    "arcana-magical-tail": Hint(tries=does("roll", trait="dexterity")),
    "arcana-medallion-of-life": Hint(tries=does("roll", trait="endurance")),
    "investigation-kit": Hint(False, tries=does("roll", trait="investigation")),
    "lockpicks": Hint(False, tries=does("item.pick-lock")),
    "traveler relic arcana-hourglass-of-the-scene": Hint(False),
    "globetrotter": Hint(False, tries=does("move.know-someone-here")),
    "foresee-the-future": Hint(False, INGREDIENTS),
    "ritual": Hint(False, ("treasure", *INGREDIENTS), opening=STAY),
    # Surgery takes downtime.
    "arcana-third-eye arcana-living-tongue arcana-runic-eyes": Hint(False, opening=STAY),
    # For the map.
    "elevated connecting restricting pulling": Hint(True, tries=does("move")),
    "slowed": Hint(True, ("bow",), tries=does("move", zone="stair") + ATTACK),
    "exotic-reach": Hint(True, tries=SHOOT),
    "separating": Hint(True, ("bow",), arrange=_walled_in, tries=SHOOT, insist=True),
    "arcana-ribbon-armor": Hint(True, tries=does("maneuver", maneuver="grapple")),
    # These act by being spent, under the rule of whatever spends them.
    "tools": Hint(False, tries=does("roll", trait="technology"), shown_by=r"ools: \d+ left"),
    "component": _crafts("elixir", gear=("component",), shown_by=r"uses up \d+ component"),
    "resource": _crafts("decoction", shown_by=r"uses up \d+ resource"),
    "material": _crafts("tactical", shown_by=r"uses up \d+ material"),
    "energy-orb": Hint(gear=("drill",), tries=does("item.use", item="drill"), shown_by="orb: "),
    "exotic-ability": Hint(True, tries=ATTACK, shown_by="a die: Brutal"),
    "arcana-inspired-tools": _crafts("elixir", gear=INGREDIENTS),
    "dream-crystal blood-of-the-earth": Hint(
        False, opening=STAY + does("market.visit"), tries=does("market.sell")
    ),
}
HINTS = {id: hint for ids, hint in _HINTS.items() for id in ids.split()}
HINTS |= {
    f"exotic-{name}-on-{main}": Hint(
        False, tries=does("roll", trait=TRAIT_GROUPS[flash.group][0]), faces=(main, 6)
    )
    for name, flash in FLASHES.items()
    for main in (4, 5)
}
BY_GROUP = {"Devices": Hint(gear=("energy-orb",)), "Medical items": Hint(False, opening=REST)}


def hint_for(entry):
    if entry.id in HINTS:
        return HINTS[entry.id]
    if entry.sort in ("item", "arcanum"):
        gear = GEAR[entry.id]
        if gear.item.weapon != "none":
            return Hint(True, tries=ATTACK)
        if entry.rule in MATERIALS:
            return Hint(True, tries=ATTACK, faces=(4 if entry.id.endswith("4") else 5, 6))
        return BY_GROUP.get(gear.group, Hint())
    return Hint(fight={"move": False, "zone": True, "condition": True}.get(entry.sort))
