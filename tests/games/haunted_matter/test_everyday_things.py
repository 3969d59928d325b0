import pytest

import oddtable.games.haunted_matter.game  # noqa: F401 (it loads every rule)
from oddtable.games.haunted_matter.moments import USING, effect
from oddtable.games.haunted_matter.things.catalogue import in_group
from oddtable.table import door
from tests.games.haunted_matter.goods import dice_for, lose_dice, pack, tags, use
from tests.games.haunted_matter.setting import foe, hero, zones
from tests.games.haunted_matter.sheets import rolls, sheet
from tests.games.haunted_matter.skirmish import one, pool


def test_every_thing_has_a_rule_at_work_or_says_that_it_works_in_the_story():
    things = in_group("Supplies", "Utility items", "Medical items", "Elixirs", "Decoctions")
    for gear in things:
        kind = gear.item.kind
        works = kind in effect.heeding(USING) or f"{kind}/carried" in effect
        assert gear.does and (works or gear.story or gear.item.purpose != "none"), gear.id


def test_creation_offers_only_mundane_gear_and_the_rare_is_the_gms_to_give(scene):
    ada = scene.join("Ada")
    hero(scene, holder=ada)
    gear = next(
        e for e in door.form(scene.table, ada, "character.create", {})[1] if e.name == "gear"
    )
    groups = {"Weapons", "Armor", "Supplies", "Utility items", "Medical items"}
    assert {each.group for each in gear.options} == groups
    scene.act("item.add", seat=ada, character="mara", gear="rope")
    scene.refused("item.add", seat=ada, character="mara", gear="elixir-power")
    assert pack(scene) == ["Hemp rope"]


def test_basic_equipment_fills_no_slot(scene):
    hero(scene, fatigue=9, gear=["rope"])
    assert len(scene.view().state.characters[0].sheet.basics) == 10
    scene.act("item.add", character="mara", gear="utility-knife")
    assert (sheet(scene).load / 2, sheet(scene).equipped[0].weapon) == (1, "improvised")


@pytest.mark.parametrize(("bearer", "dice"), [("gate", 2), ("yard", 2), ("hall", 1)])
def test_a_torch_lights_its_zone_and_those_beside_it(scene, bearer, dice):
    zones(scene, "Gate", "Yard", "Hall")
    scene.act("zone.edit", zone="gate", kinds=["obscured"], dark=True)
    hero(scene, gear=["sword"], zone="gate"), hero(scene, "Borin", gear=["torch"], zone=bearer)
    scene.act("item.use", character="borin", item="torch")
    foe(scene, zone="gate")
    scene.act("fight.start")
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == dice


def test_a_lamp_burns_an_hour_for_each_flask(scene):
    hero(scene, gear=["lamp", "oil-flask"])
    use(scene, "lamp")
    scene.let_pass(60)
    assert tags(scene) == {}
    assert scene.refused("item.use", character="mara", item="lamp").rule == "item.oil-flask"
    use(scene, "oil-flask")
    scene.answer("Where does the oil go", choice="lamp")
    use(scene, "lamp")
    assert (tags(scene), pack(scene)) == ({"Light (Lamp)": "60 min"}, ["Lamp"])


def test_spilled_oil_is_slick_and_burns(scene):
    zones(scene, "Gate", "Yard")
    hero(scene, gear=["oil-flask"], zone="gate"), foe(scene, zone="yard")
    use(scene, "oil-flask")
    scene.answer("Where does the oil go", choice="yard")
    assert [each.effect for each in scene.state.zones["yard"].lasting] == ["zone.unstable/oil"]
    scene.take("Set Yard alight")
    assert (list(one(scene, "wolf").conditions), sheet(scene).conditions) == (["burning"], {})
    assert scene.state.zones["yard"].lasting == []


def test_a_crowbar_helps_only_in_levering(scene):
    hero(scene, gear=["crowbar"])
    assert [dice_for(scene, "athletics"), dice_for(scene, "athletics", crowbar=True)] == [2, 3]


