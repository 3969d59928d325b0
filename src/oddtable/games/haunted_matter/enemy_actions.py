"""What a reacting enemy does, one stage for each thing."""

from collections.abc import Iterator
from typing import Any, Literal

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.games.haunted_matter.afflictions import impose, inflict, land_status, lift, tick
from oddtable.games.haunted_matter.crossing import step_towards, walk
from oddtable.games.haunted_matter.damage import plan_strike, riposte
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import hit
from oddtable.games.haunted_matter.maneuvers import MANEUVERS, perform
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    FOE_ATTACKED,
    FOE_TURN_END,
    FOE_TURN_START,
    POOL_AGAINST,
    Attempt,
    Happening,
    Reacting,
    Rolled,
    Stat,
    always,
    gather,
)
from oddtable.games.haunted_matter.picks import AnyFoe, Own, stage
from oddtable.games.haunted_matter.rolling import conclude, resist
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.words import Maneuver
from oddtable.games.haunted_matter.world import Character, Creature, Foe, FoePower, Playing, World
from oddtable.games.haunted_matter.zones import distance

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
HOSTILE = ("attack", "strain", *MANEUVERS)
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


def around(world: World, foe: Foe, target: Character) -> list[Character]:
    """Everyone in the foe's zone, or its target where there are no zones to tell by."""
    return [each for each in world.party if each.zone == foe.zone] if foe.zone else [target]


@stage("enemy.act")
def act(
    play: Playing,
    foe: AnyFoe,
    deed: Deed | Maneuver,
    target: Own,
    dice: int = 0,
    given: tuple[Modifier, ...] = (),
) -> None:
    if not foe.standing or (deed in HOSTILE and target.state == "dead"):
        return
    world = play.state
    if deed == "attack":
        _attack(play, foe, target, dice, given)
    elif deed in MANEUVERS:
        play.tell(f"{foe.name} tries to {MANEUVERS[deed]} {target.name}.", "enemy.actions")
        perform(play, foe, target, deed)
    elif deed == "strain":
        play.then(endure_strain, target, foe)
    elif deed == "defend":
        foe.scene.stances[DEFENDING] = ""
        play.tell(f"{foe.name} is on guard against the next attack.", DEFENDING)
    elif deed == "advance":
        walk(play, foe, step_towards(world, foe.zone, target.zone))
    elif deed == "hide":
        hide_foe(play, foe)
    elif deed == "retrieve":
        lift(play, foe, "disarmed")
    elif deed == "item":
        play.tell(f"{foe.name} uses something it carries.", "enemy.actions")
    if deed in HOSTILE:
        lift(play, foe, "hidden", "invisible")


def _attack(
    play: Playing, foe: Foe, target: Character, dice: int, given: tuple[Modifier, ...]
) -> None:
    world, used = play.state, 0
    sweeps = foe.size == "huge" and not distance(world, foe, target)
    for victim in around(world, foe, target) if sweeps else [target]:
        attempt = riposte(world, foe, victim, *given)
        blow = plan_strike(attempt).blow(dice)
        text = f"{foe.name} attacks {victim.name} for {sum(blow.dice)} damage."
        play.tell(text, "combat.exchange", "enemy.huge" if sweeps else "")
        for line in blow.lines:
            to = foe.numbers_audience if ITS_NUMBERS.intersection(line.rules) else line.audience
            play.why(line.text, *line.rules, to=to)
        hit(play, victim, blow, attempt)
        used = max(used, len(blow.dice))
    gather(FOE_ATTACKED, foe, Happening(play, foe, used))


@stage("enemy.strain")
def endure_strain(play: Playing, character: Own, foe: AnyFoe) -> None:
    title, rule = f"{character.name} endures {foe.name}'s assault", "enemy.disadvantage"
    test = resist(play, character, "endurance", title, rule)
    if test.result.failed:
        play.then(land_status, character, by=foe)
    elif not test.result.full:
        tire(play, character, 1, "from the strain", rule)
    conclude(test)


@stage("enemy.power")
def use_power(play: Playing, foe: AnyFoe, power: FoePower, target: Own) -> None:
    if not foe.standing:
        return
    text = f"{foe.name}: {power.text.rstrip('.')}." if power.text else f"{foe.name} uses a power."
    play.tell(text, "enemy.powers")
    play.why("The main die woke this power, which follows its actions", "enemy.control-order")
    victims: list[Creature] = [target]
    if power.everyone:
        others = [each for each in play.state.enemies if each is not foe and foe.zone]
        victims = [*around(play.state, foe, target), *(e for e in others if e.zone == foe.zone)]
    for victim in victims:
        if isinstance(victim, Character) and victim.state == "dead":
            continue
        if power.inflicts == "physical" or power.inflicts == "mental":
            play.then(land_status, victim, power.inflicts, by=foe)
        elif power.inflicts != "nothing":
            inflict(play, victim, power.inflicts, foe)


@stage("enemy.turn-end", certain=True)
def end_foe_turn(play: Playing, foe: AnyFoe, main: int, choices: dict[str, Any]) -> None:
    if foe.standing:
        gather(FOE_TURN_END, foe, Reacting(play, foe, main, choices))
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
