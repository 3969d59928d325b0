"""Bought effects, mounts and Last Defense."""

from tests.games.haunted_matter.skirmish import card, one, react, skirmish, strike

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
