"""What a seat may see, built from permitted fields alone."""

from msgspec import Struct

from oddtable.engine.audience import ALL, Viewer
from oddtable.engine.explanation import count, listed
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.cairn_family.damage import armor_of
from oddtable.games.cairn_family.time import time_of_day
from oddtable.games.cairn_family.views import ItemView, Tag, item_view, peril_tags
from oddtable.games.guard_and_control.duel import points
from oddtable.games.guard_and_control.inventory import refillable
from oddtable.games.guard_and_control.procedures.view import Procedures, procedures
from oddtable.games.guard_and_control.scars import kind_of, scar_rule
from oddtable.games.guard_and_control.turns import due
from oddtable.games.guard_and_control.vitals import AT_ZERO, consumable
from oddtable.games.guard_and_control.world import ABILITIES, Creature, Item, World

STATES = {
    "critical": ("Critical Damage", "critical.effect"),
    "stable": ("Stable", "rest.stabilize"),
    "fled": ("Fled", "combat.retreat"),
    "dead": ("Dead", "death.replacement"),
}


class ScoreView(Struct):
    id: str
    name: str
    now: int
    most: int
    marks: int


class NumbersView(Struct):
    guard: int
    max_guard: int
    armor: int
    scores: list[ScoreView]
    weapons: list[ItemView]


class SlotView(Struct):
    kind: str  # gear, fatigue, burden or free
    name: str


class SheetView(Struct):
    items: list[ItemView]
    packs: list[str]
    refillable: list[str]
    damaged: list[str]
    slots: list[SlotView]
    load: int
    coins: int
    fatigue: int
    omens: int
    level: int
    xp: int
    eulogy: list[str]
    scars: list[Tag]
    notes: str


class CreatureView(Struct):
    id: str
    name: str
    about: str
    state: str
    free: bool
    hidden: bool
    due: bool
    declared: str  # whom it is going for
    tags: list[Tag]
    numbers: NumbersView | None
    sheet: SheetView | None


class DuelView(Struct):
    stakes: str
    sides: list[tuple[str, int | None]]


class WorldView(Struct, kw_only=True):
    time: str
    round: int
    phase: str
    contested: bool  # each side has someone in sight who is standing
    marks: int
    characters: list[CreatureView]
    foes: list[CreatureView]
    duel: DuelView | None
    procedures: Procedures


def view(world: World, viewer: Viewer) -> WorldView:
    foes = world.foes.values() if viewer.gm else world.revealed
    sides = (world.characters.values(), world.revealed)
    return WorldView(
        time=time_of_day(world.time),
        round=world.fight.round if world.fight else 0,
        phase=world.fight.phase if world.fight else "",
        contested=all(any(e.state == "up" for e in side) for side in sides),
        marks=world.house_rules.marks,
        characters=[_creature(world, viewer, each) for each in world.characters.values()],
        foes=[_creature(world, viewer, each) for each in foes],
        duel=_duel(world, viewer),
        procedures=procedures(world, viewer),
    )


def _creature(world: World, viewer: Viewer, creature: Creature) -> CreatureView:
    known, held = viewer.hears(creature.numbers_audience), viewer.holds(creature)
    return _seen(world, creature, viewer.gm, known, held)


@seen_alike
def _seen(world: World, creature: Creature, gm: bool, known: bool, held: bool) -> CreatureView:
    declared = world.declared.get(creature.id)
    hired = ["hireling", creature.background.lower()] * (creature.role == "hireling")
    targets = [world.creature(id) for id in declared.targets] if declared else []
    about = [creature.range.replace("-", " "), creature.disposition] if creature.is_foe else hired
    return CreatureView(
        id=creature.id,
        name=creature.name,
        about=", ".join(filter(None, about)).capitalize() or creature.background,
        state=creature.state,
        free=creature.is_pc and creature.holder is None and creature.alive,
        hidden=creature.is_foe and creature.hidden,
        due=creature.id in _due(world),
        declared=listed([each.name for each in targets if each and (gm or each.audience == ALL)]),
        tags=_tags(world, creature),
        numbers=_numbers(creature) if known else None,
        sheet=_sheet(world, creature) if held else None,
    )


@seen_alike
def _due(world: World) -> set[str]:
    return {each.id for each in due(world)}


def _tags(world: World, creature: Creature) -> list[Tag]:
    tags = [Tag(*STATES[creature.state], grave=True)] if creature.state in STATES else []
    if not creature.alive:
        return tags
    tags += peril_tags(world, creature, "critical.effect")
    tags += [Tag(AT_ZERO[e][0].capitalize(), AT_ZERO[e][1], grave=True) for e in creature.zeroed]
    for holds, tag in (
        (creature.panicked, Tag("Panicking", "panic.effect", grave=True)),
        (world.is_full(creature), Tag("Full burden", "guard.full-burden")),
        (creature.detachment, Tag("Detachment", "detachment.form")),
    ):
        tags += [tag] * holds
    for wound in filter(lambda each: each.wound, creature.burdens.values()):
        hinders = f"hinders {ABILITIES[wound.hinders]}" if wound.hinders else "Wound"
        tags.append(Tag(wound.name, "wound.gain", hinders))
    tags += [Tag(each.name, scar_rule(each.number)) for each in creature.scars if each.open]
    return tags + [Tag(each.name, each.rule) for each in creature.conditions.values()]


@seen_alike
def _numbers(creature: Creature) -> NumbersView:
    scores = [
        ScoreView(id, name, creature.score(id), creature.most(id), creature.marks.get(id, 0))
        for id, name in ABILITIES.items()
    ]
    weapons = [_item(each) for each in creature.weapons]
    return NumbersView(creature.guard, creature.max_guard, armor_of(creature)[0], scores, weapons)


def _item(item: Item) -> ItemView:
    return item_view(
        item,
        count(item.pack, "slot") * bool(item.pack),
        "ranged" * item.ranged,
        item.feat * (item.feat != "none"),
        "damaged" * item.damaged,
    )


@seen_alike
def _sheet(world: World, creature: Creature) -> SheetView:
    items = creature.items.values()
    slots = [SlotView("gear", item.name) for item in items for _ in range(int(item.slots))]
    slots += [SlotView("gear", "Coins")] * min(world.coin_slots(creature), world.house_rules.slots)
    slots += [SlotView("burden", each.name) for each in creature.burdens.values()]
    slots += [SlotView("fatigue", "Fatigue")] * creature.fatigue
    slots += [SlotView("free", "")] * (world.house_rules.slots - len(slots))
    return SheetView(
        items=[_item(each) for each in items],
        packs=[each.id for each in items if each.pack],
        refillable=[e.id for e in items if refillable(e) and consumable(creature, "supply")],
        damaged=[each.id for each in items if each.damaged],
        slots=slots[: world.house_rules.slots],
        load=world.load(creature),
        coins=creature.coins,
        fatigue=creature.fatigue,
        omens=creature.omens,
        level=creature.career.level,
        xp=creature.career.xp,
        eulogy=creature.career.eulogy,
        scars=[
            Tag(each.name, scar_rule(each.number), f"until {kind_of(each).until}" * each.open)
            for each in creature.scars
        ],
        notes=creature.notes,
    )


def _duel(world: World, viewer: Viewer) -> DuelView | None:
    if not (duel := world.duel):
        return None
    sides = [
        (each.name, points(duel, side, each) if viewer.hears(each.numbers_audience) else None)
        for side in duel.sides
        if (each := world.creature(side.id)) and viewer.hears(each.audience)
    ]
    return DuelView(duel.stakes, sides)
