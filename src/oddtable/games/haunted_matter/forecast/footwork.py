"""Where a character goes: up from the ground, into reach, after a weapon, or away."""

from collections.abc import Callable

from oddtable.errors import Forbidden
from oddtable.games.haunted_matter.armor import usable_armor
from oddtable.games.haunted_matter.bodies import moving
from oddtable.games.haunted_matter.bodies.presence import bodies_of
from oddtable.games.haunted_matter.crossing import way_to
from oddtable.games.haunted_matter.damage import plan_riposte
from oddtable.games.haunted_matter.fatigue import has_room
from oddtable.games.haunted_matter.forecast.actor import Actor
from oddtable.games.haunted_matter.movement import move, require_free, stand_up
from oddtable.games.haunted_matter.optional.mounts import HANDLING, LEAST_HANDLING, dismount, rides
from oddtable.games.haunted_matter.pool import MOST_DICE
from oddtable.games.haunted_matter.retrieving import pick_up
from oddtable.games.haunted_matter.roads import Roads
from oddtable.games.haunted_matter.stances import prepare
from oddtable.games.haunted_matter.turns import may_act, pass_turn
from oddtable.games.haunted_matter.world import Character, Creature, Foe, World
from oddtable.games.haunted_matter.zones import engaged, steps_between, together

STRUCK_RISING = 2


def spare_moves(character: Character) -> int:
    """Those that leave the turn's action."""
    turn = character.turn
    return turn.moves if turn and not turn.move_or_act else 0


def open_to(actor: Actor, moves: int) -> list[str]:
    """The other zones that they could go to, nearest first."""
    character = actor.character
    if not (character.zone and moves):
        return []
    near = Roads(actor.play, character).within(moves)
    return [zone for zone in near if zone != character.zone and _is_free(actor, character, zone)]


def _is_free(actor: Actor, creature: Creature, zone: str) -> bool:
    try:
        require_free(actor.play, creature, zone)
    except Forbidden:
        return False
    return True


def _a_whole_turns_run(actor: Actor) -> list[str]:
    turn = actor.character.turn
    return open_to(actor, turn.moves + (not turn.move_or_act) if turn else 0)


def go(actor: Actor, zone: str) -> bool:
    return actor.play.do(move, actor.character, actor.world.zones[zone])


def vantage_point(actor: Actor, will_do: Callable[[], object]) -> str:
    """The nearest zone within a spare move of which this is true, were they standing there."""
    character = actor.character
    stood, found = character.zone, ""
    for zone in open_to(actor, spare_moves(character)):
        character.zone = zone
        if will_do():
            found = zone
            break
    character.zone = stood
    return found


def close_in(actor: Actor, foes: list[Foe]) -> bool:
    """Spend the turn on the way to the nearest."""
    world, character = actor.world, actor.character
    if not (within := _a_whole_turns_run(actor)):
        return False
    goal = min(foes, key=lambda foe: steps_between(world, character.zone, foe.zone)).zone
    zone, roads = character.zone, Roads(actor.play, character)
    for _ in within:
        if (step := roads.approach(zone, goal)) not in within:
            break
        zone = step
    return zone != character.zone and go(actor, zone)


def rise(actor: Actor) -> bool:
    character = actor.character
    if "prone" not in character.conditions or not spare_moves(character):
        return False
    safe = character.hp > STRUCK_RISING or not engaged(actor.world, character)
    return safe and actor.play.do(stand_up, character)


def get_down(actor: Actor) -> bool:
    """From a saddle that they cannot fight in."""
    character = actor.character
    unskilled = rides(actor.world, character) and character.traits[HANDLING] < LEAST_HANDLING
    return bool(unskilled and spare_moves(character)) and actor.play.do(dismount, character)


def rearm(actor: Actor) -> bool:
    """Pick up a weapon that lies at their feet, if it beats those that they still have."""
    world, character = actor.world, actor.character
    for arm in actor.arms.apart if spare_moves(character) else ():
        if arm.id in character.items:
            break
        lying = world.dropped.get(arm.id)
        if lying and lying.zone == character.zone and has_room(world, character, lying.item):
            return actor.play.do(pick_up, character, lying.item)
    return False


def _gap(world: World, zone: str, foes: list[Foe]) -> int:
    return min(steps_between(world, zone, foe.zone) for foe in foes)


def _run_from(actor: Actor, foes: list[Foe]) -> bool:
    world, here = actor.world, actor.character.zone
    farthest = max((here, *_a_whole_turns_run(actor)), key=lambda zone: _gap(world, zone, foes))
    return farthest != here and go(actor, farthest)


def bolt(actor: Actor) -> bool:
    """The frightened may do nothing else while the cause of it is in their zone."""
    fear = actor.character.conditions.get("frightened")
    source = actor.world.foes.get(fear.source) if fear else None
    near = source and source.standing and together(actor.character, source)
    return bool(source and near and _run_from(actor, [source]))


def in_peril(world: World, character: Character) -> bool:
    """At half their HP or less, and one blow could take the rest."""
    left = character.hp + character.scene.temporary_hp
    return 2 * left <= character.max_hp and any(
        plan_riposte(world, foe, character)
        .blow(MOST_DICE)
        .against(usable_armor(world, character, foe.deals))
        .amount
        >= left
        for foe in world.enemies
    )


def withdraw(actor: Actor) -> bool:
    """Spend the turn on getting away, to which the enemy reacts. True if they are away.

    With no way out they keep on guard, as long as someone else can do the fighting.
    """
    play, world, character = actor.play, actor.world, actor.character
    held = not _is_free(actor, character, character.zone)
    if not held and character.zone:
        _run_from(actor, world.enemies)
    away = not (held or engaged(world, character))
    if may_act(character) and away:
        play.do(pass_turn, character)
    elif may_act(character) and not all(in_peril(world, each) for each in world.party):
        play.do(prepare, character, "block-a-die")
    return away and character.standing and bool(world.enemies)


def send_bodies(actor: Actor) -> None:
    """Summons and assistants strike by themselves, once they are among the enemy."""
    play, world = actor.play, actor.world
    for body in bodies_of(world, actor.character, "summon", "assistant"):
        if not (body.zone and body.standing and (foes := world.enemies)):
            continue
        ways = [
            zone for zone in moving.destinations(world, body) if not way_to(play, body, zone)[1]
        ]
        nearest = min((body.zone, *ways), key=lambda zone: _gap(world, zone, foes))
        if nearest != body.zone and _is_free(actor, body, nearest):
            play.do(moving.move, body, world.zones[nearest])
