"""Rolling fights, keeping scenes in secret, and outlining a scenario."""

from contextlib import suppress

import pytest

from oddtable.errors import Refusal
from oddtable.games.haunted_matter.prep.parts import TABLES, entries_of
from oddtable.table.formats import plain
from oddtable.table.views import entry_view
from tests.games.haunted_matter.setting import foe, hero, zones
from tests.games.random_play import RandomPlay


def latest(scene):
    return list(scene.state.prep.scenes.values())[-1]


def prepare(scene, kind, name):
    scene.act("prep.add", kind=kind, name=name)
    return latest(scene).id


def opened(scene):
    panel = next(each for each in scene.view().state.records if each.id.startswith("opened"))
    return {row.name: row.note for row in panel.rows}


def test_one_tap_rolls_a_fight_in_secret_and_one_starts_it(scene):
    player = scene.join("Ada")
    for name in ("Mara", "Bran", "Cora"):
        hero(scene, name)
    before, heard = plain(scene.view(player).state), scene.heard(player)
    scene.will_roll(6, 10, 4, 9, 1, 2, 3, 4, 5)
    scene.take("Roll a fight")
    plan = latest(scene).fight
    assert list(plan.parts.values()) == ["destruction", "fire", "gunpowder", "mounted"]
    assert [zone.kinds for zone in plan.zones][:3] == [[], ["covered"], ["elevated"]]
    assert sum({"weak": 1, "regular": 2}[each.tier] for each in plan.foes) == 6
    assert (plain(scene.view(player).state), scene.heard(player)) == (before, heard)
    scene.take("Start it")
    world = scene.state
    assert (len(world.enemies), len(world.zones), world.fight.round) == (len(plan.foes), 6, 1)
    tracker = scene.view(player).state.scenes[0]
    assert [(each.name, each.size) for each in tracker.gauges] == [("Hits on the target", 6)]
    assert "Fire" in [tag.name for tag in tracker.tags]


def test_each_part_can_be_rerolled_swapped_or_left_out(scene):
    scene.will_roll(1, 1)
    scene.act("prep.fight.roll", without=["opportunity", "modifier", "map", "foes"])
    id = latest(scene).id
    scene.will_roll(7)
    scene.act("prep.fight.reroll", scene=id, part="type")
    scene.act("prep.fight.swap", scene=id, table="modifier", entry="armored")
    scene.refused("prep.fight.swap", scene=id, table="modifier", entry="fog")
    scene.act("prep.fight.omit", scene=id, part="hazard")
    scene.act("prep.fight.reroll", scene=id, part="foes")
    plan = latest(scene).fight
    assert (plan.name, plan.parts) == ("Boss fight", {"type": "boss", "modifier": "armored"})
    assert plan.foes[0].tier == "powerful"


def test_a_fight_is_put_together_by_hand(scene):
    hero(scene)
    zones(scene, "Gate", "Yard")
    foe(scene, "Ogre", hidden=True)
    id = prepare(scene, "fight", "Ambush")
    scene.act("prep.map.copy", scene=id)
    scene.act("prep.zone.edit", scene=id, zone="yard", name="Midden")
    scene.act("prep.foe.stow", scene=id)
    scene.act("prep.foe.add", scene=id, beast="lookout", number=2, zone="gate")
    ogre, _, spare = latest(scene).fight.foes
    scene.act("prep.foe.edit", scene=id, foe=ogre.id, hp=30)
    scene.act("prep.foe.remove", scene=id, foe=spare.id)
    scene.act("prep.fight.edit", scene=id, surprised=True)
    assert (scene.state.foes, scene.state.zones["yard"].name) == ({}, "Yard")
    scene.take("Start it")
    world = scene.state
    stand = [(each.name, each.hp, world.zones[each.zone].name) for each in world.enemies]
    assert stand == [("Ogre", 30, "Midden"), ("Lookout", 1, "Gate")]
    assert world.characters["mara"].scene.surprised


