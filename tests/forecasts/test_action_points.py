"""Forecasts of Action Points: duels against their exact answer, and what each tactic does."""

from collections import Counter, defaultdict
from copy import deepcopy
from functools import cache
from math import sqrt
from typing import NamedTuple

import pytest

from oddtable.analysis.forecast import tally
from oddtable.analysis.forecast.matchup import match, orders_for
from oddtable.engine.autoplay import Memory
from oddtable.engine.fighting import TACTICS
from oddtable.errors import NotNow
from oddtable.games.action_points.tables import BESTIARY, GEAR
from oddtable.games.action_points.world import (
    SHORT,
    Creature,
    Fight,
    Held,
    HouseRules,
    Item,
    World,
)
from tests.forecasts.by_the_table import assert_as_at_the_table
from tests.games.random_play import RandomPlay

GAME = "action-points"
SCROLL = Item(name="Scroll", kind="scroll", size="petty", spells=["cinder-lash"])
TOUGH = {"hp": 99, "strength": 30}


def creature(name, *gear, **fields):
    most = {f"max_{each}": fields[each] for each in (*SHORT, "ap") if each in fields}
    made = Creature(id=name.lower(), name=name, **most | fields)
    for each in gear:
        item = deepcopy(GEAR[each].item) if isinstance(each, str) else deepcopy(each)
        item.id, item.equipped = f"{name}-{item.name}".lower(), bool(item.armor)
        made.items[item.id] = item
    return made


def beast(id):
    foe = deepcopy(BESTIARY[id].foe)
    foe.id, foe.items["attack"].id = id, "attack"
    return foe


def grimoire(*spells):
    return Item(name="Grimoire", kind="grimoire", size="bulky", spells=list(spells))


def matchup(party, foes, *tactics, rules=None, fight=None, **orders):
    world = World(house_rules=HouseRules(**rules or {}), fight=fight)
    world.characters = {each.id: each for each in party}
    for foe in foes:
        foe.role, world.foes[foe.id] = "foe", foe
    return match(GAME, world, orders_for(GAME, *tactics, **orders))


def told(fight, seed=0):
    return [line.text for line in fight.fight(seed, 0, Memory(), heard=True).play.lines]


def attacks(lines, name="Ada"):
    """Each as its weapon and its targets."""
    said = (line for line in lines if line.startswith(f"{name} (") and " with " in line)
    return [
        tuple(line.partition("(")[2].partition(" with ")[0].split(") attacks ")) for line in said
    ]


def unused(fight):
    return fight.rules.unused(fight.world(), fight.orders)


# The exact answer, from the book alone. With under 6 HP, no scar changes how a fight goes.


class Duellist(NamedTuple):
    hp: int
    strength: int
    dexterity: int
    willpower: int
    armor: int
    weapon: int


ADA, OGRE = Duellist(5, 12, 10, 9, 1, 8), Duellist(4, 13, 11, 12, 2, 6)
DOWN = None


def exceeds(score, number):
    return sum(face + score > number for face in range(1, 21)) / 20


@cache
def after_attack(strength, weapon, target, critical_dc, timid):
    """What becomes of the target. A lone foe tests morale as it comes to 0 HP."""
    ends, guard = Counter(), max(target.strength, target.dexterity)
    for die in range(1, weapon + 1):
        saved = sum(exceeds(guard, face + strength + die) for face in range(1, 21)) / 20
        damage = max(die - target.armor, 0)
        lost = max(damage - target.hp, 0)
        hurt = target._replace(hp=max(target.hp - damage, 0), strength=target.strength - lost)
        stands = (hurt.strength > 0) * exceeds(hurt.strength, critical_dc) if lost else 1
        if timid and target.hp and not hurt.hp:
            stands *= exceeds(target.willpower, 20)
        ends[target] += saved / weapon
        ends[hurt] += (1 - saved) * stands / weapon
        ends[DOWN] += (1 - saved) * (1 - stands) / weapon
    return [(end, p) for end, p in ends.items() if p]


