"""Using a power from the sheet: when that is allowed, and what most such powers share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated

from oddtable.engine.fields import Field, Option, Values
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Standing
from oddtable.games.haunted_matter.homebrew_powers import aim, take_effect
from oddtable.games.haunted_matter.moments import ON_OFFER, effect
from oddtable.games.haunted_matter.picks import ACTIONS, Own, action
from oddtable.games.haunted_matter.powers.costs import pay
from oddtable.games.haunted_matter.powers.paths import powers_of
from oddtable.games.haunted_matter.tables import Invented, Power
from oddtable.games.haunted_matter.turns import (
    due,
    finish,
    lingers,
    require_standing,
    take_action,
    take_turn,
)
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Creature, Playing, World

NON_COMBAT = "power.non-combat"


@dataclass
class Use:
    play: Playing
    character: Character
    power: Power

    @property
    def world(self) -> World:
        return self.play.state

    def describe(self, *more: Field, required: bool = False) -> Values:
        """One card for its user: their `words`, and whatever else there is to choose."""
        hint = "" if required else "Or say it aloud."
        words = Field("words", self.power.prompt, "text", "", required, hint=hint)
        return self.ask(words, *more)

    def ask(self, *fields: Field) -> Values:
        title = f"{self.character.name} uses {self.power.name}"
        return self.play.ask(Ask("power", self.character, title, fields, self.power.rule))

    def gm_agrees(self, words: str) -> bool:
        play, rule = self.play, self.power.rule
        title = f"Does {self.character.name}'s {self.power.name} fit the scene? {words}".strip()
        if play.viewer.gm or play.confirm("fits", None, title, rule):
            return True
        play.tell(f"The GM rules out that use of {self.power.name}. It costs nothing.", rule)
        return False

    def happen(self, words: str = "", target: Creature | None = None) -> None:
        """Tell of it, and pay for it."""
        play, power = self.play, self.power
        deed = power.deed or f"uses {power.name}"
        play.tell(f"{self.character.name} {deed}{saying(words)}", power.rule)
        if power.kind == "non-combat":
            play.why("It makes an opening, and settles nothing vital", NON_COMBAT)
        pay(play, self.character, power, target)


Working = Callable[[Use], None]
Timing = Callable[[World, Character], object]
_WORKINGS: dict[str, Working] = {}
_TIMINGS: dict[str, Timing] = {}


def works(*ids: str, when: Timing | None = None) -> Callable[[Working], Working]:
    """Declare what `power.use` does for these powers, and `when` their button is worth showing."""

    def declare(working: Working) -> Working:
        _WORKINGS.update(dict.fromkeys(ids, working))
        _TIMINGS.update(dict.fromkeys(ids, when) if when else {})
        return working

    return declare


def is_used_directly(power: Power) -> bool:
    """The others are offered where they apply: on a roll's card, on a result, or as a button."""
    return power.id in _WORKINGS or isinstance(power, Invented)


def is_ready(world: World, character: Character, power: Power) -> bool:
    its_turn = character.in_turn or character in due(world)
    timely = not world.fight or its_turn or (lingers(character) and not power.action)
    fitting = power.id not in _TIMINGS or _TIMINGS[power.id](world, character)
    return bool(is_used_directly(power) and character.standing and timely and fitting)


def _usable(scope: Scope[World]) -> Iterable[Power]:
    character = scope.chosen.get("character")
    return powers_of(character) if character else ()


def _hand_on(play: Playing, character: Character, power: Power) -> None:
    """Press one of the power's own buttons, or else say where it is used."""
    offers = effect.gather(ON_OFFER, [power.rule], Standing(play.state, character))
    if not (at_a_tap := [each for each in offers if not each.form]):
        tap = f"Tap “{offers[0].label}” on {character.name}'s sheet." if offers else power.text
        raise NotNow(f"{power.name} is not used from here. {tap}")
    among = [Option(str(at), each.label) for at, each in enumerate(at_a_tap)]
    title = f"{character.name} uses {power.name}"
    offer = at_a_tap[int(play.choose("button", character, title, among, power.rule))]
    own = ACTIONS[offer.action]
    own.check_time(play.state)
    own.function(play, **own.bind(offer.args, Scope(play.state, play.viewer)))


@action("power.use", "Use a power", rule="power.use")
def use(
    play: Playing, character: Own, power: Annotated[Power, Pick(_usable), Label("Power")]
) -> None:
    """In a fight, at any point of your own turn."""
    if not is_used_directly(power):
        require_standing(play, character)
        _hand_on(play, character, power)
        return
    if power.action:
        take_action(play, character)
    elif lingers(character):
        require_standing(play, character)
    else:
        take_turn(play, character)
    _WORKINGS.get(power.id, _as_invented)(Use(play, character, power))
    if power.action:
        finish(play, character)


def _as_invented(use: Use) -> None:
    play, character, power = use.play, use.character, use.power
    assert isinstance(power, Invented)
    foe, friend = aim(play, character, power)
    use.happen(use.describe()["words"] if power.prompt else "", foe or friend)
    if power.hint:
        play.why(power.hint)
    take_effect(play, character, power, foe, friend)
