"""A fight's hazards, opportunities and modifiers."""

from tests.games.haunted_matter.skirmish import one, pool
from tests.games.haunted_matter.staging import feat, named, outcome, stage, swing, wait, wolf


def afar(**fields):
    return wolf(zone="hall", **fields)


def draw_bow(scene):
    scene.act("attack", character="mara", weapon="bow", target=named(scene).id)


def put(scene, part, *zones):
    scene.act("fight.relocate", part=part, zones=list(zones))


def test_ice_floors_on_a_two(scene):
    stage(scene, hazard="ice")
    swing(scene, "3 4")
    assert not one(scene).conditions
    swing(scene, "2 4")
    assert "prone" in one(scene).conditions


def test_fog_hides_and_blinds(scene):
    stage(scene, afar(), hazard="fog", gear=["bow"])
    put(scene, "fog", "hall")
    draw_bow(scene)
    assert pool(scene) == 1
    put(scene, "fog", "yard")
    assert pool(scene) == 2
    put(scene, "fog", "gate")
    assert pool(scene) == 1


def test_debris_tires_or_floors(scene):
    stage(scene, hazard="debris")
    swing(scene, "1 4")
    scene.answer("Debris", choice="fatigue")
    assert one(scene).fatigue == 1


def test_foliage_takes_the_next_turns_movement(scene):
    stage(scene, hazard="foliage")
    swing(scene, "2 3")
    scene.refused("move", character="mara", zone="yard")
    swing(scene, "6 3")
    assert "Wolf is snagged" in scene.heard("gm")
    scene.act("move", character="mara", zone="yard")
    assert one(scene).zone == "yard"


def test_fumes_tire_each_round(scene):
    stage(scene, hazard="fumes")
    put(scene, "fumes", "gate")
    wait(scene, 2)
    assert (one(scene).fatigue, named(scene).hp) == (2, 18)


def test_a_pit_wounds_whoever_fails_the_jump(scene):
    stage(scene, afar(), hazard="pit")
    scene.act("move", character="mara", zone="yard")
    scene.roll("2 3", "the pit")
    assert one(scene).statuses == ["wounded"]


def test_a_storm_spoils_shots_and_blows_people_about(scene):
    stage(scene, afar(), hazard="storm", gear=["bow"])
    with scene.arranging() as world:
        world.prep.encounter.wind = "east"
    swing(scene, "1", weapon="bow")
    assert one(scene).zone == "yard"


def test_cover_must_be_wrecked_first(scene):
    stage(scene, afar(), hazard="cover", gear=["bow"])
    swing(scene, "4 5", weapon="bow")
    swing(scene, "6 5", weapon="bow")
    assert named(scene).hp == 20
    swing(scene, "4 5", weapon="bow")
    assert named(scene).hp == 16


def test_barriers_seal_a_zone_and_shift(scene):
    stage(scene, hazard="barriers")
    put(scene, "barriers", "yard")
    scene.refused("move", character="mara", zone="yard")
    wait(scene, 2)
    scene.act("move", character="mara", zone="yard")
    assert one(scene).zone == "yard"


def test_fire_burns_whoever_fails_the_save(scene):
    stage(scene, afar(), hazard="fire")
    scene.act("move", character="mara", zone="yard")
    scene.roll("2 3", "the fire")
    assert "burning" in one(scene).conditions


def test_a_quake_empties_a_zone_and_leaves_a_pit(scene):
    stage(scene, hazard="quake")
    swing(scene, "1 4")
    assert (one(scene).zone, named(scene).zone) == ("yard", "yard")
    scene.act("move", character="mara", zone="gate")
    assert scene.question("the pit")


def test_a_fragile_point_explodes_once(scene):
    stage(scene, hazard="fragile")
    scene.will_roll(5)
    swing(scene, "1 4")
    swing(scene, "1 4")
    assert (one(scene).hp, named(scene).hp) == (5, 11)


def test_a_hanging_weight_drops_once_by_a_players_button(scene):
    player = scene.join("Ada")
    stage(scene, opportunity="chandelier")
    scene.act("sheet.claim", seat=player, sheet="mara")
    scene.take("Drop it on an enemy (aim)", seat=player)
    scene.roll("6 2", "tries", seat=player)
    assert (named(scene).hp, "prone" in named(scene).conditions) == (14, True)
    assert not any(each.action == "fight.feat" for each in scene.offers(player).values())


def test_gunpowder_spares_nobody_in_the_zone(scene):
    stage(scene, opportunity="gunpowder")
    feat(scene, "gunpowder/light", "2 3")
    scene.will_roll(7)
    feat(scene, "gunpowder/light", "4 3")
    assert (one(scene).hp, named(scene).hp) == (3, 13)


def test_a_collapse_spares_the_party(scene):
    stage(scene, opportunity="structure")
    scene.take("Bring it down (athletics)")
    scene.roll("4 3", "tries")
    assert (one(scene).hp, named(scene).hp) == (10, 16)


def test_a_controlled_explosion_gives_an_advantage(scene):
    stage(scene, opportunity="charges")
    feat(scene, "charges/fire", "4 3")
    swing(scene, "4 4 4")
    assert named(scene).hp == 20 - 3 - 6


