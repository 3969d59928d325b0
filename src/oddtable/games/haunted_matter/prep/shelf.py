"""The GM's prepared scenes: keeping them, changing them and starting them. All of it is secret."""

from collections.abc import Callable
from copy import deepcopy
from typing import Annotated, Any, Literal

from oddtable.engine.audience import GM
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import TIDYING, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.prep.encounter import begin_fight
from oddtable.games.haunted_matter.records.prep import FightPlan, Prepared, Scenario
from oddtable.games.haunted_matter.records.scenes import (
    ChasePlan,
    Decision,
    Furnishing,
    PressurePlan,
    RoomPlan,
    SequencePlan,
    Way,
)
from oddtable.games.haunted_matter.scenes.chase import begin_chase
from oddtable.games.haunted_matter.scenes.group_actions import Who
from oddtable.games.haunted_matter.scenes.pressure import begin_pressure
from oddtable.games.haunted_matter.scenes.rooms import described, roll_room
from oddtable.games.haunted_matter.scenes.search import begin_search
from oddtable.games.haunted_matter.scenes.sequence import begin_sequence
from oddtable.games.haunted_matter.scenes.stakes import check_parts
from oddtable.games.haunted_matter.world import Playing

Kind = Literal["fight", "chase", "dispute", "sequence", "pressure", "room-search", "place"]


def among(fits: Callable[[Prepared], object]) -> Pick:
    return Pick(lambda scope: filter(fits, scope.state.prep.scenes.values()))


AnyScene = Annotated[Prepared, among(bool), Label("Scene")]
ARoom = Annotated[Prepared, among(lambda scene: scene.room), Label("Scene")]
APressure = Annotated[Prepared, among(lambda scene: scene.pressure), Label("Scene")]
AScenario = Annotated[
    Scenario, Pick(lambda scope: scope.state.prep.scenarios.values()), Label("Scenario")
]
Name = Annotated[str, Label("Name")]


def shelve(play: Playing, scenario: Scenario | None = None, **plan: Any) -> Prepared:
    prep = play.state.prep
    scene = Prepared(play.new_id("prepared"), scenario=scenario.id if scenario else "", **plan)
    prep.scenes[scene.id], prep.opened = scene, scene.id
    play.tell(f"Prepared: {scene.name}.", to=GM)
    return scene


def revise(play: Playing, record: Any, details: Values, name: str) -> None:
    """A name that is left blank stays as it was."""
    kept = {key: value for key, value in details.items() if key != "name" or value}
    changed = apply_edits(record, kept) or ["nothing"]
    play.tell(f"{name} is changed: {', '.join(changed)}.", to=GM)


@action("prep.add", "Prepare a scene", who="gm")
def add(
    play: Playing,
    kind: Annotated[Kind, Label("Kind")],
    name: Name = "",
    scenario: AScenario | None = None,
) -> None:
    """It opens, for you to fill in. The players learn nothing of it until you start it."""
    match kind:
        case "fight":
            shelve(play, scenario, fight=FightPlan(name or "The fight"))
        case "chase" | "dispute":
            plan = ChasePlan(name or f"The {kind}", dispute=kind == "dispute")
            shelve(play, scenario, chase=plan)
        case "sequence":
            shelve(play, scenario, sequence=SequencePlan(name or "The sequence"))
        case "pressure":
            shelve(play, scenario, pressure=PressurePlan(name or "Under pressure"))
        case "room-search":
            shelve(play, scenario, room=RoomPlan(name or "The room"))
        case "place":
            shelve(play, scenario, place=name or "A place")


@action("prep.open", who="gm")
def open_scene(play: Playing, scene: AnyScene | None = None) -> None:
    """Show a prepared scene in full, or with none, close what is open."""
    play.state.prep.opened = scene.id if scene else ""


@action("prep.start", "Start a prepared scene", who="gm")
def start(play: Playing, scene: AnyScene, characters: Who = None) -> None:
    """It stays on the list, marked as played, and can be started again."""
    scene.played, play.state.prep.opened = True, ""
    if scene.fight:
        begin_fight(play, scene.fight)
    elif scene.chase:
        begin_chase(play, deepcopy(scene.chase), characters)
    elif scene.sequence:
        begin_sequence(play, deepcopy(scene.sequence))
    elif scene.pressure:
        begin_pressure(play, scene.pressure)
    elif scene.room:
        begin_search(play, scene.room, characters)
    else:
        play.tell(f"They reach: {scene.name}.", to=GM)
    if scene.notes:
        play.tell(scene.notes, to=GM)


