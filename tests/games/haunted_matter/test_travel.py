import pytest

from oddtable.games.haunted_matter.growth.points import may_spend
from oddtable.games.haunted_matter.world import Item
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import one, pool
from tests.games.haunted_matter.together import all_roll, chances, each, panel, party, seated

FULL, PARTIAL, FAILURE = "2 6", "2 5", "2 3"


def stock(scene, rations=0, treasures=0):
    with scene.arranging() as world:
        stash = world.stores["stash"].items
        if rations:
            stash["food"] = Item("Food", "food", uses=rations, purpose="food")
        for id in map("gem{}".format, range(treasures)):
            stash[id] = Item("Gem", id, purpose="treasure")


def stashed(scene):
    return {item.name: item.uses for item in scene.state.stores["stash"].items.values()}


def set_out(scene, hexes=1, **plan):
    scene.act("journey.start", destination="Ravenford", hexes=hexes, **plan)
    scene.take("Set out")


def row(scene, name, seat="gm"):
    rows = (row for shown in scene.view(seat).state.scenes for row in shown.rows)
    return next(each.note for each in rows if each.name == name)


def tags(scene):
    return [each.name for each in one(scene).lasting if each.name]


def lead(scene, *purchases):
    scene.take("Mara leads the way")
    scene.roll(FULL)
    for what in purchases:
        scene.act("move.purchase", character="mara", move="lead-the-way", what=what)


def test_a_safe_journey_from_one_town_to_the_next(scene):
    party(scene, 3, gear=["sword", "lamp"])
    ada = seated(scene, "mara")
    stock(scene, treasures=1)
    scene.act("stay.begin", name="Oakham")
    scene.act("journey.start", destination="Ravenford", hexes=2, conditions="Sleet")
    assert row(scene, "Food", ada).startswith("12 needed, 0 carried. Hunger")
    scene.take("Buy 28 rations (1 treasure)", seat=ada)
    assert "Set out" not in scene.offers(ada)
    scene.take("Set out")
    assert (scene.state.day, scene.state.society.stay) == (5, None)
    assert stashed(scene) == {"Provisions": 16}
    scene.refused("journey.arrive")
    all_roll(scene, FULL, PARTIAL, FAILURE)  # 3 + 2 + 0 reaches 5
    scene.answer("bring Mara", seat=ada, choice="rich-loot")
    scene.roll("5 75", "Mara rolls for loot")
    scene.answer("bring Borin", choice="question")
    scene.answer("Borin has 1 question", answer="The bridge is out.")
    scene.answer("Cass lose", choice="lamp")
    assert each(scene, "fatigue") == [0, 0, 2]
    assert [list(items) for items in each(scene, "items")][1:] == [["sword", "lamp"], ["sword"]]
    assert any(item.purpose == "treasure" for item in one(scene).items.values())
    scene.take("Tell it", seat=ada, words="I trip over a goblet.")
    scene.take("An event or rumor", words="Their faces are on a poster.")
    scene.take("Arrive", summary="Wet, but whole.")
    scene.take("Enter the settlement")
    assert scene.state.society.stay.name == "Ravenford"
    assert (scene.state.travel.journey, scene.state.travel.reached) == (None, "")


def test_the_map_is_left_behind_unless_the_gm_keeps_it(scene):
    party(scene, 1)
    scene.act("zone.add", name="Inn yard")
    set_out(scene)
    assert not scene.state.zones
    scene.take("Keep the map")
    assert [zone.name for zone in scene.state.zones.values()] == ["Inn yard"]
    all_roll(scene, "5")  # one die, for hunger
    scene.act("journey.arrive")
    assert not scene.state.zones


def test_a_partial_with_more_failures_than_successes_tires(scene):
    hero(scene, traits={"survival": 3})
    stock(scene, 2)
    set_out(scene)
    all_roll(scene, "2 3 4")
    assert one(scene).fatigue == 1


def test_a_rough_journey_hurts_all_but_a_full_success(scene):
    party(scene, 3)
    stock(scene, 6)
    set_out(scene)
    all_roll(scene, FULL, "2 4", FAILURE)
    scene.will_roll(1, 2, 2)
    scene.take("Let it stand")
    assert each(scene, "statuses") == [[], ["weakened"], ["wounded", "jittery"]]
    assert [o.id for o in scene.question("bring Mara").fields[0].options] == ["loot", "question"]


