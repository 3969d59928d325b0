"""Saving the dying, and getting back up."""

from collections.abc import Iterator

from oddtable.dice.odds import Odds
from oddtable.engine.effects import Modifier
from oddtable.engine.questions import Chances, chances
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.critical import (
    DYING,
    RETURN,
    beyond_help,
    bleed_out,
    remedy,
    say_when_they_wake,
    steady,
)
from oddtable.games.haunted_matter.picks import IN_FIGHT, Ally, Living, Own, action
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import conclude, make_test, resist
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import NOT_HOSTILE, finish_after, take_action
from oddtable.games.haunted_matter.world import Character, Playing, World
from oddtable.games.haunted_matter.zones import distance


def _require_dying(character: Character) -> None:
    if character.state != "dying":
        raise NotNow(f"{character.name} is not dying.")


def _saves(world: World, result: Result) -> bool:
    high_enough = result.highest >= remedy(world).highest or result.met("madness.override")
    return high_enough and not result.failed


def _chances_of_saving(attempt: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    p = results.chance(lambda result: _saves(attempt.world, result))
    rows = (("Saved", p, "good"), ("Not saved", 1 - p, "bad"))
    yield chances("The rescue", rows, f"It takes {remedy(attempt.world).words}")


@action("critical.stabilize", "Save someone who is dying", rule=DYING)
def stabilize(play: Playing, character: Own, ally: Ally) -> None:
    """A test of medicine. Outside a fight there is one try."""
    world = play.state
    _require_dying(ally)
    if beyond_help(ally):
        play.forbid(f"It is too late to save {ally.name}.", DYING)
    take_action(play, character)
    if world.fight and distance(world, character, ally):
        play.forbid(f"{ally.name} is in another zone.", "combat.zones")
    attempt = Attempt(world, character, "medicine", is_action=bool(world.fight))
    title = f"{character.name} tends to {ally.name}"
    test = make_test(play, attempt, title, DYING, more_odds=_chances_of_saving)
    needed, rules = remedy(world), (DYING, remedy.cites(world))
    if _saves(world, test.result):
        steady(ally)
        play.tell(f"{ally.name} is out of danger, though still unconscious.", *rules)
        say_when_they_wake(play, ally)
    else:
        play.tell(f"That is not enough to save {ally.name}: it takes {needed.words}.", *rules)
        if not world.fight:
            play.then(bleed_out, ally)
    finish_after(test, NOT_HOSTILE)


@action("critical.succumb", "Let someone dying die", who="gm", rule=DYING)
def succumb(play: Playing, character: Living) -> None:
    """When no help can come. They may still spend a fate point."""
    _require_dying(character)
    play.tell(f"No help reaches {character.name}.", DYING)
    play.then(bleed_out, character)


def may_return(character: Character) -> bool:
    return character.state == "stable" and not character.scene.uses.get(RETURN)


@action(RETURN, "Rejoin the fight", when=IN_FIGHT, rule=RETURN)
def rejoin(play: Playing, character: Own) -> None:
    """Once stabilized, one try: endurance with a disadvantage."""
    if character.state != "stable":
        raise NotNow(f"{character.name} is not lying stabilized.")
    if not may_return(character):
        play.forbid(f"{character.name} stays down for the rest of this fight.", RETURN)
    groggy = Modifier(Stat.DICE, -1, "barely alive", RETURN)
    test = resist(play, character, "endurance", f"{character.name} tries to get up", RETURN, groggy)
    character.scene.uses[RETURN] = 1
    if not test.result.failed and character.state == "stable":
        character.state, character.hp = "up", 1
        play.tell(f"{character.name} is back in the fight, with 1 HP.", RETURN)
    else:
        play.tell(f"{character.name} stays down for the rest of this fight.", RETURN)
    conclude(test)
