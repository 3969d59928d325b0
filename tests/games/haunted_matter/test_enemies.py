import pytest

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import (
    card,
    choices,
    corridor,
    one,
    pool,
    react,
    skirmish,
    strike,
)


def test_a_regular_enemy_uses_two_of_three_failures(scene):
    skirmish(scene)
    strike(scene, "3 2 3")
    react(scene)
    assert one(scene).hp == 6


def test_with_no_dice_and_far_away_an_enemy_defends(scene):
    corridor(scene)
    skirmish(scene, hero_has={"zone": "gate", "gear": ["shortbow"]}, zone="hall")
    scene.act("attack", character="mara", weapon="shortbow", target="wolf")
    scene.roll("4 4")
    assert not {"attack", "disarm"} & set(choices(scene, "action-1"))
    react(scene, action_1="defend")
    scene.act("attack", character="mara", weapon="shortbow", target="wolf")
    assert pool(scene) == 1


def test_a_failure_allows_damage_and_a_disarm(scene):
    skirmish(scene, hero_has={"traits": {"melee": 1}})
    strike(scene, "3")
    assert "attack" not in choices(scene, "action-2")
    react(scene, action_2="disarm")
    assert (one(scene).hp, one(scene).items, list(one(scene).conditions)) == (8, {}, ["disarmed"])


def test_a_failure_lets_an_enemy_close_two_zones_and_attack(scene):
    corridor(scene)
    skirmish(scene, hero_has={"zone": "gate", "gear": ["shortbow"]}, zone="hall")
    scene.act("attack", character="mara", weapon="shortbow", target="wolf")
    scene.roll("3 2")
    react(scene)
    assert (one(scene, "wolf").zone, one(scene).hp) == ("gate", 6)


def test_an_enemy_buys_a_maneuver_with_a_die_and_a_hit_point(scene):
    skirmish(scene)
    strike(scene, "4 2 2")
    react(scene, bought="knock-down")
    assert (one(scene, "wolf").hp, one(scene).hp) == (17, 8)
    assert "prone" in one(scene).conditions


@pytest.mark.parametrize(
    ("condition", "dice", "hp"), [("slowed", "422", 8), ("slowed", "442", 9), ("fast", "442", 6)]
)
def test_advantage_changes_the_dice_that_an_enemy_may_use(scene, condition, dice, hp):
    skirmish(scene)
    scene.act("condition.add", creature="wolf", condition=condition)
    strike(scene, " ".join(dice))
    react(scene)
    assert one(scene).hp == hp


def test_a_lone_weak_die_can_force_an_endurance_test(scene):
    skirmish(scene)
    scene.act("condition.add", creature="wolf", condition="slowed")
    strike(scene, "4 4 2")
    react(scene, action_1="strain")
    scene.roll("4 3", "endures")
    assert (one(scene).fatigue, one(scene).statuses) == (1, [])


def test_enemies_bleed_for_fatigue_and_statuses_through_armor(scene):
    foe(scene, armor=3)
    scene.act("fatigue.add", creature="wolf")
    scene.act("status.add", creature="wolf", status="physical")
    assert one(scene, "wolf").hp == 16  # 20 − 1 − 3


def test_a_huge_enemy_ignores_maneuvers_and_hits_its_whole_zone(scene):
    corridor(scene)
    hero(scene, "Borin", zone="gate")
    hero(scene, "Ilse", zone="yard")
    skirmish(scene, hero_has={"zone": "gate"}, size="huge", zone="gate")
    scene.act("maneuver", character="mara", maneuver="knock-down", target="wolf")
    scene.roll("5 2")
    react(scene)
    assert one(scene, "wolf").conditions == {}
    assert [one(scene, id).hp for id in ("mara", "borin", "ilse")] == [8, 8, 10]


@pytest.mark.parametrize(("tier", "armor", "turns"), [("weak", 0, 1), ("powerful", 2, 3)])
def test_an_enemy_hides_by_its_tier_and_armor(scene, tier, armor, turns):
    skirmish(scene, tier=tier, armor=armor)
    scene.act("foe.hide", foe="wolf")
    assert one(scene, "wolf").conditions["hidden"].turns == turns


@pytest.mark.parametrize(
    ("die", "dice", "conditions"), [(6, 3, []), (4, 2, []), (3, 2, ["frightened"])]
)
def test_a_monster_tests_the_will(scene, die, dice, conditions):
    skirmish(scene, tier="powerful", monster=True)
    scene.roll(f"{die} 2", "faces")
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert (pool(scene), list(one(scene).conditions)) == (dice, conditions)


@pytest.mark.parametrize(("main", "lands", "fatigue"), [(5, True, 0), (4, True, 1), (3, False, 0)])
def test_a_powerful_enemy_resists_on_a_low_main_die(scene, main, lands, fatigue):
    skirmish(scene, tier="powerful")
    scene.act("maneuver", character="mara", maneuver="blind", target="wolf")
    scene.roll(f"{main} 6 2")
    if main == 4:
        scene.answer("overcome")
    assert ("blinded" in one(scene, "wolf").conditions, one(scene).fatigue) == (lands, fatigue)


def pack(scene, size):
    for name in ("Ash", "Bran", "Cole", "Dirk")[:size]:
        foe(scene, name, hp=2, commander=name == "Dirk")
    hero(scene, gear=["sword"])
    scene.act("fight.start")


