"""What a seat sees of a foe."""

from msgspec import Struct

from oddtable.engine.audience import Viewer
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.haunted_matter import reaction_clock
from oddtable.games.haunted_matter.armor import armor_left, whole_armor
from oddtable.games.haunted_matter.damage import base_damage
from oddtable.games.haunted_matter.enemies.groups import SQUAD_BASE_DAMAGE
from oddtable.games.haunted_matter.enemies.powers import effects_of, faces_of
from oddtable.games.haunted_matter.enemies.traits import described
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.views.tags import tags_of
from oddtable.games.haunted_matter.world import Clock, Foe, World


class Ability(Struct):
    """A trait or a power, with the id by which the editor knows it."""

    id: str
    text: str


class ClockStep(Struct):
    marked: bool
    face: int  # the main die that would send the marker here, if any


class FoeNumbers(Struct):
    hp: int
    max_hp: int
    armor: int
    most_armor: int
    damage: int
    base_damage: int
    piercing: int
    range: int
    traits: list[Ability]
    powers: list[Ability]
    defences: list[str]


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
    key: bool = False
    clock: list[ClockStep] = []  # its stretch of the reaction clock
    owed: bool = False  # the marker would come here from the end of the track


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
        seen.hidden, seen.notes, seen.key = foe.hidden, foe.notes, foe.key
        if world.fight and foe.standing and len(world.enemies) > 1:
            seen.clock = _stretch(world, world.fight.clock, foe)
            seen.owed = foe in reaction_clock.owed_a_turn(world, world.fight.clock)
    return seen


@seen_alike
def _landings(world: World, clock: Clock) -> dict[int, tuple[Foe, int]]:
    """Where each main die would send the marker."""
    return {
        face: landed
        for face in range(1, 7)
        if (landed := reaction_clock.landing(world, clock, reaction_clock.steps_for(face)))
    }


def _stretch(world: World, clock: Clock, foe: Foe) -> list[ClockStep]:
    faces = {step: face for face, (on, step) in _landings(world, clock).items() if on is foe}
    return [
        ClockStep((clock.foe, clock.step) == (foe.id, step), faces.get(step, 0))
        for step in range(1, reaction_clock.steps_of(foe) + 1)
    ]


@seen_alike
def _numbers(world: World, foe: Foe) -> FoeNumbers:
    types = {"Resists": foe.resists, "Weak to": foe.vulnerable, "Immune to": foe.immune}
    return FoeNumbers(
        hp=foe.hp,
        max_hp=foe.max_hp,
        armor=sum(armor_left(world, foe)),
        most_armor=sum(whole_armor(world, foe)),
        damage=foe.damage,
        base_damage=base_damage(world, foe.tier) + SQUAD_BASE_DAMAGE * (foe.group == "squad"),
        piercing=foe.piercing,
        range=foe.range,
        traits=[Ability(trait, described(trait)) for trait in foe.traits],
        powers=[
            Ability(str(place), f"Main die {faces_of(power)}: {effects_of(power)}")
            for place, power in enumerate(foe.powers, 1)
        ],
        defences=[f"{words} {each}" for words in types for each in types[words]],
    )
