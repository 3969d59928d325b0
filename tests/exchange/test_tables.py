import codecs
import json

import pytest
from msgspec import Struct, structs

from oddtable.errors import BadInput
from oddtable.exchange.documents import file_name
from oddtable.exchange.tables import read_table, write_table
from oddtable.games import GAME_IDS
from oddtable.table import formats
from oddtable.table.records import Entry
from tests.exchange.filling import LONG_NOTE
from tests.exchange.full import full_state, full_table
from tests.games.random_play import RandomPlay
from tests.scene import Scene


def exported(table, log):
    return write_table(table, map(formats.dump, log))


def again(file):
    saved = read_table(file)
    return write_table(saved.table, (each.data for each in saved.log))


def left_at_default(value, found):
    """`{Record.field: whether every instance has its default}`."""
    if isinstance(value, Struct):
        for field in structs.fields(value):
            name, held = f"{type(value).__name__}.{field.name}", getattr(value, field.name)
            found[name] = found.get(name, True) and (held == field.default or held in ([], {}))
            left_at_default(held, found)
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            left_at_default(each, found)
    return found


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_table_with_every_field_filled_comes_back_equal(game):
    table, log = full_table(game)
    empty = left_at_default([full_state(game), table, log], {})
    # A twin would be dropped from a sheet, and these sheets are characters.
    assert {name for name in empty if empty[name]} <= {"Mark.twin", "Creature.role"}
    file = exported(table, log)
    saved = read_table(file)
    assert saved.table == table
    assert [formats.load(each.data, Entry) for each in saved.log] == log
    assert again(file) == file
    assert json.dumps(LONG_NOTE) in json.dumps(json.loads(file)["table"]["state"])


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_table_played_at_random_comes_back_equal(game):
    play = RandomPlay(game, seed=2)
    for _ in range(25):
        play.step()
    file = exported(play.table, play.log.entries)
    assert read_table(file).table == play.table
    assert again(file) == file


@pytest.fixture(scope="module")
def file():
    """The demo, a roll that has fallen, and one that is waiting."""
    scene = Scene("haunted-matter")
    scene.act("demo.fill")
    scene.act("dice.roll", notation="2d6", faces="3 4")
    scene.act("clock.add", name="Dusk")
    scene.act("roll", character=next(iter(scene.state.characters)), trait="will")
    return exported(scene.table, scene.log.entries)


def first(mapping):
    return next(iter(mapping.values()))


def thrown(document):
    return next(entry for entry in document["log"] if "throws" in entry)["throws"][0]


def state(document):
    return document["table"]["state"]


def pending(document):
    return first(document["table"]["pending"])


DAMAGE = {
    "in version 2 of its format": lambda d: d.update(version=2, novelty=1),
    "version is missing": lambda d: d.update(version="1"),
    "A newer oddtable saved": lambda d: d["log"][0].update(version=2),
    "or from a newer oddtable": lambda d: state(d).update(novelty=1),
    "holds one character": lambda d: d.update(format="oddtable-character"),
    "not exported by oddtable": lambda d: d.clear(),
    "no game 'chess'": lambda d: d["table"].update(game="chess"),
    "log should have": lambda d: d["log"].pop(),
    "not numbered in order": lambda d: d["log"].reverse(),
    "action is far out": lambda d: d["log"][0].update(action=10**30),
    "Invalid isoformat": lambda d: d["log"][0].update(at="Tuesday"),
    "of the log. ": lambda d: thrown(d).update(faces=[3]),
    "change to day": lambda d: d["log"][0].update(changes=[{"path": ["day"], "before": "one"}]),
    "no field called 'wings'": lambda d: d["log"][0].update(changes=[{"path": ["fight", "wings"]}]),
    "NUL": lambda d: d["log"][0].update(by="a\0b"),
    "surrogate": lambda d: d["log"][0].update(by="a\ud800b"),
    "nested more than 60": lambda d: d["log"][0].update(
        args={"a": json.loads("[" * 70 + "]" * 70)}
    ),
    "seat for the GM": lambda d: d["table"]["seats"].clear(),
    "A name cannot be empty": lambda d: d["table"].update(name=" "),
    "stash is missing": lambda d: state(d)["stores"].clear(),
    "segments is 1,000,000,000": lambda d: first(state(d)["clocks"]).update(segments=10**9),
    "table.state.day should be a whole number, but is text": lambda d: state(d).update(day="one"),
    "under its own id": lambda d: first(state(d)["characters"]).update(id="other"),
    "KeyError('flying')": lambda d: first(state(d)["characters"]).update(powers=["flying"]),
    "hourglass": lambda d: state(d).update(mark={"by": "", "played": 0, "world": {"day": "x"}}),
    "no action 'dance'": lambda d: pending(d)["calls"][0].update(stage="dance"),
    "nothing left to do": lambda d: pending(d).update(calls=[]),
    "number of dice": lambda d: pending(d)["questions"][0]["hands"][0].update(count=10**9),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_is_refused_with_its_cause(file, cause):
    document = json.loads(file)
    DAMAGE[cause](document)
    with pytest.raises(BadInput) as refusal:
        read_table(json.dumps(document).encode())
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: b" ", "empty"),
        (lambda file: file[:-30], "breaks off"),
        (lambda file: file.replace(b'"log":', b'"log"'), "in line 3"),
        (lambda file: file.replace(b"Dusk", b"D\xfcsk"), "other than UTF-8"),
        (lambda file: b"[" * 1_000_000, "nested"),
        (lambda file: file.replace(b'"day":1', b'"day":' + b"9" * 5000), "out of range"),
    ],
)
def test_broken_json_is_refused(file, spoil, cause):
    with pytest.raises(BadInput, match=cause):
        read_table(spoil(file))


def test_a_file_that_windows_saved_again_is_the_same_table(file):
    assert again(codecs.BOM_UTF8 + file.replace(b"\n", b"\r\n")) == file
    assert again(json.dumps(json.loads(file), indent=2).encode("utf-16")) == file


def test_times_in_another_zone_are_stored_in_utc(file):
    document = json.loads(file)
    document["log"][0]["at"] = "2026-01-01 17:30:00+05:30"
    assert (
        '"at":"2026-01-01T12:00:00+00:00"' in read_table(json.dumps(document).encode()).log[0].data
    )


def test_undo_refuses_an_entry_whose_earlier_value_was_spoiled():
    scene = Scene("haunted-matter")
    action = scene.act("world.edit", day=4)
    entry = scene.log.entries[-1]
    entry.changes = [structs.replace(entry.changes[0], before="one")]
    assert "damaged" in str(scene.refused("log.undo", action=action))


def test_a_file_name_is_safe_on_any_system():
    assert file_name('../"Żółw"\r\n; a/b') == "oddtable-Żółw-a-b.json"
    assert file_name("🎲") == "oddtable-export.json"
    assert len(file_name("𠀀" * 120).encode()) < 255
