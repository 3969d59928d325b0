"""Takes in a character from one of Cairn's own tools. `intake` converts the numbers."""

from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from oddtable.engine.board import Store
from oddtable.engine.dossier import Belonging, Container, Dossier
from oddtable.engine.statblock import Attack, Intake, keep_in_bounds
from oddtable.errors import BadInput
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.kit import Kit
from oddtable.games.cairn_family.records import Creature, Item


class Naturalizing:
    """One dossier on its way into a game, with what there is to say about it."""

    def __init__(self, kit: Kit, intake: Intake, dossier: Dossier, *, foe: bool) -> None:
        self._kit, self._dossier, self._foe = kit, dossier, foe
        self._convert = intake.foe if foe else intake.character
        self._listed = {_key(each.name): each.item for each in kit.gear.values()}
        self.remarks = list(dossier.remarks)

    def creature(self) -> Creature[Any]:
        dossier = self._dossier
        attacks = [_attack(each) for each in dossier.things if _is_weapon(each)]
        converted = self._convert(replace(dossier.block, attacks=attacks))
        creature: Creature[Any] = converted.record
        self.remarks += converted.remarks
        self._wear_down(creature)
        creature.items = self._items(dossier.things)
        creature.coins = dossier.coins
        if dossier.npc and not self._foe:
            creature.role = "hireling"
        for name in ("background", "fatigue", "panicked"):
            if value := getattr(dossier, name):
                self._set_or_note(creature, name, value)
        keep_in_bounds(creature, self.remarks)
        return creature

    def store(self, container: Container) -> Store[Any]:
        store: Store[Any] = Store("", container.name, "container", container.slots)
        store.items = self._items(container.things)
        keep_in_bounds(store, self.remarks)
        self.remarks.append(f"{store.name} becomes a container that the whole party can reach.")
        return store

    def _wear_down(self, creature: Creature[Any]) -> None:
        """Its present numbers go through the same conversion as its maximums."""
        block, now = self._dossier.block, self._dossier.now
        scores = {name: now.get(name, most) for name, most in block.scores.items()}
        worn, _ = self._convert(replace(block, hp=now.get("HP", block.hp), scores=scores))
        for name in creature.__struct_fields__:
            if hasattr(creature, f"max_{name}"):
                setattr(creature, name, getattr(worn, name))
        if now.get("STR") == 0 and block.scores.get("STR"):
            self.remarks.append("It was dead, at 0 STR, and arrives barely alive.")

    def _set_or_note(self, creature: Creature[Any], name: str, value: object) -> None:
        if hasattr(creature, name):
            setattr(creature, name, value)
            return
        note = name.capitalize() + ("" if value is True else f": {value}")
        creature.notes = f"{note}\n{creature.notes}".strip()
        self.remarks.append(f"This game's sheet has no place for “{note}”, which is now a note.")

    def _items(self, things: list[Belonging]) -> dict[str, Any]:
        return {f"thing-{n}": self._item(thing) for n, thing in enumerate(things, 1)}

    def _item(self, thing: Belonging) -> Item:
        notes = list(thing.notes)
        if _is_weapon(thing):
            armed, _ = self._convert(replace(self._dossier.block, attacks=[_attack(thing)]))
            item: Item = next(iter(armed.items.values()))
        else:
            # The game's own torch or rations, since those have rules to them.
            listed = self._listed.get(_key(thing.name))
            item = deepcopy(listed) if listed and not listed.damage else self._kit.item(name="")
            item.name = thing.name
            if thing.damage:
                notes.append(f"Damage: {thing.damage}")
                self.remarks.append(f"{thing.name}: “{thing.damage}” cannot be rolled as damage.")
        item.size, item.armor, item.equipped = thing.size, thing.armor, thing.equipped
        item.uses, item.price = thing.uses or item.uses, thing.price or item.price
        if self._foe and item.armor and not item.equipped:  # a foe wears all the armor it has
            notes.append(f"{item.armor} Armor, if worn")
            item.armor = 0
        item.notes = "\n".join(filter(None, (*notes, item.notes)))
        cut: list[str] = []
        keep_in_bounds(item, cut)
        self.remarks += [f"{item.name}: {each}" for each in cut]
        return item


def _is_weapon(thing: Belonging) -> bool:
    try:
        return "d" in thing.damage and bool(read_damage(thing.damage))
    except BadInput:
        return False


def _attack(thing: Belonging) -> Attack:
    return Attack(thing.name, thing.damage, ("blast",) if thing.blast else ())


def _key(name: str) -> str:
    return name.casefold().replace("ches", "ch").removesuffix("s")
