"""Powers that stand between the enemy and the party: Defender and Guardian."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line, listed
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import (
    Affliction,
    Aiming,
    Crossing,
    Happening,
    Intent,
    Reacting,
    Standing,
    Threat,
)
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.limits import note_use, used
from oddtable.games.haunted_matter.moments import (
    AVERTING,
    BARRING_WAY,
    CROSSED,
    GUARDED,
    GUARDING,
    INTENDING,
    ON_OFFER,
    THREATENING,
    TURN_START,
    effect,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import IN_FIGHT, Ally, Own, action
from oddtable.games.haunted_matter.powers.combat.using import (
    begin_using,
    has_the_turn,
    price,
    reaction_awaited,
    until_next_turn,
)
from oddtable.games.haunted_matter.powers.costs import (
    can_afford,
    cost_of,
    pay_flat,
    pay_for,
    require,
)
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.turns import require_standing, take_turn
from oddtable.games.haunted_matter.world import Character, Foe, Playing, World, Zone
from oddtable.games.haunted_matter.zones import distance, neighbours

defender = needing("power.defender", "power.defender")
ANYONE, SPENT, OUT_OF_TURN = "anyone", "spent", "power.defender/out-of-turn"
OUT_OF_TURN_COST = 2


@action("power.defender", when=IN_FIGHT, rule=defender.rule)
def stand_guard(
    play: Playing,
    character: Own,
    ally: Annotated[Ally | None, Label("Ally", hint="Anyone nearby, if you name nobody")] = None,
) -> None:
    """Take the next blow meant for an ally in your zone, one die weaker."""
    require(character, "defender")
    require_standing(play, character)
    if has_the_turn(play.state, character):
        take_turn(play, character)
        _take_post(play, character, ally)
    else:
        if used(character, OUT_OF_TURN):
            play.forbid("Defender works out of turn only once in a fight.", defender.rule)
        _leap_in(play, character, ally)


def _watch_over(play: Playing, character: Character, ally: Character | None) -> None:
    character.scene.stances[defender.rule] = ally.id if ally else ANYONE
    whom = ally.name if ally else "the allies nearby"
    play.tell(f"{character.name} stands guard over {whom}.", defender.rule)


def _take_post(play: Playing, character: Character, ally: Character | None) -> None:
    _watch_over(play, character, ally)
    pay_for(play, character, "defender")


def _leap_in(play: Playing, character: Character, ally: Character | None) -> None:
    _watch_over(play, character, ally)
    note_use(character, OUT_OF_TURN)
    pay_flat(play, character, OUT_OF_TURN_COST, "for defending out of turn", defender.rule)
    play.then(land_status, character)


def _watches(world: World, guard: Character, ally: Character) -> bool:
    watching = guard.scene.stances.get(defender.rule) in (ANYONE, ally.id)
    return watching and not distance(world, guard, ally)


@defender.on(ON_OFFER)
def _offer_guard(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    if world.fight and character.scene.stances.get(defender.rule, SPENT) == SPENT:
        if has_the_turn(world, character):
            cost = price(character, "defender")
            yield now.offer(f"Defend allies ({cost})", "power.defender")
            near = [e for e in world.party if not (e is character or distance(world, character, e))]
            if len(near) > 1:
                yield now.offer(f"Defend one ally ({cost})", "power.defender", form=True)
        elif reaction_awaited(world) and not used(character, OUT_OF_TURN):
            yield now.offer(f"Defend now ({OUT_OF_TURN_COST} fatigue, a status)", "power.defender")


def _guards_late(play: Playing, guard: Character, ally: Character | None, does: str) -> bool:
    """Offer the power on a result, at whichever price applies."""
    if guard.in_turn:
        cost, more = cost_of(guard, POWERS["defender"]), ""
    elif used(guard, OUT_OF_TURN):
        return False
    else:
        cost, more = OUT_OF_TURN_COST, ", a status"
    label = f"{guard.name} {does} ({cost} fatigue{more})"
    if not (can_afford(guard, cost) and play.hindsight("defender", guard, label)):
        return False
    (_take_post if guard.in_turn else _leap_in)(play, guard, ally)
    return True


@defender.on(THREATENING)
def _offer_to_step_in(threat: Threat) -> None:
    play, world, ally = threat.play, threat.world, threat.target
    for guard in world.party:
        if any(each is not ally and _watches(world, each, ally) for each in world.party):
            return
        if guard is not ally and guard.has("defender") and not distance(world, guard, ally):
            _guards_late(play, guard, ally, f"takes it for {ally.name}")


@defender.on(GUARDING)
def _step_in(aiming: Aiming) -> Iterator[Modifier]:
    if _watches(aiming.world, aiming.guard, aiming.target):
        yield defender.modifier(Stat.DAMAGE_DICE, -1, "a defender was ready for it")


@defender.on(GUARDED)
def _stepped_in(now: Happening) -> None:
    if defender.rule in now.creature.scene.stances:
        now.creature.scene.stances[defender.rule] = SPENT


@defender.on(AVERTING)
def _immovable(coming: Affliction) -> Iterator[Line]:
    guard = coming.victim
    assert isinstance(guard, Character)
    if not (coming.maneuver and coming.world.fight):
        return
    if defender.rule in guard.scene.stances or (
        guard.standing and _guards_late(coming.play, guard, None, "braces as a Defender")
    ):
        yield Line(f"{guard.name} is braced against any maneuver.", (defender.rule,))


@defender.on(TURN_START)
def _stand_down(start: Happening) -> None:
    start.creature.scene.stances.pop(defender.rule, None)


guardian = effect("power.guardian")
# One for each zone held off, which is its detail.
holding = needing(Need.POWERS, "power.guardian/edge")


def _next_door(scope: Scope[World]) -> Iterable[Zone]:
    world, character = scope.state, scope.chosen.get("character")
    return [world.zones[id] for id in neighbours(world, character.zone)] if character else []


Edge = Annotated[Zone, Pick(_next_door)]


@action("power.guardian", when=IN_FIGHT, rule=guardian.rule)
def hold_the_edge(
    play: Playing,
    character: Own,
    facing: Annotated[Edge | None, Label("No entry from")] = None,
    also: Annotated[Edge | None, Label("Nor from")] = None,
) -> None:
    """Until your next turn, bar one zone or two that touch, and ignore maneuvers."""
    world, rule = play.state, guardian.rule
    begin_using(play, character, "guardian")
    if not (facing or also) and (near := neighbours(world, character.zone)):
        among = [world.zones[id] for id in near]
        facing = choose(play, "facing", character, "No entry from where?", among, rule)
    zones = list({zone.id: zone for zone in (facing, also) if zone}.values())
    if len(zones) == 2 and zones[1].id not in neighbours(world, zones[0].id):
        play.forbid(f"{zones[0].name} and {zones[1].name} do not border each other.", rule)
    character.lasting = [each for each in character.lasting if each.effect != holding.id]
    for zone in zones:
        begin(character, until_next_turn(character, holding.id, f"Bars {zone.name}", zone.id))
    if not zones:
        begin(character, until_next_turn(character, holding.id, "Guardian"))
    against = f" against {listed([zone.name for zone in zones])}" if zones else ""
    play.tell(f"{character.name} holds the edge{against}.", rule)
    pay_for(play, character, "guardian")


def _edges(world: World) -> Iterator[tuple[Character, str]]:
    for guard in world.party:
        for each in guard.lasting:
            if each.effect == holding.id and each.detail:
                yield guard, each.detail


@holding.on(BARRING_WAY)
def _bar(crossing: Crossing) -> Iterator[Line]:
    if isinstance(crossing.creature, Foe) and crossing.how != "teleport":
        for guard, zone in _edges(crossing.world):
            if (crossing.left, crossing.entered) == (zone, guard.zone):
                yield Line(f"{guard.name} bars the way.", (guardian.rule,))


@holding.on(INTENDING)
def _within_their_reach(turn: Reacting) -> Iterator[Intent]:
    for guard, zone in _edges(turn.world):
        label = f"{guard.name} holds the edge, within reach of whoever is held off"
        yield Intent(label, guardian.rule, reaches=((zone, guard.id),))


@holding.on(CROSSED)
def _leave_the_post(crossing: Crossing) -> None:
    for each in crossing.creature.lasting:
        if each.effect == holding.id:
            each.name, each.detail = "Guardian", ""


@holding.on(AVERTING)
def _planted(coming: Affliction) -> Iterator[Line]:
    if coming.maneuver:
        yield Line(f"{coming.victim.name} holds the edge against any maneuver.", (guardian.rule,))


@guardian.on(ON_OFFER)
def _offer_edge(now: Standing) -> Iterator[Offer]:
    if has_the_turn(now.world, now.character) and not under(now.character, holding.id):
        choice = len(neighbours(now.world, now.character.zone)) > 1
        label = f"Hold the edge ({price(now.character, 'guardian')})"
        yield now.offer(label, "power.guardian", form=choice)
