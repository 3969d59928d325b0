import pytest

from tests.games.haunted_matter.gadgetry import field, fuse, let_it_pass
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import one, pool, react, skirmish, strike

ARMORED = {"gear": ["sword", "light-armor"]}


def upgrade(scene, item, material, **answers):
    scene.act("item.add", character="mara", gear="material")
    scene.act("upgrade.grant", character="mara", item=item, material=f"exotic-{material}")
    scene.answer("Upgrading", **answers)


def refusal(scene, item, material):
    scene.act("item.add", character="mara", gear="material")
    args = {"character": "mara", "item": item, "material": f"exotic-{material}"}
    return str(scene.refused("upgrade.grant", **args))


def test_an_upgrade_takes_both_materials_and_an_item_holds_two(scene):
    hero(scene, gear=["sword", "exotic-damage", "exotic-penetration", "exotic-extra-move"])
    assert "worked into" in str(scene.refused("item.use", character="mara", item="exotic-damage"))
    args = {"character": "mara", "item": "sword", "material": "exotic-damage"}
    assert "no ordinary material" in str(scene.refused("upgrade.grant", **args))
    upgrade(scene, "sword", "damage", looks="Veined with red")
    upgrade(scene, "sword", "penetration")
    assert list(one(scene).items) == ["sword", "exotic-extra-move"]
    assert one(scene).items["sword"].upgrades[0].looks == "Veined with red"
    assert "2 upgrades already" in refusal(scene, "sword", "extra-move")


@pytest.mark.parametrize(
    ("item", "material", "held", "reason"),
    [
        ("sword", "magical-armor", None, "armor, a helmet or a shield"),
        ("sword", "reach", None, "two-handed"),
        ("bow", "penetration", None, "melee weapon"),
        ("sword", "damage", "sword", "that upgrade already"),
        ("sword", "penetration-ward", "bow", "more than 1 such"),
    ],
)
def test_each_material_has_its_limits(scene, item, material, held, reason):
    hero(scene, gear=["sword", "bow", f"exotic-{material}"])
    if held:
        fuse(scene, held, material)
    assert reason in refusal(scene, item, material)


def test_four_are_active_and_the_player_picks_them(scene):
    hero(scene, gear=["sword", "mace", "bow", "exotic-damage"])
    fuse(scene, "sword", "damage", "penetration")
    fuse(scene, "mace", "damage", "penetration")
    upgrade(scene, "bow", "damage")
    id = scene.question("active").id
    assert "No more than 4" in str(
        scene.refused("question.answer", question=id, values={"active": list("01234")})
    )
    scene.answer("active", active=list("1234"))
    assert [each.active for each in one(scene).items["sword"].upgrades] == [False, True]
    scene.act("attack", character="mara", weapon="sword", target=foe(scene))
    scene.roll("6 4")
    assert one(scene, "wolf").hp == 20 - 2 * 2
    with scene.arranging() as world:
        world.characters["mara"].growth.more_upgrades = 1
    scene.take("Choose active upgrades")
    scene.answer("active", active=list("01234"))
    assert one(scene).items["sword"].upgrades[0].active


def test_an_item_that_changes_hands_keeps_to_the_limit(scene):
    hero(scene, gear=["sword", "mace"])
    hero(scene, "Borin", gear=["bow"])
    fuse(scene, "sword", "damage", "penetration")
    fuse(scene, "mace", "damage", "penetration")
    fuse(scene, "bow", "damage", who="borin")
    scene.act("item.drop", character="borin", item="bow")
    scene.act("item.take", character="mara", item="bow")
    assert not one(scene).items["bow"].upgrades[0].active


def test_the_gm_invents_a_material(scene):
    hero(scene, gear=["sword", "material"])
    scene.act("exotic.invent", character="mara", name="Ghost glass", does="It glows near the dead")
    glass = list(one(scene).items)[-1]
    scene.act("upgrade.grant", character="mara", item="sword", material=glass)
    scene.answer("Upgrading")
    assert one(scene).items["sword"].upgrades[0].detail == "It glows near the dead"


def test_a_weapon_inflicts_its_conditions_each_on_its_own_face(scene):
    hero(scene, gear=["sword", "exotic-condition-on-5", "exotic-condition-on-4"])
    foe(scene)
    upgrade(scene, "sword", "condition-on-5", which="blinded")
    scene.will_roll(8)
    upgrade(scene, "sword", "condition-on-4")
    for faces, held in (("6 2", []), ("4 2", ["slowed"]), ("5 2", ["slowed", "blinded"])):
        strike(scene, faces)
        assert list(one(scene, "wolf").conditions) == held


def test_damage_and_piercing(scene):
    skirmish(scene, armor=5)
    fuse(scene, "sword", "damage", "penetration")
    strike(scene, "6 4 2")
    assert one(scene, "wolf").hp == 20 - 3  # of two dice of 3, one pierces


