"""A way to learn that a rule does not depend on a die: hand it the die face down."""

from typing import Any, NoReturn


class Peeked(Exception):
    """A rule used the face, so it must be run for each one that the die can show."""


class _FaceDown:
    def _peek(self, *_: object) -> NoReturn:
        raise Peeked

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = _peek
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = _peek
    __floordiv__ = __mod__ = __index__ = __format__ = __repr__ = _peek
    __truediv__ = __iter__ = __len__ = __contains__ = __getitem__ = _peek


FACE_DOWN: Any = _FaceDown()
