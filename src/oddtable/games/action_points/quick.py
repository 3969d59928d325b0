"""Quick rolls: the table's own rules, with nobody's sheet behind them."""

from functools import partial
from typing import Annotated, Literal, NamedTuple

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice, Faces, GivenDice, sides_of
from oddtable.engine.audience import ALL
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Label
from oddtable.engine.quick import QuickRoll, Ready, Unfolding, as_fields
from oddtable.games.action_points.check import Check, Die, Kind, Rolled, succeeds
from oddtable.games.action_points.world import MOST_ADVANTAGE, HouseRules
from oddtable.games.action_points.wounds import blow, lands, total_of, wound
from oddtable.games.cairn_family.damage import read_damage

Sized = Literal["d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20"]
Score = Annotated[int, Label("score")]
DC = Annotated[int | None, Label("dc", 0, 999, "20, or the house rule average_dc")]
Objects = Annotated[tuple[Sized, ...], Label("objects")]
Advantage = Annotated[int, Label("advantage", -MOST_ADVANTAGE, MOST_ADVANTAGE, "on the d20")]
Weapon = Annotated[str, Label("weapon", hint="d8, d6+1, or d6+d6 for the higher of two")]

_saves = partial(succeeds, "save")


def _objects(sizes: tuple[Sized, ...]) -> tuple[Die, ...]:
    return tuple(Die(size, read_damage(size)) for size in sizes)


def _against_dc(kind: Kind) -> QuickRoll:
    def prepare(
        house_rules: HouseRules,
        score: Score,
        dc: DC = None,
        objects: Objects = (),
        advantage: Advantage = 0,
    ) -> Ready[Rolled]:
        check = Check(score, advantage=advantage, objects=_objects(objects))
        against = house_rules.average_dc if dc is None else dc

        def outcome(rolled: Rolled) -> str:
            return "success" if succeeds(kind, rolled.total, against) else "failure"

        def explain(faces: Faces, rolled: Rolled) -> list[Line]:
            text = f"{outcome(rolled).capitalize()}: {rolled.total} against DC {against}."
            return [*check.explain(faces, kind, ALL), Line(text, (f"{kind}.dice-check",))]

        return Ready(check, lambda rolled: {"outcome": outcome(rolled)}, explain)

    prepare.__doc__ = f"One {kind} against a DC."
    return QuickRoll(prepare)


class Struck(NamedTuple):
    hit: bool
    hp: int
    strength: int
    scar: int
    state: str

    def fields(self) -> Values:
        hit, hp, strength, scar, state = self
        return {"hit": hit, "hp": hp, "str": strength, "scar": scar, "state": state}


def attack(
    house_rules: HouseRules,
    *,
    score: Score,
    weapon: Weapon = "d6",
    advantage: Advantage = 0,
    target_score: Annotated[int, Label("target_score")],
    target_objects: Annotated[Objects, Label("target_objects")] = (),
    armor: Annotated[int, Label("armor")] = 0,
    hp: Annotated[int, Label("hp")],
    str: Annotated[int, Label("str", 1)],
) -> Ready[Struck]:
    """An attack on a player's character. Dice: the attack, the Save, then any critical save."""
    swing = Check(score, advantage=advantage, weapon=Die("weapon", read_damage(weapon)))
    save = Check(target_score, objects=_objects(target_objects))
    critical_dc = house_rules.critical_dc

    def read(dice: Dice) -> Struck:
        rolled = swing.read(dice)
        return suffer(dice, rolled.weapon if lands(rolled.total, total_of(dice, save)) else None)

    def out_of_order(dice: Dice) -> Struck:
        return suffer(dice, dice.step(blow, swing, save))

    def suffer(dice: Dice, rolled: int | None) -> Struck:
        if rolled is None:
            return Struck(False, hp, str, 0, "standing")
        hurt = wound(rolled, armor, hp, str)
        state = "standing" if hurt.strength else "dead"
        if hurt.forces_save and not dice.against(
            _saves, critical_dc - hurt.strength, total_of, Check(0)
        ):
            state = "critical"
        return Struck(True, hurt.hp, hurt.strength, hurt.scar, state)

    def explain(faces: Faces, struck: Struck) -> list[Line]:
        first = len(sides_of(swing.hands))
        second = first + len(sides_of(save.hands))
        lines = [
            *swing.explain(faces[:first], "action", ALL),
            *save.explain(faces[first:second], "save", ALL),
        ]
        if not struck.hit:
            return [*lines, Line("A miss.", ("save.contested",))]
        rolled = swing.read(GivenDice(faces)).weapon
        dealt = wound(rolled, armor, hp, str).damage
        lines.append(why(f"{rolled} on the Weapon Die deals {dealt}", "armor.subtract"))
        if last := faces[second:]:
            text = f"{last[0]} + STR {struck.strength} must exceed {critical_dc}"
            lines.append(why(text, "critical.save"))
        scar = f", with scar {struck.scar}" if struck.scar else ""
        text = f"A hit. HP {struck.hp}, STR {struck.strength}: {struck.state}{scar}."
        return [*lines, Line(text, ("combat.attack",))]

    return Ready(
        Unfolding(read),
        Struck.fields,
        explain,
        lambda: as_fields(odds(out_of_order), Struck.fields),
    )


QUICK_ROLLS = {
    "action": _against_dc("action"),
    "save": _against_dc("save"),
    "attack": QuickRoll(attack),
}
