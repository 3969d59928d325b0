from oddtable.games.haunted_matter.things.devices_carriers import days_a_hex
from oddtable.games.haunted_matter.zones import kinds_felt
from tests.games.haunted_matter.gadgetry import field, let_it_pass, pass_turn, tags, use
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import card, one, pool, react, skirmish, strike


def powered(scene, device, **fields):
    hero(scene, gear=[device, "energy-orb"], **fields)
    use(scene, device)


def test_a_device_and_its_orb_last_three_uses(scene):
    hero(scene, "Borin", gear=["exoskeleton"])
    assert "no energy orb" in str(scene.refused("item.use", character="borin", item="exoskeleton"))
    powered(scene, "exoskeleton")
    use(scene, "exoskeleton")
    assert [each.uses for each in one(scene).items.values()] == [1, 1]
    use(scene, "exoskeleton")
    assert not one(scene).items


def test_an_exoskeleton_gives_five_dice_of_athletics_for_a_scene(scene):
    powered(scene, "exoskeleton")
    scene.act("roll", character="mara", trait="athletics")
    scene.roll("6 2 2 3 3")
    scene.act("scene.end")
    scene.act("roll", character="mara", trait="athletics")
    assert pool(scene) == 2


def test_wings_last_a_scene(scene):
    with scene.arranging() as world:
        world.house_rules.flight = True
    powered(scene, "mechanical-wings")
    assert one(scene).sustains == "flight"
    scene.act("scene.end")
    assert (one(scene).sustains, tags(scene)) == ("nothing", [])


def test_a_mount_carries_its_owner_and_a_wagon_the_party_for_a_week(scene):
    def paces():
        return [days_a_hex(scene.state, each) for each in scene.state.party]

    hero(scene, "Borin", gear=["automated-wagon", "energy-orb"])
    powered(scene, "mechanical-mount")
    assert paces() == [None, 1.5]
    use(scene, "automated-wagon", "borin")
    scene.act("rest.skip", days=6)
    assert paces() == [0.75, 0.75]
    assert [each.capacity for each in scene.state.stores.values()] == [0, 10]
    scene.act("rest.skip", days=1)
    assert (paces(), list(scene.state.stores)) == ([None, None], ["stash"])


def test_a_rifle_hit_deals_one_d20(scene):
    field(scene, "energy-rifle", "energy-orb")
    use(scene, "energy-rifle")
    odds = scene.odds("Damage dealt")
    assert (odds["0"], odds["16–20"]) == ("1/4", "3/16")
    scene.will_roll(13)
    scene.roll("6 5")
    assert (one(scene, "wolf").hp, one(scene).items["energy-rifle"].uses) == (7, 2)


def test_a_foe_fires_its_rifle_on_a_one_three_times(scene):
    skirmish(scene, traits=["energy-rifle"], hp=99)
    strike(scene, "2 6 4")
    assert not scene.questions() or "energy-rifle" not in card(scene)
    let_it_pass(scene)
    for _ in range(3):
        strike(scene, "1 6 4")
        scene.will_roll(3)
        react(scene)
    assert (one(scene).hp, one(scene, "wolf").traits) == (1, [])


def test_the_assistant_fights_once_and_carries_otherwise(scene):
    powered(scene, "mechanical-assistant")
    scene.answer(choice="fight")
    (body,) = scene.state.bodies.values()
    assert (body.hp, body.armor, body.might.damage) == (10, 4, 3)
    scene.act("scene.end")
    assert (scene.state.bodies, list(scene.state.stores)) == ({}, ["stash"])
    use(scene, "mechanical-assistant")
    _, porter = scene.state.stores.values()
    assert porter.capacity == 6
    scene.act("item.move", source="mara", item="energy-orb", to=porter.id)
    scene.act("rest.skip", days=1)
    assert list(scene.state.stores["stash"].items) == ["energy-orb"]


