"""Arcana that strike whole zones."""

from tests.games.haunted_matter.bearers import SAFE, bearer, refusal, use
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import corridor, one, pool, react, strike


def options(scene, about=""):
    return [each.id for each in scene.question(about).fields[0].options]


def afflicted(scene, condition):
    return [each.id for each in scene.state.creatures if condition in each.conditions]


def crowd(scene, slug, at="yard", **mara):
    """Mara at the gate, and Bram with a wolf and a powerful ogre in one zone."""
    corridor(scene)
    bearer(scene, slug, zone="gate", **mara)
    hero(scene, "Bram", zone=at)
    foe(scene, zone=at)
    foe(scene, "Ogre", zone=at, tier="powerful")


def test_16_horn_of_rupture_frightens_enemies_who_fail_will(scene):
    crowd(scene, "horn-of-rupture")
    foe(scene, "Rat", zone="yard", tier="weak")
    foe(scene, "Bat", zone="gate")
    # The catastrophe, will for the wolf, the ogre and the rat, and 2d6 against the ogre.
    scene.will_roll(*SAFE, 3, 2, 3, 3, 2, 2, 4, 2, 5)
    use(scene, "horn-of-rupture", first=False)
    assert (afflicted(scene, "frightened"), one(scene).fatigue) == (["wolf", "ogre"], 1)
    scene.act("scene.end")
    assert "once per session" in refusal(scene, "horn-of-rupture")


def test_48_robe_of_smoke_blinds_everyone_else_in_the_zone(scene):
    crowd(scene, "robe-of-smoke", "gate")
    foe(scene, "Rat", zone="yard")
    scene.will_roll(*SAFE, 3)
    use(scene, "robe-of-smoke", first=False)
    assert (afflicted(scene, "blinded"), one(scene).fatigue) == (["bram", "wolf"], 1)
    assert "once per scene" in refusal(scene, "robe-of-smoke")


def test_48_robe_of_smoke_takes_the_action_and_needs_no_map(scene):
    bearer(scene, "robe-of-smoke")
    hero(scene, "Bram")
    foe(scene)
    scene.act("fight.start")
    scene.will_roll(*SAFE)
    scene.take("Burst the bubbles (1 fatigue)")
    assert (afflicted(scene, "blinded"), one(scene).turn.acted) == (["wolf"], True)


def test_50_belt_of_the_giant_breaks_the_zone_and_fells_the_others(scene):
    crowd(scene, "belt-of-the-giant", "gate")
    scene.will_roll(*SAFE, 5)
    use(scene, "belt-of-the-giant", first=False)
    assert (afflicted(scene, "prone"), one(scene).fatigue) == (["bram", "wolf", "ogre"], 2)
    scene.act("scene.end")
    assert scene.state.zones["gate"].kinds == ["unstable"]


def test_57_collar_of_flames_shares_five_dice_over_two_zones(scene):
    corridor(scene)
    bearer(scene, "collar-of-flames", zone="gate", traits={"arcana": 0})
    foe(scene, zone="gate")
    foe(scene, "Rat", zone="yard")
    foe(scene, "Bat", zone="hall")
    use(scene, "collar-of-flames", first=False)
    assert options(scene) == ["wolf", "rat"]
    scene.answer(choice="wolf")
    assert pool(scene) == 5
    scene.roll("4 4 6 2 3")
    scene.answer("Who is hit?", **{"success-3": "rat"})
    assert (one(scene, "wolf").hp, one(scene, "rat").hp, one(scene).fatigue) == (14, 17, 0)
    assert "once per session" in refusal(scene, "collar-of-flames")


def test_57_collar_of_flames_resists_fire(scene):
    bearer(scene, "collar-of-flames", gear=["sword"])
    foe(scene, element="fire")
    scene.act("fight.start")
    strike(scene, "3 2")
    react(scene)
    assert one(scene).hp == 10 - (2 - 1) * 2


def test_85_druidic_symbol_entangles_two_zones_until_the_next_turn(scene):
    crowd(scene, "druidic-symbol")
    foe(scene, "Rat", zone="hall")
    foe(scene, "Bat", zone="crypt")
    scene.act("fight.start")
    use(scene, "druidic-symbol", first=False)
    assert sorted(options(scene)) == ["gate", "hall", "yard"]
    scene.answer(choice="yard")
    scene.will_roll(*SAFE, 2, 3)
    scene.answer(choice="hall")
    assert (afflicted(scene, "entangled"), one(scene).fatigue) == (["bram", "wolf", "rat"], 2)
    react(scene, foe="ogre", action_1="nothing")
    assert (scene.questions(), one(scene, "bram").turn.moves) == ([], 0)
    assert "bram" in afflicted(scene, "entangled")


def test_85_druidic_symbol_holds_a_foe_whatever_the_main_die(scene):
    bearer(scene, "druidic-symbol", gear=["sword"])
    foe(scene)
    scene.act("fight.start")
    scene.will_roll(*SAFE, 1)
    use(scene, "druidic-symbol", first=False)
    react(scene, action_1="nothing")
    assert afflicted(scene, "entangled") == ["wolf"]
    strike(scene, "1 4 3")
    react(scene)
    assert afflicted(scene, "entangled") == []


def test_93_ancient_fan_knocks_a_zone_down(scene):
    crowd(scene, "ancient-fan", "hall")
    use(scene, "ancient-fan", first=False)
    assert options(scene) == ["hall", "gate", "yard"]
    scene.answer()
    scene.will_roll(*SAFE, 3, 2)
    scene.answer(choice="down")
    assert (afflicted(scene, "prone"), one(scene).fatigue) == (["bram", "wolf"], 2)


def test_93_ancient_fan_drives_a_zone_back(scene):
    crowd(scene, "ancient-fan")
    use(scene, "ancient-fan", first=False)
    scene.answer()
    assert options(scene) == ["down", "hall"]
    scene.will_roll(*SAFE, 1, 6)
    scene.answer(choice="hall")
    assert [each.zone for each in scene.state.creatures] == ["gate", "hall", "hall", "hall"]


def test_95_monster_head_shield_frightens_a_zone(scene):
    crowd(scene, "monster-head-shield", "hall")
    use(scene, "monster-head-shield", first=False)
    assert "crypt" not in options(scene)
    scene.will_roll(*SAFE, 5, 1)
    scene.answer(choice="hall")
    assert afflicted(scene, "frightened") == ["bram", "wolf", "ogre"]
    assert (one(scene, "wolf").conditions["frightened"].source, one(scene).fatigue) == ("mara", 2)
