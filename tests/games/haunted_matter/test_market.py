"""Stays, the market, trade goods and banks."""

import pytest

from oddtable.games.haunted_matter.growth.points import may_spend
from oddtable.games.haunted_matter.society.market import left
from oddtable.games.haunted_matter.society.trade import GOODS
from oddtable.games.haunted_matter.society.wealth import means
from oddtable.games.haunted_matter.society.whereabouts import can_ride
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.town import assets, downtime, pack, town, treasures


def shop(scene, **what):
    scene.act("market.buy", character="mara", **what)


def purchase(scene, what, **more):
    scene.act("market.purchase", character="mara", what=what, **more)


def stores(scene):
    return [(each.name, each.capacity) for each in scene.state.stores.values()][1:]


def test_the_poor_take_two_rations_and_one_item_each_in_one_visit(scene):
    hero(scene), hero(scene, "Bram")
    town(scene)
    shop(scene, rations=2, common=["rope"])
    assert pack(scene) == ["Small ration", "Small ration", "Hemp rope"]
    assert scene.refused("market.buy", character="mara", rations=1).rule == "wealth.poor"
    assert scene.refused("market.buy", character="bram", supplies=["herbs"]).rule == "wealth.poor"
    scene.act("market.buy", character="bram", rations=1)
    scene.take("Spend a night")
    assert scene.refused("market.buy", character="bram", rations=1).rule == "wealth.market-visit"
    assert pack(scene, "bram") == ["Small ration"]
    scene.take("Move on")
    scene.act("stay.return", settlement="Ravenford")
    shop(scene, rations=2)


def test_each_levels_allowances_are_the_books(scene):
    town(scene)
    world = scene.state
    found = []
    for world.society.wealth in range(1, 8):
        own = (left(world, e, world.characters["mara"]) for e in ("rations", "common", "supplies"))
        found.append((*own, left(world, "merges"), left(world, "hirelings")))
    assert found == [
        (0, 0, 0, 0, 0),
        (2, 1, 0, 0, 0),
        (3, 2, 1, 0, 0),
        (6, 3, 2, 1, 1),
        (9, 5, 2, 2, 5),
        (None, None, 3, 3, 5),
        (None, None, 3, 3, 5),
    ]


@pytest.mark.parametrize(
    ("wealth", "reputation", "hiding", "size", "rank"),
    [
        (3, 2, False, "town", 4),
        (3, 1, True, "town", 2),
        (3, -1, True, "town", 1),
        (7, 2, True, "city", 7),
        (6, 0, True, "village", 4),
    ],
)
def test_the_level_to_spend_at(scene, wealth, reputation, hiding, size, rank):
    town(scene, size, wealth=wealth, reputation=reputation, hiding=hiding)
    scene.take("Go to market")
    assert means(scene.state).rank == rank


def test_the_barely_surviving_buy_nothing_and_go_hungry(scene):
    town(scene, wealth=1)
    assert (
        scene.refused("market.buy", character="mara", rations=1).rule == "wealth.barely-surviving"
    )
    scene.take("Spend a night")
    assert scene.state.characters["mara"].hungry


def test_what_does_not_fit_in_the_pack_is_stashed(scene):
    hero(scene, slots=2)
    town(scene, wealth=6)
    shop(scene, rations=7)
    assert pack(scene) == ["Large ration"] * 2
    assert [e.uses for e in scene.state.stores["stash"].items.values()] == [1]


def test_a_cart_costs_a_level_and_carries_nobody(scene):
    town(scene, wealth=3)
    purchase(scene, "cart")
    assert (scene.state.society.wealth, stores(scene)) == (2, [("Donkey cart", 6)])
    assert not can_ride(scene.state)


def test_a_wagon_is_ready_in_three_days(scene):
    town(scene, wealth=4)
    purchase(scene, "wagon")
    scene.act("stay.nights", nights=2)
    assert (scene.state.society.wealth, stores(scene)) == (3, [])
    scene.take("Spend a night")
    assert stores(scene) == [("Wagon and ox", 10)]
    assert can_ride(scene.state)


