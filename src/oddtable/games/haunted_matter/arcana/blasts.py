"""Arcana that strike whole zones at once."""

from collections.abc import Iterator

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.fields import options
from oddtable.games.haunted_matter.afflictions import averted, inflict
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use, in_use, wielded, worn
from oddtable.games.haunted_matter.arcana.areas import (
    main_die,
    named,
    others_in,
    pick_zone,
    zones_in_range,
)
from oddtable.games.haunted_matter.attack import strike
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Rolled
from oddtable.games.haunted_matter.crossing import cross, open_steps
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.maneuvers import perform
from oddtable.games.haunted_matter.moments import ROLLED, SHARING, TAKING, effect
from oddtable.games.haunted_matter.powers.combat.using import until_next_turn
from oddtable.games.haunted_matter.restraints import HOLDING
from oddtable.games.haunted_matter.result import Roll
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.words import OUTCOMES
from oddtable.games.haunted_matter.world import Condition, Creature, Foe, Item, World
from oddtable.games.haunted_matter.zones import aloft, beyond, neighbours, zone_options

REACH = 2


def _next_door(use: Use) -> list[str]:
    return zones_in_range(use.world, use.character, 1)[1:]


def _within_reach(use: Use) -> list[str]:
    return zones_in_range(use.world, use.character, REACH)


def _foes_in(world: World, *zones: str) -> list[Foe]:
    return [foe for foe in world.enemies if foe.zone in (*zones, "") or not any(zones)]


def _on_the_ground(use: Use, *zones: str) -> list[Creature]:
    return [e for e in others_in(use.world, use.character, *zones) if not aloft(use.world, e)]


horn = Ability("horn-of-rupture", "Sound the horn", fatigue=1, per="session", takes="attack")


@horn.button()
def _sound(use: Use) -> None:
    play, zone = use.play, pick_zone(use, "Into which zone?", _next_door(use))
    if not use.pay():
        return
    use.tell(f"sounds the horn at {named(use.world, zone)}")
    shaken = []
    for foe in _foes_in(use.world, zone):
        will = Roll(foe.dice or TIERS[foe.tier].rank)
        result = play.roll(f"will/{foe.id}", None, f"{foe.name}'s will", will, GM).result
        play.why(f"{foe.name} tests will: {OUTCOMES[result.outcome]}", use.rule, to=GM)
        if result.failed:
            shaken.append(foe)
        else:
            play.tell(f"{foe.name} stands firm.", use.rule)
    main = main_die(use, shaken, 2)
    for foe in shaken:
        inflict(play, foe, "frightened", use.character, main)


robe = Ability("robe-of-smoke", "Burst the bubbles", fatigue=1, per="scene", takes="attack")


@robe.button()
def _burst(use: Use) -> None:
    if use.pay():
        use.tell("is wrapped in stinging smoke")
        victims = others_in(use.world, use.character, use.character.acts_from)
        main = main_die(use, victims)
        for victim in victims:
            inflict(use.play, victim, "blinded", use.character, main)


belt = Ability("belt-of-the-giant", "Stamp", fatigue=2, takes="attack")


@belt.button(when=lambda now: not aloft(now.world, now.character))
def _stamp(use: Use) -> None:
    if not use.pay():
        return
    use.tell("stamps, and the ground breaks up")
    zone = use.world.zones.get(use.character.acts_from)
    if zone and "unstable" not in zone.kinds:
        zone.kinds.append("unstable")
        use.play.tell(f"{zone.name} is now unstable.", use.rule, "zone.unstable")
    victims = _on_the_ground(use, use.character.acts_from)
    main = main_die(use, victims)
    for victim in victims:
        perform(use.play, use.character, victim, "knock-down", main)


symbol = Ability("druidic-symbol", "Call up roots", fatigue=2, takes="attack")
rooted = effect(f"{symbol.rule}/rooted")


@symbol.button()
def _call_roots(use: Use) -> None:
    world, near = use.world, _within_reach(use)
    zones = [pick_zone(use, "Where do the roots break out?", near)]
    if beside := [id for id in neighbours(world, zones[0]) if id in near]:
        zones.append(pick_zone(use, "And in which zone beside it?", beside, "beside"))
    if not use.pay():
        return
    use.tell(f"calls up roots under {named(world, *zones)}")
    victims = _on_the_ground(use, *zones)
    main = main_die(use, victims)
    for victim in victims:
        inflict(use.play, victim, "entangled", use.character, main)
        if "entangled" in victim.conditions:
            begin(victim, until_next_turn(use.character, rooted.id, "Held fast"))


