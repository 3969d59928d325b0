"""Fatigue, and the slots that it takes from HP and gear."""

from math import prod
from typing import Annotated

from oddtable.engine.effects import Modifier, Moment, having, total
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, Option
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.contexts import Happening, Subject
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.madness import madden, trauma
from oddtable.games.haunted_matter.moments import CRITICAL, POOL, TIRING, always, gather
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Dropped, Item, Mortal, Playing, World

WEARY_AT = 6
Amount = Annotated[int, Label("How much", 1, 20)]
CARRYING: Moment[Subject, Modifier] = Moment("slots for gear, apart from HP")
MORE_SLOTS, HALF_THE_SLOTS = "more slots", "half the slots"  # what its modifiers can change
HEALING: Moment[Subject, Modifier] = Moment("HP above which nothing can heal a creature")

_weary = always("fatigue.disadvantage")
_weary.gives(POOL, Stat.DICE, -1, "from heavy fatigue", lambda a: a.character.fatigue >= WEARY_AT)
_weary.gives(
    CRITICAL, Stat.DICE, -1, "from heavy fatigue", lambda c: c.character.fatigue >= WEARY_AT
)


def tire(
    play: Playing, character: Character, amount: int, reason: str, rule: str, *, spare: bool = False
) -> None:
    """Gain fatigue, as effects change it. With `spare` it stops one short of collapse."""
    if amount <= 0 or character.state == "dead":
        return
    modifiers: list[Modifier] = gather(TIRING, character, Happening(play, character, amount))
    times = having(modifiers, Stat.FATIGUE_TIMES)
    if spared := [each for each in times if not each.amount]:
        play.why(f"No fatigue {reason}: {spared[0].label}", spared[0].rule)
        return
    amount *= prod([each.amount for each in times])
    amount += total(modifiers, Stat.FATIGUE)
    amount = max(min(amount, character.slots - spare - character.fatigue), 0)
    if amount:
        now = character.fatigue + amount
        play.tell(f"{character.name} takes {amount} fatigue {reason}, and has {now}.", rule)
        for each in modifiers:
            play.why(each.label, each.rule)
        add_fatigue(play, character, amount)


def add_fatigue(play: Playing, character: Character, amount: int) -> None:
    """Fatigue lowers HP as well, but never to nothing: it is no wound."""
    before, had_room = character.hp, character.max_hp > 0
    character.fatigue = min(character.fatigue + amount, character.slots)
    character.hp = min(max(before - amount, min(before, 1)), character.max_hp)
    play.why(f"HP {before} → {character.hp} of {character.max_hp}", "slot.shared")
    if had_room:
        collapse_if_spent(play, character)
    make_room(play, character)


def collapse_if_spent(play: Playing, character: Character) -> None:
    if not character.max_hp and character.state != "dead":
        character.state = "dying" if character.state == "dying" else "collapsed"
        play.tell(f"{character.name} collapses.", "fatigue.collapse")
        madden(play, character, "fatigue.collapse")
        play.fork(trauma, character, "the collapse", "fatigue.collapse")


def come_round_if_able(play: Playing, character: Character) -> None:
    if character.state == "collapsed" and character.max_hp:
        character.state = "up"
        play.tell(f"{character.name} comes round.", "fatigue.collapse")


def refresh(play: Playing, character: Character, amount: int, *rules: str) -> None:
    amount = max(min(amount, character.fatigue - character.lasting_fatigue), 0)
    character.fatigue -= amount
    character.hp = min(character.hp + amount, most_hp(play.state, character))
    left = f"and has {character.fatigue or 'none'}"
    play.tell(f"{character.name} sheds {amount or 'no'} fatigue, {left}.", *rules)
    come_round_if_able(play, character)


def most_hp(world: World, creature: Mortal) -> int:
    """As high as healing can take it."""
    ceilings = gather(HEALING, creature, Subject(world, creature))
    return min([creature.max_hp, *(each.amount for each in ceilings)])


def capacity(world: World, character: Character) -> int:
    """The slots that gear may fill: those free of fatigue, as effects change them."""
    modifiers = gather(CARRYING, character, Subject(world, character))
    slots = max(character.max_hp + total(modifiers, MORE_SLOTS), 0)
    return slots // 2 if having(modifiers, HALF_THE_SLOTS) else slots


def has_room(world: World, character: Character, item: Item) -> bool:
    return item.half_slots <= max(2 * capacity(world, character) - character.load, 0)


def in_slots(half_slots: int) -> str:
    whole, half = divmod(half_slots, 2)
    figure = f"{whole or ''}½" if half else str(whole)
    return f"{figure} {'slot' if half_slots in (1, 2) else 'slots'}"


def overload(world: World, character: Character) -> int:
    """The half slots of gear for which there is no room."""
    return max(character.load - 2 * capacity(world, character), 0)


def make_room(play: Playing, character: Character) -> None:
    if not overload(play.state, character) or character.state == "dead":
        return
    if _loose(character):
        play.fork(shed_load, character)
    else:
        rule = "combat.equipped" if play.state.fight else "slot.worn-last"
        play.why(f"{character.name} keeps what is worn and wielded, though it no longer fits", rule)


def drop(play: Playing, character: Character, item: Item, zone: str | None = None) -> None:
    part_with(play, character, item)
    play.state.dropped[item.id] = Dropped(item, character.zone if zone is None else zone)


def _loose(character: Character) -> list[Item]:
    """What could fall away: not what is wielded, nor armor or clothes."""
    bulky = (item for item in character.items.values() if item.half_slots)
    return [item for item in bulky if not item.equipped and item.purpose != "warmth"]


def _bulk(items: list[Item]) -> int:
    return sum(item.half_slots for item in items)


def _least_missed(loose: list[Item], needed: int) -> list[Item]:
    """The latest things packed, and no more of them than it takes."""
    chosen = list(loose)
    for item in loose:
        if _bulk(chosen) - item.half_slots >= needed:
            chosen.remove(item)
    return chosen


@stage("slots.shed")
def shed_load(play: Playing, character: Own) -> None:
    loose = _loose(character)
    needed = min(overload(play.state, character), _bulk(loose))
    if not needed or character.state == "dead":
        return
    chosen = _least_missed(loose, needed)
    if len(chosen) < len(loose):
        among = tuple(
            Option(item.id, item.name, in_slots(item.half_slots), weight=item.half_slots / 2)
            for item in loose
        )
        field = Field("items", "Drop", "many", [item.id for item in chosen], options=among)
        title = f"{character.name} must drop {in_slots(needed)} of gear"
        ids = play.ask(Ask("shed", character, title, (field,), "slot.fatigue-blocks"))["items"]
        chosen = [item for item in loose if item.id in ids]
        if _bulk(chosen) < needed:
            raise BadInput(f"That is not enough: drop {in_slots(needed)} of gear.")
    for item in chosen:
        drop(play, character, item)
    names = listed([item.name for item in chosen])
    play.tell(f"{character.name} drops {names} for lack of room.", "slot.fatigue-blocks")
    make_room(play, character)