def test_an_order_waits_where_it_was_placed(scene):
    town(scene, wealth=5)
    purchase(scene, "heavy-armor")
    assert scene.state.society.wealth == 5
    assert (
        scene.refused("market.purchase", character="mara", what="wagon").rule == "wealth.doing-well"
    )
    scene.act("stay.begin", name="Oakmere", size="village")
    scene.act("rest.skip", days=4)
    assert pack(scene) == []
    scene.act("stay.begin", name="ravenford")
    assert pack(scene) == ["Heavy armor"]


def test_a_magnate_spends_level_after_level(scene):
    town(scene, wealth=7)
    scene.act("market.hire", task="Guard the gate", people=5)
    assert scene.refused("market.hire", task="One more").rule == "wealth.magnate"
    purchase(scene, "organization", details="The Lantern Guild")
    purchase(scene, "mercenaries")
    purchase(scene, "favor")
    assert scene.state.society.wealth == 4
    scene.take("Call it in")
    assert assets(scene) == [
        ("hireling", "5 hirelings"),
        ("undertaking", "An organization of up to 30"),
        ("hireling", "A mercenary unit"),
    ]


def test_spies_need_the_gms_leave(scene):
    ada = scene.join("Ada")
    hero(scene, holder=ada)
    town(scene, wealth=7)
    purchase(scene, "spies", seat=ada)
    scene.answer("May the party", choice="no")
    assert (scene.state.society.wealth, assets(scene)) == (7, [])


def test_a_merge_at_the_market_needs_no_roll(scene):
    exotic = GOODS["exotic-material"].gear[0].id
    hero(scene, gear=["sword", "material", exotic])
    town(scene, wealth=4)
    scene.act("market.merge", character="mara", material=exotic, item="sword")
    scene.answer("Upgrading", which="burning")
    assert pack(scene) == ["Sword"]
    assert len(scene.state.characters["mara"].items["sword"].upgrades) == 1
    assert left(scene.state, "merges") == 0


def test_the_books_table_of_goods():
    assert [(each.buy, each.sell) for each in GOODS.values()] == [
        *[(2, 1)] * 4, (3, 1), (4, 1), (4, 1), (5, 2), (5, 2), (10, 2), (20, 2)
    ]  # fmt: skip
    assert [id for id, each in GOODS.items() if not each.gear] == ["mount"]


def test_goods_are_paid_from_the_pack_and_then_the_stash_and_sell_for_less(scene):
    hero(scene, gear=["treasure"])
    town(scene, treasures=6)
    scene.act("market.trade", character="mara", good="energy-orb")
    assert (pack(scene), treasures(scene)) == (["Energy orb"], 5)
    scene.act("market.trade", character="mara", good="mount")
    assert can_ride(scene.state)
    assert (
        scene.refused("market.trade", character="mara", good="energy-orb").rule
        == "goods.price-list"
    )
    world = scene.state
    lots = [*world.characters["mara"].items, *world.society.transport]
    scene.act("market.sell", character="mara", goods=lots)
    assert (treasures(scene), can_ride(scene.state)) == (3, False)


def test_rare_goods_sell_anywhere_and_are_bought_in_few_places(scene):
    hero(scene, gear=["blood-of-the-earth"])
    town(scene, treasures=8, reputation=2)
    scene.act("market.sell", character="mara", goods=["blood-of-the-earth"])
    assert (
        scene.refused("market.trade", character="mara", good="scroll").rule
        == "goods.rare-availability"
    )
    scene.act("stay.edit", special_market=True)
    scene.act("market.trade", character="mara", good="scroll")
    scene.act("stay.edit", special_market=False)
    scene.act("reputation.deed", deed="mission")
    scene.act("market.trade", character="mara", good="scroll")
    assert (pack(scene), treasures(scene)) == (["Scroll"] * 2, 0)


def test_haggling_takes_the_gms_leave(scene):
    town(scene, treasures=1)
    deal = {"character": "mara", "good": "energy-orb", "haggled": -1}
    assert scene.refused("market.trade", **deal).rule == "wealth.market-visit"
    scene.act("market.trade", insist=True, **deal)
    assert (pack(scene), treasures(scene)) == (["Energy orb"], 0)


