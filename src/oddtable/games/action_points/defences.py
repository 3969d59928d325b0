"""How a target meets an attack, and the odds that this leaves the attacker."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from oddtable.dice.odds import odds
from oddtable.engine.audience import ALL, GM, PLAYERS
from oddtable.engine.effects import Modifier, having
from oddtable.engine.questions import Chances, chances, spread
from oddtable.games.action_points.body import armor
from oddtable.games.action_points.check import AVERAGE_SCORE, STRANGER, Check
from oddtable.games.action_points.marks import ATTACKED, gather
from oddtable.games.action_points.matchups import save_edges
from oddtable.games.action_points.rolling import (
    Attempt,
    edge,
)
from oddtable.games.action_points.world import (
    Attribute,
    Creature,
    Held,
    Item,
)
from oddtable.games.action_points.wounds import blow, wound


def best_defence(creature: Creature) -> Attribute:
    return "strength" if creature.strength >= creature.dexterity else "dexterity"


def defence(creature: Creature, edges: Sequence[Modifier] = ()) -> Attempt:
    """The better of STR and DEX, a ready shield, and whatever was held for this."""
    using = [item.id for item in creature.items.values() if item.equipped and item.is_shield]
    if not creature.held:
        return Attempt(creature, "save", best_defence(creature), edges, using)
    given = [*edges]
    if dodge := holding(creature, "dodge"):
        given.append(edge(1 + dodge.advantage, "a held dodge", "ap.held-dodge"))
    if parry := holding(creature, "parry"):
        using.append(parry.item)
        given.append(edge(parry.advantage, "a held parry", "ap.held-parry"))
    fixed = parry or dodge
    attribute = fixed.attribute if fixed else best_defence(creature)
    return Attempt(creature, "save", attribute, given, using)


def holding(creature: Creature, kind: str) -> Held | None:
    for each in creature.held:
        if each.kind == kind:
            return each
    return None


def attack_odds(
    check: Check, attacker: Creature, weapon: Item, targets: list[Creature]
) -> Iterator[Chances]:
    guess = f"if it saves with a score of {AVERAGE_SCORE} and no Object Die; before its Armor"
    if not targets:
        yield from _charts(check, STRANGER, 0, guess, ALL)
        return
    target, to = targets[0], targets[0].numbers_audience
    save = defence(target, save_edges(attacker, weapon, target, targets)).check({})
    immune = having(gather(ATTACKED, target, weapon), "immune")
    assumes = f"if {target.name} saves with {save.formula()}; after Armor"
    yield from _charts(check, save, None if immune else armor(target), assumes, to)
    if to == GM:
        yield from _charts(check, STRANGER, 0, guess, PLAYERS)


def _charts(
    check: Check, save: Check, worn: int | None, assumes: str, to: str
) -> Iterator[Chances]:
    blows = odds(lambda dice: dice.step(blow, check, save))
    p: Fraction = blows.chance(lambda rolled: rolled is not None)
    yield chances("Outcome", (("Hit", p, "good"), ("Miss", 1 - p, "bad")), assumes, to)
    dealt = blows.map(lambda rolled: 0 if worn is None else wound(rolled or 0, worn, 0, 0).damage)
    yield spread("Damage", dealt, to=to)
