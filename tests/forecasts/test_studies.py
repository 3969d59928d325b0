"""What is the same for every game: tallies, margins, seeds, and the GM's questions."""

from collections import deque
from pathlib import Path

import pytest

from oddtable.analysis.forecast import studies, wording
from oddtable.analysis.forecast.crew import Crew
from oddtable.analysis.forecast.matchup import match, orders_for
from oddtable.analysis.forecast.report import Figure, mean, share
from oddtable.dice.sources import RandomDice
from oddtable.errors import NotNow
from oddtable.exchange.forecast_file import from_settings
from oddtable.games import GAME_IDS, game_named
from tests.scene import Scene

ADA = "Ada: 4 Grit, 1 Armor, d8 STR, d6 DEX, d4 WIL, axe (d8)"
WOLF = "Wolf: 3 Grit, d6 STR, d8 DEX, d4 WIL, bite (d6)"


def fight(**settings):
    usual = {"game": "brighter-worlds", "party": [ADA], "foes": [f"2x {WOLF}"]}
    return from_settings(usual | settings, Path()).matchup


def last(answers):
    return deque(answers, maxlen=1)[0]


def forecast(matchup, fights=100, seed=1):
    return last(studies.forecast(matchup, seed, fights, Crew()))


def test_a_margin_reaches_the_far_end_of_wilsons_interval():
    # 20 of 100 is 0.1334 to 0.2888, and 0 of 100 is 0 to 0.0370.
    assert share(20, 100).margin == pytest.approx(0.0888, abs=1e-4)
    assert share(0, 100) == Figure(0, pytest.approx(0.0370, abs=1e-4))


def test_a_mean_counts_the_fights_that_spent_nothing():
    # 0, 0, 2, 6: the mean is 2, and the sample's variance 8.
    assert mean({2: 1, 6: 1}, 4) == Figure(2, pytest.approx(1.96 * 2**0.5))


def test_a_spread_is_folded_without_losing_a_fight():
    spread = {n: share(count, 1000) for n, count in {1: 600, 3: 398, 9: 1, 40: 1}.items()}
    rows = wording.folded(spread, 1000)
    assert {label: each.value for label, each in rows.items()} == {"1": 0.6, "2": 0, "3+": 0.4}


def test_a_seed_gives_the_same_forecast_on_any_number_of_cores():
    with Crew(2, aloof=True) as crew:
        shared = last(studies.forecast(fight(), 7, 300, crew))
    assert shared == forecast(fight(), 300, 7)
    assert shared.rounds != forecast(fight(), 300, 8).rounds


def test_the_figures_firm_up_as_the_fights_come_in():
    so_far = list(studies.forecast(fight(), 1, 300, Crew()))
    assert [each.fights for each in so_far[:3]] == [1, 5, 21]
    assert so_far[-1].fights == 300
    assert so_far[-1].margin < so_far[2].margin / 2


def test_each_sampled_fight_can_be_read_as_it_went():
    matchup = fight()
    found = forecast(matchup, 40)
    read = [studies.transcript(matchup, 1, number) for number in range(1, 41)]
    assert sum(verdict == "won" for verdict, _ in read) == round(found.party_wins * 40)
    verdict, lines = read[found.examples["lost"] - 1]
    assert verdict == "lost"
    assert any(line.text.startswith(("Ada is down", "Ada dies")) for line in lines)


def test_fights_that_hit_the_round_limit_are_counted_as_neither_won_nor_lost():
    wall = "Wall: 90 Grit, 3 Armor, d12 STR, d12 DEX, d12 WIL, pebble (d4)"
    found = forecast(fight(party=[wall], foes=[wall], round_limit=3), 10)
    assert (found.hit_round_limit, found.party_wins, found.party_loses.value) == (10, 0, 0)
    assert found.rounds_mean == 3


def test_what_if_plays_one_foe_fewer_and_one_more():
    trials = last(studies.what_if(fight(), "Wolf", 1, 200, Crew())).trials
    assert [each.forecast.foes for each in trials] == [{"Wolf": 1}, {"Wolf": 2}, {"Wolf": 3}]
    assert [each.forecast.party_wins for each in trials] == [
        forecast(fight(foes=[f"{count}x {WOLF}"]), 200).party_wins for count in (1, 2, 3)
    ]


def test_what_if_never_takes_the_last_foe_away():
    trials = last(studies.what_if(fight(foes=[WOLF]), "Wolf", 1, 5, Crew())).trials
    assert [each.count for each in trials] == [1, 2]


@pytest.mark.parametrize("percent", [0.1, 30, 60])
def test_a_fair_fight_is_the_last_count_within_the_risk(percent):
    matchup, risk = fight(morale=False), studies.risk_of("losing", percent)
    trials = last(studies.fair_fight(matchup, "Wolf", risk, 1, 100, Crew())).trials
    most = studies.most_that_is_fair(trials, risk)
    losses = {n: 1 - forecast(matchup.having("Wolf", n)).party_wins for n in range(1, most + 2)}
    assert [count for count, lost in losses.items() if lost > percent / 100] == [most + 1]


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_games_demo_can_be_forecast_with_a_foe_more(game):
    scene = Scene(game, RandomDice(0))
    scene.act(game_named(game).demo)
    matchup = match(game, scene.state, orders_for(game))
    kind, count = next(iter(matchup.kinds().items()))
    found = forecast(matchup.having(kind, count + 1), 10)
    assert found.foes == {**matchup.kinds(), kind: count + 1}
    assert found.party_wins + found.party_loses.value == pytest.approx(1)


@pytest.mark.parametrize("game", GAME_IDS)
def test_an_empty_table_has_no_fight_to_forecast(game):
    with pytest.raises(NotNow, match="none of the party"):
        match(game, game_named(game).state(), orders_for(game))


@pytest.mark.parametrize("name", ["Wolf x3", "Wolf (×3)"])
def test_a_count_may_follow_the_name(name):
    assert fight(foes=[WOLF.replace("Wolf", name)]).kinds() == {"Wolf": 3}


def test_a_name_that_looks_like_a_head_count_is_remarked_on():
    settings = {"game": "brighter-worlds", "party": [ADA], "foes": [f"d6 {WOLF}"]}
    assert "d6 Wolf: This is one fighter." in from_settings(settings, Path()).remarks[0]


def test_one_fight_in_two_hundred_is_not_called_never():
    assert wording.chance(share(1, 200)) == "<1%"


def test_a_characters_traits_and_weapons_need_no_labels():
    party, foes = ["Ila: 10 HP, Melee 3, sword, bow"], ["Wolf — HP: 7"]
    (ila,) = fight(game="haunted-matter", party=party, foes=foes).world().party
    assert (ila.traits["melee"], [each.name for each in ila.items.values()]) == (
        3,
        ["Sword", "Bow"],
    )
