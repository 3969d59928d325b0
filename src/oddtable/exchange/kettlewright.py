"""A character as Kettlewright exports it, or as its generator makes one."""

import re
from typing import Any

from oddtable.engine.dossier import Belonging, Container, Dossier
from oddtable.engine.statblock import NAMELESS, StatBlock
from oddtable.exchange.loose import Loose

NUMBERS = {"HP": "hp", "STR": "strength", "DEX": "dexterity", "WIL": "willpower"}
STORY = ("description", "traits", "bonds", "omens", "scars", "notes")
ON_THE_CHARACTER = "0"
MOST_ARMOR = 3
_PLACEHOLDER = "This item has no description..."
_DICE = re.compile(r"(\d?d\d+(?: ?\+ ?\d?d\d+)*)(?: (str|dex|wil))?")
_ARMOR = re.compile(r"\+?(\d) armou?r")


def is_character(document: Any) -> bool:
    return isinstance(document, dict) and {"name", "background"} <= document.keys()


def read_character(document: Any) -> Dossier:
    sheet = Loose(document, [])
    block = StatBlock(name=_own(sheet, "name") or NAMELESS)
    block.notes = [f"{key.capitalize()}: {text}" for key in STORY if (text := sheet.prose(key))]
    dossier = Dossier(block=block, background=_own(sheet, "background"), remarks=sheet.remarks)
    for name, key in NUMBERS.items():
        dossier.set_number(name, sheet.number(key), sheet.number(f"{key}_max"))
    dossier.coins, dossier.panicked = sheet.count("gold"), sheet.flag("panicked")
    _unpack(sheet, dossier)
    worn = min(sum(each.armor for each in dossier.things), MOST_ARMOR)
    if (stored := sheet.count("armor")) > worn:
        sheet.say(f"The file says {stored} Armor, but its gear gives {worn}, which is what counts.")
    if sheet.flag("deprived"):
        dossier.note_deprived()
    if sheet.flag("custom_image") | bool(sheet.line("image_url")):
        sheet.say("The portrait is left out.")
    sheet.report_rest("id")
    return dossier


def _own(sheet: Loose, key: str) -> str:
    """What its player typed stands in a second field, beside the choice from the list."""
    chosen, typed = sheet.line(key), sheet.line(f"custom_{key}")
    if typed and chosen.lower() not in ("", "custom", typed.lower()):
        sheet.say(f"The file gives two for {key}: “{typed}” is used, and “{chosen}” is not.")
    return typed or chosen


def _unpack(sheet: Loose, dossier: Dossier) -> None:
    places = {ON_THE_CHARACTER: dossier.things}
    for each in (Loose(each, sheet.remarks) for each in sheet.parts("containers")):
        if (id := each.word("id")) and id not in places:
            container = Container(each.line("name") or "Container", each.count("slots"))
            dossier.containers.append(container)
            places[id] = container.things
    for given in sheet.parts("items"):
        item = Loose({"name": given} if isinstance(given, str) else given, sheet.remarks)
        item.whose = item.line("name") or "An item with no name"
        place = item.word("location") or ON_THE_CHARACTER
        if place not in places:
            item.say("Its container is not in the file, so it is carried.")
            place = ON_THE_CHARACTER
        if item.whose.lower() == "fatigue" and place == ON_THE_CHARACTER:
            dossier.fatigue += 1
            continue
        thing = _belonging(item)
        thing.equipped = bool(thing.armor) and place == ON_THE_CHARACTER
        places[place].append(thing)


def _belonging(item: Loose) -> Belonging:
    thing = Belonging(name=item.whose, uses=item.count("uses"))
    if (description := item.prose("description")) not in ("", _PLACEHOLDER):
        thing.notes.append(description)
    tags = item.raw("tags")
    for tag in tags.split(",") if isinstance(tags, str) else item.parts("tags"):
        if word := " ".join(str(tag).split()):
            _apply(word, thing, item)
    charges, most = item.count("charges"), item.count("max_charges")
    if charges or most:
        thing.notes.append(f"Charges: {charges} of {max(charges, most)}")
        item.say("Its charges are a note, since an item here is gone with its last use.")
    if "carrying" in item or thing.name.startswith("Carrying "):
        item.say("It only fills a slot. Discard it when the container is put down.")
    item.report_rest("id", "carrying", "editable", "title")
    return thing


def _apply(tag: str, thing: Belonging, item: Loose) -> None:
    word = tag.lower()
    if word == "bulky":
        thing.size = "bulky"
    elif word == "petty":
        thing.size = "petty"
    elif word == "blast":
        thing.blast = True
    elif armor := _ARMOR.fullmatch(word):
        thing.armor += int(armor[1])
    elif (dice := _DICE.fullmatch(word)) and not thing.damage:
        thing.damage = dice[1].replace(" ", "")
        if dice[2]:
            thing.notes.append(f"Its damage goes straight to {dice[2].upper()}.")
            item.say(f"That its damage goes straight to {dice[2].upper()} is only a note.")
    elif word not in ("uses", "charges", "bonus defense"):  # all Armor adds up here
        thing.notes.append(tag)
        item.say(f"The tag “{tag[:40]}” is kept as a note.")
