"""Quicker filters in place of Jinja's own, for what every panel does."""

import re
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from jinja2 import Environment, pass_environment
from jinja2.filters import make_attrgetter
from jinja2.tests import TESTS
from markupsafe import Markup
from msgspec import json

_IN_JSON = re.compile("[&<>']")


def _picking(wanted: bool) -> Callable[..., list[Any]]:
    @pass_environment
    def pick(
        env: Environment, among: Iterable[Any], name: str, test: str = "", *args: object
    ) -> list[Any]:
        records = list(among)
        by_key = records and isinstance(records[0], dict)
        read = make_attrgetter(env, name) if by_key else attrgetter(name)
        if not test:
            return [each for each in records if (not read(each)) is not wanted]
        holds: Any = TESTS[test]
        return [each for each in records if holds(read(each), *args) is wanted]

    return pick


def only(records: Iterable[Any], *names: str) -> list[Any]:
    """Just what a macro needs of each, so that no other change to them has it drawn again."""
    return list(map(attrgetter(*names), records))


def as_json(value: object) -> Markup:
    """Safe in a script, or in an attribute that has single quotes."""
    text = json.encode(value, enc_hook=str.__str__).decode()
    return Markup(_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


FILTERS = {
    # Where Jinja's own give generators, these give lists, which `fragments` can compare.
    "selectattr": _picking(True),
    "rejectattr": _picking(False),
    "list": list,
    "only": only,
    "tojson": as_json,
}
