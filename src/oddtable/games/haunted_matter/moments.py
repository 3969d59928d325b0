"""The moments at which statuses, conditions, powers, races and items have their say."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, Protocol, TypeVar

from oddtable.dice.sources import Faces
from oddtable.engine.audience import Viewer
from oddtable.engine.effects import Effect, Modifier, Moment
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, Values
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.editions import EDITIONS
from oddtable.games.haunted_matter.panels import Panel, Tag
from oddtable.games.haunted_matter.result import Result, Roll
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.words import GROUP_OF, DamageType
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Item,
    Lasting,
    Playing,
    World,
    Zone,
)


class Context(Protocol):
    @property
    def world(self) -> World: ...


C = TypeVar("C", bound=Context)
R = TypeVar("R")


class Stat(StrEnum):
    """What a modifier can change."""

    # A pool
    LEVEL = "level"  # in place of the trait's
    LEAST_LEVEL = "least level"
    DICE = "dice"  # advantage and disadvantage
    FEWEST_DICE = "fewest dice"
    MOST_DICE = "most dice"
    ONLY_ONE_DIE = "only one die"
    NO_HELP = "no help"
    # How its faces are read
    PENALTY = "penalty"
    ONES_CUT = "ones cut"
    FOURS_FAIL = "fours fail"
    NO_FULL_SUCCESS = "no full success"
    SURE_SUCCESS = "sure success"
    THREES_PASS = "threes pass"
    ALL_OR_NOTHING = "all or nothing"
    EVERY_DIE_SUCCEEDS = "every die succeeds"
    VERDICT = "verdict"  # made by `pool.verdict`
    # Damage
    SPOILED = "spoiled"
    DAMAGE_DICE = "damage dice"
    IMMUNE = "immune"
    WEAPON = "weapon"  # in place of the weapon's damage
    PER_DIE = "per die"
    BASE = "base"
    PIERCING = "piercing"
    TOTAL = "total"
    NO_ARMOR = "no armor"
    PAST_ARMOR = "past armor"  # every die pierces
    UNPIERCED = "unpierced"  # no die pierces
    REDUCED = "reduced"  # off the total after armor, down to nothing
    NO_FLOOR = "no floor"  # a die can be brought down to nothing
    SHELTER = "shelter"  # an armor point against this blow alone
    ARMOR = "armor"
    MAGICAL_ARMOR = "magical armor"
    # The rest
    KEEP_CRITICAL_DIE = "keep critical die"
    FATIGUE = "fatigue"
    FATIGUE_TIMES = "fatigue times"
    MOVES = "moves"
    ACTIONS = "actions"
    NO_MOVE = "no move"
    NO_ACTION = "no action"
    RANGE = "range"
    HANDS = "hands"
    NOT_A_TARGET = "not a target"
    THE_TARGET = "the target"


@dataclass
class Passing:
    """Something happens to the whole table. The contexts in which rules may act begin with this."""

    play: Playing

    @property
    def world(self) -> World:
        return self.play.state


@dataclass
class Attempt:
    """Someone is about to try something. A foe's attack is one too, though it rolls nothing."""

    world: World
    actor: Creature
    trait: str
    kind: Literal["test", "attack", "maneuver", "resist", "spell"] = "test"
    target: Creature | None = None
    weapon: Item | None = None
    is_action: bool = False  # the turn's
    given: tuple[Modifier, ...] = ()  # by the rule that calls for it
    choices: Values = field(default_factory=dict)
    purpose: str = ""  # the rule that calls for it, such as a move
    magical: bool = False
    element: str = ""  # such as fire
    maneuver: str = ""  # which one, if it is one

    @property
    def character(self) -> Character:
        assert isinstance(self.actor, Character)
        return self.actor

    @property
    def group(self) -> str:
        return GROUP_OF[self.trait]

    @property
    def attacks(self) -> bool:
        return self.kind == "attack"

    @property
    def shoots(self) -> bool:
        return bool(self.weapon and weapon_of(self.weapon).reach == "shot")

    @property
    def deals(self) -> DamageType:
        source = self.actor if isinstance(self.actor, Foe) else self.weapon
        return source.deals if source else "magical" if self.magical else "physical"

    def chose(self, name: str) -> int:
        return int(self.choices.get(name) or 0)


@dataclass
class Rolled(Passing):
    attempt: Attempt
    result: Result
    wounded: list[Creature] = field(default_factory=list)  # those whom a die got through to
    faces: Faces = ()  # of the pool, the main die first
    madness_faces: Faces = ()
    roll: Roll | None = None  # how they were read
    converted: int = 0  # successes spent on something other than the action

    @property
    def successes(self) -> int:
        return self.result.successes - self.converted

    @property
    def character(self) -> Character:
        return self.attempt.character


@dataclass
class Happening(Passing):
    """Something is happening to one creature."""

    creature: Creature
    amount: int = 0

    @property
    def character(self) -> Character:
        assert isinstance(self.creature, Character)
        return self.creature


