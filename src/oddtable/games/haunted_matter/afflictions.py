"""How statuses and conditions land and lift. What each one does is in its own chapter."""

from oddtable.engine.effects import Moment
from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.contexts import Affliction, Subject
from oddtable.games.haunted_matter.critical import act_last
from oddtable.games.haunted_matter.harm import unavoidable
from oddtable.games.haunted_matter.lasting import turn_ends
from oddtable.games.haunted_matter.moments import AVERTING, first, gather
from oddtable.games.haunted_matter.picks import Anyone, stage
from oddtable.games.haunted_matter.scars import scar
from oddtable.games.haunted_matter.words import (
    ONGOING,
    STATUSES,
    ConditionName,
    Status,
    StatusGroup,
    spoken,
)
from oddtable.games.haunted_matter.world import Character, Condition, Creature, Playing, World

CLINGING: Moment[Subject, Status] = Moment("the statuses that nothing can cure just now")
SENSELESS = ("blinded", "deafened")
TURNS: dict[ConditionName, int] = {
    "blinded": 2,
    "deafened": 2,
    "frightened": 2,
    "slowed": 2,
    "fast": 2,
    "invisible": 2,
    "hidden": 2,
    "stunned": 1,
}


def averted(coming: Affliction) -> bool:
    line = first(AVERTING, coming.victim, coming)
    if line:
        coming.play.tell(line.text, *line.rules, to=coming.victim.audience)
    return line is not None


def inflict(
    play: Playing, victim: Creature, name: ConditionName, by: Creature | None = None, main: int = 0
) -> None:
    """A condition that the victim may be able to avert."""
    if not averted(Affliction(play, victim, name, by, main=main)):
        impose(play, victim, name, by)


def impose(
    play: Playing, victim: Creature, name: ConditionName, by: Creature | None = None, turns: int = 0
) -> None:
    rule, turns = f"condition.{name}", turns or TURNS.get(name, 0)
    held = victim.conditions.get(name)
    worsened_by = ONGOING if name in ONGOING else (name,) if name in SENSELESS else ()
    hurts = any(other in victim.conditions for other in worsened_by)
    if held:
        longer = turns if held.turns else 0
        held.turns, held.source = held.turns + longer, by.id if by else held.source
        state = f"stays {name} for {count(longer, 'more turn')}" if longer else f"is still {name}"
        play.tell(f"{victim.name} {state}.", rule, to=victim.audience)
    else:
        late = bool(turns) and _has_acted(victim)
        victim.conditions[name] = Condition(turns + late, by.id if by else "")
        play.tell(f"{victim.name} is {name}.", rule, to=victim.audience)
    if name == "prone" and isinstance(victim, Character):
        act_last(play.state, victim)
    if hurts:
        unavoidable(play, victim, 2, "as it gets worse", rule)


def _has_acted(creature: Creature) -> bool:
    """Then what is left of this turn does not count towards a duration."""
    turn = creature.turn if isinstance(creature, Character) else None
    return bool(turn and turn.acted and not turn.over)


def lift(play: Playing, creature: Creature, *names: ConditionName) -> None:
    for name in names:
        if creature.conditions.pop(name, None):
            text = f"{creature.name} is no longer {name}."
            play.tell(text, f"condition.{name}", to=creature.audience)


def curable(world: World, character: Character) -> list[Status]:
    clinging = gather(CLINGING, character, Subject(world, character))
    return [each for each in character.statuses if each not in clinging]


def tick(play: Playing, creature: Creature) -> None:
    """One of the creature's turns has ended."""
    for name, condition in list(creature.conditions.items()) if creature.conditions else ():
        if condition.turns == 1:
            lift(play, creature, name)
        elif condition.turns:
            condition.turns -= 1
    turn_ends(play, creature)


@stage("status.land")
def land_status(
    play: Playing,
    victim: Anyone,
    group: StatusGroup = "physical",
    status: Status | None = None,
    by: Anyone | None = None,
) -> None:
    if not isinstance(victim, Character):
        unavoidable(play, victim, 3, "in place of a status", "enemy.no-status")
        return
    if victim.state == "dead":
        return
    group = next((name for name in STATUSES if status in STATUSES[name]), group)
    status = status or _draw(play, victim, group)
    if status in victim.statuses:
        play.why(f"{victim.name} is {spoken(status)} already, so roll again", "status.repeat")
        status = _draw(play, victim, group)
    if status in victim.statuses:
        play.tell(f"{victim.name} is {spoken(status)} already: it leaves a mark.", "status.repeat")
        play.then(scar, victim, "a repeated status", worse_of_two=True)
    elif not averted(Affliction(play, victim, status, by)):
        victim.statuses.append(status)
        play.tell(f"{victim.name} has a status: {spoken(status)}.", f"status.{status}")


def _draw(play: Playing, character: Character, group: StatusGroup) -> Status:
    face = play.die("status", character, f"{character.name}'s {group} status")
    play.why(f"{face} on the table of {group} statuses", "status.random")
    return STATUSES[group][face - 1]
