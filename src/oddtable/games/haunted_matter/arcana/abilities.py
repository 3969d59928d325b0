"""What an arcanum can be made to do, and what that costs.

What it does by itself hangs on `worn(slug)`, or on `wielded(slug)` for attacks made with it.
What its bearer chooses to do is an `Ability`, offered in one of three ways:

    burst = Ability("robe-of-smoke", "Burst the bubbles", fatigue=1, per="scene")

    @burst.button(when=lambda now: now.world.fight)    # on the sheet, as `arcana.use`
    def _burst(use: Use) -> None:
        ...                                            # ask first, if there is a choice
        if use.pay():                                  # false after a catastrophe
            ...

    boost.on_the_card("+1 die", when=in_melee)         # ticked before a roll, and paid after it;
    boost.chosen(attempt)                              # handlers of POOL and the like ask this

    if dodge.offered(play, character, "dodges"):       # a chip on a result, paid when it is tapped
        ...

Paying takes the price, counts the use, spends the charges and risks the catastrophe.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from oddtable.engine.effects import Effect
from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import Field, Values, flag
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter import limits
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.amending import regrade
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.critical import lose_critical_die
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.item_effects import when_wielded, while_worn
from oddtable.games.haunted_matter.magic.catastrophe import TRIGGER, risk_catastrophe
from oddtable.games.haunted_matter.moments import OFFERS, ROLLED
from oddtable.games.haunted_matter.powers.costs import can_afford
from oddtable.games.haunted_matter.splinters import splinter
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Item, Period, Playing, World

TABLE, INVENTED = "arcana.table", "arcana.invented"
Working = Callable[["Use"], None]
Timing = Callable[["Borne"], object]
ABILITIES: defaultdict[str, list["Ability"]] = defaultdict(list)  # by the item's kind
BUTTONS: dict["Ability", tuple[Working, Timing]] = {}


def worn(slug: str) -> Effect:
    return while_worn(f"arcana.{slug}")


def wielded(slug: str) -> Effect:
    return when_wielded(f"arcana.{slug}")


def in_use(character: Character, slug: str) -> Item | None:
    """The arcanum, if they wear or hold it and it has its magic."""
    kind = f"arcana.{slug}"
    for item in character.items.values():
        if item.kind == kind and item.equipped and not item.drained:
            return item
    return None


def abilities_in(item: Item) -> list["Ability"]:
    """One of the table's own making, however it came about, does what its description says."""
    if item.arcana and item.kind in ("", INVENTED):
        return ABILITIES[INVENTED] if item.detail else []
    return ABILITIES.get(item.kind, [])


def holds_together(
    play: Playing, character: Character, item: Item, test: Rolled | None = None
) -> bool:
    """Risk the catastrophe. With no roll to read, three dice are rolled for it."""
    broken = risk_catastrophe(play, character, TABLE, test, item)
    if broken and test and not test.result.failed:
        regrade(test, "failure", "The other dice no longer matter", TRIGGER)
    return not broken


def spend_charges(play: Playing, item: Item, charges: int = 1) -> None:
    if item.most_charges and charges:
        item.charges = max(item.charges - charges, 0)
        left = count(item.charges, "charge") if item.charges else "no charge"
        play.tell(f"{item.name} has {left} left.", item.kind, "arcana.grant")


@dataclass(frozen=True, eq=False)
class Ability:
    slug: str  # of its arcanum
    name: str  # for its button
    key: str = "use"  # tells apart the abilities of one arcanum
    fatigue: int = 0
    splinter: bool = False
    status: bool = False  # a mental one
    critical_die: bool = False
    charges: int = 1  # if the arcanum counts them; with 0 it works even when they have run out
    per: Period | Literal["fight"] | None = None  # once in each
    takes: Literal["nothing", "move", "action", "attack"] = "nothing"  # in a fight
    any_time: bool = False  # its button works out of turn too
    risky: bool = True  # it counts as a use, for a catastrophe and for the GM's limits

    def __post_init__(self) -> None:
        ABILITIES[self.rule].append(self)

    @property
    def rule(self) -> str:
        return f"arcana.{self.slug}"

    def of(self, world: World, character: Character) -> "Borne | None":
        """As this character could use it now, without collapsing."""
        items = (item for item in character.equipped if item.kind == self.rule)
        borne = (Borne(self, world, character, item) for item in items)
        return next((each for each in borne if each.affordable and not each.problem), None)

    def button(self, when: Timing = lambda _: True) -> Callable[[Working], Working]:
        def declare(working: Working) -> Working:
            BUTTONS[self] = working, when
            return working

        return declare

    def offered(self, play: Playing, character: Character, does: str, key: str = "") -> bool:
        """`key` tells apart two such offers in one action."""
        if not (borne := self.of(play.state, character)):
            return False
        label = f"{character.name} {does} ({borne.price or borne.item.name})"
        taken = play.hindsight(f"{self._field}-{character.id}-{key}", character, label)
        return taken and borne.at(play).pay()

    def on_the_card(self, does: str, when: Callable[[Attempt], object]) -> "Ability":
        @worn(self.slug).on(OFFERS)
        def offer(attempt: Attempt) -> Iterator[Field]:
            if when(attempt) and (borne := self.of(attempt.world, attempt.character)):
                price = f" ({borne.price})" if borne.price else ""
                yield flag(self._field, f"{borne.item.name}: {does}{price}", rule=self.rule)

        @worn(self.slug).on(ROLLED)
        def pay(rolled: Rolled) -> None:
            character = rolled.character
            if self.chosen(rolled.attempt) and (item := in_use(character, self.slug)):
                Use(self, rolled.world, character, item, rolled.play).pay(rolled)

        return self

    def chosen(self, attempt: Attempt) -> bool:
        return bool(attempt.chose(self._field))

    @property
    def _field(self) -> str:
        return f"arcana-{self.slug}-{self.key}"


