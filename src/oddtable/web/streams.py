"""Server-sent events. A stream holds no thread and no connection while it waits."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Collection, Iterable
from typing import NamedTuple

import msgspec
from django.http import HttpRequest

from oddtable.errors import NotYours
from oddtable.table.seats import ONLOOKER
from oddtable.table.views import EntryView, entry_view
from oddtable.web import keys, outages, rows, store
from oddtable.web.gallery import Gallery, Glance
from oddtable.web.hub import HUB, Saved
from oddtable.web.models import digest
from oddtable.web.pages import screen
from oddtable.web.pages.fragments import Fragment, drawing_from
from oddtable.web.pages.stream import PANES, render_panels
from oddtable.web.protocol import bearer_key, bearer_seat, read_seq

KEEP_ALIVE_SECONDS = 15
RETRY_SECONDS = 1
# JSON allows these as they are, but some clients take them for the end of a line.
_LINE_BREAKS = "\x85\u2028\u2029"


class News(NamedTuple):
    text: str
    more: bool = False  # ask again without waiting


class Feed(ABC):
    """One connection's state. Making it checks the request, and may raise a refusal."""

    @abstractmethod
    def messages(self) -> AsyncGenerator[str, None]: ...


class Stream(Feed):
    """Follows a table for one seat."""

    greeting = ": open\n\n"
    heartbeat = ": still here\n\n"
    farewell = ""  # said when the key stops opening the seat

    def __init__(self, table_id: str, key: str) -> None:
        self._table_id, self._key, self._digest = table_id, key, digest(key)

    async def messages(self) -> AsyncGenerator[str, None]:
        gallery = Gallery.of(self._table_id)
        with HUB.listen(self._table_id) as bell:
            yield self.greeting
            spoke = time.monotonic()  # news for other seats must not put off the heartbeat
            while not HUB.closed:
                try:
                    news = await self._next(gallery, bell.answer())
                except outages.OUTAGES as error:
                    outages.report(error)
                    yield ": waiting for the database\n\n"
                    await _rings(bell, RETRY_SECONDS)
                    continue
                if news is None:
                    yield self.farewell
                    return
                yield news.text
                spoke = time.monotonic() if news.text else spoke
                news = News("", news.more)  # or each waiting stream would hold its last page
                while not (
                    news.more or await _rings(bell, spoke + KEEP_ALIVE_SECONDS - time.monotonic())
                ):
                    yield self.heartbeat
                    spoke = time.monotonic()

    async def _next(self, gallery: Gallery, saved: Saved | None) -> News | None:
        """None once the key has stopped opening the seat."""
        return await gallery.look(self._look, saved)

    def _look(self, glance: Glance) -> News | None:
        if (seat := self._seat(glance.seats)) is None:
            return None
        try:
            return self._news(glance, seat)
        except (KeyError, store.NoSuchTable):
            if self._seat(rows.seats(self._table_id)):
                raise
            return None  # the seat or the table went while its view was being built

    def _seat(self, seats: dict[str, str]) -> str | None:
        return seats.get(self._digest)

    @abstractmethod
    def _news(self, glance: Glance, seat: str) -> News:
        """What this connection has yet to be sent."""


class EntryStream(Stream):
    """The API's events: each entry that the seat may see."""

    def __init__(self, request: HttpRequest, table_id: str) -> None:
        super().__init__(table_id, bearer_key(request))
        bearer_seat(request, table_id)
        if last := request.headers.get("Last-Event-ID"):
            self._seq = read_seq(last, "Last-Event-ID")
        elif "after" in request.GET:
            self._seq = read_seq(request.GET.get("after", ""), "after")
        else:
            self._seq = store.load(table_id).seq

    async def _next(self, gallery: Gallery, saved: Saved | None) -> News | None:
        if not saved or saved.done.entries[0].seq != self._seq + 1:
            return await super()._next(gallery, None)
        if (seat := self._seat(saved.seats)) is None:
            return None
        self._seq = saved.done.table.seq
        return News(_events(filter(None, (entry_view(e, seat) for e in saved.done.entries))))

    def _news(self, glance: Glance, seat: str) -> News:
        page = store.page_from(glance.entries_after, seat, self._seq)
        self._seq = page.read_to
        return News(_events(page.entries), page.more)


