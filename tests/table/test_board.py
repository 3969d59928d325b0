"""Clocks, stores and house rules work the same way in every game."""

import pytest

from oddtable.dice.sources import RandomDice
from oddtable.errors import Forbidden, NotYours
from oddtable.games import GAME_IDS, game_named
from oddtable.table.formats import plain
from tests.scene import Scene


@pytest.fixture(params=GAME_IDS)
def demo(request):
    scene = Scene(request.param, RandomDice(1))
    scene.act(game_named(request.param).demo)
    return scene


def test_a_clock_fills_and_stops_at_its_ends(demo):
    demo.act("clock.add", name="The tide", segments=6)
    clock = demo.view().board.clocks[-1].id
    demo.act("clock.tick", clock=clock, by=4)
    demo.act("clock.tick", clock=clock, by=4)
    assert demo.state.clocks[clock].filled == 6
    assert "no further" in str(demo.refused("clock.tick", clock=clock))
    demo.act("clock.edit", clock=clock, segments=4)
    assert demo.state.clocks[clock].filled == 4


def test_a_secret_clock_reaches_no_player_until_it_is_shown(demo):
    ada = demo.join("Ada")
    demo.act("clock.add", name="The traitor", secret=True)
    clock = demo.view().board.clocks[-1].id
    demo.act("clock.tick", clock=clock)
    assert "traitor" not in demo.heard(ada) + str(plain(demo.view(ada)))
    assert isinstance(demo.refused("clock.tick", seat=ada, clock=clock), NotYours)
    demo.act("clock.edit", clock=clock, secret=False)
    assert demo.view(ada).board.clocks[-1].filled == 1


def test_an_item_moves_between_characters_a_mount_and_the_stash(demo):
    ada = demo.join("Ada")
    mine, theirs = list(demo.state.characters.values())[:2]
    demo.act("sheet.claim", seat=ada, sheet=mine.id)
    demo.act("store.add", seat=ada, name="Mule", kind="mount", capacity=6)
    mule, item = list(demo.state.stores)[-1], list(mine.items)[-1]
    for source, to in [(mine.id, mule), (mule, "stash"), ("stash", theirs.id)]:
        demo.act("item.move", seat=ada, source=source, item=item, to=to)
        holders = demo.state.characters | demo.state.stores
        assert [id for id, holder in holders.items() if item in holder.items] == [to]
    demo.refused("item.move", seat=ada, source=theirs.id, item=item, to=mine.id)


def test_a_full_container_refuses_and_a_removed_one_loses_nothing(demo):
    demo.act("store.add", name="Pouch", capacity=1)
    pouch = list(demo.state.stores)[-1]
    carried = [
        {"source": each.id, "item": item.id}
        for each in demo.state.characters.values()
        for item in each.items.values()
        if item.slots == 1
    ]
    demo.act("item.move", to=pouch, **carried[0])
    assert isinstance(demo.refused("item.move", to=pouch, **carried[1]), Forbidden)
    demo.act("store.remove", store=pouch)
    assert carried[0]["item"] in demo.state.stores["stash"].items


def test_players_see_which_house_rules_have_changed(demo):
    ada = demo.join("Ada")
    rule = next(each for each in demo.view().board.house_rules if isinstance(each.value, int))
    changed = not rule.value if isinstance(rule.value, bool) else rule.value + 1
    demo.request("gm", "house_rules", {rule.name: changed})
    unusual = [each for each in demo.view(ada).board.house_rules if not each.usual]
    assert [(each.name, each.value) for each in unusual] == [(rule.name, changed)]
