"""The twelve types of fight. Mara is alone, so each of her turns is a round."""

from tests.games.haunted_matter.skirmish import card, one, pool
from tests.games.haunted_matter.staging import (
    feat,
    named,
    outcome,
    stage,
    stand_by,
    swing,
    tallies,
    wait,
    wolf,
)


def attack(scene, target="Wolf"):
    scene.act("attack", character="mara", weapon="sword", target=named(scene, target).id)


def test_a_defense_is_won_by_holding_out_against_waves(scene):
    stage(scene, type="defense", plan={"limit": 3, "subject": "the wagon"})
    wait(scene, 2)
    assert [foe.name for foe in scene.state.enemies] == ["Wolf", "Wolf 2"]
    scene.will_roll(1)  # where the reaction clock restarts
    wait(scene)
    assert (outcome(scene), scene.state.enemies) == ("won", [])
    scene.take("End the scene")
    assert scene.state.prep.encounter is None


def test_a_defense_is_lost_by_a_hit_for_each_die_and_two_for_a_one(scene):
    stage(scene, type="defense", plan={"goal": 4, "subject": "the wagon"})
    attack(scene)
    scene.roll("2 3", "attacks")
    assert card(scene)["ward"]
    scene.answer("reacts")
    assert (tallies(scene)["hits"], one(scene).hp) == ((2, 4), 10)
    swing(scene, "1 4")
    assert outcome(scene) == "lost"


def test_difficult_terrain_calls_for_saves(scene):
    stage(scene, type="difficult-terrain")
    swing(scene, "1 4")
    scene.roll("4 3", "perilous")
    scene.answer("pay 1 fatigue")
    assert (one(scene).fatigue, one(scene).statuses) == (1, [])
    scene.act("move", character="mara", zone="yard")
    scene.will_roll(4, 2)
    scene.roll("2 3", "perilous")
    assert one(scene).statuses == ["jittery"]


def test_an_escape_scores_every_action(scene):
    stage(scene, type="escape", plan={"goal": 4, "limit": 4})
    feat(scene, "escape/run", "6 2")
    swing(scene, "1 4")
    assert tallies(scene)["points"] == (3, 4)
    scene.answer("A main die of 1", choice="points")
    assert tallies(scene)["points"] == (1, 4)
    feat(scene, "escape/run", "4 2")
    feat(scene, "escape/run", "6 2")
    assert outcome(scene) == "won"


def test_an_escape_runs_out_of_time(scene):
    stage(scene, type="escape", plan={"limit": 1})
    swing(scene, "1 4")
    scene.answer("A main die of 1", choice="sword")
    assert (outcome(scene), list(scene.state.dropped)) == ("lost", ["sword"])


def test_domination_is_won_by_clearing_and_holding(scene):
    stage(scene, wolf(hp=2), type="domination", plan={"limit": 1})
    swing(scene, "4 2")
    assert outcome(scene) == "won"


def test_domination_is_lost_by_being_driven_out(scene):
    stage(scene, wolf(hp=2), type="domination")
    swing(scene, "1 4")
    assert (len(scene.state.enemies), tallies(scene)["held"]) == (1, (1, 3))
    scene.act("place", creature=scene.state.enemies[0].id, zone="gate")
    scene.act("place", creature="mara", zone="yard")
    wait(scene)
    assert outcome(scene) == "lost"


def test_time_pressure_on_a_clock_of_failures(scene):
    stage(scene, type="time-pressure", plan={"goal": 2})
    feat(scene, "time-pressure/stop", "1 2")
    assert tallies(scene) == {"targets": (0, 2), "clock": (2, 6)}
    feat(scene, "time-pressure/stop", "4 2")
    feat(scene, "time-pressure/stop", "6 2")
    assert outcome(scene) == "won"


def test_time_pressure_on_a_die(scene):
    stage(scene, type="time-pressure", plan={"timer": "a-die-each-round"})
    scene.will_roll(2, 1)
    wait(scene)
    assert outcome(scene) is None
    wait(scene)
    assert outcome(scene) == "lost"


def test_time_pressure_on_fatigue(scene):
    stage(scene, type="time-pressure", plan={"timer": "fatigue-each-round"})
    swing(scene, "1 4")
    assert one(scene).fatigue == 2  # for the main die, and for the round


def test_destruction_takes_two_more_hits_after_a_one(scene):
    stage(scene, type="destruction", plan={"goal": 3})
    feat(scene, "destruction/strike", "4 5")
    feat(scene, "destruction/shoot", "1 5")
    assert (tallies(scene)["hits"], outcome(scene)) == ((3, 5), None)
    scene.act("place", creature="mara", zone="yard")
    assert "Gate" in str(scene.refused("fight.feat", character="mara", feat="destruction/strike"))
    feat(scene, "destruction/topple", "4 5")
    assert outcome(scene) == "won"


def test_a_boss_has_phases_weak_spots_and_a_special_attack(scene):
    stage(scene, type="boss", plan={"goal": 3, "limit": 3})
    feat(scene, "boss/study", "6 2")
    attack(scene)
    assert pool(scene) == 3
    scene.roll("4 5 6", "attacks")
    stand_by(scene)
    assert named(scene).traits == ["swift"]
    assert "boss/study" in [each.args.get("feat") for each in scene.offers().values()]
    with scene.arranging() as world:
        world.characters["mara"].scene.temporary_hp = 5
    scene.act("turn.end", character="mara")
    scene.answer("reacts")
    # One die of 2, and 2 more in the third round. Then the charge is full: two dice of 3.
    assert one(scene).hp == 10 + 5 - 4 - 6


