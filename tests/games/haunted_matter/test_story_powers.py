import pytest

from oddtable.games.haunted_matter.powers.roaming import KNOW_SOMEONE, known_route
from oddtable.games.haunted_matter.zones import kinds_of, neighbours
from tests.games.haunted_matter.setting import foe, hero, zones
from tests.games.haunted_matter.sheets import pool, sheet
from tests.games.haunted_matter.skirmish import card, one, react, skirmish, strike


def use(scene, power, seat="gm", **values):
    scene.act("power.use", seat=seat, character="mara", power=power)
    scene.answer("Mara uses", seat=seat, **values)


def shown(scene):
    powers = scene.view().state.characters[0].sheet.powers
    return {each.id: (each.note, each.ready) for each in powers}


def test_deeds_in_the_story_cost_one_fatigue_and_an_official_pays_two(scene):
    powers = ["tracker", "thief", "actor", "messenger", "telepath", "official"]
    hero(scene, powers=powers)
    for power in powers:
        use(scene, power, words="At the gate")
    assert sheet(scene).fatigue == 5 + 2
    scene.refused("power.use", character="mara", power="oracle")


def test_in_a_fight_a_power_waits_for_its_owners_turn_and_leaves_the_action(scene):
    ada = scene.join("Ada")
    hero(scene, "Cato", gear=["sword"])
    hero(scene, "Bram", gear=["sword"])
    skirmish(scene, hero_has={"powers": ["thief"], "holder": ada})
    strike(scene, "6 3", who="cato")
    refusal = scene.refused("power.use", seat=ada, character="mara", power="thief")
    assert refusal.rule == "combat.order"
    strike(scene, "6 3", who="bram")
    use(scene, "thief", seat=ada)
    assert (one(scene).fatigue, one(scene).turn.acted) == (1, False)


def test_the_oracles_price_outlasts_the_scene_but_not_a_short_rest(scene):
    ada = scene.join("Ada")
    hero(scene, powers=["oracle"], holder=ada)
    for _ in range(2):
        use(scene, "oracle", seat=ada, words="Will the guide betray us?")
        scene.answer("looks ahead", answer="Before dawn.")
        scene.act("scene.end")
    assert sheet(scene).fatigue == 1 + 2
    assert "The GM answers: Before dawn." in scene.heard(ada)
    assert shown(scene) == {"oracle": ("3 fatigue", True)}
    scene.act("rest", length="short")
    assert shown(scene) == {"oracle": ("1 fatigue", True)}


@pytest.mark.parametrize("power", ["sensorist", "talking-to-animals"])
def test_a_question_is_paid_for_once_it_is_answered(scene, power):
    hero(scene, powers=[power])
    use(scene, power, words="Who died here?")
    assert sheet(scene).fatigue == 0
    scene.answer("Who died here?", answer="Ask the well.")
    assert sheet(scene).fatigue == 1


def test_a_scout_finds_only_what_the_gm_reveals(scene):
    ada = scene.join("Ada")
    hero(scene, powers=["scout"], holder=ada)
    zones(scene, "Gate")
    foe(scene, "Sniper", hidden=True)
    foe(scene, "Spy", hidden=True)
    with scene.arranging() as world:
        world.zones["gate"].trap = "A tripwire"
    for found in ("sniper", "gate"):
        use(scene, "scout", seat=ada)
        assert "Spy" not in repr(scene.view(ada))
        scene.answer("looks for", found=[found])
    assert [each.hidden for each in scene.state.foes.values()] == [False, True]
    assert scene.state.zones["gate"].trap_found
    assert sheet(scene).fatigue == 1 + 2


def test_a_collectors_find_lasts_the_scene_and_a_gadget_one_use(scene):
    hero(scene, powers=["collector", "inventor"])
    use(scene, "collector", words="Chalk")
    use(scene, "inventor", words="Smoke pellet", way="gadget")
    assert [each.name for each in sheet(scene).items.values()] == ["Chalk", "Smoke pellet"]
    scene.act("scene.end")
    (gadget,) = sheet(scene).items
    scene.act("item.use", character="mara", item=gadget)
    assert (sheet(scene).items, sheet(scene).fatigue) == ({}, 2)


def test_a_use_that_the_gm_rules_out_costs_nothing(scene):
    ada = scene.join("Ada")
    hero(scene, powers=["collector"], holder=ada)
    use(scene, "collector", seat=ada, words="The crown")
    scene.answer("fit the scene", choice="no")
    assert (sheet(scene).items, sheet(scene).fatigue) == ({}, 0)


