"""Adding, editing and removing creatures."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Annotated, Any, NamedTuple

from oddtable.engine.audience import GM
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope, apply_edits, labelled_fields
from oddtable.engine.play import Play
from oddtable.errors import BadInput, NotNow, unknown
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.gear import Owner
from oddtable.games.cairn_family.kit import Kit, stow
from oddtable.games.cairn_family.records import Creature, Record

Hidden = Annotated[bool, Label("Hidden from the players")]


def enter(play: Play[Any], kit: Kit, model: Creature[Any], *, hidden: bool = False) -> Any:
    """Put a copy of a creature in the world as a foe."""
    foe = deepcopy(model)
    foe.id, foe.role, foe.hidden, foe.items = play.new_id("foe"), "foe", hidden, {}
    for item in model.items.values():
        stow(play, foe, item)
    play.state.foes[foe.id] = foe
    if hidden:
        play.tell(f"{foe.name} waits, hidden.", to=GM)
    else:
        _appear(play, kit, foe)
    return foe


def _appear(play: Play[Any], kit: Kit, foe: Creature[Any]) -> None:
    # Numbered as it appears, so that a gap in the numbers betrays no hidden foe.
    taken = {each.name for each in play.state.revealed if each is not foe}
    name, number = foe.name, 1
    while foe.name in taken:
        number += 1
        foe.name = f"{name[:115]} {number}"
    play.tell(f"{foe.name} appears.")
    kit.arrive(play, foe)


class _Listing(NamedTuple):
    """An entry of the bestiary, as the GM browses it."""

    id: str
    name: str
    hint: str
    foe: Creature[Any]


def declare_clearing(kit: Kit) -> None:
    """For a game whose foes go down without dying, and so outlast the fight."""

    @kit.actions.add("foe.clear", "Clear away the beaten foes", who="gm")
    def clear(play: Play[Any]) -> None:
        """All who are dead, down or fled go, with whatever they carry."""
        if not (beaten := [each for each in play.state.revealed if not each.standing]):
            raise NotNow("No foe is beaten.")
        for each in beaten:
            del play.state.foes[each.id]
            kit.depart(play, each)
        play.tell(f"Left behind: {listed([each.name for each in beaten])}.")


def declare_roster(kit: Kit, stat_line: Callable[[Any], str]) -> None:
    """A number `x` with a labelled `max_x` beside it is kept at or under that by `adjust`."""
    action = kit.actions.add
    numbers = {each.name: each for each in labelled_fields(kit.creature) if each.kind == "number"}

    def listings(scope: Scope[Any]) -> Iterator[_Listing]:
        for each in kit.foes.choices(scope):
            numbers = stat_line(each.foe).removeprefix(f"{each.name}: ").partition("\n")[0]
            yield _Listing(each.id, each.name, f"{numbers}\n\n{each.foe.notes}", each.foe)

    @action("foe.summon", "Add foes from the bestiary", who="gm")
    def summon(
        play: Play[Any],
        beast: Annotated[_Listing, Pick(listings), Label("Foe")],
        count: Annotated[int, Label("How many", 1, 20)] = 1,
        hidden: Hidden = False,
    ) -> None:
        """Ready to fight."""
        for _ in range(count):
            enter(play, kit, beast.foe, hidden=hidden)

    @action("foe.write", "Write a foe in full", who="gm")
    def write(
        play: Play[Any],
        details: Annotated[Values, Edit(kit.creature)],
        attack: Annotated[str, Label("Its attack", hint="Add more afterwards")] = "",
        damage: Annotated[str, Label("That attack's damage")] = "d6",
    ) -> None:
        """It stays hidden until you reveal it."""
        if not details.get("name"):
            raise BadInput("The foe needs a name.")
        # Whichever of a number and its maximum is given stands for both.
        twins = {f"max_{name}": value for name, value in details.items()}
        twins |= {name.removeprefix("max_"): value for name, value in details.items()}
        known = {each.name for each in labelled_fields(kit.creature)}
        model = kit.creature(**{name: twins[name] for name in twins.keys() & known} | details)
        model.items["attack"] = kit.item(name=attack or "Attack", damage=damage, size="petty")
        enter(play, kit, model, hidden=details.get("hidden", True))

    @action("foe.reveal", "Reveal a foe", who="gm")
    def reveal(
        play: Play[Any],
        foe: Annotated[Any, Pick(lambda scope: [f for f in picks.all_foes(scope) if f.hidden])],
    ) -> None:
        """The players see it, but not its numbers."""
        foe.hidden = False
        _appear(play, kit, foe)

    @action("creature.edit", "Edit a character or a foe", who="gm")
    def edit(
        play: Play[Any], creature: Owner, details: Annotated[Values, Edit(kit.creature, "creature")]
    ) -> None:
        """Set any number outright."""
        was_hidden = creature.hidden
        if not (changed := apply_edits(creature, details)):
            raise NotNow("Nothing was changed.")
        for name in numbers.keys() & details.keys():
            if (most := f"max_{name}") in numbers and most not in details:
                setattr(creature, most, max(getattr(creature, most), details[name]))
        play.tell(f"{creature.name} changed: {', '.join(changed)}.", to=creature.numbers_audience)
        if creature.is_foe and was_hidden and not creature.hidden:
            _appear(play, kit, creature)
        kit.settle(play, creature)

    @action("character.describe", "Edit a character's name and notes")
    def describe(
        play: Play[Any],
        character: Annotated[Any, Pick(picks.own_characters), Label("Character")],
        details: Annotated[Values, Edit(_Description, "character")],
    ) -> None:
        """Who they are, in your own words."""
        character.name = details.get("name", character.name)
        character.notes = details.get("notes", character.notes)
        play.tell(f"{character.name}'s story changed.")

    @action("creature.remove", "Remove a character or a foe")
    def remove(play: Play[Any], creature: Owner) -> None:
        """As if it had never been there. The GM can undo it."""
        del (play.state.foes if creature.is_foe else play.state.characters)[creature.id]
        play.tell(f"{creature.name} is gone.", to=creature.audience)
        kit.depart(play, creature)

    @action("adjust")
    def adjust(
        play: Play[Any],
        creature: Owner,
        number: str,
        by: Annotated[int, Label("By", -9999, 9999)] = 1,
    ) -> None:
        """Up or down from whatever it is by then, so two people's nudges both count."""
        if number not in numbers:
            raise unknown("number called", number, numbers)
        label, before = numbers[number].label, getattr(creature, number)
        after = max(min(before + by, getattr(creature, f"max_{number}", label.high)), label.low)
        if after == before:
            raise NotNow(f"{creature.name}'s {label.text} can go no further that way.")
        setattr(creature, number, after)
        text = f"{creature.name}'s {label.text}: {before} → {after}."
        play.tell(text, to=creature.numbers_audience)
        kit.settle(play, creature)


class _Description(Record, kw_only=True):
    name: Annotated[str, Label("Name")]
    notes: Annotated[str, Label("Notes", prose=True, hint="Only you and the GM see them.")] = ""
