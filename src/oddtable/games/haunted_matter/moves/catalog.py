"""The shapes of content/moves.toml."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from oddtable.engine.content import Entry, load_entries
from oddtable.games.haunted_matter.records.base import Until
from oddtable.games.haunted_matter.records.moves import Grade
from oddtable.games.haunted_matter.records.society import AssetKind

Aim = Literal["sneak", "learn", "sway", "travel", "dare"]
Whether = Literal["no", "may", "yes"]  # may: the GM decides
OWN_IDEA, OVERSTEP = "own-idea", "overstep"
NARRATIVE_POINT = "move.narrative-point"


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Edge(Part, frozen=True):
    """Dice won or lost in later social tests against the same people."""

    name: str
    dice: int
    until: Until = "scene"
    once: bool = False
    party: bool = False


class Keepsake(Part, frozen=True):
    kind: AssetKind
    name: str


class Upshot(Part, frozen=True):
    """Something that comes of a move: an outcome, one of its options, or what a point buys."""

    label: str = ""
    # What it takes
    cost: int = 1  # in points, for a purchase
    most: int | None = None  # times that it can be bought
    needs: str = ""  # a circumstance
    prompt: str = ""  # what the player is asked to describe
    approval: str = ""  # what the GM is to keep in mind before agreeing
    # What it costs
    fatigue: int = 0
    strain: int = 0  # more fatigue after a partial success
    by_surplus: bool = False  # 1 more for each failure die beyond the successes
    splinter: bool = False
    status: Literal["none", "physical", "mental", "fitting"] = "none"
    clock: Whether = "no"
    reputation: Whether = "no"
    hours: int = 0
    consequence: bool = False  # the GM gives one, as for any failed roll
    # What it gives
    points: int = 0
    questions: int = 0
    for_sale: tuple[int, ...] = ()  # the fatigue for each further point
    may_lie: bool = False  # in one answer
    question: bool = False  # it is a question to the GM
    answer: str = ""  # what the GM is asked to tell
    edge: Edge | None = None
    keeps: Keepsake | None = None
    # What comes next
    chooser: Literal["player", "gm", "both"] = "player"  # both: the player suggests
    options: dict[str, "Upshot"] = {}
    becomes: Grade | None = None


class Way(Part, frozen=True):
    label: str
    dice: int = 0
    hopeless: bool = False


class Circumstance(Part, frozen=True):
    """A choice on the card of the roll. The first way is the usual one."""

    label: str
    ways: dict[str, Way]


class Limit(Part, frozen=True):
    """Who may make a move about the same thing."""

    per: Literal["scene", "session", "ever"]
    reason: str
    people: int | None = None
    again: bool = False  # the same person may
    only_after: str = ""  # the option that uses up a try, if the roll itself does not


_OWN_IDEA = Upshot("An idea of your own", prompt="What happens?", approval="It must fit the world.")


class Move(Entry, frozen=True):
    name: str
    aim: Aim
    use: str
    traits: tuple[str, ...]
    any_trait: bool = False  # others may be rolled too
    subject: str = ""  # what must be named before the roll
    limit: Limit | None = None
    unassisted: bool = False
    offerings: dict[str, str] = {}  # what is sacrificed, by trait
    authority: dict[str, int] = {}  # dice, by the rank of whoever is addressed
    circumstances: dict[str, Circumstance] = {}
    at_peace: str = ""  # why it cannot be made in a fight
    in_a_fight: bool = False  # it is worth a place on the sheet even then
    at_foes: bool = False  # its card asks which
    own_action: bool = False  # it is declared by hand
    full: Upshot = Upshot()
    partial: Upshot | None = None  # none: as for a full success
    failure: Upshot = Upshot(consequence=True)
    # Its points
    lasts: Literal["scene", "session", "ended"] = "scene"
    adds_up: bool = False  # new ones join the old
    note: str = ""
    purchases: dict[str, Upshot] = {}
    own_ideas: bool = True
    questions: tuple[str, ...] = ()
    overstep: Upshot | None = None  # what comes of buying more than they allow

    @property
    def rule(self) -> str:
        return f"move.{self.id}"

    @property
    def on_sale(self) -> dict[str, Upshot]:
        return self.purchases | ({OWN_IDEA: _OWN_IDEA} if self.own_ideas else {})

    @property
    def asks_questions(self) -> bool:
        return any(each.question for each in self.purchases.values())

    def upshot(self, path: Sequence[str]) -> Upshot:
        """A path is a grade or a purchase, and then the options taken under it."""
        roots = {"full": self.full, "partial": self.partial or self.full, "failure": self.failure}
        found = (roots | self.on_sale | {OVERSTEP: self.overstep or Upshot()})[path[0]]
        for id in path[1:]:
            found = found.options[id]
        return found


MOVES = load_entries("oddtable.games.haunted_matter", "moves.toml", Move)
