"""Server-sent events. A stream holds no thread and no connection while it waits."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable
from typing import NamedTuple

import msgspec
from django.http import HttpRequest

from oddtable.errors import NotYours
from oddtable.table.seats import ONLOOKER
from oddtable.web import keys, outages, rows, store
from oddtable.web.gallery import Gallery, Glance
from oddtable.web.hub import HUB
from oddtable.web.models import digest
from oddtable.web.pages import screen
from oddtable.web.pages.fragments import Fragment, drawing_from
from oddtable.web.pages.stream import render_panels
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
        self._table_id, self._key = table_id, key

    async def messages(self) -> AsyncGenerator[str, None]:
        gallery = Gallery.of(self._table_id)
        with HUB.listen(self._table_id) as bell:
            yield self.greeting
            spoke = time.monotonic()  # news for other seats must not put off the heartbeat
            while not HUB.closed:
                bell.clear()
                try:
                    news = await gallery.look(self._look)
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
        return seats.get(digest(self._key))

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

    def _news(self, glance: Glance, seat: str) -> News:
        page = store.page_from(glance.entries_after, seat, self._seq)
        self._seq = page.read_to
        return News("".join(message(f"id: {each.seq}", each) for each in page.entries), page.more)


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
        self._kept: list[Fragment] = []

    def _news(self, glance: Glance, seat: str) -> News:
        with drawing_from(glance.fragments) as used:
            now = self._panels(glance, seat)
        changed = {id: html for id, html in now.items() if self._sent.get(id) != hash(html)}
        self._sent, self._kept = {id: hash(html) for id, html in now.items()}, used
        return News(message(f"id: {glance.table.seq}\nevent: panels", changed) if changed else "")

    @abstractmethod
    def _panels(self, glance: Glance, seat: str) -> dict[str, str]:
        """Each panel's HTML as it is now, by its id."""


class SeatStream(PanelStream):
    def __init__(self, request: HttpRequest, table_id: str) -> None:
        if not (key := request.COOKIES.get(keys.seat_cookie_name(table_id))):
            raise NotYours("You have no seat at this table.")
        super().__init__(table_id, key)

    def _panels(self, glance: Glance, seat: str) -> dict[str, str]:
        return render_panels(glance.table, glance.story, seat)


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


async def _rings(bell: asyncio.Event, within: float) -> bool:
    try:
        async with asyncio.timeout(within):
            return await bell.wait()
    except TimeoutError:
        return False
