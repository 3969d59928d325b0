import json

import pytest

from oddtable.cli import main


@pytest.fixture
def odds(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")

    def odds(line, *more, code=0):
        with pytest.raises(SystemExit) as stopped:
            main(["odds", *line.split(), *more])
        out, err = capsys.readouterr()
        assert (stopped.value.code, out if code else err) == (code, "")
        return err if code else out

    return odds


def rows(text):
    return [line.split() for line in text.splitlines()]


def test_compared_rolls_have_the_json_of_each(odds):
    assert json.loads(odds("--json", "2d2 vs d4")) == {
        "rolls": [{"roll": name, **json.loads(odds(f"{name} --json"))} for name in ("2d2", "1d4")]
    }


def test_a_range_of_one_point_keeps_the_shape_of_a_range(odds):
    (only,) = json.loads(odds("haunted-matter test dice=2..2 --json"))["rolls"]
    assert only["roll"] == "haunted-matter test dice=2"


def test_a_sweep_is_a_row_for_each_point(odds):
    assert rows(odds("guard-and-control save score=9..10"))[1:] == [
        ["failure", "success"],
        ["score=9", "55.0%", "45.0%"],
        ["score=10", "50.0%", "50.0%"],
    ]


def test_compared_numbers_end_with_their_averages(odds):
    averages = rows(odds("2d6 vs d12"))[-2:]
    assert averages == [
        ["2d6", "2", "7.00", "12"],
        ["1d12", "1", "6.50", "12"],
    ]


def test_csv(odds):
    assert odds("guard-and-control save score=5 --csv").splitlines() == [
        "roll,field,value,chance,at_least,numerator,denominator",
        "guard-and-control save score=5,outcome,success,0.25,,1,4",
        "guard-and-control save score=5,outcome,failure,0.75,,3,4",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("d6 --csv --json", "not both"),
        ("d6 --cvs", "Did you mean '--csv'?"),
        ("haunted-matter test dice=5..7", "from 1 to 6"),
    ],
)
def test_bad_input_prints_nothing_and_names_the_cause(odds, line, cause):
    assert cause in odds(line, code=2)
