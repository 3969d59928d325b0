"""What is asked: as it is typed for oddtable, and as a call to either peer's module."""

from typing import Literal, NamedTuple


class Case(NamedTuple):
    name: str
    kind: Literal["notation", "roll", "attack"]
    words: str
    function: str
    arguments: tuple[int, ...] = ()


def _notation(text: str, function: str, *arguments: int) -> Case:
    return Case(f"`{text}`", "notation", text, function, arguments)


def _test(dice: int) -> Case:
    words = f"haunted-matter test dice={dice}"
    return Case(f"Haunted Matter test of {dice}", "roll", words, "test", (dice,))


_STRONG = "enemy=strong enemy_armor=1"
_TARGET = "score=12 target_score=11 armor=1 hp=3 str=10"

CASES = (
    _notation("4d6kh3", "keep_highest", 4, 6, 3),
    _notation("10d10kh3", "keep_highest", 10, 10, 3),
    _notation("20d6", "add", 20, 6),
    _notation("100d6", "add", 100, 6),
    _notation("8d6!", "explode", 8, 6),
    *map(_test, range(1, 7)),
    Case(
        "Haunted Matter group of five",
        "roll",
        "haunted-matter group pools=2,3,3,4,5",
        "group",
        (2, 3, 3, 4, 5),
    ),
    Case(
        "Haunted Matter attack, 3 dice",
        "attack",
        f"haunted-matter attack dice=3 {_STRONG}",
        "haunted_matter",
        (3, 0),
    ),
    Case(
        "Haunted Matter attack, 6 dice and 2 of madness",
        "attack",
        f"haunted-matter attack dice=6 madness=2 {_STRONG}",
        "haunted_matter",
        (6, 2),
    ),
    Case(
        "Action Points attack",
        "attack",
        f"action-points attack weapon=d8 target_objects=d6 {_TARGET}",
        "action_points",
    ),
    Case(
        "Action Points attack, crowded",
        "attack",
        f"action-points attack weapon=d10 advantage=3 target_objects=d4,d6,d6,d8 {_TARGET}",
        "action_points_crowded",
    ),
    Case(
        "Brighter Worlds attack",
        "attack",
        "brighter-worlds attack weapons=d6,d8 armor=1 grit=3 str=d8",
        "brighter_worlds",
    ),
    Case(
        "Guard and Control attack",
        "attack",
        "guard-and-control attack weapons=d6,d8 armor=1 guard=3 str=10",
        "guard_and_control",
    ),
)
