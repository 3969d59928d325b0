"""Zones that punish a failure or a low main die, and an enemy on a high one."""

from collections.abc import Callable, Iterator

from oddtable.engine.effects import Effect
from oddtable.engine.fields import Option
from oddtable.games.haunted_matter.afflictions import averted, impose, land_status
from oddtable.games.haunted_matter.contexts import Affliction, Crossing, Happening, Reacting, Rolled
from oddtable.games.haunted_matter.crossing import ENTERING, cross, open_steps
from oddtable.games.haunted_matter.harm import exert, unavoidable
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import (
    AFTERMATH,
    FOE_TURN_END,
    FOE_TURN_START,
    HURT,
    ROLLED,
    TURN_END,
    bearing,
    effect,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Anyone, Own, stage
from oddtable.games.haunted_matter.words import STATUSES, titled
from oddtable.games.haunted_matter.world import Character, Creature, Item, Lasting, Playing, World
from oddtable.games.haunted_matter.zones import (
    aloft,
    has_kind,
    kinds_felt,
    neighbours,
    zone_options,
)

dangerous, sharp = effect("zone.dangerous"), effect("zone.sharp")
unstable, slipping = effect("zone.unstable"), effect("zone.unstable/slipping")
near_a_pull = effect("zone.pulling/near")
BRACING = "zone.unstable/bracing"  # so that HP paid to stay upright is not one more blow
Mishap = Callable[[Playing, Creature, str], None]


def _blunder(rolled: Rolled) -> str:
    result = rolled.result
    return "A failure" if result.failed else f"A main die of {result.main}" * (result.main <= 2)


def _foe_blunder(turn: Reacting) -> str:
    return f"A main die of {turn.main}" * (turn.main >= 5 and not turn.stand_in and turn.foe.hp > 0)


def _on_a_blunder(zone: Effect) -> Callable[[Mishap], Mishap]:
    """It comes once both sides' damage is done, wherever they stand by then."""

    def attach(mishap: Mishap) -> Mishap:
        @zone.on(AFTERMATH)
        def _character(rolled: Rolled) -> None:
            if cause := _blunder(rolled):
                mishap(rolled.play, rolled.character, cause)

        @zone.on(FOE_TURN_END)
        def _foe(turn: Reacting) -> None:
            if cause := _foe_blunder(turn):
                mishap(turn.play, turn.foe, cause)

        return mishap

    return attach


def _where(world: World, creature: Creature) -> str:
    return world.zones[creature.zone].name


@_on_a_blunder(dangerous)
def _endanger(play: Playing, creature: Creature, cause: str) -> None:
    place = _where(play.state, creature)
    play.tell(f"{cause} in {place} is dangerous for {creature.name}.", dangerous.rule)
    if isinstance(creature, Character):
        play.then(fitting_status, creature)
    else:
        play.then(land_status, creature)


@stage("zone.status")
def fitting_status(play: Playing, character: Own) -> None:
    named = [status for group in STATUSES.values() for status in group]
    among = [Option(group, f"A random {group} one") for group in STATUSES]
    among += [Option(status, titled(status)) for status in named]
    title = f"Which status fits for {character.name}?"
    chosen = play.choose("fitting", None, title, among, dangerous.rule)
    status = next((each for each in named if each == chosen), None)
    play.then(land_status, character, "mental" if chosen == "mental" else "physical", status)


@_on_a_blunder(sharp)
def _cut(play: Playing, creature: Creature, cause: str) -> None:
    reason = f"from {cause.lower()} in {_where(play.state, creature)}"
    unavoidable(play, creature, 1, reason, sharp.rule)


def pulls_on(world: World, creature: Creature) -> list[str]:
    # Asked at every moment of every creature, so most maps must be dismissed at a glance.
    if not any("pulling" in zone.kinds or zone.lasting for zone in world.zones.values()):
        return []
    near = [] if aloft(world, creature) else neighbours(world, creature.zone)
    pulls = (zone for zone in near if has_kind(world, zone, "pulling"))
    return [zone for zone in pulls if "pulling" in kinds_felt(world, creature, zone)]


@bearing(Need.MAP, near_a_pull.id)
def _beside_a_pull(world: World, creature: Creature, _: Item | None) -> Iterator[str]:
    if pulls_on(world, creature):
        yield near_a_pull.id


def pull(play: Playing, creature: Creature, cause: str, rule: str = near_a_pull.rule) -> None:
    world = play.state
    open = [
        zone for zone in pulls_on(world, creature) if zone in open_steps(play, creature, "push")
    ]
    if open:
        title = f"What pulls {creature.name} in?"
        zone = play.choose("pull", None, title, zone_options(world, open), rule)
        play.tell(f"{cause}: {creature.name} is pulled into {world.zones[zone].name}.", rule)
        cross(play, creature, zone, "push")


_on_a_blunder(near_a_pull)(pull)


def _may_fall(creature: Creature) -> bool:
    alive = creature.hp > 0 or isinstance(creature, Character)
    return creature.standing and alive and "prone" not in creature.conditions


def topple(play: Playing, creature: Creature, how: str, rule: str = unstable.rule) -> None:
    if _may_fall(creature) and not averted(Affliction(play, creature, "prone")):
        play.tell(f"{creature.name} {how}.", rule)
        impose(play, creature, "prone")


@unstable.on(ENTERING)
def _pushed_in(crossing: Crossing) -> None:
    if crossing.how == "push":
        topple(crossing.play, crossing.creature, "finds no footing there")


@unstable.on(HURT)
def _shaken(hurt: Happening) -> None:
    if not under(hurt.creature, BRACING):
        hurt.play.then(keep_footing, hurt.creature)


@stage("zone.footing")
def keep_footing(play: Playing, creature: Anyone) -> None:
    if not _may_fall(creature):
        return
    character = creature if isinstance(creature, Character) else None
    title = f"Does {creature.name} pay 1 {'fatigue' if character else 'HP'} to stay on their feet?"
    if (character or creature.hp > 1) and play.confirm("footing", character, title, unstable.rule):
        bracing = begin(creature, Lasting(BRACING, ""))
        exert(play, creature, 1, "to stay upright", unstable.rule)
        end(play, creature, bracing)
    else:
        topple(play, creature, "loses their footing under the blow")


@unstable.on(ROLLED)
def _start_to_slip(rolled: Rolled) -> None:
    if rolled.world.fight and _blunder(rolled):
        begin(rolled.character, Lasting(slipping.id, ""))


@unstable.on(FOE_TURN_START)
def _foe_starts_to_slip(turn: Reacting) -> None:
    if _foe_blunder(turn):
        begin(turn.foe, Lasting(slipping.id, ""))


@unstable.on(FOE_TURN_END)
def _foe_slips_here(turn: Reacting) -> None:
    if _foe_blunder(turn):
        _slip(turn.play, turn.foe)


def _slip(play: Playing, creature: Creature) -> None:
    end(play, creature, under(creature, slipping.id))
    topple(play, creature, "slips on the unstable ground")


slipping.on(TURN_END)(lambda now: _slip(now.play, now.creature))
slipping.on(FOE_TURN_END)(lambda turn: _slip(turn.play, turn.foe))


@slipping.on(AFTERMATH)
def _slip_out_of_turn(rolled: Rolled) -> None:
    if not rolled.character.in_turn:
        _slip(rolled.play, rolled.character)
