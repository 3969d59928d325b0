"""Initiative, and sides that declare everything and then roll together."""

from typing import Annotated, Literal

from oddtable.engine.explanation import listed
from oddtable.engine.parameters import Label
from oddtable.errors import BadInput, NotNow, NotYours
from oddtable.games.cairn_family.encounters import forget_losses
from oddtable.games.cairn_family.gear import strip
from oddtable.games.cairn_family.sides import by_target
from oddtable.games.guard_and_control.morale import check_morale
from oddtable.games.guard_and_control.picks import (
    AT_PEACE,
    IN_FIGHT,
    Actor,
    Anyone,
    Several,
    action,
    stage,
)
from oddtable.games.guard_and_control.rest import pass_time
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.turns import acting, all_have_spoken, due
from oddtable.games.guard_and_control.volley import roll_volley
from oddtable.games.guard_and_control.world import ROUND, Creature, Fight, Phase, Playing, World

Side = Literal["party", "foes"]
NEXT: dict[Phase, Phase] = {
    "initiative": "quick",
    "quick": "foes",
    "foes": "party",
    "slow": "foes",
    "party": "foes",
}


def side_acting(world: World) -> Side | None:
    if not world.fight or world.fight.phase == "initiative":
        return None
    return "foes" if world.fight.phase == "foes" else "party"


@action("fight.start", "Start a fight", who="gm", when=AT_PEACE, rule="combat.initiative")
def start(
    play: Playing,
    surprised: Annotated[Several | None, Label("Surprised characters")] = None,
    foes_surprised: Annotated[bool, Label("The foes are surprised")] = False,
    first: Annotated[Literal["unclear", Side], Label("Who goes first", rare=True)] = "unclear",
) -> None:
    """Everyone who is not surprised saves with DEX to act before the foes."""
    saving = play.state.party if first == "unclear" else []
    ready = [each for each in saving if each.standing and each.is_pc]
    ready = [each for each in ready if each not in (surprised or ())]
    if surprised and first == "party":
        raise BadInput("The party cannot go first while any of it is surprised.")
    play.state.fight = Fight(
        rolling=[each.id for each in ready],
        foes_surprised=foes_surprised,
        party_leads=first == "party",
    )
    play.state.declared.clear()
    play.tell("A fight begins.", "combat.initiative")
    if surprised:
        names = listed([each.name for each in surprised])
        play.tell(f"Surprised, so acting after the foes: {names}.", "combat.surprise")
    for each in ready:
        play.fork(initiative, each)
    if not ready:
        play.then(next_turn)


@stage("fight.initiative")
def initiative(play: Playing, creature: Anyone) -> None:
    fight = play.state.fight
    if not (fight and creature.id in fight.rolling):
        return
    fight.rolling.remove(creature.id)
    if make_save(play, creature, "dexterity", "for initiative", "combat.initiative"):
        fight.quick.append(creature.id)
    if not fight.rolling:
        play.then(next_turn)


@action("side.roll", "Roll a side's attacks", rule="combat.round")
def roll_side(play: Playing, side: Side = "party") -> None:
    """Everything that the side has declared is resolved together, and its turn ends."""
    world = play.state
    if side == "foes" and not play.viewer.gm:
        raise NotYours("The GM rolls for the foes.")
    waiting = [each.name for each in due(world) if not play.viewer.holds(each)]
    if side == side_acting(world) and waiting:
        play.forbid(f"Still to declare: {listed(waiting)}.", "combat.round")
    _resolve(play, side)


def _resolve(play: Playing, side: Side) -> None:
    world = play.state
    ends_turn = side == side_acting(world)
    members = world.foes if side == "foes" else world.characters
    declared = [world.declared.pop(id) for id in list(world.declared) if id in members]
    if not (declared or ends_turn):
        raise NotNow("Nobody has declared an attack.")
    if declared:
        play.why("The side's attacks fall together", "combat.round")
    if world.fight:
        world.fight.acted += [each.attacker for each in declared]
    for id, pool in by_target(each for each in declared if members[each.attacker].alive).items():
        if target := world.creature(id):
            play.then(roll_volley, target, tuple(pool))
    play.then(check_morale)
    if world.fight and ends_turn:
        play.then(end_turn, world.fight.round, world.fight.phase)
    elif not world.fight:
        play.then(shake_off, tuple(each.attacker for each in declared))


