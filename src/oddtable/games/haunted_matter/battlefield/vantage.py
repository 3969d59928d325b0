"""Zones that help or hinder attacks, spells and hiding."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Reacting, Standing, Subject
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.hiding import CONCEALING
from oddtable.games.haunted_matter.moments import (
    DEALING,
    FOE_LIMITS,
    FOE_TURN_START,
    ON_OFFER,
    POOL,
    POOL_AGAINST,
    REACH,
    TURN_END,
    TURN_START,
    effect,
)
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, action
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import take_turn
from oddtable.games.haunted_matter.weapons import RELOAD
from oddtable.games.haunted_matter.words import UNSEEN
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, World
from oddtable.games.haunted_matter.zones import aloft, has_kind, kinds_felt

covered, elevated = effect("zone.covered"), effect("zone.elevated")
narrow, obscured = effect("zone.narrow"), effect("zone.obscured")
affective = effect("zone.affective")


def attack_or_magic(attempt: Attempt) -> bool:
    return attempt.kind in ("attack", "spell") or (attempt.magical and attempt.kind != "resist")


def _hostile(attempt: Attempt) -> bool:
    """A spell on a friend is no attack."""
    opposed = isinstance(attempt.actor, Foe) != isinstance(attempt.target, Foe)
    return attempt.attacks or (attack_or_magic(attempt) and bool(attempt.target) and opposed)


def from_afar(attempt: Attempt) -> bool:
    actor, target = attempt.actor, attempt.target
    apart = (
        target and actor.zone and (actor.acts_from != target.zone or aloft(attempt.world, actor))
    )
    magic = attempt.magical or attempt.kind == "spell"
    return bool(apart) and _hostile(attempt) and (attempt.trait == "aim" or magic)


covered.gives(POOL_AGAINST, Stat.DICE, -1, "the target has cover", from_afar)


@covered.on(TURN_END)
def _breathing_space(end: Happening) -> None:
    if end.creature.scene.uses.pop(RELOAD, 0):
        end.play.tell(f"In cover, {end.creature.name}'s next reload costs 1 again.", covered.rule)


def _shoots_down(attempt: Attempt) -> bool:
    world, target = attempt.world, attempt.target
    level = target and (has_kind(world, target.zone, "elevated") or aloft(world, target))
    return from_afar(attempt) and not level


elevated.gives(POOL, Stat.DICE, 1, "high ground", _shoots_down)
elevated.gives(REACH, Stat.RANGE, 1, "high ground", lambda a: a.trait != "melee")

narrow.gives(POOL, Stat.DICE, -1, "a narrow place", attack_or_magic)
narrow.gives(DEALING, Stat.PER_DIE, -1, "a narrow place")

obscured.gives(POOL, Stat.DICE, -1, "it is hard to see here", attack_or_magic)
obscured.gives(
    POOL_AGAINST,
    Stat.DICE,
    -1,
    "the target is hard to see",
    lambda a: (
        _hostile(a)
        and not (a.target and a.target.zone == a.actor.zone and _in_murk(a.world, a.actor))
    ),
)
obscured.gives(FOE_LIMITS, Stat.MOVES, 1, "Unseen: one more move", lambda t: is_unseen(t.foe))


def _in_murk(world: World, creature: Creature) -> bool:
    return "obscured" in kinds_felt(world, creature)


def is_unseen(creature: Creature) -> bool:
    return any(name in creature.conditions for name in UNSEEN)


@obscured.on(CONCEALING)
def _easy_to_hide(now: Subject) -> Iterator[Line]:
    yield Line(f"It costs {now.creature.name} nothing to vanish here.", (obscured.rule,))


@varies
def may_slip(world: World, character: Character) -> bool:
    had = world.fight and character.scene.uses.get(obscured.rule) == world.fight.round
    return character.in_turn and is_unseen(character) and _in_murk(world, character) and not had


def _slip(now: Happening) -> None:
    character, fight = now.character, now.world.fight
    if fight and character.turn and may_slip(now.world, character):
        character.turn.moves += 1
        character.scene.uses[obscured.rule] = fight.round
        now.play.tell(f"Unseen, {character.name} has one more move.", obscured.rule)


obscured.on(TURN_START)(_slip)


@obscured.on(ON_OFFER)
def _offer_slip(now: Standing) -> Iterator[Offer]:
    if may_slip(now.world, now.character):
        yield now.offer("One more move, unseen (1 fatigue)", "zone.slip")


@action("zone.slip", when=IN_FIGHT, rule=obscured.rule)
def slip(play: Playing, character: Own) -> None:
    """The move of an obscured zone, for someone who was in sight as the turn began."""
    take_turn(play, character)
    if not may_slip(play.state, character):
        raise NotNow(f"{character.name} has no such move to take.")
    _slip(Happening(play, character))
    tire(play, character, 1, "for it", obscured.rule)


@affective.on(TURN_START)
def _oppress(start: Happening) -> None:
    exert(start.play, start.creature, 1, "from the weight of this place", affective.rule)


@affective.on(FOE_TURN_START)
def _oppress_foe(turn: Reacting) -> None:
    _oppress(Happening(turn.play, turn.foe))
