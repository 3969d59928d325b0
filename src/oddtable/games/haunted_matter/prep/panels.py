"""The GM's list of what is prepared, and the one scene or scenario that is open."""

from collections.abc import Iterator

from oddtable.engine.explanation import count, listed
from oddtable.engine.game import Offer
from oddtable.engine.parameters import labelled_fields
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import RECORDS, effect
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.prep.generator import roster
from oddtable.games.haunted_matter.prep.marks import cast_for
from oddtable.games.haunted_matter.prep.parts import PARTS, TABLES, Part, parts_of
from oddtable.games.haunted_matter.prep.scenarios import LEADS_WANTED, METHOD
from oddtable.games.haunted_matter.prep.troops import opposition
from oddtable.games.haunted_matter.prep.wording import worded
from oddtable.games.haunted_matter.records.prep import FightPlan, Preparation, Prepared, Scenario
from oddtable.games.haunted_matter.scenes.rooms import described
from oddtable.games.haunted_matter.scenes.stakes import stakes
from oddtable.games.haunted_matter.world import Foe, World

CLOSE = Offer("Close", "prep.open")


def _do(label: str, action: str, scene: Prepared, **args: object) -> Offer:
    return Offer(label, action, {"scene": scene.id, **args})


def _ask(label: str, action: str, scene: Prepared, **args: object) -> Offer:
    return Offer(label, action, {"scene": scene.id, **args}, form=True)


def summary(scene: Prepared) -> str:
    if plan := scene.fight:
        pieces = [part.name for part in parts_of(plan) if part.name != plan.name]
        return " · ".join(filter(None, ["Fight", *pieces, roster(plan.foes)]))
    if chase := scene.chase:
        return f"{'Dispute' if chase.dispute else 'Chase'} of {chase.segments} segments"
    if scene.sequence:
        return f"Sequence of {scene.sequence.size} segments"
    if scene.pressure:
        return f"Pressure for {count(scene.pressure.rolls, 'roll')}"
    if scene.room:
        return f"Room search of {count(len(scene.room.objects), 'object')}"
    return "Place"


def _listed(scene: Prepared, more: str = "") -> Row:
    note = " · ".join(filter(None, ["Played" * scene.played, summary(scene), more]))
    offers = [_do("Start", "prep.start", scene), _do("Open", "prep.open", scene)]
    return Row(scene.name, note, offers=offers)


def _shelf(prep: Preparation) -> Panel:
    panel = Panel("prepared", "Prepared", folded=True)
    for each in prep.scenarios.values():
        scenes = sum(scene.scenario == each.id for scene in prep.scenes.values())
        opener = Offer("Open", "scenario.open", {"scenario": each.id})
        panel.rows.append(Row(each.name, f"Scenario of {count(scenes, 'scene')}", offers=[opener]))
    panel.rows += map(_listed, sorted(prep.scenes.values(), key=lambda scene: scene.played))
    waiting = sum(not scene.played for scene in prep.scenes.values())
    panel.status = f"{count(waiting, 'scene')} to play" if waiting else "Only you see it"
    panel.offers = [
        Offer("Roll a fight", "prep.fight.roll"),
        Offer("Prepare a scene", "prep.add", form=True),
        Offer("Outline a scenario", "scenario.add", form=True),
    ]
    panel.more = [
        Offer("Roll part of a fight", "prep.fight.roll", form=True),
        Offer("The sample adventure", "scenario.sample"),
    ]
    return panel


def _piece(scene: Prepared, piece: str, name: str, note: str, change: Offer) -> Row:
    offers = [_do("Reroll" if name else "Roll", "prep.fight.reroll", scene, part=piece), change]
    if name:
        offers.append(_do("Leave out", "prep.fight.omit", scene, part=piece))
    return Row(f"{piece.capitalize()}: {name or 'none'}", note, offers=offers)


def _role_row(scene: Prepared, plan: FightPlan, part: Part) -> Row:
    assert part.role
    foes = cast_for(part, plan, opposition(plan))
    names = [foe.name for foe in foes]
    if part.role.several:
        given = {"things": "\n".join(plan.targets), "foes": [foe.id for foe in foes]}
        offer = _ask("Name them", "prep.fight.targets", scene, **given)
        return Row(f"Targets: {listed(names + plan.targets) or 'not named'}", offers=[offer])
    holder = listed(names) or f"the {part.role.usually} on the table"
    offers = [_ask("Name it", "prep.fight.role", scene, part=part.id)] if plan.foes else []
    return Row(f"{part.role.name}: {holder}", offers=offers)


def _fight_rows(scene: Prepared, plan: FightPlan, on_the_table: list[Foe]) -> Iterator[Row]:
    for table in TABLES:
        part = PARTS.get(plan.parts.get(table, ""))
        name, gist = (part.name, worded(part.gist, part, plan)) if part else ("", "")
        yield _piece(scene, table, name, gist, _ask("Pick", "prep.fight.swap", scene, table=table))
    figures = dict.fromkeys(f"{foe.name}: {foe.tier}, {foe.hp} HP" for foe in plan.foes)
    joining = f"From the table, {roster(on_the_table)} will fight." * bool(on_the_table)
    note = ". ".join(filter(None, ["; ".join(figures), joining]))
    yield _piece(scene, "foes", roster(plan.foes), note, _ask("Add", "prep.foe.add", scene))
    yield from (_role_row(scene, plan, part) for part in parts_of(plan) if part.role)
    zones = [f"{e.name} ({', '.join(e.kinds)})" if e.kinds else e.name for e in plan.zones]
    change = _ask("Change a zone", "prep.zone.edit", scene)
    yield _piece(
        scene,
        "map",
        count(len(zones), "zone") if zones else "",
        ", ".join(zones) or "The table's map will stay.",
        change if zones else _do("Copy the table's", "prep.map.copy", scene),
    )