@dataclass
class Harm(Passing):
    """Damage that has got past any armor. Until the HP is taken, a handler may lower `amount`."""

    victim: Creature
    amount: int
    attempt: Attempt | None = None  # the attack behind it, if there was one
    deals: DamageType | None = None  # none: it is unavoidable
    dice_through: int = 0
    armor_spent: int = 0
    unblocked: tuple[int, ...] = ()  # the dice that more armor could block, the largest first


@dataclass
class Crossing(Passing):
    """A creature goes from one zone into another."""

    creature: Creature
    left: str
    entered: str
    how: Literal["walk", "push", "teleport"] = "walk"


@dataclass
class Expiry(Passing):
    holder: Creature | Zone
    lasting: Lasting


@dataclass
class Using(Passing):
    """An item that has a `kind` is used. Its cost in the turn has been paid."""

    character: Character
    item: Item
    spends: bool = True  # one of its uses, if it counts them
    test: Rolled | None = None  # the roll to which an enemy reacts, if there was one


@dataclass
class Rest(Passing):
    character: Character
    long: bool
    crafts: bool = False


@dataclass
class Affliction(Passing):
    """A status, condition or maneuver is about to land."""

    victim: Creature
    what: str
    by: Creature | None = None
    maneuver: bool = False
    main: int = 0  # of the roll behind it, if there was one


@dataclass
class Reacting(Passing):
    """A foe's turn: its reaction, or its move at the round's end."""

    foe: Foe
    main: int
    choices: Values = field(default_factory=dict)
    dice: int = 0  # that it could attack with; known only until its actions are taken
    actions: int = 0  # that the roll allows it; known as long
    stand_in: bool = False  # nobody rolled, so `main` is only for its conditions


@dataclass
class Doing(Passing):
    foe: Foe
    deed: str  # one of `enemy_actions.DEEDS`


@dataclass(frozen=True)
class Intent:
    """What an effect settles about the turn that a foe is about to take. Blanks settle nothing."""

    label: str
    rule: str
    deed: str = ""  # its first action, if it can take it: one of `enemy_actions.DEEDS`
    target: str = ""  # whom it goes for
    zone: str = ""  # where it moves, if it can get there
    barred: tuple[str, ...] = ()  # deeds that it cannot take
    reaches: tuple[tuple[str, str], ...] = ()  # from this zone it can strike this creature in melee


@dataclass
class Threat(Passing):
    foe: Foe
    target: Character


@dataclass
class Aiming:
    """A foe picks on someone, and `guard` might step in."""

    world: World
    foe: Foe
    zone: str  # from which it strikes
    target: Character
    guard: Character


@dataclass
class Subject:
    """Any creature as things stand."""

    world: World
    creature: Creature


@dataclass
class Looking:
    """A seat looks at the table. Show it only what it may know."""

    world: World
    viewer: Viewer


@dataclass
class Standing:
    """A character as things stand, with nothing happening."""

    world: World
    character: Character

    def offer(self, label: str, action: str, *, form: bool = False, **args: object) -> Offer:
        id = self.character.id
        return Offer(label, action, {"character": id, **args}, sheet=id, form=form)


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
Bearing = Callable[[World, Creature, Item | None], Iterable[str]]
_ALWAYS: defaultdict[type[Creature], list[str]] = defaultdict(list)
_BEARINGS: list[Bearing] = []


def always(rule: str, *kinds: type[Creature]) -> Effect:
    """An effect that is on every character, or on every creature of these kinds."""
    for kind in kinds or (Character,):
        _ALWAYS[kind] = sorted({*_ALWAYS[kind], rule})
    return effect(rule)


def bearing(source: Bearing) -> Bearing:
    """Declare one more way in which effects come to be on a creature, such as its zone."""
    _BEARINGS.append(source)
    _BEARINGS.sort(key=lambda each: (each.__module__, each.__name__))
    return source


def effects_on(world: World, creature: Creature, weapon: Item | None = None) -> Iterator[str]:
    """Immunities come first, so that nobody pays to avert what could not land."""
    if isinstance(creature, Character):
        yield f"race.{creature.race}"
        lasting = (each.effect for each in creature.lasting)
        now = Subject(world, creature)
        ignored = effect.gather(IGNORING, lasting, now) if creature.statuses else []
        yield from (f"status.{status}" for status in creature.statuses if status not in ignored)
    elif isinstance(creature, Foe):
        yield from (f"enemy.traits/{trait}" for trait in creature.traits)
    yield from (each.effect for each in creature.lasting)
    for source in _BEARINGS:
        yield from source(world, creature, weapon)
    if isinstance(creature, Character):
        yield from (f"power.{power}" for power in creature.all_powers)
    yield from (f"condition.{name}" for name in creature.conditions)
    if weapon:
        yield weapon_of(weapon).rule
    yield from _ALWAYS[type(creature)]


def gather(
    moment: Moment[C, R], creature: Creature, context: C, weapon: Item | None = None
) -> list[R]:
    return effect.gather(moment, effects_on(context.world, creature, weapon), context)


def first(
    moment: Moment[C, R], creature: Creature, context: C, weapon: Item | None = None
) -> R | None:
    return effect.first(moment, effects_on(context.world, creature, weapon), context)


def announce(moment: Moment[C, R], context: C) -> list[R]:
    return effect.gather(moment, effect.heeding(moment), context)
