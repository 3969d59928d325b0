"""Compiles templates to leaner Python than Jinja's own, since every action draws several pages."""

import re

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from oddtable.web.pages import fragments

_has_markup = re.compile("[&<>'\"]").search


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
