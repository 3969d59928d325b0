"""What a handler is told at each moment."""

from collections.abc import Collection
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from oddtable.dice.sources import Faces
from oddtable.engine.audience import Viewer
from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Values
from oddtable.engine.game import Offer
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


class Passing(Struct):
    """Something happens to the whole table. The contexts in which rules may act begin with this."""

    play: Playing

    if TYPE_CHECKING:

        @property
        def world(self) -> World: ...

    else:
        world = property(attrgetter("play.state"))  # read at every moment, so it is done in C


class Attempt(Struct):
    """Someone is about to try something. A foe's attack is one too, though it rolls nothing."""

    world: World
    actor: Creature
    trait: str
    kind: Literal["test", "attack", "maneuver", "resist", "spell"] = "test"
    target: Creature | None = None
    weapon: Item | None = None
    is_action: bool = False  # the turn's
    given: tuple[Modifier, ...] = ()  # by the rule that calls for it
    choices: Values = {}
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


class Rolled(Passing):
    attempt: Attempt
    result: Result
    wounded: list[Creature] = []  # those whom a die got through to
    faces: Faces = ()  # of the pool, the main die first
    madness_faces: Faces = ()
    roll: Roll | None = None  # how they were read
    converted: int = 0  # successes spent on something other than the action

    @property
    def successes(self) -> int:
        return self.result.successes - self.converted

    @property
    def character(self) -> Character:
        actor = self.attempt.actor
        assert isinstance(actor, Character)
        return actor


class Happening(Passing):
    """Something is happening to one creature."""

    creature: Creature
    amount: int = 0

    @property
    def character(self) -> Character:
        assert isinstance(self.creature, Character)
        return self.creature


class Harm(Passing):
    """Damage that has got past any armor. Until the HP is taken, a handler may lower `amount`."""

    victim: Creature
    amount: int
    attempt: Attempt | None = None  # the attack behind it, if there was one
    deals: DamageType | None = None  # none: it is unavoidable
    dice_through: int = 0
    armor_spent: int = 0
    unblocked: tuple[int, ...] = ()  # the dice that more armor could block, the largest first


class Crossing(Passing):
    """A creature goes from one zone into another."""

    creature: Creature
    left: str
    entered: str
    how: Literal["walk", "push", "teleport"] = "walk"


class Expiry(Passing):
    holder: Creature | Zone
    lasting: Lasting


class Using(Passing):
    """An item that has a `kind` is used. Its cost in the turn has been paid."""

    character: Character
    item: Item
    spends: bool = True  # one of its uses, if it counts them
    test: Rolled | None = None  # the roll to which an enemy reacts, if there was one


class Rest(Passing):
    character: Character
    long: bool
    crafts: bool = False


class Affliction(Passing):
    """A status, condition or maneuver is about to land."""

    victim: Creature
    what: str
    by: Creature | None = None
    maneuver: bool = False
    main: int = 0  # of the roll behind it, if there was one


class Reacting(Passing):
    """A foe's turn: its reaction, or its move at the round's end."""

    foe: Foe
    main: int
    choices: Values = {}
    dice: int = 0  # that it could attack with; known only until its actions are taken
    actions: int = 0  # that the roll allows it; known as long
    stand_in: bool = False  # nobody rolled, so `main` is only for its conditions


class Doing(Passing):
    foe: Foe
    deed: str  # one of `enemy_actions.DEEDS`


class Intent(Struct, frozen=True):
    """What an effect settles about the turn that a foe is about to take. Blanks settle nothing."""

    label: str
    rule: str
    deed: str = ""  # its first action, if it can take it: one of `enemy_actions.DEEDS`
    target: str = ""  # whom it goes for
    zone: str = ""  # where it moves, if it can get there
    barred: Collection[str] = ()  # deeds that it cannot take
    reaches: tuple[tuple[str, str], ...] = ()  # from this zone it can strike this creature in melee


class Threat(Passing):
    foe: Foe
    target: Character


class Aiming(Struct):
    """A foe picks on someone, and `guard` might step in."""

    world: World
    foe: Foe
    zone: str  # from which it strikes
    target: Character
    guard: Character


class Subject(Struct):
    """Any creature as things stand."""

    world: World
    creature: Creature


class Looking(Struct):
    """A seat looks at the table. Show it only what it may know."""

    world: World
    viewer: Viewer


class Standing(Struct):
    """A character as things stand, with nothing happening."""

    world: World
    character: Character

    def offer(self, label: str, action: str, *, form: bool = False, **args: object) -> Offer:
        id = self.character.id
        return Offer(label, action, {"character": id, **args}, sheet=id, form=form)