def _fill_in(panel: Panel, scene: Prepared, world: World) -> None:
    """What only this kind of scene has."""
    if fight := scene.fight:
        panel.rows = [*_fight_rows(scene, fight, world.enemies)]
        panel.offers.append(_ask("Name and figures", "prep.fight.edit", scene))
        if fight.foes:
            panel.more.append(_ask("Change a foe", "prep.foe.edit", scene))
            panel.more.append(_ask("Remove a foe", "prep.foe.remove", scene))
        panel.more.append(_do("Take the table's hidden foes", "prep.foe.stow", scene))
    elif plan := scene.chase or scene.sequence:
        panel.lines += [*filter(None, [plan.steps]), *stakes(plan.prize, plan.peril)]
        kind = "chase" if scene.chase else "sequence"
        panel.offers.append(_ask("Change it", f"prep.{kind}.edit", scene))
    elif pressure := scene.pressure:
        panel.lines += [*filter(None, [pressure.notes]), *stakes("", pressure.peril)]
        panel.rows = [Row(each.lure or "A detour", each.find) for each in pressure.decisions]
        panel.offers.append(_ask("Change it", "prep.pressure.edit", scene))
        panel.offers.append(_ask("Add a decision", "prep.decision.add", scene))
    elif room := scene.room:
        panel.lines += [f"Whoever catches them {room.reaction}."] * bool(room.reaction)
        for each in room.objects:
            change = _ask("Change", "prep.object.edit", scene, thing=each.id)
            remove = _do("Remove", "prep.object.remove", scene, thing=each.id)
            panel.rows.append(Row(each.name, described(each), offers=[change, remove]))
        panel.offers.append(_ask("Roll its objects", "prep.room.roll", scene))
        panel.offers.append(_ask("Add an object", "prep.object.add", scene))
        panel.more.append(_ask("Start it for some of them", "prep.start", scene))


def _open_scene(world: World, scene: Prepared) -> Panel:
    kind = "Fight" if scene.fight else summary(scene)
    panel = Panel(f"opened-{scene.id}", scene.name, status=f"{kind}, in secret")
    panel.lines = [scene.notes] * bool(scene.notes)
    panel.offers = [_do("Start it", "prep.start", scene)]
    _fill_in(panel, scene, world)
    back = Offer("Back to the scenario", "scenario.open", {"scenario": scene.scenario})
    panel.offers += [_ask("Notes", "prep.notes", scene), back if scene.scenario else CLOSE]
    if world.prep.scenarios:
        panel.more.append(_hang("Scenario and leads", scene))
    panel.more.append(_do("Discard it", "prep.remove", scene))
    return panel


def _hang(label: str, scene: Prepared) -> Offer:
    home = {"scenario": scene.scenario} if scene.scenario else {}
    leads = {"leads_to": scene.leads_to} if scene.leads_to else {}
    return _ask(label, "scenario.hang", scene, **home, **leads)


def _open_scenario(prep: Preparation, scenario: Scenario) -> Panel:
    steps = [each for each in labelled_fields(Scenario) if each.label.prose]
    written = sum(bool(getattr(scenario, each.name)) for each in steps)
    status = f"{written} of {len(steps)} steps, in secret"
    panel = Panel(f"opened-{scenario.id}", scenario.name, METHOD, status)
    for step in steps:
        text = getattr(scenario, step.name)
        panel.rows.append(Row(step.label.text, text or f"To do: {step.label.hint}"))
    for scene in prep.scenes.values():
        if scene.scenario == scenario.id:
            leads = [prep.scenes[id].name for id in scene.leads_to if id in prep.scenes]
            short = max(LEADS_WANTED - len(leads), 0)
            notes = [f"leads to {listed(leads)}" * bool(leads)]
            notes.append(f"needs {count(short, 'more lead')}" * bool(short))
            row = _listed(scene, ", ".join(filter(None, notes)))
            row.offers.append(_hang("Leads", scene))
            panel.rows.append(row)
    its = {"scenario": scenario.id}
    panel.offers = [
        Offer("Write", "scenario.edit", its, form=True),
        Offer("Add a scene", "prep.add", its, form=True),
        Offer("Roll a fight for it", "prep.fight.roll", its),
        CLOSE,
    ]
    panel.more = [Offer("Discard it", "scenario.remove", its)]
    return panel


@effect(f"{METHOD}/panels").on(RECORDS)
def _panels(now: Looking) -> Iterator[Panel]:
    prep = now.world.prep
    if not now.viewer.gm:
        return
    yield _shelf(prep)
    if scene := prep.scenes.get(prep.opened):
        yield _open_scene(now.world, scene)
    elif scenario := prep.scenarios.get(prep.opened):
        yield _open_scenario(prep, scenario)
