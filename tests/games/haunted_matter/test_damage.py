import pytest

from tests.games.haunted_matter.duel import afflict, duel, fight, mara, strike, trade, wolf
from tests.games.haunted_matter.setting import foe, hero, zones


def test_one_roll_sets_the_damage_both_ways(scene):
    fight(scene)
    assert trade(scene, "4 2 2") == (2, 4)  # the book's example: one success, two failures
    assert trade(scene, "4 5 3") == (4, 2)
    assert trade(scene, "6 2 2") == (2, 0)  # on a full success the failures feed nobody


def test_an_enemy_with_a_two_handed_weapon_deals_three_a_die(scene):
    fight(scene, wolf={"damage": 3})
    assert trade(scene, "4 2 3") == (2, 6)


@pytest.mark.parametrize(
    ("tier", "taken"), [("weak", 2), ("regular", 4), ("strong", 6), ("powerful", 4 * 2 + 1)]
)
def test_its_class_caps_the_failures_that_an_enemy_uses(scene, tier, taken):
    fight(scene, traits={"melee": 6}, wolf={"tier": tier})
    assert trade(scene, "4 2 2 2 3 3") == (2, taken)


def test_one_armor_point_blocks_a_die_with_the_base_damage_on_it(scene):
    fight(scene, "sword", "light-armor", wolf={"tier": "powerful"})
    assert trade(scene, "4 2 2") == (2, 2)  # dice of 3 and 2, and the 3 is blocked


def test_an_enemys_piercing_sets_dice_aside_from_armor(scene):
    fight(scene, "sword", "heavy-armor", wolf={"piercing": 1})
    assert trade(scene, "4 2 2") == (2, 2)
    assert mara(scene).scene.armor_spent == 1


def test_unavoidable_damage_passes_armor_and_resistance(scene):
    duel(scene, "heavy-armor", resists=["physical"])
    scene.act("damage", creature="mara", amount=3, type="unavoidable")
    assert (mara(scene).hp, mara(scene).scene.armor_spent) == (7, 0)


@pytest.mark.parametrize(("lost", "fatigue"), [(3, 0), (4, 1), (7, 1), (8, 2)])
def test_every_four_hp_regained_after_a_scene_cost_a_fatigue(scene, lost, fatigue):
    fight(scene, hp=10 - lost)
    scene.act("scene.end")
    assert (mara(scene).hp, mara(scene).fatigue) == (10 - fatigue, fatigue)


def test_no_hp_comes_back_without_a_chance_to_breathe(scene):
    fight(scene, hp=2)
    scene.act("scene.end", recover=False)
    assert (mara(scene).hp, mara(scene).fatigue) == (2, 0)


def test_temporary_hp_goes_first_and_ends_with_the_scene(scene):
    fight(scene)
    scene.act("creature.scene", creature="mara", temporary_hp=3)
    assert trade(scene, "4 2 2") == (2, 1)  # 4, less 3
    scene.act("creature.scene", creature="mara", temporary_hp=5)
    scene.act("scene.end")
    assert (mara(scene).scene.temporary_hp, mara(scene).hp) == (0, 10)


def test_a_fall_from_a_mount_tires_and_topples(scene):
    hero(scene, sustains="riding")
    scene.act("fall", character="mara", stories=0)
    assert (mara(scene).fatigue, [*mara(scene).conditions]) == (1, ["prone"])
    assert mara(scene).sustains == "nothing"


@pytest.mark.parametrize(("stories", "critical_dice"), [(1, 3), (2, 2), (3, 2)])
def test_a_fall_gives_a_status_and_from_two_stories_costs_a_die(scene, stories, critical_dice):
    hero(scene)
    scene.will_roll(3)
    scene.act("fall", character="mara", stories=stories)
    assert (mara(scene).statuses, mara(scene).critical_dice) == (["mauled"], critical_dice)


@pytest.mark.parametrize(("highest", "state"), [(3, "dead"), (4, "up")])
def test_four_stories_are_a_critical_roll_that_kills_on_a_failure(scene, highest, state):
    hero(scene, fate=0)
    scene.act("fall", character="mara", stories=4)
    scene.roll(f"2 {highest}", "critical")  # three dice, less one
    assert mara(scene).state == state


