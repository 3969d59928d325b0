"""Special traits: what is always true of a foe. A trait that is not listed here is only words."""

from collections.abc import Iterator

from msgspec import Struct

from oddtable.engine.effects import Effect, Modifier
from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter import lasting
from oddtable.games.haunted_matter.battlefield import heights
from oddtable.games.haunted_matter.contexts import (
    Affliction,
    Attempt,
    Happening,
    Reacting,
    Rolled,
    Subject,
)
from oddtable.games.haunted_matter.harm import hazard, heal, unavoidable
from oddtable.games.haunted_matter.moments import (
    AVERTING,
    DEALING,
    FELLED,
    FOE_ATTACKED,
    FOE_LIMITS,
    FOE_TURN_END,
    POOL,
    REACH,
    ROLLED,
    TAKING,
    always,
    effect,
)
from oddtable.games.haunted_matter.morale import FEARLESS
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.records.zones import ZoneKind
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Foe, Lasting, Playing
from oddtable.games.haunted_matter.zones import SPARING, distance, together

RULE = "enemy.traits"
REGENERATES, BURSTS_FOR = 2, 3


class FoeTrait(Struct, frozen=True):
    id: str
    name: str
    hint: str


TRAITS: dict[str, FoeTrait] = {}


def _trait(id: str, name: str, does: str) -> Effect:
    TRAITS[id] = FoeTrait(id, name, does)
    return effect(f"{RULE}/{id}")


def described(trait: str) -> str:
    return f"{TRAITS[trait].name}: {TRAITS[trait].hint}" if trait in TRAITS else trait


def _proof_against(trait: Effect, *afflictions: str) -> None:
    @trait.on(AVERTING)
    def _shrug_off(coming: Affliction) -> Iterator[Line]:
        if coming.what in afflictions:
            name = TRAITS[trait.id.partition("/")[2]].name.lower()
            yield Line(f"That does nothing to {coming.victim.name}, which is {name}.", (RULE,))


_trait("swift", "Swift", "two moves").gives(FOE_LIMITS, Stat.MOVES, 1, "It has two moves")
_trait("reach", "Long reach", "strikes in melee one zone away").gives(
    REACH, Stat.RANGE, 1, "long reach", lambda a: a.trait == "melee"
)
_trait("flying", "Flying", "fast, and at home on the upper layer")
_trait("climbing", "Wall-walking", "walks on walls and ceilings")
_GRANTED = {"flying": heights.begin_flight, "climbing": heights.begin_wall_walking}


def take_up(play: Playing, foe: Foe, trait: str) -> None:
    """Flight and wall-walking are lasting effects, whoever has them."""
    if trait in _GRANTED:
        _GRANTED[trait](play, foe, RULE, Lasting("", "", "ended", by=trait))


def lay_down(play: Playing, foe: Foe, trait: str) -> None:
    lasting.end_all(play, lambda holder, e: holder is foe and (e.by, e.detail) == (trait, RULE))


_trait("sure-footed", "Sure-footed", "ignores sharp, unstable and restricting ground")


@effect(f"{RULE}/sure-footed").on(SPARING)
def _pick_its_way(_: Subject) -> tuple[ZoneKind, ...]:
    return "sharp", "unstable", "restricting"


@_trait("feeding", "Feeding", "heals 1 HP for every 2 dice of its attack").on(FOE_ATTACKED)
def _feed(attack: Happening) -> None:
    assert isinstance(attack.creature, Foe)
    if attack.amount >= 2 and 0 < attack.creature.hp < attack.creature.max_hp:
        heal(attack.play, attack.creature, attack.amount // 2, RULE)


@_trait("regenerating", "Regenerating", "heals 2 HP after each turn, unless it burns").on(
    FOE_TURN_END
)
def _regenerate(turn: Reacting) -> None:
    if 0 < turn.foe.hp < turn.foe.max_hp and "burning" not in turn.foe.conditions:
        heal(turn.play, turn.foe, REGENERATES, RULE)


_pack = _trait("pack-hunter", "Pack hunter", "advantage if an ally stands by its target")


@_pack.on(POOL)
def _hunt_together(attempt: Attempt) -> Iterator[Modifier]:
    world, target = attempt.world, attempt.target
    allies = (each for each in world.enemies if each.id != attempt.actor.id)
    if target and any(not distance(world, each, target) for each in allies):
        yield _pack.modifier(Stat.DICE, 1, "hunting in a pack")


_trait("frenzied", "Frenzied", "+1 damage a die at half HP or less").gives(
    DEALING,
    Stat.PER_DIE,
    1,
    "in a frenzy",
    lambda a: isinstance(a.actor, Foe) and 2 * a.actor.hp <= a.actor.max_hp,
)

_fireproof = _trait("fireproof", "Fireproof", "takes no fire damage, and never burns")
_fireproof.gives(TAKING, Stat.IMMUNE, 1, "it is fireproof", lambda a: a.element == "fire")
_proof_against(_fireproof, "burning")
_proof_against(
    _trait("bloodless", "Bloodless", "never bleeds or is poisoned"), "bleeding", "poisoned"
)
_proof_against(
    _trait("rooted", "Rooted", "cannot be pushed or knocked down"),
    "push",
    "pushed",
    "knock-down",
    "prone",
)
_proof_against(
    _trait(FEARLESS, "Fearless", "never frightened, and never tests morale"), "frightened"
)
_proof_against(_trait("eyeless", "Eyeless", "cannot be blinded"), "blind", "blinded")

_trait("barbed", "Barbed", "whoever hits it in melee suffers 1 unavoidable damage")


@always(f"{RULE}/barbs", needs=Need.TRAITS).on(ROLLED)
def _prick(rolled: Rolled) -> None:
    attempt, foe = rolled.attempt, rolled.attempt.target
    close = (
        attempt.kind in ("attack", "maneuver") and attempt.trait != "aim" and not attempt.magical
    )
    if close and not rolled.result.failed and isinstance(foe, Foe) and "barbed" in foe.traits:
        unavoidable(rolled.play, rolled.character, 1, f"from {foe.name}'s barbs", RULE)


@_trait("volatile", "Volatile", "bursts as it dies: 3 damage to the party in its zone").on(FELLED)
def _burst(death: Happening) -> None:
    foe = death.creature
    if isinstance(foe, Foe) and "volatile" in foe.traits and not foe.hidden:
        death.play.tell(f"{foe.name} bursts.", RULE)
        for victim in death.world.allies:
            if together(foe, victim) or not foe.zone:
                hazard(death.play, victim, BURSTS_FOR, RULE, element=foe.element)
