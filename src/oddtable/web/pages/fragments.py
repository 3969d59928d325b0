"""Draws again only the parts of a table's panels that an action changed.

An imported macro sees nothing but its arguments, so the same arguments give the same HTML, and
seats that are shown the same thing share it. A seat's whole view changes with every action, so it
is `Watched`: it counts for only those of its parts that the macro has ever read.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from hashlib import sha256
from secrets import token_bytes
from typing import Any
from weakref import WeakValueDictionary

from jinja2 import Template
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from markupsafe import Markup
from msgspec import Struct, msgpack

Path = tuple[str, ...]
_LONG = 3000  # characters
_DEEPEST = 2  # as in view.state.foes

_IMPORTED: set[Macro] = set()
_DRAWING: ContextVar["Drawing | None"] = ContextVar("drawing", default=None)


@dataclass(slots=True, weakref_slot=True, eq=False)
class Fragment:
    text: bytes
    packed: bool
    parts: tuple["Fragment", ...]  # kept for when it changes and they do not

    @classmethod
    def of(cls, html: str, parts: list["Fragment"]) -> "Fragment":
        """A long one mostly repeats its parts, and shrinks to an eighth."""
        text, long = html.encode(), len(html) > _LONG
        return cls(zlib.compress(text, 1) if long else text, long, tuple(parts))

    @property
    def html(self) -> str:
        return Markup(zlib.decompress(self.text) if self.packed else self.text, "utf-8")


class Fragments:
    """One table's. A fragment lasts for as long as some stream's latest `Drawing` has it."""

    def __init__(self) -> None:
        self.drawn: WeakValueDictionary[bytes, Fragment] = WeakValueDictionary()


class Watched:
    """Stands in for a view, or a record at its top, and notes what is read of it."""

    def __init__(self, record: object, path: Path, drawing: "Drawing") -> None:
        self._record, self._path, self._drawing = record, path, drawing

    def __getattr__(self, name: str) -> Any:
        path = (*self._path, name)
        if len(path) < _DEEPEST and isinstance(part := getattr(self._record, name, None), Struct):
            return Watched(part, path, self._drawing)
        self._drawing.reads.add(path)
        return getattr(self._record, name)


class Drawing:
    """One seat's panels, as they are drawn once."""

    # By macro, and by whether it drew for the GM, who is shown so much more.
    _ever_read: dict[tuple[Macro, bool], tuple[Path, ...]] = {}

    def __init__(self, fragments: Fragments) -> None:
        self.parts: list[Fragment] = []
        self.reads: set[Path] = set()
        self._drawn = fragments.drawn
        self._view: Any = None
        self._gm = False
        self._digests: dict[Path, bytes] = {}

    def watch(self, view: Any) -> Watched:
        self._view, self._gm, self._digests = view, view.you.gm, {}
        return Watched(view, (), self)

    def draw(self, macro: Macro, args: tuple[Any, ...], named: dict[str, Any]) -> str:
        kind = (macro, self._gm)
        paths = self._ever_read.get(kind, ())
        try:
            given = _ENCODER.encode((id(macro), args, named))
            key = self._key(given, paths)
        except TypeError:  # a block or a generator, which cannot be compared
            return macro(*args, **named)
        if fragment := self._drawn.get(key):
            html = fragment.html
        else:
            outer = self.parts, self.reads
            self.parts, self.reads = [], set(paths)
            html = macro(*args, **named)
            fragment = Fragment.of(html, self.parts)
            if len(self.reads) > len(paths):
                paths = self._ever_read[kind] = tuple(sorted(self.reads))
                key = self._key(given, paths)
            self.parts, self.reads = outer
            self._drawn[key] = fragment
        self.parts.append(fragment)
        self.reads.update(paths)
        return html

    def _key(self, given: bytes, paths: tuple[Path, ...]) -> bytes:
        return sha256(given + b"".join(map(self._digest, paths))).digest()

    def _digest(self, path: Path) -> bytes:
        if path not in self._digests:
            part = self._view
            for name in path:
                part = getattr(part, name, None)
            try:
                self._digests[path] = sha256(_ENCODER.encode((path, part))).digest()
            except TypeError:
                self._digests[path] = token_bytes(32)  # like no other drawing's
        return self._digests[path]


def _mark(value: object) -> msgpack.Ext:
    """What plain data must never be taken for: above all, a user's text for markup."""
    if isinstance(value, Markup):
        return msgpack.Ext(1, value.encode())
    if isinstance(value, Watched):
        return msgpack.Ext(2, ".".join(value._path).encode())
    raise TypeError(type(value))


_ENCODER = msgpack.Encoder(enc_hook=_mark)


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


class ReusingTemplate(Template):
    def make_module(self, vars: Any = None, *args: Any, **named: Any) -> TemplateModule:
        module = super().make_module(vars, *args, **named)
        if vars is None:  # not imported `with context`
            _IMPORTED.update(each for each in module.__dict__.values() if isinstance(each, Macro))
        return module


class ReusingContext(Context):
    def call(self, callee: Callable[..., Any], /, *args: Any, **named: Any) -> Any:
        if type(callee) is Macro and callee in _IMPORTED and (drawing := _DRAWING.get()):
            named.pop("_loop_vars", None)  # Jinja's own, for callees that see the context
            named.pop("_block_vars", None)
            return drawing.draw(callee, args, named)
        return super().call(callee, *args, **named)
