"""The Fire Totem's orb: a light, and a spell to throw."""

from collections.abc import Iterator

from oddtable.games.haunted_matter.arcana.abilities import Ability, Borne, Use
from oddtable.games.haunted_matter.arcana.spellwork import casts
from oddtable.games.haunted_matter.arcana.upkeep import ends_when_doffed
from oddtable.games.haunted_matter.contexts import Crossing, Expiry, Happening, Subject
from oddtable.games.haunted_matter.darkness import DARKNESS
from oddtable.games.haunted_matter.lasting import begin, end, end_all, for_minutes, under
from oddtable.games.haunted_matter.magic.moments import CAST, Cast, Way
from oddtable.games.haunted_matter.moments import CROSSED, EXPIRED, TURN_START, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.things.light import LIGHT
from oddtable.games.haunted_matter.world import Creature, Playing
from oddtable.games.haunted_matter.zones import LIGHTING, has_kind

MINUTES = 30
SHADED = "shaded"  # as the orb's detail: it leaves an obscured zone as it is

ignite = Ability("fire-totem", "Light the orb", fatigue=1)
shade = Ability(ignite.slug, "Shade or bare the orb", "shade", charges=0, risky=False)
hurl = Ability(ignite.slug, "Hurl the orb", "hurl", charges=0, risky=False)
orb = needing(Need.ARCANA, f"{ignite.rule}/orb")


@ignite.button(when=lambda now: not under(now.character, orb.id))
def _ignite(use: Use) -> None:
    if use.pay():
        begin(use.character, for_minutes(use.play, orb.id, "Fire orb", MINUTES))
        torchlight = for_minutes(use.play, LIGHT, "", MINUTES)
        torchlight.detail = orb.id
        begin(use.character, torchlight)
        use.tell("lights an orb of fire")
        _dispel(use.play, use.character)


ends_when_doffed(ignite.slug, orb.id)


@orb.on(EXPIRED)
def _go_out(now: Expiry) -> None:
    end_all(now.play, lambda holder, each: holder is now.holder and each.detail == orb.id)


def _dispel(play: Playing, bearer: Creature) -> None:
    zone = play.state.zones.get(bearer.zone)
    if zone and under(bearer, orb.id) and under(zone, DARKNESS):
        play.tell(f"{bearer.name}'s orb burns away the darkness in {zone.name}.", orb.rule)
        end_all(play, lambda holder, each: holder is zone and each.effect == DARKNESS)


@orb.on(CROSSED)
def _carry_it_in(crossing: Crossing) -> None:
    _dispel(crossing.play, crossing.creature)


@orb.on(TURN_START)
def _burn_on(start: Happening) -> None:
    _dispel(start.play, start.creature)


@orb.on(LIGHTING)
def _light_the_zone(now: Subject) -> Iterator[bool]:
    for bearer in now.world.characters.values():
        light = under(bearer, orb.id)
        if light and light.detail != SHADED and bearer.zone == now.creature.zone:
            yield True


def _lit_in_the_murk(now: Borne) -> object:
    """Plain darkness gives way to it as to any torch."""
    world, here = now.world, now.character.zone
    murky = has_kind(world, here, "obscured") and not world.zones[here].dark
    return murky and under(now.character, orb.id)


@shade.button(when=_lit_in_the_murk)
def _shade(use: Use) -> None:
    light = under(use.character, orb.id)
    assert light
    light.detail = "" if light.detail else SHADED
    use.tell("shades the orb, and the zone is obscured" if light.detail else "lights up the zone")


@casts(hurl)
def _as_a_spell(now: Borne) -> Way | None:
    way = Way(now.rule, "The fire orb", successes=3, only=("damage", "story"), element="fire")
    return way if under(now.character, orb.id) else None


@orb.on(CAST)
def _gone(cast: Cast) -> None:
    if cast.casting.way.rule == orb.rule:
        end(cast.play, cast.casting.character, under(cast.casting.character, orb.id))
