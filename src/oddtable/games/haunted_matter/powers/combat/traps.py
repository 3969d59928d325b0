"""The Trapper's traps.

Each lasts on its zone, or on its maker where there are no zones. Its amount is the main die that
set it.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from oddtable.engine.fields import Option
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Crossing, Reacting, Standing
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.lasting import Holder, begin, end, everywhere, under
from oddtable.games.haunted_matter.moments import CROSSED, FOE_TURN_END, ON_OFFER, always, effect
from oddtable.games.haunted_matter.picks import Own, Place, action, stage
from oddtable.games.haunted_matter.powers.combat.using import for_turns, has_the_action, price
from oddtable.games.haunted_matter.powers.costs import can_afford, cost_of, pay_for, require
from oddtable.games.haunted_matter.rolling import Test, conclude, make_test
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.turns import (
    finish,
    finish_after,
    require_standing,
    take_action,
    take_moves,
)
from oddtable.games.haunted_matter.world import Character, Foe, Lasting, Playing, World, Zone
from oddtable.games.haunted_matter.zones import aloft, neighbours

TURNS, DAMAGE = 2, 3
Craft = Literal["survival", "stealth"]
CRAFTS: tuple[Craft, ...] = ("survival", "stealth")

trapper = effect("power.trapper")
trap = effect("power.trapper/trap")
caught = effect("power.trapper/caught")  # on a foe, until its action ends


def _traps(world: World, character: Character) -> list[tuple[Holder, Lasting]]:
    return [(at, e) for at, e in everywhere(world) if (e.effect, e.by) == (trap.id, character.id)]


def _best_craft(character: Character) -> Craft:
    return max(CRAFTS, key=lambda trait: character.traits[trait])


def _may_set_another(world: World, character: Character) -> bool:
    return len(_traps(world, character)) < max(character.traits[_best_craft(character)] - 1, 1)


def _in_reach(world: World, character: Character) -> list[Zone]:
    ids = [*neighbours(world, character.zone), character.zone]
    return [world.zones[id] for id in ids if id in world.zones]


def _site(play: Playing, character: Character) -> Zone | None:
    near, title = _in_reach(play.state, character), "Where is the trap set?"
    return choose(play, "zone", character, title, near, trapper.rule) if near else None


def _set(
    play: Playing, character: Character, zone: Zone | None, trait: str, is_action: bool
) -> Test:
    attempt = Attempt(play.state, character, trait, is_action=is_action)
    where = f" in {zone.name}" if zone else ""
    test = make_test(play, attempt, f"{character.name} sets a trap{where}", trapper.rule)
    if test.result.failed:
        play.tell("The trap will fool nobody.", trapper.rule)
    else:
        laid = for_turns(character, trap.id, f"{character.name}'s trap", TURNS)
        laid.detail, laid.amount = play.new_id("trap"), test.result.main
        begin(zone or character, laid)
        play.why(f"It keeps the main die of {laid.amount}, for a powerful enemy", trapper.rule)
    pay_for(play, character, "trapper")
    return test


@action("power.trapper", rule=trapper.rule)
def set_trap(
    play: Playing,
    character: Own,
    zone: Place | None = None,
    trait: Annotated[Craft | None, Label("Trait", hint="Else the better one")] = None,
) -> None:
    """For your action: the first enemy to enter within 2 turns takes 3, and falls prone."""
    world, rule = play.state, trapper.rule
    require(character, "trapper")
    take_action(play, character)
    if not _may_set_another(world, character):
        play.forbid(f"{character.name} has as many traps set as their skill allows.", rule)
    zone = zone or _site(play, character)
    if zone and zone not in _in_reach(world, character):
        play.forbid(f"{zone.name} does not border {character.name}'s zone.", rule)
    finish_after(_set(play, character, zone, trait or _best_craft(character), bool(world.fight)))


def _shifts(world: World, character: Character) -> list[tuple[Holder, Lasting, Zone]]:
    near = _in_reach(world, character)
    return [
        (zone, laid, other)
        for zone, laid in _traps(world, character)
        for other in near
        if zone in near and other.id in neighbours(world, zone.id)
    ]


@action("power.trapper.shift", rule=trapper.rule)
def shift_trap(play: Playing, character: Own) -> None:
    """By one zone, within your reach. It takes a move, or the action if you have none left."""
    require(character, "trapper")
    require_standing(play, character)
    if not (shifts := _shifts(play.state, character)):
        raise NotNow(f"{character.name} has no trap within reach.")
    ends_turn = take_moves(play, character)
    among = [Option(str(at), f"{a.name} to {b.name}") for at, (a, _, b) in enumerate(shifts)]
    chosen = play.choose("shift", character, "Where does a trap go?", among, trapper.rule)
    zone, laid, other = shifts[int(chosen)]
    zone.lasting.remove(laid)
    begin(other, laid)
    play.tell(f"{character.name} shifts a trap from {zone.name} to {other.name}.", trapper.rule)
    if ends_turn:
        finish(play, character)


@trapper.on(ON_OFFER)
def _offer(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    if world.fight and not has_the_action(now):
        return
    if _may_set_another(world, character):
        yield now.offer(f"Set a trap ({price(character, 'trapper')})", "power.trapper")
    if _shifts(world, character):
        yield now.offer("Shift a trap (a move)", "power.trapper.shift")


@trap.on(CROSSED)
def _tread_on(crossing: Crossing) -> None:
    play, foe, zone = crossing.play, crossing.creature, crossing.world.zones.get(crossing.entered)
    laid = under(zone, trap.id)
    if not (zone and laid and isinstance(foe, Foe) and foe.standing) or aloft(play.state, foe):
        return
    snare = _catch(play, foe, zone, laid)
    if crossing.how != "walk":  # it is in no action of its own, whose end could be awaited
        _spring(play, foe, snare)


@always("power.trapper/underfoot", Foe, needs="power.trapper").on(FOE_TURN_END)
def _ask_where_it_trod(turn: Reacting) -> None:
    """With no zones, only the GM knows."""
    play, foe = turn.play, turn.foe
    for maker in turn.world.characters.values():
        laid = under(maker, trap.id)
        if laid and foe.hp and play.hindsight("trod", None, f"{foe.name} steps into {laid.name}"):
            _spring(play, foe, _catch(play, foe, maker, laid))


def _catch(play: Playing, foe: Foe, holder: Holder, laid: Lasting) -> Lasting:
    end(play, holder, laid, quietly=True)
    play.tell(f"{foe.name} steps into {laid.name}.", trapper.rule)
    return begin(foe, Lasting(caught.id, "", by=laid.by, detail=laid.detail, amount=laid.amount))


@caught.on(FOE_TURN_END)
def _action_over(turn: Reacting) -> None:
    for snare in [each for each in turn.foe.lasting if each.effect == caught.id]:
        _spring(turn.play, turn.foe, snare)


def _spring(play: Playing, foe: Foe, snare: Lasting) -> None:
    end(play, foe, snare)
    play.tell(f"The trap closes on {foe.name}.", trapper.rule, to=foe.audience)
    maker = play.state.characters.get(snare.by)
    hazard(play, foe, DAMAGE, trapper.rule)
    if foe.hp:
        inflict(play, foe, "prone", maker, snare.amount)
    if maker and maker.standing and maker.has("trapper"):
        cost = cost_of(maker, POWERS["trapper"])
        label = f"{maker.name} sets another trap at once ({cost} fatigue)"
        able = can_afford(maker, cost) and _may_set_another(play.state, maker)
        if able and play.hindsight("trapper", maker, label):
            play.then(set_another, maker)


@stage("power.trapper.another")
def set_another(play: Playing, character: Own) -> None:
    conclude(_set(play, character, _site(play, character), _best_craft(character), is_action=False))
