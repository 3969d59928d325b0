"""The decoctions that work on the mind, on luck and on other people."""

from collections.abc import Iterator

from oddtable.dice.sources import Faces
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, Option, flag, number
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.amending import regrade, reread
from oddtable.games.haunted_matter.contexts import (
    Affliction,
    Attempt,
    Harm,
    Rolled,
    Standing,
    Using,
)
from oddtable.games.haunted_matter.critical import ON_THE_BRINK, Brink
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.madness import madden
from oddtable.games.haunted_matter.moments import (
    AMENDING,
    AVERTING,
    FORBIDDING,
    IGNORING,
    LANDING,
    OFFERS,
    POOL,
    SECTIONS,
    USING,
    effect,
)
from oddtable.games.haunted_matter.panels import Panel
from oddtable.games.haunted_matter.pool import verdict
from oddtable.games.haunted_matter.things.potions import (
    Dose,
    afterwards,
    allows,
    at_first,
    dose_of,
    leaves,
    recover,
    suffer,
    timed,
)
from oddtable.games.haunted_matter.words import STATUSES, Status, StatusGroup, saying
from oddtable.games.haunted_matter.world import Lasting

MOST_FRIENDS, SAFETY_COSTS = 10, 2
PROVOKED = "provoked"

timed("decoction.steps")  # the rules of exploration look for it

forgetting = timed("decoction.forgetting")
at_first(forgetting)(lambda dose: suffer(dose, "distracted"))
afterwards(forgetting)(recover)

binding, promise = timed("decoction.binding"), effect("decoction.binding/promise")


@allows(binding, "promise", "Make the binding promise")
def _promise(dose: Dose) -> None:
    play, name = dose.play, dose.character.name
    words = dose.ask(f"What does {name} promise, and to whom?", "The promise")
    title = f"Is {name}'s promise enough? {words}".strip()
    if not (play.viewer.gm or play.confirm("enough", None, title, dose.rule)):
        dose.tell(f"{name} will have to promise more than that.")
        return
    dose.tell(f"{name} makes a promise, and cannot be refused{saying(words)}")
    dose.end()
    begin(dose.character, Lasting(promise.id, "A binding promise", "ended", detail=words))


@allows(promise, "settle", "Settle the promise")
def _settle(dose: Dose) -> None:
    name = dose.character.name
    title = f"Has {name} kept the promise? {dose.lasting.detail}".strip()
    kept = dose.play.confirm("kept", None, title, dose.rule)
    dose.tell(f"{name} has {'kept' if kept else 'broken'} the promise.")
    dose.end()
    if not kept:
        madden(dose.play, dose.character, dose.rule)


friendship = timed("decoction.friendship")
afterwards(friendship)(lambda dose: dose.tell("They all remember, and may resent being deceived."))


@allows(friendship, "befriend", "Be seen as a friend", lambda _, __, e: e.amount < MOST_FRIENDS)
def _befriend(dose: Dose) -> None:
    name, left = dose.character.name, MOST_FRIENDS - dose.lasting.amount
    field = number("people", "People", 1, 99, 1)
    ask = Ask("people", dose.character, f"How many more see {name}?", (field,), dose.rule)
    won = min(dose.play.ask(ask)["people"], left)
    dose.lasting.amount += won
    dose.tell(f"{name} is a friend to {won} more, and {dose.lasting.amount} of {MOST_FRIENDS}.")


@friendship.on(FORBIDDING)
def _keep_the_peace(attempt: Attempt) -> Iterator[Line]:
    lasting = under(attempt.actor, friendship.id)
    if attempt.kind in ("attack", "maneuver") and lasting and lasting.detail != PROVOKED:
        yield Line(f"{attempt.actor.name} cannot attack until attacked.", (friendship.rule,))


@friendship.on(LANDING)
def _provoked(harm: Harm) -> None:
    dose = dose_of(harm.play, harm.victim, friendship)
    if harm.attempt and dose.lasting.detail != PROVOKED:
        dose.lasting.detail = PROVOKED
        dose.tell(f"{harm.victim.name} has been attacked, and may fight back.")


memory, memorized = timed("decoction.memory"), effect("decoction.memory/kept")


@allows(memory, "recall", "Recall a topic")
def _recall(dose: Dose) -> None:
    name = dose.character.name
    topic = dose.ask(f"What does {name} try to recall?", "The topic")
    title = f"Tell {name} all that they could recall{saying(topic)}"
    known = dose.ask(title, "What they recall", "Or say it aloud.", gm=True)
    dose.tell(f"{name} recalls everything about {topic or 'it'}{saying(known)}")
    dose.end()


