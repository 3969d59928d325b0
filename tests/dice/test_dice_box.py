"""Notation at a table."""

import pytest

from oddtable.dice.sources import RandomDice
from oddtable.games import GAME_IDS
from oddtable.table import views
from tests.scene import Scene

CAIRN = [game for game in GAME_IDS if game != "haunted-matter"]


def said(scene):
    return [line.text for line in scene.log.entries[-1].lines if not line.detail]


def shown(scene):
    (throw,) = views.entry_view(scene.log.entries[-1], "gm").throws
    return [(die.face, die.role) for die in throw.dice], throw.typed


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_server_rolls_as_many_dice_as_it_takes(game):
    scene = Scene(game)
    scene.will_roll(6, 1, 3, 1)
    scene.act("dice.roll", notation="2d6!kh2+dF luck")
    assert said(scene) == ["2d6!kh2+1dF = 8 (luck)"]
    assert shown(scene) == ([(6, "exploded"), (1, "dropped"), (3, ""), (-1, "fate")], False)


@pytest.mark.parametrize("faces", ["10 10, 4 2 3", [10, 10, 4, 2, 3]])
def test_real_dice_are_marked(faces):
    scene = Scene("haunted-matter")
    scene.act("dice.roll", notation="3d10xo", faces=faces)
    assert (said(scene), shown(scene)[1]) == (["3d10xo = 29"], True)
    assert "Too many" in str(scene.refused("dice.roll", notation="3d10", faces=faces))


def test_a_correction_keeps_the_faces_and_rolls_what_it_adds():
    scene = Scene("haunted-matter")
    rolled = scene.act("dice.roll", notation="2d6kl+dF", faces="6 2 -")
    scene.will_roll(4)
    scene.act("log.correct", action=rolled, args={"notation": "dF+2d6!"})
    assert said(scene) == ["1dF+2d6! = 11"]
    scene.act("log.correct", action=scene.log.entries[-1].action, args={"faces": "+ 1 1"})
    assert said(scene) == ["1dF+2d6! = 3"]


@pytest.mark.parametrize("game", CAIRN)
def test_cairns_descendants_add_and_offer_the_highest(game):
    scene = Scene(game, RandomDice(1))
    ada = scene.join("Ada")
    scene.act("character.random", seat=ada)
    scene.act("dice.roll", seat=ada, notation="d6+d6", faces="2 5")
    assert said(scene) == [
        "1d6+1d6 = 7",
        "That adds the dice. This game may mean {1d6,1d6}kh1 = 5.",
    ]
    (offer,) = [each for each in scene.view(ada).offers if each.action == "log.hindsight"]
    (added,) = scene.log.entries[-1].throws
    scene.act(offer.action, seat=ada, **offer.args)
    assert added.title == "1d6+1d6"
    assert said(scene) == ["{1d6,1d6}kh1 = 5"]
    assert shown(scene) == ([(2, "dropped"), (5, "")], True)


def test_haunted_matter_only_adds():
    scene = Scene("haunted-matter")
    scene.act("dice.roll", notation="d6+d6", faces="2 5")
    assert (said(scene), scene.table.hindsights) == (["1d6+1d6 = 7"], [])


def test_nothing_of_a_secret_roll_reaches_another_player():
    scene = Scene(CAIRN[0])
    ada, bob = scene.join("Ada"), scene.join("Bob")
    scene.act("dice.roll", seat=ada, notation="d6+d6", faces="2 5", secret=True)
    entry = scene.log.entries[-1]
    assert len(views.entry_view(entry, ada).lines) == 4
    assert (views.entry_view(entry, bob), scene.table.hindsights) == (None, [])
