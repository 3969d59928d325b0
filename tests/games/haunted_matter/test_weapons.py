import pytest

from tests.games.haunted_matter.duel import (
    afflict,
    aim,
    duel,
    fight,
    mara,
    pool,
    react,
    strike,
    trade,
    wolf,
)
from tests.games.haunted_matter.setting import foe

TWO_SUCCESSES = [
    # weapon, half slots, the damage of two successes, and what is left of it by 2 armor
    ("sword", 2, 4, 0),
    ("paired-blades", 4, 4, 0),
    ("great-axe", 4, 6, 0),
    ("shortbow", 2, 4, 0),
    ("bow", 2, 4, 0),
    ("crossbow", 4, 6, 3),
    ("light-crossbow", 2, 4, 2),
    ("repeating-crossbow", 4, 4, 2),
    ("hand-crossbow", 1, 4, 0),
    ("musket", 4, 6, 6),
    ("pistol", 1, 4, 4),
]


@pytest.mark.parametrize(
    ("weapon", "size", "bare", "armored"), TWO_SUCCESSES, ids=[row[0] for row in TWO_SUCCESSES]
)
def test_each_weapon_has_the_books_size_damage_and_piercing(scene, weapon, size, bare, armored):
    duel(scene, weapon)
    foe(scene, "Knight", armor=2)
    assert mara(scene).load == size
    assert trade(scene, "6 4 2") == (bare, 0)
    if mara(scene).items[weapon].unloaded:
        scene.act("weapon.reload", character="mara", item=weapon)
    assert trade(scene, "6 4 2", target="knight") == (armored, 0)


@pytest.mark.parametrize(("weapon", "dealt"), [("sword", 2), ("great-axe", 4), ("unarmed", 2)])
def test_without_training_each_success_deals_one_less_but_one_at_least(scene, weapon, dealt):
    duel(scene, "sword" if weapon == "unarmed" else weapon, training=["bows"])
    assert trade(scene, "6 4 2", weapon) == (dealt, 0)


def test_bare_hands_deal_one_even_with_training(scene):
    duel(scene, training=["martial-arts"])
    assert trade(scene, "6 4 4", "unarmed") == (3, 0)


def test_only_a_one_handed_weapon_leaves_a_hand_for_a_shield(scene):
    duel(scene, "sword", "small-shield", "great-axe")
    scene.act("item.equip", character="mara", item="great-axe")
    trade(scene, "6 2 2", "sword")
    assert [item.id for item in mara(scene).equipped] == ["sword", "small-shield"]
    trade(scene, "6 2 2", "great-axe")
    assert [item.id for item in mara(scene).equipped] == ["great-axe"]


def test_a_flurry_adds_a_die_and_gives_up_the_full_success(scene):
    fight(scene, "paired-blades")
    assert trade(scene, "6 6 2 2", flurry=True) == (4, 4)
    assert (mara(scene).last.outcome, mara(scene).narrative_dice) == ("partial", 0)


@pytest.mark.parametrize("weapon", ["paired-blades", "shortbow", "hand-crossbow"])
def test_a_quiet_weapon_keeps_hiding_on_a_main_die_of_four_or_five(scene, weapon):
    duel(scene, weapon)
    afflict(scene, "mara", "hidden")
    for main, hidden in ((4, True), (5, True), (6, False)):
        strike(scene, f"{main} 4 2 2")
        assert ("hidden" in mara(scene).conditions) is hidden
        if mara(scene).items[weapon].unloaded:
            scene.act("weapon.reload", character="mara", item=weapon)


def test_a_quiet_weapon_does_not_hide_a_failure(scene):
    duel(scene, "shortbow", statuses=["uncertain"])
    afflict(scene, "mara", "hidden")
    strike(scene, "4 3 2 2")
    assert not mara(scene).conditions


@pytest.mark.parametrize("weapon", ["musket", "pistol"])
def test_a_firearm_always_gives_the_shooter_away(scene, weapon):
    duel(scene, weapon)
    afflict(scene, "mara", "hidden", turns=3)
    aim(scene)
    assert "stay" not in [field.name for field in scene.question().fields]
    scene.roll("5 4 2 2")
    assert not mara(scene).conditions


@pytest.mark.parametrize(("weapon", "dice"), [("bow", 2), ("shortbow", 3), ("sword", 3)])
def test_shooting_from_the_saddle_costs_a_die_except_with_a_shortbow(scene, weapon, dice):
    duel(scene, weapon, sustains="riding")
    aim(scene)
    assert pool(scene) == dice
    scene.roll([6, 2, 2][:dice])


@pytest.mark.parametrize(
    ("weapon", "mains"),
    [("crossbow", [2, 3]), ("light-crossbow", [2]), ("musket", [3]), ("bow", [])],
    ids=["crossbow", "light-crossbow", "musket", "bow"],
)
def test_the_main_die_decides_when_to_reload(scene, weapon, mains):
    duel(scene, weapon, wolf={"hp": 99})
    emptied = []
    for main in (6, 5, 4, 3, 1, 2):  # a 2 deafens a musketeer, so it comes last
        strike(scene, f"{main} 4 2")
        if mara(scene).items[weapon].unloaded:
            emptied.append(main)
            scene.act("weapon.reload", character="mara", item=weapon)
    assert sorted(emptied) == mains
    assert mara(scene).items[weapon].uses == 20 - 6
    assert ("deafened" in mara(scene).conditions) is (weapon == "musket")


