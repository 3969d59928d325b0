"""Using arcana from the sheet, and the part of the sheet that shows them."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.arcana.abilities import (
    BUTTONS,
    TABLE,
    Borne,
    abilities_in,
    holds_together,
    spend_charges,
)
from oddtable.games.haunted_matter.contexts import Rolled, Standing
from oddtable.games.haunted_matter.inventory import hands_for, require_touch
from oddtable.games.haunted_matter.moments import ATTACKED, ROLLED, SECTIONS, always
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.rolling import Test
from oddtable.games.haunted_matter.turns import (
    due,
    finish,
    finish_after,
    lingers,
    require_standing,
    take_action,
    take_moves,
    take_turn,
)
from oddtable.games.haunted_matter.world import Character, Item, Playing, World

_arcana = always(TABLE, needs=Need.MARVELS)


def abilities_of(world: World, character: Character, item: Item) -> list[Borne]:
    return [Borne(each, world, character, item) for each in abilities_in(item)]


def _with_buttons(scope: Scope[World]) -> Iterable[Borne]:
    character = scope.chosen.get("character")
    for item in character.items.values() if character else ():
        assert character
        yield from (e for e in abilities_of(scope.state, character, item) if e.ability in BUTTONS)


@action("arcana.use", "Use an arcanum", rule=TABLE)
def use_arcanum(
    play: Playing, character: Own, ability: Annotated[Borne, Pick(_with_buttons), Label("What")]
) -> None:
    """In a fight, on your own turn. Its first use in a scene risks a catastrophe."""
    use, takes = ability.at(play), ability.ability.takes
    working, applies = BUTTONS[use.ability]
    if use.problem:
        play.forbid(use.problem, use.rule)
    if not applies(use):
        raise NotNow(f"This is not the moment for that ({use.name}).")
    ends_turn = takes in ("action", "attack")
    if ends_turn and use.ability.risky:
        require_touch(play, character)
    if takes == "move":
        ends_turn = take_moves(play, character)
    elif ends_turn:
        take_action(play, character, "attack" if takes == "attack" else "deed")
    elif use.ability.any_time or lingers(character):
        require_standing(play, character)
    else:
        take_turn(play, character)
    working(use)
    if ends_turn and isinstance(use.test, Test):
        finish_after(use.test)
    elif ends_turn:
        finish(play, character)


def _applies_now(borne: Borne) -> bool:
    world, character, ability = borne.world, borne.character, borne.ability
    if ability not in BUTTONS or borne.problem or not character.standing:
        return False
    if ability.takes in ("action", "attack"):
        free = freebies.held_for(character, "attack" if ability.takes == "attack" else "deed")
        timely = bool(character in due(world) or free)
    else:
        its_turn = character.in_turn or lingers(character) or character in due(world)
        timely = ability.any_time or its_turn
    return bool((timely or not world.fight) and BUTTONS[ability][1](borne))


def _button(now: Standing, borne: Borne) -> Offer:
    price = f" ({borne.price})" if borne.price else ""
    return now.offer(borne.ability.name + price, "arcana.use", ability=borne.id)


def _row(now: Standing, item: Item) -> Row:
    abilities = abilities_of(now.world, now.character, item)
    notes = [
        item.variant,
        "" if item.equipped else "put away",
        f"charges: {item.charges}/{item.most_charges}" if item.most_charges else "",
        *(f"{e.limit}: {'used' if e.used_up else 'ready'}" for e in abilities if e.limit),
        item.detail,
    ]
    offers = [_button(now, each) for each in abilities if _applies_now(each)]
    if not item.equipped:
        label = "Wield" if hands_for(item) else "Wear"
        offers.append(now.offer(label, "item.equip", item=item.id))
    elif item.charges and item.weapon == "none" and not abilities:
        offers.append(now.offer("Spend a charge", "arcana.spend", item=item.id))
    return Row(item.name, " · ".join(dict.fromkeys(filter(None, notes))), item.kind, offers=offers)


@_arcana.on(SECTIONS)
def _section(now: Standing) -> Iterator[Panel]:
    if items := [item for item in now.character.items.values() if item.arcana]:
        status = items[0].name if len(items) == 1 else str(len(items))
        rows = [_row(now, item) for item in items]
        yield Panel("arcana", "Arcana", status=status, rows=rows, folded=True)


@_arcana.on(ROLLED)
def _attacking_is_a_use(rolled: Rolled) -> None:
    weapon = rolled.attempt.weapon
    if weapon and weapon.arcana and not weapon.drained:
        holds_together(rolled.play, rolled.character, weapon, rolled)


@_arcana.on(ATTACKED)
def _attacking_takes_a_charge(rolled: Rolled) -> None:
    weapon = rolled.attempt.weapon
    if weapon and weapon.arcana and weapon.charges:
        spend_charges(rolled.play, weapon)
