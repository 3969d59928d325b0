"""Actors of the Cairn system for Foundry VTT: recent ones, older ones, and a pack's lines."""

import re
from copy import deepcopy
from typing import Any

from oddtable.engine.dossier import Belonging, Dossier
from oddtable.engine.statblock import NAMELESS, StatBlock
from oddtable.errors import BadInput
from oddtable.exchange.loose import Loose

MOST_ARMOR, MOST_COPIES = 3, 10
_KEEPS_HIGHEST = re.compile(r"([1-8])d(\d+)kh?1?")
_CRITICAL = re.compile(r"^critical damage\s*:\s*(.+)", re.IGNORECASE | re.MULTILINE)


def is_actor(document: Any) -> bool:
    return (
        isinstance(document, dict)
        and "type" in document
        and isinstance(document.get("system") or document.get("data"), dict)
    )


def standing_actors(lines: list[Any]) -> list[Any]:
    """A pack's file only grows: a later line replaces, or deletes, the one with its id."""
    latest = {
        str(each.get("_id") or place) if isinstance(each, dict) else str(place): each
        for place, each in enumerate(lines)
    }
    marks = {"$$deleted", "$$indexCreated"}
    return [each for each in latest.values() if not (isinstance(each, dict) and marks & {*each})]


def read_actor(document: Any) -> Dossier:
    actor = Loose(document, [])
    name, kind, system = actor.line("name") or NAMELESS, actor.word("type"), _system(actor)
    if kind not in ("character", "npc"):
        raise BadInput(f"{name[:60]} is of the type “{kind[:30]}”, not a character or an NPC.")
    abilities = system.part("abilities")
    if not any(each in abilities for each in ("STR", "DEX", "WIL")):
        raise BadInput(f"{name[:60]} has no STR, DEX or WIL, so it is no actor of Cairn.")
    dossier = Dossier(block=StatBlock(name=name), npc=kind == "npc", remarks=actor.remarks)
    for number in ("HP", "STR", "DEX", "WIL"):
        pair = system.part("hp", number) if number == "HP" else abilities.part(number, number)
        dossier.set_number(number, pair.number("value"), pair.number("max"))
    dossier.background, dossier.coins = system.line("background"), system.count("gold")
    dossier.panicked = system.flag("panicked")
    _tell_story(system, dossier.block)
    for each in actor.parts("items"):
        _add_item(Loose(each, actor.remarks), dossier)
    worn = min(sum(each.armor for each in dossier.things if each.equipped), MOST_ARMOR)
    if (stored := system.count("armor")) > worn:
        actor.say(
            f"The file says {stored} Armor, but Foundry counts only what is worn, which gives"
            f" {worn}. So it has {worn} here too."
        )
    if system.flag("deprived"):
        dossier.note_deprived()
    if system.raw("containers"):
        actor.say("Its containers are left out: Foundry keeps them in files of their own.")
    if actor.raw("effects"):
        actor.say("Its active effects are left out.")
    if (image := actor.line("img")) and not image.startswith("icons/svg/"):
        actor.say("The portrait is left out.")
    system.report_rest("slots")
    return dossier


def _system(document: Loose) -> Loose:
    return document.part("system" if "system" in document else "data")


def _tell_story(system: Loose, block: StatBlock) -> None:
    block.notes = [
        text for key in ("description", "biography", "notes") if (text := system.html(key))
    ]
    for each in system.parts("features"):
        feature = Loose({"name": each} if isinstance(each, str) else each, system.remarks)
        block.notes.append(
            ": ".join(filter(None, (feature.line("name"), feature.html("description"))))
        )
    if critical := _CRITICAL.search("\n".join(block.notes)):
        block.critical = critical[1]


def _add_item(item: Loose, dossier: Dossier) -> None:
    if not (name := item.line("name")):
        item.say("An item is left out, as the file has no name for it.")
        return
    item.whose = name
    kind, system = item.word("type"), _system(item)
    quantity = system.count("quantity") if "quantity" in system else 1
    if name.lower() == "fatigue":
        dossier.fatigue += quantity
        return
    thing = _belonging(name, system)
    if thing.armor and kind not in ("item", "armor"):
        item.say(f"Its {thing.armor} Armor is left out, as Foundry does not count it either.")
        thing.armor = 0
    if kind == "spellbook":
        item.say("Its spell is a note, not one of this game's own.")
    if not 0 < quantity <= (1 if thing.size == "petty" else MOST_COPIES):
        thing.notes.append(f"Quantity: {quantity}")
        item.say(f"It arrives as one item, with its quantity of {quantity} as a note.")
        quantity = 1
    spare = deepcopy(thing)
    spare.equipped = False
    dossier.things += [thing, *(deepcopy(spare) for _ in range(quantity - 1))]


def _belonging(name: str, system: Loose) -> Belonging:
    thing = Belonging(
        name=name,
        damage=_damage(system.line("damageFormula")),
        blast=system.flag("blast"),
        armor=system.count("armor"),
        equipped=system.flag("equipped"),
        uses=system.part("uses").count("value") or system.count("numberOfUses"),
        price=system.count("cost"),
        notes=[*filter(None, [system.html("description")])],
    )
    # Newer items still carry their old number of slots, which Foundry no longer heeds.
    newer = "bulky" in system or "weightless" in system
    slots = None if newer else system.number("slots")
    if system.flag("bulky") or (slots or 0) > 1:
        thing.size = "bulky"
    elif system.flag("weightless") or slots == 0:
        thing.size = "petty"
    if critical := system.html("criticalDamage"):
        thing.notes.append(f"Critical damage: {critical}")
        system.say("What its critical damage does is a note, for the GM to apply.")
    return thing


def _damage(formula: str) -> str:
    compact = "".join(formula.lower().split())
    if highest := _KEEPS_HIGHEST.fullmatch(compact):
        return "+".join([f"d{highest[2]}"] * int(highest[1]))
    return re.sub(r"\b1d", "d", compact) if re.fullmatch(r"[\dd+-]+", compact) else formula