def test_tools_and_lockpicks_are_counted_off_by_the_tests_that_need_them(scene):
    hero(scene, gear=["tools", "lockpicks"]), hero(scene, "Borin")
    rolls(scene, "6 2", "technology", toolkit=True), rolls(scene, "6 2", "technology")
    scene.act("item.pick-lock", character="mara")
    scene.roll("6 2")
    scene.act("trap.face", character="mara")
    scene.roll("6 2"), scene.roll("6 2")
    assert [each.uses for each in sheet(scene).items.values()] == [19, 18]
    assert scene.refused("item.pick-lock", character="borin").rule == "item.lockpicks"


def test_a_trap_takes_lockpicks_or_the_leave_of_the_gm(scene):
    hero(scene)
    assert scene.refused("trap.face", character="mara").rule == "item.lockpicks"
    scene.act("trap.face", character="mara", insist=True)
    scene.roll("6 2")
    assert pool(scene) == 2
    scene.draft(**{"making-do": True})
    assert pool(scene) == 1


def test_spare_ammunition_adds_twenty_shots(scene):
    hero(scene, gear=["bow", "quiver"])
    use(scene, "quiver")
    assert {id: each.uses for id, each in sheet(scene).items.items()} == {"bow": 40}


def test_writing_takes_a_kit_and_makes_a_note_that_others_cannot_read(scene):
    bo = scene.join("Bo")
    hero(scene, gear=["writing-kit"]), hero(scene, "Borin", holder=bo)
    scene.act("item.write", character="mara", words="Meet at dusk")
    assert scene.view().state.characters[0].sheet.items[-1].does == "Meet at dusk"
    assert "dusk" not in f"{scene.view(bo)} {scene.heard(bo)}"
    assert scene.refused("item.write", character="borin", words="No").rule == "item.writing-kit"


def test_an_hours_rest_offers_the_remedies_that_would_help(scene):
    kit = ["first-aid-kit", "herbs", "compress", "balm", "bandages", "splints"]
    hero(scene, gear=kit, fatigue=3, splinters=2, statuses=["mauled", "soar", "broken"])
    lose_dice(scene, "aim")
    assert scene.refused("item.use", character="mara", item="balm").rule == "item.medical-use"
    scene.act("rest")
    offered = [label for label in scene.offers() if label.startswith("Use ")]
    for label in reversed(offered):
        scene.take(label)
    scene.answer("is cured", choice="soar")
    mara = sheet(scene)
    assert (mara.statuses, mara.narrative_dice, mara.fatigue, mara.splinters) == (
        ["mauled"],
        1,
        1,
        1,
    )
    assert pack(scene) == ["Splints"]


def test_a_long_rest_restores_dice(scene):
    hero(scene, gear=["splints", "incense", "healing-oil"], critical_dice=1, traits={"medicine": 3})
    lose_dice(scene, "medicine", "medicine", "will")
    scene.act("rest", length="long")
    scene.take("Use Splints"), scene.take("Use Incense"), use(scene, "healing-oil")
    mara = sheet(scene)
    assert (mara.traits["medicine"], mara.traits["will"], mara.critical_dice) == (2, 2, 2)


def test_no_remedy_for_whoever_crafts_nor_one_that_would_be_wasted(scene):
    hero(scene, gear=["compress", "bandages"])
    scene.act("rest", length="long", crafting=["mara"])
    assert scene.refused("item.use", character="mara", item="compress").rule == "item.medical-use"
    scene.act("rest")
    assert "would do nothing" in str(scene.refused("item.use", character="mara", item="bandages"))


def test_remedies_work_in_downtime(scene):
    hero(scene, gear=["compress"])
    scene.act("stay.begin", name="Harrow")
    scene.act("rest.skip", days=3)
    scene.take("Use Compress")
    assert sheet(scene).narrative_dice == 1
