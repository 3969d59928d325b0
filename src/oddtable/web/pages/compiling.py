"""Compiles templates to leaner Python than Jinja's own, since every action draws several pages."""

import re
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from jinja2 import Environment, nodes, pass_environment
from jinja2.compiler import CodeGenerator, Frame
from jinja2.filters import make_attrgetter
from jinja2.tests import TESTS
from markupsafe import Markup, escape
from msgspec import json

from oddtable.web.pages import fragments

_has_markup = re.compile("[&<>'\"]").search
_IN_JSON = re.compile("[&<>']")


class LeanCode(CodeGenerator):
    """Nothing that a template calls is handed Jinja's context, and `a if b` gives "" for else."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import as_html as escape")
        self.writeline(f"from {fragments.__name__} import draw")

    def visit_Macro(self, node: nodes.Macro, frame: Frame) -> None:
        super().visit_Macro(node, frame)
        # One that only fills in blanks, such as a button, is as quick to draw as to look up.
        if frame.toplevel and any(node.find_all((nodes.For, nodes.Call, nodes.Assign))):
            self.writeline(f"{frame.symbols.ref(node.name)}.worth_keeping = True")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("draw(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        node.expr2 = node.expr2 or nodes.Const("")
        super().visit_CondExpr(node, frame)


def as_html(value: object) -> str:
    """What `escape` gives, without making a `Markup` of text that is only going to be joined."""
    if type(value) is Markup or (type(value) is str and not _has_markup(value)):
        return value
    return str(value) if type(value) is int else escape(value)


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
