"""What a seat sees of the clocks, stores and house rules that every game has."""

from typing import Any

from msgspec import Struct

from oddtable.engine.audience import Viewer
from oddtable.engine.board import Clock
from oddtable.engine.parameters import labelled_fields
from oddtable.engine.seen_alike import seen_alike


class ClockView(Struct):
    id: str
    name: str
    segments: int  # 0: this seat does not know
    filled: int
    secret: bool
    semi_public: bool
    cue: str = ""  # for the GM: the button that advances it
    note: str = ""


class StoreView(Struct):
    id: str
    name: str
    kind: str
    capacity: int
    load: float
    contents: dict[str, str]  # names by id


class HouseRuleView(Struct):
    name: str
    label: str
    value: Any
    usual: bool


class BoardView(Struct):
    clocks: list[ClockView]
    stores: list[StoreView]
    house_rules: list[HouseRuleView]
    ready_made_clock: str  # the game's action for one, if it has any


def _clock_view(clock: Clock, viewer: Viewer) -> ClockView:
    known = viewer.gm or not clock.semi_public
    size = clock.segments if known else 0
    view = ClockView(clock.id, clock.name, size, clock.filled, clock.secret, clock.semi_public)
    if viewer.gm:
        dice = "" if clock.pace == "steps" else f"roll {clock.empty}d6"
        cue = ": ".join(filter(None, (clock.cue, dice))) if clock.empty else ""
        view.cue, view.note = cue[:1].upper() + cue[1:], clock.note
    return view


@seen_alike
def _stores(state: Any) -> list[StoreView]:
    return [
        StoreView(
            each.id,
            each.name,
            each.kind,
            each.capacity,
            each.load,
            {id: item.name for id, item in each.items.items()},
        )
        for each in state.stores.values()
    ]


@seen_alike
def _house_rules(rules: Any) -> list[HouseRuleView]:
    return [
        HouseRuleView(part.name, part.label.text, value, value == part.default)
        for part in labelled_fields(type(rules))
        for value in [getattr(rules, part.name)]
    ]


def board_view(state: Any, viewer: Viewer) -> BoardView:
    return BoardView(
        clocks=[
            _clock_view(each, viewer)
            for each in state.clocks.values()
            if viewer.hears(each.audience)
        ],
        stores=_stores(state),
        house_rules=_house_rules(state.house_rules),
        ready_made_clock=state.clock_rules.ready_made,
    )
