"""Morale Saves, which only NPCs make."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.brighter_worlds.picks import Anyone, Placed, action, stage
from oddtable.games.brighter_worlds.saves import make_save
from oddtable.games.brighter_worlds.world import Creature, Playing, World

CAUSES = {
    "first-direct-damage": "a first wound",
    "first-companion-down": "a companion down",
    "tide-turns": "the tide turning",
    "outside-combat": "fear, or a dangerous order",
}


def _npcs(world: World) -> list[Creature]:
    present = (*world.revealed, *world.characters.values())
    return [each for each in present if _has_nerves(each)]


def _has_nerves(creature: Creature) -> bool:
    return creature.role != "character" and creature.standing


def _choices(scope: Scope[World]) -> list[Creature]:
    return _npcs(scope.state)


def note_wound(world: World, creature: Creature) -> None:
    """Triggers wait until the side's attacks have all landed, and then share one Save."""
    if not world.fight or creature.hidden:
        return
    if creature.helpless:
        cause, shocked = "first-companion-down", world.members(creature.side)
    else:
        cause, shocked = "first-direct-damage", [creature]
    for each in shocked:
        if _has_nerves(each):
            world.fight.triggers.setdefault(each.id, {}).setdefault(cause, False)


@stage("morale.shaken", certain=True)
def shaken(play: Playing) -> None:
    fight = play.state.fight
    if not fight or all(all(met.values()) for met in fight.triggers.values()):
        return
    for npc in _npcs(play.state):
        met = fight.triggers.get(npc.id, {})
        if causes := [cause for cause, tested in met.items() if not tested]:
            met |= dict.fromkeys(causes, True)
            play.then(test, npc, causes)


@action("morale", "Test morale", who="gm", rule="morale.save")
def call(
    play: Playing,
    npcs: Annotated[list[Creature], Pick(_choices), Label("Who")] | None = None,
    cause: Annotated[Literal["tide-turns", "fear"], Label("Why")] = "tide-turns",
    position: Placed = "normal",
) -> None:
    """With nobody named, every standing foe saves. A leader or a reward can enhance it."""
    if not (npcs := npcs or [each for each in _npcs(play.state) if each.is_foe]):
        raise NotNow("There is nobody whose morale could break.")
    for npc in npcs:
        play.then(test, npc, ["outside-combat" if cause == "fear" else cause], position)


@action("morale.rally", "Bring back someone who fled", who="gm", rule="morale.save")
def rally(play: Playing, npc: Anyone) -> None:
    """For one who returns, or who had no cause to run."""
    if npc.state != "fled":
        raise NotNow(f"{npc.name} has not fled.")
    npc.state = "standing"
    play.tell(f"{npc.name} rallies.", to=npc.audience)


@stage("morale.test")
def test(play: Playing, npc: Anyone, causes: list[str], position: Placed = "normal") -> None:
    if not npc.standing:
        return
    to = npc.numbers_audience
    for cause in causes:
        play.why(f"{npc.name}'s nerve is tried by {CAUSES[cause]}", f"morale.{cause}", to=to)
    if position != "normal":
        play.why(f"Circumstances leave it {position}", "morale.modifiers", to=to)
    title = f"{npc.name} saves with WIL for morale"
    match make_save(play, npc, "willpower", title, "morale.save", position=position):
        case "win":
            play.tell(f"{npc.name} holds firm.", "morale.save", to=to)
        case "tie":
            npc.faltering = True
            play.tell(f"{npc.name} falters.", "morale.save", to=npc.audience)
        case "lose" if play.state.fight:
            npc.state = "fled"
            play.tell(f"{npc.name} loses heart, and flees.", "morale.save", to=npc.audience)
        case "lose":
            play.tell(f"{npc.name} will go no further.", "morale.save", to=npc.audience)
