"""Powers that are chosen on an attack's card."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.armor import penalty_of
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Harm, Rolled
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import ATTACKED, DEALING, DEALT, FELLED, POOL, SHARING
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.powers.combat.using import (
    foes_beside,
    in_melee,
    on_the_card,
    until_next_turn,
    way_of,
    ways_on_the_card,
)
from oddtable.games.haunted_matter.sharing import SPREADING
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Foe, Lasting, Playing
from oddtable.games.haunted_matter.zones import lead

EXECUTION_DAMAGE = 4
ASSASSINS_DICE = 5

brutal = on_the_card("brutal", "+1 a success", lambda a: a.attacks)
brutal.gives(DEALING, Stat.PER_DIE, 1, "Brutal", lambda a: a.chose("brutal"))


def _light_enough(attempt: Attempt) -> bool:
    return attempt.attacks and not (attempt.weapon and attempt.weapon.weapon == "two-handed")


finesse = on_the_card("finesse", "ignore armor", _light_enough)
finesse.gives(DEALING, Stat.PAST_ARMOR, 1, "Finesse", lambda a: a.chose("finesse"))


def _heads(foes: list[Foe]) -> int:
    return sum(foe.members for foe in foes)


def _has_an_opening(attempt: Attempt) -> bool:
    world, character = attempt.world, attempt.character
    # With no zones, the whole fight is one.
    ahead = lead(world, character) if character.zone else len(world.allies) - _heads(world.enemies)
    return in_melee(attempt) and ahead > 0 and not penalty_of(character, "agility")


assassin = on_the_card("assassin", f"roll {ASSASSINS_DICE} dice", _has_an_opening)
assassin.gives(POOL, Stat.LEVEL, ASSASSINS_DICE, "Assassin", lambda a: a.chose("assassin"))


def _in_a_crowd(attempt: Attempt) -> bool:
    crowd = foes_beside(attempt.world, attempt.actor)
    return in_melee(attempt) and attempt.target is not None and _heads(crowd) > 1


_SWINGS = {"split": "Split the successes", "wild": "Split, +1 die, no full success"}
swing = ways_on_the_card("swing", lambda a: _SWINGS if _in_a_crowd(a) else {})
swing.gives(POOL, Stat.DICE, 1, "a wild swing", lambda a: way_of(a, "swing") == "wild")
swing.gives(POOL, Stat.NO_FULL_SUCCESS, 1, "a wild swing", lambda a: way_of(a, "swing") == "wild")


@swing.on(SHARING)
def _all_around(rolled: Rolled) -> list[Foe]:
    return foes_beside(rolled.world, rolled.character) if way_of(rolled.attempt, "swing") else []


@swing.on(SPREADING)
def _two_at_least(rolled: Rolled) -> Iterator[Line]:
    if way_of(rolled.attempt, "swing"):
        yield Line("A swing hits two foes at least.", (swing.rule,))


executioner = on_the_card(
    "executioner", f"a kill deals {EXECUTION_DAMAGE} to another foe", _in_a_crowd
)


THINNED = "power.executioner/thinned"  # the blow has killed one of a group
POISED = "power.executioner/poised"  # its detail lists the foes that the blow brought to 0 HP


@executioner.on(DEALT)
def _note_a_member_down(harm: Harm) -> None:
    foe, attempt = harm.victim, harm.attempt
    if not (attempt and attempt.chose("executioner") and isinstance(foe, Foe)):
        return
    if foe.members_with(foe.hp + harm.amount) > foe.members:
        begin(attempt.actor, until_next_turn(attempt.character, THINNED))


@executioner.on(ATTACKED)
def _follow_through(rolled: Rolled) -> None:
    """A strong foe may yet survive, so the kill is known only a stage later."""
    down = [foe.id for foe in rolled.world.enemies if not foe.hp]
    if rolled.attempt.chose("executioner"):
        begin(rolled.character, until_next_turn(rolled.character, POISED, detail=" ".join(down)))
        rolled.play.then(execute, rolled.character, down)


@executioner.on(FELLED)
def _before_anyone_flees(death: Happening) -> None:
    for character in death.world.party:
        if (poised := under(character, POISED)) and death.creature.id in poised.detail.split():
            death.play.then(execute, character, [death.creature.id])


@stage("power.executioner.carry-on")
def execute(play: Playing, character: Own, down: list[str]) -> None:
    world, rule = play.state, executioner.rule
    if not (poised := under(character, POISED)):
        return
    end(play, character, poised)
    thinned = under(character, THINNED)
    end(play, character, thinned)
    killed = thinned or any(e.id in down and e.state == "dead" for e in world.foes.values())
    if killed and (others := foes_beside(world, character)):
        title = f"Who takes {EXECUTION_DAMAGE} from {character.name}'s killing blow?"
        foe = choose(play, "victim", character, title, others, rule)
        play.tell(f"{character.name}'s blow carries on into {foe.name}.", rule)
        hazard(play, foe, EXECUTION_DAMAGE, rule)


TAMED = "power.tamer/once"


def _untamed(attempt: Attempt) -> bool:
    foe, me = attempt.target, attempt.actor.id
    return bool(
        attempt.attacks and foe and not any((e.effect, e.by) == (TAMED, me) for e in foe.lasting)
    )


tamer = on_the_card("tamer", "a hit frightens", _untamed)


@tamer.on(ATTACKED)
def _cow(rolled: Rolled) -> None:
    play, character, foe = rolled.play, rolled.character, rolled.attempt.target
    if rolled.attempt.chose("tamer") and foe and foe.hp and not rolled.result.failed:
        begin(foe, Lasting(TAMED, "", "ended", by=character.id))
        play.tell(f"{character.name} cows {foe.name}.", tamer.rule)
        inflict(play, foe, "frightened", character, rolled.result.main)
