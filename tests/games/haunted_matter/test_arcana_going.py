"""Arcana that move, hide or dissolve their bearer."""

from oddtable.games.haunted_matter.lasting import under
from tests.games.haunted_matter.bearers import bearer, refusal, use
from tests.games.haunted_matter.setting import foe, zones
from tests.games.haunted_matter.skirmish import corridor, one, pool, react, strike
from tests.games.haunted_matter.terrain import lay_out, move, settle


def pass_turn(scene):
    scene.act("turn.end", character="mara")
    react(scene, action_1="nothing")


def fight(scene, *slugs, wolf="crypt", **mara):
    corridor(scene)
    bearer(scene, *slugs, zone="gate", gear=["sword"], **mara)
    foe(scene, zone=wolf)
    scene.act("fight.start")


def unseen(scene):
    return "invisible" in one(scene).conditions


def test_4_sticky_soles_give_three_turns_on_walls(scene):
    fight(scene, "sticky-soles")
    use(scene, "sticky-soles")
    scene.act("height", creature="mara", to="wall")
    assert (one(scene).footing.layer, one(scene).fatigue) == ("wall", 1)
    for _ in range(3):
        pass_turn(scene)
    assert one(scene).footing.layer == "wall"
    pass_turn(scene)
    assert one(scene).footing.layer == "ground"


def test_5_boots_of_mobility_dart_without_the_action(scene):
    fight(scene, "boots-of-mobility")
    scene.take("Mobile: dart (1 fatigue)", zone="hall")
    mara = one(scene)
    assert (mara.zone, mara.turn.acted, mara.scene.next_roll) == ("hall", False, [])


def test_5_boots_of_mobility_ignore_the_zone_once_a_scene(scene):
    lay_out(scene, a="obscured")
    bearer(scene, "boots-of-mobility", zone="a", gear=["bow"])
    foe(scene, zone="c")
    scene.act("fight.start")
    use(scene, "boots-of-mobility")
    scene.act("attack", character="mara", weapon="bow", target="wolf")
    assert pool(scene) == 2
    scene.roll("6 2")
    settle(scene)
    assert "once per scene" in refusal(scene, "boots-of-mobility")
    scene.act("attack", character="mara", weapon="bow", target="wolf")
    assert pool(scene) == 1


def test_6_cloak_of_shifting_leaps_four_zones(scene):
    zones(scene, *"ABCDEF")
    bearer(scene, "cloak-of-shifting", zone="a")
    use(scene, "cloak-of-shifting")
    assert [each.id for each in scene.question().fields[0].options] == [*"bcde"]
    scene.answer(choice="e")
    assert (one(scene).zone, one(scene).fatigue, one(scene).splinters) == ("e", 2, 1)


def test_6_cloak_of_shifting_needs_a_gap_in_a_wall(scene):
    seat = scene.join("Ann")
    lay_out(scene, a={"walls": ["east"]})
    bearer(scene, "cloak-of-shifting", zone="a", holder=seat)
    use(scene, "cloak-of-shifting", first=False, seat=seat)
    scene.answer(choice="b", seat=seat)
    scene.answer("gap", choice="no")
    assert (one(scene).zone, one(scene).fatigue, one(scene).splinters) == ("a", 0, 0)


def test_58_winged_armor_flies_for_four_turns_with_this_one(scene):
    fight(scene, "winged-armor")
    use(scene, "winged-armor")
    assert (one(scene).sustains, one(scene).fatigue) == ("flight", 2)
    for _ in range(3):
        pass_turn(scene)
    assert under(one(scene), "optional.flight")
    pass_turn(scene)
    assert not under(one(scene), "optional.flight")


def test_13_cloak_of_dark_water_softens_each_die_for_a_turn(scene):
    fight(scene, "cloak-of-dark-water", wolf="gate")
    use(scene, "cloak-of-dark-water")
    strike(scene, "3 2")
    react(scene, action_2="nothing")
    assert one(scene).hp == 9 - 2 * (2 - 1)
    strike(scene, "3 2")
    react(scene)
    assert one(scene).hp == 7 - 2 * 2


