"""What a player does with a move's points."""

from collections.abc import Iterable
from typing import Annotated

from oddtable.engine.explanation import count
from oddtable.engine.fields import Field, Option, one_of
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.moves.catalog import (
    MOVES,
    NARRATIVE_POINT,
    OVERSTEP,
    OWN_IDEA,
    Move,
)
from oddtable.games.haunted_matter.moves.moments import EARNED, Venturing
from oddtable.games.haunted_matter.moves.points import affords, in_hand, is_open, lapse
from oddtable.games.haunted_matter.moves.upshots import agreed, answer, carry_out, unfold
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.scenes.traits import Choice
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Playing, World


def _held(scope: Scope[World]) -> Iterable[Move]:
    character = scope.chosen.get("character")
    held = character.moves.points.items() if character else ()
    return (MOVES[id] for id, points in held if is_open(points))


def _on_sale(scope: Scope[World]) -> Iterable[Choice]:
    move = scope.chosen.get("move")
    return (Choice(id, each.label, "") for id, each in move.on_sale.items()) if move else ()


Held = Annotated[Move, Pick(_held), Label("Move")]


@action("move.purchase")
def purchase(
    play: Playing, character: Own, move: Held, what: Annotated[str, Pick(_on_sale), Label("What")]
) -> None:
    """Spend a move's points. If the GM refuses an idea, they are kept."""
    require_standing(play, character)
    points, bought = character.moves.points[move.id], move.on_sale[what]
    rule = NARRATIVE_POINT if what == OWN_IDEA else move.rule
    if not affords(points, what):
        if not move.overstep or what == OWN_IDEA:
            price = count(bought.cost, "point")
            raise NotNow(f"That takes {price}, and {character.name} has {in_hand(points)}.")
        del character.moves.points[move.id]
        unfold(play, character, points.venture, [OVERSTEP])
        return
    asks = bought.question
    words = _question(play, character, move) if asks else agreed(play, character, bought, rule)
    if words is None:
        return
    if asks and points.questions:
        points.questions -= 1
    else:
        points.left -= bought.cost
    points.spent_on.append(what)
    if asks:
        asking = f"{character.name} asks{saying(words) if words else ' a question.'}"
        play.tell(asking, rule)
        play.then(answer, character, move.id, asking)
    else:
        deed = bought.label[0].lower() + bought.label[1:]
        play.tell(
            f"{character.name} spends {count(bought.cost, 'point')} to {deed}{saying(words)}", rule
        )
    play.why(f"That leaves {in_hand(points)}", move.rule)
    carry_out(play, character, points.venture, [what], words)


def _question(play: Playing, character: Character, move: Move) -> str:
    own = Field("own", "Your own question", "text", "", hint="Or say it aloud")
    common = [Option("own", "–"), *(Option(str(at), e) for at, e in enumerate(move.questions))]
    fields = (one_of("common", "A common question", common), own) if move.questions else (own,)
    chosen = play.ask(
        Ask("question", character, f"What does {character.name} ask?", fields, move.rule)
    )
    at = chosen.get("common", "own")
    return str(chosen["own"]) or ("" if at == "own" else move.questions[int(at)])


@action("move.buy")
def buy(play: Playing, character: Own, move: Held) -> None:
    """One more point, for fatigue."""
    require_standing(play, character)
    points = character.moves.points[move.id]
    if not points.for_sale:
        raise NotNow(f"{character.name} can buy no more points of {move.name}.")
    points.left += 1
    play.tell(f"{character.name} buys a point, and has {in_hand(points)}.", move.rule)
    tire(play, character, points.for_sale.pop(0), "for it", move.rule)
    effect.gather(EARNED, [move.rule], Venturing(play, character, points.venture))


@action("move.finish")
def finish(play: Playing, character: Own, move: Held) -> None:
    """Whatever is left of it lapses."""
    play.tell(f"{character.name} is done with {move.name}.")
    lapse(play, character, move.id)
