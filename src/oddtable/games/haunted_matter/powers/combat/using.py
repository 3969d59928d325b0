"""What the combat powers share: when they may be used, and how they appear on a roll's card."""

from collections.abc import Callable, Iterator, Mapping

from oddtable.engine.effects import Effect
from oddtable.engine.fields import Field, flag, one_of, options
from oddtable.games.haunted_matter.contexts import Attempt, Rolled, Standing
from oddtable.games.haunted_matter.moments import OFFERS, ROLLED, effect
from oddtable.games.haunted_matter.powers.costs import cost_of, pay_for, require
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.turns import awaits_reaction, due, take_turn
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Lasting, Playing, World
from oddtable.games.haunted_matter.zones import distance

WELCOME = ("fast", "hidden", "invisible")  # conditions that nobody wants to be spared


def begin_using(play: Playing, character: Character, id: str) -> None:
    """For a power that may be used at any point in one's own turn."""
    require(character, id)
    take_turn(play, character)


def price(character: Character, id: str) -> str:
    return f"{cost_of(character, POWERS[id])} fatigue"


def reaction_awaited(world: World) -> bool:
    return any(map(awaits_reaction, world.characters.values()))


def has_the_turn(world: World, character: Character) -> bool:
    return character.in_turn or (character in due(world) and not reaction_awaited(world))


def has_the_action(now: Standing) -> bool:
    return now.character in due(now.world)


def for_turns(character: Character, id: str, name: str, turns: int) -> Lasting:
    """Counted in this character's turns. Once they have acted, this one does not count."""
    left = turns + awaits_reaction(character)
    return Lasting(id, name, "turns", left, by=character.id, counted_by=character.id)


def until_next_turn(character: Character, id: str, name: str = "", detail: str = "") -> Lasting:
    return Lasting(id, name, "turn-start", by=character.id, counted_by=character.id, detail=detail)


def in_melee(attempt: Attempt) -> bool:
    return attempt.attacks and attempt.trait == "melee"


def foes_beside(world: World, creature: Creature) -> list[Foe]:
    return [foe for foe in world.enemies if foe.hp and not distance(world, creature, foe)]


def way_of(attempt: Attempt, id: str) -> str:
    """Which of a power's ways was chosen on the card, if any."""
    way = attempt.choices.get(id, "no")
    return "" if way == "no" else str(way)


def on_the_card(id: str, does: str, when: Callable[[Attempt], object]) -> Effect:
    """A power that is ticked before a roll, and paid for however the dice fall."""
    power = effect(POWERS[id].rule)

    @power.on(OFFERS)
    def offer(attempt: Attempt) -> Iterator[Field]:
        if when(attempt):
            label = f"{POWERS[id].name}: {does} for {price(attempt.character, id)}"
            yield flag(id, label, rule=power.rule)

    @power.on(ROLLED)
    def pay(rolled: Rolled) -> None:
        if rolled.attempt.chose(id):
            pay_for(rolled.play, rolled.character, id)

    return power


def ways_on_the_card(id: str, ways: Callable[[Attempt], Mapping[str, str]]) -> Effect:
    """Like `on_the_card`, for a power that is used in one of several ways."""
    power = effect(POWERS[id].rule)

    @power.on(OFFERS)
    def offer(attempt: Attempt) -> Iterator[Field]:
        if among := ways(attempt):
            label = f"{POWERS[id].name}, for {price(attempt.character, id)}"
            yield one_of(id, label, options({"no": "No", **among}), rule=power.rule)

    @power.on(ROLLED)
    def pay(rolled: Rolled) -> None:
        if way_of(rolled.attempt, id):
            pay_for(rolled.play, rolled.character, id)

    return power
