"""What a seat sees of the battlefield."""

from collections import Counter
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from oddtable.engine.audience import ALL, Viewer
from oddtable.engine.rehearsal import Rehearsal
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.haunted_matter.battlefield.grid import HEADINGS, MOST_ACROSS, shifted
from oddtable.games.haunted_matter.bodies.moving import destinations
from oddtable.games.haunted_matter.crossing import open_steps
from oddtable.games.haunted_matter.editions import edition_of, summary
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.records.zones import Cell
from oddtable.games.haunted_matter.turns import due
from oddtable.games.haunted_matter.words import titled
from oddtable.games.haunted_matter.world import Body, Character, Creature, Foe, World, Zone
from oddtable.games.haunted_matter.zones import KINDS, grid, kinds_of, neighbours, walls_of

HEIGHTS = {"ground": "", "wall": "on a wall", "ceiling": "on the ceiling", "air": "in the air"}


class ZoneView(Struct):
    id: str
    name: str
    borders: list[str]


class Token(Struct):
    id: str
    name: str
    mark: str  # two or three characters, for where the name does not fit
    side: str
    height: str
    due: bool
    down: bool
    secret: bool
    movable: bool
    near: list[str]  # the zones one step away, if this seat may move it


class Square(Struct):
    """A zone as the map draws it. Without an id, it is a cell where one could be."""

    id: str = ""
    name: str = ""
    column: int = 0
    row: int = 0
    kinds: list[str] = []
    walls: list[str] = []
    notes: list[str] = []
    trap: str = ""
    trap_hidden: bool = False
    tokens: list[Token] = []
    outer_column: bool = False  # it lies beyond those in use
    outer_row: bool = False


class MapView(Struct):
    rows: list[list[Square]]
    loose: list[Square]  # zones that are known only by their borders
    unplaced: list[Token]
    key: list[Tag]


@seen_alike
def ids_due(world: World) -> list[str]:
    return [each.id for each in due(world)]


@seen_alike
def zone_views(world: World) -> list[ZoneView]:
    return [ZoneView(id, zone.name, neighbours(world, id)) for id, zone in world.zones.items()]


def map_view(world: World, viewer: Viewer) -> MapView:
    if not world.zones:
        return MapView([], [], [], [])
    ground, tokens = _ground(world, viewer.gm), _tokens(world, viewer)

    def peopled(row: list[Square]) -> list[Square]:
        return [replace(e, tokens=tokens[e.id]) if e.id and e.id in tokens else e for e in row]

    rows = [peopled(row) for row in ground.rows]
    return MapView(rows, peopled(ground.loose), tokens.get("", []), ground.key)


@seen_alike
def _ground(world: World, gm: bool) -> MapView:
    """The map with nobody on it."""
    drawing = _Drawing(world, gm)
    loose = [drawing.square(zone) for zone in world.zones.values() if not zone.cell]
    return MapView(drawing.rows(), loose, [], drawing.key())


@dataclass
class _Drawing:
    world: World
    gm: bool

    def rows(self) -> list[list[Square]]:
        at = {zone.cell: zone for zone in self.world.zones.values() if zone.cell}
        if not at:
            return []
        columns, rows = [cell.column for cell in at], [cell.row for cell in at]

        def draw(cell: Cell) -> Square:
            if cell in at:
                return self.square(at[cell])
            return Square(
                column=cell.column,
                row=cell.row,
                outer_column=not min(columns) <= cell.column <= max(columns),
                outer_row=not min(rows) <= cell.row <= max(rows),
            )

        across, down = self._extent(columns), self._extent(rows)
        return [[draw(Cell(column, row)) for column in across] for row in down]

    def _extent(self, used: list[int]) -> range:
        """The GM sees one more on each side, while the map has room to grow."""
        rim = self.gm and max(used) - min(used) + 1 < MOST_ACROSS
        return range(min(used) - rim, max(used) + 1 + rim)

    def square(self, zone: Zone) -> Square:
        trap = self._trap(zone)
        return Square(
            zone.id,
            zone.name,
            zone.cell.column if zone.cell else 0,
            zone.cell.row if zone.cell else 0,
            [*kinds_of(zone)],
            self._walls(zone),
            self._notes(zone),
            trap,
            bool(trap) and not zone.trap_found,
        )

    def _trap(self, zone: Zone) -> str:
        return zone.trap if zone.trap_found or self.gm else ""

    def _walls(self, zone: Zone) -> list[str]:
        if not (zone.cell and (walls := walls_of(zone))):
            return []
        at = grid(self.world).at
        return [
            side
            for side, heading in HEADINGS.items()
            if side in walls
            or ((near := at.get(shifted(zone.cell, *heading))) and near.id in walls)
        ]

    def _notes(self, zone: Zone) -> list[str]:
        world = self.world
        notes = [each.name for each in zone.lasting if each.name]
        notes += ["No room to fly"] * zone.low + ["Nothing to climb"] * zone.bare
        if not zone.cell and (near := neighbours(world, zone.id)):
            notes.append(f"Borders {', '.join(world.zones[id].name for id in near)}")
        return notes

    def key(self) -> list[Tag]:
        zones = self.world.zones.values()
        there = {kind for zone in zones for kind in kinds_of(zone)}
        names = [kind for kind in KINDS if kind in there] + ["trap"] * any(map(self._trap, zones))
        return [
            Tag(id, titled(id), f"zone.{id}", summary(edition_of(self.world), f"zone.{id}"))
            for id in names
        ]


def _tokens(world: World, viewer: Viewer) -> dict[str, list[Token]]:
    """By zone."""
    found: dict[str, list[Token]] = {}
    for each, token in _fixed_tokens(world, viewer.gm):
        holder = world.characters.get(each.owner if isinstance(each, Body) else each.id)
        if viewer.gm or (holder and viewer.holds(holder)):
            token = replace(token, movable=True, near=_near(world, each))
        found.setdefault(each.zone, []).append(token)
    return found


@seen_alike
def _fixed_tokens(world: World, gm: bool) -> list[tuple[Creature, Token]]:
    shown = [each for each in world.creatures if (gm or each.audience == ALL) and _present(each)]
    marks = _marks(shown)
    return [(each, _token(world, each, marks[each.id])) for each in shown]


def _token(world: World, creature: Creature, mark: str) -> Token:
    return Token(
        creature.id,
        creature.name,
        mark,
        "foe" if isinstance(creature, Foe) else "body" if isinstance(creature, Body) else "party",
        HEIGHTS[creature.footing.layer],
        due=ids_due(world) == [creature.id],
        down=isinstance(creature, Character) and not creature.standing,
        secret=creature.audience != ALL,
        movable=False,
        near=[],
    )


@seen_alike
def _near(world: World, creature: Creature) -> list[str]:
    if isinstance(creature, Body):
        return destinations(world, creature)
    return open_steps(Rehearsal(world), creature)


def _present(creature: Creature) -> bool:
    if isinstance(creature, Character):
        return creature.state != "dead"
    return creature.state == "up" if isinstance(creature, Foe) else creature.standing


def _marks(creatures: list[Creature]) -> dict[str, str]:
    """Secret ones are numbered last, so that every seat sees the same marks on the rest."""
    marks: dict[str, str] = {}
    taken: Counter[str] = Counter()
    for each in sorted(creatures, key=lambda each: each.audience != ALL):
        first, *rest = each.name.split() or ["?"]
        mark = first[0] + (rest[-1][:2] if rest and rest[-1].isdigit() else first[1:2])
        taken[mark] += 1
        marks[each.id] = mark if taken[mark] == 1 else f"{mark}{taken[mark]}"
    return marks
