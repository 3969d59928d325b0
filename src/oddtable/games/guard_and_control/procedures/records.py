"""Where each procedure has got to. These shapes are a released format."""

from typing import Annotated, Literal

from msgspec import field

from oddtable.engine.parameters import Label
from oddtable.games.cairn_family.records import Record

Season = Literal["spring", "summer", "autumn", "winter", "dry", "wet"]
Terrain = Literal["plains", "forest", "hills", "mountains", "valleys", "wetlands", "river"]
Way = Literal["trail", "road", "trackless"]
Lifestyle = Literal["comfortable", "meager", "luxurious", "unpaid"]
Trouble = Literal["insecurity", "food-shortage", "disease", "famine", "drought", "destruction"]
XpMethod = Literal["none", "questions", "eulogy", "bingo", "rumor-jar", "dice"]
WILDS = "The wilds"
CAPTURED, LOST, CHANGED = "taken captive", "lost below", "turned into a monster"
RETIRED = "done with adventuring"


class Light(Record, kw_only=True):
    id: str
    name: str
    kind: str
    dim: bool = False


class Delve(Record, kw_only=True):
    site: str
    turn: int = 1
    lights: dict[str, Light] = {}
    effects: list[str] = []  # magic that the next Depletion ends
    tired: list[str] = []
    signs: str = ""  # the encounter that the next 1 brings


class Journey(Record, kw_only=True):
    season: Annotated[Season, Label("Season")] = "spring"
    terrain: Annotated[Terrain, Label("Terrain")] = "plains"
    day: int = -1  # the day whose weather and marching these are
    weather: str = ""
    marched: int = 0
    miles: int = 0
    way: Way = "trail"  # this and the next three are as the last watch of travel had them
    rough: bool = False
    mounted: bool = False
    navigator: str | None = None
    camped: int = 0  # watches in a row
    slept: dict[str, int] = {}  # by character: watches of sleep in this camp
    busy: list[str] = []  # who is at work, once for each watch that it will take
    veered: Literal["", "left", "right"] = ""
    signs: str = ""


class Downtime(Record, kw_only=True):
    settlement: str
    cycle: int = 1
    lifestyles: dict[str, Lifestyle] = {}
    majors: dict[str, str] = {}  # by character: a tracker's id, "abilities" or a Wound's id


class Tracker(Record, kw_only=True):
    id: str = ""
    name: Annotated[str, Label("Goal")]
    length: Annotated[int, Label("Cycles of work", 1, 24)] = 3
    progress: Annotated[int, Label("Progress", 0, 24, rare=True)] = 0
    cost: Annotated[int, Label("Coins for each step", 0, 999_999)] = 0
    task: Annotated[str, Label("A task to do before the next step")] = ""
    eases: Annotated[Trouble | Literal["nothing"], Label("Condition that it ends")] = "nothing"


class Faction(Record, kw_only=True):
    id: str = ""
    name: Annotated[str, Label("Name")]
    goal: Annotated[str, Label("Goal")] = ""
    length: Annotated[int, Label("Progress needed", 1, 24)] = 4
    progress: Annotated[int, Label("Progress", 0, 24, rare=True)] = 0
    resources: Annotated[int, Label("Resources that serve the goal", 0, 9)] = 0
    rivals: Annotated[int, Label("Rivals to the goal", 0, 9)] = 0


class Settlement(Record, kw_only=True):
    conditions: list[Trouble] = []
    factions: dict[str, Faction] = {}


class Deed(Record, kw_only=True):
    of: str
    text: str


class Retiree(Record, kw_only=True):
    name: str
    fate: str


class Career(Record, kw_only=True):
    level: Annotated[int, Label("Level", 1, 99)] = 1
    xp: Annotated[int, Label("XP", 0, 99)] = 0
    rerolls: Annotated[int, Label("Guard rerolls earned", 0, 99)] = 0
    felled: bool = False  # has had Critical Damage in this adventure
    eulogy: list[str] = []
    fate: str = ""  # what became of one who did not come back
    haunts: str = ""  # the site on whose encounter table they are


class Campaign(Record, kw_only=True):
    delve: Delve | None = None
    journey: Journey | None = None
    downtime: Downtime | None = None
    escaping: list[str] = []  # in the latest escape: who has neither failed nor been betrayed
    encounters: dict[str, list[str]] = {}  # by place: bestiary ids, or plain names
    settlements: dict[str, Settlement] = {}  # by name
    trackers: dict[str, Tracker] = {}
    bowl: list[int] = []  # the sides of each XP die
    jar: list[Deed] = []
    squares: dict[str, str] = {}  # bingo squares that the party has reworded
    daubed: list[int] = field(default_factory=list)
    retired: list[Retiree] = []