def exactly(morale, first="", attack_ap=1, critical_dc=15):
    """The chance that Ada wins, and the mean and the variance of the rounds."""
    # The ogre has the higher WIL, and so wins a tie.
    quicker = sum(exceeds(ADA.willpower, face + OGRE.willpower) for face in range(1, 21)) / 20
    quicker = {"party": 1, "foes": 0, "": quicker}[first]
    won, ended = 0, Counter()
    for order, chance in (((0, 1), quicker), ((1, 0), 1 - quicker)):
        states, round = {(ADA, OGRE): chance}, 0
        while sum(states.values()) > 1e-6:
            round += 1
            for side in (side for side in order for _ in range(4 // attack_ap)):
                later = defaultdict(float)
                for pair, p in states.items():
                    by, timid = pair[side], morale and not side
                    ends = after_attack(by.strength, by.weapon, pair[1 - side], critical_dc, timid)
                    for end, q in ends:
                        if end is DOWN:
                            ended[round] += p * q
                            won += p * q * (not side)
                        else:
                            later[(end, by) if side else (by, end)] += p * q
                states = later
    mean = sum(round * p for round, p in ended.items())
    return won, mean, sum((round - mean) ** 2 * p for round, p in ended.items())


def duellist(name, numbers):
    fields = numbers._asdict()
    return creature(name, Item(name="Weapon", damage=f"d{fields.pop('weapon')}"), **fields)


@pytest.mark.parametrize(
    ("morale", "first", "rules"),
    [
        (False, "", {}),
        (True, "", {}),
        (False, "party", {}),
        (False, "foes", {"attack_ap": 2, "critical_dc": 25}),
    ],
)
def test_a_duel_comes_to_its_exact_answer(morale, first, rules):
    fights, sides = 700, ([duellist("Ada", ADA)], [duellist("Ogre", OGRE)])
    duel = matchup(*sides, rules=rules, morale=morale, first=first)
    counted = tally.play(duel, 1, range(fights), Memory())
    won, rounds, variance = exactly(morale, first, **rules)
    share = counted.events["won"] / fights
    mean = sum(n * times for n, times in counted.amounts["rounds"].items()) / fights
    margins = 4 * sqrt(won * (1 - won) / fights), 4 * sqrt(variance / fights)
    assert abs(share - won) < margins[0] and abs(mean - rounds) < margins[1]
    if morale or first:
        plain_won, plain_rounds, _ = exactly(False, first if rules else "")
        assert abs(share - plain_won) > margins[0] or abs(mean - plain_rounds) > margins[1]


def rich(tactic, foes=""):
    bow = Item(name="Bow", damage="d8", ranged=True, counts_ammo=True, ammo=2)
    bomb = Item(name="Bomb", damage="d8", blast=True, uses=1)
    book = grimoire("stitchlight", "slow-hour", "fog-purse")
    party = [
        creature("Ada", "sword", "shield", "brigandine", "bandages", hp=6, strength=14),
        creature("Bo", book, SCROLL, "mana-dust", "shield", hp=4, strength=6),
        creature("Cy", bow, bomb, "dagger", "sword", hp=5, dexterity=15),
        creature("Porter", "spear", role="hireling"),
    ]
    kinds = ("bridge-captain", "weir-hag", "peat-walker", "cinder-moth", "pitchfork-mob")
    return matchup(party, [beast(each) for each in kinds], tactic, foes)


@pytest.mark.parametrize("tactic", TACTICS)
def test_the_short_cuts_change_nothing(tactic):
    assert_as_at_the_table(rich(tactic, "spread-out" if tactic == "cautious" else ""), 3)


def test_it_goes_on_from_wherever_a_table_stands():
    table, forecasts = RandomPlay(GAME, 3), 0
    for tactic in TACTICS:
        for _ in range(6):
            table.step()
        try:
            fight = match(GAME, deepcopy(table.state), orders_for(GAME, tactic))
        except NotNow:
            continue
        assert_as_at_the_table(fight, 1)
        forecasts += 1
    assert forecasts >= 3


def test_a_turn_under_way_has_only_the_ap_that_is_left():
    under_way = Fight(round=7, initiative={"ada": 9, "ogre": 20}, waiting=["ada"])
    sides = [creature("Ada", "sword", ap=1, max_ap=4)], [creature("Ogre", **TOUGH)]
    fight = matchup(*sides, fight=under_way, most_rounds=1)
    assert attacks(told(fight)) == [("Sword", "Ogre")]
    assert attacks(told(fight), "Ogre") == []
    played = fight.fight(0, 0, Memory())
    assert (played.rounds, played.verdict) == (1, "undecided")


def one_round(party, foes, tactic="", **more):
    return matchup(party, foes, tactic, first="party", most_rounds=1, **more)


def dummies():
    return [creature(name, hp=hp, ap=0) for name, hp in (("Big", 99), ("Small", 60), ("Mid", 80))]


@pytest.mark.parametrize(
    ("tactic", "ada", "bo"),
    [("focus-fire", {"Small"}, {"Small"}), ("spread-out", {"Big"}, {"Small"})],
)
def test_a_tactic_picks_the_target(tactic, ada, bo):
    lines = told(one_round([creature("Ada", "sword"), creature("Bo", "sword")], dummies(), tactic))
    assert [{whom for _, whom in attacks(lines, name)} for name in ("Ada", "Bo")] == [ada, bo]


def test_blows_at_random_go_to_everyone():
    lines = told(matchup([creature("Ada", "sword")], dummies(), "at-random", most_rounds=5))
    assert {whom for _, whom in attacks(lines)} == {"Big", "Small", "Mid"}


def test_the_best_weapon_is_used_until_it_runs_out():
    bow = Item(name="Bow", damage="d10", ranged=True, counts_ammo=True, ammo=2)
    bomb = Item(name="Bomb", damage="d6", blast=True, uses=1)
    ada = creature("Ada", "dagger", "sword", bow, bomb)
    fight = one_round([ada], dummies())
    assert attacks(told(fight)) == [
        ("Bomb", "Big, Small and Mid"),
        *[("Bow", "Small")] * 2,
        ("Sword", "Small"),
    ]
    spent = fight.fight(0, 0, Memory()).fate(ada).spent
    assert {name: n for name, n in spent.items() if n} == {"Ammunition": 2, "Bomb": 1}
    assert unused(fight) == ["Ada: Dagger"]
    assert attacks(told(one_round([ada], dummies(), "all-out")))[3][0] == "Sword and Dagger"
    assert unused(one_round([ada], dummies(), "cautious")) == ["Ada: Dagger, Bow and Bomb"]


def test_a_detachment_strikes_all_but_the_fallen():
    party = [creature("Ada", **TOUGH), creature("Bo", state="critical"), creature("Cy", **TOUGH)]
    lines = told(matchup(party, [beast("pitchfork-mob")], first="foes", most_rounds=1))
    assert attacks(lines, "Pitchfork mob") == [("Forks and stones", "Ada and Cy")] * 4


def test_the_cautious_keep_an_ap_to_parry_and_run_when_hurt():
    lines = told(one_round([creature("Ada", "sword")], dummies(), "cautious"))
    assert len(attacks(lines)) == 3 and "Ada holds an action (parry)." in lines
    ada = creature("Ada", "sword", hp=1, max_hp=6, dexterity=20)
    played = one_round([ada], dummies(), "cautious").fight(0, 0, Memory())
    assert played.fate(ada)[:4] == (False, False, False, True)
    assert played.verdict == "lost"


def test_a_spell_is_cast_when_it_beats_the_weapon():
    book = grimoire("cinder-lash", "fog-purse")
    ada = creature("Ada", book, "mana-dust", "shield", strength=3)
    knight = [creature("Knight", armor=3, dexterity=1, ap=0, **TOUGH)]
    dice = {}
    for tactic in ("cautious", "focus-fire", "all-out"):
        lines = told(one_round([ada], knight, tactic))
        dice[tactic] = [line.split(" on ")[1] for line in lines if "casts Cinder Lash: " in line][
            :1
        ]
    assert dice == {
        "cautious": [],
        "focus-fire": ["2d6 dust"],
        "all-out": ["2d6 dust, then 2d6 slot"],
    }
    fight = one_round([ada], knight)
    played = fight.fight(0, 0, Memory())
    assert played.fate(ada).spent["Mana Dust"] == 2
    assert played.world.characters["ada"].items["ada-shield"].equipped
    assert unused(fight) == ["Ada: Fog Purse"]
    champion = creature("Ada", book, "mana-dust", "sword", strength=18)
    fight = one_round([champion], dummies())
    assert unused(fight) == ["Ada: Mana Dust, Cinder Lash and Fog Purse"]
    assert len(attacks(told(fight))) == 4


def test_a_scroll_is_read_unless_the_grimoire_has_its_spell():
    knight = [creature("Knight", armor=3, dexterity=1, ap=0, **TOUGH)]
    for book, read, left in (
        (grimoire(), 1, []),
        (grimoire("cinder-lash"), 0, ["Ada: Cinder Lash (Scroll)"]),
    ):
        ada = creature("Ada", book, SCROLL, "mana-dust", strength=3)
        fight = one_round([ada], knight)
        assert fight.fight(0, 0, Memory()).fate(ada).spent["Scrolls"] == read
        assert unused(fight) == left


def test_slowing_is_worth_it_only_against_a_crowd():
    ada = creature("Ada", grimoire("slow-hour"))
    crowd = [creature(f"Rat {n}", willpower=1, **TOUGH) for n in range(4)]
    assert any("casts Slow Hour" in line for line in told(one_round([ada], crowd, "all-out")))
    assert unused(one_round([ada], crowd[:2], "all-out")) == ["Ada: Slow Hour"]


def test_a_friend_who_is_down_to_half_strength_is_mended():
    ada = creature("Ada", grimoire("stitchlight"), "mana-dust")
    lines = told(one_round([ada, creature("Bo", strength=5, max_strength=12)], dummies()))
    assert "Stitchlight reaches Bo." in lines


def test_what_no_tactic_can_use_is_listed():
    held = [Held(id="held", kind="trip", trigger="", attribute="strength")]
    ada = creature("Ada", "sword", "brigandine", "bandages", "rations", held=held)
    ada.items["ada-brigandine"].equipped = False
    foes = [creature("Hag", on_critical="A curse."), beast("weir-hag")]
    assert unused(matchup([ada], foes)) == [
        "Ada: Brigandine, Bandages and a held trip",
        "Hag: its ability on critical damage",
        "Weir hag: its notes",
    ]


def test_a_fate_counts_the_scar_and_what_was_lost():
    ada = creature("Ada", hp=1, dexterity=1, strength=60, ap=0)
    walker = creature("Walker", Item(name="Grip", damage="3"), strength=99)
    walker.on_critical, walker.drains, walker.drain_die = "It chills.", "dexterity", 4
    played = matchup([ada], [walker], rules={"critical_dc": 99}).fight(0, 0, Memory())
    fate = played.fate(ada)
    assert (fate.down, fate.dead, fate.marked, played.rounds) == (True, False, True, 1)
    assert fate.spent == {"HP": 1, "STR": 2, "DEX": 1, "WIL": 0, "Fatigue": 0}


def test_free_attacks_do_not_go_on_for_ever():
    fight = one_round([creature("Ada", "sword")], dummies(), rules={"attack_ap": 0})
    assert len(attacks(told(fight))) == 4


def test_a_reinforcement_comes_unhurt():
    ogre = creature("Ogre", hp=1, max_hp=9, ap=1, max_ap=4)
    foes = matchup([creature("Ada")], [ogre]).having("Ogre", 2).world().foes.values()
    assert [(each.name, each.hp, each.ap) for each in foes] == [("Ogre", 1, 1), ("Ogre 2", 9, 4)]
