"""Zones that make moving dearer or cheaper, or bar the way."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line, count
from oddtable.engine.fields import Field, flag, options
from oddtable.games.haunted_matter.contexts import Attempt, Crossing, Reacting
from oddtable.games.haunted_matter.crossing import ENTERING, LEAVING
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.maneuvers import SHOVED
from oddtable.games.haunted_matter.moments import (
    BARRING_WAY,
    FOE_LIMITS,
    FOE_OFFERS,
    FOE_TURN_START,
    POOL,
    effect,
)
from oddtable.games.haunted_matter.roads import BARRING_STAY, STRIDING
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import finish, may_act, take_action
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Lasting, Playing
from oddtable.games.haunted_matter.zones import (
    NO_DIAGONALS,
    Ground,
    aloft,
    has_kind,
    kinds_felt,
)

ROOM_IN_A_NARROW_ZONE = 2
BREAK_FREE, FREED = "break-free", "zone.restricting/freed"
elevated, narrow = effect("zone.elevated"), effect("zone.narrow")
restricting, connecting = effect("zone.restricting"), effect("zone.connecting")
separating = effect("zone.separating")
_hindered = effect("zone.enemy-tests/hindered")


def hinder(play: Playing, creature: Creature, dice: int, label: str, rule: str) -> None:
    """Disadvantage on a character's next roll, or for the rest of a foe's turn."""
    if isinstance(creature, Character):
        creature.scene.next_roll.append(Modifier(Stat.DICE, -dice, label, rule))
    else:
        begin(creature, Lasting(_hindered.id, "", "turns", 1, detail=rule, amount=dice))
    text = f"{creature.name} is {label}: {count(dice, 'disadvantage')}."
    play.tell(text, rule, to=creature.audience)


@_hindered.on(POOL)
def _still_hindered(attempt: Attempt) -> Iterator[Modifier]:
    for each in attempt.actor.lasting:
        if each.effect == _hindered.id:
            yield Modifier(Stat.DICE, -each.amount, "hindered by the ground", each.detail)


def take_toll(
    crossing: Crossing, doing: str, label: str, rule: str, *, action: bool = False
) -> None:
    play, creature = crossing.play, crossing.creature
    if crossing.how != "walk" or not (play.state.fight and crossing.left):
        return
    character = creature if isinstance(creature, Character) else None
    prices = {"disadvantage": "A disadvantage", "fatigue": "1 fatigue" if character else "1 HP"}
    if not character and creature.hp <= 1:
        del prices["fatigue"]
    if action and character and may_act(character):
        prices["action"] = "The turn's action"
    key, title = (
        f"{rule}/{creature.id}/{crossing.entered}",
        f"What does {creature.name} pay to {doing}?",
    )
    price = play.choose(key, character, title, options(prices), rule)
    if price == "fatigue":
        exert(play, creature, 1, f"to {doing}", rule)
    elif price == "action" and character:
        take_action(play, character)
        play.tell(f"{character.name} spends the action to {doing}.", rule)
        finish(play, character)
    else:
        hinder(play, creature, 1, label, rule)


@elevated.on(ENTERING)
def _climb(crossing: Crossing) -> None:
    if crossing.creature.footing.layer in ("ground", "wall"):
        doing = f"climb to {crossing.world.zones[crossing.entered].name}"
        take_toll(crossing, doing, "winded by the climb", elevated.rule)


@elevated.on(SHOVED)
def _over_the_edge(crossing: Crossing) -> Iterator[Modifier]:
    if not has_kind(crossing.world, crossing.entered, "elevated"):
        yield elevated.modifier(Stat.RANGE, 1, "A push off high ground carries a zone farther")


@restricting.on(LEAVING)
def _pull_free(crossing: Crossing) -> None:
    play, creature = crossing.play, crossing.creature
    doing = f"get out of {crossing.world.zones[crossing.left].name}"
    if crossing.how == "walk" and (freed := under(creature, FREED)):
        end(play, creature, freed)
    else:
        take_toll(crossing, doing, "worn by the struggle", restricting.rule, action=True)


@restricting.on(FOE_OFFERS)
def _offer_to_break_free(turn: Reacting) -> Iterator[Field]:
    if turn.actions:
        yield flag(BREAK_FREE, "Break free: an action, instead of the toll", rule=restricting.rule)


restricting.gives(
    FOE_LIMITS,
    Stat.ACTIONS,
    -1,
    "One action goes on breaking free",
    lambda turn: turn.choices.get(BREAK_FREE),
)


@restricting.on(FOE_TURN_START)
def _break_free(turn: Reacting) -> None:
    if turn.choices.get(BREAK_FREE):
        begin(turn.foe, Lasting(FREED, "", "turns", 1))
        turn.play.tell(f"{turn.foe.name} spends an action to break free.", restricting.rule)


@connecting.on(STRIDING)
def _free_step(crossing: Crossing) -> Iterator[Line]:
    felt = kinds_felt(crossing.world, crossing.creature, crossing.left)
    if "connecting" in felt and crossing.left != crossing.entered:
        name = crossing.world.zones[crossing.left].name
        yield Line(f"The step out of {name} takes no move", (connecting.rule,))


@narrow.on(NO_DIAGONALS)
def _no_room_to_cut_corners(ground: Ground) -> Iterator[Line]:
    yield Line(f"{ground.zone.name} is narrow.", (narrow.rule,))


@separating.on(NO_DIAGONALS)
def _walled_corners(ground: Ground) -> Iterator[Line]:
    yield Line(f"{ground.zone.name} is walled.", (separating.rule,))


def _squeezes(crossing: Crossing) -> bool:
    world, creature, zone = crossing.world, crossing.creature, crossing.entered
    return has_kind(world, zone, "narrow") and "narrow" in kinds_felt(world, creature, zone)


@narrow.on(BARRING_WAY)
def _full(crossing: Crossing) -> Iterator[Line]:
    world, zone = crossing.world, crossing.entered
    if _squeezes(crossing):
        inside = [
            each
            for each in world.creatures
            if each.zone == zone and each.standing and not aloft(world, each)
        ]
        if sum(each is not crossing.creature for each in inside) >= ROOM_IN_A_NARROW_ZONE:
            yield Line(f"{world.zones[zone].name} has room for only two.", (narrow.rule,))


@narrow.on(BARRING_STAY)
def _single_file(crossing: Crossing) -> Iterator[Line]:
    foe = crossing.creature
    if isinstance(foe, Foe) and foe.members > ROOM_IN_A_NARROW_ZONE and _squeezes(crossing):
        name = crossing.world.zones[crossing.entered].name
        yield Line(f"{foe.name} can only file through {name}, not stop there.", (narrow.rule,))
