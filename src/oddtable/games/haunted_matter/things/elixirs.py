"""The twenty elixirs."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Harm, Rolled, Using
from oddtable.games.haunted_matter.fatigue import CARRYING, MORE_SLOTS, make_room, most_hp, refresh
from oddtable.games.haunted_matter.growth.traits import restore_trait
from oddtable.games.haunted_matter.harm import heal
from oddtable.games.haunted_matter.lasting import under
from oddtable.games.haunted_matter.magic.moments import CAST
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    AVERTING,
    DEALING,
    LANDING,
    POOL,
    POWER_USED,
    ROLLED,
    TAKING,
    TIRING,
    USING,
    effect,
)
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.things.potions import (
    Dose,
    afterwards,
    at_first,
    dose_of,
    keeps,
    timed,
)
from oddtable.games.haunted_matter.things.remedies import choose_maimed, cure
from oddtable.games.haunted_matter.words import TRAIT_GROUPS, ConditionName, spoken
from oddtable.games.haunted_matter.world import Creature, Playing

ANTIDOTE_REFRESHES = 5
# The conditions that hold, hinder or steer someone, rather than hurt them.
CONTROLLING: tuple[ConditionName, ...] = (
    "blinded", "deafened", "frightened", "charmed", "slowed", "grappled", "entangled", "stunned",
    "prone", "disarmed", "pushed",
)  # fmt: skip

timed("elixir.power").gives(DEALING, Stat.WEAPON, 5, "Elixir of Power")
timed("elixir.energy", minutes=30).gives(TIRING, Stat.FATIGUE_TIMES, 0, "Elixir of Energy")
timed("elixir.resistance").gives(TAKING, Stat.REDUCED, 5, "Elixir of Resistance")
timed("elixir.luck").gives(POOL, Stat.THREES_PASS, 1, "Elixir of Luck")
keeps(timed("elixir.haste"), "fast")
effect("elixir.regeneration").on(USING)(lambda using: cure(using, "mental", every=True))
effect("elixir.relief").on(USING)(lambda using: cure(using, "physical", every=True))


def _sharpens(name: str, group: str) -> None:
    label = f"from the Elixir of {name.capitalize()}"
    timed(f"elixir.{name}").gives(POOL, Stat.DICE, 1, label, lambda a: a.group == group)


_sharpens("agility", "physical")
_sharpens("freedom", "social")
_sharpens("confidence", "mental")
_sharpens("perception", "specialization")


@effect("elixir.renewal").on(USING)
def _renew(using: Using) -> None:
    trait = choose_maimed(using, TRAIT_GROUPS)
    for _ in range(using.character.growth.lost_dice.count(trait)):
        restore_trait(using.play, using.character, trait, using.item.kind)


@effect("elixir.antidote").on(USING)
def _purge(using: Using) -> None:
    lift(using.play, using.character, "poisoned")
    refresh(using.play, using.character, ANTIDOTE_REFRESHES, using.item.kind)


@effect("elixir.healing").on(USING)
def _heal(using: Using) -> None:
    character = using.character
    if character.hp >= most_hp(using.world, character):
        raise NotNow(f"{character.name} has no HP to regain.")
    heal(using.play, character, character.max_hp, using.item.kind)


elemental = timed("elixir.elemental-resistance")


@at_first(elemental)
def _choose_element(dose: Dose) -> None:
    field = Field("element", "Element", "text", "fire", True, hint="Or ice, lightning, acid…")
    title = f"What is {dose.character.name} immune to?"
    element = dose.play.ask(Ask("element", dose.character, title, (field,), dose.rule))["element"]
    dose.lasting.detail, dose.lasting.name = element.casefold(), f"Immune to {element}"
    dose.tell(f"{dose.character.name} is immune to {element}.")
    if _is_proof(dose.character, "fire"):
        lift(dose.play, dose.character, "burning")


def _is_proof(creature: Creature | None, element: str) -> bool:
    lasting = under(creature, elemental.id)
    return bool(lasting and lasting.detail == element.casefold())


@elemental.on(TAKING)
def _shrug_off(attempt: Attempt) -> Iterator[Modifier]:
    if _is_proof(attempt.target, attempt.element):
        yield elemental.modifier(Stat.IMMUNE, 1, f"immune to {attempt.element}")


@elemental.on(AVERTING)
def _never_burn(coming: Affliction) -> Iterator[Line]:
    if coming.what == "burning" and _is_proof(coming.victim, "fire"):
        yield Line(f"{coming.victim.name} cannot burn.", (elemental.rule,))


strength = timed("elixir.strength").gives(CARRYING, MORE_SLOTS, 10, "Elixir of Strength")
afterwards(strength)(lambda dose: make_room(dose.play, dose.character))

invisibility = timed("elixir.invisibility")
keeps(invisibility, "invisible")


def _appear(play: Playing, creature: Creature) -> None:
    dose_of(play, creature, invisibility).end()


invisibility.on(ATTACKED)(lambda rolled: _appear(rolled.play, rolled.character))
invisibility.on(POWER_USED)(lambda used: _appear(used.play, used.creature))
invisibility.on(CAST)(lambda cast: _appear(cast.play, cast.casting.character))

fury = timed("elixir.fury")


@fury.on(AVERTING)
def _unstoppable(coming: Affliction) -> Iterator[Line]:
    if coming.maneuver or coming.what in CONTROLLING:
        what = (
            "No maneuver works" if coming.maneuver else f"Nothing leaves them {spoken(coming.what)}"
        )
        yield Line(f"{coming.victim.name} is in a fury. {what}.", (fury.rule,))


immortality = timed("elixir.immortality")


@immortality.on(LANDING)
def _cling_on(harm: Harm) -> None:
    victim, cushion = harm.victim, harm.victim.scene.temporary_hp
    if harm.amount > cushion and harm.amount >= victim.hp + cushion:
        dose = dose_of(harm.play, victim, immortality)
        victim.hp = max(victim.hp, min(1, dose.character.max_hp))
        harm.amount = max(victim.hp - 1, 0) + cushion
        dose.tell(f"{victim.name} should fall, and is left with 1 HP instead.")
        dose.end()


illusion = timed("elixir.illusion")


@at_first(illusion)
def _take_a_likeness(dose: Dose) -> None:
    name = dose.character.name
    likeness = dose.ask(f"Whose look and voice does {name} take?", "Who") or "someone else"
    dose.lasting.name = f"Passes for {likeness}"
    dose.tell(f"{name} looks and sounds like {likeness}.")


@illusion.on(ROLLED)
def _seen_through(rolled: Rolled) -> None:
    if rolled.result.failed and rolled.attempt.group == "social":
        dose_of(rolled.play, rolled.character, illusion).end()
