"""Moves that people choose: between zones, and up from the ground."""

from typing import Annotated, Literal

from oddtable.engine.audience import ALL
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.crossing import follow, way_to
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.freebies import held_for
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.picks import AnyFoe, Anyone, Own, Place, action
from oddtable.games.haunted_matter.roads import Roads
from oddtable.games.haunted_matter.turns import (
    finish,
    lingers,
    require_standing,
    take_moves,
    take_turn,
)
from oddtable.games.haunted_matter.world import Character, Creature, Playing, Zone
from oddtable.games.haunted_matter.zones import engaged, place, steps_between

MOST_STEPS = 2


@action("move", "Move", rule="combat.zones")
def move(play: Playing, character: Own, zone: Place) -> None:
    """One move for each zone. A second move takes the turn's action."""
    if zone.id == character.zone:
        raise NotNow(f"{character.name} is there already.")
    require_standing(play, character)
    way = open_way(play, character, zone)
    ends_turn = pay_for(play, character, way) if play.state.fight and character.zone else False
    require_free(play, character, zone.id)
    follow(play, character, way)
    if ends_turn:
        finish(play, character)


def open_way(play: Playing, creature: Creature, zone: Zone) -> list[str]:
    """Outside a fight, people find their own way round."""
    way, bar = way_to(play, creature, zone.id)
    if bar and (play.state.fight or bar.rules != ("combat.zones",)):
        play.forbid(bar.text, *bar.rules[:1])
    return way


def pay_for(play: Playing, character: Character, way: list[str]) -> bool:
    """Spend the moves for these steps. True if the action went on one, as in `take_moves`."""
    assert play.state.fight
    uses, round = character.scene.uses, play.state.fight.round
    spent = [
        key.removesuffix("/round") for key in uses if key.endswith("/round") and uses[key] == round
    ]
    free = Roads(play, character).free_steps(way, spent)
    if len(free) == len(way) and not (lingers(character) or held_for(character, "move")):
        take_turn(play, character)
    ends_turn = take_moves(play, character, len(way) - len(free))
    for rule, line in free.items():
        uses[f"{rule}/round"] = round
        play.why(line.text, *line.rules)
    return ends_turn


def require_free(play: Playing, creature: Creature, zone: str) -> None:
    """Neither held, nor too frightened to go there."""
    world = play.state
    for name in ("grappled", "entangled"):
        if name in creature.conditions:
            play.forbid(f"{creature.name} is {name}, and cannot move.", f"condition.{name}")
    fear = creature.conditions.get("frightened")
    source = world.creature(fear.source) if fear else None
    if source and source.standing:
        gap = steps_between(world, creature.zone, source.zone)
        if steps_between(world, zone, source.zone) < gap:
            reason = f"{creature.name} is too frightened to approach {source.name}."
            play.forbid(reason, "condition.frightened")


@action("move.other", "Move a foe", who="gm", rule="combat.zones")
def move_other(play: Playing, creature: AnyFoe, zone: Place) -> None:
    """Walls, tolls and traps all apply. It has no turn of its own, so no moves are counted."""
    if zone.id == creature.zone:
        raise NotNow(f"{creature.name} is there already.")
    if creature.audience != ALL:
        put(play, creature, zone)  # what it set off would give it away
        return
    way = open_way(play, creature, zone)
    if play.state.fight and len(way) > MOST_STEPS:
        play.forbid(f"{zone.name} is more than a move and an action away.", "combat.zones")
    require_free(play, creature, zone.id)
    follow(play, creature, way)


@action("place", "Put someone in a zone", who="gm", rule="combat.zones")
def put(play: Playing, creature: Anyone, zone: Place) -> None:
    """At no cost, and outside the rules."""
    place(creature, zone.id)
    play.tell(f"{creature.name} is now in {zone.name}.", to=creature.audience)


@action("stand", "Stand up", rule="condition.prone")
def stand_up(
    play: Playing,
    character: Own,
    cost: Annotated[Literal["move", "fatigue"], Label("Pay with")] = "move",
) -> None:
    """In a fight it has a price, and an enemy in the zone may strike you as you rise."""
    if "prone" not in character.conditions:
        raise NotNow(f"{character.name} is not prone.")
    ends_turn = False
    if cost == "move":
        ends_turn = take_moves(play, character)
    else:
        take_turn(play, character)
    lift(play, character, "prone")
    if play.state.fight:
        pay_for_rising(play, character, cost)
    if ends_turn:
        finish(play, character)


@varies
def pay_for_rising(play: Playing, character: Character, cost: str) -> None:
    """What it takes besides a move."""
    if cost == "fatigue":
        tire(play, character, 1, "to spring up", "condition.prone")
    if engaged(play.state, character):
        play.tell(f"An enemy catches {character.name} rising.", "condition.prone")
        hazard(play, character, 2, "condition.prone")
