"""Medical items, each offered at the rest in which it works."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Rest, Standing, Using
from oddtable.games.haunted_matter.fatigue import refresh
from oddtable.games.haunted_matter.growth.traits import restore_trait
from oddtable.games.haunted_matter.moments import ON_OFFER, RESTED, USING, always, effect
from oddtable.games.haunted_matter.narrative import MOST_NARRATIVE_DICE, reward
from oddtable.games.haunted_matter.society.whereabouts import downtime_left
from oddtable.games.haunted_matter.splinters import clear, clearable
from oddtable.games.haunted_matter.things.remedies import choose_maimed, curable_in, cure, maimed
from oddtable.games.haunted_matter.words import STATUSES, StatusGroup
from oddtable.games.haunted_matter.world import Character, World

# What a character's `rest_offers` hold after an hour's rest, and after a long one.
AN_HOUR, A_NIGHT = "item.medical-use", "item.medical-use/long"
_medical = always(AN_HOUR)


@dataclass(frozen=True)
class Remedy:
    needs: str  # AN_HOUR or A_NIGHT
    helps: Callable[[World, Character], object]
    apply: Callable[[Using], object]


def _cures(group: StatusGroup) -> Remedy:
    return Remedy(AN_HOUR, lambda w, c: curable_in(w, c, STATUSES[group]), lambda u: cure(u, group))


def _restores(*groups: str) -> Remedy:
    def restore(using: Using) -> None:
        restore_trait(using.play, using.character, choose_maimed(using, groups), using.item.kind)

    return Remedy(A_NIGHT, lambda _, c: maimed(c, groups), restore)


def _anoint(using: Using) -> None:
    character = using.character
    character.critical_dice += 1
    text = f"{character.name} regains a critical die, and has {character.critical_dice}."
    using.play.tell(text, using.item.kind, "critical.restore")


REMEDIES = {
    "item.first-aid-kit": _cures("physical"),
    "item.herbs": _cures("mental"),
    "item.splints": _restores("physical", "specialization"),
    "item.compress": Remedy(
        AN_HOUR,
        lambda _, c: c.narrative_dice < MOST_NARRATIVE_DICE,
        lambda u: reward(u.play, u.character, u.item.kind),
    ),
    "item.incense": _restores("social", "mental"),
    "item.healing-oil": Remedy(
        A_NIGHT, lambda _, c: c.critical_dice < c.most_critical_dice, _anoint
    ),
    "item.balm": Remedy(
        AN_HOUR,
        lambda _, c: c.fatigue > c.lasting_fatigue,
        lambda u: refresh(u.play, u.character, 1, u.item.kind),
    ),
    "item.bandages": Remedy(
        AN_HOUR,
        lambda _, c: clearable(c),
        lambda u: clear(u.play, u.character, 1, "by bandaging", u.item.kind),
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
    return bool(timely and remedy.helps(world, character))


def _apply(using: Using) -> None:
    play, character, item = using.play, using.character, using.item
    remedy = REMEDIES[item.kind]
    if not remedy.helps(using.world, character):
        raise NotNow(f"{item.name} would do nothing for {character.name}.")
    if not _works(using.world, character, item.kind):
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
