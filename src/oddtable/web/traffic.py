"""How fast anyone may ask, and how many streams they may hold. Each process counts for itself.

All of it runs on the event loop, from the headers alone, so turning a flood away costs no thread.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple

from django.http import parse_cookie

from oddtable.errors import Refusal
from oddtable.web import keys, limits

_TABLE = re.compile(r"/(?:api/tables|t)/([\w-]+)")
_FORGET_PAST = 10_000  # askers


class TooMany(Refusal):
    """Asking again a little later may do."""


class Asker(NamedTuple):
    """Who a request says that it is from. Made-up keys gain nothing, as the address counts too."""

    address: str
    table: str
    key: int  # a hash, since a made-up one may be long; 0 for none

    @classmethod
    def of(cls, scope: Mapping[str, Any]) -> "Asker":
        headers = dict(scope["headers"])
        table = found[1] if (found := _TABLE.match(scope["path"])) else ""
        key = headers.get(b"authorization") or parse_cookie(
            headers.get(b"cookie", b"").decode("latin-1")
        ).get(keys.seat_cookie_name(table), "")
        return cls((scope.get("client") or ("",))[0], table, hash(key))


class Pace:
    """A steady rate, with room for a burst."""

    def __init__(self, a_second: int, burst: int, clock: Callable[[], float] = monotonic) -> None:
        self._gap, self._slack, self._clock = 1 / a_second, burst / a_second, clock
        self._paid_off_at: dict[Hashable, float] = {}

    def allows(self, who: Hashable) -> bool:
        now = self._clock()
        paid_off = max(self._paid_off_at.get(who, now), now) + self._gap
        if paid_off - now > self._slack:
            return False
        if len(self._paid_off_at) > _FORGET_PAST and who not in self._paid_off_at:
            self._paid_off_at = {each: at for each, at in self._paid_off_at.items() if at > now}
        self._paid_off_at[who] = paid_off
        return True


class Traffic:
    def __init__(self) -> None:
        _allow_open_files(2 * limits.STREAMS)
        self._by_key = Pace(limits.REQUESTS_A_SECOND, limits.REQUESTS_IN_A_BURST)
        self._by_address = Pace(
            limits.REQUESTS_A_SECOND * limits.KEYS_AN_ADDRESS_IS_WORTH,
            limits.REQUESTS_IN_A_BURST * limits.KEYS_AN_ADDRESS_IS_WORTH,
        )
        self._streams: Counter[Hashable] = Counter()

    def admit(self, asker: Asker) -> None:
        # The key first, so that one runaway bot does not use up its neighbours' share.
        if asker.key and not self._by_key.allows(asker.key):
            raise TooMany(
                f"Slow down: a key may send {limits.REQUESTS_A_SECOND} requests a second."
            )
        if not self._by_address.allows(asker.address):
            raise TooMany("Slow down: too many requests are coming from your address.")

    @contextmanager
    def streaming(self, asker: Asker) -> Iterator[None]:
        bounds: dict[Hashable, tuple[int, str]] = {
            (asker.table, asker.key): (limits.STREAMS_OF_A_SEAT, "A seat"),
            asker.table: (limits.STREAMS_OF_A_TABLE, "A table"),
            None: (limits.STREAMS, "This server"),
        }
        for who, (most, words) in bounds.items():
            if self._streams[who] >= most:
                raise TooMany(f"{words} may have {most:,} streams open at once. Close some first.")
        self._streams.update(bounds.keys())
        try:
            yield
        finally:
            for who in bounds:
                self._streams[who] -= 1
                if not self._streams[who]:
                    del self._streams[who]


def _allow_open_files(wanted: int) -> None:
    """Each stream is one, and a shell may start a program with room for only 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < wanted:
            allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