def test_reloading_costs_ever_more_fatigue_or_else_the_action(scene):
    fight(scene, "pistol")
    trade(scene, "6 2 2")
    refusal = scene.refused("attack", character="mara", weapon="pistol", target="wolf")
    assert refusal.rule == "weapon.reload"
    for cost in (1, 2):
        scene.take(f"Reload Pistol ({cost} fatigue)")
        trade(scene, "6 2 2")
    scene.take("Reload Pistol (action)")
    react(scene)
    assert (mara(scene).fatigue, mara(scene).hp) == (3, 5)  # the wolf's one die deals 2
    trade(scene, "6 2 2")
    scene.act("scene.end")
    scene.act("fight.start")
    assert "Reload Pistol (1 fatigue)" in scene.offers()


def test_a_repeating_crossbow_has_three_shots_and_pushes_on_a_five(scene):
    duel(scene, "repeating-crossbow", apart=1)
    strike(scene, "4 2 2")
    strike(scene, "6 2 2")
    assert (wolf(scene).zone, mara(scene).items["repeating-crossbow"].unloaded) == ("yard", False)
    strike(scene, "5 2 2")
    scene.answer("pushed", choice="hall")
    assert (wolf(scene).zone, mara(scene).items["repeating-crossbow"].unloaded) == ("hall", True)


def test_a_bow_slows_whom_it_wounds_on_a_four_or_five(scene):
    fight(scene, "bow", wolf={"armor": 1})
    assert trade(scene, "4 2 2") == (0, 4)  # blocked, so not slowed
    assert trade(scene, "3 4 4") == (4, 2)  # wounded, but on a 3
    assert trade(scene, "5 2 2") == (2, 2)  # slowed at once: its two dice become one
    assert "slowed" in wolf(scene).conditions


def test_a_bow_splits_its_successes_but_not_onto_a_harder_target(scene):
    duel(scene, "bow")
    foe(scene, "Boar")
    foe(scene, "Crow")
    afflict(scene, "crow", "hidden")
    strike(scene, "4 4 5", split=True)
    assert [each.id for each in scene.question().fields[0].options] == ["wolf", "boar"]
    scene.answer(**{"success-3": "boar"})
    foes = scene.state.foes.values()
    assert [(each.hp, "slowed" in each.conditions) for each in foes] == [
        (16, True),
        (18, True),
        (20, False),
    ]


def test_an_improvised_weapon_breaks_on_a_hit_unless_the_main_die_is_four_or_five(scene):
    duel(scene, "broken-bottle", training=[])
    assert [trade(scene, faces)[0] for faces in ("2 2 3", "4 2 2", "5 4 2")] == [0, 2, 4]
    assert trade(scene, "6 2 2") == (2, 0)
    assert not mara(scene).items


def test_a_weapons_condition_needs_its_main_die_and_one_die_through(scene):
    fight(scene, wolf={"armor": 1})
    scene.act("item.edit", character="mara", item="sword", inflicts="bleeding")
    trade(scene, "5 2 2")
    trade(scene, "6 5 2")
    assert (wolf(scene).hp, wolf(scene).conditions) == (16, {})
    strike(scene, "5 2 2")
    assert (wolf(scene).hp, [*wolf(scene).conditions]) == (14, ["bleeding"])
    react(scene)
    assert wolf(scene).hp == 11  # its next turn is this reaction, and a 5 costs it 3


@pytest.mark.parametrize(
    ("weapon", "level", "reach"), [("bow", 2, 2), ("bow", 4, 3), ("hand-crossbow", 3, 1)]
)
def test_range_is_the_aim_level_and_three_at_most(scene, weapon, level, reach):
    duel(scene, weapon, traits={"aim": level}, apart=reach + 1)
    refusal = scene.refused("attack", character="mara", weapon=weapon, target="wolf")
    assert refusal.rule == "weapon.ranged"
    scene.act("place", creature="mara", zone="yard")
    assert trade(scene, [6, 2, 2, 3][:level]) == (2, 0)


def test_shooting_within_ones_own_zone_costs_a_die(scene):
    duel(scene, "bow", apart=0)
    assert trade(scene, "6 4") == (4, 0)


def test_a_throw_reaches_only_the_next_zone_and_leaves_the_weapon_there(scene):
    duel(scene, "javelin", apart=0)
    for zone in ("gate", "hall"):
        scene.act("place", creature="wolf", zone=zone)
        refusal = scene.refused("attack", character="mara", weapon="javelin", target="wolf")
        assert refusal.rule == "weapon.thrown"
    scene.act("place", creature="wolf", zone="yard")
    assert trade(scene, "6 4 2") == (4, 0)
    assert (mara(scene).items, scene.state.dropped["javelin"].zone) == ({}, "yard")


def test_a_weapon_not_made_for_it_is_thrown_with_one_die(scene):
    duel(scene, "great-axe", apart=1)
    aim(scene, thrown=True)
    scene.roll("6")
    assert wolf(scene).hp == 17
    scene.refused("attack", character="mara", weapon="unarmed", target="wolf", thrown=True)
