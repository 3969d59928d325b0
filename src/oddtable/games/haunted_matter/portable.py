"""A character on the way to another table."""

from copy import deepcopy

import msgspec
from msgspec.structs import astuple

from oddtable.engine.audience import THE_GM, Viewer
from oddtable.engine.portable import Portable, with_neutral_ids, with_new_ids
from oddtable.engine.soundness import check_keys, check_known, check_plausible, check_range
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.bodies.forms import INSTINCTS
from oddtable.games.haunted_matter.edits import tidy
from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.records.moves import Moves
from oddtable.games.haunted_matter.records.zones import Footing
from oddtable.games.haunted_matter.tables import POWERS, RULES
from oddtable.games.haunted_matter.things.tactical import SEALED
from oddtable.games.haunted_matter.words import GROUP_OF, spoken
from oddtable.games.haunted_matter.world import Character, Foe, Item, Playing, Scene, World

HIGHEST_TRAIT, SCARS, MOST_COUNTED, WIDEST_MAP = 6, 6, 999, 200


class _Portable(Portable[World, Character]):
    character = Character

    def pack(self, world: World, sheet: Character, viewer: Viewer = THE_GM) -> Character:
        record = with_neutral_ids(_untied(deepcopy(sheet)))
        for item in record.items.values():
            if item.kind == SEALED and not viewer.gm:
                item.kind = item.detail = ""  # its password and its letter
        return record

    def check(self, record: Character, *, foe: bool = False) -> None:
        if foe:
            raise BadInput(f"{record.name} cannot come as a foe.")
        growth = record.growth
        traits = (*record.traits, *growth.lost_dice, *growth.stunted, *record.forms.traits.values())
        check_known("trait", traits, GROUP_OF)
        for trait in GROUP_OF:
            if trait not in record.traits:
                raise BadInput(f"The trait {trait} has no level.")
            check_range(f"traits.{trait}", record.traits[trait], 0, HIGHEST_TRAIT)
        for scar in record.scars:
            check_range("A scar's number", scar, 1, SCARS)
        for name, lent in record.lent.items():
            check_range(f"lent.{name}", lent, 0, 1)
        check_known("power", record.powers, POWERS)
        for form in record.forms.known:
            check_known("instinct", form.instincts, INSTINCTS)
        for item in record.items.values():
            _check_item(item)

    def check_world(self, world: World) -> None:
        check_keys(world.characters, world.foes, world.bodies, world.zones)
        planned = (
            e for scene in world.prep.scenes.values() if scene.fight for e in scene.fight.zones
        )
        for zone in (*world.zones.values(), *planned):
            for place in astuple(zone.cell) if zone.cell else ():
                check_range(f"The place of {zone.name} on the map", place, -WIDEST_MAP, WIDEST_MAP)
        if world.mark:
            try:
                earlier = msgspec.convert(world.mark.world, World)
            except msgspec.ValidationError as error:
                raise BadInput(f"In the moment that an hourglass holds: {error}.") from None
            check_plausible(earlier, "mark.world")
            self.check_world(earlier)

    def welcome(self, play: Playing, record: Character) -> Character:
        world, character = play.state, _untied(with_new_ids(record, play.new_id))
        character.holder = None if play.viewer.gm else play.viewer.seat
        character.zone = next(iter(world.zones), "")
        character.approved = play.viewer.gm
        world.characters[character.id] = character
        play.tell(f"{character.name} joins the party.")
        tidy(world)
        return character

    def summary(self, record: Character) -> str:
        best = [f"{spoken(trait)} {level}" for trait, level in record.traits.items() if level > 1]
        powers = [POWERS[id].name for id in record.powers]
        return ", ".join((record.race.capitalize(), f"{record.hp} HP", *best, *powers))

    def welcome_foe(self, play: Playing, record: Foe) -> Foe:
        foe = deepcopy(record)
        enter(play, foe)
        return foe


def _untied(record: Character) -> Character:
    record.holder, record.zone, record.approved = None, "", True
    record.turn, record.last, record.rest_offers = None, None, []
    record.conditions, record.lasting, record.sustains = {}, [], "nothing"
    record.footing, record.scene, record.moves = Footing(), Scene(), Moves()
    record.forms.worn, record.forms.uses = None, 0
    record.used.pop("scene", None)
    return record


def _check_item(item: Item) -> None:
    kinds = (item.kind, item.also, *(each.kind for each in item.upgrades))
    check_known("kind of item", (each.partition("/")[0] for each in kinds if each), RULES)
    granted = (*item.grants, *(id for each in item.upgrades for id in each.grants))
    check_known("power", granted, POWERS)
    for name in ("charges", "most_charges", "extra_fatigue", "fired"):
        check_range(f"{item.name}: {name}", getattr(item, name), 0, MOST_COUNTED)


PORTABLE = _Portable()
