import json
import subprocess
import sys
from collections import namedtuple
from fractions import Fraction

import pytest

import oddtable
from oddtable.cli import main

Done = namedtuple("Done", "code out err")


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")

    def run(line, *more):
        with pytest.raises(SystemExit) as stopped:
            main([*line.split(), *more])
        return Done(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def data(run):
    def data(line, *more):
        done = run(line, *more, "--json")
        assert (done.code, done.err) == (0, "")
        return json.loads(done.out)

    return data


def test_the_version(run):
    assert run("--version") == (0, f"oddtable {oddtable.__version__}\n", "")


def test_notation_with_real_dice(data):
    assert data("roll 2d6-d4+1 --dice 6,2,3", "# Żółć 🎲") == {
        "total": 6,
        "comment": "Żółć 🎲",
        "dice": [6, 2, 3],
        "why": ["2d6-1d4+1 = 6", "2d6 rolled 6 2", "1d4 rolled 3"],
    }


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("3d10xo", "10,10,4,2,3", 29),
        ("4df+1", "-1,0,1,1", 2),
        ("dFr", "-,+", 1),
        ("MAX (d6, d8)", "2,7", 7),
    ],
)
def test_notation_with_modifiers(data, notation, faces, total):
    assert data(f"roll {notation} --dice {faces}")["total"] == total


def test_people_see_which_dice_count(run):
    assert run("roll 2d6!kh2 --dice 6,1,3").out.startswith("d6 [6!] (1) [3]\n2d6!kh2 = 9\n")
    assert "5d6cs>4" in run("roll 5d6>4").out
    assert "5d6cs>4" in run("odds 5d6>4").out


def test_the_average_may_be_negative_or_huge(run):
    assert run("odds -d2/4+d2-1").out.endswith("Average -0.50\n")
    assert run("odds d2" + "*1000000" * 60).code == 0


def test_notation_may_start_with_a_minus(data):
    assert data("roll -2+d6 --dice 1")["total"] == -1


@pytest.mark.parametrize("roll", ["8d20", "9d3!rr1+4dF", "haunted-matter attack dice=6 madness=2"])
def test_a_seed_repeats_a_roll_and_so_do_its_faces(data, roll):
    first = data(f"roll {roll} --seed 0")
    assert data(f"roll {roll} --seed 0") == first
    assert data(f"roll {roll} --seed 1")["dice"] != first["dice"]
    assert data(f"roll {roll} --dice", ",".join(map(str, first["dice"]))) == first


def test_a_comment_is_not_markup(run):
    assert "[bold]axe[/oops] :smile:" in run("roll d6", "# [bold]axe[/oops] :smile:").out


def test_the_odds_of_notation(data):
    assert data("odds 2d2+1") == {
        "results": [{"p": "1/4", "total": 3}, {"p": "1/2", "total": 4}, {"p": "1/4", "total": 5}]
    }


def test_a_chart_gives_each_chance_and_the_average(run):
    rows = [line.split() for line in run("odds 2d6").out.splitlines()]
    assert ["7", "16.7%", "1/6", "58.3%", "█" * 28] in rows
    assert rows[-1] == ["Average", "7.00"]


def test_a_long_chart_groups_its_rows_and_rounds_nothing_to_certain(run):
    chart = run("odds 100d6").out
    assert ["100", "to", "293", "<0.1%", "100.0%"] in [line.split() for line in chart.splitlines()]
    assert chart.count("100.0%") == 1


def test_a_quick_roll_with_real_dice(data, run):
    result = data("roll haunted-matter test dice=3 --dice 2,6,4")
    assert (result["outcome"], result["dice"]) == ("full", [2, 6, 4])
    assert result["why"]
    assert all(isinstance(line, str) for line in result["why"])
    assert "Outcome: full" in run("roll haunted-matter test dice=3 --dice 2,6,4").out


def test_a_house_rule_is_checked_against_its_range(run):
    assert run("odds haunted-matter test dice=1 --rule madness_limit=4").code == 0
    assert "from 1 to 6" in run("odds haunted-matter test dice=1 --rule madness_limit=7").err


def test_the_odds_of_an_attack_are_a_joint_distribution(data, run):
    results = data("odds haunted-matter attack dice=3 armor=1")["results"]
    assert sum(Fraction(each["p"]) for each in results) == 1
    assert {tuple(each) for each in results} == {("p", "outcome", "dealt", "taken")}
    chart = run("odds haunted-matter attack dice=3 armor=1").out
    assert all(heading in chart for heading in ("Outcome", "Dealt", "Taken"))


def test_rules_are_searched_by_their_words(data, run):
    every, found = data("rules haunted-matter"), data("rules haunted-matter main die")
    assert 0 < len(found) < len(every)
    assert set(found[0]) == {"id", "chapter", "title", "summary", "gm_only"}
    assert found[0]["title"] in run("rules haunted-matter main die").out
    assert data("rules haunted-matter spaceship") == []
    assert "Did you mean" in run("rules haunted-matter splintre").out


def test_help_lists_a_quick_rolls_keys(run):
    assert "weapon=one-handed" in run("roll --help").out
    only_test = run("odds haunted-matter test -h").out
    assert "madness=0" in only_test
    assert "weapon=" not in only_test


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rol 2d6", "Did you mean 'roll'"),
        ("--port 70000", "65535"),
        ("roll", "Say what to roll"),
        ("roll 2d6 --jsno", "Did you mean '--json'"),
        ("roll 2d6 d8", "'d8' at position 5"),
        ("roll 2d6 --seed x", "--seed"),
        ("roll 2d6 --dice 1", "Too few dice"),
        ("roll 2d6 --dice 1,2,3", "Too many dice"),
        ("roll 2d6 --dice 1,7", "cannot show 7"),
        ("roll 2d6 --dice 1,x", "'x' is not a die face"),
        ("roll 2d6 --rule a=b", "no house rules"),
        ("odds 100d1000", "too long"),
        ("odds 2d6 --dice 1,2", "no option '--dice'"),
        ("odds haunted-mater test dice=1", "Did you mean 'haunted-matter'"),
        ("odds haunted-matter dice=1", "test, attack"),
        ("odds haunted-matter atack dice=1", "Did you mean 'attack'"),
        ("odds haunted-matter test", "dice is missing."),
        ("odds haunted-matter attack dice=1 weapon=sword", "two-handed"),
        ("odds haunted-matter test 3", "name=value"),
        ("odds haunted-matter test dice=1 dice=2", "twice"),
        ("odds haunted-matter test dice=many", "whole number"),
        ("odds haunted-matter test dice=1 madnes=1", "Did you mean 'madness'"),
        ("odds haunted-matter test dice=1 --rule nonsense=true", "no house rule 'nonsense'"),
        ("odds haunted-matter attack dice=1 weapon=crosbow", "Did you mean 'crossbow'"),
        ("roll haunted-matter test dice=2 madness=1 --dice 1,2", "Too few dice"),
        ("rules hunted-matter", "Did you mean 'haunted-matter'"),
    ],
)
def test_bad_input_names_its_cause(run, line, cause):
    done = run(line)
    assert (done.code, done.out) == (2, "")
    assert cause in done.err


def test_rolling_needs_no_django_and_no_unicode_console(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    words = ["odds", "haunted-matter", "test", "dice=2"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "oddtable", *words],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "####" in done.stdout
    assert "oddtable.games" in done.stderr
    assert "django" not in done.stderr
