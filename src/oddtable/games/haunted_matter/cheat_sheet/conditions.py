"""The conditions that work differently."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.engine.effects import Modifier
from oddtable.games.haunted_matter import restraints
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.cheat_sheet.edition import sheet
from oddtable.games.haunted_matter.contexts import Attempt, Reacting
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.moments import (
    FOE_LIMITS,
    FOE_OFFERS,
    FOE_TURN_START,
    POOL,
    POOL_AGAINST,
    TAKING,
    TURN_START,
)
from oddtable.games.haunted_matter.reaction import provoked_by
from oddtable.games.haunted_matter.rolling import Test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.weapons import is_thrown
from oddtable.games.haunted_matter.words import UNSEEN
from oddtable.games.haunted_matter.world import Character, Creature, Lasting, Playing, Turn

HIDDEN = "sheet.hidden-perception"
STARTED = "sheet.slowed-when-moving/started"

frightened = sheet.amends("condition.frightened", "sheet.frightened-all-rolls")
frightened.drops(POOL).gives(POOL, Stat.DICE, -1, "frightened")

stunned = sheet.amends("condition.stunned", "sheet.stunned-advantage").drops(POOL_AGAINST)
stunned.replaces(TAKING)(
    lambda attempt: [replace(each, rule=stunned.rule) for each in stunned.usual(TAKING, attempt)]
)


def note_start(creature: Creature) -> None:
    """Where a slowed creature's turn begins, to tell later whether it has moved."""
    if "slowed" in creature.conditions:
        creature.lasting = [each for each in creature.lasting if each.effect != STARTED]
        begin(creature, Lasting(STARTED, "", "turns", 1, detail=creature.zone))


def _on_the_move(attempt: Attempt) -> bool:
    if not attempt.world.fight:
        return attempt.trait == "athletics"
    start = under(attempt.actor, STARTED)
    return bool(start and start.detail != attempt.actor.zone)


slowed = sheet.amends("condition.slowed", "sheet.slowed-when-moving")
slowed.drops(POOL).gives(POOL, Stat.DICE, -1, "slowed, and on the move", _on_the_move)
slowed.on(TURN_START)(lambda start: note_start(start.creature))
slowed.on(FOE_TURN_START)(lambda turn: note_start(turn.foe))


def _by_perception(attempt: Attempt) -> Iterator[Modifier]:
    """Only the dice change: it is still a shot or a blow, and a clumsy throw still has one die."""
    weapon = attempt.weapon
    clumsy = weapon and is_thrown(attempt) and weapon_of(weapon).reach != "thrown"
    if attempt.attacks and isinstance(attempt.actor, Character) and not clumsy:
        dice = attempt.actor.traits["perception"]
        yield Modifier(Stat.LEVEL, dice, "perception, against the unseen", HIDDEN)


for _name in UNSEEN:
    sheet.amends(f"condition.{_name}", HIDDEN).on(POOL_AGAINST)(_by_perception)


def _escape_rule(name: restraints.Restraint) -> str:
    return "sheet.simple-escape" if name == "charmed" else "sheet.grapple-escape"


@sheet.replaces(restraints.settle_struggle)
def _a_partial_frees(play: Playing, test: Test, turn: Turn, name: restraints.Restraint) -> None:
    if test.result.outcome != "partial":
        restraints.settle_struggle.usual(play, test, turn, name)
        return
    character, rule = test.character, _escape_rule(name)
    turn.forfeit = provoked_by(test)
    until = ", and until then the enemy is in control" if name == "charmed" else ""
    play.tell(f"Breaking free takes {character.name} the whole turn{until}.", rule)
    tire(play, character, 1, "to break free", rule)
    lift(play, character, name)


held_foe = sheet.amends("condition.grappled/foes", "sheet.grapple-escape").drops(FOE_OFFERS)


def _foe_works_free(turn: Reacting) -> bool:
    """Where the full rules would let it pay, it must."""
    return bool(held_foe.usual(FOE_OFFERS, turn))


held_foe.gives(FOE_LIMITS, Stat.NO_ACTION, 1, "Breaking free takes its turn", _foe_works_free)


@held_foe.replaces(FOE_TURN_START)
def _foe_escapes(turn: Reacting) -> None:
    turn.choices["escape"] = _foe_works_free(turn)
    held_foe.usual(FOE_TURN_START, turn)
