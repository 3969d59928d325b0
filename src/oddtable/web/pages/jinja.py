"""The template environment, and the few helpers that templates call."""

from collections.abc import Iterable, MutableMapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import segno
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.templatetags.static import static
from jinja2 import Environment, StrictUndefined
from jinja2.runtime import Macro

from oddtable.engine.fields import Field, Option
from oddtable.engine.game import Offer
from oddtable.table.stories import Story
from oddtable.table.views import LineView
from oddtable.web.pages.compiling import LeanCode
from oddtable.web.pages.filters import FILTERS
from oddtable.web.pages.fragments import ReusingTemplate

SENTENCES_IN_A_GIST = 6


class _Environment(Environment):
    template_class, code_generator_class = ReusingTemplate, LeanCode

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Not Jinja's own ChainMap, which is slow to copy for each render and import."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = _Environment(**options)
    env.globals |= {"static": static, "qr_code": qr_code}
    env.filters |= {"share": share, "percent": percent, "groups": groups, "by_name": by_name}
    env.filters |= {"sentences": sentences, "gist": gist, "of_sheet": of_sheet}
    env.filters |= {"in_a_sentence": in_a_sentence} | FILTERS
    return env


@cache
def macros_of(template: str) -> dict[str, Macro]:
    """For calling from Python."""
    engine = engines["jinja2"]
    assert isinstance(engine, Jinja2)
    return vars(engine.env.get_template(template).module)


def groups(options: Iterable[Option]) -> list[tuple[str, list[Option]]]:
    """In the order in which they come, where Jinja's own filter would sort them."""
    grouped: dict[str, list[Option]] = {}
    for option in options:
        grouped.setdefault(option.group, []).append(option)
    return list(grouped.items())


def of_sheet(offers: Iterable[Offer], sheet: str) -> list[Offer]:
    """What it may do now, apart from what follows a result in the log."""
    return [each for each in offers if each.sheet == sheet and not each.on]


def by_name(fields: Iterable[Field]) -> dict[str, Field]:
    return {field.name: field for field in fields}


def sentences(story: Story) -> list[LineView]:
    return [line for entry in story.entries for line in entry.lines if not line.detail]


def in_a_sentence(label: str) -> str:
    """Without its capital, unless that belongs to an abbreviation."""
    return label if label[:2].isupper() else label[:1].lower() + label[1:]


def gist(story: Story, *circles: list[str]) -> list[LineView]:
    """What a phone has room for: how it began, then the latest news of each circle of names."""

    def remoteness(line: LineView) -> list[bool]:
        return [all(name not in line.text for name in names) for names in circles]

    said = sentences(story)
    rest = sorted(said[:1:-1], key=remoteness)
    return (said[:2] + rest)[:SENTENCES_IN_A_GIST]


@lru_cache(maxsize=1024)
def share(p: str) -> float:
    """An exact fraction as a length out of 100, for drawing."""
    return round(100 * float(Fraction(p)), 2)


@lru_cache(maxsize=1024)
def percent(p: str) -> str:
    """Rounded, but never to 0% or 100% unless it is so."""
    chance = Fraction(p)
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"


@lru_cache(maxsize=32)
def qr_code(url: str) -> str:
    return str(segno.make(url, error="m").svg_data_uri(border=2, light="#fff", omitsize=True))
