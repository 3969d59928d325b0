"""Carrying out what comes of a move: its costs, its gains, and the choice that follows."""

from typing import Annotated

from msgspec.structs import replace

from oddtable.engine.audience import GM
from oddtable.engine.fields import Field, Option, flag, one_of, options
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.moves.catalog import MOVES, Upshot
from oddtable.games.haunted_matter.moves.costs import overruled, pay, price_list, priced
from oddtable.games.haunted_matter.moves.edges import give_edge
from oddtable.games.haunted_matter.moves.moments import FOLLOWING, OUTDATING, Venturing
from oddtable.games.haunted_matter.moves.points import earn
from oddtable.games.haunted_matter.moves.tries import note_try
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.records.moves import Venture
from oddtable.games.haunted_matter.society.assets import record
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Playing

OTHER = "other"
Prose = Annotated[str, Label("Question", prose=True)]  # longer than a line of text may be


def agreed(play: Playing, character: Character, upshot: Upshot, rule: str) -> str | None:
    """What the player has to say about it, or None if the GM will not have it."""
    label, words = upshot.label.format(name=character.name), ""
    if upshot.prompt:
        field = Field("words", upshot.prompt, "text", "", hint="Or say it aloud")
        words = play.ask(Ask("words", character, label, (field,), rule))["words"]
    if upshot.approval and not play.viewer.gm:
        answers = options({"yes": "Allow it", "no": "Refuse"})
        title = f"{character.name} proposes this. {label}{saying(words)} {upshot.approval}"
        ask = Ask("approval", None, title, (one_of("choice", "Choice", answers),), rule)
        if play.ask(ask)["choice"] == "no":
            play.tell(f"The GM asks {character.name} to think of something else.", rule)
            return None
    return words


@stage("move.unfold")
def unfold(play: Playing, character: Own, venture: Venture, path: list[str]) -> None:
    """An outcome, or one of its options."""
    move = MOVES[venture.move]
    upshot = move.upshot(path)
    if (words := agreed(play, character, upshot, move.rule)) is None:
        play.then(choose if path[:-1] else unfold, character, venture, path[:-1] or path)
        return
    if upshot.label:
        play.tell(upshot.label.format(name=character.name) + saying(words), move.rule)
    carry_out(play, character, venture, path, words)


def carry_out(
    play: Playing, character: Character, venture: Venture, path: list[str], words: str = ""
) -> None:
    move = MOVES[venture.move]
    upshot = priced(move.upshot(path), venture)
    if price_list(upshot) and play.hindsight("costs", None, "Change the costs"):
        upshot = overruled(play, character, upshot)
    pay(play, character, upshot, move.rule)
    if upshot.consequence and character.last:
        character.last.cost_open = True
    if move.limit and move.limit.only_after == path[-1]:
        note_try(play.state, character, move, venture.about)
    if upshot.points or upshot.questions or upshot.for_sale:
        earn(play, character, venture, upshot)
    if upshot.edge:
        give_edge(play, character, upshot.edge, venture.about, move.rule)
    if keeps := upshot.keeps:
        note = ", ".join(dict.fromkeys(filter(None, (words, venture.about))))
        name = keeps.name.format(name=character.name)
        record(play, keeps.kind, name, note)
        play.tell(f"Noted under favors and holdings{saying(name)}", move.rule)
    if upshot.options:
        if upshot.chooser == "gm":
            play.tell("The GM picks what comes of it.", move.rule)
        play.then(choose, character, venture, path)
    if upshot.becomes:
        play.then(unfold, character, replace(venture, grade=upshot.becomes), [upshot.becomes])
    if upshot.answer:
        play.then(answer, character, move.id, upshot.answer.format(name=character.name))
    following = Venturing(play, character, venture, words)
    effect.gather(FOLLOWING, [f"{move.rule}/{path[-1]}"], following)


@stage("move.choose")
def choose(play: Playing, character: Own, venture: Venture, path: list[str]) -> None:
    move = MOVES[venture.move]
    if effect.first(OUTDATING, [move.rule], Venturing(play, character, venture)):
        return
    upshot = move.upshot(path)
    among = [
        Option(id, _with_price(priced(each, venture), character))
        for id, each in upshot.options.items()
        if not each.needs or each.needs in venture.circumstances
    ]
    title = f"{move.name}: what comes of it for {character.name}?"

    def picked(key: str, of: Character | None, title: str, default: str = "") -> str:
        """Never a standing answer, which a refusal could put again for ever."""
        field = one_of("choice", "Choice", among, default)
        return str(play.ask(Ask(key, of, title, (field,), move.rule))["choice"])

    if upshot.chooser == "player":
        id = picked("option", character, title)
    else:
        suggested = ""
        if upshot.chooser == "both" and not play.viewer.gm:
            suggested = picked("suggestion", character, f"{title} Suggest one to the GM.")
            label = upshot.options[suggested].label
            play.tell(f"{character.name} suggests{saying(label)}", move.rule)
        among.append(Option(OTHER, "Something else"))
        id = picked("option", None, title, suggested)
    if id == OTHER:
        pay(play, character, overruled(play, character, Upshot()), move.rule)
    else:
        unfold(play, character, venture, [*path, id])


def _with_price(upshot: Upshot, character: Character) -> str:
    prices = ", ".join(price_list(upshot))
    return upshot.label.format(name=character.name) + (f" ({prices})" if prices else "")


@stage("move.answer")
def answer(play: Playing, character: Own, move: str, question: Prose) -> None:
    """What the GM writes stays in the log."""
    rule, points = MOVES[move].rule, character.moves.points.get(move)
    fields = [Field("answer", "Your answer", "prose", "", hint="Or say it aloud")]
    if points and MOVES[move].upshot([points.venture.grade]).may_lie and not points.lied_to:
        fields.append(flag("lie", "This is the one lie: they are not told"))
    chosen = play.ask(Ask("answer", None, question, tuple(fields), rule))
    told = saying(chosen["answer"]) if chosen["answer"] else " aloud."
    play.tell(f"The GM answers {character.name}{told}", rule)
    if points and chosen.get("lie"):
        points.lied_to = True
        play.tell("That was the lie. Every other answer must be true.", rule, to=GM)
