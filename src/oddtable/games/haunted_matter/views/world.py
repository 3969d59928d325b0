"""What a seat sees of the world and the party."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from oddtable.engine.audience import Viewer
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.haunted_matter.armor import armor_left, whole_armor
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import RECORDS, SCENES, announce
from oddtable.games.haunted_matter.panels import Panel, Tag
from oddtable.games.haunted_matter.views.foes import FoeView, foe_view
from oddtable.games.haunted_matter.views.sheets import EVERY_TRAIT, SheetView, TraitView, sheet_view
from oddtable.games.haunted_matter.views.tags import tags_of
from oddtable.games.haunted_matter.views.zones import (
    MapView,
    ZoneView,
    ids_due,
    map_view,
    zone_views,
)
from oddtable.games.haunted_matter.words import titled
from oddtable.games.haunted_matter.world import Character, World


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
        traits=EVERY_TRAIT,
        house_rules=asdict(world.house_rules),
        bodies=[
            BodyView(id, e.name, e.kind, e.owner, e.zone, e.hp, e.max_hp, tags_of(world, e, viewer))
            for id, e in world.bodies.items()
        ],
        scenes=announce(SCENES, Looking(world, viewer)),
        records=announce(RECORDS, Looking(world, viewer)),
    )


def _character(world: World, character: Character, viewer: Viewer) -> CharacterView:
    sheet = sheet_view(world, character) if viewer.holds(character) else None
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