class PanelStream(Stream):
    """The pages' own: every panel at first, and then those that changed.

    A stale key is let in to hear the farewell: its page may have slept through the first.
    """

    greeting = "retry: 1000\n\n"
    heartbeat = "event: beat\ndata: {}\n\n"  # a script never hears a comment
    farewell = "event: gone\ndata: {}\n\n"

    def __init__(self, table_id: str, key: str) -> None:
        super().__init__(table_id, key)
        self._sent: dict[str, int] = {}  # hashes, since the panels would fill the memory
        self._held: Collection[str] = ()  # the numbers of the fragments that the page has
        self._kept: list[Fragment] = []

    def _news(self, glance: Glance, seat: str) -> News:
        with drawing_from(glance.fragments) as used:
            now = self._panels(glance, seat)
        sent, self._sent, self._kept = self._sent, {id: hash(now[id]) for id in now}, used
        if not (changed := {id: now[id] for id in now if sent.get(id) != self._sent[id]}):
            return News("")
        needed = glance.fragments.needed_by(now.values())
        new = {number: e.text.decode() for number, e in needed.items() if number not in self._held}
        self._held = set(needed)
        update = {"panels": changed, "fragments": new}
        return News(message(f"id: {glance.table.seq}\nevent: panels", update))

    @abstractmethod
    def _panels(self, glance: Glance, seat: str) -> dict[str, str]:
        """Each panel's HTML as it is now, by its id."""


class SeatStream(PanelStream):
    """A page names the panes that are in sight, and opens another stream when they change."""

    def __init__(self, request: HttpRequest, table_id: str) -> None:
        if not (key := request.COOKIES.get(keys.seat_cookie_name(table_id))):
            raise NotYours("You have no seat at this table.")
        super().__init__(table_id, key)
        in_sight = request.GET.get("panes", ",".join(PANES)).split(",")
        self._panes = [each for each in PANES if each in in_sight]

    def _panels(self, glance: Glance, seat: str) -> dict[str, str]:
        return render_panels(glance.table, glance.view(seat), glance.stories, self._panes)


class ScreenStream(PanelStream):
    """It reads no cookie, so it shows no more on the GM's laptop than on a TV."""

    def __init__(self, request: HttpRequest, table_id: str, key: str) -> None:
        super().__init__(table_id, key)

    def _seat(self, seats: dict[str, str]) -> str | None:
        return ONLOOKER if keys.is_screen_key(self._table_id, self._key) else None

    def _panels(self, glance: Glance, seat: str) -> dict[str, str]:
        return screen.panels(self._table_id)


ROUTES: dict[re.Pattern[str], Callable[..., Stream]] = {
    re.compile(r"/api/tables/([\w-]+)/events", re.ASCII): EntryStream,
    re.compile(r"/t/([\w-]+)/stream", re.ASCII): SeatStream,
    re.compile(r"/t/([\w-]+)/screen/([\w-]+)/stream", re.ASCII): ScreenStream,
}


def message(heading: str, data: object) -> str:
    # The hook turns subclasses of str, such as rendered markup, into plain text.
    text = msgspec.json.encode(data, enc_hook=str.__str__).decode()
    for each in _LINE_BREAKS:
        text = text.replace(each, f"\\u{ord(each):04x}")
    return f"{heading}\ndata: {text}\n\n"


def _events(entries: Iterable[EntryView]) -> str:
    return "".join(message(f"id: {each.seq}", each) for each in entries)


async def _rings(bell: asyncio.Event, within: float) -> bool:
    try:
        async with asyncio.timeout(within):
            return await bell.wait()
    except TimeoutError:
        return False
