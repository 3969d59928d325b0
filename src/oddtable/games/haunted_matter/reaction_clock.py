"""The reaction clock, which proposes the enemy that reacts, and the die that picks its target."""

from oddtable.engine.audience import GM
from oddtable.engine.questions import Ask, Plain
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.world import (
    Character,
    Clock,
    Creature,
    Foe,
    Playing,
    Provocation,
    World,
)

NO_ROLL_COUNTS_AS = 6


_STEPS = {name: tier.rank for name, tier in TIERS.items()}


def steps_of(foe: Foe) -> int:
    return _STEPS[foe.tier]


def track(world: World) -> list[Foe]:
    return sorted(world.enemies, key=steps_of, reverse=True)


def _seats(world: World) -> list[tuple[Foe, int]]:
    """Every foe in the track's order, with its steps. One that is not in play has none."""
    foes = sorted(world.foes.values(), key=steps_of, reverse=True)
    return [(foe, _STEPS[foe.tier] if foe.standing else 0) for foe in foes]


def position(world: World, clock: Clock) -> int:
    return _position(_seats(world), clock)


def _position(seats: list[tuple[Foe, int]], clock: Clock) -> int:
    """Steps from the track's start. A marker on someone who has left rests just before the next."""
    passed = 0
    for foe, steps in seats:
        if foe.id == clock.foe:
            return passed + min(clock.step, steps)
        passed += steps
    return 0


def steps_for(main: int, critical: bool = False) -> int:
    return (main or NO_ROLL_COUNTS_AS) * (2 if critical else 1) + 1


@varies
def steps_after(world: World, provocation: Provocation) -> int:
    return steps_for(provocation.main, provocation.critical)


@varies
def landing(world: World, clock: Clock, steps: int) -> tuple[Foe, int] | None:
    """The foe and the step that the marker would reach, unless it runs off the track."""
    seats = _seats(world)
    left = _position(seats, clock) + steps
    for foe, own in seats:
        if own and left <= own:
            return foe, left
        left -= own
    return None


@varies
def owed_a_turn(world: World, clock: Clock) -> list[Foe]:
    """The powerful foes to whom the marker would jump at the end of this lap."""
    foes = world.enemies if clock.lap > 1 else ()
    return [foe for foe in foes if foe.tier == "powerful" and foe.id not in clock.reacted]


def advance(play: Playing, provocation: Provocation, enemies: list[Foe]) -> Foe:
    assert play.state.fight
    if len(enemies) == 1:
        return enemies[0]
    clock = play.state.fight.clock
    steps = steps_after(play.state, provocation)
    if not (landed := landing(play.state, clock, steps)):
        return restart(play, clock, steps)
    foe, clock.step = landed
    clock.foe = foe.id
    if play.heard:
        text = f"The clock moves {steps} steps, to step {clock.step} of {foe.name}"
        play.why(text, "enemy.reaction-clock", steps_after.cites(play.state), to=GM)
    return foe


def draw(play: Playing, among: list[Foe]) -> Foe:
    if len(among) == 1:
        return among[0]
    ask, die = Ask("restart", None, "Where the clock restarts"), Plain(1, len(among))
    return among[(play.throw(ask, lambda _: die, GM, "never").faces[0] - 1) % len(among)]


@varies
def restart(play: Playing, clock: Clock, steps: int) -> Foe:
    owed = owed_a_turn(play.state, clock)
    among = owed or track(play.state)
    foe = draw(play, among)
    clock.foe, clock.step, clock.lap, clock.reacted = foe.id, 1, clock.lap + 1, []
    if play.heard:
        reason = ", which has not reacted this lap" if among is owed else ""
        text = f"The clock moves {steps} steps, passes its end, and restarts at {foe.name}{reason}"
        changed_by = steps_after.cites(play.state), owed_a_turn.cites(play.state)
        play.why(text, "enemy.reaction-clock", "enemy.clock-wrap", *changed_by, to=GM)
    return foe


def pick_target(
    among: list[Creature], roller: Character, provocation: Provocation
) -> tuple[Creature, str]:
    """The proposed target among those in reach, who are in turn order, and the reason."""
    if len(among) == 1:
        return among[0], "the only one in reach"
    if provocation.main in (0, 5, 6):
        return roller if roller in among else among[0], "the obvious choice"
    if not provocation.target_die:
        return among[-1], "last in the order, as one die was rolled"
    counted = among[(provocation.target_die - 1) % len(among)]
    return counted, f"counting {provocation.target_die} along the order"
