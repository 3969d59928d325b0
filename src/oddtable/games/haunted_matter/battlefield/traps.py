"""A trap hidden in a zone."""

from typing import Literal

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import options
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.battlefield.tolls import hinder
from oddtable.games.haunted_matter.contexts import Attempt, Crossing
from oddtable.games.haunted_matter.crossing import ENTERING
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.picks import Anyone, Place, stage
from oddtable.games.haunted_matter.rolling import conclude, make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, Zone

TRAP, ENEMY_TESTS = "zone.trap", "zone.enemy-tests"
Escape = Literal["full", "partial", "failure"]


@effect("zone.setup").on(ENTERING)
def _step_on_it(crossing: Crossing) -> None:
    creature, zone = crossing.creature, crossing.world.zones[crossing.entered]
    # Foes know their own ground, and walk round a trap that is still hidden.
    knows_better = isinstance(creature, Foe) and crossing.how == "walk" and not zone.trap_found
    if zone.trap and creature.standing and not knows_better:
        crossing.play.then(meet_trap, creature, zone)


@stage("zone.trap")
def meet_trap(play: Playing, creature: Anyone, zone: Place) -> None:
    if not (zone.trap and creature.standing):
        return
    if isinstance(creature, Character):
        escape = _character_tries(play, creature, zone)
    else:
        escape = _foe_tries(play, creature)
    zone.trap_found = True
    if escape == "full":
        play.tell(f"{creature.name} avoids the trap in {zone.name}: {zone.trap}.", TRAP)
    else:
        play.then(spring_trap, creature, zone, escape == "failure")


def _character_tries(play: Playing, character: Character, zone: Zone) -> Escape:
    world, rules = play.state, (TRAP, "trap.combat-zone" if play.state.fight else "")
    if zone.trap_found:
        trait = max("athletics", "dexterity", key=character.traits.__getitem__)
        given = (Modifier(Stat.DICE, 1, "the trap is known", TRAP),)
        attempt = Attempt(world, character, trait, "resist", given=given)
    else:
        attempt = Attempt(world, character, "survival", "resist")
    test = make_test(play, attempt, f"{character.name} meets a trap in {zone.name}", *rules)
    conclude(test)
    return "full" if test.result.full else "failure" if test.result.failed else "partial"


def _foe_tries(play: Playing, creature: Creature) -> Escape:
    """By the main die of the roll that moved it, or else by a die of its own."""
    rolls = [each.last for each in play.state.characters.values() if each.last]
    main = next((last.main for last in rolls if last.action == play.action), 0)
    main = main or play.die(f"trap/{creature.id}", None, f"A main die for {creature.name}")
    escape: Escape = "full" if main == 1 else "failure" if main == 6 else "partial"
    outcome = "failure" if escape == "failure" else f"{escape} success"
    play.tell(f"{creature.name} meets a trap: a main die of {main} is a {outcome}.", ENEMY_TESTS)
    return escape


@stage("zone.trap-springs")
def spring_trap(play: Playing, creature: Anyone, zone: Place, failed: bool) -> None:
    character = creature if isinstance(creature, Character) else None
    if not failed:
        cost = "a physical status" if character else "3 damage"
        among = {"dodge": "Dodge it: two disadvantages", "spring": f"Set it off: {cost}"}
        title = f"{creature.name} half sees the trap"
        if play.choose("half-seen", character, title, options(among), TRAP) == "dodge":
            play.tell(f"{creature.name} only just avoids the trap: {zone.trap}.", TRAP)
            hinder(play, creature, 2, "thrown off by the trap", TRAP)
            return
    play.tell(f"{creature.name} sets off the trap in {zone.name}: {zone.trap}.", TRAP)
    if failed:
        hazard(play, creature, play.die("trap-damage", character, "The trap's damage", 12), TRAP)
    else:
        play.then(land_status, creature)
    if zone.trap_once:
        zone.trap, zone.trap_found = "", False
