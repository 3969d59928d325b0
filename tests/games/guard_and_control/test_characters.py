"""Saves, burden, skills, rest and dispositions."""

from tests.games.guard_and_control.setting import foe, hero, sheet


def test_three_failed_saves_raise_the_ability(scene):
    hero(scene)
    for face in ("10", "11", "20", "15"):
        scene.act("save", creature="mara", ability="dexterity", impact="advantage")
        assert sheet(scene).dexterity == 10
        scene.roll(face)
    assert (sheet(scene).dexterity, sheet(scene).max_dexterity, sheet(scene).marks) == (11, 11, {})


def test_whoever_risks_most_saves_and_a_major_wound_hinders(scene):
    hero(scene), hero(scene, "Bo")
    scene.act("burden.add", character="bo", name="Split knee", hinders="dexterity")
    scene.act("save.call", ability="dexterity", one=True)
    scene.answer(choice="bo")
    assert scene.odds("Outcome") == {"Success": "9/20", "Failure": "11/20"}
    scene.roll("10")
    assert (sheet(scene).marks, sheet(scene, "bo").marks) == ({}, {"dexterity": 1})


def test_the_twelfth_slot_empties_guard_until_a_rest_with_room(scene):
    hero(scene, gear=["miner-pack", "halberd", "rations", "arrows", "chalk"], coins=999)
    scene.act("burden.add", character="mara", name="Spellburn", wound=False)
    assert (scene.state.load(sheet(scene)), sheet(scene).guard) == (11, 5)
    scene.act("penalty", character="mara")
    scene.act("rest")
    assert sheet(scene).guard == 0
    scene.act("rest", length="night")
    assert (sheet(scene).fatigue, sheet(scene).guard) == (0, 5)


def test_editing_an_item_to_be_bulky_is_as_adding_a_thirteenth(scene):
    for name in ("Mara", "Bo"):
        hero(scene, name, gear=["miner-pack", "brewer-pack", "sword", "rope"])
    scene.act("item.edit", creature="mara", item="sword", size="bulky")
    scene.answer("free 1 slot", items=["rope"])
    scene.act("item.add", creature="bo", gear="pole")
    scene.answer("free 1 slot", items=["rope"])
    assert [(scene.state.load(each), each.guard) for each in scene.state.party] == [(12, 0)] * 2


def test_three_bulky_items_cost_only_slots(scene):
    hero(scene, gear=["halberd", "bow"])
    scene.act("item.add", creature="mara", gear="tent")
    assert (scene.state.load(sheet(scene)), sheet(scene).guard, sheet(scene).deprived) == (6, 5, {})


def test_supply_refills_only_what_is_carried(scene):
    hero(scene, gear=["torch", "arrows", "supply"])
    for item in ("torch", "arrows"):
        scene.act("item.use", creature="mara", item=item)
        scene.act("item.refill", character="mara", item=item)
    assert [each.uses for each in sheet(scene).items.values()] == [3, 10, 8]
    scene.act("item.discard", creature="mara", item="torch")
    scene.refused("item.refill", character="mara", item="torch")


def test_pack_slots_become_nails_and_a_crowbar(scene):
    hero(scene, gear=["burglary-pack"])
    pack = {"character": "mara", "pack": "burglary-pack"}
    scene.act("item.unpack", name="Nails", packing="stack", **pack)
    scene.act("item.unpack", name="Crowbar", **pack)
    scene.refused("item.unpack", name="Sword", weapon=True, **pack)
    assert [(e.slots, e.uses) for e in sheet(scene).items.values()] == [(3, 0), (1, 10), (1, 0)]


def test_skill_time_and_tools(scene):
    hero(scene, gear=["rope"])
    scene.act("skill.test", character="mara", tools=True)
    scene.act("skill.test", character="mara", time=False)
    assert not scene.questions()
    scene.act("skill.test", character="mara", time=False, tools=True)
    scene.roll("11")
    scene.answer("cost", choice="rope")
    assert sheet(scene).items["rope"].damaged
    scene.will_roll(7)
    scene.act("skill.yield", character="mara", tools=True, steps=1)
    scene.act("skill.yield", character="mara", time=False)
    scene.act("skill.know", character="mara", knowledge="specialized")
    for words in ("is 7, on a d8", "yield is 1.", "does not know"):
        assert words in scene.heard("gm")


def test_a_disposition_shifts_and_a_failed_approach_stays_failed(scene):
    hero(scene), foe(scene)
    scene.will_roll(2, 3)
    scene.act("reaction.roll", foe="wolf")
    for approach, face in (("bribe", "10"), ("threat", "11")):
        scene.act("reaction.shift", foe="wolf", character="mara", approach=approach)
        scene.roll(face)
    assert sheet(scene, "wolf").disposition == "curious"
    scene.refused("reaction.shift", foe="wolf", character="mara", approach="threat")


def test_deprivation_blocks_rest_and_tires_daily(scene):
    hero(scene, guard=1, max_guard=5, strength=6, max_strength=10)
    scene.act("penalty", character="mara", kind="deprived", cause="thirst")
    scene.act("rest", length="day")
    assert (sheet(scene).guard, sheet(scene).strength, sheet(scene).fatigue) == (1, 6, 1)
    scene.take("Need met: thirst")
    scene.act("rest", length="day")
    assert (sheet(scene).guard, sheet(scene).strength, sheet(scene).fatigue) == (5, 7, 0)
    scene.act("burden.add", character="mara")
    scene.act("heal", character="mara", points=9, burdens=list(sheet(scene).burdens))
    assert (sheet(scene).strength, sheet(scene).burdens) == (10, {})


def test_only_the_renamed_torch_stays(scene):
    hero(scene, gear=["torch"]), hero(scene, "Bo")
    scene.act("item.add", creature="mara", gear="torch")
    _, other = sheet(scene).items
    scene.act("item.edit", creature="mara", item="torch", name="Lucky torches")
    scene.act("item.move", source="mara", item=other, to="bo")
    carried = [[item.name for item in each.items.values()] for each in scene.state.party]
    assert carried == [["Lucky torches"], ["Torches"]]
