import pytest

from oddtable.games.brighter_worlds.world import Item
from tests.games.brighter_worlds.setting import foe, hero, now


def attack(scene, who="ada", weapons=("axe",), targets=("wolf",), **more):
    scene.act("attack", creature=who, weapons=list(weapons), targets=list(targets), **more)


def test_a_sides_attacks_are_pooled_and_only_the_highest_die_counts(scene):
    hero(scene, gear=["axe"])
    hero(scene, "Bo", gear=["rapier", "stiletto"])
    foe(scene, grit=9, armor=1)
    scene.act("fight.start")
    attack(scene)
    attack(scene, "bo", ["rapier", "stiletto"])
    assert not scene.questions()
    scene.act("turn.end")
    scene.roll("4 2 6")
    assert (now(scene, "wolf").grit, scene.state.fight.turn) == (4, "foes")
    start = scene.state.time
    scene.act("turn.end")
    assert (scene.state.fight.round, scene.state.time - start) == (2, 10)


def test_a_turn_holds_one_move_and_one_action_on_ones_own_side(scene):
    hero(scene, gear=["axe"])
    foe(scene)
    scene.act("fight.start")
    scene.act("turn.move", creature="ada")
    assert scene.refused("turn.move", creature="ada").rule == "combat.turn"
    scene.act("save", creature="ada", attribute="dexterity")
    scene.roll("5", action=True)
    assert scene.refused("attack", creature="ada").rule == "combat.turn"
    assert scene.refused("attack", creature="wolf").rule == "combat.side-turns"


def test_initiative_gives_winners_an_opening_turn_and_ties_half_of_one(scene):
    for name in ("Ada", "Bo", "Cy"):
        hero(scene, name)
    foe(scene)
    foe(scene, "Hawk", dexterity="d10")
    scene.will_roll(3)
    scene.act("fight.start", first="unclear")
    for face, name in (("4", "Ada"), ("3", "Bo"), ("2", "Cy")):
        scene.roll(face, name)
    for id in ("ada", "bo"):
        scene.act("turn.move", creature=id)
    scene.act("turn.act", creature="ada")
    for id in ("bo", "cy"):
        assert scene.refused("turn.act", creature=id).rule == "combat.initiative"
    scene.act("turn.end")
    assert (scene.state.fight.round, scene.state.fight.turn) == (1, "foes")


@pytest.mark.parametrize(
    ("position", "maneuver", "faces", "left"),
    [
        ("enhanced", "", "3 11", 9),
        ("impaired", "", "4", 16),
        ("normal", "trip", "4", 16),
        ("enhanced", "trip", "8", 12),
    ],
)
def test_position_and_maneuvers_set_the_dice(scene, position, maneuver, faces, left):
    hero(scene, gear=["axe"])
    foe(scene, grit=20)
    attack(scene, position=position, maneuver=maneuver)
    assert [hand.sides for hand in scene.question().hands] == {9: [8, 12], 16: [4], 12: [8]}[left]
    scene.roll(faces)
    assert now(scene, "wolf").grit == left


def test_a_resisted_maneuver_is_a_contested_save(scene):
    hero(scene, gear=["axe"])
    foe(scene)
    attack(scene, maneuver="shove", contest="strength")
    scene.roll("1")
    scene.will_roll(2)
    scene.roll("3", "saves with STR against Wolf")
    assert now(scene).last_save.outcome == "win"


def test_a_blast_rolls_for_each_target_and_spends_one_piece(scene):
    hero(scene, gear=["firepot", "axe"])
    both = [foe(scene, grit=6), foe(scene, "Rat", grit=6)]
    assert (
        scene.refused("attack", creature="ada", weapons=["axe"], targets=both).rule
        == "combat.blast"
    )
    attack(scene, weapons=["firepot"], targets=both)
    scene.roll("2")
    scene.roll("6")
    assert [now(scene, id).grit for id in both] == [4, 0]
    assert list(now(scene).items) == ["axe"]


