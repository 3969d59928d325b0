"""Actions that every game has, and that each declares with its own records and rules."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Annotated, Any, Literal, TypeVar

from oddtable.engine.actions import Actions
from oddtable.engine.audience import ALL, GM
from oddtable.engine.board import STASH, Store, Thing
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope, apply_edits
from oddtable.engine.play import Play
from oddtable.errors import NotNow

S = TypeVar("S")


def declare_house_rules(
    actions: Actions,
    record: type,
    apply: Callable[[Play[Any]], None] = lambda play: None,
    follow: Callable[[Play[Any], Any], None] = lambda play, before: None,
) -> None:
    """The state keeps `record` as its `house_rules`. `apply` brings the sheets in line.

    `follow`, given the record as it was, changes the house rules that hang on others.
    """

    @actions.add("house_rules", "Change the house rules", who="gm")
    def change(
        play: Play[Any], rules: Annotated[Values, Edit(record, "state.house_rules")]
    ) -> None:
        """The game's numbers, and the rules that its book calls optional."""
        before = copy(play.state.house_rules)
        if not (changed := apply_edits(play.state.house_rules, rules, with_choices=True)):
            raise NotNow("Nothing was changed.")
        play.tell(f"House rules changed: {', '.join(changed)}.")
        follow(play, before)
        apply(play)


def declare_holders(
    actions: Actions,
    carriers: Callable[[Scope[S]], Iterable[Any]],
    receive: Callable[[Play[S], Any, Any], None],
    lighten: Callable[[Play[S], Any, Any], None],
) -> None:
    """Stores, and the one action that moves an item between any two holders.

    `carriers` are the sheets with `items` that a viewer may hand things to. `receive` puts an item
    on one and applies its load; `lighten` is told once an item has left one.
    """

    def stores(scope: Scope[Any]) -> list[Store[Any]]:
        return list(scope.state.stores.values())

    def sources(scope: Scope[S]) -> list[Any]:
        held = [each for each in carriers(scope) if scope.viewer.holds(each)]
        return [each for each in (*held, *stores(scope)) if each.items]

    def contents(scope: Scope[S]) -> Iterable[Thing]:
        source = scope.chosen.get("source")
        return source.items.values() if source else ()

    def others(scope: Scope[S]) -> list[Any]:
        holders = (*carriers(scope), *stores(scope))
        return [each for each in holders if each is not scope.chosen.get("source")]

    @actions.add("item.move", "Move an item")
    def move(
        play: Play[S],
        source: Annotated[Any, Pick(sources), Label("From")],
        item: Annotated[Thing, Pick(contents), Label("Item")],
        to: Annotated[Any, Pick(others), Label("To")],
    ) -> None:
        """Between characters, hirelings, mounts, containers and the party's stash."""
        seen = all(getattr(each, "audience", ALL) == ALL for each in (source, to))
        play.tell(f"{item.name} goes from {source.name} to {to.name}.", to=ALL if seen else GM)
        del source.items[item.id]
        if not isinstance(source, Store):
            lighten(play, source, item)
        if isinstance(to, Store):
            if to.capacity and to.load + item.slots > to.capacity:
                play.forbid(
                    f"{to.name} holds {to.capacity} slots, and has no room for {item.name}."
                )
            to.items[item.id] = item
        else:
            receive(play, to, item)

    Kept = Annotated[Store[Any], Pick(stores), Label("Which")]

    @actions.add("store.add", "Add a mount, porter or container")
    def add_store(
        play: Play[Any],
        name: Annotated[str, Label("Name")],
        kind: Annotated[Literal["container", "mount", "porter"], Label("Kind")] = "container",
        capacity: Annotated[int, Label("Slots", 0, 999, "0 is no limit")] = 0,
    ) -> None:
        """Something that carries the party's things."""
        store: Store[Any] = Store(play.new_id("store"), name, kind, capacity)
        play.state.stores[store.id] = store
        play.tell(f"The party now has {name}.")

    @actions.add("store.edit", "Edit a mount, porter or container", who="gm")
    def edit_store(
        play: Play[Any], store: Kept, details: Annotated[Values, Edit(Store, "store")]
    ) -> None:
        """Change its name, or how much it holds."""
        play.tell(f"{store.name} changed: {', '.join(apply_edits(store, details)) or 'nothing'}.")

    @actions.add("store.remove", "Remove a mount, porter or container", who="gm")
    def remove_store(play: Play[Any], store: Kept) -> None:
        """What it held goes to the party's stash."""
        if store.id == STASH:
            raise NotNow("The party's stash is always there.")
        play.state.stores[STASH].items |= play.state.stores.pop(store.id).items
        play.tell(f"{store.name} is gone.")