def test_the_forecast_is_the_roll_s_own_chance(scene):
    hero(scene, traits={"survival": 3})
    scene.act("journey.start", destination="Ravenford", hexes=1, hardship=1)
    # Hunger and weather leave one die, which needs a 4.
    assert chances(panel(scene).odds[0]) == {"Pass": "1/2", "Fail": "1/2"}
    scene.take("Set out")
    assert chances(panel(scene).odds[0]) == {"Pass": "1/2", "Fail": "1/2"}


@pytest.mark.parametrize(
    ("means", "size", "days", "fare", "eaten"),
    [
        ("their-own", 2, 6, 0, 12),
        ("hired-wagon", 2, 5, 1, 10),
        ("ship", 2, 3, 2, 0),
        ("ship", 4, 3, 3, 0),
    ],
)
def test_three_hexes_by_each_means(scene, means, size, days, fare, eaten):
    party(scene, size)
    stock(scene, 20, 3)
    set_out(scene, 3, means=means)
    assert scene.state.day == 1 + days
    assert len(scene.state.stores["stash"].items) == 1 + 3 - fare
    assert stashed(scene)["Food"] == 20 - eaten


def test_a_fare_that_cannot_be_met_changes_nothing(scene):
    party(scene, 2)
    stock(scene, treasures=1)
    scene.act("journey.start", destination="Ravenford", means="ship")
    assert "can find 1" in str(scene.refused("journey.go"))
    assert (scene.state.day, stashed(scene)) == (1, {"Gem": 0})


def test_the_cheat_sheet_has_no_wagon_for_hire(scene):
    hero(scene)
    scene.act("house_rules", edition="cheat-sheet")
    refusal = scene.refused("journey.start", destination="Ravenford", means="hired-wagon")
    assert refusal.rule == "sheet.hire-transport"


def test_a_mount_each_or_a_wagon_sets_the_pace(scene):
    party(scene, 2)
    scene.act("journey.start", destination="Ravenford", hexes=4)
    for kind, days in (("mount", "8 days"), ("wagon", "6 days")):
        with scene.arranging() as world:
            world.society.transport = {"stash": kind}
        assert panel(scene).status == days


@pytest.mark.parametrize(
    ("device", "hexes", "days"),
    [("automated-wagon", 4, 3), ("mechanical-mount", 4, 6), ("mechanical-mount", 6, 10)],
)
def test_a_device_carries_them_for_a_week_at_most(scene, device, hexes, days):
    hero(scene, gear=[device, "energy-orb"])
    stock(scene, 10)
    scene.act("item.use", character="mara", item=device)
    set_out(scene, hexes)
    all_roll(scene, FULL)
    scene.take("Arrive")
    assert (scene.state.day, tags(scene)) == (1 + days, [])


def test_hunger_falls_on_those_whom_the_food_does_not_reach(scene):
    hero(scene, gear=["large-ration"]), hero(scene, "Borin")
    stock(scene, 3)
    set_out(scene, 2)
    # Borin eats the stash's three, so each misses the fourth day: 1 for that, and 1 for hunting.
    assert (each(scene, "fatigue"), each(scene, "hungry")) == ([2, 2], [True, True])
    assert (pool(scene, "Mara"), stashed(scene), one(scene).items) == (1, {}, {})


def test_hunger_can_be_waived_in_a_pursuit(scene):
    hero(scene)
    set_out(scene, hunger_waived=True)
    assert (one(scene).fatigue, pool(scene)) == (0, 2)


def test_a_week_s_rest_removes_only_the_fatigue_that_was_brought(scene):
    hero(scene, fatigue=1)
    stock(scene, 8)
    set_out(scene, 4, stops=2)
    all_roll(scene, FULL)
    scene.act("adjust", creature="mara", number="fatigue", by=2)
    assert scene.refused("rest", length="long").rule == "travel.rest-limit"
    assert scene.refused("journey.arrive").rule == "travel.framework"
    scene.take("Travel on")
    assert (scene.state.day, one(scene).fatigue) == (9, 2)
    assert not may_spend(scene.state, one(scene))  # as that rest was in no city


