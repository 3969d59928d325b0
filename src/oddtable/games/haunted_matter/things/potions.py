"""What elixirs and decoctions share: the drinking, the hour, and what may be done during it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from oddtable.engine.effects import Effect
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.afflictions import impose, land_status, lift
from oddtable.games.haunted_matter.contexts import Expiry, Looking, Standing, Using
from oddtable.games.haunted_matter.lasting import begin, end, for_minutes, under
from oddtable.games.haunted_matter.moments import EXPIRED, ON_OFFER, TIDYING, USING, effect, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.tables import RULES
from oddtable.games.haunted_matter.things.asking import ask_words
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import ConditionName, Status
from oddtable.games.haunted_matter.world import (
    Character,
    Condition,
    Creature,
    Lasting,
    Playing,
    World,
)

AN_HOUR = 60


@dataclass
class Dose:
    """A potion at work in someone."""

    play: Playing
    character: Character
    lasting: Lasting

    @property
    def rule(self) -> str:
        return effect(self.lasting.effect).rule

    def tell(self, text: str) -> None:
        self.play.tell(text, self.rule)

    def ask(self, title: str, label: str, hint: str = "", *, gm: bool = False) -> str:
        return ask_words(self.play, None if gm else self.character, title, label, self.rule, hint)

    def end(self) -> None:
        end(self.play, self.character, self.lasting)


Working = Callable[[Dose], None]


def dose_of(play: Playing, creature: Creature, potion: Effect) -> Dose:
    """For the potion's own handlers, which run only while it is at work."""
    lasting = under(creature, potion.id)
    assert lasting and isinstance(creature, Character)
    return Dose(play, creature, lasting)


def timed(rule: str, minutes: int = AN_HOUR) -> Effect:
    """Declare a potion that lasts. Its effect is on the drinker for so long."""
    general = f"{rule.partition('.')[0]}.general"

    @effect(rule).on(USING)
    def _drink(using: Using) -> None:
        play, character, name = using.play, using.character, RULES[rule].title
        if running := under(character, rule):
            play.forbid(f"{name} is still at work in {character.name}.", general)
            end(play, character, running)
        begin(character, for_minutes(play, rule, name, minutes))
        play.tell(f"{name} works on {character.name} for {minutes} real minutes.", rule, general)

    return effect(rule)


def at_first(potion: Effect) -> Callable[[Working], Working]:
    """What a lasting potion does as it is drunk."""

    def declare(working: Working) -> Working:
        potion.on(USING)(lambda using: working(dose_of(using.play, using.character, potion)))
        return working

    return declare


def afterwards(potion: Effect) -> Callable[[Working], Working]:
    """What follows, however it comes to end."""

    def declare(working: Working) -> Working:
        @potion.on(EXPIRED)
        def _wear_off(expiry: Expiry) -> None:
            if isinstance(expiry.holder, Character) and expiry.holder.state != "dead":
                working(Dose(expiry.play, expiry.holder, expiry.lasting))

        return working

    return declare


def leaves(potion: Effect, status: Status) -> None:
    afterwards(potion)(lambda dose: dose.play.then(land_status, dose.character, status=status))


def suffer(dose: Dose, status: Status) -> None:
    """For as long as the potion works. A status that was there before it stays after it."""
    if status not in dose.character.statuses:
        dose.character.statuses.append(status)
        dose.lasting.detail = status
        dose.play.tell(
            f"{dose.character.name} is {status} meanwhile.", dose.rule, f"status.{status}"
        )


def recover(dose: Dose) -> None:
    """From what `suffer` gave."""
    character = dose.character
    character.statuses = [each for each in character.statuses if each != dose.lasting.detail]


def keeps(potion: Effect, name: ConditionName) -> None:
    """The drinker has this condition throughout, though scenes end meanwhile."""
    at_first(potion)(lambda dose: impose(dose.play, dose.character, name))
    afterwards(potion)(lambda dose: lift(dose.play, dose.character, name))

    @needing(Need.WARES, potion.id).on(TIDYING)
    def _renew(looking: Looking) -> None:
        for each in looking.world.characters.values():
            if under(each, potion.id) and each.state != "dead":
                each.conditions[name] = Condition()  # with no count of turns


@dataclass(frozen=True)
class Boon:
    """Something that a potion lets its drinker do, as a button on the sheet."""

    id: str
    name: str
    potion: Effect
    working: Working
    when: Callable[[World, Character, Lasting], object]


_BOONS: list[Boon] = []


def allows(
    potion: Effect,
    id: str,
    name: str,
    when: Callable[[World, Character, Lasting], object] = lambda *_: True,
) -> Callable[[Working], Working]:
    def declare(working: Working) -> Working:
        boon = Boon(id, name, potion, working, when)
        _BOONS.append(boon)

        @potion.on(ON_OFFER)
        def _offer(now: Standing) -> Iterator[Offer]:
            if _is_open(now.world, now.character, boon):
                yield now.offer(name, "potion.call-on", boon=id)

        return working

    return declare


def _is_open(world: World, character: Character, boon: Boon) -> bool:
    lasting = under(character, boon.potion.id)
    return bool(lasting and boon.when(world, character, lasting))


def _open(scope: Scope[World]) -> Iterable[Boon]:
    character = scope.chosen.get("character")
    return [each for each in _BOONS if character and _is_open(scope.state, character, each)]


@action("potion.call-on", rule="decoction.general")
def call_on(
    play: Playing, character: Own, boon: Annotated[Boon, Pick(_open), Label("What")]
) -> None:
    """Do what a potion that is still at work allows."""
    require_standing(play, character)
    boon.working(dose_of(play, character, boon.potion))
