"""What a seat sees of a foe."""

from msgspec import Struct

from oddtable.engine.audience import Viewer
from oddtable.games.haunted_matter import reaction_clock
from oddtable.games.haunted_matter.armor import armor_left, whole_armor
from oddtable.games.haunted_matter.foes import TRAITS
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.views.tags import tags_of
from oddtable.games.haunted_matter.world import Foe, World


class FoeNumbers(Struct):
    hp: int
    max_hp: int
    armor: int
    most_armor: int
    damage: int
    base_damage: int
    piercing: int
    range: int
    abilities: list[str]


class FoeView(Struct, omit_defaults=True):
    id: str
    name: str
    tier: str
    size: str
    state: str
    zone: str
    conditions: list[Tag]
    numbers: FoeNumbers | None = None
    hidden: bool = False
    notes: str = ""
    clock_step: int = 0  # where the reaction clock's marker is, if on this foe
    clock_steps: int = 0


def foe_view(world: World, foe: Foe, viewer: Viewer) -> FoeView:
    knows = viewer.hears(foe.numbers_audience)
    seen = FoeView(
        foe.id,
        foe.name,
        foe.tier,
        foe.size,
        foe.state,
        foe.zone,
        tags_of(world, foe, viewer),
    )
    if knows:
        seen.numbers = _numbers(world, foe)
    if viewer.gm:
        seen.hidden, seen.notes = foe.hidden, foe.notes
        if world.fight and foe.standing:
            clock = world.fight.clock
            seen.clock_steps = reaction_clock.steps_of(foe)
            seen.clock_step = clock.step if clock.foe == foe.id else 0
    return seen


def _numbers(world: World, foe: Foe) -> FoeNumbers:
    abilities = [TRAITS.get(trait, trait) for trait in foe.traits]
    for power in foe.powers:
        faces = f"{power.low}–{power.high}" if power.high > power.low else str(power.low)
        what = power.text if power.inflicts == "nothing" else power.inflicts
        abilities.append(f"Main die {faces}: {what}{', whole zone' if power.everyone else ''}")
    for words, types in (
        ("Resists", foe.resists),
        ("Weak to", foe.vulnerable),
        ("Immune to", foe.immune),
    ):
        abilities += [f"{words} {each}" for each in types]
    return FoeNumbers(
        hp=foe.hp,
        max_hp=foe.max_hp,
        armor=sum(armor_left(world, foe)),
        most_armor=sum(whole_armor(world, foe)),
        damage=foe.damage,
        base_damage=TIERS[foe.tier].base_damage,
        piercing=foe.piercing,
        range=foe.range,
        abilities=abilities,
    )
