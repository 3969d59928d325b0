"""Arcana that sway or steer others, or lend their bearer senses, limbs and skill."""

import pytest

from oddtable.games.haunted_matter.lasting import under
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.recipes import RECIPES
from oddtable.games.haunted_matter.world import Condition
from tests.games.haunted_matter.bearers import bearer, refusal, use
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import card, corridor, one, pool, react, strike
from tests.games.haunted_matter.terrain import lay_out

PRODUCT = RECIPES["healing-item"].things[0].id


def roll(scene, trait):
    scene.act("roll", character="mara", trait=trait)


def puppeteer(scene, faces="6 4"):
    """Mara at the gate has cast her strings at a thug, who is in the yard with a wolf."""
    corridor(scene)
    bearer(scene, "puppet-strings", zone="gate")
    hero(scene, "Bram", zone="yard", gear=["sword"])
    foe(scene, "Thug", zone="yard")
    foe(scene, zone="yard", humanoid=False)
    use(scene, "puppet-strings", first=False)
    scene.answer()
    scene.roll(faces)


def actions_left(scene):
    hold = under(one(scene), "arcana.puppet-strings/reins")
    return hold.amount if hold else 0


def test_7_diadem_of_whisper_charms_in_a_fight(scene):
    bearer(scene, "diadem-of-whisper")
    foe(scene)
    scene.act("fight.start")
    use(scene, "diadem-of-whisper")
    scene.will_roll(6)
    scene.answer(choice="wolf")
    assert list(one(scene, "wolf").conditions) == ["charmed"]
    assert (one(scene).fatigue, one(scene).statuses) == (2, [])


@pytest.mark.parametrize(("main", "conditions"), [(3, []), (5, ["charmed"])])
def test_7_diadem_of_whisper_rolls_against_a_key_npc(scene, main, conditions):
    bearer(scene, "diadem-of-whisper")
    foe(scene, "Abbot", key=True)
    use(scene, "diadem-of-whisper")
    scene.will_roll(main, 2)
    scene.answer(choice="abbot")
    assert (list(one(scene, "abbot").conditions), one(scene).statuses) == (conditions, ["jittery"])


def test_39_dried_animal_tongues_give_three_actions_in_an_animal(scene):
    corridor(scene)
    bearer(scene, "dried-animal-tongues", zone="gate")
    foe(scene, zone="gate", humanoid=False)
    foe(scene, "Thug", zone="yard")
    use(scene, "dried-animal-tongues")
    scene.answer(choice="wolf")
    assert (one(scene).has("talking-to-animals"), one(scene).fatigue) == (True, 2)
    assert "motionless" in str(scene.refused("move", character="mara", zone="yard"))
    for order in ("other", "yard", "thug"):
        scene.take("Act as the animal")
        scene.answer(choice=order)
    scene.roll("4 4")
    assert (one(scene, "wolf").zone, one(scene, "thug").hp, one(scene).lasting) == ("yard", 16, [])


def test_39_dried_animal_tongues_end_when_the_body_is_struck(scene):
    bearer(scene, "dried-animal-tongues")
    foe(scene, "Thug")
    scene.act("fight.start")
    use(scene, "dried-animal-tongues")
    scene.take("Act as the animal")
    assert one(scene).lasting[0].amount == 2
    react(scene)
    assert one(scene).lasting == []


def test_51_crystal_ball_sees_through_a_wall(scene):
    bearer(scene, "crystal-ball")
    use(scene, "crystal-ball")
    scene.answer(words="The vault's")
    scene.answer("behind the wall", words="Two guards, asleep")
    assert (one(scene).has("conjurer"), one(scene).fatigue, one(scene).splinters) == (True, 3, 1)
    assert "Two guards" in scene.heard("gm")


def test_52_necklace_of_voices_deceives_with_five_dice(scene):
    bearer(scene, "necklace-of-voices")
    use(scene, "necklace-of-voices", first=False)
    scene.answer(words="The captain's")
    assert pool(scene) == 5
    scene.roll("6 2 2 3 3")
    assert (one(scene).last.trait, one(scene).fatigue) == ("deception", 2)


def test_59_totem_of_hands_holds_four_things(scene):
    bearer(scene, "totem-of-hands")
    for _ in range(5):
        scene.act("item.add", character="mara", gear="sword")
    assert sum(item.weapon != "none" for item in one(scene).equipped) == 4


def test_59_totem_of_hands_gives_a_free_partial_success_on_a_five(scene):
    bearer(scene, "totem-of-hands", gear=["sword"])
    foe(scene)
    scene.act("fight.start")
    strike(scene, "5 2")
    react(scene, action_1="nothing")
    scene.act("maneuver", character="mara", maneuver="knock-down", target="wolf")
    assert (pool(scene), scene.odds("Outcome")) == (3, {"Partial success": "1"})
    scene.roll("5 2 2")
    assert (list(one(scene, "wolf").conditions), one(scene).scene.freebies) == (["prone"], [])
    scene.act("maneuver", character="mara", maneuver="blind", target="wolf")
    assert "Failure" in scene.odds("Outcome")


def craft(scene, faces):
    scene.act("rest", length="long", crafting=["mara"])
    scene.act("item.add", character="mara", gear="resource")
    scene.act("craft", character="mara", recipe="healing-item", product=PRODUCT)
    scene.roll(faces, **{"arcana-inspired-tools-use": True})


