"""Powers that get someone somewhere: Mobile and Silent."""

from collections.abc import Iterator
from typing import Annotated, Literal

from oddtable.engine.effects import Modifier, Moment
from oddtable.engine.explanation import Line, count
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.contexts import Attempt, Standing, Subject
from oddtable.games.haunted_matter.crossing import cross, way_to
from oddtable.games.haunted_matter.hiding import HIDES, HIDING, STEALTH, hides_by
from oddtable.games.haunted_matter.lasting import begin, end
from oddtable.games.haunted_matter.moments import ON_OFFER, POOL, effect, first
from oddtable.games.haunted_matter.picks import AT_PEACE, IN_FIGHT, Own, Place, action
from oddtable.games.haunted_matter.powers.combat.using import (
    has_the_action,
    has_the_turn,
    on_the_card,
    price,
)
from oddtable.games.haunted_matter.powers.costs import pay_for, require
from oddtable.games.haunted_matter.records.zones import ZoneKind
from oddtable.games.haunted_matter.roads import Roads, why_not_stay
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import finish, require_standing, take_action, take_turn
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Lasting, Playing
from oddtable.games.haunted_matter.zones import SPARING, neighbours, steps_between, zone_options

EFFORTLESS: Moment[Standing, Line] = Moment("why Mobile takes neither an action nor a die")
STRIDE = 2
HARD_GOING: tuple[ZoneKind, ...] = (
    "elevated", "narrow", "dangerous", "restricting", "unstable", "sharp", "pulling",
)  # fmt: skip


def _in_a_race(attempt: Attempt) -> bool:
    return attempt.trait == "athletics" and attempt.kind == "test" and not attempt.world.fight


mobile = on_the_card("mobile", "+1 die in a race or a chase", _in_a_race)
mobile.gives(POOL, Stat.DICE, 1, "Mobile", lambda a: a.chose("mobile"))
in_stride = effect("power.mobile/stride")
in_stride.on(SPARING)(lambda _: HARD_GOING)


def _stride(character: Character) -> int:
    return STRIDE - ("grappled" in character.conditions)


def _destination(play: Playing, character: Character) -> str:
    ways = Roads(play, character).routes() if character.zone else {}
    near = [
        id
        for id, way in ways.items()
        if 0 < len(way) <= _stride(character) and not why_not_stay(play, character, id)
    ]
    if "grappled" in character.conditions:
        near.append(character.zone)
    elif not near:
        raise NotNow(f"{character.name} has nowhere to go.")
    if not character.zone:
        return ""
    title = f"Where does {character.name} go?"
    return play.choose("zone", character, title, zone_options(play.state, near), mobile.rule)


@action("power.mobile", when=IN_FIGHT, rule=mobile.rule)
def slip_through(
    play: Playing,
    character: Own,
    cost: Annotated[Literal["action", "disadvantage"], Label("Pay with")] = "action",
    zone: Place | None = None,
) -> None:
    """Cross 2 zones past any enemy or hazard, or slip out of a grapple and cross 1."""
    require(character, "mobile")
    ease = first(EFFORTLESS, character, Standing(play.state, character))
    (take_action if cost == "action" and not ease else take_turn)(play, character)
    if "entangled" in character.conditions:
        play.forbid(f"{character.name} is entangled, and cannot move.", "condition.entangled")
    if zone and zone.id == character.zone and "grappled" not in character.conditions:
        raise NotNow(f"{character.name} is there already.")
    stride = begin(character, Lasting(in_stride.id, ""))
    _run(play, character, zone.id if zone else _destination(play, character))
    end(play, character, stride)
    pay_for(play, character, "mobile")
    if ease:
        play.why(ease.text, *ease.rules)
    elif cost == "action":
        finish(play, character)
    else:
        character.scene.next_roll.append(mobile.modifier(Stat.DICE, -1, "a dash on top of it"))
        play.why("A disadvantage on the next roll, instead of the action", mobile.rule)


def _run(play: Playing, character: Character, zone: str) -> None:
    world, rule = play.state, mobile.rule
    way, bar = way_to(play, character, zone) if zone != character.zone else ([], None)
    if bar:
        play.forbid(bar.text, *bar.rules[:1])
    if len(way) > _stride(character):
        play.forbid(f"That is more than {count(_stride(character), 'zone')} away.", rule)
    fear = character.conditions.get("frightened")
    source = world.creature(fear.source) if fear else None
    if source and source.standing and way:
        gaps = [steps_between(world, each, source.zone) for each in (zone, character.zone)]
        if gaps[0] < gaps[1]:
            reason = f"{character.name} is too frightened to approach {source.name}."
            play.forbid(reason, "condition.frightened")
    if "grappled" in character.conditions:
        play.tell(f"{character.name} slips out of the hold.", rule)
        lift(play, character, "grappled")
    if way:
        play.tell(f"{character.name} darts to {world.zones[zone].name}, unhindered.", rule)
    for step in way:
        cross(play, character, step, "walk")


@mobile.on(ON_OFFER)
def _offer_to_dart(now: Standing) -> Iterator[Offer]:
    held = "grappled" in now.character.conditions
    if not (held or neighbours(now.world, now.character.zone)):
        return
    label = f"Mobile: {'slip free' if held else 'dart'} ({price(now.character, 'mobile')}"
    ease = first(EFFORTLESS, now.character, now)
    if ease and has_the_turn(now.world, now.character):
        yield now.offer(f"{label})", "power.mobile")
    elif has_the_action(now):
        yield now.offer(f"{label}, action)", "power.mobile")
        yield now.offer(f"{label}, −1 die)", "power.mobile", cost="disadvantage")


silent = effect("power.silent")
MOST_HIDES = 3


@silent.on(HIDING)
def _better_hidden(now: Subject) -> Iterator[Modifier]:
    """Hiding costs the 1 fatigue that the power does, so there is nothing to choose."""
    assert isinstance(now.creature, Character)
    yield silent.modifier(STEALTH, 1, "Silent: as if stealth were 1 higher")
    if hides_by(now.creature.traits["stealth"] + 1) < MOST_HIDES:
        yield silent.modifier(HIDES, 1, "Silent: one more chance to hide in this fight")


@action("power.silent", when=AT_PEACE, rule=silent.rule)
def appear(
    play: Playing,
    character: Own,
    where: Annotated[str, Label("Where?", hint="In sight, with an open way to it")],
) -> None:
    """For 1 fatigue, turn up there unnoticed."""
    require(character, "silent")
    require_standing(play, character)
    play.tell(f"{character.name} turns up unnoticed{saying(where)}", silent.rule)
    pay_for(play, character, "silent")


@silent.on(ON_OFFER)
def _offer_to_appear(now: Standing) -> Iterator[Offer]:
    if not now.world.fight:
        label = f"Turn up unnoticed ({price(now.character, 'silent')})"
        yield now.offer(label, "power.silent", form=True)
