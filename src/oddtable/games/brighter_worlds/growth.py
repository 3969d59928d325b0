"""The Eulogy, the XP that it earns, and what that buys."""

from typing import Annotated

from oddtable.engine.explanation import listed
from oddtable.engine.fields import one_of, options
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput, NotNow
from oddtable.games.brighter_worlds.homebrew_shelves import CALLING_SHELF
from oddtable.games.brighter_worlds.picks import Called, Own, Several, Tested, action
from oddtable.games.brighter_worlds.rolls import TRACK, Die, step
from oddtable.games.brighter_worlds.tables import callings
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature, Playing, World
from oddtable.games.cairn_family.records import Record

MOST_XP, MOST_GRIT = 999, 99


class Ability(Record, kw_only=True):
    id: str
    name: str
    group: str


def step_price(die: Die) -> int:
    return max(TRACK.index(die), 1)


def ability_price(character: Creature) -> int:
    return max(2 * len(character.advanced), 1)


def _on_offer(scope: Scope[World]) -> list[Ability]:
    character, known = scope.chosen.get("character"), callings(scope.state)
    own = [known[id] for id in character.callings if id in known] if character else []
    return [
        Ability(id=f"{calling.id}/{place}", name=line, group=calling.name)
        for calling in own
        for place, line in enumerate(calling.advanced.splitlines(), 1)
        if line.strip() and character and line not in character.advanced
    ]


@action("eulogy.add", "Add a deed to the Eulogy", rule="xp.eulogy")
def add_deed(
    play: Playing,
    characters: Several,
    deed: Annotated[str, Label("The deed")],
    vote: Annotated[bool, Label("Put it to the table's vote")] = False,
) -> None:
    """Anything worth recalling at a funeral earns 1 XP, for one character or for several."""
    doers = list({each.id: each for each in characters}.values())
    names = listed([each.name for each in doers])
    if vote and not _carried(play, f"Does this go in the Eulogy of {names}? {deed}"):
        return
    for each in doers:
        each.eulogy.append(deed)
        each.xp = min(each.xp + 1, MOST_XP)
    play.tell(f"1 XP for {names}, and a line in the Eulogy: {deed}", "xp.eulogy")


def _carried(play: Playing, title: str) -> bool:
    """One sealed vote for each player, however many characters they hold, and one for the GM."""
    voters = {each.holder: each for each in play.state.characters.values() if each.holder}
    ballot = (one_of("choice", "Choice", options({"yes": "It counts", "no": "It does not"})),)
    asks = [Ask("vote", each, title, ballot, "xp.vote") for each in (*voters.values(), None)]
    votes = [answer["choice"] for answer in play.ask_each(asks)]
    yes, no = votes.count("yes"), votes.count("no")
    play.tell(
        f"{yes} for, {no} against: it {'counts' if yes >= no else 'does not count'}.", "xp.vote"
    )
    return yes >= no


def _pay(play: Playing, character: Creature, price: int, what: str, rule: str) -> None:
    if price > character.xp:
        play.forbid(f"That costs {price} XP, and {character.name} has {character.xp}.", rule)
    character.xp = max(character.xp - price, 0)
    play.tell(f"{character.name} spends {price} XP: {what}.", rule)


@action("growth.grit", "Buy Grit", rule="growth.grit")
def buy_grit(play: Playing, character: Own) -> None:
    """One more maximum Grit, for 1 XP."""
    if character.max_grit >= MOST_GRIT:
        raise NotNow("Grit can go no higher.")
    if character.max_grit >= (most := play.state.house_rules.most_grit):
        play.forbid(f"XP buys Grit up to {most}.", "growth.grit")
    _pay(play, character, 1, f"maximum Grit {character.max_grit + 1}", "growth.grit")
    character.max_grit += 1
    character.grit += 1


@action("growth.attribute", "Raise an attribute", rule="growth.attribute")
def buy_step(play: Playing, character: Own, attribute: Tested) -> None:
    """A d6 costs 1 XP, a d8 2, a d10 3 and a d12 4."""
    if (most := character.max_die(attribute)) == TRACK[-1]:
        raise NotNow("No die is larger than a d12.")
    what = f"{ATTRIBUTES[attribute]} {most} → {step(most, 1)}"
    _pay(play, character, step_price(most), what, "growth.attribute")
    setattr(character, f"max_{attribute}", step(most, 1))
    setattr(character, attribute, step(character.die(attribute), 1))


@action("growth.ability", "Buy an Advanced Ability", rule="growth.advanced-ability")
def buy_ability(
    play: Playing,
    character: Own,
    ability: Annotated[Ability, Pick(_on_offer), Label("From your Calling")] | None = None,
    written: Annotated[str, Label("Write one in")] = "",
) -> None:
    """It costs twice the number that you have, and 1 XP at least."""
    if not (name := ability.name if ability else written):
        raise BadInput("Choose an ability, or write one in.")
    _pay(play, character, ability_price(character), name, "growth.advanced-ability")
    character.advanced.append(name)


@action("growth.foreground", "Grant an ability from the story", who="gm", rule="growth.foreground")
def grant(play: Playing, character: Own, ability: Annotated[str, Label("Ability")]) -> None:
    """It costs no XP, and does not raise the price of Advanced Abilities."""
    character.foreground.append(ability)
    play.tell(f"{character.name} has earned this: {ability}", "growth.foreground")


@action("growth.calling", "Open a new Calling", who="gm", rule="growth.new-calling")
def open_calling(play: Playing, character: Own, calling: Called) -> None:
    """After serious effort in the story. Its Advanced Abilities can then be bought."""
    if calling.id in character.callings:
        raise NotNow(f"{character.name} already follows that Calling.")
    CALLING_SHELF.use(play.state, calling)
    character.callings.append(calling.id)
    play.tell(f"{character.name} takes up a new Calling: {calling.name}.", "growth.new-calling")
