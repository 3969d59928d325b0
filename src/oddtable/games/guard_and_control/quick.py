"""Quick rolls: the table's own rules, with no table."""

import re
from typing import Annotated

from oddtable.dice.sources import Faces, GivenDice
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Label
from oddtable.engine.quick import QuickRoll, Ready, Unfolding
from oddtable.errors import BadInput
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.records import MOST_ARMOR
from oddtable.games.cairn_family.sides import Position
from oddtable.games.guard_and_control.blow import (
    Defence,
    Landed,
    State,
    Swing,
    Volley,
    attack_dice,
    strike,
)
from oddtable.games.guard_and_control.saves import Save, Verdict
from oddtable.games.guard_and_control.world import HouseRules

MOST_WEAPONS = 8
_COMMA_OUTSIDE_BRACES = re.compile(r",(?![^{]*\})")
Struck = tuple[Landed, State]


def save(house_rules: HouseRules, score: Annotated[int, Label("score", 0, 30)]) -> Ready[Verdict]:
    """A d20 at or under a score."""
    cast = Save("strength", score)

    def outcome(verdict: Verdict) -> str:
        return "success" if verdict.passed else "failure"

    def explain(_: Faces, verdict: Verdict) -> list[Line]:
        reason = why(f"d20 at or under {score}", "save.roll")
        return [reason, *cast.explain(verdict)[1:], Line(f"{outcome(verdict).capitalize()}.")]

    return Ready(cast, lambda verdict: {"outcome": outcome(verdict)}, explain)


def attack(
    house_rules: HouseRules,
    weapons: Annotated[str, Label("weapons", hint="such as d8, or d6,d8, or unarmed")],
    guard: Annotated[int, Label("guard", 0, 99)],
    str: Annotated[int, Label("str", 0, 30)],
    armor: Annotated[int, Label("armor", 0, 9)] = 0,
    position: Annotated[Position, Label("position")] = "normal",
) -> Ready[Struck]:
    """One attacker against a player's character. The dice are the weapons', then any d20."""
    damages, reason = attack_dice("The attacker", _weapons(weapons), position)
    volley = Volley(tuple(Swing("", "", each) for each in damages))
    defence = Defence(armor, guard, str)

    def explain(faces: Faces, struck: Struck) -> list[Line]:
        return [reason, *_account(volley.highest(GivenDice(faces)), defence, faces[-1:], *struck)]

    cast = Unfolding(lambda dice: strike(dice, volley, defence, Save("strength", str)))
    return Ready(cast, _fields, explain)


def _weapons(text: str) -> list[str]:
    listed = [] if text == "unarmed" else _COMMA_OUTSIDE_BRACES.split(text)
    if len(listed) > MOST_WEAPONS:
        raise BadInput(f"weapons: {MOST_WEAPONS} at most.")
    return [str(read_damage(each)) for each in listed]


def _fields(struck: Struck) -> Values:
    landed, state = struck
    return {"guard": landed.guard, "str": landed.strength, "scar": landed.scar, "state": state}


def _account(
    rolled: int, defence: Defence, last: Faces, landed: Landed, state: State
) -> list[Line]:
    lines = [why(f"{rolled} rolled, and {landed.damage} after Armor", "combat.attack")]
    if defence.armor > MOST_ARMOR:
        lines.append(why(f"Armor {defence.armor} counts as {MOST_ARMOR}", "armor.cap"))
    lines.append(why(f"Guard {defence.guard} → {landed.guard}", "guard.pool"))
    if landed.excess:
        lines.append(why(f"STR {defence.strength} → {landed.strength}", "damage.overflow"))
    if landed.must_save:
        lines.append(why(f"saves against STR {landed.strength}: rolled {last[0]}", "critical.save"))
    if landed.scar:
        lines.append(why(f"exactly 0 Guard: scar {landed.scar}", "scar.trigger"))
    said = {"standing": "Still standing.", "critical": "Critical Damage.", "dead": "Dead."}
    return [*lines, Line(said[state])]


QUICK_ROLLS = {"save": QuickRoll(save), "attack": QuickRoll(attack)}
