"""The cheat sheet edition at the market and on the road."""

import pytest

from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.town import assets, pack, town, treasures


@pytest.fixture(autouse=True)
def cheat_sheet(scene):
    scene.act("house_rules", edition="cheat-sheet")


def test_wealth_five_buys_a_privileged_favor(scene):
    town(scene, wealth=5)
    scene.act("market.purchase", character="mara", what="favor")
    assert assets(scene) == [("favor", "A major favor from privileged authority")]
    assert scene.state.society.wealth == 4


def test_treasures_buy_only_what_wealth_allows(scene):
    town(scene, wealth=3, treasures=4)
    scene.act("market.trade", character="mara", good="energy-orb")
    assert (
        scene.refused("market.trade", character="mara", good="energy-orb").rule == "wealth.common"
    )
    assert treasures(scene) == 2


def test_exotic_materials_take_a_special_market(scene):
    town(scene, wealth=4, treasures=3)
    scene.refused("market.trade", character="mara", good="exotic-material")
    scene.act("stay.edit", special_market=True)
    scene.act("market.trade", character="mara", good="exotic-material")
    scene.answer("Which")
    assert (len(pack(scene)), treasures(scene)) == (1, 0)


def test_blood_of_the_earth_sells_for_five(scene):
    hero(scene, gear=["blood-of-the-earth"])
    town(scene)
    scene.act("market.sell", character="mara", goods=["blood-of-the-earth"])
    assert treasures(scene) == 5


@pytest.mark.parametrize(("tailored", "days"), [("yes", 30), ("no", 3)])
def test_tailored_armor_takes_a_month(scene, tailored, days):
    town(scene, wealth=5)
    scene.act("market.purchase", character="mara", what="heavy-armor")
    scene.answer("tailored", choice=tailored)
    assert [each.ready for each in scene.state.society.orders] == [1 + days]


def test_a_wagon_cannot_be_hired(scene):
    town(scene, treasures=1)
    trip = {"destination": "Oakmere", "hexes": 2, "means": "hired-wagon"}
    assert scene.refused("journey.start", **trip).rule == "sheet.hire-transport"
    assert (scene.state.travel.journey, treasures(scene)) == (None, 1)
    scene.act("house_rules", edition="full-rules")
    scene.act("journey.start", **trip)
    assert scene.state.travel.journey.plan.means == "hired-wagon"
