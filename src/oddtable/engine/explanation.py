"""What the rules say about what they did."""

from msgspec import Struct
from msgspec.structs import replace

from oddtable.engine.audience import ALL, GM, PLAYERS


class Line(Struct, frozen=True, omit_defaults=True):
    text: str
    rules: tuple[str, ...] = ()
    audience: str = ALL
    detail: bool = False  # shown only to someone who asks why

    def __str__(self) -> str:
        return " ".join([self.text, *(f"[{rule}]" for rule in self.rules)])


def why(text: str, *rules: str, to: str = ALL) -> Line:
    return Line(text, rules if all(rules) else tuple(filter(None, rules)), to, True)


def for_each_audience(whole: list[Line], as_seen: list[Line]) -> list[Line]:
    """One account from two: the truth, and the same rule run on only what players know."""
    return [line if line in whole else replace(line, audience=PLAYERS) for line in as_seen] + [
        replace(line, audience=GM) for line in whole if line not in as_seen
    ]


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def n_dice(number: int, kind: str = "") -> str:
    noun = "die" if number == 1 else "dice"
    return f"{number} {kind} {noun}" if kind else f"{number} {noun}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(names: list[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)
