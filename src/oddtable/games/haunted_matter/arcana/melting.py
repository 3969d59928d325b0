"""Arcana that turn their bearer into water or mist."""

from collections.abc import Iterator

from oddtable.engine.effects import Effect
from oddtable.engine.explanation import Line, listed
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use
from oddtable.games.haunted_matter.arcana.implants import is_part_of_them
from oddtable.games.haunted_matter.arcana.upkeep import ends_at_will
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Crossing, Expiry
from oddtable.games.haunted_matter.fatigue import drop
from oddtable.games.haunted_matter.inventory import TOUCHING
from oddtable.games.haunted_matter.item_effects import set_equipped
from oddtable.games.haunted_matter.lasting import begin, for_minutes, under
from oddtable.games.haunted_matter.moments import (
    AVERTING,
    BARRING_WAY,
    EXPIRED,
    FORBIDDING,
    TAKING,
    effect,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.powers.combat.using import until_next_turn
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Creature

ripple = Ability("cloak-of-dark-water", "Soften blows", fatigue=1)
melt = Ability(ripple.slug, "Become a puddle", "puddle", per="session")
disperse = Ability("ring-of-mist", "Become a cloud", fatigue=1)
rippling = effect(f"{ripple.rule}/rippling").gives(TAKING, Stat.PER_DIE, -1, "dark water")
puddle = needing(Need.ARCANA, f"{melt.rule}/puddle")
cloud = effect(f"{disperse.rule}/cloud")


@ripple.button(when=lambda now: not under(now.character, rippling.id))
def _ripple(use: Use) -> None:
    if use.pay():
        begin(use.character, until_next_turn(use.character, rippling.id, "Dark water"))
        use.tell("takes 1 less from each damage die, until their next turn")


@melt.button(when=lambda now: not under(now.character, puddle.id))
def _melt(use: Use) -> None:
    if use.pay():
        begin(use.character, for_minutes(use.play, puddle.id, "Puddle form"))
        use.tell("runs into a puddle, which can neither move nor speak")


@puddle.on(BARRING_WAY)
def _lies_still(crossing: Crossing) -> Iterator[Line]:
    if crossing.how != "push" and under(crossing.creature, puddle.id):
        yield Line(f"{crossing.creature.name} is a puddle, and cannot move.", (puddle.rule,))


@disperse.button(when=lambda now: not under(now.character, cloud.id))
def _disperse(use: Use) -> None:
    play, character = use.play, use.character
    if not use.pay():
        return
    form = begin(character, for_minutes(play, cloud.id, "Cloud form"))
    use.tell("thins into a cloud")
    loose = [e for e in character.items.values() if e is not use.item and not is_part_of_them(e)]
    form.detail = " ".join(item.id for item in loose)
    for item in loose:
        set_equipped(play, character, item, False)
        drop(play, character, item)
    if loose:
        play.tell(f"Left on the ground: {listed([item.name for item in loose])}.", use.rule)


@cloud.on(EXPIRED)
def _dress_again(now: Expiry) -> None:
    """In a fight, each thing takes a move to pick up."""
    play, world, character = now.play, now.world, now.holder
    assert isinstance(character, Character)
    lying = (world.dropped[id] for id in now.lasting.detail.split() if id in world.dropped)
    here = [each.item for each in lying if each.zone == character.zone]
    if world.fight or not (here and character.standing):
        return
    if play.hindsight(f"dress/{character.id}", character, f"{character.name} picks it all up"):
        play.tell(f"{character.name} picks up {listed([item.name for item in here])}.", cloud.rule)
        for item in here:
            hand_to(play, character, world.dropped.pop(item.id).item)


cloud.gives(TAKING, Stat.IMMUNE, 1, "a cloud", lambda a: a.deals == "physical")


@cloud.on(AVERTING)
def _nothing_to_grip(coming: Affliction) -> Iterator[Line]:
    if coming.maneuver or coming.what in ("grappled", "entangled"):
        yield Line(f"{coming.victim.name} is a cloud, and slips through.", (cloud.rule,))


def _without_limbs_or_voice(slug: str, form: Effect, name: str) -> None:
    ends_at_will(slug, "Take your own shape", "is flesh and bone again", form.id)

    def helpless(creature: Creature) -> list[Line]:
        return [Line(f"{creature.name} is {name}, with neither hands nor voice.", (form.rule,))]

    form.on(TOUCHING)(lambda now: helpless(now.creature))

    @form.on(FORBIDDING)
    def forbid(attempt: Attempt) -> list[Line]:
        speaks = attempt.kind == "test" and attempt.group == "social"
        fights = attempt.kind in ("attack", "maneuver", "spell")
        return (
            helpless(attempt.actor) if fights or (speaks and attempt.trait != "intuition") else []
        )


_without_limbs_or_voice(melt.slug, puddle, "a puddle")
_without_limbs_or_voice(disperse.slug, cloud, "a cloud")
