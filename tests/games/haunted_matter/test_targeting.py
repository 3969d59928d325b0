"""Whom a foe goes for, and what may settle its turn beforehand."""

import pytest

from oddtable.games.haunted_matter.contexts import Intent
from oddtable.games.haunted_matter.moments import INTENDING, effect
from oddtable.games.haunted_matter.records.zones import Cell
from oddtable.games.haunted_matter.repertoire import repertoire
from oddtable.games.haunted_matter.world import Body, FoePower
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import (
    card,
    choices,
    corridor,
    one,
    react,
    skirmish,
    strike,
)


@pytest.fixture
def settle(monkeypatch):
    def settle(**settled):
        intent = Intent("It is foreseen", "power.mystic", **settled)
        monkeypatch.setitem(effect._handlers, INTENDING, {"power.mystic": [lambda _: [intent]]})
        repertoire.cache_clear()

    yield settle
    repertoire.cache_clear()


def test_a_copy_draws_a_blow_and_the_foes_turn_goes_on_without_it(scene):
    skirmish(scene, powers=[FoePower(4, 4, heals=1)])
    with scene.arranging() as world:
        world.bodies["copy"] = Body(id="copy", name="Mara's copy", hp=1, owner="mara", kind="copy")
    strike(scene, "4 2 5")
    assert card(scene)["target"] == "copy"
    react(scene)
    assert (one(scene).hp, one(scene, "wolf").hp, scene.state.allies) == (10, 17, [one(scene)])


@pytest.mark.parametrize(("traits", "zone"), [([], "yard"), (["reach"], "hall")])
def test_long_reach_strikes_from_the_next_zone(scene, traits, zone):
    corridor(scene)
    skirmish(scene, hero_has={"zone": "yard"}, zone="hall", traits=traits)
    scene.act("turn.end", character="mara")
    react(scene)
    assert (one(scene, "wolf").zone, one(scene).hp) == (zone, 8)


def test_the_card_says_who_is_out_of_reach(scene):
    corridor(scene)
    hero(scene, "Borin", zone="crypt")
    skirmish(scene, hero_has={"zone": "yard"}, zone="gate")
    scene.act("turn.end", character="borin")
    field = next(each for each in scene.question("reacts").fields if each.name == "target")
    assert [each.label for each in field.options] == ["Borin (out of reach)", "Mara"]
    assert field.value == "mara"


def test_a_foe_shoots_through_no_wall(scene):
    corridor(scene)
    with scene.arranging() as world:
        for column, zone in enumerate(world.zones.values()):
            zone.borders, zone.cell = [], Cell(column, 0)
        world.zones["yard"].kinds, world.zones["yard"].walls = ["separating"], ["east"]
    skirmish(scene, hero_has={"zone": "yard"}, zone="hall", range=3)
    scene.act("turn.end", character="mara")
    assert "attack" not in choices(scene, "action-1")
    assert choices(scene, "zone") == ["hall", "crypt"]


def test_an_effect_presets_the_first_deed_and_bars_another(scene, settle):
    settle(deed="disarm", barred=("attack",))
    skirmish(scene)
    strike(scene, "4 2 2")
    assert card(scene)["action-1"] == "disarm"
    assert "attack" not in choices(scene, "action-1")


def test_an_effect_puts_someone_in_melee_reach_of_another_zone(scene, settle):
    settle(reaches=(("hall", "mara"),))
    corridor(scene)
    skirmish(scene, hero_has={"zone": "yard"}, zone="hall")
    scene.act("turn.end", character="mara")
    react(scene)
    assert (one(scene, "wolf").zone, one(scene).hp) == ("hall", 8)


def test_a_strong_foe_buys_two_actions(scene):
    skirmish(scene, hero_has={"traits": {"melee": 4}}, tier="strong")
    strike(scene, "4 2 2 3")
    react(scene, bought="knock-down", bought_2="blind")
    assert (one(scene).hp, set(one(scene).conditions)) == (8, {"prone", "blinded"})
    assert one(scene, "wolf").hp == 16


def test_a_foe_buys_nothing_with_the_rule_off(scene):
    with scene.arranging() as world:
        world.house_rules.buy_effects = False
    skirmish(scene)
    strike(scene, "4 2 2")
    assert "bought" not in card(scene)
