"""Medical items, each offered at the rest in which it works."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.fatigue import refresh
from oddtable.games.haunted_matter.growth.traits import restore_trait
from oddtable.games.haunted_matter.moments import (
    ON_OFFER,
    RESTED,
    USING,
    Rest,
    Standing,
    Using,
    always,
    effect,
)
from oddtable.games.haunted_matter.narrative import MOST_NARRATIVE_DICE, reward
from oddtable.games.haunted_matter.society.whereabouts import downtime_left
from oddtable.games.haunted_matter.splinters import clear, clearable
from oddtable.games.haunted_matter.things.remedies import choose_maimed, cure, maimed, statuses_in
from oddtable.games.haunted_matter.world import Character, World

# What a character's `rest_offers` hold after an hour's rest, and after a long one.
AN_HOUR, A_NIGHT = "item.medical-use", "item.medical-use/long"
BODILY, INWARD = ("physical", "specialization"), ("social", "mental")
_medical = always(AN_HOUR)


@dataclass(frozen=True)
class Remedy:
    needs: str  # AN_HOUR or A_NIGHT
    helps: Callable[[Character], object]
    apply: Callable[[Using], object]


def _restore(using: Using, groups: tuple[str, ...]) -> None:
    restore_trait(using.play, using.character, choose_maimed(using, groups), using.item.kind)


def _anoint(using: Using) -> None:
    character = using.character
    character.critical_dice += 1
    text = f"{character.name} regains a critical die, and has {character.critical_dice}."
    using.play.tell(text, using.item.kind, "critical.restore")


REMEDIES = {
    "item.first-aid-kit": Remedy(
        AN_HOUR, lambda c: statuses_in(c, "physical"), lambda u: cure(u, "physical")
    ),
    "item.herbs": Remedy(AN_HOUR, lambda c: statuses_in(c, "mental"), lambda u: cure(u, "mental")),
    "item.splints": Remedy(A_NIGHT, lambda c: maimed(c, BODILY), lambda u: _restore(u, BODILY)),
    "item.compress": Remedy(
        AN_HOUR,
        lambda c: c.narrative_dice < MOST_NARRATIVE_DICE,
        lambda u: reward(u.play, u.character, u.item.kind),
    ),
    "item.incense": Remedy(A_NIGHT, lambda c: maimed(c, INWARD), lambda u: _restore(u, INWARD)),
    "item.healing-oil": Remedy(A_NIGHT, lambda c: c.critical_dice < c.most_critical_dice, _anoint),
    "item.balm": Remedy(
        AN_HOUR,
        lambda c: c.fatigue > c.lasting_fatigue,
        lambda u: refresh(u.play, u.character, 1, u.item.kind),
    ),
    "item.bandages": Remedy(
        AN_HOUR, clearable, lambda u: clear(u.play, u.character, 1, "by bandaging", u.item.kind)
    ),
}


@_medical.on(RESTED)
def _time_for_it(rest: Rest) -> None:
    if not rest.crafts:
        allowed = (AN_HOUR, A_NIGHT) if rest.long else (AN_HOUR,)
        rest.character.rest_offers += [e for e in allowed if e not in rest.character.rest_offers]


def _works(world: World, character: Character, kind: str) -> bool:
    """It is the time for this remedy, and it would do the character some good."""
    if world.fight or not (remedy := REMEDIES.get(kind)):
        return False
    timely = remedy.needs in character.rest_offers or downtime_left(world, character)
    return bool(timely and remedy.helps(character))


def _apply(using: Using) -> None:
    play, character, item = using.play, using.character, using.item
    remedy = REMEDIES[item.kind]
    wanted = _works(using.world, character, item.kind)
    # Of two effects in one item, it is enough that either works.
    whole = character.items.get(item.id, item)
    if (
        not wanted
        and whole.also
        and (item is not whole or _works(using.world, character, whole.also))
    ):
        return
    if not remedy.helps(character):
        raise NotNow(f"{item.name} would do nothing for {character.name}.")
    if not wanted:
        rest = "a long rest" if remedy.needs == A_NIGHT else "a rest"
        play.forbid(f"{item.name} works only in {rest} with no crafting, or in downtime.", AN_HOUR)
    remedy.apply(using)
    play.why("It takes an hour of the rest", AN_HOUR)


for _kind in REMEDIES:
    effect(_kind).on(USING)(_apply)


@_medical.on(ON_OFFER)
def _offer(now: Standing) -> Iterator[Offer]:
    character = now.character
    # Plain oil has a button already, from the rules of rest.
    items = {each.name: each for each in character.items.values() if each.purpose != "oil"}
    for name, item in items.items():
        if any(_works(now.world, character, kind) for kind in (item.kind, item.also)):
            yield now.offer(f"Use {name}", "item.use", item=item.id)
