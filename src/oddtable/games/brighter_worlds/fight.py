"""Starting a fight, handing the turn from side to side, and ending it."""

from typing import Annotated, Literal

from oddtable.engine.audience import ALL, GM
from oddtable.engine.parameters import Label
from oddtable.games.brighter_worlds.attack import roll_together
from oddtable.games.brighter_worlds.clock import pass_time
from oddtable.games.brighter_worlds.picks import AT_PEACE, IN_FIGHT, Own, action, stage
from oddtable.games.brighter_worlds.rolls import TRACK
from oddtable.games.brighter_worlds.saves import Against, make_save, roll_opposition
from oddtable.games.brighter_worlds.world import Fight, Playing, Side

ROUND = 10
OPENINGS = {"win": "acts before the foes", "tie": "may move or act first", "lose": "is too slow"}


@action("fight.start", "Start a fight", who="gm", when=AT_PEACE, rule="combat.side-turns")
def start(
    play: Playing,
    first: Annotated[Literal["party", "foes", "unclear"], Label("Who goes first")] = "party",
) -> None:
    """If it is unclear, each character saves with DEX to act before the foes."""
    world = play.state
    foes = [each for each in world.revealed if each.standing]
    if first != "unclear" or not foes:
        side: Side = "foes" if first == "foes" else "party"
        world.fight = Fight(first=side, turn=side)
        play.tell(f"A fight begins, with the {side} to act.", "combat.side-turns")
        return
    world.fight = Fight(first="foes", opening={})
    play.tell("A fight begins, and the quick may act before the foes.", "combat.initiative")
    best = max((each.dexterity for each in foes), key=TRACK.index)
    known = all(each.known for each in foes)
    target = roll_opposition(play, Against(best, "The foes' best DEX", ALL if known else GM))
    for each in world.party:
        if each.standing:
            play.fork(initiative, each, target, known)


@stage("fight.initiative")
def initiative(play: Playing, character: Own, target: int, known: bool) -> None:
    fight = play.state.fight
    if not fight or fight.opening is None:
        return
    against = Against(target, "the foes' roll", ALL if known else GM)
    title = f"{character.name} saves with DEX to act first"
    outcome = make_save(play, character, "dexterity", title, "combat.initiative", against)
    fight.opening[character.id] = outcome
    play.tell(f"{character.name} {OPENINGS[outcome]}.", "combat.initiative")


@action("turn.end", "End the side's turn", who="gm", when=IN_FIGHT, rule="combat.simultaneous")
def end_turn(play: Playing) -> None:
    """Every attack that the side has declared is rolled, and then the other side acts."""
    fight = play.state.fight
    assert fight
    declared, fight.declared = list(fight.declared.values()), {}
    if declared:
        fight.rolling = True
        play.tell("The declared attacks land together.", "combat.simultaneous")
        roll_together(play, declared)
    play.then(hand_over, fight.round, fight.turn)


@stage("turn.hand-over", certain=True)
def hand_over(play: Playing, round: Annotated[int, Label("Round", 0, 10**6)], side: Side) -> None:
    fight = play.state.fight
    if not fight or (fight.round, fight.turn) != (round, side):
        return
    fight.turn = "foes" if side == "party" else "party"
    if fight.turn == fight.first and fight.opening is None:
        fight.round += 1
        play.why(f"{ROUND} seconds have passed", "time.round")
        pass_time(play, ROUND)
    fight.opening, fight.acted, fight.moved, fight.rolling = None, [], [], False
    play.tell(f"Round {fight.round}: over to the {fight.turn}.", "combat.side-turns")


@action("fight.end", "End the fight", who="gm", when=IN_FIGHT)
def end(play: Playing) -> None:
    """Attacks that were declared and not rolled are dropped."""
    play.state.fight = None
    for each in play.state.creatures:
        each.faltering, each.last_hit = False, ""
    play.tell("The fight is over.")
