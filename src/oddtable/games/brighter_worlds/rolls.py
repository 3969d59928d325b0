"""How dice are read. Everything here is pure, and serves the table, the odds and quick rolls."""

from functools import cache, lru_cache, reduce
from operator import or_
from typing import Literal, get_args

from msgspec import Struct

from oddtable.dice.sources import Dice, Hand
from oddtable.games.cairn_family.damage import Damage, highest_of, read_damage, soak
from oddtable.games.cairn_family.sides import Position

Die = Literal["0", "d4", "d6", "d8", "d10", "d12"]
Outcome = Literal["win", "tie", "lose"]
Fate = Literal["standing", "incapacitated", "dead"]
TRACK: tuple[Die, ...] = get_args(Die)
RANK = {die: place for place, die in enumerate(TRACK)}
UNARMED = "d4"
_DICE = {die: read_damage(die) for die in TRACK[1:]}


def step(die: Die, by: int) -> Die:
    return TRACK[min(max(TRACK.index(die) + by, 0), len(TRACK) - 1)]


def positioned(dice: Damage, position: Position) -> Damage:
    """Saves and attacks are enhanced and impaired alike."""
    if position == "impaired":
        return _DICE["d4"]
    return dice | _DICE["d12"] if position == "enhanced" else dice


@lru_cache(maxsize=1024)
def dice_at(position: Position, *dice: str) -> Damage:
    return positioned(highest_of(*dice), position)


def one_worse(position: Position) -> Position:
    return "normal" if position == "enhanced" else "impaired"


def compare(rolled: int, target: int) -> Outcome:
    return "win" if rolled > target else "tie" if rolled == target else "lose"


def opposing(dice: Dice, against: int | Die, position: Position = "normal") -> int:
    if isinstance(against, int):
        return against
    return 0 if against == "0" else _rolled(dice, against, position)


def save(
    dice: Dice,
    die: Die,
    against: int | Die,
    position: Position = "normal",
    their_position: Position = "normal",
) -> Outcome:
    if die == "0":
        return "lose"
    if isinstance(against, int):
        return dice.against(compare, against, _rolled, die, position)
    return compare(_rolled(dice, die, position), opposing(dice, against, their_position))


def _rolled(dice: Dice, die: Die, position: Position) -> int:
    return positioned(_DICE[die], position).read(dice)


@cache
def wound(die: Die, outcome: Outcome) -> tuple[Die, Fate]:
    """What a Critical Damage Save leaves. For DEX and WIL, `dead` stands for their own ruin."""
    if die == "0":
        return die, "dead"
    left = die if outcome == "win" else step(die, -1)
    return left, "incapacitated" if outcome == "lose" else "standing"


class Hit(Struct, frozen=True):
    grit: int
    direct: int
    die: Die
    fate: Fate


def hit(dice: Dice, pool: Damage, armor: int, grit: int, die: Die) -> Hit:
    """A whole attack, from the pool to the Critical Damage Save."""
    return land(dice, pool.read(dice), armor, grit, die)


def land(dice: Dice, rolled: int, armor: int, grit: int, die: Die) -> Hit:
    _, grit, direct = soak(rolled, armor, grit)
    if not direct:
        return Hit(grit, 0, die, "standing")
    return Hit(grit, direct, *wound(die, save(dice, die, direct)))


class Volley(Struct, frozen=True):
    """Dice that fall together and are read apart, such as each attacker's in a pool."""

    shares: tuple[Damage, ...]

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.pool.hands

    @property
    def pool(self) -> Damage:
        return reduce(or_, self.shares)

    def read(self, dice: Dice) -> tuple[int, ...]:
        return tuple(share.read(dice) for share in self.shares)

    def highest(self, dice: Dice) -> tuple[int, int]:
        """The highest roll, and the place of the first share that made it."""
        return dice.step(_highest, self.shares)


def _highest(dice: Dice, shares: tuple[Damage, ...]) -> tuple[int, int]:
    """Folded a share at a time, so that the odds of a big pool stay quick."""
    high, place = dice.step(_highest, shares[:-1]) if shares[1:] else (0, 0)
    last = shares[-1].read(dice)
    return (last, len(shares) - 1) if last > high else (high, place)


def verdict(face: int, *, marked: bool) -> Literal["taken", "deal", "spared"]:
    """Death's d6."""
    return "taken" if face == 1 else "deal" if marked or face <= 3 else "spared"


def die_for(score: int) -> Die:
    """A score from Cairn or its kin. Where the book's bands overlap, the higher die is taken."""
    return TRACK[1 + sum(score >= lowest for lowest in (8, 11, 15, 18))]
