import io
import json
import sys

import pytest

from oddtable.cli import main
from oddtable.dice.sources import RandomDice
from oddtable.exchange.sheets import write_sheet
from oddtable.games import GAME_IDS, game_named
from tests.scene import Scene

FIGHT = """game = "brighter-worlds"
party = ["Ada: 4 Grit, 1 Armor, d8 STR, d6 DEX, d4 WIL, axe (d8)"]
foes = ["3x Wolf: 3 Grit, d6 STR, d8 DEX, d4 WIL, bite (d6)"]
"""


@pytest.fixture
def forecast(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("COLUMNS", "120")

    def forecast(text, options="", code=0, file=tmp_path / "fight.toml"):
        if text is not None:
            file.write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit) as stopped:
            main(["forecast", str(file), "--fights", "30", "--seed", "4", *options.split()])
        out, err = capsys.readouterr()
        assert (stopped.value.code, out if code else err) == (code, "")
        return err if code else json.loads(out) if "--json" in options else out

    return forecast


def test_json_has_the_promised_fields_and_people_get_the_same_figures(forecast):
    found = forecast(FIGHT, "--json")
    assert (found["fights"], found["seed"], found["foes"]) == (30, 4, {"Wolf": 3})
    assert found["party_wins"] + found["party"][0]["down"]["value"] == pytest.approx(1)
    assert 0.1 < found["margin"] < 0.2
    lines = [" ".join(line.split()) for line in forecast(FIGHT).splitlines()]
    assert lines[0] == "Ada against 3 × Wolf"
    assert lines[2].startswith(f"The party wins {found['party_wins']:.0%} ±")
    assert any(line.startswith(f"Average {found['rounds_mean']:.1f} ±") for line in lines)


def test_it_reads_stdin_as_windows_saves_it(forecast, monkeypatch):
    typed = io.BytesIO(FIGHT.replace("\n", "\r\n").encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(typed))
    assert forecast(None, "--json", file="-") == forecast(FIGHT, "--json")


def test_it_reads_a_fight_as_copied_from_a_web_page(forecast):
    copied = "```toml\n" + FIGHT.replace(" = ", " =\N{NO-BREAK SPACE}") + "```\n"
    assert forecast(copied, "--json") == forecast(FIGHT, "--json")


def test_what_if_a_fair_fight_and_a_transcript(forecast):
    trials = forecast(FIGHT, "--what-if wolf --json")["trials"]
    assert [each["count"] for each in trials] == [2, 3, 4]
    fair = forecast(FIGHT, "--fair wolf --risk 50 --json")["fair"]
    assert f"Up to {fair} × Wolf keeps" in forecast(FIGHT, "--fair wolf --risk 50")
    lost = forecast(FIGHT, "--json")["examples"]["lost"]
    assert forecast(FIGHT, f"--show {lost}").endswith("The party loses.\n")


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_side_may_hold_exported_sheets(forecast, tmp_path, game):
    scene, chosen = Scene(game, RandomDice(0)), game_named(game)
    scene.act(chosen.demo)
    sheet, foe = (next(iter(each.values())) for each in (scene.state.characters, scene.state.foes))
    (tmp_path / "sheet.json").write_bytes(write_sheet(chosen, scene.state, sheet))
    # A Haunted Matter foe has a tier and a damage figure, which no character has.
    rivals = {} if game == "haunted-matter" else {sheet.name: "sheet.json"}
    foes = json.dumps([chosen.intake.line(foe), *rivals.values()], ensure_ascii=False)
    found = forecast(f'game = "{game}"\nparty = ["sheet.json"]\nfoes = {foes}', "--json")
    assert [each["name"] for each in found["party"]] == [sheet.name]
    assert list(found["foes"]) == [foe.name, *rivals]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (FIGHT + "moral = false", "", "Did you mean 'morale'?"),
        (FIGHT + 'morale = "no"', "", "morale: Expected `bool`"),
        (FIGHT + 'first = "foe"', "", "Did you mean 'foes'?"),
        (FIGHT + 'tactics = "focus"', "", "Did you mean 'focus-fire'?"),
        (FIGHT + "round_limit = 0", "", "from 1 to 200"),
        (FIGHT + "[house_rules]\nsave_targt = 3", "", "Did you mean 'save_target'?"),
        (FIGHT.replace("worlds", "world"), "", "Did you mean 'brighter-worlds'?"),
        (FIGHT.replace("3x", "61x"), "", "60 fighters at most"),
        (FIGHT.replace('"3x', '"just wolves", "3x'), "", "foes, entry 1 ('just wolves')"),
        (FIGHT.replace('"Ada', '"bo.json", "Ada'), "", "There is no file"),
        (FIGHT.replace('"brighter-worlds"', "“brighter-worlds”"), "", "straight quotes"),
        (FIGHT.partition("foes")[0], "", "foes is missing"),
        (FIGHT.partition("foes")[0] + "foes = []", "", "foes is empty"),
        pytest.param(FIGHT + "#" * 300_000, "", "too big", id="big"),
        (FIGHT, "--fights 0", "from 1 to 1,000,000"),
        (FIGHT, "--what-if wolfs", "Did you mean 'Wolf'?"),
        (FIGHT, "--fair wolf --risk 100", "below 100"),
    ],
)
def test_bad_input_names_its_cause(forecast, text, options, cause):
    assert cause in forecast(text, options, code=2)