def test_a_conjurer_knocks_down_darkens_and_blocks_for_the_scene(scene):
    zones(scene, "Gate", "Yard")
    hero(scene, powers=["conjurer"], zone="gate")
    foe(scene, zone="yard")
    for effect in ("fell/wolf", "darken/yard", "block/gate/yard"):
        use(scene, "conjurer", effect=effect)
    assert "prone" in one(scene, "wolf").conditions
    assert kinds_of(scene.state.zones["yard"]) == ["obscured"]
    assert (neighbours(scene.state, "gate"), sheet(scene).fatigue) == ([], 3)
    scene.act("scene.end")
    assert neighbours(scene.state, "gate") == ["yard"]


def test_a_controller_acts_on_the_scene_only_after_the_action(scene):
    hero(scene, "Bram")
    skirmish(scene, hero_has={"powers": ["controller"]})
    scene.act("power.use", character="mara", power="controller", insist=True)
    scene.answer("Mara uses", effect="story")
    assert "Controller comes after your action" in scene.heard("gm")
    strike(scene, "6 3 2")
    use(scene, "controller", effect="item")
    assert [each.kind for each in one(scene).scene.freebies] == ["deed"]
    assert one(scene).fatigue == 2


def test_a_traveler_keeps_the_route_and_its_fatigue_for_the_journey(scene):
    hero(scene, powers=["traveler"])
    use(scene, "traveler", words="The Well", errand="bargain")
    scene.act("scene.end")
    route = known_route(sheet(scene))
    assert (route.detail, route.amount, sheet(scene).fatigue) == ("The Well", 2, 2)


def test_a_globetrotter_has_an_edge_only_in_looking_for_old_friends(scene):
    hero(scene, powers=["globetrotter"])
    scene.act("roll", character="mara", trait="influence")
    assert "globetrotter" not in card(scene, "")
    scene.roll("6 2")

    scene.act(KNOW_SOMEONE, character="mara", about="Velen")
    assert pool(scene.draft(globetrotter=True)) == 3
    scene.roll("3 2 1")
    assert (sheet(scene).fatigue, sheet(scene).statuses, scene.questions()) == (1, [], [])


def test_an_immortal_rerolls_the_lowest_critical_die(scene):
    hero(scene, hp=2, powers=["immortal"])
    scene.act("damage", creature="mara", amount=3)
    scene.roll("3 1 2", "critical damage")
    assert sheet(scene).state == "dying"
    scene.will_roll(6)
    scene.take("Mara rerolls a die (1 fatigue)")
    mara = sheet(scene)
    assert (mara.state, mara.hp, mara.fatigue, mara.critical_dice) == ("up", 1, 1, 2)


def test_a_mystic_dictates_the_next_action_and_pays_more_for_the_same_enemy(scene):
    skirmish(scene, hero_has={"powers": ["mystic"], "slots": 14, "hp": 14})
    use(scene, "mystic", deed="defend")
    strike(scene, "6 3 2")  # a full success leaves it no action, so the vision waits
    strike(scene, "4 3 2")
    assert card(scene)["action-1"] == "defend"
    react(scene)
    assert (one(scene).hp, one(scene, "wolf").lasting) == (12, [])
    foe(scene, "Bear")
    use(scene, "mystic", foe="wolf")
    use(scene, "mystic", foe="bear")
    assert one(scene).fatigue == 2 + 4 + 2


@pytest.mark.parametrize(("faces", "deed"), [("4 3 2", "attack"), ("5 3 2", "defend")])
def test_a_key_enemy_is_foreseen_only_on_a_high_main_die(scene, faces, deed):
    skirmish(scene, hero_has={"powers": ["mystic"]}, key=True)
    use(scene, "mystic", deed="defend")
    strike(scene, faces)
    assert card(scene)["action-1"] == deed
    react(scene)
    assert one(scene, "wolf").lasting == []


def test_a_cowed_enemy_holds_off_once(scene):
    skirmish(scene, hero_has={"powers": ["menacing"]})
    use(scene, "menacing", words="Down!")
    scene.act("turn.end", character="mara")
    react(scene)
    assert one(scene).hp == 9  # the fatigue alone
    scene.act("turn.end", character="mara")
    assert card(scene)["action-1"] == "attack"


def test_an_enemy_talks_until_it_is_hurt(scene):
    skirmish(scene, hero_has={"powers": ["mediator"]})
    use(scene, "mediator")
    for _ in range(2):
        scene.act("turn.end", character="mara")
        react(scene)
    assert one(scene).hp == 9
    strike(scene, "4 3 2")
    assert card(scene)["action-1"] == "attack"


def test_an_item_lends_its_power_while_it_is_in_use(scene):
    hero(scene, gear=["sword"])
    with scene.arranging() as world:
        world.characters["mara"].items["sword"].grants = ["telepath"]
    assert shown(scene) == {"telepath": ("1 fatigue", True)}
    use(scene, "telepath")
    assert sheet(scene).fatigue == 1
