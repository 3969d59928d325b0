"""Bought effects, mounts and Last Defense."""

import pytest

from tests.games.haunted_matter.skirmish import card, one, pool, react, skirmish, strike

TWO_SPARE = "Spend 2 spare successes (1 fatigue each)"


def switch_off(scene, rule):
    with scene.arranging() as world:
        setattr(world.house_rules, rule, False)


def test_two_spare_successes_buy_a_push_and_a_knockdown(scene):
    skirmish(scene, hero_has={"traits": {"melee": 4}})
    strike(scene, "5 4 4 2")
    assert one(scene, "wolf").hp == 14

    scene.take(TWO_SPARE)
    scene.answer("to spare", effects=["push", "knock-down"])

    assert one(scene, "wolf").hp == 18
    assert set(one(scene, "wolf").conditions) == {"pushed", "prone"}
    assert one(scene).fatigue == 2
    assert card(scene)["action-1"]


def test_a_maneuver_on_a_larger_foe_takes_two_successes(scene):
    skirmish(scene, size="large")
    strike(scene, "6 4 4")
    scene.take(TWO_SPARE)
    id = scene.question("to spare").id
    refusal = scene.refused("question.answer", question=id, values={"effects": ["blind", "move"]})
    assert "takes 3 successes" in str(refusal)

    scene.answer("to spare", effects=["blind"])

    assert (one(scene, "wolf").hp, one(scene).fatigue) == (18, 2)
    assert "blinded" in one(scene, "wolf").conditions


def test_a_bought_move_is_free(scene):
    skirmish(scene)
    strike(scene, "5 4 2")
    scene.take("Spend 1 spare success (1 fatigue each)")
    scene.answer("to spare", effects=["move"])
    react(scene)

    assert [each.kind for each in one(scene).scene.freebies] == ["move"]
    assert (one(scene, "wolf").hp, one(scene).hp) == (18, 7)


def test_nothing_is_for_sale_with_the_rule_off(scene):
    switch_off(scene, "buy_effects")
    skirmish(scene)
    strike(scene, "5 4 4")

    assert TWO_SPARE not in scene.offers()


def test_a_rider_is_fast_from_the_next_turn_and_fights_with_animal_handling(scene):
    skirmish(scene, hero_has={"traits": {"melee": 1, "animal-handling": 3}})
    scene.take("Mount")
    assert (one(scene).turn.moves, one(scene).conditions) == (0, {})
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == 3
    scene.roll("6 2 2")

    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == 4
    scene.roll("1 4 4 4")
    react(scene)  # a main die of 1 unseats her

    mara = one(scene)
    assert mara.hp == 7  # 2 from the blow, with no advantage, and then the fall's fatigue
    assert (mara.sustains, mara.fatigue, list(mara.conditions)) == ("nothing", 1, ["prone"])


def test_an_unskilled_rider_must_dismount_to_fight(scene):
    skirmish(scene, hero_has={"traits": {"animal-handling": 1}})
    scene.act("mount", character="mara")
    refusal = scene.refused("attack", character="mara", weapon="sword", target="wolf")
    assert "animal handling 2" in str(refusal)
    scene.take("Dismount")
    react(scene)  # the second move took her action
    strike(scene, "6 4")
    assert one(scene, "wolf").hp == 16


@pytest.mark.parametrize(
    ("faces", "hp", "splinters", "statuses"),
    [("6 2", 10, 2, []), ("4 2", 8, 1, ["weakened"]), ("3 2", 2, 1, [])],
    ids=["full", "partial", "failure"],
)
def test_last_defense_against_eight_damage(scene, faces, hp, splinters, statuses):
    skirmish(scene, hero_has={"traits": {"endurance": 3}, "splinters": 1}, damage=8)
    scene.act("last-defense", character="mara")
    react(scene)
    assert pool(scene) == 2
    scene.will_roll(*[1] * len(statuses))
    scene.roll(faces)

    mara = one(scene)
    assert (mara.hp, mara.splinters, mara.statuses) == (hp, splinters, statuses)
    assert mara.lasting == []


def test_last_defense_is_offered_to_the_hurt_and_stops_no_magic(scene):
    skirmish(scene, hero_has={"hp": 5}, deals="magical")
    scene.take("Last Defense")
    react(scene)
    assert one(scene).hp == 3


@pytest.mark.parametrize(
    ("rule", "action"), [("mounts", "mount"), ("last_defense", "last-defense")]
)
def test_a_rule_that_is_off_is_refused(scene, rule, action):
    switch_off(scene, rule)
    skirmish(scene, hero_has={"hp": 5})
    scene.refused(action, character="mara")
    assert action not in [offer.action for offer in scene.offers().values()]
