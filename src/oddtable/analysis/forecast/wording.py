"""A forecast in words, for the page and the terminal alike."""

from collections.abc import Mapping, Sequence
from math import ceil

from oddtable.analysis.forecast.report import Figure, Forecast, share
from oddtable.analysis.forecast.studies import DANGERS, Risk, Trial, most_that_is_fair
from oddtable.engine.explanation import count, listed
from oddtable.engine.fighting import TACTICS

MOST_ROWS = 12
THIN = 0.005
VERDICTS = {
    "won": "The party wins.",
    "lost": "The party loses.",
    "undecided": "The fight is called off, with both sides standing.",
}
EXAMPLES = {
    "won": "A win",
    "lost": "A loss",
    "down": "Someone goes down",
    "dead": "Someone dies",
    "reprieved": "Someone cheats death",
    "undecided": "No winner",
}


def chance(figure: Figure) -> str:
    """Rounded, but never to 0% or 100% if it came up otherwise."""
    if 0 < figure.value <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= figure.value < 1 else f"{figure.value:.0%}"


def give_or_take(figure: Figure) -> str:
    """In points of a hundred, rounded up."""
    return f"±{ceil(figure.margin * 1000) / 10:g}"


def amount(figure: Figure) -> str:
    if 0 < figure.value < 0.01:
        return "<0.01"
    return f"{figure.value:.1f}" if figure.value >= 0.1 else f"{figure.value:.2f}"


def amount_margin(figure: Figure) -> str:
    return f"±{ceil(figure.margin * 100) / 100:g}"


def wins(forecast: Forecast) -> Figure:
    return Figure(forecast.party_wins, forecast.margin)


def rounds(forecast: Forecast) -> Figure:
    return Figure(forecast.rounds_mean, forecast.rounds_margin)


def headlines(forecast: Forecast) -> dict[str, Figure]:
    return {
        "The party wins": wins(forecast),
        "Someone goes down": forecast.anyone_down,
        "Someone dies": forecast.anyone_dead,
    }


def reprieves(forecast: Forecast) -> str:
    """Why deaths may look so few."""
    if not (saved := forecast.anyone_reprieved).value:
        return ""
    return (
        f"In {chance(saved)} {give_or_take(saved)} of fights someone would die but for spending"
        f" {forecast.reprieve.lower()}. That is not counted as dying."
    )


def reprieves_in(trials: Sequence[Trial]) -> str:
    saved = [each for each in trials if each.forecast.anyone_reprieved.value]
    if not saved:
        return ""
    shares = [f"{chance(each.forecast.anyone_reprieved)} against {each.count}" for each in saved]
    return (
        f"Someone would die but for spending {saved[0].forecast.reprieve.lower()}, which is not"
        f" counted as dying, in this share of fights: {listed(shares)}."
    )


def folded(spread: Mapping[int, Figure], fights: int) -> dict[str, Figure]:
    """In few enough rows to draw: a wide spread goes in bands, and a thin tail in the last."""
    counts = {amount: round(each.value * fights) for amount, each in spread.items()}
    low, last, beyond = min(counts), max(counts), 0
    while last > low and beyond + counts.get(last, 0) < fights * THIN:
        beyond, last = beyond + counts.get(last, 0), last - 1
    width = (last - low) // MOST_ROWS + 1
    rows = {}
    for start in range(low, last + 1, width):
        open_ended = bool(beyond) and start + width > last
        end = max(counts) if open_ended else start + width - 1
        label = f"{start}+" if open_ended else f"{start}–{end}" if end > start else str(start)
        rows[label] = share(sum(counts.get(n, 0) for n in range(start, end + 1)), fights)
    return rows


def sides(forecast: Forecast) -> str:
    foes = [name if n == 1 else f"{n} × {name}" for name, n in forecast.foes.items()]
    return f"{listed([each.name for each in forecast.party])} against {listed(foes)}"


def method(forecast: Forecast) -> str:
    party, foes = (TACTICS[forecast.tactics[side]].name.lower() for side in ("party", "foes"))
    fights = f"{forecast.fights:,} fight{'s' * (forecast.fights > 1)}"
    return (
        f"Sampled from {fights} with seed {forecast.seed}. Margins are at 95%."
        f" Tactics: {party} for the party, {foes} for the foes. {round_limit(forecast)}"
    )


def round_limit(forecast: Forecast) -> str:
    limit = f"the limit of {count(forecast.round_limit, 'round')}"
    if not forecast.hit_round_limit:
        return f"No fight hit {limit}."
    at_the_limit = forecast.rounds.get(forecast.round_limit, Figure(0, 0)).value * forecast.fights
    if forecast.hit_round_limit > round(at_the_limit):
        limit += " or were too big to play out"
    return f"{forecast.hit_round_limit:,} hit {limit}, and count as neither won nor lost."


def fairness(kind: str, risk: Risk, trials: list[Trial]) -> str:
    most = most_that_is_fair(trials, risk)
    bound = f"the chance of {DANGERS[risk.of]} at {risk.at_most * 100:g}% or less"
    if not most:
        return f"Even one {kind} is too many to keep {bound}."
    more = " No more were tried." if most == trials[-1].count else ""
    edge = [risk.run_in(each.forecast) for each in trials if each.count in (most, most + 1)]
    close = any(abs(each.value - risk.at_most) < each.margin for each in edge)
    doubt = " That is a close call: more fights would settle it." if close else ""
    return f"Up to {most} × {kind} keeps {bound}.{more}{doubt}"
