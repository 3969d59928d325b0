"""The GM lays out the map, zone by zone or at one stroke."""

from random import Random
from typing import Annotated

from oddtable.engine.audience import ALL, GM
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.engine.questions import Plain
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.battlefield.grid import HEADINGS, MOST_ACROSS, span
from oddtable.games.haunted_matter.picks import Place, action
from oddtable.games.haunted_matter.records.zones import Cell, ZoneKind
from oddtable.games.haunted_matter.repertoire import reconsider
from oddtable.games.haunted_matter.world import Foe, Playing, World, Zone
from oddtable.games.haunted_matter.zones import KINDS, place, steps_from

SETUP, MOST_WALLS = "zone.setup", 3
Borders = Annotated[
    list[Zone],
    Pick(lambda scope: scope.state.zones.values()),
    Label("Borders", hint="Besides its neighbours on the grid", rare=True),
]
Column = Annotated[int | None, Label("Column", -99, 99, rare=True)]
Row = Annotated[int | None, Label("Row", -99, 99, rare=True)]
Rolled = Annotated[bool, Label("Roll an effect for it")]
NAMES: dict[ZoneKind, tuple[str, ...]] = {
    "covered": ("Overturned carts", "Stacked crates", "Headstones"),
    "elevated": ("Scaffold", "Gallery", "Slag heap"),
    "narrow": ("Alley", "Culvert", "Crawlway"),
    "dangerous": ("Burning barn", "Open shaft", "Boiling vats"),
    "restricting": ("Mire", "Hanging nets", "Deep drifts"),
    "unstable": ("Rotten floor", "Scree", "Wet slates"),
    "sharp": ("Broken glass", "Briars", "Scrap iron"),
    "obscured": ("Smokehouse", "Mist", "Unlit cellar"),
    "connecting": ("Footbridge", "Stairwell", "Crossroads"),
    "pulling": ("Millrace", "Sinkhole", "Great bellows"),
    "separating": ("Walled garden", "Cloister", "Stockade"),
    "affective": ("Old shrine", "Gallows", "Whispering well"),
}


@action("zone.add", "Add a zone", who="gm", rule=SETUP)
def add_zone(
    play: Playing,
    edits: Annotated[Values, Edit(Zone)],
    rolled: Rolled = False,
    borders: Borders | None = None,
    column: Column = None,
    row: Row = None,
) -> None:
    """With no place on the grid and no borders named, it borders the zone added before it."""
    world = play.state
    zone = Zone(play.new_id("zone"), "", [each.id for each in borders or ()])
    _shape(play, zone, edits, rolled, column, row)
    if not zone.name:
        raise BadInput("Name is missing ('name').")
    if not (zone.cell or borders):
        zone.borders = list(world.zones)[-1:]
    world.zones[zone.id] = zone
    reconsider(world)
    play.tell(f"A new zone: {zone.name}.", "combat.zones")
    _describe(play, zone)


@action("zone.edit", "Change a zone", who="gm", rule=SETUP)
def edit_zone(
    play: Playing,
    zone: Place,
    edits: Annotated[Values, Edit(Zone, of="zone")],
    rolled: Rolled = False,
    borders: Borders | None = None,
    column: Column = None,
    row: Row = None,
) -> None:
    """Its name, effects, walls and trap. Borders that you list replace the old ones."""
    before = _in_the_open(zone)
    _shape(play, zone, edits, rolled, column, row)
    if borders:
        for other in play.state.zones.values():
            other.borders = [id for id in other.borders if id != zone.id]
        zone.borders = [other.id for other in borders if other is not zone]
    if borders or before != _in_the_open(zone):
        play.tell(f"The zone {zone.name} is changed.")
        _describe(play, zone)
    else:
        play.tell(f"The zone {zone.name} is changed, as far as only you can see.", to=GM)


def _in_the_open(zone: Zone) -> object:
    trap = zone.trap_found and zone.trap
    return zone.name, zone.cell, [*zone.kinds], [*zone.walls], zone.low, zone.bare, trap


