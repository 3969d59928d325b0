"""What the bestiaries' dead leave behind, in the two games that count slots."""

import pytest

from oddtable.dice.sources import RandomDice
from tests.scene import Scene


@pytest.mark.parametrize(
    ("game", "armed", "slots"),
    [
        ("action-points", ("toll-thief", "bridge-captain"), {"Cudgel": 1, "Halberd": 2}),
        (
            "guard-and-control",
            ("toll-thief", "turncoat-sergeant"),
            {"Hooked knife": 1, "Poleaxe": 2},
        ),
    ],
)
def test_the_dead_leave_weapons_that_take_slots_and_no_bite(game, armed, slots):
    scene = Scene(game, RandomDice(1))
    scene.act("character.random")
    for beast in (*armed, "ditch-hound"):
        scene.act("foe.summon", beast=beast)
    scene.act("fight.start")
    with scene.arranging() as world:
        for foe in world.foes.values():
            foe.state = "dead"
    scene.act("fight.end")
    assert {each.name: each.slots for each in scene.state.stores["stash"].items.values()} == slots
