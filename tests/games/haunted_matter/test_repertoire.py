"""Finding the handlers quickly finds the very ones that asking every effect would."""

from random import Random

import pytest
from msgspec import msgpack

from oddtable.engine.autoplay import Autoplay
from oddtable.engine.effects import Modifier, Moment
from oddtable.games import game_named
from oddtable.games.haunted_matter import moments
from oddtable.games.haunted_matter.contexts import Attempt, Subject
from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.moments import TAKING, effect, gather, heeded
from oddtable.games.haunted_matter.needs import Need, needs_met
from oddtable.games.haunted_matter.repertoire import ALWAYS, BEARINGS, narrow
from oddtable.games.haunted_matter.stances import prepare
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Foe, Item, World
from tests.games.haunted_matter.sweep.dealing import share_out
from tests.games.haunted_matter.sweep.entries import ENTRIES
from tests.games.haunted_matter.sweep.runner import Sweeping


@pytest.fixture
def world():
    game_named("haunted-matter")
    return World(characters={"mara": Character(id="mara", name="Mara")})


@pytest.mark.parametrize("seed", range(3))
def test_no_short_cut_loses_or_reorders_a_handler(seed):
    entries = Random(seed).sample(ENTRIES, 40)
    table = Sweeping(seed, ("full-rules", "cheat-sheet")[seed % 2], share_out(entries, True), True)
    table._deal()
    world, sources = table.state, [each.source for each in BEARINGS]
    for creature in world.creatures:
        for weapon in (None, *getattr(creature, "equipped", ())[:1]):
            rules = moments._effects_on(world, creature, weapon, sources)
            rules += sorted(ALWAYS[type(creature)])
            for moment in effect._handlers:
                hearers = moments._hearers(moment, world)
                found = moments._lineup(hearers, world, creature, weapon)
                assert found == effect.lineup(moment, rules, world.house_rules.edition), moment


def test_plain_people_meet_no_need_and_a_granted_power_meets_its_own(world):
    assert needs_met(world) == set()
    world.characters["mara"].items["ring"] = Item("Ring", "ring", grants=["defender"])
    assert {"power.defender", Need.POWERS, Need.MARVELS} <= needs_met(world)
    assert Need.ARCANA not in needs_met(world)


def test_a_narrowed_fight_hears_of_what_comes_into_it(world):
    mara, play = world.characters["mara"], Autoplay(world, Random(0))
    narrow(world)
    assert not heeded(moments.GUARDING, world)
    play.do(prepare, mara, "block-a-die")
    blow = Attempt(world, Foe(name="Wolf"), "melee", "attack", mara)
    assert [(each.stat, each.amount) for each in gather(TAKING, mara, blow)] == [
        (Stat.DAMAGE_DICE, -1)
    ]
    assert Need.TRAITS not in world.narrowed.met
    play.do(enter, Foe(name="Urchin", traits=["barbed"]))
    assert Need.TRAITS in world.narrowed.met


def test_narrowing_is_not_stored(world):
    stored = msgpack.encode(world)
    narrow(world)
    assert msgpack.encode(world) == stored


def test_a_handler_that_is_added_late_is_heard(world):
    moment, mara = Moment("a late one"), world.characters["mara"]
    assert gather(moment, mara, Subject(world, mara)) == []
    effect("race.human").gives(moment, Stat.DICE, 1, "late")
    try:
        heard = gather(moment, mara, Subject(world, mara))
    finally:
        del effect._handlers[moment]
    assert heard == [Modifier(Stat.DICE, 1, "late", "race.human")]
