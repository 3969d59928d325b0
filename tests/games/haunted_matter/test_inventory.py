from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import rolls, sheet


def test_gear_fills_slots_by_its_size_and_never_lowers_hp(scene):
    hero(scene, fatigue=6)
    for gear, slots in (
        ("great-axe", 2),
        ("rope", 3),
        ("mirror", 3.5),
        ("lockpicks", 4),
        ("chalk", 4),
    ):
        scene.act("item.add", character="mara", gear=gear)
        assert sheet(scene).load / 2 == slots
    assert (
        scene.refused("item.add", character="mara", gear="small-ration").rule == "inventory.sizes"
    )
    assert sheet(scene).hp == 4


def test_a_bow_and_its_twenty_arrows_share_a_slot(scene):
    hero(scene, gear=["bow"])
    scene.act("attack", character="mara", weapon="bow")
    scene.roll("3 6")
    assert (sheet(scene).items["bow"].uses, sheet(scene).load / 2) == (19, 1)
    scene.act("item.edit", character="mara", item="bow", uses=0)
    assert scene.refused("attack", character="mara", weapon="bow").rule == "inventory.ammunition"


def test_a_kit_is_counted_off_and_gone_with_its_last_piece(scene):
    hero(scene, gear=["lockpicks", "torch"])
    for item in ("lockpicks", "torch"):
        scene.act("item.use", character="mara", item=item)
    assert {id: item.uses for id, item in sheet(scene).items.items()} == {"lockpicks": 19}


def test_eating_ends_hunger(scene):
    hero(scene, hungry=True, gear=["large-ration"])
    scene.act("item.use", character="mara", item="large-ration")
    assert (sheet(scene).hungry, sheet(scene).items["large-ration"].uses) == (False, 2)


def test_arcana_take_no_slot_and_cannot_be_lost(scene):
    hero(scene, fatigue=9, gear=["sword"])
    scene.act("item.make", character="mara", name="Whispering anvil", size="large", arcana=True)
    assert sheet(scene).load / 2 == 1
    anvil = list(sheet(scene).items)[-1]
    assert scene.refused("item.drop", character="mara", item=anvil).rule == "inventory.arcana"


def test_the_cold_costs_a_die_without_warm_clothing(scene):
    hero(scene)
    scene.act("world.edit", cold=True)
    assert rolls(scene, "4") == "partial"
    scene.act("item.add", character="mara", gear="warm-clothing")
    assert rolls(scene, "4 6") == "full"


def test_gear_goes_only_to_an_ally_with_room(scene):
    hero(scene, gear=["great-axe", "rope"]), hero(scene, "Borin", fatigue=9)
    scene.refused("item.move", source="mara", item="great-axe", to="borin")
    scene.act("item.move", source="mara", item="rope", to="borin")
    assert [list(sheet(scene, id).items) for id in ("mara", "borin")] == [["great-axe"], ["rope"]]


def test_a_two_handed_weapon_puts_away_sword_and_shield(scene):
    hero(scene, gear=["sword", "small-shield"])
    scene.act("item.add", character="mara", gear="great-axe")
    scene.act("item.equip", character="mara", item=list(sheet(scene).items)[-1])
    assert [item.name for item in sheet(scene).equipped] == ["Great axe"]


def test_a_player_cannot_repair_for_nothing(scene):
    ada = scene.join("Ada")
    hero(scene, gear=["sword"], holder=ada)
    scene.act("item.edit", character="mara", item="sword", spoiled=1)
    refusal = scene.refused("item.repair", seat=ada, character="mara", item="sword")
    assert refusal.rule == "armor.equipment-damage"
