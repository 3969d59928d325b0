"""Points that change the story outright: narrative, geopolitics and Dramaturgy."""

from collections.abc import Iterable
from typing import Annotated

from oddtable.engine.explanation import n_dice
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter.growth.points import gm_agrees
from oddtable.games.haunted_matter.limits import note_use, used
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.powers.paths import is_supernatural, masteries
from oddtable.games.haunted_matter.records.society import Faction
from oddtable.games.haunted_matter.society.assets import record
from oddtable.games.haunted_matter.society.factions import faction_named
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Playing, World

DRAMATURGY, NARRATIVE = "power.dramaturgy", "advance.narrative-point"
GEOPOLITICS = "advance.geopolitics-point"
DICE_FOR_A_POINT, MOST_DRAMATURGY = 2, 2


def is_dramaturge(character: Character) -> bool:
    return masteries(character) >= 2 and not is_supernatural(character)


@action("dramaturgy.gain", rule=DRAMATURGY)
def trade_dice(play: Playing, character: Own) -> None:
    """Two narrative dice for a point of Dramaturgy."""
    if character.narrative_dice < DICE_FOR_A_POINT:
        raise NotNow(f"{character.name} has {n_dice(character.narrative_dice, 'narrative')}.")
    if character.growth.dramaturgy >= MOST_DRAMATURGY:
        raise NotNow(f"Nobody holds more than {MOST_DRAMATURGY} points of Dramaturgy.")
    if not is_dramaturge(character):
        play.forbid("Dramaturgy takes the natural path and two traits at level 4.", DRAMATURGY)
    character.narrative_dice -= DICE_FOR_A_POINT
    character.growth.dramaturgy += 1
    held = character.growth.dramaturgy
    play.tell(f"{character.name} trades 2 narrative dice, and has {held} Dramaturgy.", DRAMATURGY)


@action("dramaturgy.spend", rule=DRAMATURGY)
def dramatize(
    play: Playing, character: Own, deed: Annotated[str, Label("What do you do?")]
) -> None:
    """One realistic deed with no open risk is a full success, at no cost. Once a scene for all."""
    if not character.growth.dramaturgy:
        raise NotNow(f"{character.name} has no point of Dramaturgy.")
    require_standing(play, character)
    if used(play.state, DRAMATURGY):
        play.forbid("A point of Dramaturgy has been spent in this scene already.", DRAMATURGY)
    if gm_agrees(play, f"May {character.name} simply succeed? {deed}", DRAMATURGY):
        character.growth.dramaturgy -= 1
        note_use(play.state, DRAMATURGY)
        play.tell(f"{character.name} spends Dramaturgy on a full success{saying(deed)}", DRAMATURGY)


@action("narrative.point", rule=NARRATIVE)
def alter_events(
    play: Playing, character: Own, wish: Annotated[str, Label("What happens instead?")]
) -> None:
    """As if narrative dice had shown a 6. If the GM refuses, you keep the point."""
    if not character.growth.narrative_points:
        raise NotNow(f"{character.name} has no narrative point.")
    if gm_agrees(play, f"May {character.name} change the story? {wish}", NARRATIVE):
        character.growth.narrative_points -= 1
        play.tell(f"{character.name} spends a narrative point{saying(wish)}", NARRATIVE)


def _factions(scope: Scope[World]) -> Iterable[Faction]:
    return scope.state.society.factions.values()


@action("geopolitics.point", rule=GEOPOLITICS)
def move_a_faction(
    play: Playing,
    character: Own,
    deed: Annotated[str, Label("What does it do?")],
    faction: Annotated[Faction | None, Pick(_factions), Label("Faction")] = None,
    other: Annotated[str, Label("Or another", hint="Name it")] = "",
) -> None:
    """One move by any faction, short of a global one. If the GM refuses, you keep the point."""
    if not character.growth.geopolitics_points:
        raise NotNow(f"{character.name} has no geopolitics point.")
    if not (name := other or (faction and faction.name)):
        raise BadInput("Choose a faction, or name one.")
    if gm_agrees(play, f"May {character.name} move {name}? {deed}", GEOPOLITICS):
        character.growth.geopolitics_points -= 1
        moved = faction_named(play, name)
        record(play, "undertaking", deed, moved.name)
        text = f"{character.name} spends a geopolitics point on {moved.name}{saying(deed)}"
        play.tell(text, GEOPOLITICS)
