"""Arcane weapons that leave the hand, and how they come back to it."""

from collections.abc import Iterator

from oddtable.engine.effects import Effect
from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter import freebies, lasting
from oddtable.games.haunted_matter.arcana.abilities import Ability, Borne, Use, in_use, wielded
from oddtable.games.haunted_matter.arcana.areas import named_by_the_gm, others_in
from oddtable.games.haunted_matter.arcana.hitting import say_why
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Crossing, Rolled, Subject
from oddtable.games.haunted_matter.crossing import cross, step_towards
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.item_effects import of_kind
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    CROSSED,
    FORBIDDING,
    PROTECTION,
    REACH,
    effect,
)
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Creature, Lasting, Playing, Zone
from oddtable.games.haunted_matter.zones import in_sight, range_between, steps_between, together

THROWN_ZONES, TELEPORTED_ZONES = 2, 3

ricochet = wielded("ricochet-weapon").gives(REACH, Stat.RANGE, 1, "a ricochet weapon")
twins = wielded("twin-blades")
# While one of these is on its owner, the weapon lies in the zone that is its detail.
lying, blade_away = effect("arcana.ricochet-weapon/lying"), effect("arcana.twin-blades/away")


def _fetched_on_foot(away: Effect) -> None:
    @away.on(CROSSED)
    def pick_up(crossing: Crossing) -> None:
        thrown = lasting.under(crossing.creature, away.id)
        if thrown and thrown.detail == crossing.entered:
            lasting.end(crossing.play, crossing.creature, thrown, quietly=True)
            crossing.play.tell(f"{crossing.creature.name} has the weapon in hand again.", away.rule)


_fetched_on_foot(lying)
_fetched_on_foot(blade_away)

rebound = Ability("ricochet-weapon", "Call it back", fatigue=2)
rebound.on_the_card(
    "it flies back, and cuts all in its way", lambda a: a.weapon and a.weapon.kind == ricochet.rule
)


def _fly_back(play: Playing, character: Character, start: str, target: Creature | None) -> None:
    world, way = play.state, [start]
    for _ in range(min(steps_between(world, start, character.zone), len(world.zones))):
        way.append(step_towards(world, way[-1], character.zone))
    if start and character.zone:
        caught = others_in(world, character, *way[1:]) if way[1:] else []
    else:
        title = f"Who is in the way as the weapon flies back to {character.name}?"
        caught = named_by_the_gm(play, title, ricochet.rule, [character, target])
    play.tell(f"The weapon spins back to {character.name}.", ricochet.rule)
    for each in caught:
        hazard(play, each, 1, ricochet.rule)


@ricochet.on(ATTACKED)
def _after_the_throw(rolled: Rolled) -> None:
    play, character, target = rolled.play, rolled.character, rolled.attempt.target
    landed = target.zone if target else character.zone
    if not of_kind(character, ricochet.rule):  # a catastrophe has destroyed it
        return
    if rebound.chosen(rolled.attempt):
        _fly_back(play, character, landed, target)
    elif rolled.world.fight and target and not together(character, target):
        lasting.begin(character, Lasting(lying.id, "Weapon thrown", by=target.id, detail=landed))
        play.tell(f"{character.name}'s weapon lies where it was thrown.", ricochet.rule)


@rebound.button(when=lambda now: lasting.under(now.character, lying.id))
def _call_back(use: Use) -> None:
    thrown = lasting.under(use.character, lying.id)
    assert thrown
    lasting.end(use.play, use.character, thrown, quietly=True)
    if use.pay():
        _fly_back(use.play, use.character, thrown.detail, use.world.creature(thrown.by))


fetch = Ability("ricochet-weapon", "Fetch it", "fetch", charges=0, takes="move", risky=False)


def _no_zone_to_walk_to(now: Borne) -> object:
    thrown = lasting.under(now.character, lying.id)
    return thrown and not steps_between(now.world, now.character.zone, thrown.detail)


@fetch.button(when=_no_zone_to_walk_to)
def _fetch(use: Use) -> None:
    lasting.end(use.play, use.character, lasting.under(use.character, lying.id), quietly=True)
    use.tell("has the weapon in hand again")


@lying.on(FORBIDDING)
def _out_of_hand(attempt: Attempt) -> Iterator[Line]:
    if attempt.weapon and attempt.weapon.kind == ricochet.rule:
        yield Line(f"{attempt.weapon.name} must be called back or fetched first.", (lying.rule,))


