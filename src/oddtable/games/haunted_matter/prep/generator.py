"""Rolling a whole fight from the tables, and changing it part by part."""

from copy import deepcopy
from typing import Annotated, Literal, NamedTuple, get_args

from oddtable.engine.audience import GM
from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope
from oddtable.engine.questions import Plain
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.battlefield.layout import roll_zones
from oddtable.games.haunted_matter.foes import FromBestiary
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.prep.parts import PARTS, TABLES, entries_of
from oddtable.games.haunted_matter.prep.shelf import AScenario, Name, among, revise, shelve
from oddtable.games.haunted_matter.prep.troops import draw_foes
from oddtable.games.haunted_matter.prep.wording import worded
from oddtable.games.haunted_matter.records.prep import FightPlan, FightTable, Prepared
from oddtable.games.haunted_matter.world import Foe, Playing, World, Zone

GENERATOR, REPLACE = "fight-type.generator", "fight-type.replace-element"
MOST_FOES, USUAL_PARTY = 20, 3
Piece = Literal["type", "hazard", "opportunity", "modifier", "foes", "map"]
AFight = Annotated[Prepared, among(lambda scene: scene.fight), Label("Scene")]


class Choice(NamedTuple):
    id: str
    name: str
    hint: str


def plan_in(scope: Scope[World]) -> FightPlan:
    scene = scope.chosen.get("scene")
    return scene.fight if scene else FightPlan()


def _entries(scope: Scope[World]) -> list[Choice]:
    parts = entries_of(scope.chosen.get("table") or "type")
    return [Choice(part.id, part.name, worded(part.gist, part, plan_in(scope))) for part in parts]


ItsFoe = Annotated[Foe, Pick(lambda scope: plan_in(scope).foes), Label("Foe")]
ItsZone = Annotated[Zone, Pick(lambda scope: plan_in(scope).zones), Label("Zone")]


def roster(foes: list[Foe]) -> str:
    names = [foe.name for foe in foes]
    return listed([f"{e} × {names.count(e)}".removesuffix(" × 1") for e in dict.fromkeys(names)])


def _enlist(play: Playing, plan: FightPlan, foes: list[Foe]) -> None:
    if len(plan.foes) + len(foes) > MOST_FOES:
        raise NotNow(f"A prepared fight holds {MOST_FOES} foes at most.")
    for foe in foes:
        foe.id = play.new_id("foe")
    plan.foes += foes


def _set_map(plan: FightPlan, zones: list[Zone]) -> None:
    plan.zones = zones
    for foe in plan.foes:
        foe.zone = foe.zone if any(zone.id == foe.zone for zone in zones) else ""


def _roll(play: Playing, plan: FightPlan, pieces: list[Piece], rule: str) -> None:
    tables = [table for table in TABLES if table in pieces]
    dice = Plain(len(tables), 12)
    faces = play.roll("parts", None, "The fight's tables", dice, GM).faces if tables else ()
    for table, face in zip(tables, faces, strict=True):
        part = entries_of(table)[face - 1]
        plan.parts[table] = part.id
        play.tell(f"{table.capitalize()}, on a {face}: {part.name}.", rule, to=GM)
    if "map" in pieces:
        _set_map(plan, roll_zones(play, to=GM))
        play.tell(f"Map: {listed([zone.name for zone in plan.zones])}.", rule, to=GM)
    if "foes" in pieces:
        party = [each for each in play.state.characters.values() if each.state != "dead"]
        plan.foes = []
        _enlist(play, plan, draw_foes(play.whim("foes"), plan, len(party) or USUAL_PARTY))
        play.tell(f"Foes: {roster(plan.foes)}.", rule, to=GM)


@action("prep.fight.roll", "Roll a whole fight", who="gm", rule=GENERATOR)
def roll_fight(
    play: Playing,
    name: Name = "",
    without: Annotated[list[Piece] | None, Label("Leave out")] = None,
    scenario: AScenario | None = None,
) -> None:
    """Its type, hazard, opportunity, modifier, foes and map, in secret."""
    plan = FightPlan()
    _roll(play, plan, [e for e in get_args(Piece) if e not in (without or ())], GENERATOR)
    kind = PARTS.get(plan.parts.get("type", ""))
    plan.name = name or (kind.name if kind else plan.name)
    shelve(play, scenario, fight=plan)


def _retitle(plan: FightPlan, was: str) -> None:
    """A fight that is only named for its type follows it."""
    if was in PARTS and plan.name == PARTS[was].name:
        now = PARTS.get(plan.parts.get("type", ""))
        plan.name = now.name if now else FightPlan().name


