"""A forecast's figures. Their names are public: `oddtable forecast --json` prints them."""

from collections.abc import Mapping
from math import sqrt

from msgspec import Struct

from oddtable.analysis.forecast.matchup import Matchup
from oddtable.analysis.forecast.tally import Tally

Z = 1.96  # every margin is at 95%


class Figure(Struct, frozen=True):
    """A share from 0 to 1, or a mean."""

    value: float
    margin: float


class Prospects(Struct, frozen=True):
    """Of one of the party."""

    name: str
    down: Figure  # the dead too
    dead: Figure
    marked: Figure  # by a scar, a status or the like: see `Forecast.mark`
    fled: Figure
    spent: dict[str, Figure]  # the mean of each thing that they lost or used up


class Forecast(Struct, frozen=True):
    game: str
    seed: int
    fights: int
    party_wins: float
    margin: float
    rounds_mean: float
    rounds_margin: float
    party_loses: Figure
    anyone_down: Figure
    anyone_dead: Figure
    anyone_reprieved: Figure  # would have died, but for spending the `reprieve`
    reprieve: str  # such as "Fate points". Empty in a game with no such thing
    round_limit: int
    hit_round_limit: int  # fights, which count as neither won nor lost
    rounds: dict[int, Figure]  # the share of fights that lasted so many
    fallen: dict[int, Figure]  # the share that left so many of the party down
    mark: str
    party: list[Prospects]
    foes: dict[str, int]
    tactics: dict[str, str]
    unused: list[str]
    assumes: list[str]
    examples: dict[str, int]  # the number of a fight that was won, was lost, and so on


def share(count: int, fights: int) -> Figure:
    """The margin reaches the further end of Wilson's interval, so it is not 0 for never."""
    p, spread = count / fights, Z * Z / fights
    middle = (p + spread / 2) / (1 + spread)
    half = Z * sqrt(p * (1 - p) / fights + spread / (4 * fights)) / (1 + spread)
    return Figure(p, abs(middle - p) + half)


def mean(amounts: Mapping[int, int], fights: int) -> Figure:
    """A fight that is not among the amounts counts as 0."""
    total = sum(amount * count for amount, count in amounts.items())
    squares = sum(amount * amount * count for amount, count in amounts.items())
    variance = (squares * fights - total * total) / (fights * max(fights - 1, 1))
    return Figure(total / fights, Z * sqrt(variance / fights))


def report(matchup: Matchup, seed: int, tally: Tally) -> Forecast:
    rules, world, orders = matchup.rules, matchup.world(), matchup.orders
    fights, events = tally.fights, tally.events

    def spread(name: str) -> dict[int, Figure]:
        return {each: share(n, fights) for each, n in sorted(tally.amounts[name].items())}

    def prospects(place: int, name: str) -> Prospects:
        spent = sorted(key[1] for key in tally.amounts if key[0] == place)
        return Prospects(
            name,
            down=share(events[place, "down"], fights),
            dead=share(events[place, "dead"], fights),
            marked=share(events[place, "marked"], fights),
            fled=share(events[place, "fled"], fights),
            spent={what: mean(tally.amounts[place, what], fights) for what in spent},
        )

    wins, rounds = share(events["won"], fights), mean(tally.amounts["rounds"], fights)
    return Forecast(
        game=matchup.game,
        seed=seed,
        fights=fights,
        party_wins=wins.value,
        margin=wins.margin,
        rounds_mean=rounds.value,
        rounds_margin=rounds.margin,
        party_loses=share(events["lost"], fights),
        anyone_down=share(events["down"], fights),
        anyone_dead=share(events["dead"], fights),
        anyone_reprieved=share(events["reprieved"], fights),
        reprieve=rules.reprieve,
        round_limit=orders.most_rounds,
        hit_round_limit=events["undecided"],
        rounds=spread("rounds"),
        fallen=spread("fallen"),
        mark=rules.mark,
        party=[prospects(place, each.name) for place, each in enumerate(rules.party(world))],
        foes=dict(matchup.kinds()),
        tactics={"party": orders.party, "foes": orders.foes},
        unused=rules.unused(world, orders),
        assumes=list(rules.assumes),
        examples=dict(sorted(tally.examples.items())),
    )
