from random import Random

import pytest

from oddtable.games.haunted_matter.world import Lasting
from oddtable.games.haunted_matter.zones import (
    beyond,
    has_kind,
    in_sight,
    neighbours,
    steps_from,
)
from oddtable.table.formats import plain
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import card, choices, one, pool, react
from tests.games.haunted_matter.terrain import ARCHER, battle, lay_out, move
from tests.scene import Scene

WALLED = {"kinds": ["separating"], "walls": ["west"]}
TRAPPED = {"trap": "Spiked pit"}


def test_the_gm_lays_out_zones_cell_by_cell(scene):
    scene.act("zone.add", name="Yard", column=1, row=1)
    scene.will_roll(7)
    scene.act("zone.add", name="Loft", kinds=["elevated"], rolled=True, column=2, row=2)
    yard, loft = scene.state.zones.values()
    assert loft.kinds == ["elevated", "sharp"]
    assert neighbours(scene.state, yard.id) == [loft.id]
    scene.act("zone.edit", zone=loft.id, walls=["north"])
    assert scene.state.zones[loft.id].kinds == ["elevated", "sharp", "separating"]
    assert neighbours(scene.state, yard.id) == []
    scene.act("zone.edit", zone=loft.id, kinds=[])
    assert neighbours(scene.state, yard.id) == [loft.id]
    assert "Yard is in that cell" in str(scene.refused("zone.add", name="X", column=1, row=1))
    assert "6 zones across" in str(scene.refused("zone.add", name="X", column=7, row=1))
    scene.refused("zone.edit", zone=yard.id, walls=["north", "east", "south", "west"])


def test_a_map_is_rolled_on_d12s_with_the_sides_at_opposite_ends(scene):
    hero(scene)
    foe(scene)
    scene.will_roll(1, 3, 6, 9, 12)
    scene.act("map.roll")
    zones = list(scene.state.zones.values())
    kinds = [each.kinds for each in zones]
    assert kinds == [[], ["covered"], ["narrow"], ["unstable"], ["connecting"], ["affective"]]
    assert (one(scene).zone, one(scene, "wolf").zone) == (zones[0].id, zones[-1].id)
    key = scene.view(scene.join("Ada")).state.map.key
    assert [each.id for each in key] == [kind for each in kinds for kind in each]


def test_rolled_walls_never_cut_the_map_in_two():
    scene, chance = Scene("haunted-matter"), Random(4)
    for _ in range(20):
        scene.will_roll(*(chance.choice([3, 11, 11]) for _ in range(8)))
        scene.act("map.roll", rows=3)
        world = scene.state
        assert len(steps_from(world, next(iter(world.zones)))) == 9
        assert all(len(zone.walls) <= 3 for zone in world.zones.values())


@pytest.mark.parametrize(
    ("middle", "near"), [("", "abcdfghi"), ("narrow", "bdfh"), (WALLED, "bfh")], ids=list("onw")
)
def test_diagonals_are_open_unless_a_zone_shuts_them(scene, middle, near):
    lay_out(scene, e=middle)
    assert neighbours(scene.state, "e") == list(near)


def test_lines_run_straight_and_stop_at_walls(scene):
    lay_out(scene, e=WALLED)
    world = scene.state
    assert [zone for zone in world.zones if not in_sight(world, "d", zone)] == list("cefi")
    assert all(in_sight(world, a, b) == in_sight(world, b, a) for a in "abcdefghi" for b in "adg")
    assert [beyond(world, *pair) for pair in ("ab", "ae", "bc", "fe")] == ["c", "i", "", ""]


def test_a_lasting_lends_a_kind_or_a_wall_until_it_ends(scene):
    lay_out(scene)
    with scene.arranging() as world:
        world.zones["a"].lasting.append(Lasting("zone.obscured", "Smoke"))
        world.zones["a"].lasting.append(Lasting("zone.separating", "Ice wall", detail="b"))
    assert has_kind(scene.state, "a", "obscured")
    assert neighbours(scene.state, "a") == ["d"]
    assert scene.view().state.map.rows[1][1].walls == ["east"]
    scene.act("scene.end")
    assert not has_kind(scene.state, "a", "obscured")
    assert neighbours(scene.state, "a") == ["b", "d", "e"]


def test_a_wall_stops_a_shot_and_makes_the_walk_longer(scene):
    battle(scene, "d", "e", has=ARCHER, e=WALLED)
    refusal = scene.refused("attack", character="mara", weapon="bow", target="wolf")
    assert refusal.rule == "zone.separating"
    move(scene, "e")
    assert one(scene).turn.acted  # two steps, by way of B