def test_the_other_scenes_wait_in_secret_until_they_are_started(scene):
    player = scene.join("Ada")
    hero(scene)
    told = len(scene.log.entries)
    scene.act("prep.chase.edit", scene=prepare(scene, "dispute", "The trial"), segments=5)
    scene.refused("prep.chase.edit", scene=latest(scene).id, segments=3, steps="a\nb\nc\nd")
    scene.act("prep.sequence.edit", scene=prepare(scene, "sequence", "The vault"), size=8)
    scene.act("prep.pressure.edit", scene=prepare(scene, "pressure", "The tide"), rolls=5)
    scene.act("prep.decision.add", scene=latest(scene).id, lure="A wreck")
    room = prepare(scene, "room-search", "The study")
    scene.will_roll(1, 2, 1, 2, 3)
    scene.act("prep.room.roll", scene=room, objects=2)
    scene.act("prep.object.add", scene=room, name="Urn", treasures=2)
    scene.act("prep.object.remove", scene=room, thing=latest(scene).room.objects[0].id)
    scene.act("prep.notes", scene=room, notes="The maid listens.")
    scene.take("Close")
    assert [each for each in scene.log.entries[told:] if entry_view(each, player)] == []
    assert scene.view(player).state.scenes == []
    assert "prepared" not in [each.id for each in scene.view(player).state.records]
    scene.refused("prep.start", seat=player, scene=room)
    for id in scene.state.prep.scenes:
        scene.act("prep.start", scene=id)
    on = scene.state.scenes
    assert (on.chase.plan.dispute, on.chase.plan.segments, on.sequence.plan.size) == (True, 5, 8)
    assert (on.pressure.alarm_size, on.pressure.plan.decisions[0].lure) == (6, "A wreck")
    assert [each.name for each in on.search.objects.values()] == ["Chest", "Urn"]
    assert "maid" not in scene.heard(player)


def test_a_scenario_prompts_for_its_steps_and_for_two_leads(scene):
    scene.act("scenario.add", name="The drowned bell")
    (scenario,) = scene.state.prep.scenarios
    scene.take("Write", motif="A bell rings under the lake.")
    ferry, chapel = prepare(scene, "place", "The ferry"), prepare(scene, "chase", "The chapel")
    scene.act("scenario.hang", scene=ferry, scenario=scenario, leads_to=[chapel])
    scene.act("scenario.open", scenario=scenario)
    rows = opened(scene)
    assert rows["Core motif"] == "A bell rings under the lake."
    assert rows["Moral dilemma"].startswith("To do")
    assert rows["The ferry"] == "Place · leads to The chapel, needs 1 more lead"
    scene.act("prep.remove", scene=chapel)
    scene.act("scenario.remove", scenario=scenario)
    assert (latest(scene).scenario, latest(scene).leads_to) == ("", [])


def test_each_scene_of_the_sample_adventure_leads_to_two_others(scene):
    scene.take("The sample adventure")
    scenes = scene.state.prep.scenes
    assert len(scenes) == 7
    assert all(len(scenes.keys() & each.leads_to) >= 2 for each in scenes.values())


def play_at_random(row, seed, steps):
    """A fight of that row of each table, with its buttons tapped often."""
    play = RandomPlay("haunted-matter", seed)
    play.act("prep.fight.roll")
    id = play.state.prep.opened
    for table in TABLES:
        play.act("prep.fight.swap", scene=id, table=table, entry=entries_of(table)[row].id)
    play.act("prep.start", scene=id)
    for _ in range(steps):
        feats = [each for each in play.offers().values() if each.action == "fight.feat"]
        with suppress(Refusal):
            if play.questions():
                play.act("question.defaults")
            elif feats and play.random.random() < 0.5:
                args = {"character": play.state.party[0].id} | play.random.choice(feats).args
                play.act("fight.feat", insist=True, **args)
            else:
                play.step()
    return play


@pytest.mark.parametrize("row", range(12))
def test_every_entry_of_the_tables_starts_and_survives_random_play(row):
    play = play_at_random(row, row, 3)
    cited = {rule for entry in play.log.entries for line in entry.lines for rule in line.rules}
    assert {entries_of(table)[row].rule for table in TABLES} <= cited
