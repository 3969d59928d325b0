"""A foe's powers: what each does once the main die has woken it."""

from collections.abc import Iterator
from copy import deepcopy

from oddtable.engine.explanation import Line, why
from oddtable.games.haunted_matter import lasting
from oddtable.games.haunted_matter.afflictions import inflict, land_status
from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.enemy_actions import around, is_gone
from oddtable.games.haunted_matter.harm import hazard, heal
from oddtable.games.haunted_matter.maneuvers import MANEUVERS, perform
from oddtable.games.haunted_matter.picks import AnyFoe, stage
from oddtable.games.haunted_matter.tables import BESTIARY
from oddtable.games.haunted_matter.world import Creature, Foe, FoePower, Lasting, Playing
from oddtable.games.haunted_matter.zones import together

RULE = "enemy.powers"
TERRAIN_ROUNDS = 3
CROWDED_AT = 12  # foes in play, past which nobody else answers a call


def needs_a_victim(power: FoePower) -> bool:
    return bool(power.damage) or power.inflicts != "nothing" or power.maneuver != "nothing"


def faces_of(power: FoePower) -> str:
    return f"{power.low}–{power.high}" if power.high > power.low else str(power.low)


def effects_of(power: FoePower) -> str:
    """All that it does, in a few words."""
    harms = [*_harms(power)]
    parts = [" and ".join(harms) + ", whole zone" * power.everyone] if harms else []
    if power.heals:
        parts.append(f"heals {power.heals}")
    if power.calls in BESTIARY:
        parts.append(f"calls {BESTIARY[power.calls].name}")
    if power.terrain != "nothing":
        parts.append(f"makes the zone {power.terrain}")
    return "; ".join(parts) or power.text or "nothing"


def _harms(power: FoePower) -> Iterator[str]:
    if power.damage:
        yield f"{power.damage}{' magical' * power.magic} damage"
    if power.inflicts != "nothing":
        status = power.inflicts in ("physical", "mental")
        yield f"a {power.inflicts} status" if status else power.inflicts
    if power.maneuver != "nothing":
        yield MANEUVERS[power.maneuver]


@stage("enemy.power")
def use_power(play: Playing, foe: AnyFoe, power: FoePower, target: str) -> None:
    reason = why("The main die woke this power, which follows its actions", "enemy.control-order")
    if foe.standing:
        unleash(play, foe, power, target, reason)


def unleash(play: Playing, foe: Foe, power: FoePower, target: str, reason: Line) -> None:
    world, aimed_at = play.state, play.state.creature(target)
    text = f"{foe.name}: {power.text.rstrip('.')}." if power.text else f"{foe.name} uses a power."
    play.tell(text, RULE, f"group.{foe.group}" if foe.group else "")
    play.explain([reason])
    if power.magic:
        play.why("An enemy's magic costs it nothing", "magic.monsters")
    if power.terrain != "nothing" and (zone := world.zones.get((aimed_at or foe).zone)):
        rule = f"zone.{power.terrain}"
        name = power.terrain.capitalize()
        lasting.begin(zone, Lasting(rule, name, "turns", TERRAIN_ROUNDS, by=foe.id))
        play.tell(f"{zone.name} is {power.terrain} for {TERRAIN_ROUNDS} rounds.", RULE)
    for victim in _victims(play, foe, power, aimed_at):
        if not is_gone(victim):
            _afflict(play, foe, power, victim)
    if power.heals and 0 < foe.hp < foe.max_hp:
        heal(play, foe, power.heals, RULE)
    if power.calls in BESTIARY and len(world.enemies) < CROWDED_AT:
        enter(play, deepcopy(BESTIARY[power.calls].foe), foe.zone, RULE)


def _victims(play: Playing, foe: Foe, power: FoePower, target: Creature | None) -> list[Creature]:
    if not power.everyone:
        return [target] if target else []
    others = [each for each in play.state.enemies if each is not foe and together(each, foe)]
    return [*around(play.state, foe, target), *others]


def _afflict(play: Playing, foe: Foe, power: FoePower, victim: Creature) -> None:
    if power.damage:
        deals = "magical" if power.magic and foe.deals == "physical" else foe.deals
        hazard(play, victim, power.damage, RULE, deals, element=foe.element)
    if power.inflicts == "physical" or power.inflicts == "mental":
        play.then(land_status, victim, power.inflicts, by=foe)
    elif power.inflicts != "nothing":
        inflict(play, victim, power.inflicts, foe)
    if power.maneuver != "nothing":
        perform(play, foe, victim, power.maneuver)
