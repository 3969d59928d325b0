"""What only its player and the GM see of a character."""

from msgspec import Struct

from oddtable.engine.parameters import labelled_fields
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.haunted_matter.contexts import Standing
from oddtable.games.haunted_matter.fatigue import capacity
from oddtable.games.haunted_matter.moments import SECTIONS, gather
from oddtable.games.haunted_matter.panels import Panel
from oddtable.games.haunted_matter.powers.costs import cost_of
from oddtable.games.haunted_matter.powers.paths import powers_of
from oddtable.games.haunted_matter.powers.using import is_ready
from oddtable.games.haunted_matter.scars import SCARS
from oddtable.games.haunted_matter.tables import Power, bare_hands, weapon_of
from oddtable.games.haunted_matter.things.catalogue import BASIC, in_group, what_it_does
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


EVERY_TRAIT = {
    titled(group): [TraitView(each, titled(each), 0) for each in traits]
    for group, traits in TRAIT_GROUPS.items()
}
_BASICS = [each.name for each in in_group(BASIC)]


def _traits(levels: dict[str, int]) -> dict[str, list[TraitView]]:
    return {
        group: [TraitView(each.id, each.name, levels.get(each.id, 0)) for each in traits]
        for group, traits in EVERY_TRAIT.items()
    }


@seen_alike
def sheet_view(world: World, character: Character) -> SheetView:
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
