import csv
from fractions import Fraction

from oddtable.analysis.asking import written_question
from oddtable.analysis.spreads import as_csv, comparisons


def answer(text):
    return [(asked, asked.results()) for asked in written_question(text)]


def test_numbers_have_a_mean_and_a_chance_of_at_least():
    (totals,) = comparisons(answer("2d6 vs d12"))
    assert (totals.labels, totals.values) == (["2d6", "1d12"], [*range(1, 13)])
    assert [each.mean for each in totals.spreads] == [7, Fraction(13, 2)]
    assert totals.spreads[0].rows()[5] == ("7", Fraction(6, 36), Fraction(21, 36))


def test_many_numbers_are_told_in_runs():
    rows = comparisons(answer("d100"))[0].spreads[0].rows()
    assert (len(rows), rows[-1]) == (50, ("99 to 100", Fraction(1, 50), Fraction(1, 50)))


def test_the_faint_tail_of_an_exploding_die_folds_into_one_row():
    rows = comparisons(answer("d10!"))[0].spreads[0].rows(fold_tails=True)
    # Over 30 is 1 in 1,000, and each number from 31 on takes a tenth of that.
    assert [row.label for row in rows[-2:]] == ["35", "36 to 210"]
    assert rows[-1].chance == Fraction(5, 10_000)


def test_outcomes_run_from_worst_to_best():
    outcomes = comparisons(answer("haunted-matter attack dice=3"))[0].values
    assert outcomes == ["critical-failure", "failure", "partial", "full", "critical-success"]


def test_a_sweep_is_labelled_by_its_points():
    (outcomes,) = comparisons(answer("guard-and-control save score=9..10"))
    assert (outcomes.caption, outcomes.labels) == (
        "guard-and-control save",
        ["score=9", "score=10"],
    )
    assert [each.chances["success"] * 20 for each in outcomes.spreads] == [9, 10]


def test_a_number_and_a_die_of_one_name_are_not_compared():
    found = comparisons(
        answer(
            "brighter-worlds attack weapons=d6 grit=2 str=d6\n"
            "guard-and-control attack weapons=d6 guard=2 str=9"
        )
    )
    assert [each.numeric for each in found if each.heading == "Str"] == [False, True]
    assert [len(each.spreads) for each in found if each.heading == "State"] == [2]


def test_csv_holds_no_formula_and_no_date():
    rows = list(csv.reader(as_csv(answer('-d2 # a,"b";=1+1')).splitlines()))
    assert rows == [
        ["roll", "field", "value", "chance", "at_least", "numerator", "denominator"],
        ['\'-1d2 # a,"b",=1+1', "total", "-2", "0.5", "1.0", "1", "2"],
        ['\'-1d2 # a,"b",=1+1', "total", "-1", "0.5", "0.5", "1", "2"],
    ]
