"""The energy rifle, in a character's hands or a foe's."""

from collections.abc import Iterator
from fractions import Fraction

from oddtable.dice.odds import Odds
from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, Option, one_of
from oddtable.engine.questions import Chances, chances
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Reacting, Using
from oddtable.games.haunted_matter.damage import plan_hazard
from oddtable.games.haunted_matter.enemies.traits import TRAITS, FoeTrait
from oddtable.games.haunted_matter.harm import hit
from oddtable.games.haunted_matter.moments import ATTACKED, FOE_OFFERS, FOE_TURN_END, effect, gather
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.things.devices import device
from oddtable.games.haunted_matter.turns import awaits_reaction
from oddtable.games.haunted_matter.world import Character, Creature, Playing
from oddtable.games.haunted_matter.zones import distance, face_to_face

RULE, TRAIT = "tech.energy-rifle", "energy-rifle"
RANGE, SHOTS, DIE = 3, 3, 20


def _burn(
    play: Playing, shooter: Creature, victim: Creature, attempt: Attempt | None = None
) -> None:
    """One die of damage, however many successes there were."""
    roller = shooter if isinstance(shooter, Character) else None
    damage = play.die("rifle", roller, "The energy rifle's damage", DIE)
    play.tell(f"{shooter.name}'s energy rifle hits {victim.name} for {damage}.", RULE)
    blow = plan_hazard(play.state, victim, damage, "physical", RULE).blow(1)
    for line in blow.lines[1:]:
        play.why(line.text, *line.rules, to=victim.numbers_audience)
    hit(play, victim, blow, attempt)


def _damage_odds(_: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    hits = results.chance(lambda result: not result.failed)
    bands = [(f"{low}–{low + 4}", hits * Fraction(5, DIE), "") for low in range(1, DIE, 5)]
    yield chances("Damage dealt", [("0", 1 - hits, ""), *bands], "one d20, before armor")


@device("energy-rifle")
def _fire(using: Using) -> None:
    play, world, user = using.play, using.world, using.character
    near = [each for each in world.enemies if distance(world, user, each) <= RANGE]
    target = choose(play, "whom", user, "Who is in the rifle's sights?", near, RULE)
    close = Modifier(Stat.DICE, -1, "shooting at close quarters", "weapon.ranged")
    given = (close,) if face_to_face(world, user, target) else ()
    attempt = Attempt(world, user, "aim", "attack", target, None, bool(world.fight), given)
    title = f"{user.name} fires the energy rifle at {target.name}"
    using.test = test = make_test(play, attempt, title, RULE, more_odds=_damage_odds)
    if not test.result.failed:
        _burn(play, user, target, test.attempt)
    gather(ATTACKED, user, test)


TRAITS[TRAIT] = FoeTrait(TRAIT, "Energy rifle", "three shots of a d20, fired on a main die of 1")
_armed = effect(f"enemy.traits/{TRAIT}")


@_armed.on(FOE_OFFERS)
def _offer_a_shot(turn: Reacting) -> Iterator[Field]:
    world, foe = turn.world, turn.foe
    able = foe.scene.uses.get(RULE, 0) < SHOTS and not {"stunned", "disarmed"} & {*foe.conditions}
    near = [each for each in world.party if distance(world, foe, each) <= RANGE]
    if turn.main == 1 and not turn.stand_in and able and near:
        near.sort(key=lambda each: not awaits_reaction(each))
        among = [*(Option(each.id, each.name) for each in near), Option("nobody", "Nobody")]
        yield one_of(TRAIT, "It fires its energy rifle at", among, rule=RULE)


@_armed.on(FOE_TURN_END)
def _take_the_shot(turn: Reacting) -> None:
    if victim := turn.world.characters.get(turn.choices.get(TRAIT, "")):
        turn.foe.scene.uses[RULE] = turn.foe.scene.uses.get(RULE, 0) + 1
        _burn(turn.play, turn.foe, victim)
        if turn.foe.scene.uses[RULE] == SHOTS:
            turn.foe.traits.remove(TRAIT)
            turn.play.tell(f"{turn.foe.name}'s energy rifle breaks.", RULE)