def _shield_is_gone(now: Subject) -> bool:
    shield = isinstance(now.creature, Character) and in_use(now.creature, "ricochet-weapon")
    return bool(shield and shield.armor)


lying.gives(PROTECTION, Stat.ARMOR, -1, "the shield has been thrown", _shield_is_gone)


@twins.on(ATTACKED)
def _strike_again(rolled: Rolled) -> None:
    """A free attack earns no other, and one blade is no pair."""
    play, character = rolled.play, rolled.character
    free = character.scene.acting_freely == play.action
    paired = not lasting.under(character, blade_away.id)
    if rolled.world.fight and rolled.result.main in (4, 5) and paired and not free:
        say_why(rolled, twins)
        freebies.grant(play, character, "attack", twins.rule)


def _light_footed(now: Borne) -> bool:
    return not any(item.wear in ("medium", "heavy") for item in now.character.equipped)


def _has_both(now: Borne) -> bool:
    on_a_map = now.world.fight and now.character.zone
    return bool(on_a_map and _light_footed(now) and not lasting.under(now.character, blade_away.id))


def _within_a_throw(now: Borne) -> list[Zone]:
    world, here = now.world, now.character.zone
    return [e for e in world.zones.values() if 0 < range_between(world, here, e.id) <= THROWN_ZONES]


toss = Ability("twin-blades", "Throw a blade", "throw", charges=0, risky=False)


@toss.button(when=lambda now: _has_both(now) and _within_a_throw(now))
def _throw_a_blade(use: Use) -> None:
    assert use.world.fight
    title = "Where does the blade land?"
    zone = choose(use.play, "zone", use.character, title, _within_a_throw(use), use.rule)
    away = Lasting(blade_away.id, f"A blade in {zone.name}", detail=zone.id)
    away.amount = use.world.fight.round
    lasting.begin(use.character, away)
    use.tell(f"throws one blade into {zone.name}")


taken = Ability(
    "twin-blades", "Someone has a blade", "taken", charges=0, any_time=True, risky=False
)


def _takers(now: Borne) -> list[Creature]:
    standing = (*now.world.enemies, *now.world.allies)
    return [each for each in standing if each is not now.character and each.zone]


@taken.button(when=lambda now: now.world.fight and _takers(now))
def _lose_a_blade(use: Use) -> None:
    taker = choose(use.play, "taker", use.character, "Who has the blade?", _takers(use), use.rule)
    lasting.end(use.play, use.character, lasting.under(use.character, blade_away.id), quietly=True)
    away = Lasting(blade_away.id, f"A blade with {taker.name}", by=taker.id)
    lasting.begin(use.character, away)
    use.play.tell(f"{taker.name} has one of {use.character.name}'s blades.", use.rule)


def _blade_within_reach(now: Borne) -> Zone | None:
    world, here, away = now.world, now.character.zone, lasting.under(now.character, blade_away.id)
    if not (away and world.fight and world.fight.round > away.amount and _light_footed(now)):
        return None
    taker = world.creature(away.by)
    zone = world.zones.get(taker.zone if taker else away.detail)
    near = zone and range_between(world, here, zone.id, above=True) <= TELEPORTED_ZONES
    return zone if near else None


follow = Ability("twin-blades", "Teleport to the blade", "teleport", fatigue=1, takes="move")


@follow.button(when=_blade_within_reach)
def _follow_the_blade(use: Use) -> None:
    play, character, zone = use.play, use.character, _blade_within_reach(use)
    assert zone
    title = f"Is there a gap for {character.name} to squeeze through to {zone.name}?"
    walled = not in_sight(use.world, character.zone, zone.id)
    if walled and not play.confirm("gap", None, title, use.rule):
        use.tell("finds no gap in the wall, and stays put")
    elif use.pay():
        lasting.end(play, character, lasting.under(character, blade_away.id), quietly=True)
        use.tell(f"appears in {zone.name}, blade in hand")
        cross(play, character, zone.id, "teleport")


blink = Ability("twin-blades", "Teleport a short way", "blink", fatigue=3)


@blink.button(when=lambda now: not now.world.fight and _light_footed(now))
def _blink(use: Use) -> None:
    if use.pay():
        use.tell("throws a blade a short way, and appears beside it")