def test_13_cloak_of_dark_water_makes_a_mute_puddle_for_an_hour(scene):
    corridor(scene)
    bearer(scene, "cloak-of-dark-water", zone="gate")
    use(scene, "cloak-of-dark-water", "puddle")
    assert "puddle" in str(scene.refused("move", character="mara", zone="yard"))
    assert "puddle" in str(scene.refused("roll", character="mara", trait="persuasion"))
    scene.let_pass(60)
    move(scene, "yard")
    assert "once per session" in refusal(scene, "cloak-of-dark-water", "puddle")


def test_70_ring_of_mist_drops_everything_else(scene):
    bearer(scene, "ring-of-mist", "padding", gear=["sword"])
    use(scene, "ring-of-mist")
    assert (list(one(scene).items), one(scene).fatigue) == (["ring-of-mist"], 1)
    assert list(scene.state.dropped) == ["sword", "padding"]
    scene.let_pass(59)
    assert [each.name for each in one(scene).lasting] == ["Cloud form"]
    scene.take("Take your own shape")
    assert one(scene).lasting == []
    scene.take("Mara picks it all up")
    assert (len(one(scene).equipped), scene.state.dropped) == (3, {})


def test_78_cloak_of_invisibility_lasts_an_hour_across_scenes(scene):
    bearer(scene, "cloak-of-invisibility")
    use(scene, "cloak-of-invisibility")
    scene.act("scene.end")
    scene.let_pass(59)
    assert (unseen(scene), one(scene).fatigue) == (True, 1)
    scene.let_pass(1)
    assert not unseen(scene)


def test_78_cloak_of_invisibility_ends_with_an_attack(scene):
    fight(scene, "cloak-of-invisibility", wolf="gate")
    use(scene, "cloak-of-invisibility")
    strike(scene, "6 2 2")
    assert (unseen(scene), one(scene).lasting) == (False, [])


def test_94_chameleon_cloak_hides_until_a_move(scene):
    corridor(scene)
    bearer(scene, "chameleon-cloak", zone="gate")
    use(scene, "chameleon-cloak")
    assert (unseen(scene), one(scene).fatigue) == (True, 0)
    move(scene, "yard")
    assert not unseen(scene)


def test_94_chameleon_cloak_hides_on_the_move_for_two_fatigue(scene):
    fight(scene, "chameleon-cloak")
    use(scene, "chameleon-cloak", "move")
    move(scene, "yard")
    assert (unseen(scene), one(scene).fatigue) == (True, 2)
    pass_turn(scene)
    assert not unseen(scene)


def test_94_chameleon_cloak_hides_on_a_main_die_of_five(scene):
    fight(scene, "chameleon-cloak", wolf="gate")
    strike(scene, "5 2")
    assert (unseen(scene), one(scene).fatigue) == (True, 0)
    react(scene, action_1="nothing")
    assert not unseen(scene)


def test_70_ring_of_mist_neither_touches_nor_is_touched(scene):
    fight(scene, "ring-of-mist", wolf="gate")
    use(scene, "ring-of-mist")
    assert "a cloud" in str(scene.refused("item.take", character="mara", item="sword"))
    shove = {"character": "mara", "maneuver": "push", "target": "wolf"}
    assert "a cloud" in str(scene.refused("maneuver", **shove))
    scene.act("turn.end", character="mara")
    react(scene, action_1="attack")
    assert one(scene).hp == 10 - 1  # the ring's fatigue


def test_13_a_puddle_sounds_no_horn(scene):
    bearer(scene, "cloak-of-dark-water", "horn-of-rupture")
    use(scene, "cloak-of-dark-water", "puddle")
    assert "puddle" in refusal(scene, "horn-of-rupture")


def test_78_cloak_of_invisibility_hides_nobody_from_the_stash(scene):
    bearer(scene, "cloak-of-invisibility")
    use(scene, "cloak-of-invisibility")
    scene.act("item.move", source="mara", item="cloak-of-invisibility", to="stash")
    assert (unseen(scene), one(scene).lasting) == (False, [])
