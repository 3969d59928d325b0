"""What a seat sees of the clocks, stores and house rules that every game has."""

from typing import Any

from msgspec import Struct

from oddtable.engine.audience import Viewer
from oddtable.engine.parameters import labelled_fields


class ClockView(Struct):
    id: str
    name: str
    segments: int
    filled: int
    secret: bool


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


def board_view(state: Any, viewer: Viewer) -> BoardView:
    return BoardView(
        clocks=[
            ClockView(each.id, each.name, each.segments, each.filled, each.secret)
            for each in state.clocks.values()
            if viewer.hears(each.audience)
        ],
        stores=[
            StoreView(
                each.id,
                each.name,
                each.kind,
                each.capacity,
                each.load,
                {id: item.name for id, item in each.items.items()},
            )
            for each in state.stores.values()
        ],
        house_rules=[
            HouseRuleView(part.name, part.label.text, value, value == part.default)
            for part in labelled_fields(type(state.house_rules))
            for value in [getattr(state.house_rules, part.name)]
        ],
    )
