"""The odds on an attack's card, from what each viewer may know."""

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice
from oddtable.engine.audience import ALL, PLAYERS
from oddtable.engine.questions import Chances, chances, spread
from oddtable.games.brighter_worlds.harm import RUINS, Harm
from oddtable.games.brighter_worlds.rolls import Volley, hit
from oddtable.games.brighter_worlds.world import Creature, Declared
from oddtable.games.cairn_family.damage import armor_of, soak

TONES = {
    "no wound": "worst",
    "a graze": "bad",
    "Critical Damage": "mixed",
    "the spell holds": "good",
    "incapacitated": "good",
    **dict.fromkeys(RUINS.values(), "best"),
}


def charts(volley: Volley, attacks: list[Declared], victim: Creature | None) -> tuple[Chances, ...]:
    rolled = odds(volley.pool.read)
    if not victim:
        return (spread("Damage", rolled, "before any armor"),)
    to, (armor, _), harm = victim.numbers_audience, armor_of(victim), Harm.of(attacks[0])
    die = victim.die(harm.strikes)

    def ending(dice: Dice) -> str:
        result = hit(dice, volley.pool, armor, victim.grit, die)
        if not result.direct:
            return "no wound"
        if harm.spell:
            return "the spell holds"
        if result.fate != "standing":
            return RUINS[harm.strikes] if result.fate == "dead" else result.fate
        return "a graze" if result.die == die else "Critical Damage"

    found = dict(odds(ending))
    mixed = len({Harm.of(each) for each in attacks}) > 1
    assumes = f"if the highest die is for {attacks[0].means}" if mixed else ""
    rows = [(name, found[name], tone) for name, tone in TONES.items() if name in found]
    through = rolled.map(lambda amount: soak(amount, armor, 0).damage)
    known = (chances("Outcome", rows, assumes, to), spread("Damage", through, "after armor", to))
    return known if to == ALL else (*known, spread("Damage", rolled, "before its armor", PLAYERS))
