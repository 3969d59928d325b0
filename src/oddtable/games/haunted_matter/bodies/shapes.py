"""Shapeshifting: taking a form, spending its uses, and losing it."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from oddtable.dice.odds import Odds
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import count
from oddtable.engine.fields import Field, one_of, options
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Chances, spread
from oddtable.errors import NotNow
from oddtable.games.haunted_matter import freebies, lasting
from oddtable.games.haunted_matter.afflictions import impose
from oddtable.games.haunted_matter.battlefield.heights import begin_flight
from oddtable.games.haunted_matter.bodies.forms import (
    INSTINCTS,
    Instinct,
    Nature,
    choose_form,
    shifting_trait,
)
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Rolled, Subject
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.magic.catastrophe import risk_catastrophe
from oddtable.games.haunted_matter.magic.witnesses import offer_witnesses
from oddtable.games.haunted_matter.maneuvers import perform
from oddtable.games.haunted_matter.moments import (
    DEALING,
    HURT,
    OFFERS,
    POOL,
    PROTECTION,
    ROLLED,
    TAGS,
    TRAIT,
    always,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.records.bodies import Form
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import Test, conclude, make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import (
    finish,
    finish_after,
    require_standing,
    take_action,
    take_turn,
)
from oddtable.games.haunted_matter.world import Character, Item, Lasting, Playing, World
from oddtable.games.haunted_matter.zones import distance

_shape, _use, _end = (
    always(f"shape.{part}", needs=Need.MARVELS) for part in ("transform", "use", "end")
)
CHOICE = "form-use"


def _uses_from(result: Result) -> int:
    return 0 if result.failed else result.successes + 1


def _chances(_: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    yield spread("Uses of the form", results.map(_uses_from), "0 is no change of form")


def transform(
    play: Playing,
    character: Character,
    rule: str,
    *,
    only: Nature | None = None,
    dice: int = 0,
    successes: int = 0,
    fatigue: int = 1,
    item: Item | None = None,
) -> bool:
    """The whole of it: the action, form, roll, fatigue, risk of catastrophe and the turn's end.

    `dice` replaces the trait's level, and `successes` the roll. Call it before changing anything.
    """
    world, trait = play.state, shifting_trait(character)
    take_action(play, character)
    form, test = choose_form(play, character, trait, only), None
    uses = successes + 1
    if not successes:
        given = (Modifier(Stat.LEVEL, dice, "a fixed pool", rule),) if dice else ()
        attempt = Attempt(world, character, trait, is_action=bool(world.fight), given=given)
        attempt.magical = True
        title = f"{character.name} shifts into {form.name}"
        test = make_test(play, attempt, title, _shape.rule, rule, more_odds=_chances)
        uses = max(_uses_from(test.result) - test.converted, 0)
    if risk_catastrophe(play, character, rule, test, item):
        uses = 0
    if uses:
        take_form(play, character, form, uses, rule)
        offer_witnesses(play)
    tire(play, character, fatigue, "for shifting", _shape.rule)
    if not (uses and acts_at_once(play, character, test)):
        finish_after(test) if test else finish(play, character)
    return bool(uses)


def take_form(play: Playing, character: Character, form: Form, uses: int, rule: str) -> None:
    revert(play, character, "")
    character.forms.worn, character.forms.uses = form, uses
    text = f"{character.name} takes the form {form.name}: {count(uses, 'use')}, and +1 armor."
    play.tell(text, _shape.rule, rule)


def acts_at_once(play: Playing, character: Character, test: Test | None) -> bool:
    """The turn's action is given back, so the enemy reacts to what is done with it."""
    turn, title = character.turn, "Spend 1 use of the form to act in this same turn?"
    if not (turn and character.standing) or character.scene.acting_freely == play.action:
        return False
    if not play.confirm("at-once", character, title, _use.rule):
        return False
    turn.acted = False
    _spend(play, character, "acts at once")
    if test:
        conclude(test)
    return True


def _spend(play: Playing, character: Character, deed: str) -> None:
    forms = character.forms
    forms.uses = max(forms.uses - 1, 0)
    play.tell(f"{character.name} {deed}: {count(forms.uses, 'use')} left.", _use.rule)
    if not forms.uses:
        revert(play, character, ", its uses spent")


