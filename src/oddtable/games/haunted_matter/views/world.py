"""What a seat sees of the world and the party."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from oddtable.engine.audience import Viewer
from oddtable.engine.parameters import labelled_fields
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.haunted_matter.armor import armor_left, whole_armor
from oddtable.games.haunted_matter.contexts import Looking, Standing
from oddtable.games.haunted_matter.fatigue import capacity
from oddtable.games.haunted_matter.moments import RECORDS, SCENES, SECTIONS, announce, gather
from oddtable.games.haunted_matter.panels import Panel, Tag
from oddtable.games.haunted_matter.powers.costs import cost_of
from oddtable.games.haunted_matter.powers.paths import powers_of
from oddtable.games.haunted_matter.powers.using import is_ready
from oddtable.games.haunted_matter.scars import SCARS
from oddtable.games.haunted_matter.tables import Power, bare_hands, weapon_of
from oddtable.games.haunted_matter.things.catalogue import BASIC, in_group, what_it_does
from oddtable.games.haunted_matter.views.foes import FoeView, foe_view
from oddtable.games.haunted_matter.views.tags import tags_of
from oddtable.games.haunted_matter.views.zones import (
    MapView,
    ZoneView,
    ids_due,
    map_view,
    zone_views,
)
from oddtable.games.haunted_matter.words import TRAIT_GROUPS, titled
from oddtable.games.haunted_matter.world import Character, Item, Life, World


class ItemView(Struct):
    id: str
    name: str
    slots: float
    note: str
    equipped: bool
    wearable: bool
    weapon: bool
    does: str
    takes: str  # to use it in a fight


class PowerView(Struct):
    id: str
    name: str
    rule: str
    note: str  # what it costs just now
    text: str
    ready: bool  # for `power.use`


class TraitView(Struct):
    id: str
    name: str
    level: int


class SheetView(Struct):
    """The part of a character that only its player and the GM see."""

    critical_dice: int
    most_critical_dice: int
    splinters: int
    madness: int
    narrative_dice: int
    fate: int
    development: int
    load: float
    capacity: int
    basics: list[str]
    careful: bool
    traits: dict[str, list[TraitView]]
    training: list[str]
    weapons: list[ItemView]
    items: list[ItemView]
    powers: list[PowerView]
    scars: list[str]
    life: dict[str, str]
    sections: list[Panel]


class CharacterView(Struct):
    id: str
    name: str
    race: str
    state: str
    zone: str
    free: bool  # anyone may take it
    due: bool
    moves: int
    hp: int
    max_hp: int
    temporary_hp: int
    slots: int
    fatigue: int
    armor: int
    most_armor: int
    statuses: list[Tag]
    conditions: list[Tag]
    sheet: SheetView | None


class BodyView(Struct):
    id: str
    name: str
    kind: str
    owner: str
    zone: str
    hp: int
    max_hp: int
    conditions: list[Tag]


class WorldView(Struct):
    round: int  # 0 outside a fight
    day: int
    cold: bool
    overwhelmed: bool
    gm_dice: int
    characters: list[CharacterView]
    foes: list[FoeView]
    zones: list[ZoneView]
    map: MapView
    dropped: list[dict[str, str]]
    traits: dict[str, list[TraitView]]
    house_rules: dict[str, Any]
    bodies: list[BodyView]
    scenes: list[Panel]
    records: list[Panel]


def view(world: World, viewer: Viewer) -> WorldView:
    order = world.fight.order if world.fight else world.characters
    return WorldView(
        round=world.fight.round if world.fight else 0,
        day=world.day,
        cold=world.cold,
        overwhelmed=world.overwhelmed,
        gm_dice=world.gm_dice,
        characters=[_character(world, world.characters[id], viewer) for id in order],
        foes=[
            foe_view(world, foe, viewer)
            for foe in world.foes.values()
            if viewer.hears(foe.audience)
        ],
        zones=zone_views(world),
        map=map_view(world, viewer),
        dropped=[
            {"id": id, "name": each.item.name, "zone": each.zone}
            for id, each in world.dropped.items()
        ],
        traits=_EVERY_TRAIT,
        house_rules=asdict(world.house_rules),
        bodies=[
            BodyView(id, e.name, e.kind, e.owner, e.zone, e.hp, e.max_hp, tags_of(world, e, viewer))
            for id, e in world.bodies.items()
        ],
        scenes=announce(SCENES, Looking(world, viewer)),
        records=announce(RECORDS, Looking(world, viewer)),
    )


def _character(world: World, character: Character, viewer: Viewer) -> CharacterView:
    sheet = _sheet(world, character) if viewer.holds(character) else None
    conditions = tags_of(world, character, viewer)
    return replace(_card(world, character), conditions=conditions, sheet=sheet)


@seen_alike
def _card(world: World, character: Character) -> CharacterView:
    acting = character.id in ids_due(world)
    discomfort = ["hungry"] * character.hungry + ["discomfort"] * character.discomfort
    return CharacterView(
        id=character.id,
        name=character.name,
        race=character.race,
        state=character.state,
        zone=character.zone,
        free=character.holder is None,
        due=acting,
        moves=character.turn.moves if character.turn and character.in_turn else int(acting),
        hp=character.hp,
        max_hp=character.max_hp,
        temporary_hp=character.scene.temporary_hp,
        slots=character.slots,
        fatigue=character.fatigue,
        armor=sum(armor_left(world, character)),
        most_armor=sum(whole_armor(world, character)),
        statuses=[Tag(each, titled(each), f"status.{each}") for each in character.statuses]
        + [Tag("", titled(each), "rest.discomfort") for each in discomfort],
        conditions=[],
        sheet=None,
    )


_EVERY_TRAIT = {
    titled(group): [TraitView(each, titled(each), 0) for each in traits]
    for group, traits in TRAIT_GROUPS.items()
}
_BASICS = [each.name for each in in_group(BASIC)]


def _traits(levels: dict[str, int]) -> dict[str, list[TraitView]]:
    return {
        group: [TraitView(each.id, each.name, levels.get(each.id, 0)) for each in traits]
        for group, traits in _EVERY_TRAIT.items()
    }


@seen_alike
def _sheet(world: World, character: Character) -> SheetView:
    items = list(character.items.values())
    weapons = sorted(
        (item for item in items if item.weapon != "none"), key=lambda i: not i.equipped
    )
    return SheetView(
        critical_dice=character.critical_dice,
        most_critical_dice=character.most_critical_dice,
        splinters=character.splinters,
        madness=character.madness,
        narrative_dice=character.narrative_dice,
        fate=character.fate,
        development=character.development,
        load=character.load / 2,
        capacity=capacity(world, character),
        basics=_BASICS,
        careful=character.careful,
        traits=_traits(character.traits),
        training=[titled(each) for each in character.training],
        weapons=[_item(item) for item in (*weapons, bare_hands())],
        items=[_item(item) for item in items],
        powers=[_power(world, character, each) for each in powers_of(character)],
        scars=[SCARS[number] for number in character.scars],
        life={
            part.label.text: text
            for part in labelled_fields(Life)
            if (text := getattr(character.life, part.name))
        },
        sections=gather(SECTIONS, character, Standing(world, character)),
    )


def _power(world: World, character: Character, power: Power) -> PowerView:
    cost = cost_of(character, power)
    note = f"{cost} fatigue" if cost else "no fatigue"
    if power.rises_per == "target":
        note += f", +{power.rising} for the same enemy again"
    ready = is_ready(world, character, power)
    return PowerView(power.id, power.name, power.rule, note, power.text, ready)


@seen_alike
def _item(item: Item) -> ItemView:
    weapon = weapon_of(item) if item.weapon != "none" else None
    armor = item.armor + item.magical_armor
    notes = {
        f"{weapon.damage} damage" if weapon else "": weapon,
        f"piercing {weapon.piercing}" if weapon else "": weapon and weapon.piercing,
        f"{max(armor - item.dents, 0)} armor": armor,
        f"{item.uses} {'days' if item.purpose == 'food' else 'left'}": item.uses,
        "unloaded": item.unloaded,
        "damaged": item.spoiled or item.dents,
        "arcana": item.arcana,
        item.detail: item.arcana and item.detail and not item.kind,
    }
    return ItemView(
        id=item.id,
        name=item.name,
        slots=item.half_slots / 2,
        note=", ".join(text for text, applies in notes.items() if applies),
        equipped=item.equipped,
        wearable=item.wearable,
        weapon=weapon is not None,
        does=what_it_does(item),
        takes=item.takes,
    )