def test_a_hunt_buys_a_surprise_attack(scene):
    stage(scene, wolf(hp=6), type="hunt", plan={"goal": 3})
    assert "hidden" in named(scene).conditions
    feat(scene, "hunt/track", "6 2")
    feat(scene, "hunt/track", "4 2")
    scene.take("Spring a surprise attack")
    assert tallies(scene)["trail"] == (0, 3)
    swing(scene, "4 4 4")
    assert outcome(scene) == "won"


def test_a_quarry_gets_away(scene):
    stage(scene, type="hunt", plan={"goal": 4})
    feat(scene, "hunt/track", "1 2")
    assert tallies(scene)["escape"] == (3, 4)
    scene.act("turn.end", character="mara")
    scene.draft("reacts", lure=True)
    stand_by(scene)
    scene.roll("2 3", "false trail")
    assert (outcome(scene), named(scene).state) == ("lost", "fled")


def test_combat_in_motion_throws_people_off(scene):
    stage(scene, type="in-motion")
    cells = [zone.cell for zone in scene.state.zones.values()]
    swing(scene, "2 3")
    scene.answer("Mara pay 1 fatigue")
    wait(scene)
    assert one(scene).fatigue == 1
    assert sum(a != b.cell for a, b in zip(cells, scene.state.zones.values(), strict=True)) == 2
    swing(scene, "4 2")
    scene.answer("Wolf pay 1 HP", choice="no")
    scene.answer("How far", choice="over")
    assert outcome(scene) == "won"


def test_a_crowd_hinders_tramples_and_turns(scene):
    stage(scene, type="crowd", plan={"goal": 1})
    attack(scene)
    assert pool(scene) == 1
    scene.roll("1", "attacks")
    stand_by(scene)
    scene.roll("4 2", "trampling")
    assert (one(scene).hp, "prone" in one(scene).conditions) == (8, True)
    assert named(scene, "Mob").zone == "gate"


def test_a_crowd_carries_off_whoever_fails_to_push_through(scene):
    stage(scene, wolf(zone="hall"), type="crowd", zones=("Gate", "Hall"))
    scene.act("move", character="mara", zone="hall")
    scene.roll("2 3", "the crush")
    assert one(scene).zone == "gate"


def test_illusions_look_alike_multiply_and_vanish_with_their_maker(scene):
    player = scene.join("Ada")
    stage(scene, wolf(hp=2), type="illusion")
    seen = scene.view(player).state.foes
    assert len(seen) == 3
    assert all((each.tier, each.conditions, each.numbers) == ("regular", [], None) for each in seen)
    assert "real one is" not in scene.heard(player)
    scene.will_roll(*[1] * 4)  # where the reaction clock restarts
    feat(scene, "illusion/dispel", "6 2")
    assert sorted(foe.hp for foe in scene.state.enemies) == [2, 6]
    swing(scene, "1 2", scene.state.enemies[0].name)
    assert sorted(foe.hp for foe in scene.state.enemies) == [2, 6, 6]
    attack(scene, next(foe.name for foe in scene.state.enemies if foe.hp == 2))
    assert pool(scene) == 1
    scene.roll("6", "attacks")
    assert (outcome(scene), scene.state.enemies, one(scene).hp) == ("won", [], 10)
    scene.dice.faces.clear()


def test_an_illusions_blow_does_no_harm_and_six_damage_ends_it(scene):
    stage(scene, type="illusion")
    copy = next(foe for foe in scene.state.enemies if foe.hp == 6)
    attack(scene, copy.name)
    scene.roll("2 3", "attacks")
    scene.answer("reacts", foe=copy.id)
    assert "The blow passes through Mara" in scene.heard("gm")
    stand_by(scene)
    scene.act("damage", creature=copy.id, amount=6)
    assert (one(scene).hp, named(scene, copy.name).state) == (10, "fled")


def test_severing_by_points_and_a_weak_link(scene):
    stage(scene, type="severing-power", plan={"goal": 5})
    swing(scene, "4 5")
    assert named(scene).hp == 20
    feat(scene, "severing-power/wrench", "1 4")
    feat(scene, "severing-power/seek", "5 4")
    scene.refused("fight.feat", character="mara", feat="severing-power/snap")
    feat(scene, "severing-power/seek", "6 4")
    feat(scene, "severing-power/snap", "6 4")
    assert (tallies(scene)["points"], outcome(scene)) == ((5, 7), None)
    feat(scene, "severing-power/wrench", "6 4")
    swing(scene, "4 5")
    assert (outcome(scene), named(scene).hp) == ("won", 16)


def test_three_broken_links_sever_it_whatever_the_points(scene):
    stage(scene, type="severing-power", plan={"goal": 30})
    scene.act("fight.tally", tally="severing-power/found", by=3)
    for _ in range(3):
        feat(scene, "severing-power/snap", "6 4")
    assert (tallies(scene)["points"], outcome(scene)) == ((12, 30), "won")
