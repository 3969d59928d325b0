"""When enemies have had enough."""

from fractions import Fraction

from oddtable.engine.audience import GM
from oddtable.engine.explanation import listed
from oddtable.engine.fields import options
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.picks import stage
from oddtable.games.haunted_matter.result import Roll
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.world import Foe, Playing, World

RULE = "enemy.morale"
FEARLESS = "fearless"
_A_THIRD = Fraction(1, 3)


@varies
def breaking_point(world: World) -> tuple[Fraction, str]:
    """The share of the enemies who must fall before the rest are tested, and its name."""
    return _A_THIRD, "A third"


def _has_nerves(foe: Foe) -> bool:
    """A group breaks by a rule of its own."""
    return not foe.group and FEARLESS not in foe.traits


def _triggers(world: World) -> dict[str, str]:
    assert world.fight
    left, fallen = world.enemies, world.fight.fallen
    found = {}
    if any(world.foes[id].commander for id in fallen if id in world.foes):
        found["commander"] = "Their commander is dead"
    share, words = breaking_point(world)
    if len(fallen) * share.denominator >= share.numerator * (len(left) + len(fallen)):
        found["numbers"] = f"{words} of them are down"
    if len(left) == 1 and left[0].tier != "powerful" and _has_nerves(left[0]):
        found["alone"] = f"{left[0].name} is the last one"
    return {name: text for name, text in found.items() if name not in world.fight.morale_tested}


@stage("enemy.morale")
def check_morale(play: Playing) -> None:
    world = play.state
    if not (world.fight and world.fight.fallen and world.enemies and (met := _triggers(world))):
        return
    if not all(foe.hp for foe in world.enemies):
        return  # the same blow felled another, and its fall will ask again
    world.fight.morale_tested += met
    if "alone" in met:
        if play.confirm("yield", None, f"{met['alone']}. Does it yield?", RULE):
            _rout(play, world.enemies)
        return
    if not (shaken := [foe for foe in world.enemies if _has_nerves(foe)]):
        return
    lesser = [foe for foe in shaken if TIERS[foe.tier].rank < 3]
    among = {"all": "Test them all", "skip": "They fight on"}
    if not lesser:
        among = dict(reversed(among.items()))
    elif len(lesser) < len(shaken):
        among = {"lesser": "Test, but the strong fight on"} | among
    title = f"{next(iter(met.values()))}. Test their morale?"
    changed_by = breaking_point.cites(world) if "numbers" in met else ""
    choice = play.choose("morale", None, title, options(among), changed_by or RULE)
    if choice == "skip":
        return
    dice = max(foe.dice or TIERS[foe.tier].rank for foe in shaken)
    if play.roll("will", None, "Enemy morale", Roll(dice), GM).result.failed:
        _rout(play, lesser if choice == "lesser" else shaken, changed_by)
    else:
        play.tell("Their nerve holds.", RULE, changed_by, to=GM)


def _rout(play: Playing, foes: list[Foe], *rules: str) -> None:
    for foe in foes:
        foe.state = "fled"
    verb = "gives up or flees" if len(foes) == 1 else "give up or flee"
    play.tell(f"{listed([foe.name for foe in foes])} {verb}.", RULE, *rules)
