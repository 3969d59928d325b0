from oddtable.engine.rehearsal import Rehearsal
from oddtable.games.haunted_matter.bodies import summons
from tests.games.haunted_matter.conjuring import (
    SAFE,
    conjure,
    conjurer,
    pass_turn,
    strikes,
    wolf_waits,
    zone_of,
)
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import one, pool, react, strike
from tests.games.haunted_matter.town import reputation


def empower(scene, id, **numbers):
    with scene.arranging() as world:
        for name, value in numbers.items():
            setattr(world.bodies[id].might, name, value)


def test_a_summoner_chooses_trait_and_look_once_and_pays_1_with_the_action(scene):
    hero(scene, powers=["summoner"], traits={"nature": 3})
    foe(scene)
    scene.act("fight.start")
    scene.will_roll(*SAFE)
    scene.take("Summon (action, 1 fatigue)")
    scene.answer("chooses for good", look="Crows")
    wolf_waits(scene)
    assert (one(scene).fatigue, one(scene).forms.traits) == (1, {"summoner": "nature"})
    assert pool(scene, "Crows strikes") == 3
    # Each die succeeds on 4 to 6, and none counts after a critical failure.
    assert scene.odds("Damage dealt")["6"] == "1/8"
    scene.roll("4 5 2")
    assert one(scene, "wolf").hp == 16
    assert "no more than 1" in str(scene.refused("power.summoner", character="mara"))
    scene.act("power.choose-again", character="mara")
    scene.answer(trait="will", look="Rats")
    assert (one(scene).forms.traits["summoner"], one(scene).forms.look) == ("will", "Rats")


def test_a_summon_stays_put_at_first_then_moves_a_zone_a_turn_on_its_leash(scene):
    conjurer(scene, "summoner", "will", wolf_in="crypt")
    scene.will_roll(*SAFE)
    scene.take("Summon (2 fatigue)")
    assert [each.id for each in scene.question().fields[0].options] == ["gate", "yard", "hall"]
    scene.answer(choice="gate")
    (spirit,) = scene.state.bodies
    assert one(scene).fatigue == 2
    assert "first turn" in str(scene.refused("body.move", body=spirit, zone="yard"))
    pass_turn(scene)
    assert "only 1 zone" in str(scene.refused("body.move", body=spirit, zone="hall"))
    scene.take("Send to Yard")
    assert "this turn's move" in str(scene.refused("body.move", body=spirit, zone="hall"))
    pass_turn(scene)
    scene.take("Send to Hall")
    pass_turn(scene)
    assert "within 2 zones" in str(scene.refused("body.move", body=spirit, zone="crypt"))


def test_a_summons_token_offers_only_the_steps_that_it_may_take(scene):
    def near():
        cells = scene.view().state.map.loose
        return next(each.near for cell in cells for each in cell.tokens if each.id == spirit)

    conjurer(scene, "summoner", "will", wolf_in="crypt")
    spirit = conjure(scene, "summoner", "hall")
    assert near() == []
    pass_turn(scene)
    assert near() == ["yard"]  # the Crypt is 3 zones from Mara
    scene.refused("move.other", creature=spirit, zone="crypt")


def test_a_summon_spares_its_owner_but_not_an_ally(scene):
    conjurer(scene, "summoner", "will", wolf_in="gate", fight=False)
    hero(scene, "Bo", zone="gate")
    scene.act("fight.start")
    conjure(scene, "summoner", "gate")
    pass_turn(scene)
    scene.roll("4 5 5 4", "Spirit strikes")
    # One success for the wolf, one for Bo and the rest for the wolf; a summon adds no numbers.
    assert [one(scene, id).hp for id in ("wolf", "bo", "mara")] == [14, 8, 8]


def test_a_summon_that_is_shoved_or_dragged_deals_no_damage_that_turn(scene):
    conjurer(scene, "summoner", "will", zone="yard")
    spirit = conjure(scene, "summoner", "crypt")
    scene.act("move", character="mara", zone="gate")
    assert zone_of(scene, spirit) == "hall"
    pass_turn(scene)
    assert not strikes(scene)
    scene.act("place", creature="wolf", zone="yard")
    scene.take("Force it to move", zone="yard")
    pass_turn(scene)
    assert not strikes(scene)
    pass_turn(scene)
    scene.roll("6 2 2 2", "Spirit strikes")
    assert one(scene, "wolf").hp == 18


def test_a_summon_is_spent_as_armor_after_the_blow_is_seen(scene):
    conjurer(scene, "summoner", "will", wolf_in="gate")
    conjure(scene, "summoner", "yard")
    strike(scene, "2 3")
    react(scene)
    assert one(scene).hp == 4  # 8 after the fatigue, less two dice of 2
    scene.take("Spend Spirit to stop 2")
    assert (one(scene).hp, scene.state.bodies) == (6, {})


def test_summons_number_half_the_trait_and_last_an_hour_unless_revoked(scene):
    conjurer(scene, "summoner", "will", fight=False)
    first = conjure(scene, "summoner", "gate")
    scene.let_pass(30)
    second = conjure(scene, "summoner", "yard", first=False)
    assert "no more than 2" in str(scene.refused("power.summoner", character="mara"))
    scene.let_pass(29)
    assert list(scene.state.bodies) == [first, second]
    scene.let_pass(1)
    assert list(scene.state.bodies) == [second]
    stranger = scene.join("Eve")
    scene.refused("body.revoke", seat=stranger, body=second)
    scene.take("Revoke")
    assert not scene.state.bodies


def test_a_catastrophe_leaves_no_summon(scene):
    conjurer(scene, "summoner", "will", fight=False)
    scene.will_roll(2, 1, 1, 3)
    scene.take("Summon (2 fatigue)")
    scene.answer("Where does")
    assert (scene.state.bodies, one(scene).fatigue) == ({}, 2)


def test_only_the_gm_says_that_outsiders_saw_a_summon(scene):
    conjurer(scene, "summoner", "will", fight=False)
    conjure(scene, "summoner", "gate")
    assert "Seen by outsiders" not in scene.offers(scene.join("Eve"))
    scene.take("Seen by outsiders")
    assert reputation(scene) == -1


def test_a_mighty_summon_uses_its_own_numbers_and_may_break_loose(scene):
    conjurer(scene, "summoner", "will", 2)
    spirit = conjure(scene, "summoner", "hall")
    empower(scene, spirit, damage=3, advantage=1, unruly=True)
    pass_turn(scene)
    scene.roll("1 4 5", "Spirit strikes")
    scene.answer("strains")
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (14, 4)
    pass_turn(scene)
    scene.roll("1 2 3", "Spirit strikes")
    scene.answer("strains", choice="no")
    loose = scene.state.enemies[-1]
    assert (loose.name, loose.damage, loose.zone, scene.state.bodies) == ("Spirit", 3, "hall", {})


def test_an_assistant_strikes_one_foe_without_a_roll_until_the_scene_ends(scene):
    conjurer(scene, "summoner", "will", wolf_in="gate")
    with scene.arranging() as world:
        play, mara = Rehearsal(world), world.characters["mara"]
        summons.assistant(play, mara, "Automaton", "body.assistant", hp=10, armor=4, damage=3)
    pass_turn(scene)
    assert one(scene, "wolf").hp == 17
    scene.act("scene.end")
    assert not scene.state.bodies
