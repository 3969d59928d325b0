import pytest

from oddtable.engine.rehearsal import Rehearsal
from oddtable.games.haunted_matter.battlefield.heights import begin_flight, begin_wall_walking
from oddtable.games.haunted_matter.zones import lead
from tests.games.haunted_matter.skirmish import card, one, pool, react, strike
from tests.games.haunted_matter.terrain import ARCHER, battle, move, settle, shoot


def wings(scene, who="mara"):
    scene.act("sustain", creature=who, what="flight")


def up(scene, who="mara"):
    wings(scene, who)
    with scene.arranging() as world:
        world.creature(who).footing.layer = "air"


def go(scene, to, **more):
    scene.act("height", creature="mara", to=to, **more)


def wait(scene):
    scene.act("turn.end", character="mara")
    react(scene, action_1="nothing")


def test_a_flier_is_fast_and_passes_over_walls_and_effects(scene):
    walled = {"kinds": ["separating", "restricting"], "walls": ["west", "east"]}
    battle(scene, "a", "g", b=walled, c={"trap": "Pit"})
    wings(scene)
    scene.take("Take off")
    move(scene, "b")
    assert not one(scene).turn.acted
    move(scene, "c")
    assert (one(scene).turn.acted, one(scene).fatigue) == (True, 0)
    assert ["reacts" in each.title for each in scene.questions()] == [True]


def test_coming_down_into_the_next_zone_is_one_move_by_that_zones_rules(scene):
    battle(scene, "a", "b", e="narrow", b="obscured")
    up(scene)
    assert scene.refused("height", creature="mara", to="ground", zone="e").rule == "optional.flight"
    go(scene, "ground", zone="b")
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == 3 + 1 - 1  # fast, and obscured


def test_a_flier_must_come_down_to_strike_and_adds_nothing_to_numbers(scene):
    battle(scene)
    up(scene)
    refusal = scene.refused("attack", character="mara", weapon="sword", target="wolf")
    assert (refusal.rule, lead(scene.state, one(scene, "wolf"))) == ("optional.flight", 1)
    scene.act("turn.end", character="mara")
    assert card(scene)["action-1"] != "attack"


@pytest.mark.parametrize(
    ("weapon", "wolf", "ground", "reaches"),
    [
        ("sword", "a", "", False),
        ("sword", "a", "elevated", True),
        ("bow", "b", "", True),
        ("bow", "c", "", False),
        ("bow", "c", "elevated", True),
    ],
)
def test_reaching_a_flier_from_below(scene, weapon, wolf, ground, reaches):
    battle(scene, "a", wolf, has={"gear": [weapon]}, a=ground)
    up(scene, "wolf")
    attack = {"character": "mara", "weapon": weapon, "target": "wolf"}
    if reaches:
        scene.act("attack", **attack)
        assert pool(scene) == 2 + (weapon == "sword")
    else:
        assert scene.refused("attack", **attack).rule == "optional.flight-reach"


def test_a_second_knockdown_grounds_a_flier_until_the_fight_ends(scene):
    battle(scene, "a", "b", has=ARCHER, b="sharp")
    for _ in range(2):
        with scene.arranging() as world:
            world.foes["wolf"].conditions.clear()
        up(scene, "wolf")
        before = one(scene, "wolf").hp
        shoot(scene)
        scene.roll("6 3")
        assert (one(scene, "wolf").footing.layer, before - one(scene, "wolf").hp) == ("ground", 3)
        react(scene)
    with scene.arranging() as world:
        world.foes["wolf"].conditions.clear()
    assert scene.refused("height", creature="wolf", to="air").rule == "optional.flight-limits"
    scene.act("scene.end")
    scene.act("height", creature="wolf", to="air")


@pytest.mark.parametrize(("ground", "falls"), [("", True), ("elevated", False)])
def test_borrowed_flight_runs_out_after_three_turns(scene, ground, falls):
    battle(scene, "a", "i", a=ground)
    with scene.arranging() as world:
        world.foes["wolf"].zone = "a"
        begin_flight(Rehearsal(world), world.characters["mara"], "")
    go(scene, "air")
    for _ in range(3):
        assert one(scene).footing.layer == "air"
        wait(scene)
    mara = one(scene)
    assert (mara.footing.layer, "prone" in mara.conditions) == ("ground", falls)
    assert mara.fatigue == falls


def test_the_turn_that_is_under_way_is_not_one_of_the_three(scene):
    battle(scene)
    move(scene, "b")
    with scene.arranging() as world:
        begin_wall_walking(Rehearsal(world), world.characters["mara"], "")
    assert one(scene).lasting[0].left == 4


def test_flight_gives_nothing_under_a_low_roof_or_when_switched_off(scene):
    battle(scene, a={"low": True})
    wings(scene)
    assert scene.refused("height", creature="mara", to="air").rule == "optional.flight-limits"
    scene.act("house_rules", flight=False)
    move(scene, "b")
    assert "Take off" not in scene.offers()
    move(scene, "c")
    assert one(scene).turn.acted


def test_a_flying_foe_that_strikes_the_ground_ends_there(scene):
    battle(scene, "a", "b")
    up(scene, "wolf")
    scene.act("turn.end", character="mara")
    react(scene)
    wolf = one(scene, "wolf")
    assert (wolf.zone, wolf.footing.layer, one(scene).hp) == ("a", "ground", 10 - 2 * 2)


def test_a_wall_is_free_to_take_gives_a_move_and_reaches_fliers(scene):
    battle(scene, "a", "c", c="obscured")
    up(scene, "wolf")
    scene.act("sustain", creature="mara", what="climbing")
    scene.take("Onto the wall")
    move(scene, "c")
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == 3 - 1  # not fast, and still in the murk


def test_the_ceiling_is_safe_from_below_and_striking_down_tires(scene):
    battle(scene, a="sharp", b={"bare": True})
    scene.act("sustain", creature="mara", what="climbing")
    scene.refused("height", creature="mara", to="ceiling", zone="d")
    go(scene, "ceiling")
    assert scene.refused("move", character="mara", zone="b").rule == "optional.wall-walking"
    strike(scene, "3 3 2")
    assert "attack" not in card(scene).values()
    settle(scene)
    assert (one(scene).fatigue, one(scene).hp) == (1, one(scene).max_hp)


def test_two_hands_on_a_weapon_leave_none_for_the_ceiling(scene):
    battle(scene, has={"gear": ["great-axe"]})
    scene.act("sustain", creature="mara", what="climbing")
    refusal = scene.refused("height", creature="mara", to="ceiling")
    assert refusal.rule == "optional.ceiling-fighting"


@pytest.mark.parametrize(("layer", "moves_left"), [("wall", 0), ("ceiling", 1)])
def test_on_the_ceiling_a_weapon_needs_no_drawing(scene, layer, moves_left):
    battle(scene, has={"gear": ["sword", "mace"]})
    scene.act("sustain", creature="mara", what="climbing")
    go(scene, "wall")
    with scene.arranging() as world:
        mara = world.characters["mara"]
        mara.footing.layer, mara.turn.drew, mara.items["mace"].equipped = layer, True, False
    scene.act("attack", character="mara", weapon="mace", target="wolf")
    scene.roll("6 6 6"[: 2 * pool(scene)])
    assert one(scene).turn.moves == moves_left


def test_climbing_out_of_a_press_costs_what_leaving_it_does(scene):
    battle(scene, foe_has={"group": "mob"})
    scene.act("sustain", creature="mara", what="climbing")
    go(scene, "ceiling")
    assert one(scene).fatigue == 1
