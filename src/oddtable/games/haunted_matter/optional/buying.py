"""Buying effects with spare successes: a chip on the result, so that no roll waits for it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from oddtable.engine.effects import Moment, total
from oddtable.engine.explanation import Line, count, listed
from oddtable.engine.fields import Field, Option, one_of
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.maneuvers import MANEUVERS, awkwardness, note_maneuver, perform
from oddtable.games.haunted_matter.moments import ROLLED, always, first
from oddtable.games.haunted_matter.picks import AnyFoe, Own, stage
from oddtable.games.haunted_matter.pool import modifiers_of
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import Maneuver
from oddtable.games.haunted_matter.world import Character, Foe, Playing, World
from oddtable.games.haunted_matter.zones import distance

RULE, HARD = "optional.buy-effects", "optional.buy-hard-effect"
KEEPING_DIE: Moment[Rolled, Line] = Moment("why the first success that buys something still counts")


class Ware(NamedTuple):
    name: str
    gives: Maneuver | Literal["move", "deed"]
    price: int = 1  # in successes

    @property
    def label(self) -> str:
        return self.name.capitalize() + (f" ({self.price} successes)" if self.price > 1 else "")


@varies
def may_buy(world: World) -> bool:
    return world.house_rules.buy_effects


@always(RULE).on(ROLLED)
def _offer(rolled: Rolled) -> None:
    play, character, attempt = rolled.play, rolled.character, rolled.attempt
    spare = rolled.successes - 1
    # A spell's successes are spoken for: they pay for its scale, range and duration.
    if spare < 1 or not attempt.is_action or attempt.kind == "spell":
        return
    if not (play.state.fight and character.standing and may_buy(play.state)):
        return
    label = f"Spend {count(spare, 'spare success', 'spare successes')} (1 fatigue each)"
    if play.hindsight("buy", character, label):
        _buy(rolled, *_choose(rolled, spare))


def _within_reach(attempt: Attempt) -> list[Foe]:
    """Those whom a maneuver could move, the target first."""
    world = attempt.world
    near = [foe for foe in world.enemies if not distance(world, attempt.actor, foe)]
    near = [foe for foe in near if foe.size != "huge" and not foe.group]
    return sorted(near, key=lambda foe: foe is not attempt.target)


def _wares(attempt: Attempt, foe: Foe | None) -> Iterator[tuple[str, Ware]]:
    for maneuver, words in MANEUVERS.items():
        if foe:
            given = awkwardness(attempt.world, attempt.actor, maneuver, foe)
            trying = Attempt(attempt.world, attempt.actor, "melee", "maneuver", foe, given=given)
            hard = total(modifiers_of(trying), Stat.DICE) < 0
            yield maneuver, Ware(words, maneuver, 1 + hard)
    yield "move", Ware("move", "move")
    yield "second-move", Ware("move again", "move")
    yield "deed", Ware("use an item or the like", "deed")


def _choose(rolled: Rolled, spare: int) -> tuple[list[Ware], Foe | None]:
    play, character, near = rolled.play, rolled.character, _within_reach(rolled.attempt)
    leaning = play.leaning("buy", character).get("on")
    foe = next((each for each in near if each.id == leaning), next(iter(near), None))
    wares = {id: ware for id, ware in _wares(rolled.attempt, foe) if ware.price <= spare}
    if spare < 2:
        del wares["second-move"]
    among = tuple(Option(id, ware.label) for id, ware in wares.items())
    label = f"Buy, against {foe.name}" if foe else "Buy"
    fields = [Field("effects", label, "many", [], options=among, rule=RULE)]
    if len(near) > 1:
        fields.insert(0, one_of("on", "Maneuvers on", [Option(e.id, e.name) for e in near]))
    title = f"{character.name} has {count(spare, 'success', 'successes')} to spare"
    chosen = play.ask(Ask("buy", character, title, tuple(fields), RULE))["effects"]
    bought = [wares[id] for id in dict.fromkeys(chosen)]
    if (price := sum(ware.price for ware in bought)) > spare:
        raise BadInput(f"That takes {price} successes, and {character.name} can spare {spare}.")
    return bought, foe


def _buy(rolled: Rolled, bought: list[Ware], foe: Foe | None) -> None:
    if not bought:
        return
    play, character = rolled.play, rolled.character
    price = sum(ware.price for ware in bought)
    spent, rules = count(price, "success", "successes"), (RULE, may_buy.cites(play.state))
    play.tell(f"{character.name} spends {spent} to {listed([e.name for e in bought])}.", *rules)
    if price > len(bought):
        play.why("What would be at a disadvantage takes 2 successes", HARD)
    if kept := first(KEEPING_DIE, character, rolled):
        play.why(kept.text, *kept.rules)
    rolled.converted += price - bool(kept)
    tire(play, character, price, "for the extra effort", RULE)
    for ware in bought:
        if ware.gives == "move" or ware.gives == "deed":
            freebies.grant(play, character, ware.gives, RULE)
        elif foe:
            line_up(play, character, foe, ware.gives, rolled.result.main)


@varies
def line_up(play: Playing, character: Character, foe: Foe, maneuver: Maneuver, main: int) -> None:
    play.then(bought_maneuver, character, foe, maneuver, main)


@stage("buy.maneuver")
def bought_maneuver(
    play: Playing, character: Own, foe: AnyFoe, maneuver: Maneuver, main: int
) -> None:
    """A stage of its own, so that it follows the action's damage."""
    if foe.standing and foe.hp:
        perform(play, character, foe, maneuver, main)
        note_maneuver(play.state, character, maneuver, foe)
