"""Saves that a player asks for or the GM calls for, and what the GM makes of an attempt."""

from typing import Annotated, Literal

from oddtable.engine.explanation import listed
from oddtable.engine.fields import flag
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.brighter_worlds.picks import (
    Actor,
    Opponent,
    Own,
    Placed,
    Several,
    Tested,
    action,
    stage,
)
from oddtable.games.brighter_worlds.saves import make_save, opposed_by, save_key
from oddtable.games.brighter_worlds.turns import may_act, require_standing, take_action
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Attribute, Playing
from oddtable.games.cairn_family.sides import Position

Stakes = Annotated[str, Label("The stakes")]
Theirs = Annotated[Attribute, Label("Their attribute, if it differs", rare=True)]
TheirPosition = Annotated[Position, Label("Their position", rare=True)]
RESULTS = {"win": "wins", "tie": "ties, and it comes at a price", "lose": "loses"}
RULINGS = {
    "impossible": "cannot be done that way",
    "free": "needs no roll, and is done",
    "costly": "can be done, at a certain cost",
}


@action("save", "Make a Save", rule="save.environment")
def own_save(
    play: Playing,
    creature: Actor,
    attribute: Tested,
    against: Opponent | None = None,
    stakes: Stakes = "",
) -> None:
    """Against the surroundings, or a creature that opposes you."""
    require_standing(play, creature)
    called_save(play, creature, attribute, against, stakes)


@action("save.call", "Call for a Save", who="gm", rule="save.when")
def call(
    play: Playing,
    attribute: Tested,
    characters: Several | None = None,
    against: Opponent | None = None,
    stakes: Stakes = "",
    position: Placed = "normal",
    theirs: Theirs | None = None,
    their_position: TheirPosition = "normal",
) -> None:
    """It appears on their phones. With nobody named, everyone standing saves."""
    called = characters or [each for each in play.state.party if each.standing]
    if not (called := [each for each in called if each is not against]):
        raise NotNow("There is nobody to save.")
    names = listed([each.name for each in called])
    play.tell(f"The GM calls for a {ATTRIBUTES[attribute]} Save from {names}.", "save.when")
    for each in called:
        play.fork(called_save, each, attribute, against, stakes, position, theirs, their_position)


@stage("save.called")
def called_save(
    play: Playing,
    creature: Actor,
    attribute: Tested,
    against: Opponent | None = None,
    stakes: str = "",
    position: Placed = "normal",
    theirs: Theirs | None = None,
    their_position: TheirPosition = "normal",
) -> None:
    versus = f" against {against.name}" if against else ""
    title = f"{creature.name} saves with {ATTRIBUTES[attribute]}{versus}"
    rule = "save.contested" if against else "save.environment"
    if stakes:
        play.tell(f"At stake for {creature.name}: {stakes}", "save.stakes")
        if not play.confirm("stakes", creature.asked, f"{title}. Go ahead?", "save.stakes"):
            play.tell(f"{creature.name} thinks better of it.", "save.stakes")
            return
    in_turn = play.state.fight is not None and may_act(play.state, creature)
    offer = (flag("action", "This is the turn's action", rule="combat.risky-action"),) * in_turn
    opposition = opposed_by(against, theirs or attribute, their_position) if against else None
    outcome = make_save(play, creature, attribute, title, rule, opposition, position, fields=offer)
    play.tell(f"{title} and {RESULTS[outcome]}.", rule, f"save.{outcome}")
    if in_turn and play.leaning(save_key(creature), creature.asked).get("action"):
        play.why("The risk was the turn's action", "combat.risky-action")
        take_action(play, creature)
    if creature.last_save:
        creature.last_save.cost_open = outcome == "tie"


@action("save.tie", "Name the price of a tie", who="gm", rule="save.tie")
def settle_tie(
    play: Playing,
    character: Own,
    price: Annotated[Literal["compromise", "hard-choice", "consequence"], Label("It ends in a")],
    what: Annotated[str, Label("Which is")] = "",
) -> None:
    """Half of what they wanted, a choice between evils, or success that hurts."""
    if not (character.last_save and character.last_save.cost_open):
        raise NotNow(f"{character.name} has no tie to settle.")
    character.last_save.cost_open = False
    ending = f": {what}" if what else "."
    play.tell(f"{character.name}'s tie ends in a {price.replace('-', ' ')}{ending}", "save.tie")


@action("save.judge", "Rule on an attempt without a roll", who="gm", rule="save.when")
def judge(
    play: Playing,
    character: Own,
    ruling: Annotated[Literal["impossible", "free", "costly"], Label("It is")],
    cost: Annotated[str, Label("The cost")] = "",
) -> None:
    """Dice are for uncertain risks. A certain cost is the player's to accept or refuse."""
    ending = f": {cost}" if cost else "."
    play.tell(f"What {character.name} tries {RULINGS[ruling]}{ending}", "save.when")
    if ruling == "costly":
        pays = play.confirm("cost", character, f"Does {character.name} pay the cost?", "save.when")
        play.tell(f"{character.name} {'pays it' if pays else 'looks for another way'}.")
