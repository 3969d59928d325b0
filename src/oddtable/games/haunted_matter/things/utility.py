"""The utility items that have rules of their own."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.audience import GM
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, flag
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Rolled, Standing, Using
from oddtable.games.haunted_matter.inventory import give, use_up
from oddtable.games.haunted_matter.item_effects import of_kind, while_carried
from oddtable.games.haunted_matter.moments import OFFERS, POOL, ROLLED, USING, always, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import AT_PEACE, Own, action
from oddtable.games.haunted_matter.rolling import conclude, make_test
from oddtable.games.haunted_matter.scenes.traps import DISARM, UNFIT, for_locks
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.things.catalogue import NOTE
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.world import Character, Item, Playing

TOOLS, LOCKPICKS, WRITING = "item.toolkit", "item.lockpicks", "item.writing-kit"
QUIVER, MOST_SHOTS = "item.utility-list/quiver", 999
Words = Annotated[str, Label("What you write", prose=True)]

crowbar = while_carried("item.crowbar")
crowbar.gives(POOL, Stat.DICE, 1, "with a crowbar", lambda a: a.chose("crowbar"))


@crowbar.on(OFFERS)
def _offer_to_lever(attempt: Attempt) -> Iterator[Field]:
    if attempt.trait == "athletics" and attempt.kind == "test":
        yield flag("crowbar", "Lever something heavy: +1 die", rule=crowbar.rule)


def _counted_off(kind: str, *traits: str, always_for: tuple[str, ...]) -> None:
    """A kit loses a use to each test that needs it. Where that is not sure, the card asks."""
    kit, name = while_carried(kind), kind.partition(".")[2]

    def is_needed(attempt: Attempt) -> bool:
        return attempt.trait in traits and attempt.purpose.startswith(always_for)

    @kit.on(OFFERS)
    def _offer(attempt: Attempt) -> Iterator[Field]:
        item = of_kind(attempt.character, kind)
        if item and attempt.trait in traits and attempt.kind == "test" and not is_needed(attempt):
            yield flag(name, f"It takes {item.name}: {item.uses} left", rule=kind)

    @kit.on(ROLLED)
    def _spend(rolled: Rolled) -> None:
        item = of_kind(rolled.character, kind)
        if item and (rolled.attempt.chose(name) or is_needed(rolled.attempt)):
            use_up(rolled.play, rolled.character, item, kind)


_counted_off(TOOLS, "technology", always_for=("craft.",))
_counted_off(LOCKPICKS, "sleight-of-hand", "technology", always_for=(LOCKPICKS, DISARM))


_no_picks = always(f"{LOCKPICKS}/lacking", needs=Need.PEOPLE)
_no_picks.gives(POOL, Stat.DICE, -1, "with no lockpicks", lambda a: a.chose("making-do"))


@_no_picks.on(UNFIT)
def _lacks_lockpicks(now: Standing) -> Iterator[Line]:
    if not of_kind(now.character, LOCKPICKS):
        yield Line(f"{now.character.name} has no lockpicks.", (LOCKPICKS,))


@_no_picks.on(OFFERS)
def _offer_to_make_do(attempt: Attempt) -> Iterator[Field]:
    """A trap that a search turns up must be faced, whatever is in the pack."""
    if attempt.purpose in (DISARM, LOCKPICKS) and not of_kind(attempt.character, LOCKPICKS):
        yield flag("making-do", "No lockpicks: −1 die", owner=GM, rule=LOCKPICKS)


@action("item.pick-lock", "Pick a lock", when=AT_PEACE, rule=LOCKPICKS)
def pick_lock(play: Playing, character: Own) -> None:
    """With the better of sleight of hand and technology. It takes a lockpick."""
    require_standing(play, character)
    if not of_kind(character, LOCKPICKS):
        play.forbid(f"{character.name} has no lockpicks.", LOCKPICKS)
    attempt = Attempt(play.state, character, for_locks(character))
    test = make_test(play, attempt, f"{character.name} picks a lock", LOCKPICKS)
    assert character.last
    character.last.cost_open = not test.result.full
    conclude(test)


@effect(QUIVER).on(USING)
def _restock(using: Using) -> None:
    play, character, quiver = using.play, using.character, using.item
    shooting = [each for each in character.items.values() if weapon_of(each).reach == "shot"]
    weapon = choose(play, "weapon", character, "For which weapon?", shooting)
    weapon.uses = min(weapon.uses + quiver.uses, MOST_SHOTS)
    del character.items[quiver.id]
    play.tell(f"{character.name}'s {weapon.name} has {weapon.uses} shots.", "item.utility-list")


@action("item.write", "Write a note", when=AT_PEACE, rule=WRITING)
def write(play: Playing, character: Own, words: Words) -> None:
    """It becomes an item that can be handed on, and only its holder and the GM can read it."""
    if not of_kind(character, WRITING):
        play.forbid(f"{character.name} has nothing to write with.", WRITING)
    _write(play, character, words)


@effect(WRITING).on(USING)
def _take_up_the_quill(using: Using) -> None:
    field = Field("words", "What you write", "prose", "")
    ask = Ask("note", using.character, f"{using.character.name} writes", (field,), WRITING)
    _write(using.play, using.character, using.play.ask(ask)["words"] or "A scribble")


def _write(play: Playing, character: Character, words: str) -> None:
    play.tell(f"{character.name} writes a note.", WRITING)
    give(play, character, Item("Note", size="tiny", kind=NOTE, detail=words))
