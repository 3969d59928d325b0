"""The mishaps that take hold of a Grimoire, or tie the caster's life to another's."""

from copy import deepcopy

from oddtable.engine.board import STASH
from oddtable.games.action_points.body import kill
from oddtable.games.action_points.marks import (
    DAYS_PASSED,
    DIED,
    EFFECTS,
    HEALED,
    SETTLED,
    Bearer,
    bars,
    entry,
)
from oddtable.games.action_points.turns import join
from oddtable.games.action_points.world import ATTRIBUTES, Creature, Item, Mark
from oddtable.games.cairn_family.kit import stow

BOLT = Item(name="Arcane bolt", size="petty", damage="d6", ranged=True, magical=True)
YOUNGER = "mishap.23-duplicate/younger"
OLDEST = 999


def _grimoire(it: Bearer) -> Item | None:
    if not (books := it.creature.carrying("grimoire")):
        it.tell("has no Grimoire for it to take hold of.")
    return books[0] if books else None


@entry("mishap.13-grimoire-damaged")
def grimoire_damaged(it: Bearer) -> None:
    if book := _grimoire(it):
        if (bond := it.creature.mark(soul_bound.rule)) and bond.item == book.id:
            it.tell("keeps the Grimoire whole, as nothing but death can destroy it.")
        else:
            book.kind, book.name = "remains", "Ruined Grimoire"


@entry("mishap.15-soul-bound")
def soul_bound(it: Bearer) -> None:
    it.lose("willpower", it.creature.willpower // 2)
    if book := _grimoire(it):
        book.size = "petty"
        it.mark("lives and dies with the Grimoire", item=book.id)


@entry("mishap.18-fused-hand")
def fused_hand(it: Bearer) -> None:
    if (book := _grimoire(it)) and not it.creature.mark(it.effect):
        book.size = "ordinary" if book.slots else "petty"
        stow(it.play, it.creature, BOLT)
        it.mark("cannot let go", item=book.id)


bars(EFFECTS("mishap.18-fused-hand/severed"), "cast", "lost their magic with their hand")


def _holders(it: Bearer) -> list[dict[str, Item]]:
    world = it.play.state
    return [c.items for c in world.creatures] + [store.items for store in world.stores.values()]


@soul_bound.on(SETTLED)
def _live_by_the_book(it: Bearer) -> None:
    bond = it.creature.mark(it.effect)
    if bond and not any(bond.item in items for items in _holders(it)):
        it.play.forbid(f"Destroying that Grimoire would kill {it.creature.name}.", it.rule)
        kill(it.play, it.creature, "dies with their Grimoire", it.rule)
        bond.healed = True


@soul_bound.on(DIED)
def _crumble(it: Bearer) -> None:
    if bond := it.creature.mark(it.effect):
        bond.healed = True
        if any(items.pop(bond.item, None) for items in _holders(it)):
            it.tell("takes the Grimoire with them: it falls to dust.")


@fused_hand.on(SETTLED)
def _hold_fast(it: Bearer) -> None:
    who = it.creature
    if (bond := who.mark(it.effect)) and bond.item not in who.items:
        it.play.forbid(f"{who.name} cannot part with the Grimoire and keep the hand.", it.rule)
        who.marks.remove(bond)
        who.items = {id: item for id, item in who.items.items() if item.name != BOLT.name}
        it.mark("the hand is gone, and all magic with it", "/severed")
        it.tell("loses the hand, and will never cast again.")


@entry("mishap.23-duplicate")
def duplicate(it: Bearer) -> None:
    """The twin has a sheet of its own on the same phone, and starts with no gear."""
    play, who = it.play, it.creature
    if who.mark(it.effect) or who.mark(YOUNGER):
        return
    twin = deepcopy(who)
    twin.id, twin.name = play.new_id("character"), f"{who.name[:100]}'s twin"
    twin.items, twin.coins, twin.held, twin.last = {}, 0, [], None
    twin.marks = [mark for mark in twin.marks if not mark.item]
    play.state.characters[twin.id] = twin
    it.mark("a year older each day", remedy="aid", twin=twin.id, twin_age=who.age)
    Bearer(play, twin, it.rule).mark("a year younger each day", "/younger", twin=who.id)
    join(play, twin)


def _bond(it: Bearer) -> Mark:
    """Healed or not, since the cure needs it too."""
    return next(mark for mark in reversed(it.creature.marks) if mark.effect == it.effect)


def _twin(it: Bearer) -> Creature | None:
    return it.play.state.characters.get(_bond(it).twin)


@duplicate.on(DAYS_PASSED)
@EFFECTS(YOUNGER).on(DAYS_PASSED)
def _drift_apart(it: Bearer) -> None:
    who, years = it.creature, -it.days if it.effect == YOUNGER else it.days
    who.age = max(min(who.age + years, OLDEST), 0)
    it.tell(f"is now {who.age} years old.")


@duplicate.on(DIED)
@EFFECTS(YOUNGER).on(DIED)
def _die_together(it: Bearer) -> None:
    if (twin := _twin(it)) and twin.state != "dead":
        kill(it.play, twin, f"dies with {it.creature.name}", it.rule)


@duplicate.on(HEALED)
def _reunite(it: Bearer) -> None:
    world, who = it.play.state, it.creature
    if twin := _twin(it):
        del world.characters[twin.id]
        world.stores[STASH].items |= twin.items
        who.coins, who.age = who.coins + twin.coins, _bond(it).twin_age
        it.tell("is one person again. Whatever the twin carried is in the stash.")
    for attribute in ATTRIBUTES:
        it.grow(attribute, 6, current_too=True)
