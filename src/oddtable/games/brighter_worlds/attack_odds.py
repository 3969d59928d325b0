"""The odds on an attack's card, from what each viewer may know."""

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice
from oddtable.engine.audience import ALL, PLAYERS
from oddtable.engine.questions import Chances, chances, spread
from oddtable.games.brighter_worlds.harm import RUINS, Harm
from oddtable.games.brighter_worlds.rolls import Volley, land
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
    to, (armor, _) = victim.numbers_audience, armor_of(victim)
    harms = list(map(Harm.of, attacks))

    def ending(dice: Dice) -> str:
        high, place = volley.highest(dice)
        harm = harms[place]
        die = victim.die(harm.strikes)
        result = land(dice, high, armor, victim.grit, die)
        if not result.direct:
            return "no wound"
        if harm.spell:
            return "the spell holds"
        if result.fate != "standing":
            return RUINS[harm.strikes] if result.fate == "dead" else result.fate
        return "a graze" if result.die == die else "Critical Damage"

    found = dict(odds(ending))
    assumes = "if equal dice go to the first attacker named" if len(set(harms)) > 1 else ""
    rows = [(name, found[name], tone) for name, tone in TONES.items() if name in found]
    through = rolled.map(lambda amount: soak(amount, armor, 0).damage)
    known = (chances("Outcome", rows, assumes, to), spread("Damage", through, "after armor", to))
    return known if to == ALL else (*known, spread("Damage", rolled, "before its armor", PLAYERS))