def roll_when_ready(play: Playing) -> None:
    """Once the last of the acting side has spoken."""
    if (side := side_acting(play.state)) and all_have_spoken(play.state):
        play.then(roll_if_still_ready, side)


@stage("side.ready")
def roll_if_still_ready(play: Playing, side: Side) -> None:
    if side == side_acting(play.state) and all_have_spoken(play.state):
        _resolve(play, side)


@action("turn.pass", "Do something else this turn", when=IN_FIGHT, rule="combat.turn")
def pass_turn(play: Playing, creature: Actor) -> None:
    """Anything but an attack, or nothing at all."""
    if creature not in acting(play.state) or not play.state.fight:
        raise NotNow(f"It is not {creature.name}'s turn.")
    play.state.declared.pop(creature.id, None)
    play.state.fight.acted.append(creature.id)
    play.tell(f"{creature.name} makes no attack.", "combat.turn")
    roll_when_ready(play)


@stage("turn.end")
def end_turn(play: Playing, round: int, phase: Phase) -> None:
    """Unless the GM has moved the fight on while the dice were out."""
    fight = play.state.fight
    if fight and (fight.round, fight.phase) == (round, phase):
        next_turn(play)


@action("turn.next", "Skip to the next side's turn", who="gm", when=IN_FIGHT, rule="combat.round")
def next_turn(play: Playing) -> None:
    """Whoever has not acted, or not saved for initiative, goes without."""
    world, fight = play.state, play.state.fight
    assert fight
    for each in acting(world):
        _shake_off(play, each)
        world.declared.pop(each.id, None)
    fight.acted, fight.moved, fight.rolling = [], [], []
    _advance(play, fight)
    while _is_skipped(play, fight):
        _advance(play, fight)
    if play.heard:
        names = listed([each.name for each in acting(world)])
        news = f"To act: {names}" if names else f"None of the {side_acting(world)} is left to act"
        play.tell(f"Round {fight.round}. {news}.", "combat.initiative")


def _is_skipped(play: Playing, fight: Fight) -> bool:
    if fight.phase == "foes" and fight.foes_surprised:
        fight.foes_surprised = False
        play.tell("The foes are surprised, and lose their turn.", "combat.surprise")
        return True
    return fight.phase in ("quick", "slow") and not acting(play.state)


def _advance(play: Playing, fight: Fight) -> None:
    if fight.phase in (("foes",) if fight.party_leads else ("slow", "party")):
        fight.round, fight.defiant = fight.round + 1, []
        pass_time(play, ROUND)
    if fight.party_leads:
        fight.phase = "foes" if fight.phase == "party" else "party"
    else:
        fight.phase = "slow" if (fight.phase, fight.round) == ("foes", 1) else NEXT[fight.phase]


@stage("turn.shake-off")
def shake_off(play: Playing, ids: tuple[str, ...]) -> None:
    for creature in filter(None, map(play.state.creature, ids)):
        _shake_off(play, creature)


def _shake_off(play: Playing, creature: Creature) -> None:
    """Brief conditions end with their bearer's turn, unless that very turn brought them."""
    if held := creature.conditions.items():
        creature.conditions = {id: each for id, each in held if each.since in (0, play.action)}


@action("fight.end", "End the fight", who="gm", when=IN_FIGHT)
def end(
    play: Playing, clear: Annotated[bool, Label("Remove the foes who died or fled")] = True
) -> None:
    """What the dead carried goes to the party's stash."""
    world = play.state
    world.fight, world.declared = None, {}
    for each in world.creatures:
        each.conditions = {id: held for id, held in each.conditions.items() if not held.since}
    play.tell("The fight is over.")
    forget_losses(world, [foe for foe in world.revealed if not foe.standing])
    if clear:
        strip(play, [foe for foe in world.revealed if not foe.alive])
        for foe in [each for each in world.revealed if each.state in ("dead", "fled")]:
            del world.foes[foe.id]
    for each in world.characters.values():
        each.state = "up" if each.state == "fled" else each.state
