"""What a seat sees of the world, built from permitted fields."""

from msgspec import Struct

from oddtable.engine.audience import Viewer
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.action_points.attack import weapons_of
from oddtable.games.action_points.body import armor, slots_of
from oddtable.games.action_points.magic import castable, dust_of
from oddtable.games.action_points.world import ATTRIBUTES, SHORT, Creature, Item, Mark, World
from oddtable.games.cairn_family.time import span, time_of_day
from oddtable.games.cairn_family.views import ItemView, Tag, item_view, peril_tags

STATES = {
    "critical": Tag("Critical damage", "critical.pc", grave=True),
    "stable": Tag("Down", "rest.stabilize", "stable", grave=True),
    "dead": Tag("Dead", "critical.npc", grave=True),
    "fled": Tag("Fled", "combat.retreat"),
}


class Score(Struct):
    id: str
    name: str
    now: int
    most: int


class Numbers(Struct):
    hp: int
    max_hp: int
    armor: int
    ap: int
    max_ap: int
    scores: list[Score]


class SpellView(Struct):
    id: str
    name: str
    text: str
    note: str


class SheetView(Struct):
    weapons: list[ItemView]
    items: list[ItemView]
    spells: list[SpellView]
    slots: list[str]  # what fills each: gear, fatigue, tumor or free
    fatigue: int
    dust: int
    coins: int
    age: int
    healed: list[Tag]
    notes: str
    on_critical: str


class CreatureView(Struct):
    id: str
    name: str
    background: str
    state: str
    due: bool
    spent: bool  # its turn has come, and it can do no more
    free: bool
    hidden: bool
    tags: list[Tag]
    numbers: Numbers | None
    sheet: SheetView | None


class WorldView(Struct):
    time: str
    round: int
    order: list[str]
    contested: bool  # each side has someone in sight who is standing
    average_dc: int
    characters: list[CreatureView]
    foes: list[CreatureView]


def view(world: World, viewer: Viewer) -> WorldView:
    waiting = filter(None, map(world.creature, world.fight.waiting if world.fight else ()))
    to_come = (each for each in waiting if each is world.due or each.state == "standing")
    return WorldView(
        time=time_of_day(world.time),
        round=world.fight.round if world.fight else 0,
        order=[each.name for each in to_come if viewer.hears(each.audience)],
        contested=len({each.is_foe for each in world.in_sight if each.state == "standing"}) == 2,
        average_dc=world.house_rules.average_dc,
        characters=[_creature(world, viewer, each) for each in world.characters.values()],
        foes=[_creature(world, viewer, f) for f in world.foes.values() if viewer.hears(f.audience)],
    )


def _creature(world: World, viewer: Viewer, who: Creature) -> CreatureView:
    return _seen(world, who, viewer.hears(who.numbers_audience), viewer.holds(who))


@seen_alike
def _seen(world: World, who: Creature, known: bool, held: bool) -> CreatureView:
    tags = [STATES[who.state]] if who.state in STATES else []
    tags += [Tag("Detachment", "detachment.form")] * who.detachment
    tags += [Tag("Hireling", "hireling.create")] * (who.role == "hireling")
    return CreatureView(
        id=who.id,
        name=who.name,
        background=who.background if known else "",
        state=who.state,
        due=who is world.due,
        spent=known and who is world.due and not (who.ap and who.state == "standing"),
        free=who.is_pc and who.holder is None and who.state != "dead",
        hidden=who.is_foe and who.hidden,
        tags=tags + (_tags(world, who) if known and who.present else []),
        numbers=_numbers(who) if known else None,
        sheet=_sheet(world, who) if held else None,
    )


def _tags(world: World, who: Creature) -> list[Tag]:
    return [
        *peril_tags(world, who, "critical.pc"),
        *[Tag("Paralyzed", "attribute.zero-dex", grave=True)] * (not who.dexterity),
        *[Tag("Delirious", "attribute.zero-wil", grave=True)] * (not who.willpower),
        *[Tag("Advantage", "ap.gain-advantage", f"+{who.advantage}")] * bool(who.advantage),
        *[Tag("Moving", "ap.move", f"{who.spaces} Spaces")] * bool(who.spaces),
        *(Tag("Holding", "ap.held-declare", held.name) for held in who.held),
        *(_mark(world, mark) for mark in who.marks if not mark.healed),
    ]


def _mark(world: World, mark: Mark) -> Tag:
    left = "" if mark.until is None else span(max(mark.until - world.time, 0))
    return Tag(mark.name, mark.rule, left or mark.note)


def _numbers(who: Creature) -> Numbers:
    scores = [Score(id, SHORT[id], who.score(id), who.score(f"max_{id}")) for id in ATTRIBUTES]
    return Numbers(who.hp, who.max_hp, armor(who), who.ap, who.max_ap, scores)


def _item(item: Item) -> ItemView:
    return item_view(
        item,
        f"d{item.die}" * bool(item.die),
        "ranged" * item.ranged,
        f"{item.ammo} shots" * item.counts_ammo,
    )


@seen_alike
def _sheet(world: World, who: Creature) -> SheetView:
    gear = who.load - who.fatigue - who.tumors
    filled = ["gear"] * gear + ["fatigue"] * who.fatigue + ["tumor"] * who.tumors
    return SheetView(
        weapons=[_item(each) for each in weapons_of(who)],
        items=[_item(each) for each in who.items.values()],
        spells=[
            SpellView(
                page.id,
                page.name,
                page.spell.text,
                ", ".join(filter(None, (page.spell.range, page.spell.duration))),
            )
            for page in castable(world, who)
        ],
        slots=filled + ["free"] * (slots_of(world, who) - len(filled)),
        fatigue=who.fatigue,
        dust=dust_of(who),
        coins=who.coins,
        age=who.age,
        healed=[Tag(mark.name, mark.rule) for mark in who.marks if mark.healed],
        notes=who.notes,
        on_critical=who.on_critical,
    )
