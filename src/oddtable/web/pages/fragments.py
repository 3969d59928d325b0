"""Draws again only the parts of a table's panels that an action changed.

An imported macro sees nothing but its arguments, so the same arguments give the same HTML, and
seats that are shown the same thing share it. A seat's whole view changes with every action, so it
is `Watched`: it counts for only those of its parts that the macro has ever read.

A long fragment stands in its parent's text as a numbered comment, which `panels.js` fills in. So
it is neither copied nor sent again when only what is around it changes.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count
from random import getrandbits
from typing import Any
from weakref import WeakValueDictionary

from jinja2 import Template
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro
from markupsafe import Markup
from msgspec import Struct, msgpack

Path = tuple[str, ...]
_LONG = 400  # characters
_NAME = re.compile(r"<!--#(\d+)-->")  # a user cannot write one, as "<" is escaped
_DEEPEST = 2  # as in view.state.foes

_KEPT: set[Macro] = set()
# By game, and apart for the GM, who is shown so much more.
_EVER_READ: defaultdict[tuple[str, bool], dict[Macro, tuple[Path, ...]]] = defaultdict(dict)
_DRAWING: ContextVar["Drawing | None"] = ContextVar("drawing", default=None)


@dataclass(slots=True, weakref_slot=True, eq=False)
class Fragment:
    html: str  # what its parent is given
    parts: list["Fragment"]  # kept for when it changes and they do not
    # Only if it is long:
    number: str = ""
    text: bytes = b""
    within: tuple["Fragment", ...] = ()  # the long ones that its text names


class Fragments:
    """One table's. A fragment lasts for as long as some stream's latest `Drawing` has it."""

    def __init__(self) -> None:
        self.drawn: WeakValueDictionary[int, Fragment] = WeakValueDictionary()
        self._long: WeakValueDictionary[str, Fragment] = WeakValueDictionary()
        self._numbers = count(1)

    def make(self, html: str, parts: list[Fragment]) -> Fragment:
        if len(html) < _LONG:
            return Fragment(html, parts)
        number = str(next(self._numbers))
        name = Markup(f"<!--#{number}-->")
        self._long[number] = made = Fragment(name, parts, number, html.encode(), self._named(html))
        return made

    def needed_by(self, panels: Iterable[str]) -> dict[str, Fragment]:
        """The long fragments that these name, and that those name in turn, by number."""
        found = [each for html in panels for each in self._named(html)]
        for each in found:
            found += each.within
        return {each.number: each for each in found}

    def _named(self, html: str) -> tuple[Fragment, ...]:
        return tuple(self._long[number] for number in _NAME.findall(html))


class Watched:
    """Stands in for a view, or a record at its top, and notes what is read of it."""

    def __init__(self, record: object, path: Path, drawing: "Drawing") -> None:
        self._record, self._path, self._drawing = record, path, drawing

    def __getattr__(self, name: str) -> Any:
        path = (*self._path, name)
        if len(path) < _DEEPEST and isinstance(part := getattr(self._record, name, None), Struct):
            return self.__dict__.setdefault(name, Watched(part, path, self._drawing))
        self._drawing.reads.add(path)
        return getattr(self._record, name)


class Drawing:
    """One seat's panels, as they are drawn once."""

    def __init__(self, fragments: Fragments) -> None:
        self.parts: list[Fragment] = []
        self.reads: set[Path] = set()
        self._drawn, self._make = fragments.drawn, fragments.make
        self._ever_read: dict[Macro, tuple[Path, ...]] = {}
        self._hashes = _Hashes(None)

    def watch(self, view: Any) -> Watched:
        self._ever_read, self._hashes = _EVER_READ[view.game, view.you.gm], _Hashes(view)
        return Watched(view, (), self)

    def draw(self, macro: Macro, args: tuple[Any, ...], named: dict[str, Any]) -> str:
        try:
            given = hash(_encode((id(macro), args, named)))
        except TypeError:  # a block or a generator, which cannot be compared
            return macro(*args, **named)
        paths = self._ever_read.get(macro, ())
        key = self._key(given, paths) if paths else given
        if (fragment := self._drawn.get(key)) is None:
            outer = self.parts, self.reads
            self.parts, self.reads = [], set(paths)
            fragment = self._make(macro(*args, **named), self.parts)
            if len(self.reads) > len(paths):
                paths = self._ever_read[macro] = tuple(sorted(self.reads))
                key = self._key(given, paths)
            self.parts, self.reads = outer
            self._drawn[key] = fragment
        self.parts.append(fragment)
        self.reads.update(paths)
        return fragment.html

    def _key(self, given: int, paths: tuple[Path, ...]) -> int:
        return hash((given, *map(self._hashes.__getitem__, paths)))


class _Hashes(dict[Path, int]):
    """Of the parts of one view. A hash of bytes is 64 bits, and keyed afresh by each process."""

    def __init__(self, view: object) -> None:
        self._view = view

    def __missing__(self, path: Path) -> int:
        part = self._view
        for name in path:
            part = getattr(part, name, None)
        try:
            self[path] = hash(_encode((path, part)))
        except TypeError:
            self[path] = getrandbits(60)  # like no other drawing's
        return self[path]


def _mark(value: object) -> msgpack.Ext:
    """What plain data must never be taken for: above all, a user's text for markup."""
    if isinstance(value, Markup):
        return msgpack.Ext(1, value.encode())
    if isinstance(value, Watched):
        return msgpack.Ext(2, ".".join(value._path).encode())
    raise TypeError(type(value))


_encode = msgpack.Encoder(enc_hook=_mark).encode


@contextmanager
def drawing_from(fragments: Fragments) -> Iterator[list[Fragment]]:
    """Templates reuse fragments within this block. Keep the list, to keep those that they used."""
    drawing = Drawing(fragments)
    token = _DRAWING.set(drawing)
    try:
        yield drawing.parts
    finally:
        _DRAWING.reset(token)


def watched(view: object) -> object:
    return drawing.watch(view) if (drawing := _DRAWING.get()) else view


def draw(callee: Callable[..., Any], /, *args: Any, **named: Any) -> Any:
    """Every call that a template makes comes through here."""
    if type(callee) is Macro and callee in _KEPT and (drawing := _DRAWING.get()):
        return drawing.draw(callee, args, named)
    return callee(*args, **named)


class ReusingTemplate(Template):
    def make_module(self, vars: Any = None, *args: Any, **named: Any) -> TemplateModule:
        module = super().make_module(vars, *args, **named)
        if vars is None:  # not imported `with context`
            _KEPT.update(
                each for each in module.__dict__.values() if hasattr(each, "worth_keeping")
            )
        return module