def test_the_distrusted_get_no_market(scene):
    town(scene, wealth=5, reputation=-3)
    assert scene.refused("market.visit").rule == "reputation.market-effects"


def test_a_bribe_is_paid_in_treasures(scene):
    town(scene, treasures=3)
    scene.act("wealth.bribe", character="mara", treasures=2, whom="The gatekeeper")
    assert treasures(scene) == 1


def test_the_next_level_is_banked_over_two_visits_and_signed_for(scene):
    town(scene, treasures=7)
    scene.act("bank.deposit", character="mara", treasures=2)
    scene.act("stay.begin", name="Oakmere")
    assert scene.refused("bank.deposit", character="mara").rule == "wealth.advance"
    scene.act("stay.return", settlement="Ravenford")
    scene.act("bank.deposit", character="mara")
    assert (scene.state.society.deposited, treasures(scene)) == (5, 2)
    scene.act("rest.skip", days=6)
    downtime(scene, "bank")
    assert (scene.state.society.wealth, scene.state.society.deposited) == (3, 0)
    again = {"character": "mara", "activity": "withdrawal"}
    assert scene.refused("downtime.take", **again).rule == "wealth.withdrawal"


def test_dropping_from_common_to_poor_pays_three(scene):
    town(scene, wealth=3, nights=6, treasures=2)
    downtime(scene, "withdrawal")
    assert (scene.state.society.wealth, treasures(scene)) == (2, 5)
    again = {"character": "mara", "activity": "bank"}
    assert scene.refused("downtime.take", **again).rule == "wealth.withdrawal"


def test_only_interchangeable_goods_come_out_of_another_bank(scene):
    hero(scene, gear=["sword", "blood-of-the-earth"])
    town(scene)
    for item in ("sword", "blood-of-the-earth"):
        scene.act("bank.store", character="mara", item=item)
    scene.act("stay.begin", name="Highgate", size="city")
    scene.act("bank.reclaim", character="mara", item="blood-of-the-earth")
    assert (
        scene.refused("bank.reclaim", character="mara", item="sword").rule == "wealth.bank-storage"
    )
    assert pack(scene) == ["Blood of the Earth"]


@pytest.mark.parametrize(("size", "allowed"), [("village", False), ("town", True)])
def test_a_night_in_a_large_settlement_lets_points_be_spent(scene, size, allowed):
    town(scene, size)
    scene.take("Spend a night")
    assert may_spend(scene.state, scene.state.characters["mara"]) == allowed


def test_a_traveler_bargains_alone_on_the_road(scene):
    hero(scene, powers=["traveler"]), hero(scene, "Bram")
    scene.act("power.use", character="mara", power="traveler")
    scene.answer(words="Ravenford", errand="bargain")
    shop(scene, rations=2)
    assert scene.refused("market.buy", character="mara", rations=1).rule == "wealth.poor"
    assert "not staying" in str(scene.refused("market.buy", character="bram", rations=1))
    scene.take("Done bargaining")
    assert pack(scene) == ["Small ration"] * 2
    assert "Shop" not in scene.offers()


def test_a_good_of_many_kinds_is_bought_by_its_kind(scene):
    elixir, decoction = GOODS["elixir"].gear[3], GOODS["decoction"].gear[5]
    town(scene, treasures=6, special_market=True)
    scene.act("market.trade", character="mara", good="elixir", which=elixir.id)
    scene.act("market.trade", character="mara", good="decoction")
    scene.answer("Which decoction", choice=decoction.id)
    assert (pack(scene), treasures(scene)) == ([elixir.name, decoction.name], 0)


def test_no_arcana_is_made_to_order(scene):
    town(scene, wealth=5)
    scene.refused("market.purchase", character="mara", what="arcana-stone-armor")
    scene.act("market.purchase", character="mara", what="heavy-armor")
    assert [each.name for each in scene.state.society.orders] == ["Heavy armor"]
