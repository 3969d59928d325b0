"""What each exotic material does, once it is an active upgrade."""

from collections.abc import Iterator
from typing import NamedTuple

from oddtable.engine.effects import Effect, Modifier
from oddtable.engine.fields import Field, flag, number
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Rolled, Subject
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.limits import note_use, used
from oddtable.games.haunted_matter.maneuvers import perform
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    DEALING,
    OFFERS,
    POOL,
    PROTECTION,
    REACH,
    ROLLED,
    TAKING,
    TIRING,
    bearing,
    effect,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.things.asking import ask_words
from oddtable.games.haunted_matter.things.upgrades import ARMS, INFLICTABLE, limits_of
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Item, Playing, World
from oddtable.games.haunted_matter.zones import distance, lead


def _in_use(creature: Creature) -> Iterator[str]:
    """Arms and armor must be at the ready. Anything else need only be carried."""
    for item in creature.items.values() if isinstance(creature, Character) else ():
        if item.upgrades and (item.equipped or not ARMS.fits(item)):
            yield from (each.kind for each in item.upgrades if each.active)


@bearing(Need.UPGRADES, ends=("/in-use", "/in-the-blow"))
def _upgrades(world: World, creature: Creature, weapon: Item | None) -> Iterator[str]:
    for kind in _in_use(creature):
        yield f"{kind}/in-use"
    if weapon and weapon.upgrades:
        yield from (f"{each.kind}/in-the-blow" for each in weapon.upgrades if each.active)


def in_use(name: str) -> Effect:
    return effect(f"exotic.{name}/in-use")


def in_the_blow(name: str) -> Effect:
    """Only in an attack that is made with the upgraded weapon."""
    return effect(f"exotic.{name}/in-the-blow")


def _copies(creature: Creature, kind: str) -> int:
    held = list(_in_use(creature)).count(kind)
    return min(held, limits_of(kind).on_a_character or held)


def _left_in_this_fight(world: World, character: Character, kind: str) -> int:
    return max(_copies(character, kind) - used(character, kind), 0) if world.fight else 0


def _inflicts_on(main: int) -> None:
    upgrade = in_the_blow(f"condition-on-{main}")

    @upgrade.on(ATTACKED)
    def _take_hold(rolled: Rolled) -> None:
        play, weapon = rolled.play, rolled.attempt.weapon
        if not weapon or rolled.result.main != main:
            return
        held = {
            each.detail for each in weapon.upgrades if each.active and each.kind == upgrade.rule
        }
        for victim in rolled.wounded:
            for name in (name for name in INFLICTABLE if name in held):
                play.why(f"{weapon.name} drew blood on a main die of {main}", upgrade.rule)
                if name == "pushed":
                    perform(play, rolled.character, victim, "push", main)
                else:
                    inflict(play, victim, name, rolled.character, main)


_inflicts_on(5)
_inflicts_on(4)

in_the_blow("damage").gives(DEALING, Stat.PER_DIE, 1, "an upgraded weapon")
in_the_blow("penetration").gives(
    DEALING, Stat.PIERCING, 1, "an upgraded weapon", lambda a: a.trait != "aim"
)
in_use("damage-reduction").gives(TAKING, Stat.REDUCED, 1, "upgraded armor")
in_use("penetration-ward").gives(
    TAKING, Stat.PIERCING, -1, "an upgrade", lambda a: isinstance(a.actor, Foe) and a.actor.piercing
)


def _stretches(attempt: Attempt) -> bool:
    far = attempt.target and distance(attempt.world, attempt.actor, attempt.target)
    return bool(far) and attempt.trait != "aim"


_reach = in_the_blow("reach")
_reach.gives(REACH, Stat.RANGE, 1, "an upgraded weapon", lambda a: a.trait != "aim")
_reach.gives(POOL, Stat.DICE, -1, "reaching into the next zone", _stretches)
_reach.gives(DEALING, Stat.WEAPON, 2, "reaching into the next zone", _stretches)

_magical = in_use("magical-armor")


@_magical.on(PROTECTION)
def _shimmer(now: Subject) -> Iterator[Modifier]:
    yield _magical.modifier(Stat.MAGICAL_ARMOR, _copies(now.creature, _magical.rule), "upgrades")


