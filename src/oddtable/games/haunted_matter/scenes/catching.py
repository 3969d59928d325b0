"""Stopping someone who runs, with one roll instead of a chase."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, Option, flag, options
from oddtable.engine.parameters import Label, Pick
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import impose, land_status
from oddtable.games.haunted_matter.attack import make_ready, strike
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.freebies import held_for
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.moments import FOE_LIMITS, OFFERS, POOL, always, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import AnyFoe, Own, Wielded, action, stage
from oddtable.games.haunted_matter.powers.costs import pay_for
from oddtable.games.haunted_matter.rolling import make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import POWERS, weapon_of
from oddtable.games.haunted_matter.turns import finish_after, take_action, take_turn
from oddtable.games.haunted_matter.world import Character, Foe, Item, Lasting, Playing, World

ON_FOOT, BY_AIM = "chase.quick-catch-athletics", "chase.quick-catch-aim"
GRUDGE, OUT_COLD = f"{ON_FOOT}/grudge", f"{BY_AIM}/unconscious"
RESENTS = "The party has a disadvantage on social tests against them"


def runners(world: World) -> list[Foe]:
    """One who has only just fled a fight can still be caught."""
    return [each for each in world.foes.values() if not each.hidden and each.state != "dead"]


def flies(item: Item) -> bool:
    return item.weapon != "none" and weapon_of(item).reach != "melee"


Runner = Annotated[
    Foe | None,
    Pick(lambda scope: runners(scope.state)),
    Label("Who runs", hint="If they are on the table"),
]


def _name(runner: Foe | None) -> str:
    return runner.name if runner else "The runner"


def _escapes(play: Playing, runner: Foe | None, rule: str) -> None:
    play.tell(f"{_name(runner)} gets away.", rule)
    if runner:
        runner.state = "fled"


@action("chase.catch", "Run someone down", rule=ON_FOOT)
def run_down(play: Playing, character: Own, runner: Runner = None) -> None:
    """One roll of athletics to catch and hold someone who flees."""
    take_action(play, character, "maneuver")
    among = tuple(Option(id, POWERS[id].name) for id in character.all_powers)
    label = "Powers of speed (+1 die each, at their usual cost)"
    fields = [Field(ON_FOOT, label, "many", [], options=among, rule=ON_FOOT)] if among else []
    attempt = Attempt(play.state, character, "athletics", is_action=bool(play.state.fight))
    test = make_test(play, attempt, f"{character.name} gives chase", ON_FOOT, fields=fields)
    for id in _speed(test.attempt):
        pay_for(play, character, id)
    if test.result.failed:
        _escapes(play, runner, ON_FOOT)
    else:
        play.tell(f"{_name(runner)} is caught and held.", ON_FOOT)
        if runner:
            runner.state = "up"
            impose(play, runner, "entangled", character)
        if not test.result.full:
            play.then(price_of_catching, character, _name(runner))
    finish_after(test)


def _speed(attempt: Attempt) -> list[str]:
    return list(dict.fromkeys(attempt.choices.get(ON_FOOT, ())))


@always(ON_FOOT, needs=Need.PEOPLE).on(POOL)
def _sped(attempt: Attempt) -> Iterator[Modifier]:
    return (Modifier(Stat.DICE, 1, POWERS[id].name, ON_FOOT) for id in _speed(attempt))


@stage("chase.catch-price")
def price_of_catching(play: Playing, character: Own, name: str) -> None:
    among = options({"grudge": RESENTS, "status": "Take a physical status"})
    if play.choose("price", character, "What does the catch cost?", among, ON_FOOT) == "status":
        play.then(land_status, character)
    else:
        _bear_a_grudge(play, name, ON_FOOT)


@action("chase.shoot", "Shoot someone who runs", rule=BY_AIM)
def shoot_down(play: Playing, character: Own, weapon: Wielded, runner: Runner = None) -> None:
    """One roll of aim to bring down someone who flees."""
    if not flies(weapon):
        raise NotNow(f"It takes something to shoot or throw, which {weapon.name} is not.")
    if not held_for(character, "attack"):
        take_turn(play, character)
    make_ready(play, character, weapon)
    take_action(play, character, "attack")
    if runner:
        runner.state = "up"
    world = play.state
    shot = Attempt(world, character, "aim", "attack", runner, weapon, is_action=bool(world.fight))
    test = strike(play, shot, BY_AIM)
    if test.result.failed:
        _escapes(play, runner, BY_AIM)
    else:
        play.then(brought_down, character, test.result.full, runner)
    finish_after(test)


@stage("chase.brought-down")
def brought_down(
    play: Playing, character: Own, cleanly: bool, runner: AnyFoe | None = None
) -> None:
    if runner and not runner.standing:
        return
    if runner:
        impose(play, runner, "prone")
    if cleanly:
        play.tell(f"{_name(runner)} falls unconscious.", BY_AIM)
        if runner:
            begin(runner, Lasting(OUT_COLD, "Unconscious"))
        return
    prices = {"grudge": RESENTS, "screams": "Their screams alert bystanders"}
    prices["other"] = "Another complication, of the GM's choosing"
    price = play.choose("price", character, "What does the shot cost?", options(prices), BY_AIM)
    play.tell(f"{_name(runner)} goes down.", BY_AIM)
    if price == "grudge":
        _bear_a_grudge(play, _name(runner), BY_AIM)
    else:
        play.tell(f"{prices[price]}.", BY_AIM)


effect(OUT_COLD).gives(FOE_LIMITS, Stat.NO_ACTION, 1, "unconscious")
effect(OUT_COLD).gives(FOE_LIMITS, Stat.NO_MOVE, 1, "unconscious")


def _bear_a_grudge(play: Playing, name: str, rule: str) -> None:
    play.tell(f"{name} will hold it against the party: −1 die on social tests.", rule)
    for each in play.state.party:
        begin(each, Lasting(GRUDGE, "Resented", "long-rest", detail=name))


def _grudges(character: Character) -> list[str]:
    return [each.detail for each in character.lasting if each.effect == GRUDGE]


@effect(GRUDGE).on(OFFERS)
def _ask_whom(attempt: Attempt) -> Iterator[Field]:
    if attempt.group == "social":
        names, target = _grudges(attempt.character), attempt.target
        label = f"Aimed at {' or '.join(names)}: −1 die"
        yield flag("grudge", label, not target or target.name in names, rule=ON_FOOT)


effect(GRUDGE).gives(POOL, Stat.DICE, -1, "resented for the catch", lambda a: a.chose("grudge"))
