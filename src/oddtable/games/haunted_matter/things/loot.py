"""The loot table, and where its finds go."""

from functools import cache
from typing import Annotated, NamedTuple

from msgspec import Struct

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice, Hand
from oddtable.engine.fields import Option, flag
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask, Chances, Preview, chances
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.picks import Living, Own, action, stage
from oddtable.games.haunted_matter.scenes.finds import FOUND, LOOT, Find
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.tables import GEAR, Gear
from oddtable.games.haunted_matter.things.catalogue import (
    MEDICAL,
    UTILITY,
    fresh,
    in_group,
    utility_items,
)
from oddtable.games.haunted_matter.world import Character, Playing

TABLE, RICH, KINDS = "loot.table", "scenario.valuable-find", "loot.kinds"


class Row(NamedTuple):
    highest: int  # on the d100
    name: str
    gear: str  # the id of one thing, or the group that has a die of its own

    @property
    def tone(self) -> str:
        """Common, rare or very rare."""
        return "mixed" if self.highest <= 62 else "good" if self.highest <= 82 else "best"

    @property
    def things(self) -> list[Gear]:
        return [GEAR[self.gear]] if self.gear in GEAR else in_group(self.gear)


ROWS = (
    Row(20, "Utility item", UTILITY),
    Row(32, "Medical item", MEDICAL),
    Row(42, "Resource", "resource"),
    Row(52, "Material", "material"),
    Row(62, "Component", "component"),
    Row(66, "Energy orb", "energy-orb"),
    Row(72, "Decoction", "Decoctions"),
    Row(78, "Treasure", "treasure"),
    Row(82, "Tactical item", "Tactical items"),
    Row(85, "Elixir", "Elixirs"),
    Row(88, "Device", "Devices"),
    Row(90, "Wonder of Jaruga", "Wonders"),
    Row(92, "Scroll", "scroll"),
    Row(94, "Dream Crystal", "dream-crystal"),
    Row(96, "Relic", "relic"),
    Row(98, "Blood of the Earth", "blood-of-the-earth"),
    Row(100, "Arcana", "Arcana"),
)


class LootDice(Struct, frozen=True):
    dice: int

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (Hand(self.dice, 100),)

    def read(self, dice: Dice) -> int:
        return max(dice.roll(self.dice, 100))


def row_of(number: int) -> Row:
    return next(each for each in ROWS if number <= each.highest)


@cache
def _chances(cast: LootDice) -> Chances:
    by_row = dict(odds(cast.read).map(row_of))
    return chances("The find", ((each.name, by_row[each], each.tone) for each in ROWS))


def find_loot(play: Playing, character: Character, rich: bool = False) -> None:
    """Put one roll on the table to a character. It holds nothing else up."""
    play.fork(roll_loot, character, rich, play.new_id("find"))


@effect(TABLE).on(FOUND)
def _roll_for_it(find: Find) -> None:
    for _ in range(find.amount if find.kind == LOOT else 0):
        find_loot(find.play, find.character)


@action("loot.call", "Call for a loot roll", who="gm", rule=TABLE)
def call(
    play: Playing,
    character: Living,
    times: Annotated[int, Label("Finds", 1, 9)] = 1,
    rich: Annotated[bool, Label("A valuable find", hint="The higher of two rolls")] = False,
) -> None:
    """A d100 for the kind of thing, and then a die for which one."""
    play.tell(f"{character.name} finds something{' valuable' if rich else ''}.")
    for _ in range(times):
        find_loot(play, character, rich)


@stage("loot.roll")
def roll_loot(play: Playing, character: Own, rich: bool, find: str) -> None:
    """`find` only tells apart the rolls that wait together."""
    cast, title = LootDice(1 + rich), f"{character.name} rolls for loot"
    stash = flag("stash", "It goes to the party's stash")
    ask = Ask("loot", character, title, (stash,), TABLE, lambda _: Preview((), (_chances(cast),)))
    thrown = play.throw(ask, lambda _: cast)
    row = row_of(thrown.result)
    play.tell(f"{title}: {thrown.result}, {row.name}.", TABLE)
    if rich:
        play.why(f"The higher of {' and '.join(map(str, thrown.faces))}", RICH)
    play.then(identify, character, thrown.result, thrown.choices["stash"])


@stage("loot.identify")
def identify(
    play: Playing, character: Own, number: Annotated[int, Label("d100", 1, 100)], stash: bool
) -> None:
    row = row_of(number)
    things, gear, rule = row.things, None, TABLE
    if row.gear == UTILITY:
        rule, among = "item.utility-list", [Option(each.id, each.name) for each in utility_items()]
        among.insert(0, Option("roll", "Let a d20 decide"))
        gear = GEAR.get(play.choose("which", character, "Which utility item?", among, rule))
    item = fresh(gear or at_random(play, character, things, TABLE))
    half_a_slot = item.purpose == "treasure" or item.kind.startswith("loot.")
    play.tell(f"{character.name} finds: {item.name}.", KINDS if half_a_slot else rule)
    if stash := stash or character.state == "dead":
        play.tell(f"{item.name} goes to the party's stash.")
    hand_to(play, None if stash else character, item)


def at_random(play: Playing, character: Character, things: list[Gear], rule: str) -> Gear:
    """By a die with a side for each, in the book's order."""
    if len(things) == 1:
        return things[0]
    face = play.die("which-one", character, f"Which of the {things[0].group.lower()}?", len(things))
    play.why(f"{face} on the d{len(things)} of {things[0].group.lower()}", rule)
    return things[face - 1]
