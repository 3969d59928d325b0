import pytest

from oddtable.table import door
from tests.games.haunted_matter.goods import pack, stash, tags, use
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet

SKILLED = {"arcana": 3, "herbalism": 2, "technology": 3}


def crafter(scene, *things, **fields):
    hero(scene, **{"traits": SKILLED} | fields)
    for each in things:
        scene.act("item.add", character="mara", gear=each)
    scene.act("rest", length="long", crafting=["mara"])


def smith(scene, materials, **fields):
    hero(scene, **{"traits": SKILLED, "gear": ["tools"]} | fields)
    for _ in range(materials):
        scene.act("item.add", character="mara", gear="material")
    scene.act("stay.begin", name="Harrow")
    scene.act("rest.skip", days=3)


def craft(scene, recipe, product, faces=""):
    scene.act("craft", character="mara", recipe=recipe, product=product)
    if faces:
        scene.roll(faces, "crafts")


def refusal(scene, recipe, product):
    return scene.refused("craft", character="mara", recipe=recipe, product=product)


def only_item(scene):
    (item,) = sheet(scene).items.values()
    return item


@pytest.mark.parametrize(
    ("recipe", "product", "things", "faces", "made"),
    [
        ("elixir", "elixir-fury", ["component"] * 2, "6 3 2", ["Elixir of Fury"]),
        ("elixir", "elixir-luck", ["component"] * 2, "6 6 2", ["Elixir of Luck"] * 2),
        ("scroll", "scroll", ["component"] * 3, "6 3 2", ["Scroll"]),
        ("scroll", "scroll", ["component"] * 3, "5 3 2", []),
        ("arcana", "arcana-crusher", ["component"] * 6, "6 6 2", ["Component"] * 3 + ["Crusher"]),
        ("arcana", "arcana-crusher", ["component"] * 6, "5 3 2", []),
        ("healing-item", "balm", ["resource"], "6 2", ["Balm"]),
        ("decoction", "decoction-calm", ["resource"], "6 2", ["Decoction of Calm"]),
        (
            "wonder",
            "all-consuming-larvae",
            ["resource"] * 2,
            "6 2",
            ["Jar of all-consuming larvae"],
        ),
        ("tactical", "net-trap", ["tools", "material"], "6 3 2", ["Net trap", "Tools"]),
    ],
    ids=[
        "elixir",
        "two",
        "scroll",
        "no-scroll",
        "arcana",
        "no-arcana",
        "balm",
        "decoction",
        "wonder",
        "tactical",
    ],
)
def test_a_recipe_turns_its_ingredients_into_things(scene, recipe, product, things, faces, made):
    crafter(scene, *things)
    craft(scene, recipe, product, faces)
    assert pack(scene) == made


def test_it_takes_the_level_the_ingredients_and_a_long_rest_for_each_thing(scene):
    crafter(scene, "resource", "resource", "component", traits={"arcana": 2}, fatigue=6)
    assert sheet(scene).fatigue == 3 and "Craft something" in scene.offers()
    assert "level 3" in str(refusal(scene, "elixir", "elixir-fury"))
    assert "1 material" in str(refusal(scene, "utility", "rope"))
    craft(scene, "healing-item", "balm", "6 2")
    assert refusal(scene, "healing-item", "balm").rule == "craft.long-rest"


def test_the_odds_say_what_comes_of_it(scene):
    crafter(scene, "resource")
    craft(scene, "healing-item", "balm")
    assert scene.odds("The work") == {
        "Done, with a bonus": "1/36",
        "Done": "5/18",
        "A random one, or yours for 2 fatigue": "4/9",
        "A critical die lost": "2/9",
        "A critical die lost, and corruption": "1/36",
    }


@pytest.mark.parametrize(
    ("recipe", "product", "things", "faces", "fatigue"),
    [
        ("elixir", "elixir-fury", ["component"] * 2, "4 3 2", 3),
        ("healing-item", "balm", ["resource"], "4 2", 2),
    ],
    ids=["elixir", "balm"],
)
def test_a_partial_gives_the_chosen_one_for_fatigue(scene, recipe, product, things, faces, fatigue):
    crafter(scene, *things)
    craft(scene, recipe, product, faces)
    scene.answer("What comes of it", choice="chosen")
    assert (sheet(scene).fatigue, len(pack(scene))) == (fatigue, 1)


def test_or_a_random_one_for_nothing(scene):
    crafter(scene, "resource")
    craft(scene, "healing-item", "balm", "4 2")
    scene.will_roll(2)
    scene.answer("What comes of it", choice="random")
    assert (sheet(scene).fatigue, pack(scene)) == (0, ["Herbs"])


def test_a_utility_item_is_always_the_chosen_one_and_may_use_the_stash(scene):
    crafter(scene, "material")
    scene.act("item.move", source="mara", item=only_item(scene).id, to="stash")
    craft(scene, "utility", "shovel", "4 3 2")
    assert (sheet(scene).fatigue, pack(scene), stash(scene)) == (1, ["Folding shovel"], [])