def test_magical_armor_stops_at_four(scene):
    hero(scene, gear=["light-armor"])
    fuse(scene, "light-armor", "magical-armor", "magical-armor")
    scene.act("damage", creature="mara", amount=1, dice=3, type="mental")
    assert one(scene).hp == 9
    scene.act("item.make", character="mara", name="Charm", magical_armor=3)
    scene.act("damage", creature="mara", amount=1, dice=3, type="mental")
    assert one(scene).hp == 8  # 2 of the 4 were spent already


def test_damage_reduction_never_stacks(scene):
    hero(scene, gear=["light-armor", "helmet"])
    fuse(scene, "light-armor", "damage-reduction")
    fuse(scene, "helmet", "damage-reduction")
    scene.act("damage", creature="mara", amount=2, dice=2, type="mental")
    assert one(scene).hp == 10 - 3


@pytest.mark.parametrize(("wards", "hp"), [((), 8), (("penetration-ward",), 10)])
def test_a_ward_against_piercing(scene, wards, hp):
    skirmish(scene, hero_has=ARMORED, piercing=1)
    fuse(scene, "light-armor", *wards)
    strike(scene, "4 4 2")
    react(scene)
    assert one(scene).hp == hp


def test_armor_wards_off_one_fatigue_a_fight(scene):
    skirmish(scene, hero_has=ARMORED)
    fuse(scene, "light-armor", "fatigue-ward")
    scene.act("fatigue.add", creature="mara", amount=2)
    scene.take("Mara's armor takes 1 of the fatigue")
    scene.act("fatigue.add", creature="mara", amount=1)
    assert one(scene).fatigue == 2
    assert "Mara's armor takes 1 of the fatigue" not in scene.offers()


def test_reach_costs_a_die_and_damage(scene):
    field(scene, "great-axe", traits={"melee": 3})
    args = {"character": "mara", "weapon": "great-axe", "target": "wolf"}
    scene.refused("attack", **args)
    fuse(scene, "great-axe", "reach")
    scene.act("attack", **args)
    assert pool(scene) == 2
    scene.roll("6 4")
    assert one(scene, "wolf").hp == 20 - 2 * 2


def test_an_item_grants_a_power(scene):
    hero(scene, gear=["sword", "exotic-ability"])
    upgrade(scene, "sword", "ability", which="trapper")
    assert one(scene).has("trapper")
    scene.act("item.equip", character="mara", item="sword")
    assert not one(scene).has("trapper")


def test_an_extra_move_is_free_on_a_five_and_costs_fatigue_on_a_four(scene):
    field(scene, "sword", wolf_in="gate")
    fuse(scene, "sword", "extra-move")
    strike(scene, "5 6")
    assert [each.kind for each in one(scene).scene.freebies] == ["move"]
    let_it_pass(scene)
    strike(scene, "4 6")
    assert not one(scene).scene.freebies
    scene.take("Mara gains a move (1 fatigue)")
    assert (len(one(scene).scene.freebies), one(scene).fatigue) == (1, 1)
    let_it_pass(scene)
    foe(scene, "Rat", zone="gate")
    scene.will_roll(1)  # which of them reacts
    strike(scene, "5 6")
    assert not one(scene).scene.freebies


def test_one_advantage_a_fight(scene):
    skirmish(scene)
    fuse(scene, "sword", "combat-advantage")
    strike(scene, "6 4 4 4", **{"upgrade-advantage": True})
    assert one(scene, "wolf").hp == 20 - 8
    let_it_pass(scene)
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert "upgrade-advantage" not in [each.name for each in scene.question().fields]


@pytest.mark.parametrize("main", [5, 4])
@pytest.mark.parametrize(
    ("name", "trait", "deed", "shared"),
    [
        ("physical-feat", "athletics", "performs an unlikely feat", False),
        ("mental-insight", "mind", "asks about the scene", True),
        ("social-insight", "intuition", "asks about this person", False),
        ("scene-detail", "survival", "adds a detail to the scene", False),
    ],
)
def test_a_main_die_allows_something_once_a_session(scene, name, trait, deed, shared, main):
    def offered(who, faces, trait=trait):
        scene.act("roll", character=who.lower(), trait=trait)
        scene.roll(faces)
        return f"{who} {deed} (once a session)" in scene.offers()

    for who in ("Mara", "Borin"):
        hero(scene, who, gear=["sword"])
        fuse(scene, "sword", f"{name}-on-{main}", who=who.lower())
    assert not offered("Mara", f"{9 - main} 6")
    assert not offered("Mara", f"{main} 6", "will" if trait != "mind" else "melee")
    assert offered("Mara", f"{main} 6")
    scene.take(f"Mara {deed} (once a session)")
    scene.answer(deed, words="The well")
    if "asks" in deed:
        scene.answer("The well", words="It is deep")
    assert "The well" in scene.heard("gm")
    assert not offered("Mara", f"{main} 6")
    assert offered("Borin", f"{main} 6") != shared
