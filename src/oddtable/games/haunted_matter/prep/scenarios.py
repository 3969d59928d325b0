"""A scenario's outline, and the prepared scenes that hang on it."""

from typing import Annotated

from msgspec import Struct

from oddtable.engine.audience import GM
from oddtable.engine.content import load
from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.prep.shelf import AnyScene, AScenario, revise
from oddtable.games.haunted_matter.records.prep import Prepared, Scenario
from oddtable.games.haunted_matter.world import Playing, World

METHOD, SAMPLE = "scenario.method", "scenario.worked-adventure"
LEADS_WANTED = 2


class Outline(Struct, forbid_unknown_fields=True):
    scenario: Scenario
    scenes: list[Prepared]


def _keep(play: Playing, scenario: Scenario) -> None:
    scenario.id = play.state.prep.opened = play.new_id("scenario")
    play.state.prep.scenarios[scenario.id] = scenario


@action("scenario.add", "Outline a scenario", who="gm", rule=METHOD)
def add(play: Playing, name: Annotated[str, Label("Title")]) -> None:
    """It opens with a prompt for each step. Only you see it."""
    _keep(play, Scenario("", name))
    play.tell(f"A new scenario: {name}. Begin with its core motif.", METHOD, to=GM)


@action("scenario.sample", "Outline the sample adventure", who="gm", rule=SAMPLE)
def add_sample(play: Playing) -> None:
    """The book's adventure in brief, as an example of an outline."""
    sample = load("oddtable.games.haunted_matter", "sample-scenario.toml", Outline)
    _keep(play, sample.scenario)
    ids = {scene.id: play.new_id("prepared") for scene in sample.scenes}
    for scene in sample.scenes:
        scene.id, scene.scenario = ids[scene.id], sample.scenario.id
        scene.leads_to = [ids[id] for id in scene.leads_to]
        play.state.prep.scenes[scene.id] = scene
    play.tell(f"Outlined: {sample.scenario.name}, with {count(len(ids), 'scene')}.", SAMPLE, to=GM)


@action("scenario.open", who="gm")
def open_scenario(play: Playing, scenario: AScenario) -> None:
    """Show its outline and its scenes."""
    play.state.prep.opened = scenario.id


@action("scenario.edit", "Write a scenario's outline", who="gm", rule=METHOD)
def edit(
    play: Playing, scenario: AScenario, details: Annotated[Values, Edit(Scenario, "scenario")]
) -> None:
    """Fill in as many steps as you like, in any order."""
    revise(play, scenario, details, scenario.name)


@action("scenario.remove", who="gm")
def remove(play: Playing, scenario: AScenario) -> None:
    """Its scenes stay prepared."""
    del play.state.prep.scenarios[scenario.id]
    play.tell(f"Discarded: {scenario.name}.", to=GM)


def _others(scope: Scope[World]) -> list[Prepared]:
    return [e for e in scope.state.prep.scenes.values() if e is not scope.chosen.get("scene")]


@action("scenario.hang", "Set a scene's scenario and leads", who="gm", rule=METHOD)
def hang(
    play: Playing,
    scene: AnyScene,
    scenario: AScenario | None = None,
    leads_to: Annotated[list[Prepared] | None, Pick(_others), Label("It leads to")] = None,
) -> None:
    """Put a scene in a scenario, and say where its clues point: best to two others or more."""
    scene.scenario = scenario.id if scenario else ""
    scene.leads_to = list(dict.fromkeys(each.id for each in leads_to or ()))
    home = f"is part of {scenario.name}" if scenario else "stands alone"
    leads = listed([each.name for each in leads_to or ()]) or "no other scene"
    play.tell(f"{scene.name} {home}, and leads to {leads}.", METHOD, to=GM)