@action("prep.fight.reroll", who="gm", rule=REPLACE)
def reroll(play: Playing, scene: AFight, part: Annotated[Piece, Label("Part")]) -> None:
    """Roll one part of a prepared fight again."""
    assert scene.fight
    was = scene.fight.parts.get("type", "")
    _roll(play, scene.fight, [part], REPLACE)
    _retitle(scene.fight, was)


@action("prep.fight.swap", "Pick a part of a prepared fight", who="gm", rule=REPLACE)
def swap(
    play: Playing,
    scene: AFight,
    table: Annotated[FightTable, Label("Table")],
    entry: Annotated[str, Pick(_entries), Label("Entry")],
) -> None:
    """Pick one part of a prepared fight yourself."""
    assert scene.fight
    was = scene.fight.parts.get("type", "")
    scene.fight.parts[table] = entry
    _retitle(scene.fight, was)
    play.tell(f"{table.capitalize()}: {PARTS[entry].name}.", REPLACE, to=GM)


@action("prep.fight.omit", who="gm", rule=REPLACE)
def omit(play: Playing, scene: AFight, part: Annotated[Piece, Label("Part")]) -> None:
    """Without foes or a map of its own, a fight uses those on the table."""
    assert scene.fight
    plan, was = scene.fight, scene.fight.parts.get("type", "")
    if part == "foes":
        plan.foes = []
    elif part == "map":
        _set_map(plan, [])
    else:
        plan.parts.pop(part, None)
    _retitle(plan, was)
    play.tell(f"{scene.name} does without its {part}.", REPLACE, to=GM)


@action("prep.fight.edit", "Change a prepared fight", who="gm")
def edit(
    play: Playing, scene: AFight, details: Annotated[Values, Edit(FightPlan, "scene.fight")]
) -> None:
    """Its name, and the figures that its type leaves to you."""
    revise(play, scene.fight, details, scene.name)


@action("prep.foe.add", "Add foes to a prepared fight", who="gm")
def add_foe(
    play: Playing,
    scene: AFight,
    beast: FromBestiary,
    number: Annotated[int, Label("How many", 1, 8)] = 1,
    zone: ItsZone | None = None,
) -> None:
    """From the bestiary. With no zone it starts at the far end of the map."""
    assert scene.fight
    foes = [deepcopy(beast.foe) for _ in range(number)]
    for foe in foes:
        foe.zone = zone.id if zone else ""
    _enlist(play, scene.fight, foes)
    play.tell(f"{scene.name} gains {roster(foes)}.", to=GM)


@action("prep.foe.edit", "Change a prepared foe", who="gm")
def edit_foe(
    play: Playing,
    scene: AFight,
    foe: ItsFoe,
    details: Annotated[Values, Edit(Foe, "foe")],
    zone: ItsZone | None = None,
) -> None:
    """Its numbers, and where it starts."""
    revise(play, foe, details, foe.name)
    foe.hp, foe.state = max(foe.hp, 1), "up"
    foe.max_hp, foe.zone = max(foe.max_hp, foe.hp), zone.id if zone else foe.zone


@action("prep.foe.remove", "Remove a prepared foe", who="gm")
def remove_foe(play: Playing, scene: AFight, foe: ItsFoe) -> None:
    """Take one foe out of a prepared fight."""
    assert scene.fight
    scene.fight.foes.remove(foe)
    play.tell(f"{scene.name} loses {foe.name}.", to=GM)


@action("prep.foe.stow", who="gm")
def stow_foes(play: Playing, scene: AFight) -> None:
    """Move the hidden foes from the table into a prepared fight, with all that you wrote."""
    assert scene.fight
    world = play.state
    if not (foes := [foe for foe in world.foes.values() if foe.hidden and foe.state == "up"]):
        raise NotNow("No foe on the table is hidden.")
    for foe in foes:
        del world.foes[foe.id]
        foe.hidden, foe.zone, foe.lasting, foe.conditions = False, "", [], {}
    _enlist(play, scene.fight, foes)
    play.tell(f"{scene.name} gains {roster(foes)}.", to=GM)


@action("prep.map.copy", who="gm")
def copy_map(play: Playing, scene: AFight) -> None:
    """Give a prepared fight a copy of the map that is on the table."""
    assert scene.fight
    if not (zones := deepcopy(list(play.state.zones.values()))):
        raise NotNow("There is no map on the table.")
    for zone in zones:
        zone.lasting = []
    _set_map(scene.fight, zones)
    play.tell(f"{scene.name} has a map of {count(len(zones), 'zone')}.", to=GM)


@action("prep.zone.edit", "Change a prepared zone", who="gm")
def edit_zone(
    play: Playing, scene: AFight, zone: ItsZone, details: Annotated[Values, Edit(Zone, "zone")]
) -> None:
    """Its name, effects, walls and trap."""
    revise(play, zone, details, zone.name)
    if zone.walls and "separating" not in zone.kinds:
        zone.kinds.append("separating")
