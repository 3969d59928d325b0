"""The moments at which statuses, conditions, powers, races and items have their say."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from oddtable.engine.effects import Effect, Modifier, Moment, first_of
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.contexts import (
    Affliction,
    Aiming,
    Attempt,
    Crossing,
    Doing,
    Expiry,
    Happening,
    Harm,
    Intent,
    Looking,
    Passing,
    Reacting,
    Rest,
    Rolled,
    Standing,
    Subject,
    Threat,
    Using,
)
from oddtable.games.haunted_matter.editions import EDITIONS
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel, Tag
from oddtable.games.haunted_matter.repertoire import (
    ALWAYS,
    BEARINGS,
    NEEDS,
    Bearing,
    Hearers,
    Lineup,
    Source,
    lineup,
    repertoire,
)
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Item,
    World,
)


class Context(Protocol):
    @property
    def world(self) -> World: ...


C = TypeVar("C", bound=Context)
R = TypeVar("R")


OFFERS: Moment[Attempt, Field] = Moment("choices for the pool")
FORBIDDING: Moment[Attempt, Line] = Moment("why a character may not try this at all")
POOL: Moment[Attempt, Modifier] = Moment("the actor's pool")
POOL_AGAINST: Moment[Attempt, Modifier] = Moment("a pool, by its target's effects")
DEALING: Moment[Attempt, Modifier] = Moment("damage, by the attacker's effects")
TAKING: Moment[Attempt, Modifier] = Moment("damage, by the target's effects")
ARMOR: Moment[Subject, Modifier] = Moment("whether armor can be used")
PROTECTION: Moment[Subject, Modifier] = Moment("armor points besides what is worn")
LIMBS: Moment[Subject, Modifier] = Moment("hands besides the usual two")
IGNORING: Moment[Subject, str] = Moment("statuses that do nothing, by a creature's lasting effects")
TRAIT: Moment[Attempt, str] = Moment("another trait that is rolled instead")
REACH: Moment[Attempt, Modifier] = Moment("the range of an attack, by the attacker's effects")
SHARING: Moment[Rolled, Foe] = Moment("other foes among whom an attack's successes may be split")
TARGETING: Moment[Aiming, Modifier] = Moment("whether a foe may or must pick on a character")
TAGS: Moment[Subject, Tag] = Moment("what everyone sees on a creature's card")
SECTIONS: Moment[Standing, Panel] = Moment("the parts of a sheet")
CRITICAL: Moment[Standing, Modifier] = Moment("a critical damage roll")
RESTING: Moment[Standing, Modifier] = Moment("fatigue removed by a rest")
TIRING: Moment[Happening, Modifier] = Moment("fatigue gained")
BARRED: Moment[Happening, Line] = Moment("why the turn's action cannot be taken")
AVERTING: Moment[Affliction, Line] = Moment("why an affliction does not land")
GUARDING: Moment[Aiming, Modifier] = Moment("whether a guard takes the blow, and how well")
ON_OFFER: Moment[Standing, Offer] = Moment("the buttons on a sheet")

AMENDING: Moment[Rolled, None] = Moment("the dice are seen, and the result may still be changed")
ROLLED: Moment[Rolled, None] = Moment("the outcome is final")
ATTACKED: Moment[Rolled, None] = Moment("a character's attack or maneuver is resolved")
AFTERMATH: Moment[Rolled, None] = Moment("both sides' damage is done")
STRUCK: Moment[Happening, None] = Moment("an attack arrives, whatever it deals")
LANDING: Moment[Harm, None] = Moment("damage is about to be taken, by the victim's effects")
DEALT: Moment[Harm, None] = Moment("an attack has taken its toll, by the attacker's effects")
HURT: Moment[Happening, None] = Moment("HP is lost")
EMPTIED: Moment[Happening, None] = Moment("HP drops to exactly 0")
GUARDED: Moment[Happening, None] = Moment("a guard has stepped in")
SURVIVED: Moment[Happening, None] = Moment("a critical damage roll is resolved")
TURN_START: Moment[Happening, None] = Moment("a character's turn starts")
ACTING: Moment[Happening, None] = Moment("a character takes the turn's action")
POWER_USED: Moment[Happening, None] = Moment("a character has paid for a power")
TURN_END: Moment[Happening, None] = Moment("a character's turn ends")

FOE_OFFERS: Moment[Reacting, Field] = Moment("choices for a foe's turn")
FOE_LIMITS: Moment[Reacting, Modifier] = Moment("what a foe's turn allows")
FOE_TURN_START: Moment[Reacting, None] = Moment("a foe's turn starts")
FOE_ACTING: Moment[Doing, None] = Moment("a foe takes one of its actions")
FOE_ATTACKED: Moment[Happening, None] = Moment("a foe has attacked with so many dice")
FOE_TURN_END: Moment[Reacting, None] = Moment("a foe's turn ends")
EXPIRED: Moment[Expiry, None] = Moment("a lasting effect ends; only that effect hears")
USING: Moment[Using, None] = Moment("an item is used; only its own kind hears")

# These are announced: every effect hears them, whoever it is on.
SCENES: Moment[Looking, Panel] = Moment("what the party is in the middle of")
RECORDS: Moment[Looking, Panel] = Moment("what the table keeps track of in the long run")
INTENDING: Moment[Reacting, Intent] = Moment("a foe's turn is planned; change nothing here")
THREATENING: Moment[Threat, None] = Moment("a foe is about to strike, and no guard is chosen yet")
BARRING_WAY: Moment[Crossing, Line] = Moment("why a creature cannot cross into a zone")
CROSSED: Moment[Crossing, None] = Moment("a creature has changed zones")
FELLED: Moment[Happening, None] = Moment("a foe dies")
FIGHT_STARTED: Moment[Passing, None] = Moment("a fight starts")
ROUND_STARTED: Moment[Passing, None] = Moment("a round starts, from the second on")
SCENE_ENDING: Moment[Passing, None] = Moment("a scene ends, and is about to be forgotten")
RESTED: Moment[Rest, None] = Moment("a character has rested")
PROVIDING: Moment[Passing, Line] = Moment("why the party needs no rations this morning")
DAWNED: Moment[Passing, None] = Moment("the day has changed, by one or by many")
SESSION_ENDED: Moment[Passing, None] = Moment("the evening of play ends")
OVERDUE: Moment[Looking, str] = Moment("a stage that has fallen due by itself; change nothing here")
TIDYING: Moment[Looking, None] = Moment("after any change: drop what points at nothing")

effect = EDITIONS.effects


def needing(need: str, rule: str) -> Effect:
    """An effect that does nothing at all unless this `Need` is met."""
    NEEDS[rule] = need
    repertoire.cache_clear()
    return effect(rule)


def always(rule: str, *kinds: type[Creature], needs: str = "") -> Effect:
    """An effect that is on every character, or on every creature of these kinds."""
    for kind in kinds or (Character,):
        ALWAYS[kind].add(rule)
    repertoire.cache_clear()
    return needing(needs, rule) if needs else effect(rule)


def bearing(
    needs: Need, *gives: str, ends: tuple[str, ...] = ("",), last: bool = False
) -> Callable[[Source], Source]:
    """Declare one more way in which effects come to be on a creature, such as its zone.

    It is asked only at moments that an effect heeds whose id begins with one of `gives`.
    With none, it gives only what fighters bring: the rules of their items and powers,
    whose ids end with one of `ends`.
    """

    def declare(source: Source) -> Source:
        BEARINGS.append(Bearing(source, needs, gives, ends, last))
        BEARINGS.sort(key=lambda each: (each.last, each.source.__module__, each.source.__name__))
        repertoire.cache_clear()
        return source

    return declare


@bearing(Need.POWERS, last=True)
def _powers(world: World, creature: Creature, _: Item | None) -> list[str]:
    powers = creature.all_powers if isinstance(creature, Character) else ()
    return [f"power.{power}" for power in powers]


def effects_on(world: World, creature: Creature, moment: Moment[C, R] | None = None) -> list[str]:
    """Besides those that are always on it. For one moment, some that ignore it are left out."""
    if not moment:
        return _effects_on(world, creature, None, [each.source for each in BEARINGS])
    hearers = _hearers(moment, world)
    sources = hearers.sources if type(creature) is Character else hearers.empty_handed
    return _effects_on(world, creature, None, sources)


def traits_and_lasting(creature: Creature) -> list[str]:
    """The effects that it has whatever is around it, so that they can be asked about the rest."""
    lasting = [each.effect for each in creature.lasting] if creature.lasting else []
    if isinstance(creature, Foe) and creature.traits:
        return [f"enemy.traits/{trait}" for trait in creature.traits] + lasting
    return lasting


def _effects_on(
    world: World, creature: Creature, weapon: Item | None, sources: list[Source]
) -> list[str]:
    """Immunities come first, so that nobody pays to avert what could not land."""
    rules = traits_and_lasting(creature)
    if isinstance(creature, Character):
        innate = [f"race.{creature.race}"]
        if creature.statuses:
            ignored = effect.gather(IGNORING, rules, Subject(world, creature))
            innate += [f"status.{status}" for status in creature.statuses if status not in ignored]
        rules = innate + rules
    for source in sources:
        rules += source(world, creature, weapon)
    for name in creature.conditions:
        rules.append(f"condition.{name}")
    if weapon:
        rules.append(weapon_of(weapon).rule)
    return rules


def _lineup(hearers: Hearers, world: World, creature: Creature, weapon: Item | None) -> Lineup:
    """Those with nothing special on them share one, by race or class and kind of weapon."""
    if type(creature) is Character:
        kin: object = (creature.race, weapon.weapon) if weapon else creature.race
        marked: object = creature.statuses
        sources = hearers.sources
    else:
        kin, marked = type(creature), weapon or (type(creature) is Foe and creature.traits)
        sources = hearers.sources if weapon else hearers.empty_handed
    if marked or sources or creature.conditions or creature.lasting:
        return lineup(hearers, type(creature), *_effects_on(world, creature, weapon, sources))
    if (usual := hearers.usual.get(kin)) is None:
        rules = _effects_on(world, creature, weapon, sources)
        usual = hearers.usual[kin] = hearers.lineup(type(creature), *rules)
    return usual


def gather(
    moment: Moment[C, R], creature: Creature, context: C, weapon: Item | None = None
) -> list[R]:
    """This runs some thirty times a turn, and mostly finds that nobody has anything to say."""
    world = context.world
    if (heard := world.narrowed) is None:
        heard = repertoire(world.house_rules.edition)
    found: list[R] = []
    for handler in _lineup(heard[moment], world, creature, weapon):
        if said := handler(context):
            found += said
    return found


def first(
    moment: Moment[C, R], creature: Creature, context: C, weapon: Item | None = None
) -> R | None:
    hearers = _hearers(moment, context.world)
    return first_of(_lineup(hearers, context.world, creature, weapon), context)


def announce(moment: Moment[C, R], context: C) -> list[R]:
    found: list[R] = []
    for handler in _hearers(moment, context.world).everyone:
        found += handler(context) or ()
    return found


def ask_around(moment: Moment[C, R], context: C) -> R | None:
    """Announce it only until some effect answers."""
    return first_of(_hearers(moment, context.world).everyone, context)


def heeded(moment: Moment[C, R], world: World) -> bool:
    """False where no effect could have a say, so that a rule need not go round everyone."""
    return bool(_hearers(moment, world).everyone)


def heeds(moment: Moment[C, R], world: World, creature: Creature) -> bool:
    """Whether any of the effects on this creature has a handler for it."""
    return bool(_lineup(_hearers(moment, world), world, creature, None))


def _hearers(moment: Moment[C, R], world: World) -> Hearers:
    narrowed = world.narrowed
    return (repertoire(world.house_rules.edition) if narrowed is None else narrowed)[moment]
