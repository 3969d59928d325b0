from oddtable.games.haunted_matter.clocks.patterns import PATTERNS
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import one, react, skirmish, strike

FULL, PARTIAL, FAILURE = "2 6", "2 5", "2 3"


def start(scene, pattern, **more):
    scene.act("clock.start", kind=pattern, **more)
    return next(reversed(scene.state.clocks))


def filled(scene):
    return [clock.filled for clock in scene.state.clocks.values()]


def roll(scene, faces, trait="athletics"):
    scene.act("roll", character="mara", trait=trait)
    scene.roll(faces)


def rounds(scene, number):
    """Mara fights alone, so the end of each turn starts the next round."""
    for _ in range(number):
        strike(scene, "2 3 6")


def test_the_book_s_patterns_are_all_there_and_each_can_move():
    rules = [each.rule.removeprefix("clock.") for each in PATTERNS.values()]
    sizes = {"immediate-pressure": 6, "combat": 8, "social": 6, "time": 5, "exploration": 10}
    assert {rule: rules.count(rule) for rule in rules} == sizes
    assert all(each.trigger or each.cue for each in PATTERNS.values())


def test_a_semi_public_clock_rolls_its_empty_segments_out_of_sight(scene):
    ada = scene.join("Ada")
    scene.act("clock.add", name="Guards", segments=7, semi_public=True, pace="dice")
    scene.will_roll(1, 2, 3, 4, 5, 6, 6)
    scene.act("clock.advance", clock=next(iter(scene.state.clocks)))
    assert filled(scene) == [3]
    assert "3 so far" in scene.heard(ada)
    assert "7" not in scene.heard(ada)


def test_each_turn_tires_even_when_the_clock_is_full(scene):
    hero(scene)
    start(scene, "toll", segments=2)
    for _ in range(3):
        roll(scene, FULL)
    assert one(scene).fatigue == 3


def test_time_runs_out_on_a_one(scene):
    skirmish(scene)
    start(scene, "sudden-end")
    scene.will_roll(2, 3, 1)
    rounds(scene, 1)
    assert filled(scene) == [0]
    rounds(scene, 1)
    assert filled(scene) == [2]


def test_fury_adds_a_point_of_base_damage_each_round(scene):
    skirmish(scene, hp=40)
    start(scene, "fury")
    rounds(scene, 2)
    before = one(scene).hp
    strike(scene, "2 4 5")
    react(scene)
    assert before - one(scene).hp == 2 + 2


def test_successes_buy_actions(scene):
    hero(scene, traits={"athletics": 4})
    start(scene, "borrowed-time")
    roll(scene, "2 4 5 6")
    for left in (2, 1, 0):
        roll(scene, FULL, "stealth")
        assert [clock.empty for clock in scene.state.clocks.values()] == [left]


def test_rolls_move_only_the_clocks_that_count_them(scene):
    hero(scene)
    for pattern in ("mistakes", "debate", "lies", "diplomacy", "lost", "secret-path"):
        start(scene, pattern)
    roll(scene, FAILURE, "survival")
    assert filled(scene) == [1, 0, 0, 0, 1, 0]
    roll(scene, PARTIAL, "deception")
    roll(scene, FAILURE, "deception")
    roll(scene, FULL)
    assert filled(scene) == [2, 1, 2, 1, 1, 1]


def test_a_race_stops_when_either_clock_is_full(scene):
    skirmish(scene, hp=40)
    start(scene, "escape")
    rounds(scene, 4)
    assert filled(scene) == [3, 2]


def test_enemies_arrive_on_a_four_or_when_the_clock_fills(scene):
    skirmish(scene, hp=40)
    start(scene, "stragglers")
    waves = start(scene, "reinforcements")
    scene.act("clock.tick", clock=waves, by=4)
    assert (filled(scene), len(scene.state.foes)) == ([0, 0], 2)
    scene.will_roll(4)
    rounds(scene, 1)
    while scene.questions():
        scene.answer()
    assert [(e.name, e.hp) for e in scene.state.enemies][1:] == [("Wolf 2", 40), ("Wolf 3", 40)]


def test_a_boss_cannot_die_until_its_weak_point_is_exposed(scene):
    skirmish(scene, hp=2)
    clock = start(scene, "weak-point", segments=2)
    start(scene, "final-form")
    rounds(scene, 1)
    assert (one(scene, "wolf").hp, filled(scene)) == (1, [0, 1])
    scene.act("clock.advance", clock=clock), scene.act("clock.advance", clock=clock)
    rounds(scene, 1)
    assert one(scene, "wolf").state == "dead"


def test_totems_heal_the_foe_and_start_again(scene):
    skirmish(scene)
    start(scene, "totems", segments=2)
    rounds(scene, 1)
    assert (one(scene, "wolf").hp, filled(scene)) == (18, [1])
    rounds(scene, 1)
    assert (one(scene, "wolf").hp, filled(scene)) == (20, [0])


def test_rests_move_hours_scenes_and_days(scene):
    hero(scene)
    for pattern in ("nightfall", "appointment", "eruption"):
        start(scene, pattern)
    start(scene, "bounty", trigger="day")
    scene.act("rest")
    assert filled(scene) == [1, 1, 0, 0]
    scene.act("rest", length="long")
    assert filled(scene) == [3, 2, 1, 0]
    scene.act("rest.skip", days=14)
    assert filled(scene) == [3, 3, 3, 6]


def test_each_desert_rest_gives_one_less(scene):
    hero(scene, fatigue=9)
    start(scene, "desert")
    scene.act("rest", length="long")
    scene.act("adjust", creature="mara", number="fatigue", by=5)
    scene.act("rest", length="long")
    assert one(scene).fatigue == 5


def test_air_runs_out_in_real_minutes_and_starts_again_when_cleared(scene):
    clock = start(scene, "air")
    scene.let_pass(2)
    assert filled(scene) == [2]
    scene.let_pass(20)
    scene.let_pass(10)
    scene.act("clock.tick", clock=clock, by=-6)
    scene.let_pass(1)
    assert filled(scene) == [1]


def test_a_secret_clock_runs_unheard(scene):
    ada = scene.join("Ada")
    hero(scene)
    start(scene, "mistakes", seen="secret", name="The judge wakes", pace="slow-dice")
    scene.will_roll(1, 2, 3, 4, 5, 6)
    roll(scene, FAILURE)
    assert filled(scene) == [2]
    assert "judge" not in scene.heard(ada) + str(scene.view(ada))


def test_a_clock_about_a_foe_needs_one(scene):
    assert "Choose the foe" in str(scene.refused("clock.start", kind="fury"))
