"""Who a fight is about: its boss, quarry, targets, or the real one among illusions."""

from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.world import Lasting
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.staging import (
    feat,
    named,
    outcome,
    stage,
    stand_by,
    swing,
    tallies,
    wolf,
)


def prepare(scene, *beasts, **parts):
    hero(scene)
    scene.act("prep.add", kind="fight")
    id = scene.state.prep.opened
    for table, entry in parts.items():
        scene.act("prep.fight.swap", scene=id, table=table, entry=entry)
    for beast in beasts:
        scene.act("prep.foe.add", scene=id, beast=beast)
    return id, [each.id for each in scene.state.prep.scenes[id].fight.foes]


def tagged(scene, tag, seat="gm"):
    foes = scene.view(seat).state.foes
    return [each.name for each in foes if tag in [shown.name for shown in each.conditions]]


def slay(scene, name):
    scene.act("damage", creature=named(scene, name).id, amount=50)
    while scene.questions():
        title = scene.questions()[0].title
        scene.answer(title, choice="skip" if "morale" in title else "no")


def test_the_gm_names_the_boss_and_it_stays_out_of_the_squads(scene):
    id, (_, lookout) = prepare(scene, "cutthroat", "lookout", type="boss", modifier="squads")
    scene.act("prep.fight.role", scene=id, part="boss", foe=lookout)
    scene.take("Start it")
    assert [each.name for each in scene.state.enemies] == ["Lookout", "Cutthroat squad"]
    assert tagged(scene, "Boss") == ["Lookout"]


def test_a_foe_left_on_the_table_is_not_the_boss_unless_named(scene):
    foe(scene, "Ogre", tier="strong")
    prepare(scene, "cutthroat", type="boss")
    scene.take("Start it")
    assert tagged(scene, "Boss") == ["Cutthroat"]
    scene.act("fight.role", part="boss", foe=named(scene, "Ogre").id)
    assert tagged(scene, "Boss") == ["Ogre"]
    slay(scene, "Cutthroat")
    assert outcome(scene) is None


def test_the_fight_waits_for_a_hidden_boss_and_tells_no_player_of_it(scene):
    player = scene.join("Ada")
    plan = {"roles": {"boss": ["witch"]}}
    stage(scene, wolf(), wolf("Witch", hidden=True), type="boss", plan=plan)
    slay(scene, "Wolf")
    assert outcome(scene) is None
    assert "Witch" not in scene.heard(player) + str(scene.view(player))
    scene.act("foe.reveal", foe=named(scene, "Witch").id)
    slay(scene, "Witch")
    assert outcome(scene) == "won"


def test_time_pressure_is_about_named_things_and_people(scene):
    id, (_, lookout) = prepare(scene, "cutthroat", "lookout", type="time-pressure")
    scene.refused("prep.fight.targets", scene=id, things="\n".join("abcdefghijklm"))
    things = "The bell\n\nThe brazier\nThe book"
    scene.act("prep.fight.targets", scene=id, things=things, foes=[lookout])
    scene.take("Start it")
    scene.will_roll(1, 1, 1)  # where the reaction clock restarts
    for _ in range(2):
        feat(scene, "time-pressure/stop", "6 4")
        scene.answer("Which target", choice="1")
        stand_by(scene)
    assert "Left: Lookout and The bell." in scene.view().state.scenes[0].rows[0].note
    feat(scene, "time-pressure/stop", "6 4")
    assert tallies(scene)["targets"] == (3, 4)
    scene.refused("fight.feat", character="mara", feat="time-pressure/stop")
    slay(scene, "Lookout")
    assert outcome(scene) == "won"
    scene.dice.faces.clear()


def test_only_a_tracking_rolls_one_helps_the_quarry(scene):
    stage(scene, wolf(zone="hall"), wolf("Pup", tier="weak"), type="hunt")
    scene.will_roll(1, 1)  # where the reaction clock restarts
    swing(scene, "1 4", "Pup")
    assert tallies(scene)["escape"] == (0, 6)
    feat(scene, "hunt/track", "1 4")
    assert tallies(scene) == {"trail": (1, 6), "escape": (2, 6)}
    scene.dice.faces.clear()


def test_illusions_of_a_squad_show_its_members_and_still_end_at_six_damage(scene):
    player = scene.join("Ada")
    stage(scene, wolf(hp=15, group="squad"), type="illusion")
    seen = scene.view(player).state.foes
    assert [each.conditions[0].note for each in seen] == ["5 of 5"] * 3
    copy = next(each for each in scene.state.enemies if each.notes)
    scene.act("damage", creature=copy.id, amount=5)
    assert named(scene, copy.name).state == "up"
    scene.act("damage", creature=copy.id, amount=1)
    assert named(scene, copy.name).state == "fled"


def test_a_tag_does_not_follow_the_real_one_as_they_mingle(scene):
    stage(scene, type="illusion")
    scene.will_roll(*[1] * 4)  # where the reaction clock restarts
    with scene.arranging() as world:
        for each in world.enemies:
            begin(each, Lasting("zone.elevated", f"Mark of {each.name}"))
    before = {each.name: each.conditions for each in scene.view().state.foes}
    real = next(each.name for each in scene.state.enemies if not each.notes)
    for _ in range(2):
        feat(scene, "illusion/dispel", "1 4")
    after = {each.name: each.conditions for each in scene.view().state.foes}
    assert next(each.name for each in scene.state.enemies if not each.notes) != real
    assert before.items() <= after.items()
    scene.dice.faces.clear()


def test_a_monster_among_its_illusions_is_faced_once(scene):
    stage(scene, wolf(tier="powerful", monster=True), type="illusion")
    assert len(scene.questions()) == 1
    scene.roll("6 4", "faces")


def test_naming_another_real_one_makes_new_illusions(scene):
    player = scene.join("Ada")
    stage(scene, wolf(), wolf("Pup", tier="weak"), type="illusion")
    scene.act("fight.role", part="illusion", foe=named(scene, "Pup").id)
    assert sorted(each.name[:3] for each in scene.state.enemies) == ["Pup"] * 3 + ["Wol"]
    assert "Real one" not in scene.heard(player) + str(scene.view(player))