def revert(play: Playing, character: Character, reason: str) -> None:
    forms = character.forms
    if not forms.worn:
        return
    play.tell(f"{character.name} sheds the form {forms.worn.name}{reason}.", _end.rule)
    forms.worn, forms.uses = None, 0
    lasting.end_all(play, lambda holder, each: holder is character and each.detail == _use.rule)
    # The form's point of armor goes with it, and counts as the first that was spent.
    character.scene.armor_spent = max(character.scene.armor_spent - 1, 0)


@action("shape.end", "Return to your own form", rule=_end.rule)
def shed(play: Playing, character: Own) -> None:
    """At any time, and for nothing."""
    if not character.forms.worn:
        raise NotNow(f"{character.name} is in no other form.")
    revert(play, character, "")


@_end.on(HURT)
def _beaten_out_of_it(hurt: Happening) -> None:
    if not hurt.character.hp:
        revert(hurt.play, hurt.character, " at 0 HP")


@_shape.on(PROTECTION)
def _hide(subject: Subject) -> Iterator[Modifier]:
    if isinstance(subject.creature, Character) and (form := subject.creature.forms.worn):
        yield _shape.modifier(Stat.ARMOR, 1, f"the form {form.name}")


@_shape.on(TAGS)
def _tag(subject: Subject) -> Iterator[Tag]:
    if isinstance(subject.creature, Character) and (form := subject.creature.forms.worn):
        yield Tag("", f"{form.name} form", _use.rule, count(subject.creature.forms.uses, "use"))


def instincts_of(character: Character) -> list[Instinct]:
    """Those that are used by themselves, rather than chosen on an attack's card."""
    ids = character.forms.worn.instincts if character.forms.worn else []
    return [INSTINCTS[id] for id in ids if INSTINCTS[id].does != "damage"]


def _of_the_chosen(scope: Scope[World]) -> Iterable[Instinct]:
    character = scope.chosen.get("character")
    return instincts_of(character) if character else ()


@action("shape.use", "Follow a form's instinct", rule=_use.rule)
def follow_instinct(
    play: Playing,
    character: Own,
    instinct: Annotated[Instinct, Pick(_of_the_chosen), Label("Instinct")],
) -> None:
    """It costs one use, and needs no roll. Knocking down or throwing takes the action."""
    world = play.state
    require_standing(play, character)
    if instinct.does == "knock-down" or instinct.does == "push":
        take_action(play, character, "maneuver")
        if not (near := [foe for foe in world.enemies if not distance(world, character, foe)]):
            raise NotNow(f"No enemy is in {character.name}'s zone.")
        foe = choose(play, "whom", character, f"{instinct.name}: whom?", near, _use.rule)
        _spend(play, character, f"{instinct.deed} {foe.name}")
        perform(play, character, foe, instinct.does)
        finish(play, character)
        return
    if instinct.does != "story":
        take_turn(play, character)
    _spend(play, character, instinct.deed)
    if instinct.does == "move":
        freebies.grant(play, character, "move", _use.rule)
    elif instinct.does == "speed":
        impose(play, character, "fast")
    elif instinct.does == "flight" and character.forms.worn:
        begin_flight(play, character, _use.rule)
    elif instinct.does == "flight":  # with the last use, so only to the end of this turn
        begin_flight(play, character, _use.rule, Lasting("", "", "turns", 1))


def _chosen(attempt: Attempt, what: str) -> bool:
    return attempt.choices.get(CHOICE) == what


@_use.on(OFFERS)
def _offer_uses(attempt: Attempt) -> Iterator[Field]:
    form = attempt.character.forms.worn
    if form and attempt.attacks and (attempt.trait == "melee" or _chosen(attempt, "survival")):
        among = {"none": "No", "advantage": "+1 die", "survival": "Roll survival"}
        if any(INSTINCTS[id].does == "damage" for id in form.instincts):
            among["damage"] = "+1 damage a success"
        label = f"Spend a use of the form ({attempt.character.forms.uses} left)"
        yield one_of(CHOICE, label, options(among), rule=_use.rule)


_use.gives(POOL, Stat.DICE, 1, "from the form", lambda a: _chosen(a, "advantage"))
_use.gives(DEALING, Stat.PER_DIE, 1, "a powerful strike", lambda a: _chosen(a, "damage"))
_use.on(TRAIT)(lambda attempt: ["survival"] if _chosen(attempt, "survival") else [])


@_use.on(ROLLED)
def _pay_for_the_attack(rolled: Rolled) -> None:
    if rolled.attempt.choices.get(CHOICE, "none") != "none":
        _spend(rolled.play, rolled.character, "fights by instinct")