@dataclass
class Borne:
    """One ability of one item, as things stand for whoever has it."""

    ability: Ability
    world: World
    character: Character
    item: Item

    @property
    def id(self) -> str:
        return f"{self.item.id}/{self.ability.key}"

    @property
    def name(self) -> str:
        return f"{self.item.name}: {self.ability.name}"

    @property
    def rule(self) -> str:
        return self.ability.rule

    @property
    def fatigue(self) -> int:
        return self.ability.fatigue + self.item.extra_fatigue * self.ability.risky

    @property
    def affordable(self) -> bool:
        return not self.fatigue or can_afford(self.character, self.fatigue)

    @property
    def price(self) -> str:
        parts = {
            f"{self.fatigue} fatigue": self.fatigue,
            "a splinter": self.ability.splinter,
            "a mental status": self.ability.status,
            "a critical die": self.ability.critical_die,
        }
        owed = [text for text, applies in parts.items() if applies]
        return listed(owed) if owed else ""

    @property
    def limit(self) -> str:
        per = (self.ability.risky and self.item.once_per) or self.ability.per
        return f"once per {'fight' if per == 'fight' else limits.PERIODS[per]}" if per else ""

    @property
    def used_up(self) -> bool:
        return any(limits.used(*tally) for tally in self._tallies())

    @property
    def problem(self) -> str:
        """Why it cannot be used."""
        item, ability = self.item, self.ability
        if not item.equipped:
            return f"{item.name} must be worn or held."
        if item.most_charges and item.charges < ability.charges:
            return f"{item.name} has {'too few charges' if item.charges else 'no charge'} left."
        if ability.critical_die and not self.character.critical_dice:
            return f"{self.character.name} has no critical die to give {item.name}."
        if ability.per == "fight" and not self.world.fight:
            return f"{item.name} does that only in a fight."
        return f"{item.name} does that only {self.limit}." if self.used_up else ""

    def at(self, play: Playing) -> "Use":
        return Use(self.ability, self.world, self.character, self.item, play)

    def _tallies(self) -> Iterator[tuple[Character | World, str, Period]]:
        """The table keeps count, so that handing an item on renews nothing. Rests are personal."""
        ruled = self.item.once_per if self.ability.risky else None
        for name, per in ((self.id, self.ability.per), (self.item.id, ruled)):
            if per:
                keeper = self.character if per.endswith("rest") else self.world
                yield keeper, f"{self.rule}/{name}", "scene" if per == "fight" else per


@dataclass
class Use(Borne):
    play: Playing
    test: Rolled | None = field(default=None, kw_only=True)  # the roll that an enemy reacts to

    def ask(self, *fields: Field) -> Values:
        return self.play.ask(Ask("arcanum", self.character, self.name, fields, self.rule))

    def words(self, prompt: str, hint: str = "Or say it aloud.", *, required: bool = False) -> str:
        line = Field("words", prompt, "text", "", required, hint="" if required else hint)
        return str(self.ask(line)["words"] or "")

    def tell(self, deed: str, words: str = "") -> None:
        self.play.tell(f"{self.character.name} {deed}{saying(words)}", self.rule)

    def pay(self, test: Rolled | None = None, *, more_fatigue: int = 0) -> bool:
        """False if a catastrophe destroys it. Pass the roll, if its use involved one."""
        play, character, item, ability = self.play, self.character, self.item, self.ability
        self.test = test or self.test
        if ability.risky:
            play.tell(f"{character.name} uses {item.name}.", self.rule)
        tire(play, character, self.fatigue + more_fatigue, f"for {item.name}", self.rule)
        if ability.splinter:
            splinter(play, character, self.rule)
        if ability.status:
            play.then(land_status, character, "mental")
        if ability.critical_die:
            lose_critical_die(play, character, self.rule)
        for tally in self._tallies():
            limits.note_use(*tally)
        # A weapon's charges go on its attacks.
        if item.weapon == "none" or not (test and test.attempt.weapon is item):
            spend_charges(play, item, ability.charges)
        return not ability.risky or holds_together(play, character, item, test)
