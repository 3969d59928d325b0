"""What a maneuver does once it has succeeded, whoever made it."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier, Moment, total
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Option
from oddtable.games.haunted_matter.afflictions import averted, impose
from oddtable.games.haunted_matter.contexts import Affliction, Crossing
from oddtable.games.haunted_matter.crossing import cross, open_steps
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import drop
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.moments import AVERTING, always, gather
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.repertoire import meet
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import Maneuver
from oddtable.games.haunted_matter.world import Character, Condition, Creature, Foe, Playing, World
from oddtable.games.haunted_matter.zones import beyond, neighbours, zone_options

SHOVED: Moment[Crossing, Modifier] = Moment("how much farther a push goes, by the victim's effects")
MANEUVERS: dict[Maneuver, str] = {
    "knock-down": "knock down",
    "push": "push",
    "disarm": "disarm",
    "blind": "blind",
    "grapple": "grapple",
}


def awkwardness(world: World, by: Creature, maneuver: Maneuver, foe: Foe) -> tuple[Modifier, ...]:
    reasons = [("the target is larger", "combat.maneuver")] * (foe.size != "normal")
    if repeat := repetition(world, by, maneuver, foe):
        reasons.append((repeat, repetition.cites(world) or "combat.maneuver"))
    return tuple(Modifier(Stat.DICE, -1, *reason) for reason in reasons)


@varies
def repetition(world: World, by: Creature, maneuver: Maneuver, foe: Foe) -> str:
    """Why the foe sees this one coming, if it does."""
    last_round = (world.fight.round if world.fight else 0) - 1
    again = by.scene.last_maneuver == f"{maneuver} {foe.id} {last_round}"
    return "the same trick as last turn" if again else ""


@varies
def note_maneuver(world: World, by: Creature, maneuver: Maneuver, foe: Foe) -> None:
    by.scene.last_maneuver = f"{maneuver} {foe.id} {world.fight.round if world.fight else 0}"


def perform(
    play: Playing, by: Creature, victim: Creature, maneuver: Maneuver, main: int = 0
) -> None:
    if averted(Affliction(play, victim, maneuver, by, maneuver=True, main=main)):
        return
    match maneuver:
        case "knock-down":
            impose(play, victim, "prone", by)
        case "blind":
            impose(play, victim, "blinded", by)
        case "push":
            push(play, by, victim)
        case "disarm":
            _disarm(play, by, victim)
        case "grapple":
            meet(play.state, Need.AILMENTS)
            impose(play, victim, "grappled", by)
            by.conditions["grappling"] = Condition(source=victim.id)
            play.why(f"{by.name} has hold of {victim.name}", "condition.grappling")


def _chooser(by: Creature) -> Character | None:
    return by if isinstance(by, Character) else None


def _push_lines(
    play: Playing, victim: Creature, farthest: int
) -> dict[str, tuple[int, list[Modifier]]]:
    """Where a push may end: how many zones of it are the pusher's doing, and what adds the rest."""
    world = play.state
    ends: dict[tuple[int, str], list[Modifier]] = {}
    for near in open_steps(play, victim, "push"):
        boosts = gather(SHOVED, victim, Crossing(play, victim, victim.zone, near, "push"))
        boost, line = total(boosts, Stat.RANGE), [victim.zone, near]
        while len(line) <= farthest + boost:
            onward = beyond(world, line[-2], line[-1])
            if onward not in open_steps(play, victim, "push", line[-1]):
                break
            line.append(onward)
        for force in range(1, farthest + 1):
            reached = min(force + boost, len(line) - 1)
            ends.setdefault((force, line[reached]), boosts if reached > force else [])
    found: dict[str, tuple[int, list[Modifier]]] = {}
    for force, zone in sorted(ends, key=lambda end: end[0]):
        found.setdefault(zone, (force, ends[force, zone]))
    return found


def push(play: Playing, by: Creature, victim: Creature, farthest: int = 2) -> None:
    """In a straight line. A second zone costs the pusher 1 fatigue."""
    world, rule = play.state, "condition.pushed"
    ends = _push_lines(play, victim, farthest)
    among = [
        Option(id, world.zones[id].name + (" (a zone farther, for 1 fatigue)" if force > 1 else ""))
        for id, (force, _) in ends.items()
    ]
    if among:
        zone = play.choose("push", _chooser(by), f"Where is {victim.name} pushed?", among, rule)
        force, boosts = ends[zone]
        play.tell(f"{victim.name} is shoved into {world.zones[zone].name}.", rule)
        for each in boosts:
            play.why(each.label, each.rule)
        cross(play, victim, zone, "push")
        if force > 1:
            exert(play, by, 1, "for pushing so far", rule)
    victim.conditions["pushed"] = Condition()
    play.tell(f"{victim.name} is off balance: the next damage there will topple them.", rule)


def _disarm(play: Playing, by: Creature, victim: Creature) -> None:
    rule = "condition.disarmed"
    if not isinstance(victim, Character):
        impose(play, victim, "disarmed", by)
        return
    held = [item for item in victim.equipped if item.weapon != "none" or item.is_shield]
    held = sorted((item for item in held if not item.arcana), key=lambda item: item.is_shield)
    if not held:
        play.tell(
            f"{victim.name} holds nothing that can be knocked away.", rule, "inventory.arcana"
        )
        return
    among = [Option(item.id, item.name) for item in held]
    item = victim.items[play.choose("disarm", _chooser(by), "What is knocked away?", among, rule)]
    zone = victim.zone
    if near := zone_options(play.state, neighbours(play.state, zone)):
        zone = play.choose("lands", _chooser(by), f"Where does {item.name} land?", near, rule)
    drop(play, victim, item, zone)
    play.tell(f"{victim.name}'s {item.name} is knocked away.", rule)
    if not item.is_shield:
        impose(play, victim, "disarmed", by)


@always("enemy.huge", Foe).on(AVERTING)
def _too_big(coming: Affliction) -> Iterator[Line]:
    assert isinstance(coming.victim, Foe)
    if coming.maneuver and coming.victim.size == "huge":
        yield Line(f"{coming.victim.name} is too huge for any maneuver.", ("enemy.huge",))


@always("enemy.powerful-resist", Foe).on(AVERTING)
def _too_strong(coming: Affliction) -> Iterator[Line]:
    play, foe, by, rule = coming.play, coming.victim, coming.by, "enemy.powerful-resist"
    assert isinstance(foe, Foe)
    if foe.tier != "powerful" or not isinstance(by, Character):
        return
    main = coming.main or play.die("resist", by, f"A main die against {foe.name}")
    if main == 4 and play.confirm("overcome", by, f"Pay 1 fatigue to overcome {foe.name}?", rule):
        exert(play, by, 1, f"to overcome {foe.name}", rule)
    elif main >= 5:
        play.why(f"A main die of {main} overcomes a powerful enemy", rule)
    else:
        yield Line(f"{foe.name} is too powerful: a main die of {main} is not enough.", (rule,))
