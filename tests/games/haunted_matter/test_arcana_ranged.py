"""Arcane weapons that are shot or thrown."""

import pytest

from oddtable.games.haunted_matter.armor import armor_left
from tests.games.haunted_matter.arcane_fights import armed, freebies, on_a_map, settle, swing, tags
from tests.games.haunted_matter.bearers import bearer, refusal, use
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import one, react


def test_17_bow_of_sinew_halves_dice_between_two_foes(scene):
    on_a_map(scene, "bow-of-sinew", "yard", others={"Rat": "yard"})
    swing(scene, "bow-of-sinew", "6 4 4", second="rat")
    scene.answer("How many", dice=2)
    assert (one(scene, "wolf").hp, one(scene, "rat").hp, one(scene).fatigue) == (16, 18, 1)


def test_18_ricochet_weapon_cuts_its_way_back(scene):
    on_a_map(scene, "ricochet-weapon", "hall", others={"Rat": "yard", "Bat": "hall"})
    hero(scene, "Bram", zone="gate")
    swing(scene, "ricochet-weapon", "6 4 2", **{"arcana-ricochet-weapon-use": True})
    hp = {each.id: each.hp for each in scene.state.creatures}
    assert hp == {"wolf": 16, "bat": 20, "rat": 19, "bram": 9, "mara": 10 - 2}


def test_18_ricochet_weapon_lies_where_it_fell_until_called(scene):
    on_a_map(scene, "ricochet-weapon", "hall", variant="small shield")
    swing(scene, "ricochet-weapon", "6 4 2")
    react(scene, zone="hall")
    assert armor_left(scene.state, one(scene)) == (0, 0)
    again = scene.refused("attack", character="mara", weapon="ricochet-weapon", target="wolf")
    assert "called back" in str(again)
    scene.take("Call it back (2 fatigue)")
    assert (armor_left(scene.state, one(scene)), one(scene).fatigue) == ((1, 0), 2)


def test_25_precision_crossbow_slows_on_a_five(scene):
    armed(scene, "precision-crossbow", variant="small crossbow")
    swing(scene, "precision-crossbow", "5 6 2")
    assert (one(scene, "wolf").hp, one(scene).has("marksman")) == (16, True)
    assert "slowed" in one(scene, "wolf").conditions


@pytest.mark.parametrize(
    ("tier", "faces", "zone"),
    [("regular", "1 6 4", "hall"), ("powerful", "1 6 4", "yard"), ("powerful", "4 6 2", "hall")],
)
def test_26_force_crossbow_throws_its_target_back(scene, tier, faces, zone):
    on_a_map(scene, "force-crossbow", "yard", wolf={"tier": tier})
    swing(scene, "force-crossbow", faces)
    assert (one(scene, "wolf").zone, one(scene).fatigue) == (zone, 0)


def test_26_force_crossbow_goes_through_and_throws_only_the_second(scene):
    on_a_map(scene, "force-crossbow", "yard", others={"Rat": "hall"})
    swing(scene, "force-crossbow", "6 4 2", second="rat")
    assert [(e.id, e.hp, e.zone) for e in scene.state.enemies] == [
        ("rat", 17, "crypt"),
        ("wolf", 17, "yard"),
    ]


@pytest.mark.parametrize(("faces", "armor", "prone"), [("4 6 2", 1, True), ("5 6 2", 0, False)])
def test_27_musket_fells_or_breaks_armor(scene, faces, armor, prone):
    armed(scene, "musket", wolf={"armor": 1})
    swing(scene, "musket", faces)
    wolf = one(scene, "wolf")
    assert (wolf.hp, wolf.armor, "prone" in wolf.conditions) == (20 - 2 * 3 - 1, armor, prone)


def test_32_finisher_kills_below_four_and_grows_stronger(scene):
    armed(scene, "finisher", gear=["sword"], wolf={"hp": 7, "tier": "strong"})
    swing(scene, "finisher", "6 4 2")
    assert one(scene, "wolf").state == "dead"
    foe(scene, "Rat")
    swing(scene, "sword", "6 2 2", "rat")
    assert one(scene, "rat").hp == 20 - 2 - 1


def test_32_finisher_spares_a_foe_left_with_four(scene):
    armed(scene, "finisher", wolf={"hp": 8})
    swing(scene, "finisher", "6 4 2")
    assert (one(scene, "wolf").hp, tags(scene)) == (4, [])


def test_33_piercer_shares_its_bolts_past_armor(scene):
    on_a_map(scene, "piercer", "yard", others={"Rat": "yard", "Bat": "hall"}, wolf={"armor": 3})
    swing(scene, "piercer", "6 4 4", volley=True)
    assert [e.id for e in scene.question("Who is hit").fields[0].options] == ["rat", "wolf"]
    scene.answer("Who is hit", **{"success-3": "rat"})
    assert (one(scene, "wolf").hp, one(scene, "rat").hp) == (16, 18)


def test_34_bow_of_six_seasons_shoots_up_close(scene):
    on_a_map(scene, "bow-of-six-seasons", "gate")
    swing(scene, "bow-of-six-seasons", "6 4 4", **{"arcana-bow-of-six-seasons-use": True})
    assert (one(scene, "wolf").hp, one(scene, "wolf").conditions, one(scene).fatigue) == (14, {}, 2)


def test_38_twin_blades_strike_once_more(scene):
    armed(scene, "twin-blades")
    swing(scene, "twin-blades", "4 6 2")
    swing(scene, "twin-blades", "5 6 2")
    assert (one(scene, "wolf").hp, freebies(scene)) == (12, [])


def test_38_twin_blades_teleport_on_a_later_turn(scene):
    on_a_map(scene, "twin-blades", "crypt", wolf={"damage": 0, "range": 9})
    scene.take("Throw a blade")
    assert [each.id for each in scene.question().fields[0].options] == ["yard", "hall"]
    scene.answer(choice="hall")
    assert "not the moment" in refusal(scene, "twin-blades", "teleport")
    scene.act("turn.end", character="mara")
    settle(scene)
    use(scene, "twin-blades", "teleport")
    assert (one(scene).zone, one(scene).fatigue, one(scene).turn.moves) == ("hall", 1, 0)
    assert tags(scene) == []


def test_38_twin_blades_lead_to_whoever_took_one(scene):
    on_a_map(scene, "twin-blades", "crypt")
    scene.take("Someone has a blade")
    use(scene, "twin-blades", "teleport")
    assert one(scene).zone == "crypt"


def test_38_twin_blades_hop_outside_a_fight_in_light_armor(scene):
    bearer(scene, "twin-blades", gear=["medium-armor"])
    assert "not the moment" in refusal(scene, "twin-blades", "blink")
    scene.act("item.equip", character="mara", item="medium-armor")
    use(scene, "twin-blades", "blink")
    assert one(scene).fatigue == 3


def test_18_ricochet_weapon_must_come_back_with_no_map_too(scene):
    armed(scene, "ricochet-weapon", others=["Rat"])
    swing(scene, "ricochet-weapon", "6 4 4")
    settle(scene)
    scene.take("Fetch it")
    assert (tags(scene), one(scene).turn.moves) == ([], 0)
    scene.will_roll(1)  # the reaction clock
    swing(scene, "ricochet-weapon", "6 4 4", **{"arcana-ricochet-weapon-use": True})
    scene.answer("in the way", caught=["rat"])
    assert (one(scene, "wolf").hp, one(scene, "rat").hp, tags(scene)) == (20 - 2 * 6, 19, [])
