"""Spells that stay on a creature or a zone for their duration."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.games.haunted_matter.contexts import Attempt, Expiry, Rolled, Subject
from oddtable.games.haunted_matter.lasting import Holder, end, for_hours, under
from oddtable.games.haunted_matter.magic.moments import Casting
from oddtable.games.haunted_matter.magic.spells import KINDS, SCENE
from oddtable.games.haunted_matter.moments import EXPIRED, POOL, PROTECTION, ROLLED, always, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Character, Lasting, Playing
from oddtable.games.haunted_matter.zones import LIGHTING

RULE = "magic.effects"
BUFF, DEBUFF, ARMOR, STATUS, LIGHT, STORY = (
    f"{RULE}/{name}" for name in ("buff", "debuff", "armor", "status", "light", "story")
)
TURNS = 2


def lasting_for(
    play: Playing, casting: Casting, holder: Holder, id: str, detail: str = "", amount: int = 0
) -> Lasting:
    spell = casting.spell
    name = spell.name or KINDS[spell.does].label
    # The turn that goes on casting it is not one of the caster's two.
    turns = TURNS + (holder is casting.character and casting.character.in_turn)
    lasting = (
        Lasting(id, name, "turns", turns),
        Lasting(id, name, "scene"),
        for_hours(play, id, name, 1),
        for_hours(play, id, name),
        Lasting(id, name, "session"),
    )[spell.duration]
    lasting.by, lasting.detail, lasting.amount = casting.character.id, detail, amount
    return lasting


def _sways(id: str, dice: int) -> None:
    @effect(id).on(POOL)
    def _dice(attempt: Attempt) -> Iterator[Modifier]:
        if spell := under(attempt.actor, id):
            yield Modifier(Stat.DICE, dice, spell.name, RULE)


_sways(BUFF, 1)
_sways(DEBUFF, -1)


@always(f"{RULE}/at-peace", needs=Need.MARVELS).on(ROLLED)
def _count_rolls_as_turns(rolled: Rolled) -> None:
    """Outside a fight no turns pass, and the shortest spell would last the whole scene."""
    for each in () if rolled.world.fight else tuple(rolled.character.lasting):
        if each.until == "turns" and effect(each.effect).rule == RULE:
            each.left -= 1
            if each.left < 1:
                end(rolled.play, rolled.character, each)


@effect(ARMOR).on(PROTECTION)
def _ward(subject: Subject) -> Iterator[Modifier]:
    spells = (each for each in subject.creature.lasting if each.effect == ARMOR)
    best = max(spells, key=lambda each: each.amount)
    yield Modifier(Stat.ARMOR, best.amount, best.name, RULE)


@effect(STATUS).on(EXPIRED)
def _wear_off(expiry: Expiry) -> None:
    holder, status = expiry.holder, expiry.lasting.detail
    if isinstance(holder, Character) and status in holder.statuses:
        holder.statuses = [each for each in holder.statuses if each != status]
        expiry.play.tell(f"{holder.name} is no longer {spoken(status)}.", RULE)


@effect(LIGHT).on(LIGHTING)
def _drive_off_the_dark(subject: Subject) -> Iterator[bool]:
    world, creature = subject.world, subject.creature
    lights = [under(each, LIGHT) for each in world.characters.values() if each.lasting]
    everywhere = any(light and light.amount == SCENE for light in lights)
    if everywhere or under(creature, LIGHT) or under(world.zones.get(creature.zone), LIGHT):
        yield True
