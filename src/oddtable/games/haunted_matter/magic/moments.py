"""The moments at which powers, items and zones have their say in a spell."""

from dataclasses import dataclass, field
from enum import StrEnum

from oddtable.engine.effects import Modifier, Moment
from oddtable.engine.fields import Field, Values
from oddtable.games.haunted_matter.contexts import Passing, Standing
from oddtable.games.haunted_matter.magic.aiming import ELSEWHERE, Aim
from oddtable.games.haunted_matter.magic.spells import COMPLEXITIES, base_cost, range_cost
from oddtable.games.haunted_matter.moments import gather
from oddtable.games.haunted_matter.records.magic import Spell, Working
from oddtable.games.haunted_matter.world import Character, Item, Period, World


@dataclass(frozen=True)
class Way:
    """One way in which a character can cast: a power, a scroll, an arcana."""

    rule: str  # names it as a source of magic too
    name: str
    trait: str = "arcana"
    least_level: int = 0  # in that trait
    dice: int = 0  # in place of the trait's
    successes: int = 0  # with these, nothing is rolled
    fatigue: int = 1
    devout: bool = False  # it needs a full success, and never corrupts
    once_per: Period | None = None
    only: tuple[Working, ...] = ()
    element: str = ""  # such as fire
    most_complex: int = max(COMPLEXITIES)
    spell: Spell | None = None  # the only one that it casts
    item: Item | None = None  # an arcana is destroyed by a catastrophe


class Boon(StrEnum):
    """What a modifier can change in a casting. Any other stat goes to its roll and its damage."""

    SUCCESSES = "successes"  # as good as rolled ones
    FREE_SUCCESSES = "free successes"  # they pay for parameters, and deal no damage
    FATIGUE = "casting fatigue"  # more of it
    NO_FATIGUE = "no casting fatigue"  # the way's own is waived
    ANYWHERE = "anywhere"  # range is free, and the caster picks who in an area is touched
    PARTIAL_WORKS = "partial works"  # though the way is devout


@dataclass(frozen=True)
class Casting:
    """A spell as it has been built so far."""

    world: World
    character: Character
    way: Way
    spell: Spell
    aim: Aim = ELSEWHERE
    choices: Values = field(default_factory=dict)  # from the builder's card
    main: int = 0  # none before the roll, or without one

    def chose(self, name: str) -> int:
        return int(self.choices.get(name) or 0)

    @property
    def name(self) -> str:
        return self.spell.name or "a spell"

    @property
    def cost(self) -> int:
        return base_cost(self.spell) + range_cost(self.aim.range)

    @property
    def boons(self) -> list[Modifier]:
        return gather(SHAPING, self.character, self)


class Cast(Passing):
    casting: Casting
    worked: bool


WAYS: Moment[Standing, Way] = Moment("the ways in which a character can cast")
SPELL_OFFERS: Moment[Casting, Field] = Moment("choices for the spell builder's card")
SHAPING: Moment[Casting, Modifier] = Moment("a casting's boons; the odds ask too, so only yield")
CAST: Moment[Cast, None] = Moment("a spell has been paid for and has had its effect, if any")
