"""The Trapper's traps. Each lasts on its zone, with the main die that set it as its amount."""

from collections.abc import Iterator
from typing import Annotated, Literal

from oddtable.engine.fields import Option
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import (
    CROSSED,
    FOE_TURN_END,
    ON_OFFER,
    Attempt,
    Crossing,
    Reacting,
    Standing,
    effect,
)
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


def _traps(world: World, character: Character) -> list[tuple[Zone, Lasting]]:
    return [
        (zone, each)
        for zone in world.zones.values()
        for each in zone.lasting
        if each.effect == trap.id and each.by == character.id
    ]


def _best_craft(character: Character) -> Craft:
    return max(CRAFTS, key=lambda trait: character.traits[trait])


def _may_set_another(world: World, character: Character) -> bool:
    return len(_traps(world, character)) < max(character.traits[_best_craft(character)] - 1, 1)


def _in_reach(world: World, character: Character) -> list[Zone]:
    ids = [*neighbours(world, character.zone), character.zone]
    return [world.zones[id] for id in ids if id in world.zones]


def _set(play: Playing, character: Character, zone: Zone, trait: str, is_action: bool) -> Test:
    attempt = Attempt(play.state, character, trait, is_action=is_action)
    test = make_test(play, attempt, f"{character.name} sets a trap in {zone.name}", trapper.rule)
    if test.result.failed:
        play.tell("The trap will fool nobody.", trapper.rule)
    else:
        laid = for_turns(character, trap.id, f"{character.name}'s trap", TURNS)
        laid.detail, laid.amount = play.new_id("trap"), test.result.main
        begin(zone, laid)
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
    if not (near := _in_reach(world, character)):
        raise NotNow(f"A trap is set in a zone, and {character.name} stands in none.")
    take_action(play, character)
    if not _may_set_another(world, character):
        play.forbid(f"{character.name} has as many traps set as their skill allows.", rule)
    zone = zone or choose(play, "zone", character, "Where is the trap set?", near, rule)
    if zone not in near:
        play.forbid(f"{zone.name} does not border {character.name}'s zone.", rule)
    finish_after(_set(play, character, zone, trait or _best_craft(character), bool(world.fight)))


def _shifts(world: World, character: Character) -> list[tuple[Zone, Lasting, Zone]]:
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
    if not (character.zone and (has_the_action(now) or not world.fight)):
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
    end(play, zone, laid, quietly=True)
    play.tell(f"{foe.name} steps into {laid.name}.", trapper.rule)
    snare = begin(foe, Lasting(caught.id, "", by=laid.by, detail=laid.detail, amount=laid.amount))
    if crossing.how != "walk":  # it is in no action of its own, whose end could be awaited
        _spring(play, foe, snare)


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
    if maker and maker.standing and maker.zone and maker.has("trapper"):
        cost = cost_of(maker, POWERS["trapper"])
        label = f"{maker.name} sets another trap at once ({cost} fatigue)"
        able = can_afford(maker, cost) and _may_set_another(play.state, maker)
        if able and play.hindsight("trapper", maker, label):
            play.then(set_another, maker)


@stage("power.trapper.another")
def set_another(play: Playing, character: Own) -> None:
    if near := _in_reach(play.state, character):
        zone = choose(play, "zone", character, "Where is the trap set?", near, trapper.rule)
        conclude(_set(play, character, zone, _best_craft(character), is_action=False))
