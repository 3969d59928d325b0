"""Gambits, bought with a high attack die, and weapon feats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from oddtable.dice.sources import GivenDice, throw
from oddtable.engine.audience import ALL
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Option, one_of, options
from oddtable.engine.play import Thrown
from oddtable.engine.questions import Ask
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.guard_and_control.blow import Volley
from oddtable.games.guard_and_control.picks import Anyone, stage
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.vitals import add_fatigue
from oddtable.games.guard_and_control.world import (
    BANDS,
    Ability,
    Condition,
    Creature,
    Hindrance,
    Item,
    Playing,
)

GAMBIT, STRONG = 4, 8
FREE_MOVE = "free move"
SPARE = "costs no damage"  # so long as the best die is kept
STAMINA: tuple[Ability, ...] = ("strength", "dexterity")
GAMBITS = {
    "keep": "Keep the damage",
    "bolster": "Bolster: +1",
    "move": "Move",
    "repel": "Repel",
    "stop": "Stop",
    "impair": "Impair",
    "other": "Something else",
}
_OPTIONS = options(GAMBITS)
_FOR_A_SPARE_DIE = [Option(id, label, SPARE * (id == "bolster")) for id, label in GAMBITS.items()]


@dataclass(frozen=True)
class Trick:
    """What a gambit or feat does to a target who does not resist."""

    ability: Ability
    name: str
    rule: str = ""
    effect: Hindrance = "story"


TRICKS = {
    "repel": Trick("strength", "Repelled", "gambit.repel"),
    "stop": Trick("dexterity", "Stopped", "gambit.stop", "held"),
    "impair": Trick("dexterity", "Impaired", "gambit.impair", "impaired"),
    "other": Trick("dexterity", "Outwitted", "gambit.basic"),
    "topple": Trick("dexterity", "Toppled", effect="impaired"),
    "daze": Trick("strength", "Dazed", effect="stunned"),
}


class Fallen(NamedTuple):
    attacker: Creature
    weapon: Item | None
    face: int  # without any bonus
    damage: int


def fallen_dice(play: Playing, thrown: Thrown[tuple[int, ...]]) -> list[Fallen]:
    volley: Volley = thrown.cast
    found, given, damages = [], GivenDice(thrown.faces), iter(thrown.result)
    for swing in volley.swings:
        attacker = play.state.creature(swing.attacker)
        for roll in read_damage(swing.damage).rolls:
            face, damage = max(throw(given, roll.hands), default=0), next(damages)
            if attacker:
                found.append(Fallen(attacker, attacker.items.get(swing.weapon), face, damage))
    return found


def choose_gambits(
    play: Playing, dice: Sequence[Fallen], featured: set[str], *, every: bool
) -> list[str]:
    """What becomes of each die. `featured` holds the weapons whose feat is spent.

    Unless `every` die is to be offered, only the party's strong ones are.
    """
    high = [
        place
        for place, die in enumerate(dice)
        if (die.face >= GAMBIT if every else die.face >= STRONG and not die.attacker.is_foe)
    ]
    if not high:
        return ["keep"] * len(dice)
    asks, best = [], max(range(len(dice)), key=lambda place: dice[place].damage)
    for place in high:
        die = dice[place]
        among = [*(_OPTIONS if place == best else _FOR_A_SPARE_DIE)]
        if not dice[1:]:
            among = [each for each in among if each.id != "bolster"]  # no die would be left
        if die.weapon and die.weapon.feat != "none" and die.weapon.id not in featured:
            among.append(Option("feat", f"Feat: {die.weapon.feat}"))
        resisted = "no save" if die.face >= STRONG else "the target may save"
        title = f"{die.attacker.name} may trade the {die.face} for a gambit ({resisted})"
        choice = one_of("choice", "Gambit", among)
        asks.append(Ask("gambit", die.attacker.asked, title, (choice,), "gambit.basic", habit=True))
    chosen = dict(zip(high, (each["choice"] for each in play.ask_each(asks)), strict=True))
    return [chosen.get(place, "keep") for place in range(len(dice))]


class Spent(Struct):
    kept: list[int] = []
    traded: list[tuple[Fallen, str]] = []
    lines: list[Line] = []
    bolsters: int = 0
    pierces: bool = False


def spend_dice(dice: Sequence[Fallen], chosen: Sequence[str], featured: set[str]) -> Spent:
    spent, used = Spent(), set(featured)
    for die, gambit in zip(dice, chosen, strict=True):
        feat = die.weapon.id if die.weapon and gambit == "feat" else None
        if feat in used:
            spent.lines.append(why(f"One feat to a weapon, so the {die.face} stays", "feat.limit"))
        if feat in used or gambit == "keep":
            spent.kept.append(die.damage)
            continue
        used |= {feat} if feat else set()
        spent.traded.append((die, gambit))
        spent.bolsters += gambit == "bolster"
        spent.pierces |= bool(feat and die.weapon and die.weapon.feat == "pierce")
        rule = "gambit.strong" if die.face >= STRONG else "gambit.basic"
        text = f"{die.attacker.name} trades the {die.face} for a gambit: {gambit}."
        spent.lines.append(Line(text, (rule,)))
    if spent.bolsters and spent.kept:
        spent.lines.append(why(f"+{spent.bolsters} bolstered", "gambit.bolster"))
    return spent


def follow_through(play: Playing, target: Creature, spent: Spent) -> None:
    """What the gambits do once the damage is dealt."""
    for die, gambit in spent.traded:
        strong = die.face >= STRONG
        if gambit == "move":
            afflict(play, die.attacker, Trick("dexterity", FREE_MOVE.capitalize(), "gambit.move"))
        elif gambit == "feat" and die.weapon:
            use_feat(play, die.attacker, die.weapon, target, "feat.by-gambit", sure=strong)
        elif gambit in TRICKS:
            play.then(play_trick, die.attacker, target, gambit, strong)


def use_feat(
    play: Playing, attacker: Creature, weapon: Item, target: Creature, rule: str, *, sure: bool
) -> None:
    play.tell(f"{attacker.name} uses a feat: {weapon.feat}.", rule)
    if weapon.feat in TRICKS:
        play.then(play_trick, attacker, target, weapon.feat, sure, rule)


@stage("gambit.effect")
def play_trick(
    play: Playing, attacker: Anyone, target: Anyone, name: str, sure: bool, rule: str = ""
) -> None:
    trick = TRICKS[name]
    rule = rule or trick.rule
    if not target.standing:
        return
    if not sure and make_save(
        play, target, trick.ability, f"against being {trick.name.lower()}", rule
    ):
        play.tell(f"{target.name} is not {trick.name.lower()}.", rule)
        return
    weapon = _aim_at_weapon(play, attacker, target) if name == "impair" else None
    afflict(play, target, trick, rule, weapon)
    if name == "repel":
        foe = target if target.is_foe else attacker
        foe.range = BANDS[min(BANDS.index(foe.range) + 1, len(BANDS) - 1)]


def _aim_at_weapon(play: Playing, attacker: Creature, target: Creature) -> Item | None:
    """The GM picks for a player who does not know what the target has."""
    if not (among := [Option(each.id, each.name) for each in target.weapons]):
        return None
    asked = attacker.asked if target.numbers_audience == ALL else None
    title = f"Which of {target.name}'s weapons is impaired?"
    return target.items[play.choose("weapon", asked, title, among, "gambit.impair")]


def afflict(
    play: Playing, creature: Creature, trick: Trick, rule: str = "", weapon: Item | None = None
) -> None:
    """Until the end of the creature's next turn."""
    name = f"{trick.name} ({weapon.name})" if weapon else trick.name
    id, rule = name.lower(), rule or trick.rule
    creature.conditions[id] = Condition(
        id=id,
        name=name,
        rule=rule,
        effect=trick.effect,
        since=play.action,
        weapon=weapon.id if weapon else "",
    )
    play.tell(f"{creature.name} {'has a' if id == FREE_MOVE else 'is'} {id}.", rule)


@stage("stamina.save")
def strain(play: Playing, creature: Anyone, rule: str) -> None:
    """The price of a maneuver or a feat, saved against with STR or DEX. The better is offered."""
    better, worse = sorted(STAMINA, key=creature.score, reverse=True)
    if not (creature.is_pc and creature.alive):
        return
    if not make_save(play, creature, better, "against Fatigue", rule, instead=worse):
        add_fatigue(play, creature, "from the effort", rule)
