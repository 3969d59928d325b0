"""Arcana that become a part of their bearer: three by surgery, and the Amber Heart by choice."""

from collections.abc import Callable, Iterator

from oddtable.engine.effects import Effect
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, one_of, options
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.arcana.abilities import Ability, Borne, Use, in_use
from oddtable.games.haunted_matter.arcana.spellwork import casts, on_the_spell
from oddtable.games.haunted_matter.contexts import Affliction
from oddtable.games.haunted_matter.darkness import darkvision
from oddtable.games.haunted_matter.growth.traits import lose_trait_die, stunt_trait
from oddtable.games.haunted_matter.item_effects import DOFFED, GAINED, Handling
from oddtable.games.haunted_matter.magic.moments import SHAPING, Boon, Way
from oddtable.games.haunted_matter.moments import AVERTING, POOL, bearing, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.society.whereabouts import spend_downtime
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import STATUSES, spoken, titled
from oddtable.games.haunted_matter.world import Character, Creature, Item, World

BOUND = "part of its bearer"  # as the item's variant


def is_part_of_them(item: Item) -> bool:
    return item.variant == BOUND


@bearing(Need.KIT, ends=("/bound",))
def _bound(world: World, creature: Creature, _: Item | None) -> Iterator[str]:
    for item in creature.items.values() if isinstance(creature, Character) else ():
        if is_part_of_them(item) and not item.drained:
            yield f"{item.kind}/bound"


def _binds(slug: str, name: str, prepare: Callable[[Use], None]) -> Effect:
    """The effect that it has once `prepare` has been gone through, outside a fight."""
    binding = Ability(slug, name, "bind", charges=0, risky=False)

    @binding.button(when=lambda now: not (now.world.fight or is_part_of_them(now.item)))
    def _bind(use: Use) -> None:
        prepare(use)
        use.item.variant = BOUND

    effect(binding.rule).on(DOFFED)(_cut_out)
    effect(binding.rule).on(GAINED)(_start_afresh)
    return effect(f"{binding.rule}/bound")


def _cut_out(now: Handling) -> None:
    if is_part_of_them(now.item):
        now.play.forbid(f"{now.item.name} is a part of {now.character.name} now.", now.item.kind)
        _start_afresh(now)


def _start_afresh(now: Handling) -> None:
    now.item.variant = now.item.detail = ""


def _operate(use: Use) -> None:
    spend_downtime(use.play, use.character, use.rule)
    use.tell(f"goes under the surgeon's knife, and wakes with {use.item.name}")


def _set_the_eye(use: Use) -> None:
    _operate(use)
    lift(use.play, use.character, "blinded")


third_eye = _binds("third-eye", "Have it implanted", _set_the_eye)
darkvision(third_eye)


@third_eye.on(AVERTING)
def _still_sees(coming: Affliction) -> Iterator[Line]:
    if coming.what in ("blind", "blinded"):
        yield Line(f"{coming.victim.name}'s third eye cannot be blinded.", (third_eye.rule,))


def _graft_the_tongue(use: Use) -> None:
    language = use.ask(Field("language", "Its language", "text", "An old tongue", True))["language"]
    _operate(use)
    use.item.detail = f"speaks {language}"
    use.play.tell(f"The second tongue {use.item.detail}.", use.rule)


def _in_place(now: Borne) -> bool:
    return is_part_of_them(now.item)


tongue = _binds("living-tongue", "Have it implanted", _graft_the_tongue)
chant = Ability("living-tongue", "Cast without fatigue", per="scene")
chants = on_the_spell(
    chant, "no fatigue", lambda now, casting: _in_place(now) and casting.way.fatigue
)
tongue.gives(SHAPING, Boon.NO_FATIGUE, 1, "the second tongue", chants)


def _replace_the_eyes(use: Use) -> None:
    _operate(use)
    lose_trait_die(use.play, use.character, "perception", use.rule, least=0)
    stunt_trait(use.play, use.character, "perception", use.rule)


_binds("runic-eyes", "Have them implanted", _replace_the_eyes)


@casts(Ability("runic-eyes", "Cast an illusion", per="scene"))
def _illusion(now: Borne) -> Way | None:
    way = Way(now.rule, now.item.name, successes=3, fatigue=0, only=("illusion",))
    return way if _in_place(now) else None


def _harden(use: Use) -> None:
    character, among = use.character, options({id: titled(id) for id in STATUSES["mental"]})
    hint = "Will and endurance will have a disadvantage for good."
    status = use.ask(one_of("status", "Never again", among, hint=hint))["status"]
    use.item.detail = f"never {status}"
    character.statuses = [each for each in character.statuses if each != status]
    use.tell(f"can never be {spoken(status)}, at a cost to will and endurance")


heart = _binds("amber-heart", "Take it to heart", _harden)
heart.gives(POOL, Stat.DICE, -1, "a heart of amber", lambda a: a.trait in ("will", "endurance"))


@heart.on(AVERTING)
def _unmoved(coming: Affliction) -> Iterator[Line]:
    assert isinstance(coming.victim, Character)
    item = in_use(coming.victim, "amber-heart")
    if item and item.detail == f"never {coming.what}":
        yield Line(f"{coming.victim.name} cannot be {spoken(coming.what)}.", (heart.rule,))
