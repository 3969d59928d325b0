"""What a reacting enemy does, one stage for each thing."""

from collections.abc import Iterator
from typing import Any, Literal

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.games.haunted_matter.afflictions import impose, land_status, lift, tick
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Reacting, Rolled
from oddtable.games.haunted_matter.crossing import walk
from oddtable.games.haunted_matter.damage import Blow, plan_strike, riposte
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import hit
from oddtable.games.haunted_matter.maneuvers import MANEUVERS, perform
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    FOE_ATTACKED,
    FOE_TURN_END,
    FOE_TURN_START,
    POOL_AGAINST,
    always,
    gather,
)
from oddtable.games.haunted_matter.picks import AnyFoe, Own, stage
from oddtable.games.haunted_matter.roads import Roads
from oddtable.games.haunted_matter.rolling import conclude, resist
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.words import Maneuver
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, World
from oddtable.games.haunted_matter.zones import distance, together

Deed = Literal["attack", "strain", "defend", "advance", "hide", "retrieve", "item", "nothing"]
DEEDS: dict[Deed | Maneuver, str] = {
    "attack": "Attack",
    "strain": "Force an endurance test",
    "defend": "Defend",
    "advance": "Move again",
    **{maneuver: words.capitalize() for maneuver, words in MANEUVERS.items()},
    "hide": "Hide",
    "retrieve": "Pick up its weapon",
    "item": "Use an item",
    "nothing": "Nothing",
}
HOSTILE = frozenset(("attack", "strain", *MANEUVERS))
# Players learn the total of a blow, but not the figures behind it.
ITS_NUMBERS = {"damage.enemy-weapon", "damage.successes", "damage.piercing"}
DEFENDING = "enemy.no-dice"


def stealth_of(foe: Foe) -> int:
    return TIERS[foe.tier].rank - bool(foe.armor)


def hide_foe(play: Playing, foe: Foe) -> None:
    turns = stealth_of(foe)
    play.why(f"Stealth {turns}, by its tier and armor", "enemy.stealth", to=GM)
    if turns:
        impose(play, foe, "hidden", turns=turns)
    else:
        play.tell(f"{foe.name} fails to hide.", to=foe.audience)


def prey(world: World) -> list[Creature]:
    """All whom a foe may go for: the party in turn order, then the bodies that can be hurt."""
    return world.allies


def is_gone(victim: Creature | None) -> bool:
    if isinstance(victim, Character):
        return victim.state == "dead"
    return not (victim and victim.standing)


def around(world: World, foe: Foe, target: Creature | None) -> list[Creature]:
    """Everyone within its reach in the foe's zone, or its target where there are no zones."""
    if not foe.zone:
        return [target] if target else []
    return [each for each in prey(world) if together(foe, each) and not distance(world, foe, each)]


@stage("enemy.act")
def act(
    play: Playing,
    foe: AnyFoe,
    deed: Deed | Maneuver,
    target: str,
    dice: int = 0,
    given: tuple[Modifier, ...] = (),
) -> None:
    """The target goes by its id, since a copy may be gone before the foe has finished."""
    world = play.state
    victim = world.creature(target)
    if not foe.standing or "stunned" in foe.conditions or (deed in HOSTILE and is_gone(victim)):
        return
    if victim and deed == "attack":
        _attack(play, foe, victim, dice, given)
    elif victim and deed in MANEUVERS:
        play.tell(f"{foe.name} tries to {MANEUVERS[deed]} {victim.name}.", "enemy.actions")
        perform(play, foe, victim, deed)
    elif deed == "strain" and isinstance(victim, Character):
        play.then(endure_strain, victim, foe)
    elif deed == "defend":
        foe.scene.stances[DEFENDING] = ""
        play.tell(f"{foe.name} is on guard against the next attack.", DEFENDING)
    elif victim and deed == "advance":
        walk(play, foe, Roads(play, foe).approach(foe.zone, victim.zone))
    elif deed == "hide":
        hide_foe(play, foe)
    elif deed == "retrieve":
        lift(play, foe, "disarmed")
    elif deed == "item":
        play.tell(f"{foe.name} uses something it carries.", "enemy.actions")
    if deed in HOSTILE:
        lift(play, foe, "hidden", "invisible")


def _attack(
    play: Playing, foe: Foe, target: Creature, dice: int, given: tuple[Modifier, ...]
) -> None:
    world, used = play.state, 0
    sweeps = foe.size == "huge" and not distance(world, foe, target)
    for victim in around(world, foe, target) if sweeps else [target]:
        attempt = riposte(world, foe, victim, *given)
        blow = plan_strike(attempt).blow(dice)
        if play.heard:
            _tell_of(play, foe, victim, blow, sweeps)
        hit(play, victim, blow, attempt)
        used = max(used, len(blow.dice))
    gather(FOE_ATTACKED, foe, Happening(play, foe, used))


def _tell_of(play: Playing, foe: Foe, victim: Creature, blow: Blow, sweeps: bool) -> None:
    text = f"{foe.name} attacks {victim.name} for {sum(blow.dice)} damage."
    play.tell(text, "combat.exchange", "enemy.huge" if sweeps else "")
    for line in blow.lines:
        to = foe.numbers_audience if ITS_NUMBERS.intersection(line.rules) else line.audience
        play.why(line.text, *line.rules, to=to)


@stage("enemy.strain")
def endure_strain(
    play: Playing, character: Own, foe: AnyFoe, rule: str = "enemy.disadvantage"
) -> None:
    title = f"{character.name} endures {foe.name}'s assault"
    test = resist(play, character, "endurance", title, rule)
    if test.result.failed:
        play.then(land_status, character, by=foe)
    elif not test.result.full:
        tire(play, character, 1, "from the strain", rule)
    conclude(test)


@stage("enemy.turn-end", certain=True)
def end_foe_turn(
    play: Playing, foe: AnyFoe, main: int, choices: dict[str, Any], stand_in: bool = False
) -> None:
    if foe.standing:
        gather(FOE_TURN_END, foe, Reacting(play, foe, main, choices, stand_in=stand_in))
        tick(play, foe)


_defending = always(DEFENDING, Foe)


@_defending.on(POOL_AGAINST)
def _on_guard(attempt: Attempt) -> Iterator[Modifier]:
    if attempt.attacks and attempt.target and DEFENDING in attempt.target.scene.stances:
        yield _defending.modifier(Stat.DICE, -1, f"{attempt.target.name} is on guard")


@_defending.on(FOE_TURN_START)
def _lower_guard(turn: Reacting) -> None:
    turn.foe.scene.stances.pop(DEFENDING, None)


@always(f"{DEFENDING}/spent").on(ATTACKED)
def _guard_spent(rolled: Rolled) -> None:
    if rolled.attempt.attacks and rolled.attempt.target:
        rolled.attempt.target.scene.stances.pop(DEFENDING, None)
