"""The names in what tables store. The fixtures hold only some of them; this snapshot holds all.

A line may be added, and never taken out without a migration.
"""

import os
from pathlib import Path

from msgspec import inspect

from oddtable.games import GAME_IDS, game_named
from oddtable.table.arrivals import Arrival
from oddtable.table.door import ANYWHERE
from oddtable.table.homebrew import Brew, kinds_of
from oddtable.table.records import Entry, Table

SNAPSHOT = Path(__file__).with_name("stored_shapes.txt")


def parts_of(shape):
    """Every type within a type."""
    for name in shape.__struct_fields__:
        value = getattr(shape, name)
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, inspect.Field):
                yield part.type
            elif isinstance(part, inspect.Type):
                yield part


def records_in(shape, found):
    if isinstance(shape, inspect.StructType):
        if shape.cls in found:
            return found
        found[shape.cls] = shape
    for part in parts_of(shape):
        records_in(part, found)
    return found


def words_in(shape):
    if isinstance(shape, inspect.LiteralType):
        return list(shape.values)
    if isinstance(shape, inspect.StructType):
        return []
    return [word for part in parts_of(shape) for word in words_in(part)]


def shapes():
    """`{record or action: {name: it is required}}`. A field's fixed words count as names."""
    found = {}
    for owner, root in (
        ("table", tuple[Table, Entry, Brew, Arrival]),
        *((id, game_named(id).state) for id in GAME_IDS),
        *((id, game_named(id).portable.own_content) for id in GAME_IDS),
        *((id, e.shelf.shape) for id in GAME_IDS for e in kinds_of(game_named(id)).values()),
    ):
        for record in records_in(inspect.type_info(root), {}).values():
            name = getattr(record.cls, "__origin__", record.cls).__name__
            names = found.setdefault(f"{owner} record {name}", {})
            for field in record.fields:
                names[field.name] = field.required
                names |= {f"{field.name}={word}": False for word in words_in(field.type)}
    for owner, actions in (("table", ANYWHERE), *((id, game_named(id).actions) for id in GAME_IDS)):
        for action in actions:
            arguments = {each.name: each.required and not each.edit for each in action.parameters}
            found[f"{owner} action {action.name}"] = arguments
    return found


def breaks(pinned, now):
    for thing, names in pinned.items():
        if thing not in now:
            yield f"{thing} is gone"
            continue
        yield from (f"{thing} has lost {name}" for name in names if name not in now[thing])
        for name, required in now[thing].items():
            if required and not names.get(name):
                yield f"{thing} now requires {name}"


def read(text):
    rows = (line.partition(":") for line in text.splitlines())
    return {
        thing: {name.rstrip("!"): name.endswith("!") for name in names.split()}
        for thing, _, names in rows
    }


def written(things):
    return "".join(
        " ".join([f"{thing}:", *(name + "!" * required for name, required in names.items())]) + "\n"
        for thing, names in sorted(things.items())
    )


def test_whatever_was_stored_still_fits():
    now, pinned = read(written(shapes())), read(SNAPSHOT.read_text(encoding="utf-8"))
    assert not [*breaks(pinned, now)], "Saved tables hold these. It takes a migration."
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        SNAPSHOT.write_text(written(now), encoding="utf-8", newline="\n")
    else:
        assert now == pinned, "To store these for good, set UPDATE_TRANSCRIPTS=1."


def test_a_lost_name_and_a_new_demand_are_both_noticed():
    pinned = read("record Foe: name! hp\nrecord Zone: id!\n")
    assert [*breaks(pinned, read("record Foe: name! health tier!\n"))] == [
        "record Foe has lost hp",
        "record Foe now requires tier",
        "record Zone is gone",
    ]
