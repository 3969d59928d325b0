"""From a roll to the successes that a spell has to spend. Pure, so it also gives the odds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from oddtable.dice.odds import Odds, odds
from oddtable.engine.effects import Modifier, having, total
from oddtable.engine.questions import Chances, chances
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.magic.catastrophe import chance_of_catastrophe
from oddtable.games.haunted_matter.magic.moments import Boon, Casting
from oddtable.games.haunted_matter.magic.spells import ONE, ZONE, harms, meant_for, successes
from oddtable.games.haunted_matter.pool import plan_pool
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Creature, Foe

BONUS = Modifier(Boon.FREE_SUCCESSES, 1, "the spell takes hold", "magic.bonus-success")
CHEAPEST = 2


def attempt_of(casting: Casting) -> Attempt:
    way, world = casting.way, casting.world
    given = [each for each in casting.boons if not isinstance(each.stat, Boon)]
    if way.dice:
        given.append(Modifier(Stat.LEVEL, way.dice, way.name, way.rule))
    if harms(casting.spell) and casting.spell.scale > ONE:
        given.append(Modifier(Stat.FEWEST_DICE, 2, "an area attack", "damage.area-pool"))
    return Attempt(
        world,
        casting.character,
        way.trait,
        "spell",
        _target(casting),
        is_action=bool(world.fight),
        given=tuple(given),
        purpose=way.rule,
        magical=True,
        element=way.element,
    )


def _target(casting: Casting) -> Creature | None:
    """For a zone it is a stand-in, so that the ground counts but no one creature's state does."""
    aim = casting.aim
    if meant_for(casting.spell) != "foe":
        return None
    if casting.spell.scale == ZONE and aim.zone:
        return Foe(name=aim.name, zone=aim.zone)
    return aim.creatures[0] if casting.spell.scale == ONE and aim.creatures else None


def unrolled(casting: Casting) -> Result:
    """Fixed successes, as a roll would have given them: one of them is the spell's bonus."""
    return Result("full", 0, 6, casting.way.successes - BONUS.amount, 0, ())


def works(casting: Casting, result: Result, boons: list[Modifier]) -> bool:
    lenient = not casting.way.devout or bool(having(boons, Boon.PARTIAL_WORKS))
    return result.full or (lenient and not result.failed)


def striking(result: Result, boons: list[Modifier]) -> int:
    """The successes that deal damage or heal."""
    return result.successes + total(boons, Boon.SUCCESSES)


def budget(casting: Casting, result: Result, boons: list[Modifier]) -> int:
    """What there is to spend on parameters."""
    if not works(casting, result, boons):
        return 0
    return striking(result, boons) + total([BONUS, *boons], Boon.FREE_SUCCESSES)


def fatigue_of(casting: Casting) -> int:
    boons = casting.boons
    own = 0 if having(boons, Boon.NO_FATIGUE) else casting.way.fatigue
    return own + total(boons, Boon.FATIGUE)


def spell_chances(casting: Casting, attempt: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    boons_at = cache(lambda main: replace(casting, main=main).boons)
    budgets, cost = results.map(lambda r: budget(casting, r, boons_at(r.main))), casting.cost
    rows = (
        ("Cast in full", budgets.chance(lambda has: has >= cost), "good"),
        ("Trimmed", budgets.chance(lambda has: CHEAPEST <= has < cost), "mixed"),
        ("No spell", budgets.chance(lambda has: has < CHEAPEST), "bad"),
    )
    way, assumes = casting.way, [f"For {successes(cost)}"]
    if not casting.world.fight:
        assumes.append("paying fatigue on a partial")
    dice = plan_pool(attempt).roll.dice
    if risk := chance_of_catastrophe(casting.character, way.rule, dice, way.item):
        assumes.append(f"barring a catastrophe ({risk})")
    yield chances("The spell", (row for row in rows if row[1]), ", ".join(assumes))


def forecast(casting: Casting) -> Iterator[Chances]:
    """Before any of the choices on the roll's own card."""
    if not casting.way.successes:
        attempt = attempt_of(casting)
        yield from spell_chances(casting, attempt, odds(plan_pool(attempt).read))
