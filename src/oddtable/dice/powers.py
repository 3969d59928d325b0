"""The sum of many alike dice, in time that grows only with the number of totals.

A die is a polynomial P, whose coefficient at each value is that value's weight. So n dice are
Q = P**n, and P Q' = n P' Q gives each weight of Q from a few of those before it.
"""

from collections import defaultdict
from itertools import accumulate, chain, repeat
from math import comb
from operator import add, itemgetter, mul, sub

Polynomial = dict[int, int]  # the coefficient of each power, where it is not zero


def fair_power(count: int, sides: int) -> list[int]:
    """The weights of so many fair dice, from the lowest total up. They are symmetric."""
    totals = count * (sides - 1) + 1
    row, weight = [0] * sides + [1], 1
    near, far, farthest = count - 1, -sides * (count + 1), totals + sides
    for at in range(1, (totals + 1) // 2):
        weight = ((near + at) * weight + (far + at) * row[at] + (farthest - at) * row[at - 1]) // at
        row.append(weight)
    half = row[sides:]
    return half + half[: totals // 2][::-1]


def exploding_power(count: int, sides: int, times: int) -> list[int]:
    """The weights, from a total of 0 up, of dice that explode so many times on their top face.

    A die is some top faces and then a lower one, or else nothing but top faces. This is Horner's
    rule over how many dice end on a lower face, each of which is added by running sums.
    """
    scales = list(accumulate(repeat(sides, times * count), mul, initial=1))
    row = [0] * (sides * times * count + 1)
    for ending in range(count, -1, -1):
        tops = map(mul, fair_power(ending, times + 1), scales[times * ending :: -1])
        places = slice(sides * (times + 1) * (count - ending), None, sides)
        row[places] = map(add, row[places], map(mul, tops, repeat(comb(count, ending))))
        if ending:
            running = list(accumulate(chain([0], row, repeat(0, sides - 1))))
            row = running[: sides - 1] + list(map(sub, running[sides - 1 :], running))
    return row


class Recurrence:
    """For any die whose lowest value is 0.

    Any `divisor` gives the same weights. One that cancels most of the die's terms, when the two
    are multiplied, gives them sooner.
    """

    def __init__(self, die: Polynomial, divisor: Polynomial) -> None:
        self._die = die
        # With P = A / B, the equation is A B Q' = n (A' B - A B') Q.
        self._plain: defaultdict[int, int] = defaultdict(int)
        self._sloped: defaultdict[int, int] = defaultdict(int)
        for i, a in times(die, divisor).items():
            for j, b in divisor.items():
                self._plain[i + j] += a * b
                self._sloped[i + j] += a * b * (i - j)
        self.lags = [lag for lag, a in self._plain.items() if lag and (a or self._sloped[lag])]

    def power(self, count: int) -> list[int]:
        slopes = [self._plain[lag] for lag in self.lags]
        factors = [count * self._sloped[lag] + lag * self._plain[lag] for lag in self.lags]
        # The last item is never used: it makes the getter give a tuple even for one lag.
        earlier, lead = itemgetter(*(-lag for lag in self.lags), 0), self._plain[0]
        padding = max(self.lags)
        row = [0] * padding + [self._die[0] ** count]
        for at in range(1, count * max(self._die) + 1):
            factors = list(map(sub, factors, slopes))
            row.append(sum(map(mul, factors, earlier(row))) // (lead * at))
        return row[padding:]


def times(one: Polynomial, other: Polynomial) -> Polynomial:
    found: defaultdict[int, int] = defaultdict(int)
    for i, a in one.items():
        for j, b in other.items():
            found[i + j] += a * b
    return {power: a for power, a in found.items() if a}
