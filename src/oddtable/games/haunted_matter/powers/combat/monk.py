"""The Monk's bare hands, wall running and charge."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.battlefield.heights import WALLS, begin_wall_walking, clings
from oddtable.games.haunted_matter.contexts import Attempt, Crossing, Happening, Rolled, Standing
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    BARRED,
    CROSSED,
    DEALING,
    ON_OFFER,
    TURN_END,
    effect,
)
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, action
from oddtable.games.haunted_matter.powers.combat.rage import raging
from oddtable.games.haunted_matter.powers.combat.using import (
    begin_using,
    has_the_action,
    has_the_turn,
    price,
    until_next_turn,
)
from oddtable.games.haunted_matter.powers.costs import can_afford, pay_flat, pay_for
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.turns import may_act
from oddtable.games.haunted_matter.world import Character, Creature, Lasting, Playing
from oddtable.games.haunted_matter.zones import neighbours

FISTS = 2
monk = effect("power.monk")
charging = effect("power.monk/charge")  # its amount is the moves made where there are no zones
TRAIL = "power.monk/trail"  # its detail lists the zones stood in this turn, in order


def _unarmed(attempt: Attempt) -> bool:
    return bool(attempt.weapon and attempt.weapon.weapon == "unarmed")


monk.gives(DEALING, Stat.WEAPON, FISTS, "Monk", lambda a: _unarmed(a) and not raging(a.actor))


@action("power.monk.walls", rule=monk.rule)
def run_on_walls(play: Playing, character: Own) -> None:
    """For 1 fatigue a turn."""
    begin_using(play, character, "monk")
    _take_to_the_walls(play, character)
    _pay_for_walls(play, character)


def _take_to_the_walls(play: Playing, character: Character) -> None:
    """For this turn alone."""
    begin_wall_walking(play, character, monk.rule, Lasting(WALLS, "", "turns", 1))


def _pay_for_walls(play: Playing, character: Character) -> None:
    """Unlike the charge, it never grows dearer."""
    pay_flat(play, character, POWERS["monk"].cost, "for running on walls", monk.rule)


@monk.on(TURN_END)
def _stay_up(now: Happening) -> None:
    character, grip, cost = now.character, under(now.creature, WALLS), POWERS["monk"].cost
    if not (grip and (grip.detail, grip.left) == (monk.rule, 1) and character.standing):
        return
    label = f"Stay up there for another turn ({cost} fatigue)"
    able = character.footing.layer in ("wall", "ceiling") and can_afford(character, cost)
    if able and now.play.hindsight("monk", character, label):
        grip.left += 1
        _pay_for_walls(now.play, character)


def _trail(creature: Creature) -> list[str]:
    trail = under(creature, TRAIL)
    return trail.detail.split() if trail else [creature.zone]


@monk.on(CROSSED)
def _leave_a_trail(crossing: Crossing) -> None:
    runner = crossing.creature
    if isinstance(runner, Character) and runner.in_turn and runner.has("monk"):
        trail = under(runner, TRAIL) or begin(
            runner, until_next_turn(runner, TRAIL, detail=crossing.left)
        )
        trail.detail += f" {crossing.entered}"


def _held(character: Character) -> str:
    return next((each for each in ("grappled", "entangled") if each in character.conditions), "")


@action("power.monk", when=IN_FIGHT, rule=monk.rule)
def charge(play: Playing, character: Own) -> None:
    """Gain a move, and use them all. Each zone past the first adds a die to an unarmed hit."""
    begin_using(play, character, "monk")
    if not ((turn := character.turn) and may_act(character)):
        raise NotNow(f"{character.name} has no action left to charge with.")
    if held := _held(character):
        play.forbid(f"{character.name} is {held}, and cannot run.", f"condition.{held}")
    turn.moves += 1
    run = under(character, charging.id) or Lasting(charging.id, "Charging", "turns", 1)
    begin(character, run)
    play.tell(f"{character.name} charges, and gains a move.", monk.rule)
    if not character.zone:
        run.amount, turn.moves = run.amount + turn.moves, 0
        play.why("With no zones, each move counts as a new one crossed", monk.rule)
    if not clings(play.state, character):
        _take_to_the_walls(play, character)
    pay_for(play, character, "monk")


@charging.on(BARRED)
def _run_it_out(now: Happening) -> Iterator[Line]:
    runner = now.character
    *earlier, here = _trail(runner)
    if runner.turn and runner.turn.moves:
        yield Line(f"{runner.name} is charging, and must use every move first.", (monk.rule,))
    elif here in earlier:
        yield Line(f"{runner.name}'s charge cannot end where it has been already.", (monk.rule,))


@charging.on(DEALING)
def _momentum(attempt: Attempt) -> Iterator[Modifier]:
    run = under(attempt.actor, charging.id)
    zones = len(set(_trail(attempt.actor))) - 1 + (run.amount if run else 0)
    if _unarmed(attempt) and zones > 1:
        yield charging.modifier(Stat.DAMAGE_DICE, zones - 1, f"a charge through {zones} zones")


@charging.on(ATTACKED)
def _spent(rolled: Rolled) -> None:
    if _unarmed(rolled.attempt):
        end(rolled.play, rolled.character, under(rolled.character, charging.id), quietly=True)


@monk.on(ON_OFFER)
def _offer(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    room = not character.zone or neighbours(world, character.zone)
    if has_the_action(now) and room and not _held(character):
        yield now.offer(f"Charge ({price(character, 'monk')})", "power.monk")
    if (has_the_turn(world, character) or not world.fight) and not clings(world, character):
        yield now.offer(f"Run on walls ({POWERS['monk'].cost} fatigue)", "power.monk.walls")
