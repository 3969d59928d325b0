"""Wealth, downtime, reputation and people."""

from typing import Annotated, Literal

from msgspec import field

from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.records.items import Item

Authority = Literal["dominant", "privileged", "executive", "threatening"]
SettlementSize = Literal["village", "town", "city"]
Transport = Literal["cart", "wagon", "mount"]
AssetKind = Literal["favor", "contact", "hireling", "property", "undertaking"]


class Faction(Record):
    id: str
    name: Annotated[str, Label("Name")]
    reputation: Annotated[int, Label("Reputation", -5, 5)] = 0
    granted: list[int] = []  # the levels whose one favor or fact has been had
    slighted: bool = False  # its ruler was defied, and reputation has not risen since
    fought: bool = False  # the party is fighting its guards, and the outcome is not settled


class Stay(Record):
    """The settlement that the party is in, and what it has done there."""

    name: Annotated[str, Label("Settlement")]
    size: Annotated[SettlementSize, Label("Size")] = "town"
    bank: Annotated[bool, Label("It has a bank")] = False
    special_market: Annotated[bool, Label("Its market has rare goods")] = False
    hiding: Annotated[bool, Label("The party is in hiding")] = False
    faction: str = ""  # whose it is
    arrived: int = 1  # the day
    market: Literal["unvisited", "open", "closed"] = "unvisited"
    banked: Literal["nothing", "rose", "withdrew"] = "nothing"
    # By a character's id, or "party": how much of each allowance is used.
    bought: dict[str, dict[str, int]] = {}
    downtime: dict[str, int] = {}  # actions spent, by character


class Order(Record):
    """An expensive purchase that is not ready yet."""

    id: str
    ware: str
    name: str
    place: str
    ready: int  # the day
    buyer: str = ""


class Deposit(Record):
    """Something that a bank keeps."""

    item: Item
    place: str = ""  # none: any bank hands it out


class Asset(Record):
    """Something that the party has, and cannot carry."""

    id: str
    kind: Annotated[AssetKind, Label("Kind")]
    name: Annotated[str, Label("What it is")]
    note: Annotated[str, Label("Details")] = ""


class Npc(Record):
    id: str
    name: Annotated[str, Label("Name")] = ""
    role: Annotated[str, Label("Who they are")] = ""
    looks: Annotated[str, Label("Looks, and one thing that stands out", prose=True)] = ""
    goal: Annotated[str, Label("What they want", prose=True, hint="Only you see it.")] = ""
    weakness: Annotated[str, Label("Their weakness", prose=True, hint="Only you see it.")] = ""
    met: Annotated[bool, Label("The party has met them", hint="Until then they are secret.")] = (
        False
    )


class Bond(Record):
    """A romance."""

    id: str
    name: str  # of the beloved
    needed: int = 3
    points: int = 0
    spent: int = 0  # of the points, on advantages
    approaches: list[str] = []


class Dealings(Record):
    """A character's own dealings with the world."""

    bonds: list[Bond] = []
    studied: str = ""  # the real month of their last development point from downtime: 2026-01
    bargained: dict[str, int] = {}  # how much of each allowance a Traveler has used on the road


class Society(Record):
    """Wealth, factions and the people met."""

    wealth: Annotated[int, Label("Wealth level", 1, 7)] = 2
    deposited: Annotated[int, Label("Treasures banked towards the next level", 0, 99)] = 0
    stay: Stay | None = None
    settlements: dict[str, Stay] = {}  # as each was left, by name
    factions: dict[str, Faction] = {}
    local: str = ""  # the faction in whose territory the party is
    at_large: Faction = field(default_factory=lambda: Faction("at-large", "The world at large"))
    orders: list[Order] = []
    vault: list[Deposit] = []
    assets: dict[str, Asset] = {}
    transport: dict[str, Transport] = {}  # by the id of the store that holds its load
    npcs: dict[str, Npc] = {}
