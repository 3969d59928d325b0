"""What a creature may do on its turn: attack, maneuver, move or retreat."""

from typing import Annotated, Literal

from oddtable.engine.explanation import listed
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import BadInput, NotNow
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.sides import Position, once
from oddtable.games.guard_and_control.fight import roll_when_ready
from oddtable.games.guard_and_control.gambits import FREE_MOVE, strain
from oddtable.games.guard_and_control.hits import OffGuard
from oddtable.games.guard_and_control.picks import (
    IN_FIGHT,
    Actor,
    Foe,
    Other,
    Others,
    Saved,
    action,
)
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.turns import (
    require_able,
    require_mobile,
    require_turn,
    take_action,
)
from oddtable.games.guard_and_control.world import (
    BANDS,
    Band,
    Condition,
    Creature,
    Declared,
    Hindrance,
    Item,
    Playing,
    World,
)

Maneuver = Literal["trip", "disarm", "grapple", "unseat", "climb", "other"]
# What each leaves its target, and whether that passes by itself.
MANEUVERS: dict[Maneuver, tuple[str, Hindrance, bool]] = {
    "trip": ("Tripped", "impaired", True),
    "disarm": ("Disarmed", "impaired", False),
    "grapple": ("Grappled", "held", False),
    "unseat": ("Unseated", "held", True),
    "climb": ("Climbed", "story", False),
    "other": ("Outmaneuvered", "story", True),
}


def _weapons(scope: Scope[World]) -> list[Item]:
    creature = scope.chosen.get("creature")
    return creature.weapons if creature else []


@action("attack", "Declare an attack", rule="combat.attack")
def attack(
    play: Playing,
    creature: Actor,
    targets: Others,
    weapons: Annotated[
        list[Item] | None, Pick(_weapons), Label("With", hint="One, two or none")
    ] = None,
    position: Position = "normal",
    off_guard: OffGuard = False,
    roll_count: Annotated[bool, Label("Roll for how many a blast catches", rare=True)] = False,
) -> None:
    """It is rolled with the rest of the side's attacks. Declare again to change it."""
    wielded, targets = once(weapons), once(targets)
    if len(wielded) > 2:
        raise BadInput("Attack with two weapons at most.")
    require_turn(play, creature)
    blast, ranged = creature.detachment, False
    for each in wielded:
        blast, ranged = blast or each.blast, ranged or each.ranged
    if targets[1:] and not blast:
        play.forbid("Only a blast strikes several targets.", "combat.blast")
    if roll_count and blast:
        damage = read_damage(wielded[0].damage if wielded else "d4")
        sides = max((hand.sides for hand in damage.hands), default=4)
        targets = targets[: play.die("count", creature.asked, "How many the blast catches", sides)]
    for target in targets:
        _reach(play, creature, target, ranged=ranged)
    play.state.declared[creature.id] = Declared(
        attacker=creature.id,
        targets=[each.id for each in targets],
        weapons=[each.id for each in wielded],
        position=position,
        off_guard=off_guard,
    )
    if play.heard:
        names = listed([each.name for each in targets])
        play.tell(f"{creature.name} goes for {names}.", "combat.blast" if targets[1:] else "")
    roll_when_ready(play)


def _reach(play: Playing, creature: Creature, target: Creature, *, ranged: bool) -> None:
    if creature.is_foe == target.is_foe:
        return
    foe = creature if creature.is_foe else target
    if foe.range == "out-of-range" or (foe.range == "far" and not ranged):
        play.forbid(f"{foe.name} is {foe.range.replace('-', ' ')}.", "range.bands")
    if not ranged and foe.range != "close":
        _step(play, creature)
        foe.range = "close"
        play.why(f"{creature.name} closes to melee", "range.bands")


def _step(play: Playing, creature: Creature) -> None:
    if not creature.conditions.pop(FREE_MOVE, None):
        require_mobile(play, creature)
        if fight := play.state.fight:
            if creature.id in fight.moved:
                play.forbid(f"{creature.name} has already moved.", "combat.turn")
            fight.moved.append(creature.id)


@action("move", "Change the range to a foe", rule="range.bands")
def move(
    play: Playing, creature: Actor, foe: Foe, to: Annotated[Band, Label("To")] = "close"
) -> None:
    """One band comes free with a turn. A second takes the action too."""
    steps = abs(BANDS.index(to) - BANDS.index(foe.range))
    if not steps:
        raise NotNow(f"{foe.name} is at that range already.")
    fight = play.state.fight
    free = FREE_MOVE in creature.conditions
    if fight and (steps > 2 or (steps > 1 and foe.range == "out-of-range")):
        play.forbid("That is too far for one round.", "range.bands")
    (require_able if free else require_turn)(play, creature)
    second = bool(fight and creature.id in fight.moved and not free)
    if second:
        require_mobile(play, creature)
    else:
        _step(play, creature)
    foe.range = to
    play.tell(f"{creature.name} moves: {foe.name} is now {to.replace('-', ' ')}.", "range.bands")
    if fight and (second or steps > 1):
        take_action(play, creature)
        play.why("Moving that far takes the action", "combat.turn")
        roll_when_ready(play)


@action("maneuver", "Try a maneuver", rule="combat.maneuver")
def maneuver(
    play: Playing,
    creature: Actor,
    target: Other,
    kind: Annotated[Maneuver, Label("Maneuver")] = "trip",
    ability: Annotated[Saved, Label("The target saves with")] = "dexterity",
) -> None:
    """In place of an attack. Whatever comes of it, a PC then saves against Fatigue."""
    rule = "combat.maneuver"
    take_action(play, creature)
    name, effect, brief = MANEUVERS[kind]
    play.tell(f"{creature.name} tries a maneuver on {target.name}: {kind}.", rule)
    if not play.confirm("works", None, f"Can {target.name} be {name.lower()}?", rule):
        play.tell(f"{target.name} is immune.", rule)
    elif make_save(play, target, ability, f"against being {name.lower()}", rule):
        play.tell(f"{target.name} resists.", rule)
    else:
        id, since = name.lower(), play.action * brief
        target.conditions[id] = Condition(id=id, name=name, rule=rule, effect=effect, since=since)
        play.tell(f"{target.name} is {id}.", rule)
    play.then(strain, creature, "combat.maneuver-stamina")
    roll_when_ready(play)


@action("retreat", "Retreat", when=IN_FIGHT, rule="combat.retreat")
def retreat(
    play: Playing, creature: Actor, to: Annotated[str, Label("To what safe place")]
) -> None:
    """It takes somewhere safe to run to, and a DEX save."""
    take_action(play, creature)
    require_mobile(play, creature)
    if make_save(play, creature, "dexterity", "to get away", "combat.retreat"):
        creature.state = "fled"
        play.tell(f"{creature.name} gets away to {to}.", "combat.retreat")
    else:
        play.tell(f"{creature.name} cannot get away.", "combat.retreat")
    roll_when_ready(play)