@pytest.mark.parametrize(("die", "left"), [(3, 0), (4, 2)])
def test_morale_is_tested_when_two_thirds_remain(scene, die, left):
    pack(scene, 3)
    scene.act("damage", creature="ash")
    scene.will_roll(die, 2)
    scene.answer("morale")
    assert len(scene.state.enemies) == left


def test_three_of_four_fight_on_unless_the_commander_fell(scene):
    pack(scene, 4)
    scene.act("damage", creature="ash")
    assert scene.questions() == []
    scene.act("damage", creature="dirk")
    assert "commander is dead" in scene.question().title


def test_the_last_enemy_yields_once_a_whole_blast_has_landed(scene):
    pack(scene, 3)
    scene.act("attack.area", character="mara", trait="aim")
    scene.roll("6 4")
    scene.answer("Who is hit")
    scene.answer("Cole is the last one")
    assert [each.state for each in scene.state.foes.values()] == ["dead", "dead", "fled"]


def test_the_clock_runs_along_the_books_example_track(scene):
    tiers = {"EA": "weak", "RA": "regular", "RB": "regular", "SA": "strong", "PA": "powerful"}
    hero(scene, gear=["sword"])
    for name, tier in tiers.items():
        foe(scene, name, tier=tier, hp=99)
    scene.act("fight.start")

    def marker(faces):
        strike(scene, faces, target="ea")
        react(scene)
        return scene.state.fight.clock.foe, scene.state.fight.clock.step

    # PA holds steps 1-4, SA 5-7, RA 8-9, RB 10-11 and EA 12.
    assert marker("2 6") == ("pa", 3)
    assert marker("1 6") == ("sa", 1)
    assert marker("4 6") == ("rb", 1)
    scene.will_roll(2)
    assert marker("2 6") == ("sa", 1)  # 13 is past the end: a random restart
    assert marker("6 6") == ("pa", 1)  # 6 × 2 + 1 wraps, and PA has not reacted this lap
    scene.act("turn.end", character="mara")
    assert card(scene)["foe"] == "ra"  # no roll counts as a 6: step 1 + 7


@pytest.mark.parametrize(
    ("dice", "target"), [("42", "borin"), ("34", "mara"), ("52", "mara"), ("4", "ilse")]
)
def test_the_first_ordinary_die_picks_the_target(scene, dice, target):
    for name in ("Mara", "Borin", "Ilse"):
        hero(scene, name, gear=["sword"], traits={"melee": len(dice)})
    foe(scene)
    scene.act("fight.start")
    strike(scene, " ".join(dice))
    assert card(scene)["target"] == target
    react(scene)


def test_a_tier_limits_traits_and_powers_and_only_a_roll_wakes_a_power(scene):
    skirmish(scene)
    assert "no traits" in str(scene.refused("foe.trait", foe="wolf", trait="swift"))
    scene.act("foe.power", foe="wolf", low=1, high=6, inflicts="slowed")
    assert "1 power at most" in str(scene.refused("foe.power", foe="wolf"))
    scene.act("turn.end", character="mara")
    react(scene)
    assert one(scene).conditions == {}
    strike(scene, "4 4 2")
    react(scene)
    assert list(one(scene).conditions) == ["slowed"]


def test_two_swords_bring_down_slaughter_hunger(scene):
    corridor(scene)
    ada = scene.join("Ada")
    for name in ("Mara", "Borin"):
        hero(
            scene,
            name,
            gear=["sword", "medium-armor"],
            traits={"melee": 4},
            zone="gate",
            holder=ada,
        )
    scene.act("foe.summon", beast="slaughter-hunger", zone="hall")
    (beast,) = scene.state.foes
    scene.act("fight.start")
    scene.roll("6 3", "Mara faces", seat=ada)
    scene.roll("6 2", "Borin faces", seat=ada)

    def blow(who, faces):
        strike(scene, faces, who, beast, ada)
        react(scene)
        return one(scene, beast).hp, one(scene).hp, one(scene, "borin").hp

    scene.act("turn.end", seat=ada, character="mara")
    react(scene)
    # It crosses two zones, and its one die of 3 + 1 pierces.
    assert (one(scene, beast).zone, one(scene).hp) == ("gate", 6)
    # Two to one, so a die deals 3. Its 4 armor stops the first four.
    assert blow("borin", "6 5 4 4") == (18, 6, 10)
    scene.will_roll(2)  # a main die of 2 in its zone gives a status: wounded
    # It takes 6 and feeds for 1. Borin's armor stops the die of 4, and the 3 pierces.
    assert blow("mara", "2 2 4 5") == (13, 6, 7)
    assert (one(scene).statuses, list(one(scene, "borin").conditions)) == (
        ["wounded"],
        ["poisoned"],
    )
    assert blow("borin", "6 5 4 4") == (1, 6, 5)  # the poison takes 2
    scene.will_roll(4)
    assert blow("mara", "6 2 2 3") == (1, 6, 5)  # it clings on
    scene.will_roll(3)
    strike(scene, "6 2 2 3", "borin", beast, ada)
    assert one(scene, beast).state == "dead"
    assert "18" not in scene.heard(ada)
    scene.act("scene.end")
    assert (one(scene).fatigue, one(scene, "borin").conditions) == (1, {})  # for 4 HP regained
