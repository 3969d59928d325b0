"""Figures and quick rolls' keys, as people read them."""

from collections.abc import Iterable
from fractions import Fraction

from oddtable.engine.audience import THE_GM
from oddtable.engine.fields import Field
from oddtable.engine.parameters import Parameter, Scope
from oddtable.engine.quick import QuickRoll


def in_words(value: object) -> str:
    """A result field's name or value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.replace("_", " ").replace("-", " ") if isinstance(value, str) else str(value)


def percent(chance: Fraction | int) -> str:
    """Never rounds the possible to 0%, or the uncertain to 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    return ">99.9%" if Fraction(999, 1000) < chance < 1 else f"{float(chance):.1%}"


def two_places(number: Fraction) -> str:
    # A product can be too big for a float.
    whole, cents = divmod(round(abs(number) * 100), 100)
    return f"{'-' * (number < 0)}{whole}.{cents:02}"


def about(quick: QuickRoll) -> str:
    return " ".join((quick.function.__doc__ or "").split())


def keys_of(parameters: Iterable[Parameter]) -> list[tuple[str, str]]:
    """Each key with its default, and what it may be."""
    fields = (field for each in parameters for field in each.fields(Scope(None, THE_GM)))
    return [(f"{field.name}={_default(field)}", _meaning(field)) for field in fields]


def _default(field: Field) -> str:
    if field.required:
        return "(required)"
    if field.kind == "many":
        return ",".join(field.value or ())
    return "" if field.value is None else str(field.value).lower()


def _meaning(field: Field) -> str:
    choices = ", ".join(option.id for option in field.options)
    values = {
        "number": f"{field.low} to {field.high}",
        "flag": "true or false",
        "one": f"one of {choices}",
        "many": f"any of {choices}",
    }.get(field.kind)
    label = "" if in_words(field.label).lower() == in_words(field.name) else field.label
    return "; ".join(filter(None, (label, field.hint, values)))
