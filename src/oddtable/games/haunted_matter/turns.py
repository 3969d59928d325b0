"""Whose turn it is, and what a turn allows.

A turn begins by itself when it comes round, or when its character first does something. The
action ends it, once the enemy has reacted; an unspent move lasts until someone else acts.
The next in line need not wait for that reaction, and cancelling it still ends the turn.
"""

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import listed
from oddtable.errors import NotNow
from oddtable.games.haunted_matter import freebies, lasting
from oddtable.games.haunted_matter.afflictions import tick
from oddtable.games.haunted_matter.contexts import Happening, Passing
from oddtable.games.haunted_matter.critical import DYING, bleed_out
from oddtable.games.haunted_matter.moments import (
    ACTING,
    BARRED,
    ROUND_STARTED,
    TURN_END,
    TURN_START,
    announce,
    effects_on,
    first,
    gather,
)
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, action, stage
from oddtable.games.haunted_matter.reaction import idle_turn, provoked_by, react, unrolled
from oddtable.games.haunted_matter.records.creatures import Liberty
from oddtable.games.haunted_matter.rolling import Test, conclude
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Playing, Provocation, Turn, World

NOT_HOSTILE = Modifier(Stat.MOST_DICE, 1, "the action was not hostile", "combat.non-combat-action")


def may_act(character: Character) -> bool:
    turn = character.turn
    return turn is not None and not (turn.over or turn.acted)


def awaits_reaction(character: Character) -> bool:
    turn = character.turn
    return turn is not None and turn.acted and not turn.over


def lingers(character: Character) -> bool:
    """The turn is over, but nobody has acted since, so what was left of it can still be used."""
    return bool(character.turn and character.turn.over and not character.turn.bygone)


def _defers(character: Character) -> bool:
    return bool(character.turn and character.turn.deferred and may_act(character))


def _still_to_go(world: World) -> list[Character]:
    """Those on their feet who have yet to act this round, the next in line first."""
    assert world.fight
    left = [each for each in world.party if may_act(each) or each.id not in world.fight.begun]
    return sorted(left, key=_defers)


def _nobody_has_acted(world: World) -> bool:
    assert world.fight
    begun = world.fight.begun
    return world.fight.round == 1 and all(
        may_act(each) for each in world.characters.values() if each.id in begun
    )


def due(world: World) -> list[Character]:
    """Those who may take their action now without going out of order."""
    if not world.fight:
        return []
    line = _still_to_go(world) or world.party
    if not world.enemies:
        line = world.party
    elif world.fight.keep_order and not _nobody_has_acted(world):
        line = line[:1] + [each for each in line[1:] if may_act(each) and not _defers(each)]
    return [each for each in line if not awaits_reaction(each)]


def require_standing(play: Playing, character: Character) -> None:
    if not character.standing:
        state = "dead" if character.state == "dead" else "unconscious"
        play.forbid(f"{character.name} is {state}.")


def take_turn(play: Playing, character: Character) -> None:
    """Make sure that the character's turn has begun. Call it before changing anything."""
    require_standing(play, character)
    world, turn = play.state, character.turn
    if not world.fight or character.in_turn or not character.standing:
        return
    if turn and turn.begun_in == play.action:
        raise NotNow(f"{character.name}'s turn was lost.")
    if character not in due(world) and not play.viewer.gm:
        names = listed([each.name for each in due(world)])
        instead = f"{names} may go" if names else "the enemy has yet to react"
        play.forbid(f"It is not {character.name}'s turn: {instead}.", "combat.order")
    play.first(begin_turn, character)


def take_action(play: Playing, character: Character, kind: Liberty = "deed") -> None:
    if freebies.spend(play, character, kind):
        character.scene.acting_freely = play.action
        return
    take_turn(play, character)
    if play.state.fight and (reason := first(BARRED, character, Happening(play, character))):
        play.forbid(reason.text, *reason.rules)
    _spend_action(play, character)


def _spend_action(play: Playing, character: Character) -> None:
    turn = character.turn
    if not (play.state.fight and turn):
        return
    if turn.acted:
        play.forbid(f"{character.name} has had this turn's action.", "combat.turn")
    turn.acted = True
    character.scene.freebies.clear()
    turn.moves = 0 if turn.move_or_act else turn.moves
    for other in play.state.characters.values():
        if other is not character and other.turn and other.turn.acted:
            other.turn.moves, other.turn.bygone = 0, True
    gather(ACTING, character, Happening(play, character))


def take_moves(play: Playing, character: Character, moves: int = 1) -> bool:
    """Spend moves. True if the action went on one of them, so that the caller must `finish`."""
    turn = character.turn
    while moves and freebies.spend(play, character, "move"):
        moves -= 1
    if not moves:
        return False
    if not (turn and lingers(character) and turn.moves >= moves and character.standing):
        take_turn(play, character)
    if not (play.state.fight and turn):
        return False
    fast = "condition.fast" in effects_on(play.state, character)
    if moves > turn.moves and fast and not turn.hastened:
        turn.hastened, turn.moves = True, turn.moves + 1
        play.why("One more move, for being fast", "condition.fast")
    short = moves - turn.moves
    turn.moves = max(turn.moves - moves, 0)
    if short > (not turn.acted and not turn.move_or_act):
        play.forbid(f"{character.name} has too few moves left.", "combat.turn")
    if turn.acted or (short <= 0 and not turn.move_or_act):
        return False
    play.why("That takes the turn's action too", "combat.turn")
    _spend_action(play, character)
    return True


