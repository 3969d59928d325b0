"""Quick rolls: the table's own rules, with no table."""

import re
from functools import reduce
from operator import or_
from typing import Annotated

from oddtable.dice.sources import Faces, GivenDice
from oddtable.engine.explanation import Line, why
from oddtable.engine.parameters import Label
from oddtable.engine.quick import QuickRoll, Ready, Unfolding
from oddtable.errors import BadInput
from oddtable.games.brighter_worlds import rolls
from oddtable.games.brighter_worlds.rolls import TRACK, Die, Hit, Outcome
from oddtable.games.brighter_worlds.saves import POSITION_WORDS
from oddtable.games.brighter_worlds.world import HouseRules
from oddtable.games.cairn_family.damage import Damage, read_damage, soak
from oddtable.games.cairn_family.records import MOST_ARMOR
from oddtable.games.cairn_family.sides import Position

Placed = Annotated[Position, Label("position")]
MOST_WEAPONS = 12


def save(
    house_rules: HouseRules,
    die: Annotated[Die, Label("die")],
    against: Annotated[str, Label("against", hint="a number or a die; 4 unless given")] = "",
    position: Placed = "normal",
) -> Ready[Outcome]:
    """A Save, against a number or another creature's die."""
    target = _target(against) if against else house_rules.save_target

    def explain(faces: Faces, outcome: Outcome) -> list[Line]:
        result = Line(f"{outcome.capitalize()}.", (f"save.{outcome}",))
        if die == "0":
            return [why("A die at zero is not rolled", "save.zero-die"), result]
        dice = GivenDice(faces)
        rolled = rolls.positioned(read_damage(die), position).read(dice)
        rule = "save.environment" if isinstance(target, int) else "save.contested"
        versus = why(f"{rolled} against {rolls.opposing(dice, target)}", rule)
        return [*_position(position, "save"), versus, result]

    cast = Unfolding(lambda dice: rolls.save(dice, die, target, position))
    return Ready(cast, lambda outcome: {"outcome": outcome}, explain)


def _target(text: str) -> int | Die:
    if text.isascii() and text.isdigit():
        return int(text)
    if text not in TRACK:
        raise BadInput(f"against must be a number or one of {', '.join(TRACK[1:])}, not {text!r}.")
    return TRACK[TRACK.index(text)]


def _position(position: Position, chapter: str) -> list[Line]:
    if position == "normal":
        return []
    return [why(f"{position.capitalize()}: {POSITION_WORDS[position]}", f"{chapter}.{position}")]


def _weapons(text: str) -> Damage:
    # A comma within braces belongs to one weapon, as in {d6,d6}kh.
    parts = re.split(r",(?![^{]*})", text)
    if len(parts) > MOST_WEAPONS:
        raise BadInput(f"weapons may list {MOST_WEAPONS} at most.")
    return reduce(or_, map(read_damage, parts))


def attack(
    house_rules: HouseRules,
    weapons: Annotated[str, Label("weapons", hint="such as d8 or d6,d6")],
    grit: Annotated[int, Label("grit")],
    str: Annotated[Die, Label("str")],
    position: Placed = "normal",
    armor: Annotated[int, Label("armor")] = 0,
) -> Ready[Hit]:
    """One attacker's weapons, and the target's Critical Damage Save if it comes to one."""
    pool = rolls.positioned(_weapons(weapons), position)

    def explain(faces: Faces, hit: Hit) -> list[Line]:
        rolled = pool.read(GivenDice(faces))
        lines = [*_position(position, "combat"), why(f"{pool} gives {rolled}", "combat.attack")]
        if armor > MOST_ARMOR:
            lines.append(why(f"Armor {armor} counts as {MOST_ARMOR}", "armor.cap"))
        if armor:
            lines.append(why(f"Armor leaves {soak(rolled, armor, grit).damage}", "armor.subtract"))
        change = f"{grit} → {hit.grit}" if hit.grit != grit else f"stays at {grit}"
        lines.append(Line(f"Grit {change}.", ("grit.pool",)))
        if hit.direct:
            lines.append(Line(f"{hit.direct} Direct Damage.", ("damage.overflow",)))
        if hit.fate == "dead":
            lines.append(Line("With STR at zero, that kills.", ("attribute.zero-str",)))
        elif hit.direct:
            text = f"STR saves with {faces[-1]}: {str} → {hit.die}, {hit.fate}."
            lines.append(Line(text, ("critical.save",)))
        return lines

    return Ready(
        Unfolding(lambda dice: rolls.hit(dice, pool, armor, grit, str)),
        lambda hit: {"grit": hit.grit, "direct": hit.direct, "str": hit.die, "state": hit.fate},
        explain,
    )


QUICK_ROLLS = {"save": QuickRoll(save), "attack": QuickRoll(attack)}