def test_a_settlement_along_the_way_allows_a_proper_rest(scene):
    hero(scene)
    set_out(scene, stops=2)
    all_roll(scene, "6")
    stock(scene, 1)
    scene.act("stay.begin", name="Oakham")
    scene.act("item.add", character="mara", gear="small-ration")
    assert one(scene).fatigue == 2
    scene.act("rest", length="long")
    scene.take("Travel on")
    assert (one(scene).fatigue, scene.state.society.stay) == (0, None)


def test_there_is_one_stop_a_day_at_most(scene):
    hero(scene)
    stock(scene, 2)
    set_out(scene, stops=5)
    all_roll(scene, FULL)
    scene.take("Travel on")
    all_roll(scene, FULL)
    assert "no road left" in str(scene.refused("journey.go"))


def test_the_guide_shortens_the_way_and_hunts(scene):
    party(scene, 2)
    stock(scene, 10)
    scene.act("journey.start", destination="Ravenford", hexes=4)
    lead(scene, "shortcut", "hunt")
    assert (panel(scene).status, row(scene, "Food")) == ("6 days", "2 needed, 10 carried")
    scene.take("Set out")
    assert (scene.state.day, stashed(scene)) == (7, {"Food": 8})
    all_roll(scene, FULL, FULL)
    scene.take("Arrive")
    assert scene.state.plots.lead.guides == []


def test_the_guide_turns_a_status_into_fatigue(scene):
    party(scene, 2)
    stock(scene, 4)
    scene.act("journey.start", destination="Ravenford", hexes=1)
    lead(scene)
    scene.take("Set out")
    scene.will_roll(1, 1)
    all_roll(scene, "2 4", "2 4")
    scene.take("Let it stand")
    scene.take("Mara spares Borin the status (1 point)")
    assert (each(scene, "statuses"), each(scene, "fatigue")) == ([["weakened"], []], [1, 2])


def test_nobody_takes_the_lead_once_they_have_left(scene):
    hero(scene)
    set_out(scene, hunger_waived=True)
    assert scene.refused("move.lead-the-way", character="mara").rule == "travel.single-guide"


def test_a_traveler_does_not_roll_and_cannot_rest_off_the_price(scene):
    hero(scene, powers=["traveler"], fatigue=2)
    stock(scene, 8)
    scene.act("power.use", character="mara", power="traveler")
    scene.answer(words="Ravenford")
    set_out(scene, 4)
    assert len(scene.question("bring Mara").fields[0].options) == 3
    scene.take("Arrive")
    assert (one(scene).fatigue, tags(scene)) == (1, [])


def test_a_decoction_of_steps_sees_the_group_through_for_one_question(scene):
    hero(scene, "Borin"), hero(scene, "Cass"), hero(scene, gear=["decoction-steps"])
    stock(scene, 6)
    scene.act("item.use", character="mara", item="decoction-steps")
    set_out(scene)
    scene.roll(FAILURE, "Borin"), scene.roll(FAILURE, "Cass")
    assert scene.state.travel.journey.safe
    assert [each.title for each in scene.questions()] == ["Mara has 1 question or clue"]
    scene.take("Arrive")
    assert tags(scene) == []


def test_a_dramatic_journey_becomes_a_sequence_with_an_obstacle_each(scene):
    party(scene, 5)
    stock(scene, 10)
    set_out(scene, played_as="sequence")
    assert (scene.questions(), scene.state.day, stashed(scene)) == ([], 3, {})
    scene.take("Start the sequence")
    assert scene.state.scenes.sequence.plan.size == 5


def test_a_dramatic_journey_becomes_a_chase(scene):
    party(scene, 2)
    set_out(scene, played_as="chase", hunger_waived=True)
    scene.take("Start the chase")
    assert scene.state.scenes.chase.plan.name == "To Ravenford"


