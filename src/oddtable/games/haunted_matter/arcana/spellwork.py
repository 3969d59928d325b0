"""Arcana that cast spells, or strengthen them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from msgspec.structs import replace as edited

from oddtable.engine.fields import Field, flag
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.afflictions import CLINGING, land_status
from oddtable.games.haunted_matter.arcana.abilities import Ability, Borne, Use, in_use, worn
from oddtable.games.haunted_matter.contexts import Looking, Standing, Subject
from oddtable.games.haunted_matter.growth.points import gm_agrees
from oddtable.games.haunted_matter.item_effects import DOFFED, Handling
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.magic.builder import Card, design
from oddtable.games.haunted_matter.magic.casting import cast_with
from oddtable.games.haunted_matter.magic.moments import (
    CAST,
    SHAPING,
    SPELL_OFFERS,
    WAYS,
    Boon,
    Cast,
    Casting,
    Way,
)
from oddtable.games.haunted_matter.magic.spells import gist
from oddtable.games.haunted_matter.magic.ways import CASTERS_LEVEL
from oddtable.games.haunted_matter.moments import TIDYING, effect, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.records.magic import Spell
from oddtable.games.haunted_matter.turns import due
from oddtable.games.haunted_matter.words import STATUSES, Status, spoken
from oddtable.games.haunted_matter.world import Lasting

Offering = Callable[[Borne], Way | None]


def casts(ability: Ability) -> Callable[[Offering], Offering]:
    """Declare a way of casting, with a button. The way names the fatigue, the ability the limit."""

    def declare(offering: Offering) -> Offering:
        def way_of(now: Borne | None) -> list[Way]:
            way = offering(now) if now else None
            return [replace(way, item=now.item)] if now and way else []

        @worn(ability.slug).on(WAYS)
        def ways(now: Standing) -> list[Way]:
            return way_of(ability.of(now.world, now.character))

        @ability.button(when=lambda now: way_of(now) and has_an_action(now))
        def cast(use: Use) -> None:
            cast_with(use.play, use.character, way_of(use))

        @worn(ability.slug).on(CAST)
        def count(cast: Cast) -> None:
            character, item = cast.casting.character, cast.casting.way.item
            if item and item.kind == ability.rule:
                Use(ability, cast.world, character, item, cast.play).pay()

        return offering

    return declare


def has_an_action(now: Borne) -> bool:
    free = freebies.held_for(now.character, "attack") or freebies.held_for(now.character, "deed")
    return bool(not now.world.fight or free or now.character in due(now.world))


def on_the_spell(
    ability: Ability, does: str, when: Callable[[Borne, Casting], object] = lambda *_: True
) -> Callable[[Casting], int]:
    """A box on the builder's card, paid for however the spell turns out. Gives its reader."""
    name = f"arcana-{ability.slug}"

    @worn(ability.slug).on(SPELL_OFFERS)
    def offer(casting: Casting) -> Iterator[Field]:
        if (now := ability.of(casting.world, casting.character)) and when(now, casting):
            label = f"{now.item.name}: {does} ({now.price or now.limit})"
            yield flag(name, label, rule=ability.rule)

    @worn(ability.slug).on(CAST)
    def pay(cast: Cast) -> None:
        character = cast.casting.character
        if cast.casting.chose(name) and (item := in_use(character, ability.slug)):
            Use(ability, cast.world, character, item, cast.play).pay()

    return lambda casting: casting.chose(name)


gesture = Ability("totem-of-gestures", "One more success", fatigue=1)
worn(gesture.slug).gives(
    SHAPING, Boon.SUCCESSES, 1, "the totem's gestures", on_the_spell(gesture, "+1 success")
)


@casts(Ability("magic-staff", "Cast with 6 dice", per="session"))
def _by_staff(now: Borne) -> Way:
    least = 0 if now.character.traits["nature"] >= CASTERS_LEVEL else CASTERS_LEVEL
    return Way(now.rule, now.item.name, least_level=least, dice=6)


@casts(Ability("altar", "Cast by religion"))
def _by_altar(now: Borne) -> Way:
    return Way(now.rule, now.item.name, "religion")


WEAK = Spell(scale=1, complexity=1, duration=0)
carve = Ability("rune", "Agree its spell", "carve", charges=0, risky=False)


@carve.button(when=lambda now: not now.item.spell)
def _carve(use: Use) -> None:
    play, character = use.play, use.character

    def lay_out() -> tuple[Card, Spell]:
        card = Card(play.leaning("arcanum", character))
        spell = design(card, Way(use.rule, use.item.name), WEAK, most=WEAK)
        name = card.put(Field("name", "Name", "text", "", hint="For a story, say what it does."))
        return card, edited(spell, name=name or "the rune's spell")

    card, spell = lay_out()
    use.ask(*card.fields)
    summary = f"{spell.name} ({gist(spell)})"
    if gm_agrees(play, f"May {character.name}'s rune hold {summary}?", use.rule):
        use.item.spell, use.item.detail = spell, summary
        play.tell(f"{character.name}'s rune holds {summary}.", use.rule)


@casts(Ability(carve.slug, "Cast its spell"))
def _by_rune(now: Borne) -> Way | None:
    spell = now.item.spell
    return Way(now.rule, now.item.name, successes=2, spell=spell) if spell else None


put_on = Ability("ten-rings", "Put on all ten", "complete", charges=0, risky=False)
reach = Ability(put_on.slug, "Reach anywhere", fatigue=1)
# Its detail is the status that they gave.
all_ten = needing(Need.ARCANA, f"{put_on.rule}/all-ten")


@put_on.button(when=lambda now: not under(now.character, all_ten.id))
def _put_on(use: Use) -> None:
    play, character = use.play, use.character
    use.tell("puts on the last of the ten rings")
    before = list(character.statuses)
    land_status(play, character, "mental")
    status = next((each for each in character.statuses if each not in before), "")
    begin(character, Lasting(all_ten.id, "", "ended", detail=status))


all_ten.gives(
    SHAPING,
    Boon.ANYWHERE,
    1,
    "the ten rings",
    on_the_spell(reach, "any range, any targets", lambda now, _: under(now.character, all_ten.id)),
)


@effect(put_on.rule).on(DOFFED)
def _take_off(now: Handling) -> None:
    rings = under(now.character, all_ten.id)
    if rings and rings.detail:
        now.play.tell(f"{now.character.name} is no longer {spoken(rings.detail)}.", all_ten.rule)


@all_ten.on(CLINGING)
def _no_cure(now: Subject) -> list[Status]:
    rings = under(now.creature, all_ten.id)
    return [each for each in STATUSES["mental"] if rings and each == rings.detail]


@all_ten.on(TIDYING)
def _as_long_as_they_are_on(now: Looking) -> None:
    """Nothing else lifts their status, and it goes however they come off."""
    for character in now.world.characters.values():
        if not (rings := under(character, all_ten.id)):
            continue
        status = _no_cure(Subject(now.world, character)) or []
        if not any(item.kind == all_ten.rule for item in character.equipped):
            character.lasting.remove(rings)
            character.statuses = [each for each in character.statuses if each not in status]
        elif rings.detail not in character.statuses:
            character.statuses += status
