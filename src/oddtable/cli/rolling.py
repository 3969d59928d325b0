"""`oddtable roll` and `oddtable odds`, for plain notation and for a game's quick rolls."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from oddtable.cli import charts, quick_help
from oddtable.cli.output import AsJson, print_json
from oddtable.dice import notation
from oddtable.dice.notation import Notation
from oddtable.dice.sources import RandomDice, read_faces
from oddtable.engine.explanation import Line, why
from oddtable.engine.quick import Ready, read_house_rules
from oddtable.errors import BadInput, unknown
from oddtable.games import GAME_IDS, game_named

Words = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="WHAT",
        help="Notation such as 2d6+1 or 4d6kh3, or GAME ROLL key=value... as listed below.",
    ),
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="A house rule. May be repeated."),
]
WantsHelp = Annotated[bool, typer.Option("--help", help="Show this, and the quick rolls' keys.")]
# Only these kinds of notation start like a word: min(, max( and Fate dice with a modifier.
_GAME_LIKE = re.compile(r"(?!(?:min|max)\s*\(|df)[a-z]{3}", re.IGNORECASE)


def roll(
    context: typer.Context,
    words: Words = None,
    dice: Annotated[
        str | None, typer.Option(metavar="F,F,...", help="The faces of real dice, in order.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed rolls the same faces.")
    ] = None,
    rule: HouseRules = None,
    as_json: AsJson = False,
    wants_help: WantsHelp = False,
) -> None:
    """Roll plain dice, or one of a game's rolls."""
    if wants_help:
        return quick_help.show(context, words or [])
    wanted = _understand(context, words or [], rule or [])
    if isinstance(wanted, Notation):
        if dice is None:
            rolled = notation.roll(wanted, RandomDice(seed))
        else:
            rolled = notation.read(wanted, notation.typed_faces(dice))
        faces, thrown = rolled.faces, charts.fallen_dice(rolled)
        fields, lines = _explain(wanted, rolled)
    else:
        faces = wanted.draw(RandomDice(seed)) if dice is None else read_faces(dice)
        thrown = charts.dice_in_hands(wanted.hands_of(faces), faces)
        fields, lines = wanted.roll(faces)
    if as_json:
        return print_json({**fields, "dice": faces, "why": [str(line) for line in lines]})
    return charts.show_roll(thrown, fields, lines)


def odds(
    context: typer.Context,
    words: Words = None,
    rule: HouseRules = None,
    as_json: AsJson = False,
    wants_help: WantsHelp = False,
) -> None:
    """Give the exact odds of plain dice, or of a game's roll."""
    if wants_help:
        return quick_help.show(context, words or [])
    wanted = _understand(context, words or [], rule or [])
    if isinstance(wanted, Notation):
        title = "\n".join([str(wanted), *notation.hints(wanted)])
        results = [({"total": total}, p) for total, p in notation.exact_odds(wanted)]
    else:
        title, results = " ".join(words or []), [(dict(fields), p) for fields, p in wanted.odds()]
    if as_json:
        return print_json({"results": [{"p": str(p), **fields} for fields, p in results]})
    return charts.show_odds(title, results)


def _understand(
    context: typer.Context, words: Sequence[str], rules: Sequence[str]
) -> Notation | Ready[Any]:
    options = [name for each in context.command.params for name in each.opts if name[0] == "-"]
    for word in words:
        if word.startswith("--"):
            raise unknown("option", word, options)
    if not words:
        raise BadInput(
            f"Say what to roll: dice such as 2d6+1, or a game ({', '.join(GAME_IDS)}) and its roll."
        )
    if _GAME_LIKE.match(" ".join(words)):
        return _quick_roll(words, rules)
    if rules:
        raise BadInput("--rule is for a game's roll. Plain dice have no house rules.")
    return notation.parse(" ".join(words))


def _quick_roll(words: Sequence[str], rules: Sequence[str]) -> Ready[Any]:
    game = game_named(words[0])
    if len(words) == 1 or "=" in words[1]:
        raise BadInput(f"Name one of {game.name}'s rolls: {', '.join(game.quick_rolls)}.")
    if words[1] not in game.quick_rolls:
        raise unknown(f"{game.name} roll", words[1], game.quick_rolls)
    house_rules = read_house_rules(game.house_rules, _pairs(rules))
    return game.quick_rolls[words[1]].prepare(house_rules, _pairs(words[2:]))


def _pairs(words: Sequence[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not (name and equals):
            raise BadInput(f"{word[:60]!r} is not understood. Write name=value, with no spaces.")
        if name in pairs:
            raise BadInput(f"{name[:60]!r} is given twice.")
        pairs[name] = value
    return pairs


def _explain(wanted: Notation, rolled: notation.Rolled) -> tuple[dict[str, Any], list[Line]]:
    said = [f"{wanted} = {rolled.total}", *notation.hints(wanted)]
    lines = [*map(Line, said), *map(why, rolled.reasons)]
    return {"total": rolled.total, "comment": wanted.comment}, lines
