import io
import json

import pytest

from oddtable.cli import main

PAGE = """\
### 2. Mire Toad:
5 HP, STR 12, 7 CHA, tongue (1d6 + 1d6, numb for d4 turns) or [red]sulks
- Croaks.

Hound — strong — HP: 9 | Damage: 3
"""


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")

    def run(*words, data=PAGE.encode("utf-16")):  # noqa: B008
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stopped:
            main(["statblock", *words])
        return (stopped.value.code, *capsys.readouterr())

    return run


def test_what_the_text_says(run, tmp_path):
    (file := tmp_path / "pond.md").write_text(PAGE, "cp1252")
    assert run(str(file), "--json") == run("-", "--json")
    toad, hound = json.loads(run("-", "--json")[1])
    keys = ("name", "hp", "armor", "str", "dex", "wil")
    assert [toad[key] for key in keys] == ["Mire Toad", 5, 0, 12, None, 7]
    assert toad["attacks"] == [{"name": "tongue", "damage": "d6+d6", "tags": []}]
    assert toad["notes"] == ["tongue (d6+d6, numb for d4 turns)", "or [red]sulks", "Croaks."]
    assert toad["remarks"][-1] == "Its CHA is given as WIL."
    assert (hound["attacks"], hound["notes"]) == ([], ["3 damage"])


def test_converted_and_refused_side_by_side(run):
    toad, hound = json.loads(run("-", "--game", "brighter-worlds", "--json")[1])
    assert [toad[key] for key in ("grit", "str", "dex", "wil")] == [5, "d8", "d6", "d4"]
    assert toad["line"] == "Mire Toad: 5 Grit, d8 STR, d6 DEX, d4 WIL, Tongue (d6+d6)"
    assert "Tongue: numb for d4 turns" in toad["notes"]
    assert "no creature of Brighter Worlds" in hound["refused"]


def test_for_people(run):
    code, out, err = run("-", "--game", "guard-and-control")
    rows = [" ".join(row.split()) for row in out.splitlines()]
    assert (code, err, rows[0]) == (0, "", "Name Guard Armor STR DEX CTRL Attacks")
    assert rows[2] == "Mire Toad 5 0 12 10 7 Tongue (d6+d6)"
    assert {"- or [red]sulks", "! Its CHA serves as CTRL."} <= set(rows)
    assert "! Left out. Hound has fixed damage" in out


@pytest.mark.parametrize(
    ("words", "data", "cause"),
    [
        ("no-such.md", b"", "Cannot read no-such.md"),
        ("-", b"Only prose.", "The input has no stat line"),
        ("-", b"x" * (2**20 + 1), "The limit is 1 MB"),
        ("- --game brighter-world", b"", "Did you mean 'brighter-worlds'"),
        ("- --game haunted-matter", b"Rat: 2 HP, 3 STR", "written for another game"),
    ],
    ids=range(5),
)
def test_bad_input(run, words, data, cause):
    code, out, err = run(*words.split(), "--json", data=data)
    assert (code, out) == (2, "")
    assert cause in err