def test_the_chamber_renews_its_one_occupant(scene):
    hero(scene, "Borin", fatigue=7)
    powered(scene, "regeneration-chamber", fatigue=7, statuses=["mauled", "jittery"])
    scene.answer(choice="mara")
    scene.act("rest", length="short")
    scene.answer("cure", choice="jittery")
    assert (one(scene).fatigue, one(scene).statuses) == (0, ["mauled"])
    assert one(scene, "borin").fatigue == 6


def test_the_regenerator_undoes_a_scar(scene):
    powered(scene, "regenerator", scars=[3, 5], critical_dice=2, most_critical_dice=2)
    assert (one(scene).scars, one(scene).critical_dice) == ([5], 3)
    assert list(one(scene).items) == ["energy-orb"]


def test_a_shelter_makes_one_rest_safe_if_the_gm_agrees(scene):
    powered(scene, "collapsible-shelter", fatigue=6, discomfort=True)
    scene.answer(choice="no")
    assert [each.uses for each in one(scene).items.values()] == [3, 3]
    use(scene, "collapsible-shelter")
    scene.answer(choice="yes")
    scene.act("rest", length="long", dangerous=True)
    assert (one(scene).fatigue, tags(scene)) == (1, [])


def test_bent_light_hides_whoever_stays_in_its_zone(scene):
    field(scene, "light-bender", "energy-orb")
    use(scene, "light-bender")
    scene.answer(choice="hide")
    let_it_pass(scene)
    assert [list(each.conditions) for each in scene.state.creatures] == [["invisible"], []]
    scene.act("move", character="mara", zone="yard")
    assert not one(scene).conditions


def test_the_light_bender_shows_an_illusion_for_a_scene(scene):
    powered(scene, "light-bender")
    scene.answer(choice="show")
    scene.answer(words="A wall")
    assert (tags(scene), one(scene).conditions) == (["Illusion"], {})


def test_a_bomb_hits_all_who_are_exposed_after_three_turns(scene):
    field(scene, "bomb", "energy-orb")
    use(scene, "bomb")
    let_it_pass(scene)
    for _ in range(3):
        assert not scene.questions()
        pass_turn(scene)
    assert card(scene, "bomb")["who"] == ["wolf", "mara"]
    scene.will_roll(15)
    scene.answer("bomb", who=["wolf"])
    assert (one(scene, "wolf").hp, one(scene).hp) == (5, 10)


def test_a_signal_bell_waits_for_its_trigger(scene):
    powered(scene, "signal-bell")
    scene.answer(words="A footstep")
    foe(scene)
    scene.act("fight.start")
    scene.take("The signal bell rings")
    assert "heard for kilometers" in scene.heard("gm")
    assert not tags(scene)


def test_nothing_crosses_a_barrier_for_half_an_hour(scene):
    field(scene, "barrier-field", "energy-orb", "bow")
    use(scene, "barrier-field")
    scene.answer("anchors")
    scene.answer("Where", zones=["yard"])
    let_it_pass(scene)
    scene.let_pass(29)
    scene.refused("move", character="mara", zone="yard")
    scene.refused("attack", character="mara", weapon="bow", target="wolf")
    scene.let_pass(1)
    scene.act("move", character="mara", zone="yard")
    assert one(scene).zone == "yard"


def test_a_die_that_only_stands_in_for_the_main_die_fires_no_rifle(scene):
    skirmish(scene, traits=["energy-rifle"])
    scene.act("condition.add", creature="wolf", condition="entangled")
    scene.will_roll(1)
    scene.act("turn.end", character="mara")
    assert "energy-rifle" not in card(scene)


def test_a_spotlight_takes_the_dark_off_a_zone(scene):
    field(scene, "energy-spotlight", "energy-orb", "bow", wolf_in="hall")
    scene.act("zone.edit", zone="hall", kinds=["obscured"], dark=True)
    assert kinds_felt(scene.state, one(scene, "wolf")) == ["obscured"]
    use(scene, "energy-spotlight")
    scene.answer("which zone", choice="hall")
    let_it_pass(scene)
    scene.act("attack", character="mara", weapon="bow", target="wolf")
    assert (tags(scene, "hall"), pool(scene)) == (["Spotlit"], 2)
