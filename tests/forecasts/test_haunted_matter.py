"""Forecasts in Haunted Matter, against exact answers and against the table."""

from functools import cache
from math import sqrt
from statistics import fmean, stdev

import pytest

from oddtable.engine.autoplay import Memory
from oddtable.engine.fighting import TACTICS
from oddtable.games.haunted_matter.records.prep import FightPlan, Preparation, Prepared
from oddtable.games.haunted_matter.world import FoePower, HouseRules, Scene
from tests.forecasts.by_the_table import assert_as_at_the_table
from tests.forecasts.haunted_fighters import GAME, beast, between, foe, hero, match_of, row, story
from tests.games.random_play import RandomPlay


def exact_duel(hp, wolves, morale):
    """From the book alone: the chance to win, and the mean rounds.

    The hero rolls one die, deals 2, and has one critical die. Each wolf is regular, and deals 2.
    An odd HP never comes to exactly 0, and one die makes no critical success or failure.
    """

    def reactors(marker, main, count):
        """Each (chance, who reacts, where the clock's marker stops). A wolf has two steps."""
        if count == 1:
            return [(1, 0, 0)]
        if (step := marker + main + 1) <= 2 * count:
            return [(1, (step - 1) // 2, step)]
        return [(1 / count, wolf, 2 * wolf + 1) for wolf in range(count)]

    def bitten(hp, critical):
        if hp > 2:
            return [(1, hp - 2, critical)]
        return [(1 / 2, 1, 0)] if critical else []

    @cache
    def onward(hp, critical, wolves, guarded, marker):
        won, rounds = 0, 1
        for main in range(1, 7):
            left = wolves if main < 4 else tuple(w for w in (wolves[0] - 2, *wolves[1:]) if w > 0)
            if not left or (morale and len(left) < len(wolves) == 2):  # the last one yields
                won += 1 / 6
                continue
            full = main == 6 and not guarded  # at a disadvantage, a lone die counts as 5 at most
            for p, wolf, stops in reactors(marker, main, len(left)):
                for q, *after in bitten(hp, critical) if main < 4 else [(1, hp, critical)]:
                    # An action with no die to spend on it goes on guarding.
                    wins, more = onward(*after, left, wolf == 0 and not full, stops)
                    won, rounds = won + p * q * wins / 6, rounds + p * q * more / 6
        return won, rounds

    return onward(hp, 1, wolves, False, 0)


def sampled(matchup, fights):
    memory = Memory()
    played = (matchup.fight(7, number, memory) for number in range(fights))
    return zip(*((each.verdict == "won", each.rounds) for each in played), strict=True)


@pytest.mark.parametrize(("wolves", "morale"), [((5,), True), ((4, 4), True), ((4, 4), False)])
def test_a_duel_agrees_with_its_markov_chain(wolves, morale):
    mara = hero("Mara", "sword", melee=1, hp=5, critical_dice=1, scene=Scene(scarred=True))
    pack = [foe(f"Wolf {number}", hp) for number, hp in enumerate(wolves)]
    fights = 400
    wins, rounds = sampled(between(mara, *pack, morale=morale), fights)
    won, mean_rounds = exact_duel(5, wolves, morale)
    assert abs(fmean(wins) - won) < 4 * sqrt(won * (1 - won) / fights)
    assert abs(fmean(rounds) - mean_rounds) < 4 * stdev(rounds) / sqrt(fights)


def test_a_house_rule_moves_the_result():
    def share_won(ongoing_damage):
        viper = foe("Viper", 8, damage=1, powers=[FoePower(1, 5, inflicts="bleeding")])
        rules = HouseRules(ongoing_damage=ongoing_damage)
        wins, _ = sampled(between(hero("Mara", "sword", melee=2), viper, house_rules=rules), 60)
        return fmean(wins)

    assert share_won(0) > share_won(10) + 0.25


def rich_fight(tactic, edition="full-rules"):
    return between(
        hero("Mara", "great-axe", "medium-armor", powers=["berserker", "swing", "unyielding"]),
        hero("Borin", "sword", "small-shield", "elixir-healing", powers=["medic", "defender"]),
        hero("Ila", "crossbow", "javelin", powers=["hunter", "finesse", "supportive"]),
        hero("Oss", "scroll", powers=["mage", "summoner"], arcana=3),
        foe("Ogre", 18, tier="powerful", monster=True, powers=[FoePower(1, 4, maneuver="grapple")]),
        foe("Thief", 7, powers=[FoePower(1, 5, maneuver="disarm")]),
        foe("Archer", 7, range=2),
        beast("mob"),
        tactic=tactic,
        zones=row("Gate", "Yard", "Hall"),
        house_rules=HouseRules(edition=edition),
        most_rounds=4,
    )


@pytest.mark.parametrize("tactic", TACTICS)
def test_the_short_cuts_change_nothing(tactic):
    assert_as_at_the_table(rich_fight(tactic), 1)


def test_nor_do_they_in_the_older_edition():
    assert_as_at_the_table(rich_fight("all-out", "cheat-sheet"), 1)


def test_nor_among_plain_fighters():
    pack = [foe(f"Wolf {number}", 7) for number in range(3)]
    assert_as_at_the_table(between(hero("Mara", "sword"), hero("Ila", "bow"), *pack), 3)


def test_it_goes_on_from_an_attack_that_was_dropped_halfway():
    table = RandomPlay(GAME, 0)
    mara = table.state.party[0]
    table.act("attack", character=mara.id, weapon="unarmed", target=table.state.enemies[0].id)
    matchup = match_of(table.state, most_rounds=3)
    assert matchup.world().fight.begun == [mara.id]
    assert_as_at_the_table(matchup, 2)


def test_the_round_limit_leaves_it_undecided():
    matchup = between(hero("Mara", "sword"), foe("Post", 999, damage=0), most_rounds=3)
    fight = matchup.fight(0, 0, Memory())
    assert (fight.verdict, fight.rounds) == ("undecided", 3)


@pytest.mark.parametrize(("fate", "dead", "spent"), [(1, False, 1), (0, True, 0)])
def test_the_fallen_die_unless_fate_saves_them(fate, dead, spent):
    matchup = between(hero("Mara", "sword", melee=1, fate=fate), foe("Giant", 999, damage=30))
    fight = matchup.fight(0, 0, Memory())
    result = fight.fate(matchup.world().characters["mara"])
    assert (fight.verdict, result.down, result.dead) == ("lost", True, dead)
    assert result.spent.get("Fate points", 0) == spent


def test_foes_go_first_by_surprising_the_party():
    def opening(first):
        return story(between(hero("Mara", "sword"), foe("Wolf", 7), first=first))[0]

    assert opening("foes") == "A fight begins. The party is caught off guard."
    assert opening("party") == "A fight begins."


def test_each_fight_of_a_prepared_scene_rolls_its_own_fear():
    horror = foe("Horror", 18, tier="powerful", monster=True)
    plan = FightPlan("The pit", surprised=True, foes=[horror])
    prep = Preparation({"pit": Prepared("pit", fight=plan), "inn": Prepared("inn", "The inn")})
    matchup = between(hero("Mara", "sword"), prep=prep, scene="pit", most_rounds=1)
    stories = [story(matchup, number) for number in range(8)]
    assert all("caught off guard" in each[0] for each in stories)
    assert len({line for each in stories for line in each if "faces Horror" in line}) > 2
    assert matchup.having("Horror", 3).kinds() == {"Horror": 3}


def test_hidden_foes_come_on_only_if_no_other_is_in_sight():
    mara, lurker = hero("Mara", "sword"), foe("Lurker", 7, hidden=True)
    assert between(mara, lurker).kinds() == {"Lurker": 1}
    assert between(mara, lurker, foe("Wolf", 7)).kinds() == {"Wolf": 1}
