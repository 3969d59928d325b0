"""Sustained effects, such as riding or concentration, and how a main die breaks them."""

from typing import Annotated

from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.afflictions import impose
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.moments import ATTACKED, Rolled, always
from oddtable.games.haunted_matter.picks import Anyone, action
from oddtable.games.haunted_matter.words import Sustained
from oddtable.games.haunted_matter.world import Creature, Playing

RULE = "combat.sustained"
DOING: dict[Sustained, str] = {
    "nothing": "is no longer riding, flying or concentrating",
    "concentration": "is concentrating",
    "riding": "is riding",
    "flight": "is flying",
}


@action("sustain", "Ride, fly or concentrate", rule=RULE)
def sustain(play: Playing, creature: Anyone, what: Annotated[Sustained, Label("Keeps up")]) -> None:
    """Start or stop something that an opponent's main die can break."""
    creature.sustains = what
    play.tell(f"{creature.name} {DOING[what]}.", RULE, to=creature.audience)


def break_sustained(play: Playing, creature: Creature) -> None:
    what, creature.sustains = creature.sustains, "nothing"
    play.tell(f"{creature.name}'s {what} is broken.", RULE, to=creature.audience)
    if what in ("riding", "flight"):
        unseat(play, creature)


def unseat(play: Playing, creature: Creature) -> None:
    exert(play, creature, 1, "from the fall", "damage.fall-mount")
    impose(play, creature, "prone")


@always(RULE).on(ATTACKED)
def _interrupt(rolled: Rolled) -> None:
    play, character, target = rolled.play, rolled.character, rolled.attempt.target
    if not (target and target.hp) or target.sustains == "nothing":
        return
    if rolled.result.failed or rolled.result.main < 5:
        return
    if rolled.result.main == 5:
        title = f"Pay 1 fatigue to break {target.name}'s {target.sustains}?"
        if not play.confirm("interrupt", character, title, RULE):
            return
        exert(play, character, 1, "to interrupt", RULE)
    break_sustained(play, target)
