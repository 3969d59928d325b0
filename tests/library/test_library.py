import doctest
import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import msgspec
import pytest

import oddtable
from oddtable.cli import main

ROOT = Path(__file__).parents[2]
FIGHT = {
    "game": "brighter-worlds",
    "party": ["Ada: 4 Grit, 1 Armor, d8 STR, d6 DEX, d4 WIL, axe (d8)"],
    "foes": ["2x Wolf: 3 Grit, bite (d6)"],
}


@pytest.fixture
def printed(capsys):
    def printed(*words):
        with pytest.raises(SystemExit):
            main([*words, "--json"])
        return json.loads(capsys.readouterr().out)

    return printed


def test_the_manuals_examples_run():
    manual = str(ROOT / "docs/python-api.md")
    failed, tried = doctest.testfile(manual, module_relative=False, encoding="utf-8")
    assert not failed
    assert tried > 20


def test_it_loads_lazily_and_starts_neither_django_nor_a_process():
    script = f"""
import sys, oddtable
assert [name for name in sys.modules if name.startswith("oddtable")] == ["oddtable"]
from oddtable import *
Table("action-points").gm.act("character.random")
sys.modules["oddtable.analysis.forecast.crew"].WORTH_SHARING_SECONDS = 0
forecast({FIGHT!r}, fights=150)
assert not [name for name in sys.modules if name.startswith(("django", "multiprocessing.popen"))]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_no_other_name_is_offered():
    assert dir(oddtable) == sorted(oddtable.__all__)
    with pytest.raises(AttributeError):
        _ = oddtable.rol


@pytest.mark.parametrize("what", ["4d6kh3 # strength", "haunted-matter attack dice=2 armor=1"])
def test_it_agrees_with_the_commands(printed, what):
    rolled = oddtable.roll(what, seed=7)
    as_printed = {**rolled.result, "dice": rolled.dice, "why": rolled.why}
    assert as_printed == printed("roll", *what.split(), "--seed", "7")
    assert oddtable.roll(what, dice=rolled.dice) == rolled
    results = [{"p": str(p), **fields} for fields, p in oddtable.odds(what).results]
    assert results == printed("odds", *what.split())["results"]


def test_house_rules_and_fate_dice():
    save = "brighter-worlds save die=d6"
    assert oddtable.odds(save).of("outcome")["win"] == Fraction(2, 6)
    assert oddtable.odds(save, house_rules={"save_target": 5}).of("outcome")["win"] == Fraction(
        1, 6
    )
    assert oddtable.roll(save, dice=[5], house_rules={"save_target": 5}).result["outcome"] == "tie"
    assert oddtable.roll("3dF", dice=(-1, -1, 1)).result["total"] == -1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: oddtable.roll(""), "Say what to roll"),
        (lambda: oddtable.roll("2d6", dice=[]), "Too few"),
        (lambda: oddtable.roll("d6", dice=[7]), "cannot show 7"),
        (lambda: oddtable.odds("2d6 vs d12"), "one roll"),
        (lambda: oddtable.odds("1..3d6"), "one roll"),
        (lambda: oddtable.odds("d6").of("totl"), "Did you mean 'total'"),
        (lambda: oddtable.Table("haunted"), "Did you mean 'haunted-matter'"),
        (lambda: oddtable.Table.load(b"{}"), "not exported by oddtable"),
        (lambda: oddtable.Table("action-points").seat("seat-1"), "no seat"),
        (lambda: oddtable.Table("action-points").join(" "), "cannot be empty"),
        (lambda: oddtable.Table("action-points").gm.act("note.add", {"text": 1j}), "JSON"),
        (lambda: oddtable.forecast(FIGHT | {"morals": False}), "Did you mean 'morale'"),
        (lambda: oddtable.forecast(FIGHT, fights=0), "from 1 to"),
        (lambda: oddtable.forecast(FIGHT, cores=0), "1 or more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(oddtable.BadInput, match=cause):
        call()


def test_an_option_of_the_wrong_type_is_named():
    with pytest.raises(TypeError, match="seed must be int, not str"):
        oddtable.roll("d6", seed="1")
    with pytest.raises(TypeError, match="a face must be int"):
        oddtable.roll("2d6", dice="62")


def test_a_seed_repeats_a_table_and_what_it_hands_out_is_a_copy():
    first, second = (oddtable.Table("action-points", seed=3).gm for _ in range(2))
    for gm in (first, second):
        gm.act("character.random")
        gm.act("dice.roll", {"notation": "20d20"})
    first.view()["state"].clear()
    first.log()[0]["lines"].clear()
    assert first.view() == second.view()
    assert [e["lines"] for e in first.log()] == [e["lines"] for e in second.log()]


def test_a_loaded_table_is_whole_and_can_undo_its_past(tmp_path):
    table = oddtable.Table("action-points", name="Salt & Ash")
    ada = table.join("Ada")
    made = ada.act("character.random")
    (file := tmp_path / "table.json").write_bytes(table.export())
    again = oddtable.Table.load(file)
    assert again.export() == table.export()
    assert again.seat(ada.id).view() == ada.view()
    again.gm.act("log.undo", {"action": made["action"]})
    assert again.seat(ada.id).view()["you"]["sheets"] == []
    assert len(ada.view()["you"]["sheets"]) == 1


def test_the_gm_may_insist_and_a_removed_seat_sees_nothing():
    table = oddtable.Table("action-points")
    gm, ada = table.gm, table.join("Ada")
    made = ada.act("character.random")
    gm.act("sheet.hand", {"sheet": ada.view()["you"]["sheets"][0], "seat": "gm"})
    with pytest.raises(oddtable.Forbidden, match="would be undone too"):
        gm.act("log.undo", {"action": made["action"]})
    gm.act("log.undo", {"action": made["action"]}, insist=True)
    assert gm.view()["you"]["sheets"] == []
    gm.act("seat.remove", {"seat": ada.id})
    for look in (ada.view, ada.log, ada.actions):
        with pytest.raises(oddtable.NotYours):
            look()


def test_a_forecast_is_the_same_from_a_file_a_mapping_and_the_command(printed, tmp_path):
    file = tmp_path / "fight.toml"
    file.write_text("\n".join(f"{key} = {json.dumps(value)}" for key, value in FIGHT.items()))
    found = oddtable.forecast(file, fights=30, seed=2)
    assert found == oddtable.forecast(FIGHT, fights=30, seed=2)
    assert found.remarks == ["Wolf: Not given, and taken to be d6: STR, DEX and WIL."]
    as_json = json.loads(msgspec.json.encode(found))
    assert as_json == printed("forecast", str(file), "--fights", "30", "--seed", "2")


def test_a_table_is_forecast_as_it_stands_and_left_alone():
    table = oddtable.Table("haunted-matter", seed=1)
    table.gm.act("character.random")
    with pytest.raises(oddtable.NotNow, match="no fight"):
        oddtable.forecast(table)
    table.gm.act("foe.add", {"tier": "weak", "name": "Ghoul"})
    before = table.export()
    found = oddtable.forecast(table, fights=10)
    assert (found.fights, found.foes, len(found.party)) == (10, {"Ghoul": 1}, 1)
    assert table.export() == before
