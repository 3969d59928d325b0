"""The decoctions that change the body and its senses."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line, count
from oddtable.engine.fields import options
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.battlefield.heights import FLIGHT, begin_flight
from oddtable.games.haunted_matter.bodies.copies import make_copy
from oddtable.games.haunted_matter.bodies.presence import bodies_of, vanish
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Happening, Subject, Using
from oddtable.games.haunted_matter.crossing import cross
from oddtable.games.haunted_matter.fatigue import CARRYING, HALF_THE_SLOTS, HEALING, make_room, tire
from oddtable.games.haunted_matter.inventory import TOUCHING
from oddtable.games.haunted_matter.lasting import begin, end, end_all, for_minutes, under
from oddtable.games.haunted_matter.moments import (
    AVERTING,
    FORBIDDING,
    POOL,
    TAKING,
    TURN_START,
    USING,
    effect,
)
from oddtable.games.haunted_matter.reaction import unrolled
from oddtable.games.haunted_matter.rolling import conclude, make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.things.gadgets import expose_traps
from oddtable.games.haunted_matter.things.potions import (
    Dose,
    afterwards,
    allows,
    at_first,
    keeps,
    recover,
    suffer,
    timed,
)
from oddtable.games.haunted_matter.things.voices import mutes
from oddtable.games.haunted_matter.turns import finish, take_moves
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Body, Character, Lasting, World, Zone
from oddtable.games.haunted_matter.zones import KINDS, SPARING, grid, neighbours

BREATHLESS_FATIGUE, SILENT_DICE, INSIGHT_HP = 3, 6, 5


slickness = timed("decoction.slickness").gives(CARRYING, HALF_THE_SLOTS, 1, "slickness")
at_first(slickness)(lambda dose: make_room(dose.play, dose.character))


@afterwards(timed("decoction.breathlessness"))
def _gasp(dose: Dose) -> None:
    tire(dose.play, dose.character, BREATHLESS_FATIGUE, "on breathing again", dose.rule)


silence = timed("decoction.silence")
for _stat in (Stat.LEVEL, Stat.FEWEST_DICE):
    silence.gives(POOL, _stat, SILENT_DICE, "Decoction of Silence", lambda a: a.trait == "stealth")


mutes(silence)

INTANGIBLE, SETTLING = "decoction.intangibility", "decoction.intangibility/settling"


@effect(INTANGIBLE).on(USING)
def _too_soon(using: Using) -> None:
    if settling := under(using.character, SETTLING):
        reason = f"{using.character.name} must stay solid for a real hour between two of these."
        using.play.forbid(reason, INTANGIBLE)
        end(using.play, using.character, settling)


intangible = timed(INTANGIBLE)
intangible.gives(TAKING, Stat.IMMUNE, 1, "intangible", lambda a: a.deals == "physical")
keeps(intangible, "invisible")
allows(intangible, "solid", "Become solid")(Dose.end)


@at_first(intangible)
def _float(dose: Dose) -> None:
    begin_flight(dose.play, dose.character, dose.rule, for_minutes(dose.play, FLIGHT, ""))


@afterwards(intangible)
def _settle(dose: Dose) -> None:
    character = dose.character
    end_all(dose.play, lambda holder, each: holder is character and each.detail == INTANGIBLE)
    begin(character, for_minutes(dose.play, SETTLING, "Newly solid"))


@intangible.on(TOUCHING)
def _touch_nothing(subject: Subject) -> Iterator[Line]:
    yield Line(f"{subject.creature.name} is intangible, and can touch nothing.", (INTANGIBLE,))


@intangible.on(FORBIDDING)
def _strike_nothing(attempt: Attempt) -> Iterator[Line]:
    if attempt.kind in ("attack", "maneuver"):
        yield from _touch_nothing(Subject(attempt.world, attempt.actor)) or ()


@intangible.on(AVERTING)
def _nothing_to_grip(coming: Affliction) -> Iterator[Line]:
    if coming.maneuver or coming.what in ("grappled", "entangled"):
        yield Line(f"There is nothing of {coming.victim.name} to lay hold of.", (INTANGIBLE,))


intangible.on(SPARING)(lambda _: KINDS)


def _behind_walls(world: World, character: Character) -> list[Zone]:
    beside = grid(world, above=True).links.get(character.zone, ())
    return [world.zones[id] for id in beside if id not in neighbours(world, character.zone)]


@allows(intangible, "wall", "Pass through a wall", lambda w, c, _: _behind_walls(w, c))
def _pass_through(dose: Dose) -> None:
    play, character = dose.play, dose.character
    ends_turn = take_moves(play, character)
    among = _behind_walls(play.state, character)
    zone = choose(play, "zone", character, "Into which zone?", among, dose.rule)
    dose.tell(f"{character.name} drifts through the wall into {zone.name}.")
    cross(play, character, zone.id, "teleport")
    if ends_turn:
        finish(play, character)


surge, spent = timed("decoction.surge"), effect("decoction.surge/spent")


@allows(surge, "surge", "Surge: an extra action", lambda world, *_: world.fight)
def _surge(dose: Dose) -> None:
    freebies.grant(dose.play, dose.character, "action", dose.rule)
    dose.end()
    begin(dose.character, Lasting(spent.id, "Spent by the surge"))


@spent.on(TURN_START)
def _pay_for_the_surge(start: Happening) -> None:
    play, character = start.play, start.character
    assert character.turn
    character.turn.forfeit = unrolled(dice=1)
    play.tell(f"{character.name} fails this turn, and an enemy has 1 die.", spent.rule)
    end(play, character, under(character, spent.id), quietly=True)


insight = timed("decoction.insight").gives(HEALING, "most HP", INSIGHT_HP, "Decoction of Insight")


@at_first(insight)
def _bleed(dose: Dose) -> None:
    character = dose.character
    if character.hp > INSIGHT_HP:
        dose.tell(f"{character.name} pales: {character.hp} → {INSIGHT_HP} HP.")
        character.hp = INSIGHT_HP
    _see_secrets(dose)


@allows(insight, "secrets", "See this scene's secrets")
def _see_secrets(dose: Dose) -> None:
    world, name = dose.play.state, dose.character.name
    title = f"{name} sees every secret here. Traps and a room's secrets are shown. What else?"
    more = dose.ask(title, "Other secrets", "Or say them aloud.", gm=True)
    for trap in expose_traps(world):
        dose.tell(f"{name} sees {trap}.")
    for thing in world.scenes.search.objects.values() if world.scenes.search else ():
        if thing.secret:
            dose.tell(f"{name} sees a secret in {thing.name}{saying(thing.secret)}")
    dose.tell(f"Nothing here is hidden from {name}{saying(more)}")


vision = timed("decoction.vision")
dreaming = effect("decoction.vision/dream")
afterwards(vision)(recover)


@at_first(vision)
def _open_the_eye(dose: Dose) -> None:
    play, character = dose.play, dose.character
    among = options({"see": "See the invisible, and be shocked", "dream": "Enter a dream"})
    if play.choose("vision", character, "Which vision?", among, dose.rule) == "see":
        dose.tell(f"{character.name} sees invisible beings.")
        suffer(dose, "shocked")
        return
    attempt = Attempt(play.state, character, "will", "resist")
    test = make_test(play, attempt, f"{character.name} enters a dream", dose.rule)
    conclude(test)
    end(play, character, dose.lasting, quietly=True)
    dream = begin(character, for_minutes(play, dreaming.id, "Dreaming"))
    dream.amount = test.result.successes + 1
    dose.tell(f"{character.name} has {count(dream.amount, 'action')} in the dream.")


@vision.on(POOL)
def _see_the_invisible(attempt: Attempt) -> Iterator[Modifier]:
    if attempt.attacks and attempt.target and "invisible" in attempt.target.conditions:
        yield vision.modifier(Stat.DICE, 1, "for seeing the invisible")


@allows(dreaming, "dream", "Act in the dream")
def _dream(dose: Dose) -> None:
    dose.lasting.amount -= 1
    dose.tell(f"{dose.character.name} acts in the dream: {dose.lasting.amount or 'none'} left.")
    if dose.lasting.amount < 1:
        dose.end()


shadow = timed("decoction.shadow")


def _shadows(world: World, character: Character) -> list[Body]:
    return [each for each in bodies_of(world, character, "copy") if each.source == shadow.rule]


@allows(shadow, "shadow", "Loose your shadow", lambda w, c, _: not _shadows(w, c))
def _loose(dose: Dose) -> None:
    name = f"{dose.character.name}'s shadow"
    make_copy(dose.play, dose.character, dose.rule, 1, name=name, shares_life=True)


@afterwards(shadow)
def _rejoin(dose: Dose) -> None:
    for each in _shadows(dose.play.state, dose.character):
        vanish(dose.play, each, f"{each.name} is back at their feet.", dose.rule)
