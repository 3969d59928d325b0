"""How a foe comes onto the field."""

from oddtable.engine.audience import GM
from oddtable.games.haunted_matter.enemies.traits import take_up
from oddtable.games.haunted_matter.fight import spread_fear
from oddtable.games.haunted_matter.repertoire import reconsider
from oddtable.games.haunted_matter.world import Foe, Playing, World


def enter(play: Playing, foe: Foe, zone: str = "", rule: str = "") -> None:
    world = play.state
    foe.id, foe.zone = play.new_id("foe"), zone or next(reversed(world.zones), "")
    world.foes[foe.id] = foe
    reconsider(world)
    if foe.hidden:
        play.tell(f"{foe.name} waits, hidden.", rule, to=GM)
    else:
        appear(play, foe, rule)
    for trait in foe.traits:
        take_up(play, foe, trait)


def appear(play: Playing, foe: Foe, rule: str = "") -> None:
    _number(play.state, foe)
    play.tell(f"{foe.name} appears.")
    play.why(f"A {foe.tier} enemy with {foe.hp} HP", rule, to=GM)
    spread_fear(play)


def _number(world: World, foe: Foe) -> None:
    """Numbered as it appears, so that a gap in the numbers betrays no hidden foe."""
    taken = {each.name for each in world.foes.values() if each is not foe and not each.hidden}
    name, number = foe.name, 1
    while foe.name in taken:
        number += 1
        foe.name = f"{name[:115]} {number}"
