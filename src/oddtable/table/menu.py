"""The actions open to a seat, for programs. They are the forms that a page would show it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from oddtable.engine.actions import Action
from oddtable.engine.fields import Field, Kind, check_names
from oddtable.table import door
from oddtable.table.records import Table


class OptionView(Struct):
    id: str
    label: str
    hint: str


class ArgumentView(Struct):
    name: str
    label: str
    kind: Kind
    required: bool
    value: Any
    options: list[OptionView]
    low: int | None
    high: int | None
    hint: str


class ActionView(Struct):
    name: str
    title: str
    summary: str
    rule: str
    arguments: list[ArgumentView]


def actions_view(table: Table, seat: str) -> list[ActionView]:
    views = (_action(*each) for each in door.open_forms(table, seat))
    return sorted(views, key=lambda view: view.name)


def action_view(table: Table, seat: str, name: str, chosen: Mapping[str, Any]) -> ActionView:
    """With the options that follow from `chosen`. Unlike a page, it refuses a bad choice."""
    action, fields = door.form(table, seat, name, chosen)
    check_names(chosen, fields, f"argument of {name} called")
    for field in fields:
        if chosen.get(field.name) is not None:
            field.check(chosen[field.name])
    return _action(action, fields)


def _action(action: Action, fields: list[Field]) -> ActionView:
    arguments = [_argument(field) for field in fields]
    return ActionView(action.name, action.title, action.summary, action.rule, arguments)


def _argument(field: Field) -> ArgumentView:
    counted = field.kind == "number"
    return ArgumentView(
        name=field.name,
        label=field.label,
        kind=field.kind,
        required=field.required,
        value=field.value,
        options=[OptionView(each.id, each.label, each.hint) for each in field.options],
        low=field.low if counted else None,
        high=field.high if counted else None,
        hint=field.hint,
    )