def finish(play: Playing, character: Character, provocation: Provocation | None = None) -> None:
    """End a turn in which nothing was rolled."""
    if play.state.fight and character.scene.acting_freely != play.action:
        play.then(react, character, provocation or unrolled())
        play.then(end_turn, character)


def finish_after(test: Test, *limits: Modifier) -> None:
    """End a turn whose action was this test."""
    play = test.play
    if test.character.scene.acting_freely == play.action:
        conclude(test)
    elif play.state.fight:
        play.then(react, test.character, provoked_by(test, *limits))
        conclude(test)
        play.then(end_turn, test.character)


@stage("turn.begin", certain=True)
def begin_turn(play: Playing, character: Own) -> None:
    fight = play.state.fight
    if not fight or character.in_turn or not character.standing:
        return
    if character.id in fight.begun:
        _new_round(play)
    if _nobody_has_acted(play.state) and character.id in fight.order:
        start = fight.order.index(character.id)
        fight.order = fight.order[start:] + fight.order[:start]
        play.why(f"{character.name} goes first, and the others follow in order", "combat.order")
    fight.begun.append(character.id)
    character.turn = Turn(play.action)
    if character.scene.surprised:
        character.scene.surprised = False
        character.turn.hindrances.append(Modifier(Stat.DICE, -1, "surprised", "combat.surprise"))
    lasting.turn_starts(play, character)
    gather(TURN_START, character, Happening(play, character))
    play.then(settle_start, character)


@stage("turn.settle", certain=True)
def settle_start(play: Playing, character: Own) -> None:
    turn = character.turn
    if turn and character.in_turn and (turn.forfeit or not character.standing):
        turn.acted, turn.moves = True, 0
        finish(play, character, turn.forfeit)


@stage("turn.close", certain=True)
def end_turn(play: Playing, character: Own) -> None:
    if character.turn and awaits_reaction(character):
        character.turn.over = True
        if character.state != "dead":
            gather(TURN_END, character, Happening(play, character))
            tick(play, character)
    play.then(next_turn)


@stage("turn.next", certain=True)
def next_turn(play: Playing) -> None:
    world = play.state
    if not (world.fight and world.enemies) or _nobody_has_acted(world):
        return
    for each in world.characters.values():
        if each.turn and may_act(each) and not each.standing:
            each.turn.over = True
    if any(map(awaits_reaction, world.characters.values())):
        return
    if not (line := _still_to_go(world)):
        if dying := _out_of_time(world):
            _take_last_turn(play, dying[0])
            play.then(bleed_out, dying[0])
            play.then(next_turn)
            return
        if not any(each.state in ("up", "dying") for each in world.characters.values()):
            return
        _new_round(play)
        line = _still_to_go(world)
    if not line:
        play.then(next_turn)
    elif world.fight.keep_order:
        play.then(begin_turn, line[0])


def _out_of_time(world: World) -> list[Character]:
    """The dying have a turn, last in the round, and it kills them."""
    assert world.fight
    dying = [each for each in world.characters.values() if each.state == "dying"]
    if not (dying and world.enemies) or _still_to_go(world):
        return []
    return [each for each in dying if each.id not in world.fight.begun]


def _take_last_turn(play: Playing, character: Character) -> None:
    assert play.state.fight
    play.state.fight.begun.append(character.id)
    play.tell(f"{character.name}'s turn comes, and no help has reached them.", DYING)


def _new_round(play: Playing) -> None:
    world, fight = play.state, play.state.fight
    assert fight
    # Someone who is quick to start the next round does not buy the dying more time.
    for character in _out_of_time(world):
        _take_last_turn(play, character)
        play.fork(bleed_out, character)
    for foe in world.enemies:
        if foe.id not in fight.reacted:
            play.fork(idle_turn, foe)
    fight.round, fight.reacted = fight.round + 1, []
    fight.begun = [each.id for each in world.party if may_act(each)]
    play.tell(f"Round {fight.round} begins.", "combat.turn")
    lasting.turn_ends(play, None)
    announce(ROUND_STARTED, Passing(play))


@action("turn.end", "End the turn", when=IN_FIGHT, rule="combat.no-roll-turn")
def pass_turn(play: Playing, character: Own) -> None:
    """Do nothing more. An enemy reacts as if to a partial success with one die."""
    if awaits_reaction(character):
        if not play.viewer.gm:
            play.forbid("The enemy has yet to react.", "combat.reaction")
        play.tell(f"{character.name}'s turn is over.", "combat.turn")
        play.then(end_turn, character)
        return
    take_turn(play, character)
    _spend_action(play, character)
    play.tell(f"{character.name} ends the turn without a roll.", "combat.turn")
    finish(play, character)


@action("turn.wait", "Act last this round", when=IN_FIGHT, rule="combat.order")
def act_later(play: Playing, character: Own) -> None:
    """Let everyone else go first."""
    take_turn(play, character)
    if not (character.turn and may_act(character)):
        raise NotNow(f"{character.name} has acted already.")
    character.turn.deferred = True
    play.tell(f"{character.name} waits, to act last.", "combat.order")
    play.then(next_turn)
