"""An exchange spares itself rehearsals. Playing every result through must give the same riposte."""

from copy import deepcopy
from random import Random
from typing import get_args

import pytest

from oddtable.dice.odds import odds
from oddtable.games import game_named
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.enemies.traits import TRAITS
from oddtable.games.haunted_matter.exchange import Exchange
from oddtable.games.haunted_matter.records.foes import GroupKind
from oddtable.games.haunted_matter.result import Result, Roll
from oddtable.games.haunted_matter.tables import WEAPONS
from oddtable.games.haunted_matter.words import ConditionName, TierName
from oddtable.games.haunted_matter.world import Character, Condition, Foe, Item, Lasting, World
from tests.games.haunted_matter.sweep.dealing import share_out
from tests.games.haunted_matter.sweep.entries import ENTRIES
from tests.games.haunted_matter.sweep.runner import Sweeping

RESULTS = [result for result, _ in odds(Roll(2).read).map(Result.bare) if not result.full]
SHARES = 8


def ripostes(attempt):
    """For each result: as the exchange finds it, and from a rehearsal of that very result."""
    exchange = Exchange(attempt)
    for result in RESULTS:
        landing = exchange.dealing.lands(result.successes)
        played = exchange._rehearse(result, landing.amount > 0, landing.dice_through > 0)
        yield exchange.taking(result), played


def check(attempt):
    for found, played in ripostes(attempt):
        assert (found.strike, found.armor) == (played.strike, played.armor), attempt.weapon.name


def duel(weapon="one-handed", **its):
    game_named("haunted-matter")
    mara, wolf = Character(id="mara", name="Mara"), Foe(id="wolf", name="Wolf", **its)
    item = mara.items["arm"] = Item(weapon, "arm", weapon=weapon, equipped=True, uses=5)
    world = World(characters={"mara": mara}, foes={"wolf": wolf})
    return Attempt(world, mara, "melee", "attack", wolf, item)


def dealt_out(entries, random):
    """Fights, until each entry that can be in one has been."""
    while bearers := share_out(entries, True):
        entries = [each for each in entries if each not in bearers]
        edition = random.choice(("full-rules", "cheat-sheet"))
        table = Sweeping(random.getrandbits(32), edition, bearers, True)
        table._deal()
        yield table.state


@pytest.mark.parametrize("seed", range(SHARES))
def test_no_power_item_or_zone_is_missed(seed):
    random = Random(seed)
    for world in dealt_out([e for e in ENTRIES if e.sort != "move"][seed::SHARES], random):
        for hero in world.party:
            for weapon in (item for item in hero.equipped if item.weapon != "none"):
                foe = random.choice(world.enemies)
                foe.tier = random.choice(get_args(TierName))
                check(Attempt(world, hero, "melee", "attack", foe, weapon))


@pytest.mark.parametrize("condition", get_args(ConditionName))
@pytest.mark.parametrize("side", ["actor", "target"])
def test_no_condition_is_missed(side, condition):
    for weapon in ("one-handed", "bow"):
        attempt = duel(weapon, armor=1)
        getattr(attempt, side).conditions[condition] = Condition(turns=2)
        check(attempt)


def test_no_weapon_or_kind_of_foe_is_missed():
    for weapon in WEAPONS:
        check(duel(weapon))
    for trait in TRAITS:
        check(duel(traits=[trait]))
    for group in get_args(GroupKind):
        check(duel(group=group))


@pytest.mark.parametrize("weapon", WEAPONS)
def test_using_up_a_made_up_state_changes_no_later_rehearsal(weapon):
    def taken(made_up):
        attempt = duel(weapon, armor=1, conditions={"pushed": Condition(turns=2)})
        attempt.actor.conditions["invisible"] = Condition(turns=2)
        exchange = Exchange(attempt, made_up=made_up)
        return [exchange.taking(result).strike for result in RESULTS]

    assert taken(made_up=True) == taken(made_up=False)


def test_the_table_is_left_as_it_was():
    attempt = duel("bow", conditions={"pushed": Condition(turns=2)})
    before = deepcopy(attempt.world)
    check(attempt)
    assert attempt.world == before


def test_one_rehearsal_serves_where_nothing_looks_at_the_roll():
    assert len({found for found, _ in ripostes(duel())}) == 1


def test_a_blow_that_wakes_the_foe_is_answered():
    attempt = duel(lasting=[Lasting("wonder.great-poppy-dust/asleep", "Asleep")])
    exchange = Exchange(attempt)
    taken = {(result.failed, exchange.taken(result)) for result in RESULTS if result.failures}
    assert taken == {(True, 0), (False, 2)}
