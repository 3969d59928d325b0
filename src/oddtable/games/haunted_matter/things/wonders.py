"""Wonders of Jaruga that are used on others, or on a place."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, Option
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.bodies.presence import vanish
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.consequences import FALLING
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Rolled, Using
from oddtable.games.haunted_matter.darkness import DARKNESS, OBSCURED
from oddtable.games.haunted_matter.inventory import use_up
from oddtable.games.haunted_matter.item_effects import of_kind, while_carried
from oddtable.games.haunted_matter.lasting import Holder, begin, end, for_minutes, under
from oddtable.games.haunted_matter.moments import BARRED, FOE_LIMITS, HURT, POOL, ROLLED, effect
from oddtable.games.haunted_matter.pool import verdict
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.sustained import break_sustained
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.things.gadgets import (
    name_of,
    on_use,
    others_within,
    roll_for,
    zone_within,
)
from oddtable.games.haunted_matter.things.voices import mutes
from oddtable.games.haunted_matter.world import Body, Creature, Foe, Lasting
from oddtable.games.haunted_matter.zones import steps_between

SOMETHING_ELSE = Option("other", "Someone or something else")


def _touched(using: Using, title: str, *, self_too: bool = False) -> Creature | None:
    """None stands for one that is only in the story."""
    near = [*others_within(using, 0), *[using.character] * self_too]
    among = [*(Option(each.id, each.name) for each in near), SOMETHING_ELSE]
    return using.world.creature(
        using.play.choose("whom", using.character, title, among, using.item.kind)
    )


_asleep = effect("wonder.great-poppy-dust/asleep")
_asleep.gives(FOE_LIMITS, Stat.NO_ACTION, 1, "Asleep: no action")
_asleep.gives(FOE_LIMITS, Stat.NO_MOVE, 1, "Asleep: no move")
_asleep.on(BARRED)(lambda now: [Line(f"{now.creature.name} is asleep.", (_asleep.rule,))])
_asleep.on(HURT)(lambda now: end(now.play, now.creature, under(now.creature, _asleep.id)))


@on_use(_asleep.rule)
def _blow_dust(using: Using) -> None:
    play, victim, rule = using.play, _touched(using, "Who is to breathe the dust?"), _asleep.rule
    if roll_for(using, "sleight-of-hand", "blows the poppy dust", victim).result.failed:
        play.tell("The dust drifts wide.", rule)
    elif isinstance(victim, Foe) and victim.tier == "powerful":
        play.tell(f"{victim.name} is too powerful to be put to sleep.", rule)
    else:
        play.tell(f"{victim.name if victim else 'The victim'} falls asleep.", rule)
        if victim:
            begin(victim, Lasting(_asleep.id, "Asleep"))


@on_use("wonder.swelling-thistle")
def _attach_thistle(using: Using) -> None:
    play, rule = using.play, using.item.kind
    lifted = _touched(using, "What is the thistle stuck on?", self_too=True)
    play.tell(f"{lifted.name if lifted else 'It'} floats some 4 meters up.", rule)
    if lifted and using.world.fight:
        inflict(play, lifted, "entangled", using.character)


_voiceless = mutes(effect("wonder.thorns-of-silence/voiceless"))


@on_use(_voiceless.rule)
def _prick(using: Using) -> None:
    play, rule, victim = using.play, using.item.kind, _touched(using, "Whom do the thorns prick?")
    if victim:
        begin(victim, for_minutes(play, _voiceless.id, "Voiceless"))
    else:
        begin(
            using.character, for_minutes(play, f"{rule}/timer", "The thorns' victim is voiceless")
        )
    play.tell(f"{victim.name if victim else 'The victim'} has no voice for an hour.", rule)


@on_use("wonder.mist-catcher")
def _catch_mist(using: Using) -> None:
    play, zone = using.play, zone_within(using, 1)
    play.tell(f"The fog or gas of {name_of(zone)} condenses into a liquid.", using.item.kind)
    if zone:
        zone.kinds = [kind for kind in zone.kinds if kind != "obscured" or zone.dark]
        for each in tuple(zone.lasting):
            if effect(each.effect).rule == OBSCURED and each.effect != DARKNESS:
                end(play, zone, each)


def _is_magic(lasting: Lasting) -> bool:
    """Flight and the like remember the rule that gave them in their detail."""
    for rule in (effect(lasting.effect).rule, lasting.detail):
        power = POWERS.get(rule.removeprefix("power.")) if rule.startswith("power.") else None
        if rule.startswith(("magic.", "arcana.")) or (power and power.supernatural):
            return True
    return False


@on_use("wonder.magic-eaters")
def _eat_magic(using: Using) -> None:
    play, world, start, rule = using.play, using.world, using.character.zone, using.item.kind
    there = [each for each in world.creatures if not steps_between(world, start, each.zone)]
    holders: list[Holder] = [*there, *(e for e in world.zones.values() if e.id == start)]
    held = [
        (e, each) for e in holders for each in e.lasting if each.name and not isinstance(e, Body)
    ]
    eaten = []
    if held:
        among = tuple(
            Option(str(at), f"{e.name}: {each.name}") for at, (e, each) in enumerate(held)
        )
        magic = [str(at) for at, (_, each) in enumerate(held) if _is_magic(each)]
        field = Field("magic", "Magic", "many", magic, options=among)
        eaten = play.ask(Ask("magic", None, "What do the magic eaters end?", (field,), rule))[
            "magic"
        ]
    play.tell("The flowers drink all the magic here, and wither.", rule)
    for at in eaten:
        end(play, *held[int(at)])
    for creature in there:
        if isinstance(creature, Body) and creature.kind != "assistant":
            vanish(play, creature, f"{creature.name} is unmade.", rule)
        elif creature.sustains == "concentration" and creature.standing:
            break_sustained(play, creature)


_veins = effect("wonder.copper-veins/wrapped")


@on_use(_veins.rule)
def _wrap(using: Using) -> None:
    play, user = using.play, using.character
    weapons = [each for each in user.items.values() if each.weapon != "none"]
    weapon = choose(play, "weapon", user, "Which weapon is wrapped?", weapons, _veins.rule)
    begin(user, Lasting(_veins.id, f"Copper veins on {weapon.name}", "ended", detail=weapon.id))
    play.tell(f"The next attack with {weapon.name} cannot miss.", _veins.rule)


def _wrapping(attempt: Attempt) -> Lasting | None:
    id = attempt.weapon.id if attempt.weapon and attempt.attacks else None
    return next((e for e in attempt.actor.lasting if (e.effect, e.detail) == (_veins.id, id)), None)


@_veins.on(POOL)
def _crackle(attempt: Attempt) -> Iterator[Modifier]:
    if _wrapping(attempt):
        yield verdict("partial", "copper veins", _veins.rule)
        yield _veins.modifier(Stat.EVERY_DIE_SUCCEEDS, 1, "copper veins")


@_veins.on(ROLLED)
def _burn_out(rolled: Rolled) -> None:
    end(rolled.play, rolled.character, _wrapping(rolled.attempt))


CHEEKS = "wonder.great-toad-cheeks"


@while_carried(CHEEKS).on(FALLING)
def _open_the_cheeks(falling: Happening) -> Iterator[Line]:
    play, character = falling.play, falling.character
    cheeks, title = of_kind(character, CHEEKS), f"{character.name} falls. Open the toad's cheeks?"
    if (
        cheeks
        and character.standing
        and play.confirm(f"cheeks/{character.id}", character, title, CHEEKS)
    ):
        use_up(play, character, cheeks, CHEEKS)
        yield Line(f"{character.name} drifts down unharmed.", (CHEEKS,))
