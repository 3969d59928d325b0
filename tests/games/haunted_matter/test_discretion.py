"""What the table says of a character or a foe, and to whom."""

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import strike


def test_only_its_keeper_hears_that_a_secret_changed(scene):
    ann, bob = scene.join("Ann"), scene.join("Bob")
    hero(scene, holder=ann)
    scene.act("character.describe", character="mara", secret="A spy")
    assert scene.state.characters["mara"].life.secret == "A spy"
    assert ["secret" in scene.heard(seat) for seat in ("gm", ann, bob)] == [True, True, False]


def test_a_foe_is_on_guard_until_it_flees(scene):
    hero(scene), foe(scene)
    with scene.arranging() as world:
        world.foes["wolf"].scene.stances["enemy.no-dice"] = ""
    assert [tag.name for tag in scene.view().state.foes[0].conditions] == ["On guard"]
    scene.act("foe.edit", foe="wolf", state="fled")
    assert "On guard" not in [tag.name for tag in scene.view().state.foes[0].conditions]


def test_an_action_that_begins_a_round_is_undone_under_its_own_name(scene):
    hero(scene, gear=["sword"]), hero(scene, "Ilse"), foe(scene, hp=99)
    scene.act("fight.start")
    strike(scene, "6 4")
    action = scene.act("attack", character="mara", weapon="sword", target="wolf")
    scene.roll("6 4")
    assert "Round 2 begins" in scene.heard("gm")
    scene.act("log.undo", action=action, insist=True)
    assert "Undone: Mara" in scene.heard("gm")