def test_arrows_are_counted_only_in_a_shortage(scene):
    hero(scene, gear=["bow", Item(id="arrow", name="Arrows", kind="ammunition", uses=1)])
    for left in (1, 0):
        attack(scene, weapons=["bow"], targets=[])
        scene.roll("3")
        assert len(now(scene).items) == 1 + left
        scene.act("ammunition")
    assert scene.refused("attack", creature="ada", weapons=["bow"]).rule == "combat.ammo"


def test_armor_three_and_a_shield_let_two_of_five_through(scene):
    hero(scene, armor=3, grit=5, gear=["shield"])
    foe(scene, gear=["rapier"])
    attack(scene, "wolf", ["rapier"], ["ada"])
    assert scene.odds("Damage") == {"0": "1/2", "1": "1/6", "2": "1/6", "3": "1/6"}
    scene.roll("5")
    assert now(scene).grit == 3


def test_a_bulky_weapon_leaves_no_hand_for_a_shield(scene):
    hero(scene, gear=["longsword", "shield"])
    attack(scene, weapons=["longsword"], targets=[])
    scene.roll("1")
    scene.act("damage", creature="ada", amount="3")
    assert (now(scene).grit, scene.questions()) == (0, [])


@pytest.mark.parametrize(("damage", "faces", "dealt"), [("d8+d8", "3 7", 7), ("d6+1", "4", 5)])
def test_two_dice_keep_the_higher_and_a_bonus_adds(scene, damage, faces, dealt):
    hero(scene, gear=[Item(id="axe", name="Blades", damage=damage)])
    foe(scene, grit=10)
    attack(scene)
    scene.roll(faces)
    assert now(scene, "wolf").grit == 10 - dealt


def test_morale_is_tested_once_when_a_wound_and_a_fall_coincide(scene):
    hero(scene, gear=["axe"])
    hero(scene, "Bo", gear=["axe"])
    for name in ("Wolf", "Cub", "Elder"):
        foe(scene, name)
    scene.act("fight.start")
    attack(scene)
    attack(scene, "bo", targets=["cub"])
    scene.act("turn.end")
    scene.will_roll(1)
    scene.roll("8")
    scene.will_roll(6, 3, 4)  # the cub's graze, then its morale and the elder's
    scene.roll("4")
    assert [each.state for each in scene.state.revealed] == ["incapacitated", "fled", "standing"]
    attack(scene, "elder", [], ["ada"])
    assert scene.state.fight.declared["elder"].position == "impaired"


def test_the_gm_tests_morale_when_the_tide_turns_or_a_hireling_balks(scene):
    scene.act("companion.add", name="Porter")
    (porter,) = scene.state.characters
    scene.will_roll(2, 9)
    scene.act("morale", npcs=[porter], cause="fear", position="enhanced")
    assert now(scene, porter).last_save.outcome == "win"
    foe(scene)
    scene.act("fight.start")
    scene.will_roll(3)
    scene.act("morale")
    assert now(scene, "wolf").state == "fled"


def test_undo_brings_back_a_removed_foe_with_its_gear_and_its_attack(scene):
    hero(scene)
    foe(scene, gear=["axe"])
    scene.act("fight.start", first="foes")
    attack(scene, "wolf", targets=["ada"])
    before = scene.state
    scene.act("log.undo", action=scene.act("creature.remove", creature="wolf"))
    assert scene.state == before


def test_the_gm_rallies_one_who_fled_and_clears_away_the_beaten(scene):
    for name, state in (("Wolf", "fled"), ("Cub", "fled"), ("Elder", "dead")):
        foe(scene, name, state=state)
    foe(scene, "Ghost", state="dead", hidden=True)
    scene.act("morale.rally", npc="wolf")
    scene.refused("morale.rally", npc="elder")
    scene.act("foe.clear")
    assert list(scene.state.foes) == ["wolf", "ghost"]
