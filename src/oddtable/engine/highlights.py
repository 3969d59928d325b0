"""What a game thinks worth retelling, for the journal's recaps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["Fights", "Deaths", "Scars", "Loot", "Deeds", "Growth"]


@dataclass(frozen=True)
class Highlight:
    """A stage counts if it is one of `actions`, and told everyone a sentence that cites one of
    `rules`. Either may be left empty, and a rule that ends in a dot stands for its whole family.

    The recap quotes that sentence. With `gains`, it words each thing that was gained instead,
    and with `raises`, the new value of each character's number that went up.
    """

    kind: Kind
    actions: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()  # rules whose sentences do not count
    gains: tuple[str, str] | None = None  # such as each of the "characters", in their "items"
    from_foes: bool = False  # only a stage that also changed a foe counts
    raises: tuple[str, ...] = ()  # where in a character that number is
    wording: Callable[[str, Any], str] = lambda owner, thing: ""  # given plain data


@dataclass(frozen=True)
class Highlights:
    """Fights and deaths are read from the state's `fight`, `foes` and `characters`."""

    each: tuple[Highlight, ...] = ()
    fighting: tuple[str, ...] = ("up",)  # the states of a foe that is still in the fight
    down: tuple[str, ...] = ("critical",)  # those of a character who has fallen, and may yet live
    counting_coins: tuple[str, ...] = ()  # actions that tell everyone how a purse changed
