"""The parts of a fight: an entry of one of the four tables, and the effect that runs it."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar, get_args

from msgspec import Struct, field

from oddtable.engine.content import Entry, load_entries
from oddtable.engine.effects import Modifier, Moment
from oddtable.games.haunted_matter.contexts import Passing, Rolled
from oddtable.games.haunted_matter.moments import AFTERMATH, C, bearing, effect, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.records.prep import Encounter, FightPlan, FightTable, Timer
from oddtable.games.haunted_matter.words import ConditionName, TierName
from oddtable.games.haunted_matter.world import Creature, FoePower, Item, Playing, World

R = TypeVar("R")
Handler = Callable[[C], Iterable[R] | None]
Counted = Literal["rounds", "failures", "points", "full successes"]
TABLES: tuple[FightTable, ...] = get_args(FightTable)

# These reach only the parts of the fight that is on.
BEGUN: Moment[Passing, None] = Moment("a prepared fight's foes and map are on the table")
NAMED: Moment[Passing, None] = Moment("the GM has given a part's role to a foe, mid-fight")
NEW_ROUND: Moment[Passing, None] = Moment("a round has started, in a stage that may roll dice")


class Spec(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class TallySpec(Spec, frozen=True):
    name: str
    size: int
    set_by: Literal["goal", "limit"] | None = None  # the GM's figure, if there is one
    timer: Timer | None = None  # it is kept only under this one
    counts: tuple[Counted, ...] = ()  # by itself
    on_one: int = 0  # what a main die of 1 adds to it
    grows_on_one: int = 0  # or to its size
    fills: Literal["won", "lost", "again"] | None = None  # again: its part hears, and it restarts
    text: str = ""  # how the fight was decided
    minor: bool = False  # not shown while it is empty


class FeatSpec(Spec, frozen=True):
    """Something that a character can do only in this fight."""

    name: str
    traits: tuple[str, ...] = ()  # with none there is no roll
    free: bool = False  # it takes no action
    full: bool = False  # only a full success will do
    once: bool = False
    there: bool = False  # only in its part's zone
    aims: Literal["foe", "zone"] | None = None
    tally: str = ""
    scores: Literal["one", "points", "successes"] = "one"
    spreads: Literal["foes", "everyone"] | None = None  # in the target's zone
    damage: int = 0
    die: int = 0  # of damage
    inflicts: ConditionName | None = None
    grants: ConditionName | None = None
    edge: Literal["self", "party"] | None = None  # who has an advantage on the next roll


class ZoneSpec(Spec, frozen=True):
    name: str
    where: Literal["party", "foes", "between"]
    count: int = 1


class RoleSpec(Spec, frozen=True):
    name: str
    usually: Literal["strongest", "weakest", "nobody"] = "strongest"  # unless the GM names one
    several: bool = False
    secret: bool = False


class Outfit(Spec, frozen=True):
    """What is added to every foe."""

    traits: tuple[str, ...] = ()
    powers: tuple[FoePower, ...] = ()
    damage: int = 0
    range: int = 0
    squads: bool = False


class Part(Entry, frozen=True):
    table: FightTable
    name: str
    gist: str
    subject: str = ""  # unless the GM names it
    lead: TierName = "regular"  # of a rolled fight's foes
    waves: bool = False
    by_arms: bool = True  # beating every foe wins the fight
    routs: bool = True  # winning it ends the fighting
    needs_map: bool = False
    zone: ZoneSpec | None = None  # the zones that it marks
    role: RoleSpec | None = None  # the foes that it marks
    outfit: Outfit = field(default_factory=Outfit)
    tallies: dict[str, TallySpec] = {}
    feats: dict[str, FeatSpec] = {}

    @property
    def rule(self) -> str:
        return f"fight-type.{self.id if self.table == 'type' else f'{self.table}-table'}"

    @property
    def effect(self) -> str:
        return f"{self.rule}/{self.id}"

    def modifier(self, stat: str, amount: int, label: str) -> Modifier:
        return Modifier(stat, amount, label, self.rule)

    def on(self, moment: Moment[C, R]) -> Callable[[Handler[C, R]], Handler[C, R]]:
        """While it is in play it is on every creature, and otherwise hears not even news."""

        def attach(handler: Handler[C, R]) -> Handler[C, R]:
            needing(Need.PREPARED, self.effect).on(moment)(
                lambda now: handler(now) if in_play(now.world, self) else None
            )
            return handler

        return attach

    def gives(
        self,
        moment: Moment[C, Modifier],
        stat: str,
        amount: int,
        label: str,
        when: Callable[[C], object],
    ) -> None:
        self.on(moment)(lambda now: [self.modifier(stat, amount, label)] if when(now) else [])

    def on_main(self, *faces: int) -> Callable[[Callable[[Rolled], None]], None]:
        """After an action's roll with such a main die, once both sides' damage is done."""

        def attach(handler: Callable[[Rolled], None]) -> None:
            @self.on(AFTERMATH)
            def _if_it_shows(rolled: Rolled) -> None:
                if rolled.attempt.is_action and rolled.result.main in faces:
                    handler(rolled)

        return attach


PARTS = load_entries("oddtable.games.haunted_matter", "fights.toml", Part)


def entries_of(table: FightTable) -> list[Part]:
    return [part for part in PARTS.values() if part.table == table]


def parts_of(plan: FightPlan) -> list[Part]:
    return [PARTS[id] for table in TABLES if (id := plan.parts.get(table, "")) in PARTS]


def in_play(world: World, part: Part) -> bool:
    """A type is done with once the fight is decided. The rest last while the fighting does."""
    encounter = world.prep.encounter
    if not (encounter and world.fight and encounter.plan.parts.get(part.table) == part.id):
        return False
    return not (part.table == "type" and encounter.outcome)


def parts_in_play(world: World) -> list[Part]:
    encounter = world.prep.encounter
    return [part for part in parts_of(encounter.plan) if in_play(world, part)] if encounter else []


def encounter_of(world: World) -> Encounter:
    assert world.prep.encounter
    return world.prep.encounter


def tell_parts(play: Playing, moment: Moment[Passing, None]) -> None:
    """The type hears last, so that it finds the field as the other parts have left it."""
    parts = reversed(parts_in_play(play.state))
    effect.gather(moment, [part.effect for part in parts], Passing(play))


@bearing(Need.PREPARED, "")
def _in_this_fight(world: World, creature: Creature, _: Item | None) -> list[str]:
    return [part.effect for part in parts_in_play(world)] if world.prep.encounter else []
