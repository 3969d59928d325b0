"""Reads what someone wants rolled: notation or a quick roll, alone, compared or swept."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oddtable.dice import notation
from oddtable.dice.notation import Notation
from oddtable.engine.fields import Values
from oddtable.engine.quick import Ready, read_house_rules
from oddtable.errors import BadInput, unknown
from oddtable.games import GAME_IDS, game_named

MOST_ROLLS = 24  # in one question, where each point of a range is a roll
USUAL_DICE = (4, 6, 8, 10, 12, 20)

Results = list[tuple[Values, Fraction]]

# Only these kinds of notation start like a word: min(, max( and Fate dice with a modifier.
_GAME_LIKE = re.compile(r"(?!(?:min|max)\s*\(|df)[a-z]{3}", re.IGNORECASE)
_DICE_LIKE = re.compile(r"(?:min|max|[^a-z])*d[\d%f]", re.IGNORECASE)
_RANGE = re.compile(r"(d?)(-?\d{1,7})\.\.\1(-?\d{1,7})", re.IGNORECASE)


@dataclass(frozen=True)
class Asked:
    """One roll of a question."""

    name: str
    roll: Notation | Ready[Any]
    point: str = ""  # of a range, such as `dice=3`

    @property
    def hints(self) -> list[str]:
        return notation.hints(self.roll) if isinstance(self.roll, Notation) else []

    def results(self) -> Results:
        """The joint distribution of the result's fields."""
        if isinstance(self.roll, Notation):
            return [({"total": total}, p) for total, p in notation.exact_odds(self.roll)]
        return [(dict(fields), p) for fields, p in self.roll.odds()]


def one_roll(words: Sequence[str], rules: Sequence[str] = ()) -> Notation | Ready[Any]:
    if not words:
        raise BadInput(
            f"Say what to roll: dice such as 2d6+1, or a game ({', '.join(GAME_IDS)}) and its roll."
        )
    if _names_a_game(words):
        return _quick_roll(words, rules)
    if rules:
        raise BadInput("--rule is for a game's roll. Plain dice have no house rules.")
    return notation.parse(" ".join(words))


def question(words: Sequence[str], rules: Sequence[str] = ()) -> list[Asked]:
    """Rolls with `vs` between them, each of which may have a range as one key or number."""
    parts = _compared(words)
    any_game = any(map(_names_a_game, parts))
    points = [point for part in parts for point in _swept(part)]
    _check_count(len(points))
    return [
        _asked(part, rules if _names_a_game(part) or not any_game else (), point)
        for part, point in points
    ]


def written_question(text: str) -> list[Asked]:
    """A `question` on each line, with its house rules written as on the command line."""
    asked: list[Asked] = []
    for line in filter(str.strip, text.splitlines()):
        roll, *rules = re.split(r"\s--rule[\s=]+", line)
        # Keys may follow a house rule.
        after = [rule.split() or [""] for rule in rules]
        words = roll.split() + [word for each in after for word in each[1:]]
        asked += question(words, [each[0] for each in after])
        _check_count(len(asked))
    return asked


def _check_count(rolls: int) -> None:
    if rolls > MOST_ROLLS:
        raise BadInput(
            f"That makes {rolls:,} rolls. Compare {MOST_ROLLS} at most,"
            " counting each point of a range."
        )


def _asked(words: Sequence[str], rules: Sequence[str], point: str) -> Asked:
    roll = one_roll(words, rules)
    if isinstance(roll, Notation):
        return Asked(f"{roll} # {roll.comment}" if roll.comment else str(roll), roll, point)
    return Asked(" ".join([*words, *(f"--rule {rule}" for rule in rules)]), roll, point)


def _names_a_game(words: Sequence[str]) -> bool:
    return bool(_GAME_LIKE.match(" ".join(words)))


def _compared(words: Sequence[str]) -> list[list[str]]:
    """After notation, `vs` stays in the comment unless a roll follows: `d20 vs the ogre`."""
    spread = [each for word in words for each in _around_vs(word)]
    parts: list[list[str]] = [[]]
    for at, word in enumerate(spread):
        if word == "vs" and _starts_another(parts[-1], spread[at + 1 :]):
            parts.append([])
        else:
            parts[-1].append(word)
    return parts if parts[1:] else [list(words)]


def _around_vs(word: str) -> list[str]:
    """A whole question may come in one pair of quotes."""
    return word.split() if "vs" in word.split() else [word]


def _starts_another(before: Sequence[str], after: Sequence[str]) -> bool:
    if _names_a_game(before):
        return True
    if not after or any("#" in word for word in before):
        return False
    return after[0] in GAME_IDS or bool(_DICE_LIKE.match(" ".join(after)))


def _swept(words: Sequence[str]) -> Iterator[tuple[Sequence[str], str]]:
    if not _names_a_game(words):
        yield from _swept_notation(words)
        return
    ranges = [at for at, word in enumerate(words) if ".." in word.partition("=")[2]]
    if not ranges:
        yield words, ""
        return
    at, *more = ranges
    if more:
        raise BadInput("Only one key of a roll may be a range.")
    key, _, span = words[at].partition("=")
    for value in _points(span):
        yield [*words[:at], f"{key}={value}", *words[at + 1 :]], f"{key}={value}"


def _swept_notation(words: Sequence[str]) -> list[tuple[Sequence[str], str]]:
    """`1..6d6` or `d20+0..5`. A range in a comment or a label is only text."""
    text = " ".join(words)
    found = _RANGE.search(text)
    if not found or _parses(text):
        return [(words, "")]
    before, after = text[: found.start()], text[found.end() :]
    if _RANGE.search(after) and not _parses(before + found[1] + found[3] + after):
        raise BadInput("Only one number of a roll may be a range.")
    return [([before + value + after], value) for value in _points(found[0])]


def _parses(text: str) -> bool:
    try:
        notation.parse(text)
    except BadInput:
        return False
    return True


def _points(span: str) -> list[str]:
    if found := _RANGE.fullmatch(span):
        low, high = int(found[2]), int(found[3])
        if found[1] and low <= high and {low, high} <= {*USUAL_DICE}:
            return [f"d{sides}" for sides in USUAL_DICE if low <= sides <= high]
        if not found[1] and low <= high:
            _check_count(high - low + 1)
            return [str(number) for number in range(low, high + 1)]
    raise BadInput(f"{span[:60]!r} is not a range. Write it from low to high: 1..6, or d4..d12.")


def _quick_roll(words: Sequence[str], rules: Sequence[str]) -> Ready[Any]:
    game = game_named(words[0])
    if len(words) == 1 or "=" in words[1]:
        raise BadInput(f"Name one of {game.name}'s rolls: {', '.join(game.quick_rolls)}.")
    if words[1] not in game.quick_rolls:
        raise unknown(f"{game.name} roll", words[1], game.quick_rolls)
    house_rules = read_house_rules(game.house_rules, _pairs(rules))
    return game.quick_rolls[words[1]].prepare(house_rules, _pairs(words[2:]))


def _pairs(words: Sequence[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not (name and equals):
            raise BadInput(f"{word[:60]!r} is not understood. Write name=value, with no spaces.")
        if name in pairs:
            raise BadInput(f"{name[:60]!r} is given twice.")
        pairs[name] = value
    return pairs
