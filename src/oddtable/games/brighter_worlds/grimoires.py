"""Getting magic into a Grimoire: finding it, writing it, copying it and inventing it."""

from copy import deepcopy
from typing import Annotated

from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope
from oddtable.errors import BadInput, NotNow
from oddtable.games.brighter_worlds.clock import pass_time
from oddtable.games.brighter_worlds.homebrew_shelves import MAGIC_SHELF
from oddtable.games.brighter_worlds.inventory import carried, settle, use_up
from oddtable.games.brighter_worlds.picks import Own, Spent, action
from oddtable.games.brighter_worlds.saves import make_save
from oddtable.games.brighter_worlds.tables import callings
from oddtable.games.brighter_worlds.world import Creature, Item, Magic, Playing, World
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.records import DAY, HOUR
from oddtable.games.cairn_family.time import span


def _books(scope: picks.Anywhere) -> list[Item]:
    return [item for item in picks.carried(scope) if item.kind in ("grimoire", "scroll")]


def _sources(scope: picks.Anywhere) -> list[Item]:
    """Copying erases the original, so a player copies only from their own things or the baggage."""
    holders = [*picks.own_characters(scope), *scope.state.stores.values()]
    items = [item for each in holders for item in each.items.values()]
    return [item for item in items if item.magic and item is not scope.chosen.get("book")]


def _pages(scope: picks.Anywhere) -> list[Magic]:
    return [magic for item in _sources(scope) for magic in item.magic.values()]


Book = Annotated[
    Item, Pick(_books), Label("Into", hint="A Grimoire or a blank scroll, from its gear")
]
Written = Annotated[Values, Edit(Magic)]


def inscribe(play: Playing, book: Item, magic: Magic) -> None:
    if book.kind == "scroll" and book.magic:
        play.forbid("A scroll holds one piece of magic.", "magic.grimoire")
    magic = deepcopy(magic)
    magic.id, magic.damage = play.new_id("magic"), magic.damage and str(read_damage(magic.damage))
    book.magic[magic.id] = magic
    play.tell(f"{magic.name} is written in {book.name}.", "magic.grimoire")


def may_read(world: World, character: Creature, magic: Magic) -> bool:
    """A teacher's lesson is kept as an ability that bears the magic's name."""
    if not magic.calling or magic.name in character.foreground:
        return True
    known = callings(world)
    own = [known[id].name.casefold() for id in character.callings if id in known]
    return magic.calling.casefold() in own


def check_calling(play: Playing, character: Creature, magic: Magic) -> None:
    if not may_read(play.state, character, magic):
        reason = f"{magic.name} belongs to the {magic.calling}: it takes a teacher or a source."
        play.forbid(reason, "magic.calling-magic")
        character.foreground.append(magic.name)


def spend(play: Playing, character: Creature, components: list[Item] | None, rule: str) -> None:
    for item in components or ():
        play.tell(f"Used up: {use_up(character.items, item)}.", rule)
    settle(play, character)


def _magic(details: Values) -> Magic:
    if not details.get("name"):
        raise BadInput("The magic needs a name.")
    return Magic(**details)


@action("magic.add", "Add a ready spell or ritual", rule="magic.grimoire")
def add(
    play: Playing,
    character: Own,
    book: Book,
    magic: Annotated[Magic, Pick(MAGIC_SHELF.choices), Label("Magic")],
) -> None:
    """From oddtable's own short list, or this table's, into a Grimoire or a blank scroll."""
    inscribe(play, book, magic)


@action("magic.write", "Write a spell or ritual", rule="magic.design-advice")
def write(play: Playing, character: Own, book: Book, details: Written) -> None:
    """One from the game's book, or of your own."""
    inscribe(play, book, _magic(details))


@action("magic.copy", "Copy magic into a Grimoire", rule="magic.copy-spell")
def copy(
    play: Playing,
    character: Own,
    book: Book,
    magic: Annotated[Magic, Pick(_pages), Label("Magic")],
) -> None:
    """It takes an hour and fine ink, and leaves the original blank."""
    rule = "magic.copy-spell"
    if play.state.fight:
        raise NotNow("End the fight first.")
    check_calling(play, character, magic)
    if not (ink := carried(character, "ink")):
        play.forbid(f"{character.name} has no fine pens and ink.", rule)
    for source in _sources(Scope(play.state, play.viewer)):
        if source.magic.pop(magic.id, None):
            play.tell(f"After an hour's copying, {magic.name} fades from {source.name}.", rule)
    inscribe(play, book, magic)
    spend(play, character, [ink] if ink else [], rule)
    pass_time(play, HOUR)


@action("magic.research", "Invent a spell or ritual", who="gm", rule="magic.research")
def research(
    play: Playing,
    character: Own,
    book: Book,
    details: Written,
    days: Annotated[int, Label("Days of work", 1, 365)] = 7,
    place: Annotated[str, Label("Where it must be done")] = "",
    components: Spent | None = None,
    risky: Annotated[bool, Label("It takes a WIL Save")] = True,
) -> None:
    """The time and the ingredients are spent even if it fails."""
    magic, rule = _magic(details), "magic.research"
    if magic.damage:
        read_damage(magic.damage)
    where = f" at {place}" if place else ""
    play.tell(f"{character.name} works on {magic.name}{where} for {span(days * DAY)}.", rule)
    title = f"{character.name} saves with WIL to spark {magic.name}"
    outcome = make_save(play, character, "willpower", title, rule) if risky else "win"
    if outcome == "lose":
        play.tell("The work comes to nothing.", rule)
    else:
        inscribe(play, book, magic)
    if outcome == "tie" and character.last_save:
        character.last_save.cost_open = True
    spend(play, character, components, rule)
    pass_time(play, days * DAY)