@pytest.mark.parametrize(("bonus", "uses"), [("two", [1, 1]), ("lasting", [2])])
def test_a_critical_doubles_the_thing_or_its_uses(scene, bonus, uses):
    crafter(scene, "resource")
    craft(scene, "healing-item", "balm", "6 6")
    scene.answer("critical", choice=bonus)
    assert [each.uses for each in sheet(scene).items.values()] == uses


@pytest.mark.parametrize(("fatigue", "left"), [(7, 2), (0, 0)], ids=["both", "second"])
def test_or_combines_two_effects(scene, fatigue, left):
    crafter(scene, "resource", fatigue=fatigue, splinters=2)
    craft(scene, "healing-item", "balm", "6 6")
    scene.answer("critical", choice="combined")
    scene.answer("Whose effect", choice="bandages")
    scene.act("rest")
    scene.take("Use Balm and Bandages")
    assert (sheet(scene).fatigue, sheet(scene).splinters, pack(scene)) == (left, 1, [])


def test_a_failure_costs_the_ingredients_and_a_critical_die(scene):
    crafter(scene, "resource")
    craft(scene, "healing-item", "balm", "3 2")
    assert (sheet(scene).critical_dice, pack(scene)) == (2, [])


def test_with_no_critical_die_left_it_kills(scene):
    crafter(scene, "resource", critical_dice=0, fate=0)
    craft(scene, "healing-item", "balm", "3 2")
    assert sheet(scene).state == "dead"


def test_a_critical_failure_corrupts(scene):
    crafter(scene, "resource")
    scene.will_roll(3)
    craft(scene, "healing-item", "balm", "1 1")
    assert (sheet(scene).madness, sheet(scene).critical_dice) == (1, 2)


def test_alchemy_risks_a_catastrophe(scene):
    crafter(scene, "component", "component")
    craft(scene, "elixir", "elixir-fury")
    assert scene.odds("Catastrophe")["A catastrophe"] == "1/108"
    scene.will_roll(3, 3)
    scene.roll("2 1 1")
    scene.answer("Clouds")
    assert len(scene.state.witnesses.catastrophes) == 1


def test_a_device_takes_two_materials_tools_and_a_charge(scene):
    crafter(scene, "material", "material", "energy-orb")
    assert refusal(scene, "device", "mechanical-mount").rule == "item.toolkit"
    scene.act("item.add", character="mara", gear="tools")
    craft(scene, "device", "mechanical-mount", "6 3 2")
    held = {each.name: each.uses for each in sheet(scene).items.values()}
    assert held == {"Energy orb": 2, "Tools": 19, "Mechanical mount": 3}


def test_heavy_armor_takes_four_materials_and_a_downtime_action(scene):
    smith(scene, 5)
    scene.will_roll(3)
    scene.take("Make a weapon or armor", product="heavy-armor")
    scene.roll("4 3 2")
    assert (pack(scene), sheet(scene).statuses) == (
        ["Heavy armor", "Material", "Tools"],
        ["mauled"],
    )
    assert refusal(scene, "weapons-and-armor", "sword").rule == "downtime.eligibility"


def test_mending_takes_one_material(scene):
    smith(scene, 1, gear=["tools", "sword"])
    scene.act("item.edit", character="mara", item="sword", spoiled=2)
    scene.take("Mend a weapon or armor", item="sword")
    scene.roll("6 3 2")
    assert (sheet(scene).items["sword"].spoiled, pack(scene)) == (0, ["Sword", "Tools"])


@pytest.mark.parametrize(
    ("faces", "upgrades", "things"),
    [("6 6", 1, 2), ("6 2", 1, 1), ("5 2", 0, 2)],
    ids=["critical", "full", "partial"],
)
def test_fusion_takes_a_full_success(scene, faces, upgrades, things):
    crafter(scene, "resource", gear=["sword", "exotic-damage"])
    scene.take("Fuse an exotic material", material="exotic-damage", item="sword")
    scene.roll(faces)
    if upgrades:
        scene.answer("Upgrading")
    assert (len(sheet(scene).items["sword"].upgrades), len(pack(scene))) == (upgrades, things)


def test_a_design_of_ones_own_needs_the_gms_leave_and_then_has_its_hour(scene):
    ada = scene.join("Ada")
    crafter(scene, "resource", holder=ada)
    for verdict in ("no", "yes"):
        scene.act("craft", seat=ada, character="mara", recipe="decoction", product="own")
        scene.answer("own design", seat=ada, name="Owl's Eye", does="You see in the dark")
        scene.answer("May Mara craft", choice=verdict)
        assert pack(scene) == ["Resource"]
    scene.roll("6 2", seat=ada)
    use(scene, only_item(scene).id)
    assert (tags(scene), pack(scene)) == ({"Owl's Eye": "60 min"}, [])


def test_the_form_puts_first_what_can_be_made_and_says_what_each_thing_does(scene):
    crafter(scene, "resource")
    _, recipe, product = door.form(scene.table, "gm", "craft", {"character": "mara"})[1]
    assert [each.id for each in recipe.options[:2]] == ["healing-item", "decoction"]
    assert product.options[6].hint == "½ slot · In a rest: shed 1 more fatigue"


def test_a_lamp_can_be_made_though_it_shares_the_row_of_the_torch(scene):
    crafter(scene, "material")
    craft(scene, "utility", "lamp", "6 3 2")
    assert pack(scene) == ["Lamp"]
