"""Bestiaries in JSON: lists of flat objects, as Kettlewright and the Brighter Worlds app keep."""

import json
import re
from collections.abc import Iterator
from typing import Any

from oddtable.engine.statblock import NAMELESS, StatBlock
from oddtable.errors import BadInput
from oddtable.exchange.statblocks.figures import POOLS, label_of
from oddtable.exchange.statblocks.markup import read_lines
from oddtable.exchange.statblocks.names import UNNAMED
from oddtable.exchange.statblocks.notes import read_notes
from oddtable.exchange.statblocks.stat_lines import read_stat_line

_TITLES = {"notes": "", "traits": "", "description": "", "found": "Often Found: "}


def read_bestiary(text: str) -> list[StatBlock]:
    try:
        return [_block(entry) for entry in _entries(json.loads(text))]
    except json.JSONDecodeError as error:
        raise BadInput(f"The JSON is damaged at line {error.lineno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise BadInput("The JSON is nested too deeply, or holds too long a number.") from None


def _entries(data: object) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict) and any(
        label_of(key) in POOLS and not isinstance(value, dict | list) for key, value in data.items()
    ):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _entries(each)


def _block(entry: dict[str, Any]) -> StatBlock:
    # Beside Grit, a score is the size of a die.
    sizes = any(label_of(key) == "Grit" for key in entry)
    name, notes = "", []
    attacks: list[str] = []
    figures: list[str] = []
    unread: list[str] = []
    for key, value in entry.items():
        label, values = label_of(key), value if isinstance(value, list) else [value]
        if value in (None, "") or key == "id":
            continue
        if key.lower() == "name":
            name = _words(value)
        elif label:
            words = _words(value).removesuffix(".0")
            die = sizes and label not in (*POOLS, "Armor") and words.isdecimal()
            figure = f"{label}: {'d' * die}{words}"
            (figures if re.match(r"d?\d{1,4}\b", words) else unread).append(figure)
        elif key.lower() in ("attack", "attacks"):
            attacks += map(_attack, values)
        else:
            title = _TITLES.get(key.lower(), f"{_words(key).capitalize()}: ")
            notes += [title + words for each in values if (words := _words(each))]
    stat = read_stat_line(", ".join([*figures, *attacks]), insist=True)
    if not stat or stat.before:
        raise BadInput(f"{name[:60] or 'An entry'} has no numbers that can be read.")
    block = stat.block
    block.name, block.source = name or NAMELESS, json.dumps(entry, indent=2)
    block.notes += unread + notes
    block.unread += unread
    block.guesses += [] if name else [UNNAMED]
    read_notes(block, notes)
    return block


def _attack(attack: object) -> str:
    if not isinstance(attack, dict):
        return _words(attack)
    damage = attack.get("damage") or ""
    parts = (
        f"d{damage}" if str(damage).isdecimal() else damage,
        attack.get("blast") and "blast",
        attack.get("desc"),
    )
    return f"{_words(attack.get('name', ''))} ({', '.join(_words(p) for p in parts if p)})"


def _words(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return " ".join(line.text for line in read_lines(text))