def test_a_foe_steps_round_a_wall_for_its_shot(scene):
    battle(scene, "d", "e", foe_has={"range": 2}, e=WALLED)
    scene.act("turn.end", character="mara")
    assert choices(scene, "zone") == ["e", "b", "f", "h"]
    assert (card(scene)["zone"], card(scene)["action-1"]) == ("b", "attack")


def test_a_push_goes_in_a_straight_line(scene):
    battle(scene, d="narrow", c=WALLED)
    scene.act("maneuver", character="mara", maneuver="push", target="wolf")
    scene.roll("6 4 4")
    ends = [option.id for option in scene.question("pushed").fields[0].options]
    assert ends == ["b", "d", "e", "g", "i"]
    scene.answer("pushed", choice="i")
    assert (one(scene, "wolf").zone, one(scene).fatigue) == ("i", 1)


def test_the_gm_moves_a_foe_by_the_rules_or_freely(scene):
    battle(scene, "a", "c", b="elevated")
    scene.act("move.other", creature="wolf", zone="b")
    scene.answer("pay", choice="fatigue")
    assert (one(scene, "wolf").zone, one(scene, "wolf").hp) == ("b", 19)
    scene.act("place", creature="wolf", zone="i")
    scene.act("place", creature="wolf", zone="b")
    assert one(scene, "wolf").hp == 19
    scene.refused("move.other", seat=scene.join("Ada"), creature="wolf", zone="c")


def test_a_hidden_trap_and_a_hidden_foe_change_nothing_that_a_player_sees(scene):
    battle(scene, "a", "b", b="narrow")
    ada = scene.join("Ada")
    scene.act("sheet.claim", seat=ada, sheet="mara")
    seen, heard = plain(scene.view(ada).state), scene.heard(ada)
    scene.act("zone.edit", zone="b", trap="Spiked pit")
    foe(scene, "Wolverine", zone="c", hidden=True)
    scene.act("move.other", creature="wolverine", zone="b")
    assert (plain(scene.view(ada).state), scene.heard(ada)) == (seen, heard)


def test_a_trap_is_met_with_survival_and_stays_known(scene):
    battle(scene, "a", "i", has={"traits": {"survival": 1, "dexterity": 3}}, b=TRAPPED)
    move(scene, "b")
    assert pool(scene, "trap") == 1
    scene.roll("6", "trap")
    assert (one(scene).hp, one(scene).turn.acted) == (10, False)
    assert scene.view(scene.join("Ada")).state.map.rows[0][1].trap == "Spiked pit"
    scene.act("place", creature="mara", zone="a")
    move(scene, "b")
    assert pool(scene, "trap") == 3 + 1


def test_a_failure_springs_the_trap_for_a_d12(scene):
    battle(scene, "a", "i", b=TRAPPED | {"trap_once": True})
    move(scene, "b")
    scene.will_roll(7)
    scene.roll("3 2", "trap")
    assert (one(scene).hp, scene.state.zones["b"].trap) == (3, "")


@pytest.mark.parametrize(("choice", "statuses", "dice"), [("dodge", 0, 1), ("spring", 1, 3)])
def test_a_partial_at_a_trap_is_a_status_or_two_disadvantages(scene, choice, statuses, dice):
    battle(scene, "a", "b", b=TRAPPED)
    move(scene, "b")
    scene.roll("4 2", "trap")
    scene.will_roll(*[2] * statuses)
    scene.answer("half sees", choice=choice)
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert (len(one(scene).statuses), pool(scene)) == (statuses, dice)


def test_a_foe_pushed_onto_a_trap_goes_by_the_main_die(scene):
    battle(scene, b=TRAPPED)
    scene.act("maneuver", character="mara", maneuver="push", target="wolf")
    scene.roll("6 4 4")
    scene.will_roll(9)
    scene.answer("pushed", choice="b")
    assert one(scene, "wolf").hp == 20 - 9


def test_a_foe_that_half_sees_a_known_trap_takes_3_for_the_status(scene):
    battle(scene, "a", "b", a=TRAPPED | {"trap_found": True})
    scene.act("turn.end", character="mara")
    scene.will_roll(4)
    react(scene)
    scene.answer("half sees", choice="spring")
    assert one(scene, "wolf").hp == 17
