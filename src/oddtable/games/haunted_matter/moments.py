"""The moments at which statuses, conditions, powers, races and items have their say."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeVar

from oddtable.engine.effects import Effect, Effects, Modifier, Moment
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, Values
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.words import GROUP_OF, DamageType
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Item, Playing, World

C = TypeVar("C")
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
    # How its faces are read
    PENALTY = "penalty"
    ONES_CUT = "ones cut"
    FOURS_FAIL = "fours fail"
    NO_FULL_SUCCESS = "no full success"
    SURE_SUCCESS = "sure success"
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
    # The rest
    KEEP_CRITICAL_DIE = "keep critical die"
    FATIGUE = "fatigue"
    FATIGUE_TIMES = "fatigue times"
    MOVES = "moves"
    NO_MOVE = "no move"
    NO_ACTION = "no action"


@dataclass
class Attempt:
    """Someone is about to try something. A foe's attack is one too, though it rolls nothing."""

    world: World
    actor: Creature
    trait: str
    kind: Literal["test", "attack", "maneuver", "resist"] = "test"
    target: Creature | None = None
    weapon: Item | None = None
    is_action: bool = False  # the turn's
    given: tuple[Modifier, ...] = ()  # by the rule that calls for it
    choices: Values = field(default_factory=dict)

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
        return source.deals if source else "physical"

    def chose(self, name: str) -> int:
        return int(self.choices.get(name) or 0)


@dataclass
class Rolled:
    play: Playing
    attempt: Attempt
    result: Result
    wounded: list[Creature] = field(default_factory=list)  # those whom a die got through to

    @property
    def character(self) -> Character:
        return self.attempt.character


@dataclass
class Happening:
    """Something is happening to one creature."""

    play: Playing
    creature: Creature
    amount: int = 0

    @property
    def character(self) -> Character:
        assert isinstance(self.creature, Character)
        return self.creature


@dataclass
class Affliction:
    """A status, condition or maneuver is about to land."""

    play: Playing
    victim: Creature
    what: str
    by: Creature | None = None
    maneuver: bool = False
    main: int = 0  # of the roll behind it, if there was one


@dataclass
class Reacting:
    """A foe's turn: its reaction, or its move at the round's end."""

    play: Playing
    foe: Foe
    main: int
    choices: Values = field(default_factory=dict)


@dataclass
class Aiming:
    """A foe picks on someone, and `guard` might step in."""

    world: World
    foe: Foe
    zone: str  # from which it strikes
    target: Character
    guard: Character


@dataclass
class Standing:
    """A character as things stand, with nothing happening."""

    world: World
    character: Character

    def offer(self, label: str, action: str, *, form: bool = False, **args: object) -> Offer:
        id = self.character.id
        return Offer(label, action, {"character": id, **args}, sheet=id, form=form)


OFFERS: Moment[Attempt, Field] = Moment("choices for the pool")
POOL: Moment[Attempt, Modifier] = Moment("the actor's pool")
POOL_AGAINST: Moment[Attempt, Modifier] = Moment("a pool, by its target's effects")
DEALING: Moment[Attempt, Modifier] = Moment("damage, by the attacker's effects")
TAKING: Moment[Attempt, Modifier] = Moment("damage, by the target's effects")
ARMOR: Moment[Creature, Modifier] = Moment("whether armor can be used")
CRITICAL: Moment[Character, Modifier] = Moment("a critical damage roll")
RESTING: Moment[Character, Modifier] = Moment("fatigue removed by a rest")
TIRING: Moment[Happening, Modifier] = Moment("fatigue gained")
BARRED: Moment[Happening, Line] = Moment("why the turn's action cannot be taken")
AVERTING: Moment[Affliction, Line] = Moment("why an affliction does not land")
GUARDING: Moment[Aiming, Modifier] = Moment("whether a guard takes the blow, and how well")
ON_OFFER: Moment[Standing, Offer] = Moment("the buttons on a sheet")

ROLLED: Moment[Rolled, None] = Moment("the outcome is final")
ATTACKED: Moment[Rolled, None] = Moment("a character's attack or maneuver is resolved")
AFTERMATH: Moment[Rolled, None] = Moment("both sides' damage is done")
STRUCK: Moment[Happening, None] = Moment("an attack arrives, whatever it deals")
HURT: Moment[Happening, None] = Moment("HP is lost")
EMPTIED: Moment[Happening, None] = Moment("HP drops to exactly 0")
GUARDED: Moment[Happening, None] = Moment("a guard has stepped in")
SURVIVED: Moment[Happening, None] = Moment("a critical damage roll is resolved")
TURN_START: Moment[Happening, None] = Moment("a character's turn starts")
ACTING: Moment[Happening, None] = Moment("a character takes the turn's action")
TURN_END: Moment[Happening, None] = Moment("a character's turn ends")

FOE_OFFERS: Moment[Reacting, Field] = Moment("choices for a foe's turn")
FOE_LIMITS: Moment[Reacting, Modifier] = Moment("what a foe's turn allows")
FOE_TURN_START: Moment[Reacting, None] = Moment("a foe's turn starts")
FOE_ATTACKED: Moment[Happening, None] = Moment("a foe has attacked with so many dice")
FOE_TURN_END: Moment[Reacting, None] = Moment("a foe's turn ends")

effect = Effects()
_ALWAYS: dict[type[Creature], list[str]] = {Character: [], Foe: []}


def always(rule: str, *kinds: type[Creature]) -> Effect:
    """An effect that is on every character, or on every creature of these kinds."""
    for kind in kinds or (Character,):
        _ALWAYS[kind] = sorted({*_ALWAYS[kind], rule})
    return effect(rule)


def effects_on(creature: Creature, weapon: Item | None = None) -> Iterator[str]:
    """Immunities come first, so that nobody pays to avert what could not land."""
    if isinstance(creature, Character):
        yield f"race.{creature.race}"
        yield from (f"status.{status}" for status in creature.statuses)
        yield from (f"power.{power}" for power in creature.powers)
    elif isinstance(creature, Foe):
        yield from (f"enemy.traits/{trait}" for trait in creature.traits)
    yield from (f"condition.{name}" for name in creature.conditions)
    if weapon:
        yield weapon_of(weapon).rule
    yield from _ALWAYS[type(creature)]


def gather(
    moment: Moment[C, R], creature: Creature, context: C, weapon: Item | None = None
) -> list[R]:
    return effect.gather(moment, list(effects_on(creature, weapon)), context)


def first(moment: Moment[C, R], creature: Creature, context: C) -> R | None:
    return effect.first(moment, list(effects_on(creature)), context)
