import pytest

from tests.games.haunted_matter.goods import brawl, dice_for, drinker, pack, tags, use
from tests.games.haunted_matter.setting import hero, zones
from tests.games.haunted_matter.sheets import rolls, sheet
from tests.games.haunted_matter.skirmish import one, pool, react, strike


def refused_attack(scene):
    return scene.refused("attack", character="mara", weapon="sword", target="wolf").rule


@pytest.mark.parametrize(("kept", "madness"), [("yes", 0), ("no", 1)])
def test_a_broken_promise_brings_madness(scene, kept, madness):
    drinker(scene, "decoction-binding")
    scene.take("Make the binding promise")
    scene.answer("promise", words="To bring the ferryman his son")
    scene.let_pass(61)
    scene.take("Settle the promise")
    scene.answer("kept the promise", choice=kept)
    assert (sheet(scene).madness, tags(scene)) == (madness, {})


def test_slickness_halves_the_pack_rounding_down(scene):
    drinker(scene, "decoction-slickness", "cage", "rope", "chain", "saw", fatigue=1)
    scene.answer("must drop 1 slot")
    assert (sheet(scene).load / 2, sheet(scene).hp) == (4, 9)


def test_friendship_wins_ten_and_bars_the_first_blow(scene):
    drinker(scene, "decoction-friendship", "sword")
    scene.take("Be seen as a friend")
    scene.answer(people=14)
    assert "10 of 10" in scene.heard("gm") and "Be seen as a friend" not in scene.offers()
    brawl(scene)
    assert refused_attack(scene) == "decoction.friendship"
    scene.act("turn.end", character="mara")
    react(scene)
    strike(scene, "6 2")
    assert one(scene, "wolf").hp == 18


@pytest.mark.parametrize("before", [[], ["distracted"]], ids=["fresh", "distracted"])
def test_forgetting_distracts_only_while_it_works(scene, before):
    drinker(scene, "decoction-forgetting", statuses=before)
    assert dice_for(scene, "mind") == 1
    scene.let_pass(60)
    assert sheet(scene).statuses == before


def test_breathlessness_costs_three_fatigue_afterwards(scene):
    drinker(scene, "decoction-breathlessness")
    assert sheet(scene).fatigue == 0
    scene.let_pass(60)
    assert sheet(scene).fatigue == 3


def test_silence_gives_six_dice_and_takes_the_voice(scene):
    drinker(scene, "decoction-silence", statuses=["weakened"])
    assert dice_for(scene, "stealth") == 6
    assert scene.refused("roll", character="mara", trait="persuasion").rule == "decoction.silence"


def test_the_intangible_touch_nothing_and_nothing_physical_touches_them(scene):
    drinker(scene, "decoction-intangibility", "sword", "torch")
    assert "invisible" in sheet(scene).conditions
    for action in ("item.use", "item.drop"):
        assert (
            scene.refused(action, character="mara", item="torch").rule == "decoction.intangibility"
        )
    brawl(scene)
    assert refused_attack(scene) == "decoction.intangibility"
    scene.act("turn.end", character="mara")
    react(scene)
    assert sheet(scene).hp == 10


def test_the_intangible_pass_through_walls_and_then_must_wait_an_hour(scene):
    scene.act("zone.add", name="Cell", walls=["east"], column=1, row=1)
    scene.act("zone.add", name="Yard", column=2, row=1)
    cell, yard = scene.state.zones
    drinker(scene, "decoction-intangibility", zone=cell)
    scene.take("Pass through a wall")
    scene.take("Become solid")
    assert (sheet(scene).zone, tags(scene)) == (yard, {"Newly solid": "60 min"})
    scene.act("item.add", character="mara", gear="decoction-intangibility")
    (second,) = sheet(scene).items
    scene.refused("item.use", character="mara", item=second)
    scene.let_pass(60)
    use(scene, second)
    assert "Decoction of Intangibility" in tags(scene)


def test_memory_recalls_a_topic(scene):
    drinker(scene, "decoction-memory")
    scene.take("Recall a topic")
    scene.answer("try to recall", words="the old king")
    scene.answer("Tell Mara", words="He had a twin")
    assert "He had a twin" in scene.heard("gm") and tags(scene) == {}


def test_what_is_memorized_stays_on_the_sheet(scene):
    drinker(scene, "decoction-memory")
    scene.take("Memorize something")
    scene.answer(words="The vault's plan")
    scene.act("rest", length="long")
    sections = scene.view().state.characters[0].sheet.sections
    assert [each.lines for each in sections if each.id == "memories"] == [["The vault's plan"]]


def test_luck_rerolls_one_die_however_late_in_the_session(scene):
    drinker(scene, "decoction-luck")
    scene.let_pass(90)
    assert rolls(scene, "3 2", "aim") == "failure"
    scene.take("Mara rerolls a die (decoction)")
    scene.will_roll(6)
    scene.answer("Which die")
    assert (sheet(scene).last.outcome, sheet(scene).last.main, tags(scene)) == ("full", 3, {})


