"""Handing out arcana, wearing them, and what any use of one risks."""

from oddtable.games.haunted_matter.arcana.table import ARCANA, BY_NUMBER
from oddtable.games.haunted_matter.armor import armor_left
from oddtable.games.haunted_matter.tables import GEAR, POWERS
from tests.games.haunted_matter.arcane_fights import armed, settle, swing, tags
from tests.games.haunted_matter.bearers import SAFE, bearer, refusal, use
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import one
from tests.games.haunted_matter.town import town


def worn(scene):
    return [each.name for each in one(scene).equipped]


def last(scene):
    return list(one(scene).items.values())[-1]


def test_the_table_and_the_gear_list_agree():
    listed = [each.item.kind for each in GEAR.values() if each.group == "Arcana"]
    assert listed == [BY_NUMBER[number].rule for number in range(1, 101)]
    assert {power for each in ARCANA.values() for power in each.make().grants} <= set(POWERS)


def test_a_d100_picks_one(scene):
    hero(scene)
    scene.will_roll(71)
    scene.act("arcana.grant", character="mara")
    assert (worn(scene), one(scene).load) == (["Blooddrinker"], 0)


def test_the_player_picks_the_variant(scene):
    ada = scene.join("Ada")
    hero(scene, holder=ada)
    scene.act("arcana.grant", character="mara", arcanum="mirror-shield")
    scene.answer("What form", seat=ada, choice="large shield")
    assert armor_left(scene.state, one(scene)) == (2, 0)


def test_one_thing_fits_in_each_place(scene):
    hero(scene, gear=["helmet"])
    for slug in ("fire-totem", "totem-of-life", "diadem-of-thought"):
        scene.act("arcana.grant", character="mara", arcanum=slug)
    assert worn(scene) == ["Helmet", "Fire Totem"]
    for item in list(one(scene).items)[-2:]:
        scene.act("item.equip", character="mara", item=item)
    assert worn(scene) == ["Totem of Life", "Diadem of Thought"]


def test_what_is_held_takes_a_hand(scene):
    hero(scene, gear=["great-axe"])
    scene.act("arcana.grant", character="mara", arcanum="crystal-ball")
    assert not one(scene).has("conjurer")
    scene.take("Wield")
    assert (worn(scene), one(scene).has("conjurer")) == (["Crystal Ball"], True)


def test_one_that_is_put_away_does_nothing(scene):
    bearer(scene, "compass-of-worry")
    scene.act("item.equip", character="mara", item="compass-of-worry")
    assert "worn or held" in refusal(scene, "compass-of-worry")


def test_an_invented_one_keeps_its_price_and_limits(scene):
    hero(scene)
    terms = {"fatigue": 2, "charges": 2, "per": "scene", "power": "brutal", "like": "mace"}
    scene.act(
        "arcana.invent", character="mara", name="Tide Bell", does="The sea draws back.", **terms
    )
    bell = last(scene).id
    assert last(scene).weapon == "one-handed"
    use(scene, bell)
    assert (one(scene).fatigue, last(scene).charges, one(scene).has("brutal")) == (2, 1, True)
    assert "once per scene" in refusal(scene, bell)
    scene.act("scene.end")
    use(scene, bell)
    assert not one(scene).has("brutal")
    scene.act("arcana.recharge", character="mara", item=bell, charges=5)
    assert (last(scene).charges, one(scene).has("brutal")) == (2, True)


def test_a_limited_weapon_is_ordinary_once_its_charges_are_gone(scene):
    armed(scene, "blooddrinker", hp=4)
    scene.refused("arcana.limit", character="mara", item="blooddrinker", per="scene")
    scene.act("arcana.limit", character="mara", item="blooddrinker", charges=1)
    for _ in range(2):
        swing(scene, "blooddrinker", "4 6 2")
        settle(scene)
    assert (one(scene).hp, one(scene, "wolf").hp) == (6, 12)


def test_handing_one_on_does_not_renew_it(scene):
    bearer(scene, "piece-of-wall")
    hero(scene, "Bram")
    use(scene, "piece-of-wall")
    scene.act("item.move", source="mara", item="piece-of-wall", to="bram")
    assert "once per scene" in refusal(scene, "piece-of-wall", who="bram")


def test_a_catastrophe_destroys_it_and_nothing_else_comes_of_the_use(scene):
    bearer(scene, "nails-of-silence")
    scene.will_roll(2, 1, 1, 3)
    use(scene, "nails-of-silence", first=False)
    assert (one(scene).items, tags(scene)) == ({}, [])


def test_the_first_attack_with_one_risks_a_catastrophe(scene):
    armed(scene, "vigor", traits={"melee": 5})
    scene.will_roll(3)
    swing(scene, "vigor", "2 1 1 6 6")
    assert (one(scene).items, one(scene, "wolf").hp) == ({}, 20)
    assert "2 actions" in scene.question("reacts").title


def test_one_from_the_loot_table_has_its_form_asked_once_it_leaves_the_stash(scene):
    hero(scene)
    scene.act("loot.call", character="mara")
    scene.will_roll(41)
    scene.roll("100", stash=True)
    shield = next(iter(scene.state.stores["stash"].items))
    scene.act("item.move", source="stash", item=shield, to="mara")
    scene.answer("What form", choice="large shield")
    assert armor_left(scene.state, one(scene)) == (2, 0)


def test_a_bought_one_has_its_charges(scene):
    hero(scene)
    town(scene, treasures=10)
    cube = {"good": "arcana", "which": "arcana-cube-of-pain"}
    scene.act("market.trade", character="mara", insist=True, **cube)
    use(scene, last(scene).id)
    assert (last(scene).charges, tags(scene)) == (1, ["Painless calm"])


def test_one_of_a_players_own_design_is_used_and_limited_like_any_other(scene):
    hero(scene, development=10)
    design = {"name": "Bell", "text": "The sea draws back."}
    scene.act("advance.personal-arcana", character="mara", insist=True, **design)
    scene.act("arcana.limit", character="mara", item=last(scene).id, fatigue=2)
    scene.will_roll(*SAFE)
    scene.take("Use (2 fatigue)")
    assert (one(scene).fatigue, "Bell: The sea draws back." in scene.heard("gm")) == (2, True)
