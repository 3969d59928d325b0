"""Making a Save at the table: its card, its odds and its three results."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from oddtable.dice.odds import odds
from oddtable.engine.audience import ALL, GM, PLAYERS
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Field, Values, one_of, options
from oddtable.engine.play import Wait
from oddtable.engine.questions import Ask, Chances, Preview, chances
from oddtable.games.brighter_worlds.rolls import Die, Outcome, compare, dice_at, save
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Attribute, Creature, LastSave, Playing
from oddtable.games.cairn_family.damage import Damage
from oddtable.games.cairn_family.sides import Position, net_position

POSITIONS = options({"normal": "Normal", "enhanced": "Enhanced", "impaired": "Impaired"})
POSITION_WORDS = {"enhanced": "a d12 joins in, and the highest counts", "impaired": "a d4 instead"}
TONES = {"win": "good", "tie": "mixed", "lose": "bad"}
AVERAGE: Die = "d6"


class Against(Struct, frozen=True):
    """A number to beat, or the die that will give it."""

    target: int | Die
    name: str = ""
    audience: str = ALL  # who may know the target
    position: Position = "normal"


def opposed_by(creature: Creature, attribute: Attribute, position: Position = "normal") -> Against:
    name = f"{creature.name}'s {ATTRIBUTES[attribute]}"
    return Against(creature.die(attribute), name, creature.numbers_audience, position)


def save_key(creature: Creature) -> str:
    """The GM rolls for every foe, so each needs a key of its own for a correction to find."""
    return f"save-{creature.id}" if creature.is_foe else "save"


def make_save(
    play: Playing,
    creature: Creature,
    attribute: Attribute,
    title: str,
    rule: str,
    against: Against | None = None,
    position: Position = "normal",
    *,
    fields: tuple[Field, ...] = (),
    judge: str = "",
) -> Outcome:
    """`judge` sets the position, if not whoever saves. The caller tells the result."""
    die, against = creature.die(attribute), against or Against(play.state.house_rules.save_target)
    to = creature.numbers_audience
    faltering, creature.faltering = creature.faltering, False
    if die == "0":
        play.why(f"{creature.name}'s {ATTRIBUTES[attribute]} is at zero", "save.zero-die", to=to)
        return _note(play, creature, "lose")

    def placed(choices: Values) -> Position:
        return net_position([position, choices["position"], "impaired" if faltering else "normal"])

    def plan(choices: Values) -> Damage:
        return dice_at(placed(choices), die)

    def reasons(choices: Values) -> Iterator[Line]:
        yield why(f"{creature.name}'s {ATTRIBUTES[attribute]} is a {die}", "attribute.three", to=to)
        if faltering:
            yield why("Faltering impairs it", "morale.save", to=to)
        if (net := placed(choices)) != "normal":
            yield why(f"{net.capitalize()}: {POSITION_WORDS[net]}", f"save.{net}", to=to)

    def preview(choices: Values) -> Preview:
        return Preview(tuple(reasons(choices)), _charts(die, against, placed(choices)))

    card = (_position_field(judge), *fields)
    wait: Wait = "always" if creature.role == "character" else "for real dice"
    ask = Ask(save_key(creature), creature.asked, title, card, rule, preview)
    thrown = play.throw(ask, plan, to, wait)
    play.explain(reasons(thrown.choices))
    target = roll_opposition(play, against)
    outcome = compare(thrown.result, target)
    if play.heard:
        seen = GM if GM in (to, against.audience) else ALL
        play.why(f"{thrown.result} against {target}: {outcome}", f"save.{outcome}", to=seen)
    return _note(play, creature, outcome)


@cache
def _position_field(judge: str) -> Field:
    return one_of("position", "Position", POSITIONS, owner=judge)


def roll_opposition(play: Playing, against: Against) -> int:
    if isinstance(against.target, int):
        return against.target
    rolled, to = 0, against.audience
    if against.target != "0":
        dice = dice_at(against.position, against.target)
        rolled = play.roll("opposition", None, f"Roll {against.name}", dice, to).result
    play.why(f"{against.name} ({against.target}) gives {rolled}", "save.contested", to=to)
    return rolled


def _note(play: Playing, creature: Creature, outcome: Outcome) -> Outcome:
    if not creature.is_foe:
        creature.last_save = LastSave(action=play.action, outcome=outcome)
    return outcome


def _charts(die: Die, against: Against, position: Position) -> tuple[Chances, ...]:
    def chart(against: Against, assumes: str, to: str) -> Chances:
        found = dict(odds(lambda dice: save(dice, die, against.target, position, against.position)))
        rows = [
            (name, p, TONES[name]) for name in TONES for each, p in found.items() if each == name
        ]
        return chances("Outcome", rows, assumes, to)

    if against.audience == ALL:
        return (chart(against, f"against {against.target}", ALL),)
    guess = f"against an average {AVERAGE}: you do not know {against.name}"
    return (
        chart(against, f"against {against.target}", GM),
        chart(replace(against, target=AVERAGE), guess, PLAYERS),
    )
