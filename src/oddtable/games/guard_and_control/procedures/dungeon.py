"""Exploration turns, their lights and their hazard die."""

from typing import Annotated, Literal

from oddtable.engine.explanation import listed
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.guard_and_control.moments import RESTED, Befallen, always
from oddtable.games.guard_and_control.picks import Own, action, stage
from oddtable.games.guard_and_control.procedures.encounters import foreshadow, meet, next_encounter
from oddtable.games.guard_and_control.procedures.picks import (
    AT_LARGE,
    DELVING,
    EXPLORING,
    delve_of,
    heroes,
)
from oddtable.games.guard_and_control.procedures.records import Delve, Light
from oddtable.games.guard_and_control.rest import catch_breath, pass_time
from oddtable.games.guard_and_control.vitals import add_fatigue, consumable, spend
from oddtable.games.guard_and_control.world import TURN, Playing, World

QUIET_TURNS = 6
REACH = {"torch": "Nearby", "candle": "Close", "lantern": "Close"}


@action("dungeon.begin", "Begin a delve", who="gm", when=AT_LARGE, rule="dungeon.turn")
def begin(play: Playing, site: Annotated[str, Label("The site")] = "The dungeon") -> None:
    """Count turns and lights, and roll the hazard die."""
    delve = play.state.campaign.delve = Delve(site=site or "The dungeon")
    play.tell(f"The delve begins: {delve.site}.", "dungeon.turn")


@action("dungeon.end", "Leave the dungeon safely", who="gm", when=DELVING)
def end(play: Playing) -> None:
    """By a known way out."""
    play.tell(f"The delve is over: {delve_of(play.state).site}.")
    play.state.campaign.delve = None


@action("dungeon.turn", "End the exploration turn", who="gm", when=EXPLORING, rule="dungeon.turn")
def turn(play: Playing, resting: Annotated[bool, Label("The party rested")] = False) -> None:
    """Once the party's actions are resolved: ten minutes pass, and the hazard die is rolled."""
    delve = delve_of(play.state)
    face = play.die("hazard", None, f"Hazard die for turn {delve.turn}")
    play.tell(f"Turn {delve.turn} ends{' in rest' * resting}: hazard {face}.", "dungeon.turn")
    early = delve.turn <= QUIET_TURNS
    delve.turn += 1
    pass_time(play, TURN)
    for each in play.state.party if resting else ():
        catch_breath(play, each)
    if face == 6 or (early and face > 3):
        play.tell("All is quiet.", "dungeon.hazard-quiet")
    else:
        play.then(hazard, face, resting)


@stage("dungeon.hazard")
def hazard(play: Playing, face: int, resting: bool) -> None:
    if not (delve := play.state.campaign.delve):
        return
    match face:
        case 1:
            meet(play, next_encounter(play, delve), "far", "dungeon.hazard-encounter")
        case 2:
            foreshadow(play, delve, "dungeon.hazard-signs")
        case 3:
            play.tell("Shift: the place itself stirs. The GM says how.", "dungeon.hazard-shift")
        case 4:
            _weary(play, delve, resting)
        case 5:
            _deplete(play, delve)


def _weary(play: Playing, delve: Delve, rested: bool) -> None:
    rule = "dungeon.hazard-condition"
    if rested:
        play.tell("The party has just rested, and does not tire.", rule)
    elif play.confirm("rest", None, "Weariness: does the party rest for a turn?", rule):
        play.tell("The party stops to rest.", rule)
        play.then(turn, True)
    else:
        for each in heroes(play.state):
            if each.id in delve.tired:
                add_fatigue(play, each, "from pressing on", rule, hazard=True)
            else:
                delve.tired.append(each.id)
                play.tell(f"{each.name} is tired.", rule)


@always("dungeon.hazard-condition").on(RESTED)
def _refresh(rested: Befallen) -> None:
    delve, creature = rested.play.state.campaign.delve, rested.creature
    if delve and creature.id in delve.tired:
        delve.tired.remove(creature.id)
        rested.play.tell(f"{creature.name} is no longer tired.", "dungeon.hazard-condition")


def _deplete(play: Playing, delve: Delve) -> None:
    rule = "dungeon.hazard-depletion"
    play.tell("Depletion: lights and magic wane.", rule)
    for light in list(delve.lights.values()):
        play.tell(f"{light.name} {'goes out' if light.dim else 'dims'}.", rule)
        if light.dim:
            del delve.lights[light.id]
        light.dim = True
    if delve.effects:
        play.tell(f"Magic ends: {listed(delve.effects)}.", rule)
        delve.effects = []


@action("light.kindle", "Light a torch, candle or lantern", when=DELVING, rule="dungeon.light")
def kindle(
    play: Playing, character: Own, kind: Literal["torch", "candle", "lantern"] = "torch"
) -> None:
    """It uses up a torch, a candle, or a measure of oil."""
    rule, needs = "dungeon.light", "oil" if kind == "lantern" else kind
    for thing in dict.fromkeys((kind, needs)):
        if not consumable(character, thing):
            play.forbid(f"{character.name} has no {thing}.", rule)
    light = Light(id=play.new_id("light"), name=f"{character.name}'s {kind}", kind=kind)
    delve_of(play.state).lights[light.id] = light
    play.tell(f"{light.name} shows what is {REACH[kind]}.", rule)
    if fuel := consumable(character, needs):
        spend(play, character, fuel, rule)


def _lights(scope: Scope[World]) -> list[Light]:
    delve = scope.state.campaign.delve
    return list(delve.lights.values()) if delve else []


@action("light.douse", "Put out a light", who="gm", when=DELVING, rule="dungeon.light")
def douse(
    play: Playing,
    light: Annotated[Light, Pick(_lights), Label("Light")],
    wind: Annotated[bool, Label("It is blown out")] = False,
) -> None:
    """On purpose, or by a gust."""
    if wind and light.kind == "lantern":
        play.forbid("Wind does not put out a lantern.", "dungeon.light")
    del delve_of(play.state).lights[light.id]
    play.tell(f"{light.name} goes out.", "dungeon.light")


@action("dungeon.effect", "Track a magic effect", when=DELVING, rule="dungeon.hazard-depletion")
def effect(play: Playing, name: Annotated[str, Label("The effect")]) -> None:
    """It lasts until the hazard die shows Depletion."""
    delve_of(play.state).effects.append(name)
    play.tell(f"Magic at work: {name}.")