_ward = in_use("fatigue-ward")


@_ward.on(TIRING)
def _take_the_strain(tiring: Happening) -> Iterator[Modifier]:
    play, character = tiring.play, tiring.character
    for _ in range(min(_left_in_this_fight(play.state, character, _ward.rule), tiring.amount)):
        key = f"fatigue-ward/{character.id}/{character.fatigue}/{used(character, _ward.rule)}"
        if not play.hindsight(key, character, f"{character.name}'s armor takes 1 of the fatigue"):
            return
        note_use(character, _ward.rule)
        play.tell(f"{character.name}'s armor wards off 1 fatigue.", _ward.rule)
        yield _ward.modifier(Stat.FATIGUE, -1, "1 less, for the upgrade")


_nimble = in_use("extra-move")


@_nimble.on(ROLLED)
def _spring(rolled: Rolled) -> None:
    play, character, main = rolled.play, rolled.character, rolled.result.main
    if not (play.state.fight and character.standing) or lead(play.state, character) < 0:
        return
    label = f"{character.name} gains a move (1 fatigue)"
    if main == 4 and play.hindsight(f"extra-move/{character.id}", character, label):
        tire(play, character, 1, "for an extra move", _nimble.rule)
    elif main != 5:
        return
    freebies.grant(play, character, "move", _nimble.rule)


_edge, EDGE = in_use("combat-advantage"), "upgrade-advantage"


@_edge.on(OFFERS)
def _offer_edge(attempt: Attempt) -> Iterator[Field]:
    left = _left_in_this_fight(attempt.world, attempt.character, _edge.rule)
    if left == 1:
        yield flag(EDGE, "Upgrade: +1 die, once a fight", rule=_edge.rule)
    elif left:
        yield number(EDGE, "Dice from upgrades, each once a fight", 0, left, rule=_edge.rule)


@_edge.on(POOL)
def _have_the_edge(attempt: Attempt) -> Iterator[Modifier]:
    if dice := attempt.chose(EDGE):
        yield _edge.modifier(Stat.DICE, dice, "from an upgrade")


@_edge.on(ROLLED)
def _spend_edge(rolled: Rolled) -> None:
    for _ in range(rolled.attempt.chose(EDGE)):
        note_use(rolled.character, _edge.rule)


class Flash(NamedTuple):
    """Something that a main die allows once a session."""

    group: str  # of traits
    deed: str
    prompt: str
    answered: bool = False  # by the GM, truthfully
    for_the_party: bool = False


FLASHES = {
    "physical-feat": Flash("physical", "performs an unlikely feat", "What do you do?"),
    "mental-insight": Flash(
        "mental", "asks about the scene", "Your question", answered=True, for_the_party=True
    ),
    "social-insight": Flash("social", "asks about this person", "Your question", answered=True),
    "scene-detail": Flash("specialization", "adds a detail to the scene", "Nothing magical"),
}


def _flashes_on(name: str, main: int) -> None:
    upgrade, flash = in_use(f"{name}-on-{main}"), FLASHES[name]

    @upgrade.on(ROLLED)
    def _offer(rolled: Rolled) -> None:
        play, character = rolled.play, rolled.character
        user = play.state if flash.for_the_party else character
        woken = rolled.result.main == main and rolled.attempt.group == flash.group
        if not woken or used(user, upgrade.rule, "session"):
            return
        label = f"{character.name} {flash.deed} (once a session)"
        if play.hindsight(f"{upgrade.rule}/{character.id}", character, label):
            note_use(user, upgrade.rule, "session")
            play.fork(tell_flash, character, name, upgrade.rule)


for _name in FLASHES:
    _flashes_on(_name, 5)
    _flashes_on(_name, 4)


@stage("upgrade.flash")
def tell_flash(play: Playing, character: Own, name: str, rule: str) -> None:
    flash = FLASHES[name]
    title = f"{character.name} {flash.deed}"
    said = f"{title}{saying(ask_words(play, character, title, flash.prompt, rule))}"
    play.tell(said, rule)
    if flash.answered:
        answer = ask_words(play, None, said, "A true answer, which may keep secrets", rule)
        play.tell(f"The GM answers truthfully{saying(answer)}", rule)