@pytest.mark.parametrize(
    ("potion", "dice", "price"),
    [("certainty", [1, 2], "hallucinating"), ("calm", [2, 1], "uncertain")],
)
def test_statuses_are_ignored_and_return_with_another(scene, potion, dice, price):
    drinker(scene, f"decoction-{potion}", statuses=["weakened", "distracted"])
    assert [dice_for(scene, "aim"), dice_for(scene, "mind")] == dice
    scene.let_pass(60)
    assert sheet(scene).statuses == ["weakened", "distracted", price]


def test_a_surge_is_an_extra_action_paid_for_with_the_next_turn(scene):
    drinker(scene, "decoction-surge", "sword")
    hero(scene, "Borin")
    brawl(scene)
    strike(scene, "6 4")
    scene.take("Surge: an extra action")
    strike(scene, "6 4")
    assert one(scene, "wolf").hp == 12
    scene.act("turn.end", character="borin")
    react(scene, target="borin")
    assert "reacts to Mara: a move and 1 action, with 1 die" in scene.question().title
    react(scene)
    assert (sheet(scene).hp, tags(scene)) == (8, {})


def test_safety_turns_one_failure_into_a_full_success(scene):
    drinker(scene, "decoction-safety")
    rolls(scene, "3 2", "aim")
    scene.take("Mara succeeds after all (2 fatigue)")
    assert (sheet(scene).last.outcome, sheet(scene).fatigue, tags(scene)) == ("full", 2, {})


def test_steps_runs_for_an_hour(scene):
    drinker(scene, "decoction-steps")
    assert [(each.effect, each.until) for each in sheet(scene).lasting] == [
        ("decoction.steps", "real-time")
    ]


def test_a_revelation_leaves_its_drinker_broken(scene):
    drinker(scene, "decoction-revelation")
    scene.take("Demand a hint")
    scene.answer("best move", words="Ring the bell")
    assert (sheet(scene).statuses, tags(scene)) == (["broken"], {})


def test_insight_shows_traps_and_holds_hp_at_five(scene):
    zones(scene, "Gate")
    scene.act("zone.edit", zone="gate", trap="A pit")
    drinker(scene, "decoction-insight")
    scene.answer("every secret", words="The statue is hollow")
    scene.act("scene.end")
    assert (sheet(scene).hp, sheet(scene).fatigue, scene.state.zones["gate"].trap_found) == (
        5,
        0,
        True,
    )
    scene.let_pass(60)
    scene.act("scene.end")
    assert sheet(scene).hp == 9  # 5 regained cost 1 fatigue


def test_madness_passes_every_test_of_will(scene):
    drinker(scene, "decoction-madness", conditions={"frightened": {}})
    assert (rolls(scene, "3 2", "will"), sheet(scene).conditions) == ("full", {})
    scene.let_pass(60)
    assert sheet(scene).statuses == ["sensitive"]


def test_vision_shows_the_invisible_to_the_shocked(scene):
    drinker(scene, "decoction-vision", "sword")
    scene.answer("Which vision", choice="see")
    brawl(scene, conditions={"invisible": {}})
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert (pool(scene), sheet(scene).statuses) == (2, ["shocked"])
    scene.let_pass(60)
    assert sheet(scene).statuses == []


def test_a_dream_has_one_action_more_than_the_successes(scene):
    drinker(scene, "decoction-vision")
    scene.answer("Which vision", choice="dream")
    scene.roll("5 4")
    for _ in range(3):
        scene.take("Act in the dream")
    assert (tags(scene), sheet(scene).statuses, pack(scene)) == ({}, [], [])


def test_a_shadow_is_a_copy_with_its_owners_hp_until_the_hour_is_up(scene):
    drinker(scene, "decoction-shadow", hp=7)
    scene.let_pass(30)
    scene.take("Loose your shadow")
    assert [(each.hp, each.shares_life) for each in scene.state.bodies.values()] == [(7, True)]
    scene.let_pass(30)
    assert scene.state.bodies == {}


def test_the_hunt_finds_every_track_and_then_weakens(scene):
    drinker(scene, "decoction-hunt")
    assert rolls(scene, "3 2", "survival") == "failure"
    assert rolls(scene, "3 2", "survival", tracking=True) == "full"
    scene.let_pass(60)
    assert sheet(scene).statuses == ["weakened"]


def test_luck_rerolls_a_critical_die_too(scene):
    drinker(scene, "decoction-luck", "sword", hp=1)
    brawl(scene)
    strike(scene, "4 3")
    react(scene)
    scene.roll("1 2 3", "critical damage")
    assert sheet(scene).state == "dying"
    scene.take("Mara rerolls a die (decoction)")
    scene.will_roll(6)
    scene.answer("Which die")
    assert (sheet(scene).state, sheet(scene).hp) == ("up", 1)


def test_the_intangible_cannot_draw_a_weapon(scene):
    hero(scene, gear=["decoction-intangibility", "sword"])
    scene.act("item.equip", character="mara", item="sword")
    use(scene, "decoction-intangibility")
    refusal = scene.refused("item.equip", character="mara", item="sword")
    assert refusal.rule == "decoction.intangibility"
