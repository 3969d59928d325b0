"""The points that a move earns: how many, what they can pay for, and when they lapse."""

from oddtable.engine.effects import total
from oddtable.engine.explanation import count, listed, signed
from oddtable.games.haunted_matter.contexts import Passing
from oddtable.games.haunted_matter.moments import SCENE_ENDING, SESSION_ENDED, effect
from oddtable.games.haunted_matter.moves.catalog import MOVES, NARRATIVE_POINT, Upshot
from oddtable.games.haunted_matter.moves.moments import EARNED, POINTS, QUESTIONS, Venturing
from oddtable.games.haunted_matter.races import extra_questions
from oddtable.games.haunted_matter.records.moves import Points, Venture
from oddtable.games.haunted_matter.world import Character, Playing

_lapsing = effect(f"{NARRATIVE_POINT}/lapsing")


def in_hand(points: Points) -> str:
    parts = [count(points.left, "point")] if points.left else []
    parts += [count(points.questions, "question")] if points.questions else []
    return listed(parts) or "no points"


def points_left(character: Character, move: str) -> int:
    points = character.moves.points.get(move)
    return points.left if points else 0


def is_open(points: Points) -> bool:
    """Whether anything can still be done with them."""
    overstep = MOVES[points.venture.move].overstep
    return bool(points.left or points.questions or points.for_sale or overstep)


def affords(points: Points, id: str) -> bool:
    purchase = MOVES[points.venture.move].on_sale[id]
    if purchase.most is not None and points.spent_on.count(id) >= purchase.most:
        return False
    return purchase.cost <= points.left + points.questions * purchase.question


def earn(play: Playing, character: Character, venture: Venture, upshot: Upshot) -> None:
    move, extras = MOVES[venture.move], list(venture.extras)
    if move.asks_questions and (upshot.points or upshot.questions):
        extras += extra_questions(character)
    left = upshot.points + total(extras, POINTS)
    questions = upshot.questions + total(extras, QUESTIONS)
    points = Points(venture, left, questions, list(upshot.for_sale))
    if move.adds_up and (old := character.moves.points.get(move.id)):
        points.left, points.questions = left + old.left, questions + old.questions
    else:
        lapse(play, character, move.id)
    character.moves.points[move.id] = points
    more = f", and may buy {len(points.for_sale)} for fatigue" if points.for_sale else ""
    play.tell(f"{character.name} has {in_hand(points)}{more}.", move.rule)
    for each in extras:
        play.why(f"{signed(each.amount)} for {each.label}", each.rule)
    effect.gather(EARNED, [move.rule], Venturing(play, character, venture))


def lapse(play: Playing, character: Character, id: str) -> None:
    points = character.moves.points.pop(id, None)
    if points and (points.left or points.questions):
        move = MOVES[id]
        play.why(
            f"{character.name} loses what was left of {move.name}: {in_hand(points)}", move.rule
        )


def _lapse_all(play: Playing, *periods: str) -> None:
    for character in play.state.characters.values():
        for id in [id for id in character.moves.points if MOVES[id].lasts in periods]:
            lapse(play, character, id)


@_lapsing.on(SCENE_ENDING)
def _scene_ends(passing: Passing) -> None:
    _lapse_all(passing.play, "scene")


@_lapsing.on(SESSION_ENDED)
def _session_ends(passing: Passing) -> None:
    _lapse_all(passing.play, "scene", "session")
