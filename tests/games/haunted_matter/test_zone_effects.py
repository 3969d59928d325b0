import pytest

from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import card, choices, one, pool, react, strike
from tests.games.haunted_matter.spellcraft import cast
from tests.games.haunted_matter.terrain import ARCHER, battle, move, settle, shoot


def swing(scene):
    scene.act("attack", character="mara", weapon="sword", target="wolf")


@pytest.mark.parametrize(
    ("own", "theirs", "dice"),
    [
        ("", "covered", 1),
        ("covered", "", 2),
        ("elevated", "", 3),
        ("elevated", "elevated", 2),
        ("elevated", "covered obscured", 1),
        ("obscured", "", 1),
    ],
    ids=lambda value: str(value).replace(" ", "-") or "plain",
)
def test_a_shot_from_zone_to_zone(scene, own, theirs, dice):
    battle(scene, "a", "b", has=ARCHER, a=own, b=theirs)
    shoot(scene)
    assert pool(scene) == dice
    scene.roll(" ".join("6" + "3" * (dice - 1)))


def test_cover_does_nothing_against_a_sword_but_spoils_a_foes_shot(scene):
    battle(scene, a="covered", foe_has={"range": 2})
    strike(scene, "4 3 3")
    react(scene, zone="b")
    assert one(scene).hp == 10 - 2  # two failures, less one for the cover


def test_a_turn_ended_in_cover_resets_the_cost_of_reloading(scene):
    battle(scene, "a", "i", has={"gear": ["light-crossbow"]}, a="covered")
    for _ in range(2):
        with scene.arranging() as world:
            world.characters["mara"].items["light-crossbow"].unloaded = True
        scene.act("weapon.reload", character="mara", item="light-crossbow")
        scene.act("turn.end", character="mara")
        react(scene, zone="i", action_1="nothing")
    assert one(scene).fatigue == 1 + 1


def test_high_ground_adds_a_zone_of_range_for_either_side(scene):
    weak = {"gear": ["bow"], "traits": {"aim": 1}}
    battle(scene, "a", "c", has=weak, foe_has={"range": 1}, a="elevated", c="elevated")
    shoot(scene)
    scene.roll("4")
    assert card(scene)["zone"] == "c"
    assert one(scene, "wolf").hp < 20


@pytest.mark.parametrize(("price", "fatigue", "dice"), [("disadvantage", 0, 2), ("fatigue", 1, 3)])
@pytest.mark.parametrize("zones", [{"b": "elevated"}, {"a": "restricting"}], ids=["up", "out"])
def test_climbing_in_or_breaking_out_has_a_price(scene, zones, price, fatigue, dice):
    battle(scene, "a", "b", **zones)
    move(scene, "b")
    scene.answer("pay", choice=price)
    swing(scene)
    assert (one(scene).fatigue, pool(scene)) == (fatigue, dice)


def test_the_action_breaks_free_at_no_other_cost(scene):
    battle(scene, "a", "i", a="restricting")
    move(scene, "b")
    scene.answer("pay", choice="action")
    mara = one(scene)
    assert (mara.zone, mara.fatigue, mara.scene.next_roll, mara.turn.acted) == ("b", 0, [], True)
    assert scene.question("reacts")


def test_a_foe_winded_by_the_climb_strikes_with_a_die_less(scene):
    battle(scene, "a", "b", has=ARCHER | {"traits": {"aim": 2}}, a="elevated")
    shoot(scene)
    scene.roll("3 3 4")
    react(scene, zone="a")
    scene.answer("pay", choice="disadvantage")
    assert one(scene).hp == 10 - 2
    assert one(scene, "wolf").lasting == []


def test_a_push_off_high_ground_carries_two_zones_for_nothing(scene):
    battle(scene, a="elevated")
    scene.act("maneuver", character="mara", maneuver="push", target="wolf")
    scene.roll("6 4 4")
    assert [each.id for each in scene.question("pushed").fields[0].options] == ["c", "g", "i"]
    scene.answer("pushed", choice="c")
    assert (one(scene, "wolf").zone, one(scene).fatigue) == ("c", 0)


def test_a_narrow_zone_cramps_attacks_and_holds_two(scene):
    hero(scene, "Borin", zone="b")
    battle(scene, a="narrow")
    scene.act("place", creature="borin", zone="b")
    assert scene.refused("move", character="borin", zone="a").rule == "zone.narrow"
    strike(scene, "6 5")
    assert one(scene, "wolf").hp == 20 - 2 * (2 - 1)


def test_a_group_takes_an_action_to_file_through_a_narrow_zone(scene):
    battle(scene, "c", "a", foe_has={"group": "mob", "hp": 14}, b="narrow")
    for zone in "defghi":
        scene.act("zone.remove", zone=zone)
    assert scene.refused("move.other", creature="wolf", zone="b").rule == "zone.narrow"
    scene.act("turn.end", character="mara")
    assert (card(scene).get("zone", "a"), card(scene)["action-1"]) == ("a", "advance")
    react(scene)
    assert one(scene, "wolf").zone == "c"


