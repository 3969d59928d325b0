"""The Advantage that depends on who is attacked, and with what."""

from msgspec.structs import replace

from oddtable.engine.effects import Modifier, having
from oddtable.games.action_points.marks import ATTACKED, gather
from oddtable.games.action_points.rolling import edge
from oddtable.games.action_points.world import Creature, Item


def _edges_against(attacker: Creature, weapon: Item, target: Creature) -> list[Modifier]:
    edges = having(gather(ATTACKED, target, weapon), "advantage")
    if attacker.detachment and not target.detachment:
        edges.append(edge(1, "a detachment against individuals", "detachment.attacks"))
    if target.detachment and not (attacker.detachment or weapon.blast):
        edges.append(edge(-1, "one against a detachment", "detachment.attacked"))
    return edges


def shared_edges(attacker: Creature, weapon: Item, targets: list[Creature]) -> list[Modifier]:
    """There is one roll for all, so it takes only what holds against every target."""
    shared = _edges_against(attacker, weapon, targets[0]) if targets else []
    for target in targets[1:]:
        own = _edges_against(attacker, weapon, target)
        shared = [each for each in shared if each in own]
    return shared


def save_edges(
    attacker: Creature, weapon: Item, target: Creature, targets: list[Creature]
) -> list[Modifier]:
    """What holds against only some of the targets goes, reversed, on their own Saves."""
    if len(targets) == 1 or not (own := _edges_against(attacker, weapon, target)):
        return []
    shared = shared_edges(attacker, weapon, targets)
    return [replace(each, amount=-each.amount) for each in own if each not in shared]
