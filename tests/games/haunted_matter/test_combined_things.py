"""Things that a critical success gave a second effect, or a second use."""

import pytest

from oddtable.games.haunted_matter.tables import GEAR
from tests.games.haunted_matter.gadgetry import field, let_it_pass, tags, use
from tests.games.haunted_matter.goods import dice_for, pack
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import one


def combine(scene, first, second):
    with scene.arranging() as world:
        world.characters["mara"].items[first].also = GEAR[second].item.kind


def test_a_free_thing_takes_the_action_of_what_it_is_combined_with(scene):
    hero(scene, gear=["tools", "material"])
    scene.act("rest", length="long", crafting=["mara"])
    scene.act("craft", character="mara", recipe="tactical", product="adrenaline-shot")
    scene.roll("6 6")
    scene.answer("critical", choice="combined")
    scene.answer("Whose effect", choice="smoke-grenade")
    *_, made = scene.view().state.characters[0].sheet.items
    assert (made.name, made.takes) == ("Adrenaline shot and Smoke grenade", "action")


def test_each_effect_has_its_own_roll_and_the_enemy_reacts_once(scene):
    field(scene, "slime-bomb")
    combine(scene, "slime-bomb", "net-with-clips")
    use(scene, "slime-bomb")
    scene.answer("which zone", choice="yard")
    scene.roll("6 2", "throws the slime bomb")
    scene.roll("3 2", "throws the net")
    let_it_pass(scene)
    (lying,) = scene.state.dropped.values()
    assert (lying.item.name, lying.item.also, pack(scene)) == ("Net with clips", "", [])
    assert "slowed" in one(scene, "wolf").conditions
    assert scene.heard("gm").count("Wolf reacts:") == 1


@pytest.mark.parametrize(
    ("first", "second"), [("bloody-lilies", "light-lilies"), ("light-lilies", "bloody-lilies")]
)
def test_an_effect_with_nothing_to_act_on_does_not_hold_up_the_other(scene, first, second):
    hero(scene, gear=[first])
    combine(scene, first, second)
    use(scene, first)
    assert (tags(scene), pack(scene)) == (["Light lilies"], [])


def test_it_is_kept_if_neither_effect_can_work(scene):
    hero(scene, gear=["bloody-lilies"])
    combine(scene, "bloody-lilies", "crystal-cactus-needle")
    scene.refused("item.use", character="mara", item="bloody-lilies")
    assert pack(scene) == ["Bloody lilies"]


def test_a_second_effect_that_works_from_the_pack_is_offered_too(scene):
    hero(scene, gear=["braided-rope"])
    combine(scene, "braided-rope", "investigation-kit")
    assert dice_for(scene, "investigation", **{"investigation-kit": "dice"}) == 4
    assert pack(scene) == []


def test_a_grappling_gun_with_two_uses_outlasts_the_first_pull(scene):
    hero(scene, gear=["grappling-gun", "rope"])
    with scene.arranging() as world:
        world.characters["mara"].items["grappling-gun"].uses = 2
    scene.act("item.drop", character="mara", item="rope")
    use(scene, "grappling-gun")
    scene.answer(choice="rope")
    assert (pack(scene), one(scene).items["grappling-gun"].uses) == (
        ["Grappling gun", "Hemp rope"],
        1,
    )