@rooted.on(HOLDING)
def _no_way_out(held: Affliction) -> Iterator[Line]:
    if held.what == "entangled":
        yield Line(f"The roots are too fresh for {held.victim.name} to break.", (rooted.rule,))


fan = Ability("ancient-fan", "Raise a gale", fatigue=2, takes="attack")


@fan.button()
def _raise_a_gale(use: Use) -> None:
    play, world, character = use.play, use.world, use.character
    zone = pick_zone(use, "Where does the gale strike?", _within_reach(use))
    straight = beyond(world, character.acts_from, zone)
    onward = zone_options(world, [straight] if straight else _farther(use, zone))
    among = {"down": "Knock them down"} | {e.id: f"Drive them into {e.label}" for e in onward}
    does = play.choose("gale", character, "What does the gale do?", options(among), use.rule)
    if not use.pay():
        return
    use.tell(f"sends a gale at {named(world, zone)}")
    victims = others_in(world, character, zone)
    main = main_die(use, victims, 2)
    for victim in victims:
        if does == "down":
            perform(play, character, victim, "knock-down", main)
        elif not averted(Affliction(play, victim, "push", character, maneuver=True, main=main)):
            _blow_away(use, victim, does)


def _farther(use: Use, zone: str) -> list[str]:
    """The zones beside this one that lie farther from the bearer."""
    world, bearer = use.world, use.character
    bands = (zones_in_range(world, bearer, gap) for gap in range(REACH + 1))
    no_farther = next((band for band in bands if zone in band), [])
    return [id for id in neighbours(world, zone) if id not in no_farther]


def _blow_away(use: Use, victim: Creature, zone: str) -> None:
    play, rule = use.play, "condition.pushed"
    if zone in open_steps(play, victim, "push"):
        play.tell(f"{victim.name} is blown into {use.world.zones[zone].name}.", use.rule, rule)
        cross(play, victim, zone, "push")
    else:
        play.tell(f"{victim.name} staggers, with nowhere to be blown.", use.rule, rule)
    victim.conditions["pushed"] = Condition()


shield = Ability("monster-head-shield", "Let it glare", fatigue=2, takes="attack")


@shield.button()
def _glare(use: Use) -> None:
    zone = pick_zone(use, "At which zone?", _within_reach(use))
    if use.pay():
        use.tell(f"turns the monster's head on {named(use.world, zone)}")
        victims = others_in(use.world, use.character, zone)
        main = main_die(use, victims, 2)
        for victim in victims:
            inflict(use.play, victim, "frightened", use.character, main)


collar = Ability("collar-of-flames", "Breathe fire", per="session", takes="attack")
BREATH = (
    Modifier(Stat.LEVEL, 5, "a breath of fire", collar.rule),
    Modifier(Stat.WEAPON, 3, "a breath of fire", collar.rule),
)
worn(collar.slug).gives(
    TAKING, Stat.DAMAGE_DICE, -1, "resistant to fire", lambda a: a.element == "fire"
)


@collar.button()
def _breathe(use: Use) -> None:
    world, character = use.world, use.character
    zones = [character.acts_from]
    if ahead := _next_door(use):
        zones.append(pick_zone(use, "Towards which zone?", ahead))
    foes, target = _foes_in(world, *zones), None
    if foes:
        target = choose(use.play, "breath", character, "At whom first?", foes, use.rule)
    fire = Item("a breath of fire", kind=use.rule, deals="magical", detail=zones[-1])
    attempt = Attempt(world, character, "arcana", "attack", target, fire, bool(world.fight), BREATH)
    attempt.magical, attempt.element = True, "fire"
    use.test = strike(use.play, attempt, use.rule)


@wielded(collar.slug).on(ROLLED)
def _count_the_breath(rolled: Rolled) -> None:
    """Before the damage, which a catastrophe would prevent."""
    if item := in_use(rolled.character, collar.slug):
        Use(collar, rolled.world, rolled.character, item, rolled.play).pay(rolled)


@wielded(collar.slug).on(SHARING)
def _fan_out(rolled: Rolled) -> list[Foe]:
    assert rolled.attempt.weapon
    return _foes_in(rolled.world, rolled.character.acts_from, rolled.attempt.weapon.detail)
