"""A character's moves: between zones, and up from the ground."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.crossing import walk
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.picks import Anyone, Own, Place, action
from oddtable.games.haunted_matter.turns import finish, require_standing, take_moves, take_turn
from oddtable.games.haunted_matter.world import Playing
from oddtable.games.haunted_matter.zones import UNREACHABLE, distance, engaged, place, steps_between


@action("move", "Move", rule="combat.zones")
def move(play: Playing, character: Own, zone: Place) -> None:
    """One move for each zone. A second move takes the turn's action."""
    world = play.state
    if zone.id == character.zone:
        raise NotNow(f"{character.name} is there already.")
    require_standing(play, character)
    steps = steps_between(world, character.zone, zone.id) if world.fight else 0
    if steps == UNREACHABLE:
        play.forbid(f"No border leads from here to {zone.name}.", "combat.zones")
        steps = 1
    ends_turn = take_moves(play, character, steps) if steps else False
    for name in ("grappled", "entangled"):
        if name in character.conditions:
            play.forbid(f"{character.name} is {name}, and cannot move.", f"condition.{name}")
    fear = character.conditions.get("frightened")
    source = world.creature(fear.source) if fear else None
    gap = distance(world, character, source) if source and source.standing else 0
    if source and steps_between(world, zone.id, source.zone) < gap:
        reason = f"{character.name} is too frightened to approach {source.name}."
        play.forbid(reason, "condition.frightened")
    walk(play, character, zone.id)
    if ends_turn:
        finish(play, character)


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
    """It costs a move or 1 fatigue, and 2 damage if an enemy shares the zone."""
    if "prone" not in character.conditions:
        raise NotNow(f"{character.name} is not prone.")
    ends_turn = False
    if cost == "move":
        ends_turn = take_moves(play, character)
    else:
        take_turn(play, character)
    lift(play, character, "prone")
    if play.state.fight and cost == "fatigue":
        tire(play, character, 1, "to spring up", "condition.prone")
    if play.state.fight and engaged(play.state, character):
        play.tell(f"An enemy catches {character.name} rising.", "condition.prone")
        hazard(play, character, 2, "condition.prone")
    if ends_turn:
        finish(play, character)
