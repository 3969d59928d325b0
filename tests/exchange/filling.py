"""Records in which no field is left at its default, made from their types alone."""

from random import Random
from typing import get_origin

from msgspec import inspect

from oddtable.engine.parameters import labelled_fields

AWKWARD = 'Żółć "O’Neil" <b>🎲</b> \\u0000 {{ x }}'
LONG_NOTE = (f"{AWKWARD}\n\u2028\t" * 300)[:9_999] + "."


class Filler:
    """`fixed` holds the values that must mean something, by `Record.field` or by `field`.

    Its "*" stands for every other text that has no label.
    """

    def __init__(self, fixed, seed=0):
        self.fixed, self.random, self.made = fixed, Random(seed), 0

    def __call__(self, record):
        return self._value(inspect.type_info(record), None, ())

    def _value(self, shape, label, within, default=None):
        def inner(shape):
            return self._value(shape, None, within)

        match shape:
            case inspect.Metadata():
                return self._value(shape.type, label, within, default)
            case inspect.UnionType():
                some = [each for each in shape.types if not isinstance(each, inspect.NoneType)]
                some = [each for each in some if getattr(each, "values", ()) != (default,)]
                return self._value(some[0], label, within, default)
            case inspect.StructType():
                return self._record(shape, within)
            case inspect.LiteralType():
                return self.random.choice([e for e in shape.values if e != default] or shape.values)
            case inspect.BoolType():
                return not default
            case inspect.IntType():
                least = max(label.low, 1) if label else 1
                return least + (least == default)
            case inspect.FloatType():
                return 0.5
            case inspect.StrType():
                if not label:
                    return self.fixed.get("*", AWKWARD)
                return LONG_NOTE if label.prose else AWKWARD
            case inspect.ListType() | inspect.VarTupleType():
                parts = [] if self._recurs(shape.item_type, within) else [inner(shape.item_type)]
                return parts if isinstance(shape, inspect.ListType) else tuple(parts)
            case inspect.TupleType():
                return tuple(map(inner, shape.item_types))
            case inspect.DictType():
                value = inner(shape.value_type)
                return {getattr(value, "id", None) or inner(shape.key_type): value}
            case inspect.AnyType():
                return {"any": [AWKWARD, -7, 0.5, None]}
        raise NotImplementedError(shape)

    def _recurs(self, shape, within):
        return within.count(getattr(shape, "cls", None)) > 1

    def _record(self, shape, within):
        record = get_origin(shape.cls) or shape.cls
        labels = {each.name: each.label for each in labelled_fields(record)}
        values = {}
        for field in shape.fields:
            keys = [e for e in (f"{record.__name__}.{field.name}", field.name) if e in self.fixed]
            if keys:
                values[field.name] = self.fixed[keys[0]]
            elif field.name == "id":
                self.made += 1
                values["id"] = f"{record.__name__.lower()}-1-0-{self.made}"
            else:
                label = labels.get(field.name)
                values[field.name] = self._value(
                    field.type, label, (*within, shape.cls), field.default
                )
        return record(**values)
