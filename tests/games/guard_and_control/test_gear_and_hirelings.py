"""Tools, yields, hirelings, and what a change of house rules does to a burden."""

from tests.games.guard_and_control.setting import foe, hero, sheet, strike


def test_a_damaged_thing_is_no_tool_and_a_poor_weapon_until_repaired(scene):
    hero(scene, gear=["sword"]), foe(scene, guard=20)
    task = {"character": "mara", "time": False, "tool": "sword"}
    scene.act("skill.test", **task)
    scene.roll("11")
    scene.answer("cost", choice="sword")
    scene.act("skill.test", **task)
    assert "has 1 of skill, time and tools" in scene.heard("gm")
    scene.act("attack", creature="mara", targets=["wolf"], weapons=["sword"])
    scene.act("side.roll")
    assert scene.odds("Damage") == dict.fromkeys("1234", "1/4")
    scene.roll("4")
    scene.act("item.repair", character="mara", item="sword")
    strike(scene, "mara", "wolf", ["sword"], "7")
    assert sheet(scene, "wolf").guard == 20 - 4 - 7


def test_a_yield_joins_the_gear(scene):
    hero(scene)
    scene.will_roll(2, 3, 4)
    for goods in ("rations", "Rations", "Pelts"):
        scene.act("skill.yield", character="mara", goods=goods)
    carried = [(e.name, e.kind, e.uses, e.slots) for e in sheet(scene).items.values()]
    assert carried == [("Rations", "ration", 5, 2), ("Pelts", "gear", 4, 2)]


def test_a_hireling_carries_twelve_slots_and_takes_no_marks_or_scars(scene):
    hero(scene, gear=["tent", "halberd"]), foe(scene)
    scene.will_roll(*[3] * 13)
    scene.act("hireling.create", name="Dov", background="miner")
    _, dov = scene.state.characters
    # A mace, a helmet, a pack of 5, rations and torches are 9 slots.
    scene.act("item.move", source="mara", item="tent", to=dov)
    scene.act("item.move", source="mara", item="halberd", to=dov)
    scene.answer("free 1 slot", items=["tent"])
    assert (scene.state.load(sheet(scene, dov)), sheet(scene, dov).guard) == (11, 3)
    scene.act("damage", creature=dov, amount="4")
    scene.act("save", creature=dov, ability="control")
    scene.roll("10")
    assert (sheet(scene, dov).guard, sheet(scene, dov).scars, sheet(scene, dov).marks) == (
        0,
        [],
        {},
    )
    assert [each.free for each in scene.view().state.characters] == [True, False]
    scene.act("fight.start")
    assert scene.state.fight.rolling == ["mara"]


def test_fewer_slots_by_house_rule_apply_at_once(scene):
    hero(scene, gear=["miner-pack"])
    scene.act("house_rules", slots=5)
    assert sheet(scene).guard == 0
