"""What a seat sees of the game, built from permitted fields alone."""

from msgspec import Struct
from msgspec.structs import replace

from oddtable.engine.audience import ALL, Viewer
from oddtable.engine.explanation import listed
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.brighter_worlds.death import UNNAMED_MARK
from oddtable.games.brighter_worlds.harm import RUINS
from oddtable.games.brighter_worlds.tables import callings
from oddtable.games.brighter_worlds.turns import may_act
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Calling, Creature, Item, Magic, World
from oddtable.games.cairn_family.damage import armor_of
from oddtable.games.cairn_family.time import time_of_day
from oddtable.games.cairn_family.views import ItemView, Tag, item_view, peril_tags

STATES = {
    "incapacitated": "critical.incapacitated",
    "stable": "rest.stabilize",
    "unconscious": "magic.cast-lose",
    "fled": "morale.save",
    "dead": "attribute.zero-str",
    "departed": "death.taken",
}


class AttributeView(Struct):
    id: str
    name: str
    die: str
    most: str


class Numbers(Struct):
    grit: int
    max_grit: int
    armor: int
    attributes: list[AttributeView]


class SheetView(Struct):
    items: list[ItemView]
    magic: list[Magic]
    books: list[str]
    blasts: list[str]
    bulk: int
    coins: int
    xp: int
    callings: list[Calling]
    abilities: list[str]
    notes: str


class CreatureView(Struct):
    id: str
    name: str
    calling: str
    free: bool
    hidden: bool
    alive: bool
    standing: bool
    present: bool
    fled: bool
    dying: bool
    due: bool
    declared: str
    last_hit: str
    last_save: str
    tags: list[Tag]
    effects: list[str]
    eulogy: list[str]
    numbers: Numbers | None
    sheet: SheetView | None


class WorldView(Struct):
    time: str
    round: int
    turn: str
    opening: bool
    rolling: bool
    contested: bool  # each side has someone in sight who is standing
    declared: int
    bulky_limit: int
    survival: bool
    characters: list[CreatureView]
    foes: list[CreatureView]


def view(world: World, viewer: Viewer) -> WorldView:
    fight = world.fight
    characters = [_creature(world, viewer, each) for each in world.characters.values()]
    seen = world.foes.values() if viewer.gm else world.revealed
    foes = [_creature(world, viewer, each) for each in seen]
    return WorldView(
        time=time_of_day(world.time),
        round=fight.round if fight else 0,
        turn=fight.turn if fight else "",
        opening=bool(fight and fight.opening is not None),
        rolling=bool(fight and fight.rolling),
        contested=all(any(e.standing and e.present for e in side) for side in (characters, foes)),
        declared=sum(bool(each.declared) for each in characters + foes),
        bulky_limit=world.house_rules.bulky_limit,
        survival=world.house_rules.survival,
        characters=characters,
        foes=foes,
    )


def _creature(world: World, viewer: Viewer, each: Creature) -> CreatureView:
    held = viewer.gm if each.is_foe else viewer.holds(each)
    return _seen(world, each, viewer.hears(each.numbers_audience), held)


@seen_alike
def _seen(world: World, each: Creature, known: bool, held: bool) -> CreatureView:
    written = callings(world) if each.callings else {}
    own = [written[id] for id in each.callings if id in written]
    return CreatureView(
        id=each.id,
        name=each.name,
        calling=", ".join(one.name for one in own) or "Companion" * (each.role == "hireling"),
        free=each.holder is None and each.alive and not each.is_foe,
        hidden=each.is_foe and each.hidden,
        alive=each.alive,
        standing=each.standing,
        present=each.alive and each.state != "fled" and each.audience == ALL,
        fled=each.state == "fled",
        dying=each.dies_at is not None,
        due=bool(world.fight) and each.audience == ALL and may_act(world, each),
        declared=_declared(world, each),
        last_hit=each.last_hit,
        last_save=each.last_save.outcome if each.last_save else "",
        tags=_tags(world, each),
        effects=each.effects,
        eulogy=each.eulogy,
        numbers=_numbers(each) if known else None,
        sheet=_sheet(each, own) if held else None,
    )


def _declared(world: World, creature: Creature) -> str:
    if not (world.fight and (attack := world.fight.declared.get(creature.id))):
        return ""
    targets = [world.creature(id) for id in attack.targets]
    names = listed([each.name for each in targets if each and each.audience == ALL])
    return f"{attack.means} → {names or 'nobody'}"


def _tags(world: World, creature: Creature) -> list[Tag]:
    tags = peril_tags(world, creature, "critical.incapacitated")
    if rule := STATES.get(creature.state):
        tags.insert(0, Tag(creature.state.capitalize(), rule, grave=not creature.alive))
    for each in creature.ruined:
        rule = f"attribute.zero-{ATTRIBUTES[each].lower()}"
        tags.append(Tag(RUINS[each].capitalize(), rule, grave=True))
    if creature.faltering:
        tags.append(Tag("Faltering", "morale.save"))
    if creature.mark:
        tags.append(Tag("Marked", "death.mark", creature.mark * (creature.mark != UNNAMED_MARK)))
    return tags


def _numbers(creature: Creature) -> Numbers:
    attributes = [
        AttributeView(id, name, creature.die(id), creature.max_die(id))
        for id, name in ATTRIBUTES.items()
    ]
    return Numbers(creature.grit, creature.max_grit, armor_of(creature)[0], attributes)


def _item(item: Item) -> ItemView:
    strikes = f"strikes {ATTRIBUTES[item.strikes]}" * (item.strikes != "strength")
    return item_view(
        replace(item, size="bulky" if item.bulky else "ordinary"), strikes, item.effect
    )


def _sheet(creature: Creature, own: list[Calling]) -> SheetView:
    items = creature.items.values()
    return SheetView(
        items=list(map(_item, items)),
        magic=[magic for item in items for magic in item.magic.values()],
        books=[item.id for item in items if item.kind in ("grimoire", "scroll")],
        blasts=[item.id for item in items if item.blast],
        bulk=creature.bulk,
        coins=creature.coins,
        xp=creature.xp,
        callings=own,
        abilities=creature.advanced + creature.foreground,
        notes=creature.notes,
    )
