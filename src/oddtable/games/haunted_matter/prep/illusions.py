"""Illusion combat: one real foe among copies that nobody can tell from it."""

from collections.abc import Iterator
from copy import deepcopy

from oddtable.engine.audience import GM
from oddtable.games.haunted_matter.contexts import Happening, Harm, Passing, Rolled, Standing
from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.enemies.powers import CROWDED_AT
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import FELLED, HURT, LANDING, POOL, ROLLED, effect
from oddtable.games.haunted_matter.morale import FEARLESS
from oddtable.games.haunted_matter.prep.feats import ACHIEVED, WITHHOLDING, Try
from oddtable.games.haunted_matter.prep.marks import foe_of, is_beaten, unmark
from oddtable.games.haunted_matter.prep.parts import BEGUN, NAMED, PARTS, parts_in_play
from oddtable.games.haunted_matter.prep.referee import DECIDED, JUDGING, Verdict
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Foe, Lasting, Playing, World

illusion = PARTS["illusion"]
figment, confused = effect(f"{illusion.rule}/figment"), effect(f"{illusion.rule}/confused")
HP, AT_FIRST = 6, 2


def figments(world: World) -> list[Foe]:
    return [foe for foe in world.enemies if under(foe, figment.id)]


def _conjure(play: Playing, number: int) -> None:
    world, real = play.state, foe_of(play.state, illusion)
    if not (real and world.fight):
        return
    real.known = False
    for _ in range(min(number, CROWDED_AT - len(world.enemies))):
        enter(play, copy := _likeness(play, real), real.zone)
        world.fight.feared.append(copy.id)  # the real one may take its place, and scares but once
    if real.group:
        for copy in figments(world):
            copy.hp, copy.max_hp = real.hp, real.max_hp  # everyone can count its members
    _trade_places(world, real, play.whim("real").choice([real, *figments(world)]))
    play.tell(f"The real one is {real.name}.", illusion.rule, to=GM)


def _likeness(play: Playing, real: Foe) -> Foe:
    copy = deepcopy(real)
    copy.name = real.name.rstrip("0123456789").strip() or real.name
    copy.hp = copy.max_hp = HP
    copy.armor, copy.powers, copy.traits = 0, [], [FEARLESS]
    copy.humanoid, copy.monster, copy.commander = real.is_humanoid, False, False
    copy.notes = f"An illusion, which {HP} damage ends."
    unmark(play, copy, illusion)
    begin(copy, Lasting(figment.id, "", amount=HP))
    return copy


def _trade_places(world: World, one: Foe, other: Foe) -> None:
    """All that shows stays where it was, so the table looks the same."""
    for shown in ("id", "name", "zone", "conditions", "footing"):
        mine, theirs = getattr(one, shown), getattr(other, shown)
        setattr(one, shown, theirs)
        setattr(other, shown, mine)
    roles = [part.effect for part in parts_in_play(world)]

    def tags(foe: Foe) -> list[Lasting]:
        return [each for each in foe.lasting if each.name and each.effect not in roles]

    def rest(foe: Foe) -> list[Lasting]:
        return [each for each in foe.lasting if each not in tags(foe)]

    one.lasting, other.lasting = rest(one) + tags(other), rest(other) + tags(one)
    world.foes[one.id], world.foes[other.id] = one, other


def _dissolve(play: Playing, foe: Foe) -> None:
    foe.state = "fled"
    play.tell(f"{foe.name} was an illusion, and dissolves.", illusion.rule)


@illusion.on(BEGUN)
def _split(now: Passing) -> None:
    _conjure(now.play, AT_FIRST)


@illusion.on(NAMED)
def _start_afresh(now: Passing) -> None:
    if real := foe_of(now.world, illusion):
        end(now.play, real, under(real, figment.id))
    _fade(now)
    _split(now)


@illusion.on_main(1)
def _multiply(rolled: Rolled) -> None:
    if foe_of(rolled.world, illusion):
        rolled.play.tell("On a main die of 1 the illusions multiply, and mingle.", illusion.rule)
        _conjure(rolled.play, 1)


@figment.on(HURT)
def _burst(hurt: Happening) -> None:
    """A group's copy shows the HP of its members, so the damage is counted apart."""
    foe, seeming = hurt.creature, under(hurt.creature, figment.id)
    if isinstance(foe, Foe) and seeming:
        seeming.amount -= hurt.amount
        if seeming.amount <= 0 or not foe.hp:
            _dissolve(hurt.play, foe)


@illusion.on(LANDING)
def _harmless(harm: Harm) -> None:
    if harm.attempt and harm.amount and under(harm.attempt.actor, figment.id):
        harm.amount = 0
        harm.play.tell(f"The blow passes through {harm.victim.name}.", illusion.rule)


@illusion.on(WITHHOLDING)
def _none_left(now: Standing) -> Iterator[str]:
    if not figments(now.world):
        yield "dispel"


@illusion.on(ACHIEVED)
def _dispel(now: Try) -> None:
    _dissolve(now.play, now.play.whim("dispelled").choice(figments(now.world)))


@illusion.on(ROLLED)
def _bewilder(rolled: Rolled) -> None:
    character = rolled.character
    if rolled.attempt.attacks and rolled.result.failed:
        begin(character, Lasting(confused.id, "Confused", "turns", 1 + character.in_turn))
        rolled.play.tell(f"{character.name} is confused for the next turn.", illusion.rule)


confused.gives(POOL, Stat.DICE, -1, "confused by illusions", lambda a: a.is_action)


@illusion.on(JUDGING)
def _unmasked(now: Passing) -> Iterator[Verdict]:
    if is_beaten(now.world, illusion):
        yield Verdict(True, "the real one is beaten", illusion)


@illusion.on(DECIDED)
def _fade(now: Passing) -> None:
    for foe in figments(now.world):
        _dissolve(now.play, foe)


@illusion.on(FELLED)
def _fade_with_their_maker(death: Happening) -> None:
    if is_beaten(death.world, illusion):
        _fade(death)
