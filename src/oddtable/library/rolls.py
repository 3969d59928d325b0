"""`roll` and `odds`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oddtable.analysis.asking import one_roll, question
from oddtable.analysis.outcomes import outcome_of
from oddtable.errors import BadInput, unknown
from oddtable.library.given import as_json, of_type, seed_of


@dataclass(frozen=True, kw_only=True)
class Roll:
    """A result's fields, the faces that gave it, and the explanation."""

    result: dict[str, Any]
    dice: list[int]
    why: list[str]


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Every result that can come up, with its exact chance. The chances sum to 1."""

    results: list[tuple[dict[str, Any], Fraction]]

    def of(self, field: str, /) -> dict[Any, Fraction]:
        """The chance of each value of one field, whatever the others are."""
        chances: dict[Any, Fraction] = defaultdict(Fraction)
        for result, chance in self.results:
            if field not in result:
                raise unknown("field called", field, result)
            chances[result[field]] += chance
        return dict(chances)


def roll(
    what: str,
    /,
    *,
    dice: Sequence[int] | None = None,
    seed: int | None = None,
    house_rules: Mapping[str, object] | None = None,
) -> Roll:
    """Roll notation such as `"2d6+1"`, or a game's roll such as `"haunted-matter test dice=3"`.

    `dice` are the faces of real dice, in order. The same `seed` rolls the same faces.
    """
    wanted = one_roll(_words(what), _rules(house_rules))
    typed = None if dice is None else " ".join(str(of_type(int, e, "a face")) for e in dice)
    got = outcome_of(wanted, typed, seed_of(seed))
    return Roll(result=got.fields, dice=list(got.faces), why=[*map(str, got.lines)])


def odds(what: str, /, *, house_rules: Mapping[str, object] | None = None) -> Odds:
    """The exact odds of anything that `roll` takes."""
    asked, *more = question(_words(what), _rules(house_rules))
    if more or asked.point:
        raise BadInput("odds() takes one roll, with no range and no vs. Call it once for each.")
    return Odds(results=asked.results())


def _words(what: str) -> list[str]:
    return of_type(str, what, "the roll").split()


def _rules(house_rules: Mapping[str, object] | None) -> list[str]:
    return [f"{name}={value}" for name, value in as_json(house_rules, "house_rules").items()]
