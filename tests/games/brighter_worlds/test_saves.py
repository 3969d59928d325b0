import pytest

from tests.games.brighter_worlds.setting import foe, hero, now


@pytest.mark.parametrize(("face", "outcome"), [(5, "win"), (4, "tie"), (3, "lose")])
def test_a_save_has_three_results_around_four(scene, face, outcome):
    scene.act("save", creature=hero(scene), attribute="strength")
    assert scene.odds("Outcome") == {"win": "1/3", "tie": "1/6", "lose": "1/2"}
    scene.roll(str(face))
    assert now(scene).last_save.outcome == outcome
    assert ("Name Ada's price" in scene.offers()) == (outcome == "tie")


def test_the_gm_prices_a_tie_once(scene):
    scene.act("save", creature=hero(scene), attribute="strength")
    scene.roll("4")
    scene.take("Name Ada's price", price="hard-choice", what="the rope or the pack")
    assert "Name Ada's price" not in scene.offers()


def test_enhanced_adds_a_d12_impaired_is_a_d4_and_the_two_cancel(scene):
    hero(scene, strength="d8")
    scene.act("save.call", attribute="strength", position="enhanced")
    assert scene.odds("Outcome")["win"] == "5/6"  # 1 - 4/8 * 4/12
    scene.roll("2 9")
    assert now(scene).last_save.outcome == "win"
    scene.act("save.call", attribute="strength", position="impaired")
    assert scene.odds("Outcome") == {"tie": "1/4", "lose": "3/4"}
    scene.roll("4")
    scene.act("save.call", attribute="strength", position="impaired")
    scene.roll("8", position="enhanced")
    assert now(scene).last_save.outcome == "win"


def test_a_die_at_zero_loses_unrolled(scene):
    hero(scene, dexterity="0")
    scene.act("save.call", attribute="dexterity", position="enhanced")
    assert (now(scene).last_save.outcome, scene.questions()) == ("lose", [])


def test_an_opposed_save_keeps_the_foes_die_secret(scene):
    seat = scene.join("Player")
    hero(scene, holder=seat)
    scene.act(
        "save", seat=seat, creature="ada", attribute="strength", against=foe(scene, strength="d12")
    )
    assert scene.odds("Outcome")["win"] == "5/24"
    assert scene.odds("Outcome", seat=seat)["win"] == "5/12"
    scene.will_roll(11)
    scene.roll("6", seat=seat)
    assert now(scene).last_save.outcome == "lose"
    assert "11" not in scene.heard(seat)


def test_a_player_may_back_out_of_stakes_or_a_certain_cost(scene):
    hero(scene)
    scene.act("save.call", attribute="dexterity", stakes="A long fall")
    scene.answer(choice="no")
    assert (now(scene).last_save, scene.questions()) == (None, [])
    scene.act("save.judge", character="ada", ruling="costly", cost="Your boots")
    scene.answer(choice="yes")
    assert scene.transcript[-1] == "Ada pays it."
