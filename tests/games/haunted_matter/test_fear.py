"""I Instill Fear, on foes who are on the field."""

import pytest

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import card, choices, corridor, one, react, skirmish
from tests.games.haunted_matter.venturing import FULL, PARTIAL, make, pick


def frighten(scene, option, faces=PARTIAL, **fields):
    make(scene, "instill-fear", faces, **fields)
    pick(scene, option)


def test_a_foe_holds_back_for_one_reaction(scene):
    skirmish(scene)
    frighten(scene, "hold-back")
    assert "attack" not in choices(scene, "action-1")
    react(scene)
    assert (one(scene).hp, one(scene).fatigue, one(scene, "wolf").lasting) == (9, 1, [])


def test_only_those_who_are_picked_surrender(scene):
    hero(scene), foe(scene), foe(scene, "Cub"), foe(scene, "Bear")
    scene.act("fight.start")
    frighten(scene, "surrender", FULL, foes=["wolf", "cub"])
    assert ([each.id for each in scene.state.enemies], one(scene).fatigue) == (["bear"], 3)


@pytest.mark.parametrize(
    ("option", "stands", "ends"),
    [("halt", "yard", "yard"), ("flee", "gate", "yard"), ("nothing", "yard", "gate")],
)
def test_fear_stops_a_foe_or_drives_it_off(scene, option, stands, ends):
    corridor(scene)
    skirmish(scene, hero_has={"zone": "gate"}, zone=stands)
    frighten(scene, option)
    react(scene)
    assert one(scene, "wolf").zone == ends


def test_a_goaded_foe_goes_for_whoever_goaded_it(scene):
    hero(scene), hero(scene, "Borin", gear=["sword"]), foe(scene)
    scene.act("fight.start")
    frighten(scene, "attack", FULL)
    scene.act("attack", character="borin", weapon="sword", target="wolf")
    scene.roll("4 2")
    assert (card(scene)["target"], card(scene)["action-1"]) == ("mara", "attack")