@allows(memory, "memorize", "Memorize something")
def _memorize(dose: Dose) -> None:
    name = dose.character.name
    what = dose.ask(f"What does {name} memorize?", "It is") or "something unspoken"
    begin(dose.character, Lasting(memorized.id, "", "ended", detail=what))
    dose.tell(f"{name} will never forget{saying(what)}")
    dose.end()


@memorized.on(SECTIONS)
def _never_forgotten(now: Standing) -> Iterator[Panel]:
    kept = [each.detail for each in now.character.lasting if each.effect == memorized.id]
    yield Panel("memories", "Memorized", memory.rule, str(len(kept)), kept, folded=True)


luck = effect("decoction.luck")


@luck.on(USING)
def _feel_lucky(using: Using) -> None:
    play, character = using.play, using.character
    if under(character, luck.id):
        play.forbid(f"{character.name} has yet to use the last reroll.", "decoction.general")
    begin(character, Lasting(luck.id, "Decoction of Luck", "session"))
    play.tell(f"{character.name} may reroll one die before the session ends.", luck.rule)


def _rerolled(dose: Dose, faces: Faces) -> Faces | None:
    play, character = dose.play, dose.character
    if not play.hindsight("luck", character, f"{character.name} rerolls a die (decoction)"):
        return None
    places = sorted(range(len(faces)), key=faces.__getitem__)
    among = [Option(str(at), f"The {faces[at]}" + ("" if at else ", the first")) for at in places]
    at = int(play.choose("which", character, "Which die is rerolled?", among, luck.rule))
    face = play.die("reroll", character, f"{character.name}'s lucky die")
    dose.end()
    return (*faces[:at], face, *faces[at + 1 :])


@luck.on(AMENDING)
def _second_chance(rolled: Rolled) -> None:
    if faces := _rerolled(dose_of(rolled.play, rolled.character, luck), rolled.faces):
        reread(rolled, faces, "A die is rerolled", luck.rule)


@luck.on(ON_THE_BRINK)
def _last_chance(brink: Brink) -> None:
    if faces := _rerolled(dose_of(brink.play, brink.creature, luck), brink.faces):
        brink.faces = faces
        brink.play.tell(f"A die is rerolled: {' '.join(map(str, faces))}.", luck.rule)


def _numbs(rule: str, group: StatusGroup, price: Status) -> None:
    potion = timed(rule)
    potion.on(IGNORING)(lambda _: STATUSES[group])
    at_first(potion)(lambda dose: dose.tell(f"No {group} status troubles {dose.character.name}."))
    leaves(potion, price)


_numbs("decoction.certainty", "mental", "hallucinating")
_numbs("decoction.calm", "physical", "uncertain")

safety = timed("decoction.safety")


@safety.on(AMENDING)
def _play_safe(rolled: Rolled) -> None:
    play, character = rolled.play, rolled.character
    label = f"{character.name} succeeds after all ({SAFETY_COSTS} fatigue)"
    if rolled.result.failed and play.hindsight("safety", character, label):
        regrade(rolled, "full", "Decoction of Safety", safety.rule)
        tire(play, character, SAFETY_COSTS, "for it", safety.rule)
        dose_of(play, character, safety).end()


revelation = timed("decoction.revelation")
leaves(revelation, "broken")


@allows(revelation, "hint", "Demand a hint")
def _demand_a_hint(dose: Dose) -> None:
    name = dose.character.name
    hint = dose.ask(f"What is {name}'s best move?", "A hint", "Or say it aloud.", gm=True)
    dose.tell(f"{name} has a revelation{saying(hint)}")
    dose.end()


madness = timed("decoction.madness")
at_first(madness)(lambda dose: lift(dose.play, dose.character, "frightened", "charmed"))
leaves(madness, "sensitive")


@madness.on(POOL)
def _iron_will(attempt: Attempt) -> Iterator[Modifier]:
    if attempt.trait == "will":
        yield verdict("full", "Decoction of Madness", madness.rule)


@madness.on(AVERTING)
def _fearless(coming: Affliction) -> Iterator[Line]:
    if coming.what in ("frightened", "charmed"):
        yield Line(f"{coming.victim.name} cannot be {coming.what}.", (madness.rule,))


hunt = timed("decoction.hunt")
leaves(hunt, "weakened")


@hunt.on(OFFERS)
def _offer_to_track(attempt: Attempt) -> Iterator[Field]:
    if attempt.trait == "survival":
        yield flag("tracking", "Following tracks: a sure full success", rule=hunt.rule)


@hunt.on(POOL)
def _on_the_scent(attempt: Attempt) -> Iterator[Modifier]:
    if attempt.trait == "survival" and attempt.chose("tracking"):
        yield verdict("full", "Decoction of the Hunt", hunt.rule)
