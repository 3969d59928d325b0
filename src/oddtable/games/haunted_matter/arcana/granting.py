"""How the GM hands out arcana, invents them and reins them in."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Annotated, Literal

from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter.arcana.abilities import (
    INVENTED,
    TABLE,
    Ability,
    Use,
    abilities_in,
    spend_charges,
)
from oddtable.games.haunted_matter.arcana.table import ARCANA, BY_NUMBER, Arcanum
from oddtable.games.haunted_matter.inventory import give, in_the_way
from oddtable.games.haunted_matter.item_effects import GAINED, Handling, set_equipped
from oddtable.games.haunted_matter.limits import PERIODS
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.picks import Living, Own, action, stage
from oddtable.games.haunted_matter.records.items import WornOn
from oddtable.games.haunted_matter.tables import GEAR, POWERS, Gear
from oddtable.games.haunted_matter.world import Character, Item, Period, Playing, World

GRANT, WEARING = "arcana.grant", "arcana.wearing"


def _arcana(scope: Scope[World]) -> Iterable[Item]:
    character = scope.chosen.get("character")
    return (item for item in character.items.values() if item.arcana) if character else ()


Owned = Annotated[Item, Pick(_arcana), Label("Arcanum")]
Charges = Annotated[int, Label("Charges", 0, 20, hint="With 0 it never runs out.")]
Limit = Annotated[Literal["no-limit"] | Period, Label("Once per")]
Price = Annotated[int, Label("Fatigue for each use", 0, 5)]


def _at_random(play: Playing) -> Arcanum:
    face = play.die("arcanum", None, "Which arcanum?", len(BY_NUMBER))
    play.why(f"{face} on the table of arcana", TABLE)
    return BY_NUMBER[face]


def bestow(play: Playing, character: Character, item: Item) -> None:
    play.tell(f"{character.name} gains an arcanum: {item.name}.", GRANT, item.kind)
    give(play, character, item)
    if clashing := [each.name for each in in_the_way(play.state, character, item)]:
        play.why(f"It stays in the pack, as there is no room beside {listed(clashing)}", WEARING)


@action("arcana.grant", "Grant an arcanum", who="gm", rule=GRANT)
def grant(
    play: Playing,
    character: Living,
    arcanum: Annotated[
        Arcanum | None,
        Pick(lambda _: sorted(ARCANA.values(), key=lambda each: each.name)),
        Label("Arcanum", hint="Name none to roll a d100."),
    ] = None,
) -> None:
    """One of the book's hundred, by name or by chance."""
    bestow(play, character, (arcanum or _at_random(play)).make())


def _ask_for_its_form(gained: Handling) -> None:
    if not gained.item.variant:
        gained.play.fork(pick_variant, gained.character, gained.item.id)


for _arcanum in ARCANA.values():
    if _arcanum.variants:
        effect(_arcanum.rule).on(GAINED)(_ask_for_its_form)


@stage("arcana.variant")
def pick_variant(play: Playing, character: Own, item: str) -> None:
    if not (thing := character.items.get(item)) or thing.variant:
        return
    arcanum = ARCANA[thing.kind.removeprefix("arcana.")]
    among = [Option(name, name.capitalize()) for name in arcanum.variants]
    variant = play.choose("variant", character, f"What form has {thing.name}?", among, WEARING)
    arcanum.shape(thing, variant)
    play.tell(f"{character.name} takes {thing.name} in this form: {variant}.", WEARING)
    set_equipped(play, character, thing, not in_the_way(play.state, character, thing))


def _arms(_: Scope[World]) -> Iterable[Gear]:
    return (each for each in GEAR.values() if each.group in ("Weapons", "Armor"))


@action("arcana.invent", "Invent an arcanum", who="gm", rule=GRANT)
def invent(
    play: Playing,
    character: Living,
    name: Annotated[str, Label("Name")],
    does: Annotated[str, Label("What using it does")] = "",
    like: Annotated[Gear | None, Pick(_arms), Label("Has the figures of")] = None,
    worn_on: Annotated[WornOn | None, Label("Worn on")] = None,
    fatigue: Price = 0,
    charges: Charges = 0,
    per: Limit = "no-limit",
    power: Annotated[str | None, Pick(lambda _: POWERS.values()), Label("Grants a power")] = None,
) -> None:
    """A weapon, armor or any other thing, with a use of its own or a power that it grants."""
    item = deepcopy(like.item) if like else Item(name)
    item.name, item.arcana, item.kind, item.detail = name, True, INVENTED, does
    item.worn_on, item.grants = [worn_on] if worn_on else [], [power] if power else []
    _rein_in(item, charges, per, fatigue)
    bestow(play, character, item)


@Ability("invented", "Use").button()
def _as_described(use: Use) -> None:
    if use.pay():
        use.play.tell(f"{use.item.name}: {use.item.detail}", use.rule)


def _rein_in(item: Item, charges: int, per: Limit, fatigue: int) -> None:
    item.charges = item.most_charges = charges
    item.once_per, item.extra_fatigue = None if per == "no-limit" else per, fatigue


@action("arcana.limit", "Limit an arcanum", who="gm", rule=GRANT)
def limit(
    play: Playing,
    character: Living,
    item: Owned,
    charges: Annotated[
        int | None, Label("Charges", 0, 20, hint="Blank keeps them. With 0 it never runs out.")
    ] = None,
    per: Limit = "no-limit",
    fatigue: Annotated[int, Label("Extra fatigue for each use", 0, 5)] = 0,
) -> None:
    """Weaken one that is too strong, in place of any earlier ruling.

    A weapon spends a charge on each attack.
    """
    if (fatigue or per != "no-limit") and not any(e.risky for e in abilities_in(item)):
        raise BadInput(f"{item.name} works by itself, so only charges can limit it.")
    left = item.charges if charges is None else charges
    _rein_in(item, item.most_charges if charges is None else charges, per, fatigue)
    item.charges = left
    terms = [count(item.most_charges, "charge") if item.most_charges else "no count of charges"]
    terms += [f"one use per {PERIODS[item.once_per]}"] if item.once_per else []
    terms += [f"an extra price of {fatigue} fatigue"] if fatigue else []
    play.tell(f"{character.name}'s {item.name} now has {listed(terms)}.", GRANT)


@action("arcana.recharge", "Recharge an arcanum", who="gm", rule=GRANT)
def recharge(
    play: Playing,
    character: Living,
    item: Owned,
    charges: Annotated[int, Label("Charges", 1, 20)] = 1,
) -> None:
    """Up to as many as it holds."""
    if item.charges >= item.most_charges:
        raise NotNow(f"{item.name} is not short of charges.")
    item.charges = min(item.charges + charges, item.most_charges)
    play.tell(f"{item.name} is recharged to {item.charges} of {item.most_charges}.", GRANT)


@action("arcana.spend", rule=GRANT)
def spend(play: Playing, character: Own, item: Owned) -> None:
    """For one that works by itself, whenever the GM counts that as a use."""
    if not item.charges:
        raise NotNow(f"{item.name} has no charge to spend.")
    spend_charges(play, item)
