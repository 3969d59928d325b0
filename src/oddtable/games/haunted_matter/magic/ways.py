"""Who can cast, and how: the four powers, scrolls, an affective zone, and monsters."""

from collections.abc import Iterator

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, flag
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.afflictions import averted, impose, inflict
from oddtable.games.haunted_matter.contexts import Affliction, Happening, Standing, Using
from oddtable.games.haunted_matter.crossing import cross
from oddtable.games.haunted_matter.item_effects import of_kind, while_carried
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.magic.builder import Card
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
from oddtable.games.haunted_matter.moments import FOE_ATTACKED, USING, always, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.world import Foe, Item, Lasting
from oddtable.games.haunted_matter.zones import distance, kinds_felt, steps_from

CASTERS_LEVEL = 3
SCROLL, SCROLL_DICE = "magic.scroll", 3
AID_REACH, AID_CARRIES = 1, 2

mage, shaman, theurg, awakened = (
    effect(f"power.{id}") for id in ("mage", "shaman", "theurg", "awakened")
)


def _grant(id: str, trait: str, *, devout: bool = False) -> None:
    power = POWERS[id]
    way = Way(power.rule, power.name, trait, CASTERS_LEVEL, fatigue=power.cost, devout=devout)
    effect(power.rule).on(WAYS)(lambda _: [way])


_grant("mage", "arcana")
_grant("shaman", "nature")
_grant("theurg", "religion", devout=True)


def _favored(casting: Casting, trait: str) -> bool:
    faces = (4, 5) if casting.character.caster.adept else (5,)
    return casting.way.trait == trait and casting.main in faces


@mage.on(SHAPING)
def _second_success(casting: Casting) -> Iterator[Modifier]:
    if _favored(casting, "arcana"):
        yield mage.modifier(Boon.FREE_SUCCESSES, 1, f"a Mage's main die of {casting.main}")


@theurg.on(SHAPING)
def _heard(casting: Casting) -> Iterator[Modifier]:
    if casting.way.devout and _favored(casting, "religion"):
        yield theurg.modifier(Boon.PARTIAL_WORKS, 1, f"a Theurg's main die of {casting.main}")


@shaman.on(CAST)
def _natures_aid(cast: Cast) -> None:
    play, world, caster = cast.play, cast.world, cast.casting.character
    if not (cast.worked and _favored(cast.casting, "nature") and caster.standing):
        return
    everyone = (caster, *(foe for foe in world.enemies if foe.hp), *world.party)
    near = {each.id: each for each in everyone if distance(world, caster, each) <= AID_REACH}
    card = Card(play.leaning("aid", caster))
    aids = {"fast": "Hasten", "slowed": "Slow", "move": "Move", "nothing": "Nothing"}
    if not caster.zone:
        del aids["move"]
    aid = card.pick("aid", "Nature will", aids, "fast")
    foe = next((id for id, each in near.items() if isinstance(each, Foe)), "")
    names = {id: each.name for id, each in near.items()}
    whom = near[card.pick("whom", "Whom", names, foe if aid == "slowed" else caster.id)]
    steps = steps_from(world, whom.zone) if aid == "move" and whom.zone else {}
    zones = {id: world.zones[id].name for id, far in steps.items() if 0 < far <= AID_CARRIES}
    zone = card.pick("zone", "To", zones, "") if zones else ""
    play.ask(Ask("aid", caster, f"Nature aids {caster.name}", tuple(card.fields), shaman.rule))
    if aid != "nothing":
        play.tell(f"On a main die of {cast.casting.main}, nature lends a hand.", shaman.rule)
    if aid == "fast":
        impose(play, whom, "fast", caster)
    elif aid == "slowed":
        inflict(play, whom, "slowed", caster, cast.casting.main)
    elif zone:
        shove = Affliction(play, whom, "push", caster, maneuver=True, main=cast.casting.main)
        if not (isinstance(whom, Foe) and averted(shove)):
            play.tell(f"{whom.name} is carried to {zones[zone]}.", shaman.rule)
            cross(play, whom, zone, "push")


AWAKENED = Way(awakened.rule, "Awakened", successes=2, once_per="scene", most_complex=1)
awakened.on(WAYS)(lambda _: [AWAKENED])


@awakened.on(SPELL_OFFERS)
def _offer_third(casting: Casting) -> Iterator[Field]:
    if casting.way == AWAKENED:
        yield flag("third", "A third success: 2 more fatigue", rule=awakened.rule)


awakened.gives(SHAPING, Boon.SUCCESSES, 1, "a third success", lambda c: c.chose("third"))
awakened.gives(SHAPING, Boon.FATIGUE, 2, "a third success", lambda c: c.chose("third"))

scroll = while_carried(SCROLL)
scroll.gives(SHAPING, Stat.DICE, 1, "straining at the scroll", lambda c: c.chose("strain"))
scroll.gives(SHAPING, Boon.FATIGUE, 1, "straining at the scroll", lambda c: c.chose("strain"))


def _reading(item: Item) -> Way:
    return Way(SCROLL, item.name, dice=SCROLL_DICE, item=item)


@scroll.on(WAYS)
def _by_scroll(now: Standing) -> Iterator[Way]:
    if item := of_kind(now.character, SCROLL):
        yield _reading(item)


@effect(SCROLL).on(USING)
def _read(using: Using) -> None:
    using.spends = False
    cast_with(using.play, using.character, [_reading(using.item)])


@scroll.on(SPELL_OFFERS)
def _offer_strain(casting: Casting) -> Iterator[Field]:
    if casting.way.rule == SCROLL:
        yield flag("strain", "A fourth die: 1 more fatigue", rule=SCROLL)


@scroll.on(CAST)
def _crumble(cast: Cast) -> None:
    character, way = cast.casting.character, cast.casting.way
    if way.rule == SCROLL and way.item and character.items.pop(way.item.id, None):
        cast.play.tell(f"{character.name}'s {way.name} is spent.", SCROLL)


affective = always("zone.affective/spell")
DRAWN = "zone.affective/drawn"


def _draws_on_the_zone(casting: Casting) -> bool:
    there = "affective" in kinds_felt(casting.world, casting.character)
    return there and not under(casting.character, DRAWN)


affective.gives(SHAPING, Boon.FREE_SUCCESSES, 1, "the zone is affective", _draws_on_the_zone)


@affective.on(CAST)
def _not_twice_running(cast: Cast) -> None:
    """Outside a fight, each spell stands for a turn."""
    character = cast.casting.character
    if cast.worked and _draws_on_the_zone(cast.casting):
        begin(character, Lasting(DRAWN, "", "turns", 2))  # this turn and the next
    elif not cast.world.fight:
        end(cast.play, character, under(character, DRAWN))


@always("magic.monsters", Foe, needs=Need.PEOPLE).on(FOE_ATTACKED)
def _costs_nothing(attack: Happening) -> None:
    foe = attack.creature
    if isinstance(foe, Foe) and foe.monster and foe.deals != "physical":
        attack.play.why(f"{foe.name}'s magic costs it no HP", "magic.monsters", to=GM)
