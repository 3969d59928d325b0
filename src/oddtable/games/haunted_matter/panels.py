"""What a chapter shows on the table or a sheet. One template draws them all."""

from msgspec import Struct

from oddtable.engine.game import Offer
from oddtable.engine.questions import Chances


class Tag(Struct):
    """A status, condition, stance or power, with the rule that explains it."""

    id: str
    name: str
    rule: str
    note: str = ""


class Gauge(Struct):
    """Drawn as a clock. With no size it is a bare count."""

    name: str
    filled: int
    size: int = 0
    note: str = ""
    offers: list[Offer] = []


class Row(Struct):
    name: str
    note: str = ""
    rule: str = ""
    due: bool = False  # it is this one's turn
    offers: list[Offer] = []


class Panel(Struct):
    id: str  # unique on the table, or on one sheet
    title: str
    rule: str = ""
    status: str = ""  # a few words beside the title, which show even when it is folded
    lines: list[str] = []
    tags: list[Tag] = []
    gauges: list[Gauge] = []
    rows: list[Row] = []
    odds: list[Chances] = []
    offers: list[Offer] = []  # the first is the usual next step
    more: list[Offer] = []  # behind a menu
    folded: bool = False
    tab: bool = False  # on a sheet, it is folded into one row with the other tabs