def _shape(
    play: Playing, zone: Zone, edits: Values, rolled: bool, column: int | None, row: int | None
) -> None:
    name, trap, walled = zone.name, zone.trap, "separating" in zone.kinds
    apply_edits(zone, edits)
    zone.name = zone.name or name
    if zone.trap != trap and "trap_found" not in edits:
        zone.trap_found = False
    if column is not None or row is not None:
        zone.cell = _free_cell(play.state, zone, column, row)
    kinds, walls = set(zone.kinds), set(zone.walls)
    if walled and "separating" not in kinds and "walls" not in edits:
        walls.clear()
    if rolled:
        face = play.die("kind", None, "The zone's effect", len(KINDS))
        play.why(f"{face} on the table of zones", SETUP)
        kinds.add(KINDS[face - 1])
    if len(walls) > MOST_WALLS:
        play.forbid(f"A zone has {MOST_WALLS} walls at most.", "zone.separating")
    if "separating" in kinds and not walls:
        if "walls" in edits and walled:
            kinds.remove("separating")
        else:
            walls.add(play.whim("wall").choice(list(HEADINGS)))
    zone.walls = [side for side in HEADINGS if side in walls]
    zone.kinds = [kind for kind in KINDS if kind in kinds or (kind == "separating" and walls)]


def _free_cell(world: World, zone: Zone, column: int | None, row: int | None) -> Cell:
    if zone.cell:
        column = zone.cell.column if column is None else column
        row = zone.cell.row if row is None else row
    if column is None or row is None:
        raise BadInput("A place on the grid needs both a column and a row.")
    cell = Cell(column, row)
    for other in world.zones.values():
        if other is not zone and other.cell == cell:
            raise BadInput(f"{other.name} is in that cell already.")
        if other is not zone and other.cell and span(cell, other.cell) >= MOST_ACROSS:
            raise BadInput(f"A map is {MOST_ACROSS} zones across at most.")
    return cell


def _describe(play: Playing, zone: Zone) -> None:
    if zone.kinds:
        play.why(f"{zone.name} is {listed([*zone.kinds])}", SETUP)
    else:
        play.why(f"{zone.name} is neutral", "zone.neutral")


@action("zone.remove", "Remove a zone", who="gm")
def remove_zone(play: Playing, zone: Place) -> None:
    """Whoever stood there is then in no zone."""
    del play.state.zones[zone.id]
    play.tell(f"The zone {zone.name} is gone.")


@action("map.clear", "Clear the map", who="gm")
def clear_map(play: Playing) -> None:
    """Every zone goes, and everyone can then reach everyone."""
    play.state.zones.clear()
    play.tell("The map is cleared.")


@action("map.roll", "Roll a map", who="gm", rule=SETUP)
def roll_map(
    play: Playing,
    columns: Annotated[int, Label("Columns", 2, 4)] = 3,
    rows: Annotated[int, Label("Rows", 1, 3)] = 2,
) -> None:
    """It replaces the present zones. The party starts on neutral ground, and the foes opposite."""
    lay_out(play, roll_zones(play, columns, rows))


def roll_zones(play: Playing, columns: int = 3, rows: int = 2, to: str = ALL) -> list[Zone]:
    """A map that is not on the table yet."""
    whim = play.whim("map")
    first, *cells = [Cell(column + 1, row + 1) for row in range(rows) for column in range(columns)]
    faces = play.roll("kinds", None, "The zones' effects", Plain(len(cells), len(KINDS)), to).faces
    zones = [Zone(play.new_id("zone"), "Open ground", cell=first)]
    for cell, face in zip(cells, faces, strict=True):
        kind, taken = KINDS[face - 1], [zone.name for zone in zones]
        unused = [name for name in NAMES[kind] if name not in taken]
        name = whim.choice(unused) if unused else f"{NAMES[kind][0]} {len(zones)}"
        zones.append(Zone(play.new_id("zone"), name, cell=cell, kinds=[kind]))
    draft = World(zones={zone.id: zone for zone in zones})
    for zone in zones:
        if "separating" in zone.kinds:
            _build_walls(draft, zone, whim)
    return zones


def lay_out(play: Playing, zones: list[Zone]) -> None:
    """The party starts in the first zone, and the foes in the last."""
    world = play.state
    world.zones = {zone.id: zone for zone in zones}
    play.tell(
        f"A new map, of {len(zones)} zones. Its key says what each does.", SETUP, "zone.reference"
    )
    for zone in zones:
        _describe(play, zone)
    for creature in world.creatures:
        place(creature, zones[-1 if isinstance(creature, Foe) else 0].id)


def _build_walls(world: World, zone: Zone, whim: Random) -> None:
    """Up to three, but none that would shut part of the map off."""
    wanted = whim.randint(1, MOST_WALLS)
    for side in whim.sample(list(HEADINGS), len(HEADINGS)):
        zone.walls.append(side)
        if len(zone.walls) > wanted or len(steps_from(world, zone.id)) < len(world.zones):
            zone.walls.pop()