def test_the_frozen_lake(scene):
    party(scene, 5)
    scene.act("obstacle.start", name="The frozen lake", trait="stealth")
    all_roll(scene, FULL, FULL, PARTIAL, FAILURE, FAILURE)
    scene.answer("Mara make", choice="dov")
    scene.answer("Borin make", choice="find")
    scene.answer("Borin find", choice="resource")
    scene.answer("cost Eda", choice="fatigue")
    assert each(scene, "fatigue") == [1, 0, 1, 1, 3]
    assert [item.name for item in one(scene, "borin").items.values()] == ["Resource"]
    assert scene.state.travel.obstacle is None


def test_a_pathfinder_gives_the_others_a_die_and_a_failure_may_take_a_status(scene):
    party(scene, 2)
    scene.act("move.lead-the-way", character="mara")
    scene.roll(FULL, trip="minor")
    scene.act("move.purchase", character="mara", move="lead-the-way", what="pathfind")
    scene.act("obstacle.start", trait="athletics")
    all_roll(scene, PARTIAL, "2 3 3")
    scene.will_roll(1)
    scene.answer("cost Borin", choice="status")
    assert (each(scene, "statuses"), scene.state.plots.lead.guides) == ([[], ["weakened"]], [])


def test_an_obstacle_can_be_one_group_roll(scene):
    party(scene, 2)
    scene.act("obstacle.start", name="The bridge", trait="dexterity", together=True)
    all_roll(scene, FULL, FAILURE)
    assert "the group passes" in scene.heard("gm")
    assert each(scene, "fatigue") == [0, 0]


def test_a_trap_that_has_gone_off_is_tried_again_without_examining(scene):
    hero(scene, gear=["lockpicks"], traits={"technology": 4})
    scene.act("trap.face", character="mara", sprung=True)
    assert pool(scene, "disarms") == 2
    scene.roll(FULL)
    assert scene.questions() == []


def test_provisions_in_the_stash_feed_a_camp_as_well(scene):
    party(scene, 3)
    stock(scene, rations=2)
    scene.act("rest", length="long")
    scene.act("rest.morning")
    assert (each(scene, "hungry"), stashed(scene)) == ([False, False, True], {})
    stock(scene, rations=3)
    scene.act("rest", length="long")
    assert (each(scene, "fatigue"), stashed(scene)) == ([0, 0, 0], {"Food": 2})


@pytest.mark.parametrize(("wealth", "fatigue"), [(2, 0), (1, 6)])
def test_the_hungry_eat_on_reaching_a_town_if_they_can_pay(scene, wealth, fatigue):
    hero(scene, hungry=True, fatigue=4)
    scene.act("wealth.edit", wealth=wealth)
    scene.act("stay.begin", name="Oakham")
    scene.take("Spend a night")
    assert one(scene).fatigue == fatigue  # or else 1 more for hunger, and 1 for a sleepless night


def test_provisions_are_sold_along_the_way_but_not_in_the_wild_or_to_the_distrusted(scene):
    hero(scene)
    ada = seated(scene, "mara")
    stock(scene, rations=2, treasures=2)
    scene.refused("journey.provision", seat=ada, character="mara")
    set_out(scene, hexes=2, stops=2)
    scene.roll(FULL)
    scene.refused("journey.provision", seat=ada, character="mara")
    scene.act("stay.begin", name="Oakham")
    scene.take("Buy 28 rations (1 treasure)", seat=ada)
    assert stashed(scene)["Provisions"] == 28
    scene.act("faction.edit", faction=scene.state.society.local, reputation=-3)
    assert "will trade" in str(scene.refused("journey.provision", seat=ada, character="mara"))


def test_fatigue_slept_off_at_an_inn_is_not_removed_again_on_the_road(scene):
    hero(scene, fatigue=3, days_awake=1)
    stock(scene, rations=8)
    set_out(scene, hexes=4, stops=2)
    assert one(scene).days_awake == 0
    scene.roll(FULL)
    scene.act("stay.begin", name="Oakham")
    scene.take("Spend a night")
    assert one(scene).fatigue == 0
    with scene.arranging() as world:
        world.characters["mara"].fatigue = 2
    scene.take("Travel on")  # past the end of the first week
    assert one(scene).fatigue == 2