@action("prep.remove", "Discard a prepared scene", who="gm")
def remove(play: Playing, scene: AnyScene) -> None:
    """If it has been started, it plays on."""
    del play.state.prep.scenes[scene.id]
    play.tell(f"Discarded: {scene.name}.", to=GM)


@action("prep.notes", "Write a prepared scene's notes", who="gm")
def annotate(
    play: Playing, scene: AnyScene, details: Annotated[Values, Edit(Prepared, "scene")]
) -> None:
    """They are shown to you again when the scene starts."""
    revise(play, scene, details, scene.name)


@action("prep.chase.edit", "Change a prepared chase or dispute", who="gm")
def edit_chase(
    play: Playing,
    scene: Annotated[Prepared, among(lambda scene: scene.chase), Label("Scene")],
    details: Annotated[Values, Edit(ChasePlan, "scene.chase")],
) -> None:
    """Its segments and stakes."""
    assert scene.chase
    revise(play, scene.chase, details, scene.name)
    check_parts(scene.chase.steps, scene.chase.segments)


@action("prep.sequence.edit", "Change a prepared sequence", who="gm")
def edit_sequence(
    play: Playing,
    scene: Annotated[Prepared, among(lambda scene: scene.sequence), Label("Scene")],
    details: Annotated[Values, Edit(SequencePlan, "scene.sequence")],
) -> None:
    """Its clocks and stakes."""
    assert scene.sequence
    revise(play, scene.sequence, details, scene.name)
    check_parts(scene.sequence.steps, scene.sequence.size)


@action("prep.pressure.edit", "Change prepared pressure", who="gm")
def edit_pressure(
    play: Playing,
    scene: APressure,
    details: Annotated[Values, Edit(PressurePlan, "scene.pressure")],
) -> None:
    """Its rolls, and what a full alarm brings."""
    revise(play, scene.pressure, details, scene.name)


@action("prep.decision.add", "Prepare a decision", who="gm", rule="pressure.decisions")
def add_decision(
    play: Playing, scene: APressure, details: Annotated[Values, Edit(Decision)]
) -> None:
    """A detour to tempt them with. They come up in the order in which you add them."""
    assert scene.pressure
    scene.pressure.decisions.append(Decision(**details))
    play.tell(f"{scene.name} has another decision.", to=GM)


@action("prep.room.roll", "Furnish a prepared room", who="gm", rule="search.object-table")
def furnish(
    play: Playing,
    scene: ARoom,
    objects: Annotated[int, Label("Objects to roll", 1, 8, "Usually 4 or 5")] = 4,
    way: Way = "in-hiding",
) -> None:
    """The tables furnish the room afresh."""
    scene.room = roll_room(play, scene.name, objects, way)
    for thing in scene.room.objects:
        thing.id = play.new_id("object")


Thing = Annotated[
    Furnishing,
    Pick(lambda scope: scene.room.objects if (scene := scope.chosen.get("scene")) else ()),
    Label("Object"),
]


@action("prep.object.add", "Add an object to a prepared room", who="gm")
def add_object(play: Playing, scene: ARoom, details: Annotated[Values, Edit(Furnishing)]) -> None:
    """Each object makes the alarm one segment longer."""
    assert scene.room
    if not details.get("name"):
        raise BadInput("The object needs a name.")
    scene.room.objects.append(thing := Furnishing(id=play.new_id("object"), **details))
    play.tell(f"{thing.name}. {described(thing)}", to=GM)


@action("prep.object.edit", "Change a prepared object", who="gm")
def edit_object(
    play: Playing, scene: ARoom, thing: Thing, details: Annotated[Values, Edit(Furnishing, "thing")]
) -> None:
    """Players will see only its name."""
    revise(play, thing, details, thing.name)


@action("prep.object.remove", who="gm")
def remove_object(play: Playing, scene: ARoom, thing: Thing) -> None:
    """Take it out of the prepared room."""
    assert scene.room
    scene.room.objects.remove(thing)
    play.tell(f"{scene.name} no longer has: {thing.name}.", to=GM)


@needing(Need.PEOPLE, "scenario.method/shelf").on(TIDYING)
def _tidy(now: Looking) -> None:
    prep = now.world.prep
    for scene in prep.scenes.values():
        scene.scenario = scene.scenario if scene.scenario in prep.scenarios else ""
        scene.leads_to = [id for id in scene.leads_to if id in prep.scenes]
    if prep.opened not in prep.scenes and prep.opened not in prep.scenarios:
        prep.opened = ""
