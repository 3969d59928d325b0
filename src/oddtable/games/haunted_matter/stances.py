"""Actions that set something up until the character's next turn: preparing, and a shield wall."""

from collections.abc import Iterator
from typing import Annotated, Literal, cast

from oddtable.engine.effects import Modifier
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.contexts import Aiming, Attempt, Happening, Standing
from oddtable.games.haunted_matter.crossing import step_towards
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.maneuvers import MANEUVERS, perform
from oddtable.games.haunted_matter.moments import (
    ACTING,
    FORBIDDING,
    GUARDING,
    ON_OFFER,
    STRUCK,
    TAKING,
    TIRING,
    TURN_START,
    always,
    first,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, Place, Target, action
from oddtable.games.haunted_matter.repertoire import meet
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import finish, require_standing, take_action
from oddtable.games.haunted_matter.weapons import out_of_reach
from oddtable.games.haunted_matter.words import UNSEEN, Maneuver, spoken
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, World, Zone
from oddtable.games.haunted_matter.zones import distance, neighbours

PREPARED_DAMAGE = 3
prepared = always("combat.prepare", needs=Need.READIED)
wall = always("armor.shield-wall", needs=Need.READIED)


def _readied(creature: Creature | None) -> str:
    return creature.scene.stances.get(prepared.rule, "") if creature else ""


def _reaches(world: World, character: Character, foe: Foe) -> bool:
    weapons = [item for item in character.equipped if item.weapon != "none"]
    return not distance(world, character, foe) or (
        _readied(character) == "attack"
        and not all(out_of_reach(world, character, each, foe, thrown=False) for each in weapons)
    )


@action("prepare", "Prepare a reaction", when=IN_FIGHT, rule=prepared.rule)
def prepare(
    play: Playing,
    character: Own,
    what: Annotated[
        Literal["attack", "block-a-die", "block-fatigue"] | Maneuver, Label("Prepare")
    ] = "attack",
    trigger: Annotated[str, Label("When")] = "",
) -> None:
    """End your turn without a roll, ready to deal 3, make a sure maneuver, or block."""
    take_action(play, character)
    character.scene.stances[prepared.rule] = what
    meet(play.state, Need.READIED)
    when = f", when {trigger}" if trigger else ""
    play.tell(f"{character.name} is ready to {spoken(what)}{when}.", prepared.rule)
    finish(play, character)


@action("prepare.spring", when=IN_FIGHT, rule=prepared.rule)
def spring(play: Playing, character: Own, target: Target) -> None:
    """The moment that you were waiting for has come."""
    require_standing(play, character)
    what = _readied(character)
    if what != "attack" and what not in MANEUVERS:
        raise NotNow(f"{character.name} has no attack or maneuver ready.")
    if not _reaches(play.state, character, target):
        play.forbid(f"{target.name} is out of {character.name}'s reach.", "combat.zones")
    blow = Attempt(play.state, character, "melee", "attack", target)
    if what == "attack" and (bar := first(FORBIDDING, character, blow)):
        play.forbid(bar.text, *bar.rules)
    del character.scene.stances[prepared.rule]
    play.tell(f"{character.name} springs on {target.name}.", prepared.rule)
    lift(play, character, *UNSEEN)
    if what == "attack":
        hazard(play, target, PREPARED_DAMAGE, prepared.rule)
    else:
        perform(play, character, target, cast(Maneuver, what))


@prepared.on(ON_OFFER)
def _offer_to_spring(now: Standing) -> Iterator[Offer]:
    if (what := _readied(now.character)) and not what.startswith("block"):
        for foe in now.world.enemies:
            if _reaches(now.world, now.character, foe):
                yield now.offer(f"Now: {spoken(what)} {foe.name}", "prepare.spring", target=foe.id)


prepared.gives(
    TAKING, Stat.DAMAGE_DICE, -1, "a prepared block", lambda a: _readied(a.target) == "block-a-die"
)


@prepared.on(STRUCK)
def _block_spent(struck: Happening) -> None:
    if _readied(struck.creature) == "block-a-die":
        del struck.creature.scene.stances[prepared.rule]


@prepared.on(TIRING)
def _brace(tiring: Happening) -> Iterator[Modifier]:
    if _readied(tiring.creature) == "block-fatigue":
        del tiring.creature.scene.stances[prepared.rule]
        yield prepared.modifier(Stat.FATIGUE, -1, "Being prepared blocks 1 fatigue")


@prepared.on(TURN_START)
def _lapse(start: Happening) -> None:
    start.creature.scene.stances.pop(wall.rule, None)
    if _readied(start.creature).startswith("block"):
        del start.creature.scene.stances[prepared.rule]


@prepared.on(ACTING)
def _give_up_waiting(acting: Happening) -> None:
    """A turn begins the moment the last reaction ends, too soon to have sprung on that one."""
    acting.creature.scene.stances.pop(prepared.rule, None)


@action("shield.wall", "Hold a border with a large shield", when=IN_FIGHT, rule=wall.rule)
def hold_border(play: Playing, character: Own, facing: Place | None = None) -> None:
    """Until your next turn no maneuver moves you, and shots from that side come at you alone."""
    take_action(play, character)
    plant_shield(play, character, facing)
    finish(play, character)


def plant_shield(play: Playing, character: Character, facing: Zone | None) -> None:
    if not any(item.wear == "large-shield" for item in character.equipped):
        play.forbid(f"{character.name} holds no large shield.", wall.rule)
    if facing and facing.id not in neighbours(play.state, character.zone):
        play.forbid(f"{facing.name} does not border {character.name}'s zone.", wall.rule)
    character.scene.stances[wall.rule] = facing.id if facing else ""
    meet(play.state, Need.READIED)
    against = f" against {facing.name}" if facing else ""
    play.tell(f"{character.name} plants the shield{against}.", wall.rule)


@wall.on(GUARDING)
def _take_the_shot(aiming: Aiming) -> Iterator[Modifier]:
    world, guard = aiming.world, aiming.guard
    facing = guard.scene.stances.get(wall.rule)
    if facing is None or not aiming.foe.range:
        return
    # The shot crosses the border if it comes in by the zone faced, bound for here or beyond.
    comes_by = step_towards(world, guard.zone, aiming.zone) if aiming.zone != guard.zone else ""
    sheltered = step_towards(world, guard.zone, aiming.target.zone) != comes_by or not comes_by
    if (comes_by == facing and sheltered) if facing else not guard.zone:
        yield wall.modifier(Stat.DAMAGE_DICE, 0, "the shield wall")