def test_62_inspired_tools_help_one_craft_a_long_rest(scene):
    bearer(scene, "inspired-tools")
    craft(scene, "4 2 2")
    assert (scene.questions(), one(scene).fatigue, len(one(scene).items)) == ([], 0, 2)
    scene.act("craft", character="mara", recipe="healing-item", product=PRODUCT, insist=True)
    assert "arcana-inspired-tools-use" not in card(scene, "crafts")


def test_62_inspired_tools_save_an_ingredient_on_a_full_success(scene):
    bearer(scene, "inspired-tools")
    craft(scene, "6 2 2")
    assert GEAR["resource"].name in [item.name for item in one(scene).items.values()]


def test_68_puppet_strings_give_an_action_for_each_success(scene):
    puppeteer(scene)
    assert (actions_left(scene), one(scene).fatigue, one(scene).sustains) == (2, 1, "concentration")
    scene.answer(choice="wolf")
    scene.roll("4 4")
    assert one(scene, "wolf").hp == 20 - 2 * 3
    scene.take("Work the puppet")
    scene.answer(choice="hall")
    assert (one(scene, "thug").zone, actions_left(scene)) == ("hall", 0)
    assert (one(scene).sustains, "Work the puppet" in scene.offers()) == ("concentration", False)
    scene.take("Let the puppet go")
    assert (one(scene).sustains, one(scene).lasting) == ("nothing", [])
    use(scene, "puppet-strings", first=False)
    scene.answer()
    scene.roll("2 2")
    assert (one(scene).fatigue, actions_left(scene)) == (1 + 3, 0)


def test_68_puppet_strings_leave_the_puppet_no_reaction_and_a_short_leash(scene):
    corridor(scene)
    bearer(scene, "puppet-strings", zone="gate")
    foe(scene, "Thug", zone="hall", range=3)
    scene.act("fight.start")
    use(scene, "puppet-strings", first=False)
    scene.answer()
    scene.roll("4 2")
    orders = [each.id for each in scene.question().fields[0].options]
    assert orders == ["yard", "other", "itself", "wait"]
    scene.answer(choice="wait")
    assert (scene.questions(), one(scene).hp, actions_left(scene)) == ([], 9, 1)
    scene.take("Work the puppet")
    scene.answer(choice="other")
    scene.act("turn.end", character="mara")
    assert (scene.questions(), one(scene).hp, actions_left(scene)) == ([], 9, 0)


@pytest.mark.parametrize("by", ["failure", "ally", "itself", "concentration", "scene", "distance"])
def test_68_puppet_strings_snap(scene, by):
    puppeteer(scene, "6 6" if by != "distance" else "4 4")
    scene.answer(choice={"itself": "itself", "distance": "hall"}.get(by, "wait"))
    assert bool(actions_left(scene)) == (by != "itself")
    if by == "failure":
        roll(scene, "mind")
        scene.roll("2 3")
    elif by == "ally":
        strike(scene, "2 3", "bram", "thug")
    elif by == "concentration":
        scene.act("sustain", creature="mara", what="nothing")
    elif by == "scene":
        scene.act("scene.end")
    elif by == "distance":
        scene.act("move.other", creature="thug", zone="crypt")
    assert (one(scene).lasting, one(scene).sustains) == ([], "nothing")


def test_68_puppet_strings_take_only_lesser_humanoids_within_two_zones(scene):
    corridor(scene)
    bearer(scene, "puppet-strings", zone="gate")
    foe(scene, "Ogre", zone="gate", tier="powerful")
    foe(scene, "Abbot", zone="gate", key=True)
    foe(scene, zone="gate", humanoid=False)
    foe(scene, "Thug", zone="crypt")
    assert "not the moment" in refusal(scene, "puppet-strings")


def test_75_eyeless_mask_sees_in_the_dark_and_finds_the_unseen(scene):
    lay_out(scene, a={"kinds": ["obscured"], "dark": True})
    bearer(scene, "eyeless-mask", zone="a", gear=["sword"])
    foe(scene, zone="a", conditions={"invisible": Condition()})
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == 2  # the dark and the invisibility each take one, and get it back
    scene.roll("6 2")
    roll(scene, "perception")
    scene.draft(unseen=True)
    assert pool(scene) == 3


def test_81_magical_tail_holds_a_third_thing_and_helps_dexterity(scene):
    bearer(scene, "magical-tail")
    for _ in range(4):
        scene.act("item.add", character="mara", gear="sword")
    roll(scene, "dexterity")
    assert (sum(item.weapon != "none" for item in one(scene).equipped), pool(scene)) == (3, 3)
    scene.roll("6 2 2")


def test_89_golden_apple_helps_influence_but_not_against_a_ruler(scene):
    bearer(scene, "golden-apple")
    roll(scene, "influence")
    assert pool(scene) == 3
    scene.draft(dominant=True)
    assert pool(scene) == 2
    scene.roll("6 2")
    scene.act("authority.defy", character="mara", authority="dominant")
    assert "wealth" not in " ".join(line.text for line in scene.question("firm").preview)


def test_89_golden_apple_forces_one_event_a_session_if_the_gm_agrees(scene):
    seat = scene.join("Ann")
    bearer(scene, "golden-apple", holder=seat)
    for verdict in ("no", "yes"):
        use(scene, "golden-apple", first=verdict == "yes", seat=seat)
        scene.answer(words="The porter opens the gate", seat=seat)
        scene.answer("wealth", choice=verdict)
    assert "once per session" in refusal(scene, "golden-apple")
