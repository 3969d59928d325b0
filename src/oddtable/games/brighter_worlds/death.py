"""The Black River: meeting Death, the Mark, and the reading of the Eulogy."""

from fractions import Fraction
from itertools import cycle
from typing import Annotated

from oddtable.dice.odds import odds
from oddtable.engine.fields import Field
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.play import YES_OR_NO
from oddtable.engine.questions import Ask, Plain, Preview, chances
from oddtable.games.brighter_worlds.inventory import settle
from oddtable.games.brighter_worlds.picks import Anyone, action, stage
from oddtable.games.brighter_worlds.rolls import verdict
from oddtable.games.brighter_worlds.world import Creature, Playing, World

UNNAMED_MARK = "Marked by Death"
TONES = {"spared": "good", "deal": "mixed", "taken": "worst"}


def die(play: Playing, creature: Creature, rule: str) -> None:
    creature.state = "dead"
    play.tell(f"{creature.name} dies.", rule, to=creature.audience)
    settle(play, creature)
    if creature.role == "character":
        play.fork(black_river, creature)


def _mortals(scope: Scope[World]) -> list[Creature]:
    everyone = scope.state.characters.values()
    return [each for each in everyone if each.role == "character" and each.state != "departed"]


@action("death.meet", "Have a character meet Death", who="gm", rule="death.black-river")
def meet(play: Playing, creature: Annotated[Creature, Pick(_mortals), Label("Who")]) -> None:
    """For a death that no damage roll brought about."""
    die(play, creature, "death.black-river")


@stage("death.black-river")
def black_river(play: Playing, creature: Anyone) -> None:
    if creature.state != "dead":
        return
    name, marked, d6 = creature.name, bool(creature.mark), Plain(1, 6)
    found: dict[str, Fraction] = dict(odds(lambda dice: str(verdict(dice.die(6), marked=marked))))
    rows = [(each, found[each], tone) for each, tone in TONES.items() if each in found]
    preview = Preview(odds=(chances("Death", rows),))
    vision = (Field("vision", "Who is Death to you, and what lies across the river?", "prose", ""),)
    ask = Ask(
        "death", creature, f"{name} meets Death", vision, "death.black-river", lambda _: preview
    )
    thrown = play.throw(ask, lambda _: d6)
    seen = thrown.choices["vision"]
    play.tell(f"{name} comes to the Black River{f': {seen}' if seen else '.'}", "death.black-river")
    if marked:
        play.why("Death never simply spares the Marked", "death.already-marked")
    match verdict(thrown.result[0], marked=marked):
        case "taken":
            play.tell(f"Death takes {name} across.", "death.taken")
            _cross(play, creature)
        case "deal":
            play.tell(f"Death has an offer for {name}.", "death.deal")
            play.then(bargain, creature)
        case "spared":
            play.tell(f"Death is not ready for {name}.", "death.spared")
            play.then(come_back, creature)


@stage("death.deal")
def bargain(play: Playing, creature: Anyone) -> None:
    title = f"What does Death ask of {creature.name}?"
    card = (Field("terms", "The terms", "text", ""),)
    terms = play.ask(Ask("terms", None, title, card, "death.deal"))["terms"]
    if terms:
        play.tell(f"Death's terms: {terms}", "death.deal")
    title = f"Does {creature.name} take the deal?"
    if play.choose("deal", creature, title, YES_OR_NO, "death.deal", habit=False) == "yes":
        play.tell(f"{creature.name} accepts.", "death.deal")
        play.then(come_back, creature)
    else:
        play.tell(f"{creature.name} refuses, and crosses.", "death.deal")
        _cross(play, creature)


@stage("death.return")
def come_back(play: Playing, creature: Anyone) -> None:
    card = (Field("mark", "The Mark", "text", ""),)
    title = f"How has Death marked {creature.name}?"
    mark = play.ask(Ask("mark", creature, title, card, "death.mark"))["mark"]
    creature.mark = mark or creature.mark or UNNAMED_MARK
    creature.state, creature.grit = "stable", 0
    creature.strength = "d4" if creature.strength == "0" else creature.strength
    ending = f": {mark}" if mark else "."
    play.tell(f"{creature.name} lives again, Marked by Death{ending}", "death.mark")
    settle(play, creature)


def _cross(play: Playing, creature: Creature) -> None:
    creature.state = "departed"
    rule = "death.eulogy-reading"
    play.tell(f"The Eulogy of {creature.name}{':' if creature.eulogy else ' is unwritten.'}", rule)
    readers = cycle([each.name for each in play.state.party] or ["The GM"])
    for deed in creature.eulogy:
        play.tell(f"{next(readers)} reads: {deed}", rule)