def pack(scene, **mara):
    """Two foes and an ally in the yard, and a foe out of the way."""
    zones(scene, "Gate", "Yard")
    hero(scene, zone="gate", **mara)
    hero(scene, "Bram", zone="yard")
    foe(scene, zone="yard")
    foe(scene, "Boar", zone="yard")
    foe(scene, "Crow", zone="gate")
    scene.act("attack.area", character="mara", trait="aim", zone="yard")


def hp_of(scene, *ids):
    return [scene.state.creature(id).hp for id in ids]


def test_an_area_attack_rolls_two_dice_at_least(scene):
    pack(scene, traits={"aim": 1})
    scene.roll("4 5")
    assert hp_of(scene, "wolf", "boar", "crow", "bram") == [18, 18, 20, 10]


def test_spare_successes_hit_an_ally_before_any_enemy_twice(scene):
    pack(scene, traits={"aim": 4})
    scene.roll("4 5 4 4")
    scene.answer("Who is hit", **{"success-1": "boar"})
    assert hp_of(scene, "wolf", "boar", "crow", "bram") == [18, 16, 20, 8]


def test_no_enemy_is_hit_twice_while_another_is_spared(scene):
    hero(scene)
    for name in ("Wolf", "Boar", "Crow"):
        foe(scene, name)
    scene.act("attack.area", character="mara", trait="aim")
    scene.roll("4 5")
    twice = {"success-1": "crow", "success-2": "crow"}
    assert "once" in str(
        scene.refused("question.answer", question=scene.question().id, values=twice)
    )
    scene.answer(**{"success-1": "crow", "success-2": "wolf"})
    assert hp_of(scene, "wolf", "boar", "crow") == [18, 20, 18]


def test_an_area_attack_that_names_no_zone_spares_allies(scene):
    duel(scene, wolf={"vulnerable": ["magical"]})
    hero(scene, "Bram")
    scene.act("attack.area", character="mara", trait="aim", deals="magical")
    scene.roll("4 5 4")
    assert hp_of(scene, "wolf", "bram") == [12, 10]  # three dice, and one for the weakness


@pytest.mark.parametrize(("nature", "taken"), [("resists", 2), ("vulnerable", 6), ("immune", 0)])
def test_a_creatures_nature_changes_damage_of_its_type_only(scene, nature, taken):
    fight(scene, slots=14, hp=14, wolf={"deals": "magical"}, **{nature: ["magical"]})
    assert trade(scene, "4 2 2") == (2, taken)
    scene.act("damage", creature="mara", dice=2, type="physical")
    assert mara(scene).hp == 14 - taken - 4


def test_armor_blocks_magic_and_the_die_that_a_weakness_adds(scene):
    fight(scene, "sword", "medium-armor", vulnerable=["magical"], wolf={"deals": "magical"})
    assert trade(scene, "4 4 2") == (4, 0)
    assert mara(scene).scene.armor_spent == 2


def test_a_player_hears_nothing_of_a_foes_armor_resistance_or_hp(scene):
    seat = scene.join("Ann")
    fight(scene, holder=seat, wolf={"armor": 1, "resists": ["physical"], "hp": 17})
    strike(scene, "6 4 4")
    assert wolf(scene).hp == 15  # three dice, less one resisted and one blocked
    heard = scene.heard(seat)
    assert "3 successes deal 6 to Wolf, before armor." in heard
    assert not any(secret in heard for secret in ("resistant", "armor point", "17", "15"))


def test_a_player_hears_nothing_of_harm_to_a_hidden_foe(scene):
    seat = scene.join("Ann")
    duel(scene, holder=seat, wolf={"hidden": True, "armor": 1, "hp": 6})
    for condition in ("burning", "bleeding", "pushed"):
        afflict(scene, "wolf", condition)
    scene.act("damage", creature="wolf", dice=3)
    assert wolf(scene).state == "dead"  # 2 as the conditions stack, then 6 less 2 blocked
    assert "Wolf" not in scene.heard(seat)