def test_a_lever_shuts_a_zone_for_two_rounds(scene):
    stage(scene, wolf(zone="yard"), opportunity="lever")
    feat(scene, "lever/pull", "4 3")
    scene.refused("move", character="mara", zone="yard")
    wait(scene)
    scene.act("move", character="mara", zone="yard")
    assert one(scene).zone == "yard"


def test_a_passage_leads_anywhere(scene):
    stage(scene, afar(), opportunity="passage")
    feat(scene, "passage/slip", "4 3", choice="hall")
    swing(scene, "4 4 4")
    assert (one(scene).zone, named(scene).hp) == ("hall", 14)


def test_a_beast_mauls_at_once_and_each_round(scene):
    stage(scene, afar(), opportunity="beast")
    feat(scene, "beast/loose", "4 3")
    assert (named(scene).hp, one(scene).hp) == (12, 10)


def test_a_mirror_turns_a_shot_back(scene):
    stage(scene, afar(range=3), opportunity="mirror")
    feat(scene, "mirror/angle", "6 3")
    scene.act("turn.end", character="mara")
    scene.answer("reacts")
    assert (named(scene).hp, one(scene).hp) == (18, 10)


def test_a_weapon_is_snatched_without_an_action(scene):
    stage(scene, opportunity="tools", gear=())
    scene.take("Snatch a weapon")
    swing(scene, "4 4", weapon=next(iter(one(scene).items)))
    assert (named(scene).hp, scene.state.fight.round) == (16, 2)


def test_a_full_success_makes_them_all_surrender(scene):
    stage(scene, wolf(), wolf("Boar"), opportunity="surrender")
    feat(scene, "surrender/demand", "6 3", choice=named(scene).id)
    assert (scene.state.enemies, outcome(scene)) == ([], "won")


def test_an_anomaly_changes_each_round(scene):
    scene.will_roll(1, 3)
    stage(scene, opportunity="anomaly")
    feat(scene, "anomaly/harness", "4 3")
    assert "fast" in one(scene).conditions
    scene.will_roll(6)
    feat(scene, "anomaly/harness", "4 3 3")
    assert "slowed" in named(scene).conditions


def test_shadows_hide_for_nothing(scene):
    stage(scene, opportunity="shadows")
    feat(scene, "shadows/melt", "4 3")
    assert ("hidden" in one(scene).conditions, one(scene).fatigue) == (True, 0)


def test_one_more_enemy_comes_each_round(scene):
    stage(scene, modifier="reinforcements")
    wait(scene)
    assert [(foe.name, foe.zone) for foe in scene.state.enemies][1:] == [("Wolf 2", "hall")]


def test_a_warden_empowers_them(scene):
    stage(scene, modifier="buffed")
    scene.act("turn.end", character="mara")
    scene.answer("reacts")
    assert one(scene).hp == 7


def test_four_failures_charge_a_devastating_attack(scene):
    stage(scene, modifier="special")
    for hp in (10, 10, 10, 4):
        swing(scene, "2 3")
        assert one(scene).hp == hp


def test_high_armor_takes_a_success(scene):
    stage(scene, modifier="armored")
    swing(scene, "4 5")
    assert named(scene).hp == 18


def test_the_key_targets_fall_ends_the_fight(scene):
    stage(scene, wolf(hp=2), wolf("Pup", tier="weak"), modifier="key-target")
    scene.will_roll(1)
    swing(scene, "6 2")
    while scene.questions():
        scene.answer()
    assert (outcome(scene), named(scene, "Pup").state) == ("won", "fled")
    scene.dice.faces.clear()


def test_endless_waves_end_only_at_the_way_out(scene):
    stage(scene, wolf(hp=2), modifier="endless")
    swing(scene, "6 2")
    assert (outcome(scene), len(scene.state.enemies)) == (None, 1)
    scene.act("fight.tally", tally="endless/gate", by=4)
    feat(scene, "endless/force", "6 2")
    assert outcome(scene) == "won"


def test_arcane_foes_slow_on_a_low_main_die(scene):
    stage(scene, modifier="arcane")
    swing(scene, "2 4")
    assert "slowed" in one(scene).conditions


def test_cruel_weapons_leave_a_status(scene):
    stage(scene, modifier="cruel")
    scene.will_roll(1)
    swing(scene, "2 4")
    assert one(scene).statuses == ["weakened"]


def test_hooks_entangle(scene):
    stage(scene, modifier="gear")
    swing(scene, "2 4")
    assert "entangled" in one(scene).conditions


def test_mounts_change_the_foes_but_not_the_plan(scene):
    stage(scene, modifier="mounted")
    assert (named(scene).damage, named(scene).traits) == (3, ["swift"])
    assert scene.state.prep.scenes["it"].fight.foes == [wolf()]


def test_a_second_mounted_fight_adds_no_more_damage(scene):
    stage(scene, modifier="mounted")
    scene.act("scene.end")
    scene.act("prep.start", scene="it")
    assert [foe.damage for foe in scene.state.enemies] == [3, 3]


def test_every_three_of_the_rank_and_file_become_a_squad(scene):
    stage(scene, wolf("Chief", tier="strong"), *[wolf()] * 4, modifier="squads")
    assert [foe.members for foe in scene.state.enemies] == [1, 5, 5]


def test_high_ground_shoots_with_advantage(scene):
    stage(scene, afar(), modifier="high-ground")
    scene.act("turn.end", character="mara")
    scene.answer("reacts")
    assert one(scene).hp == 6