@pytest.mark.parametrize("tier", ["regular", "powerful"])
def test_a_dangerous_zone_gives_one_fitting_status(scene, tier):
    battle(scene, a="dangerous", foe_has={"tier": tier})
    strike(scene, "2 6 4")
    settle(scene)
    scene.answer("fits", choice="wounded")
    assert (one(scene).statuses, scene.questions()) == (["wounded"], [])


@pytest.mark.parametrize(
    ("faces", "mara", "wolf"), [("2 6 3", 9, 18), ("3 6 3", 10, 18), ("6 3 3", 10, 17)]
)
def test_a_sharp_zone_cuts_on_a_low_main_die_and_a_foe_on_a_high_one(scene, faces, mara, wolf):
    battle(scene, a="sharp")
    strike(scene, faces)
    settle(scene)
    assert (one(scene).hp, one(scene, "wolf").hp) == (mara, wolf)


def test_stacked_zones_all_hurt_a_foe(scene):
    battle(scene, a="dangerous sharp")
    strike(scene, "6 3 3")
    settle(scene)
    assert one(scene, "wolf").hp == 20 - 2 - 3 - 1


def test_a_blunder_on_unstable_ground_topples_at_the_end_of_the_turn_anywhere(scene):
    battle(scene, "a", "c", has=ARCHER, a="unstable")
    shoot(scene)
    scene.roll("2 6")
    move(scene, "d")
    assert "prone" not in one(scene).conditions
    react(scene)
    assert "prone" in one(scene).conditions


@pytest.mark.parametrize(("pays", "hp", "prone"), [("yes", 17, False), ("no", 18, True)])
def test_damage_on_unstable_ground_topples_whoever_does_not_pay(scene, pays, hp, prone):
    battle(scene, "a", "b", has=ARCHER, b="unstable")
    scene.act("damage", creature="wolf", amount=2)
    scene.answer("stay on", choice=pays)
    wolf = one(scene, "wolf")
    assert (wolf.hp, "prone" in wolf.conditions, scene.questions()) == (hp, prone, [])


def test_a_character_pays_fatigue_to_stay_upright(scene):
    battle(scene, a="unstable")
    scene.act("damage", creature="mara", amount=2)
    scene.answer("stay on", choice="yes")
    assert (one(scene).fatigue, one(scene).conditions) == (1, {})


def test_a_push_onto_unstable_ground_always_topples(scene):
    battle(scene, b="unstable")
    scene.act("maneuver", character="mara", maneuver="push", target="wolf")
    scene.roll("4 6 4")
    scene.answer("pushed", choice="b")
    assert "prone" in one(scene, "wolf").conditions


def test_two_in_the_same_murk_have_one_disadvantage(scene):
    battle(scene, a="obscured")
    swing(scene)
    assert pool(scene) == 2


def test_hiding_in_murk_is_free_and_the_extra_move_costs_only_at_first(scene):
    battle(scene, "a", "i", a="obscured")
    scene.take("Hide")
    assert one(scene).fatigue == 0
    scene.take("One more move, unseen (1 fatigue)")
    assert (one(scene).fatigue, one(scene).turn.moves) == (1, 2)
    scene.refused("zone.slip", character="mara")
    scene.act("turn.end", character="mara")
    react(scene, zone="i", action_1="nothing")
    assert (one(scene).fatigue, one(scene).turn.moves) == (1, 2)


def test_a_connecting_zone_gives_one_free_step_a_turn(scene):
    battle(scene, "a", "i", b="connecting", c="connecting", e="narrow", i="connecting")
    move(scene, "c")
    assert (one(scene).turn.moves, one(scene).turn.acted) == (0, False)
    move(scene, "b")
    assert one(scene).turn.acted
    assert "b" in choices(scene, "zone")  # two steps for the wolf


@pytest.mark.parametrize(("faces", "mara", "wolf"), [("2 6", "b", "c"), ("6 3", "a", "b")])
def test_a_pulling_zone_drags_in_its_neighbours(scene, faces, mara, wolf):
    battle(scene, "a", "c", has=ARCHER, b="pulling")
    shoot(scene)
    scene.roll(faces)
    react(scene, zone="c")
    assert (one(scene).zone, one(scene, "wolf").zone) == (mara, wolf)


def test_an_affective_zone_tires_everyone_as_their_turn_starts(scene):
    battle(scene, a="affective")
    strike(scene, "3 6 3")
    assert one(scene).fatigue == 1
    settle(scene)
    assert (one(scene).fatigue, one(scene, "wolf").hp) == (2, 20 - 2 - 1)


def test_an_affective_zone_feeds_a_spell_every_other_turn(scene):
    battle(scene, "a", "i", has={"powers": ["mage"], "traits": {"arcana": 3}}, a="affective")
    fed = []
    for _ in range(3):
        cast(scene, "6 3 3")
        while scene.questions():
            scene.answer()
        fed.append(scene.heard("gm").count("+1 success: the zone is affective"))
    assert fed == [1, 1, 2]


def test_a_group_counts_each_member_for_numbers(scene):
    battle(scene, foe_has={"group": "mob", "hp": 4})
    move(scene, "b")
    assert one(scene).fatigue == 1
