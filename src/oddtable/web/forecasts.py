"""Streams a forecast's figures as they firm up. Other processes play the fights.

The server keeps nothing about a forecast: it lasts as long as its stream, so leaving cancels it.
"""

import asyncio
import re
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import BrokenExecutor
from time import monotonic

from django.http import HttpRequest

from oddtable.analysis.forecast import studies
from oddtable.analysis.forecast.crew import Crew, cores
from oddtable.analysis.forecast.studies import Progress, Trial
from oddtable.engine.audience import GM
from oddtable.errors import NotYours
from oddtable.web import keys, store
from oddtable.web.database import Threads
from oddtable.web.hub import HUB
from oddtable.web.limits import FORECAST_SECONDS, FORECASTS_AT_ONCE
from oddtable.web.pages import forecast
from oddtable.web.streams import Feed, message

REDRAW_SECONDS = 0.25
IDLE_SECONDS = 120  # after which the processes are let go, and their memory with them

_CREW = Crew(min(cores(), 4), aloof=True)
_THREADS = Threads("forecast", FORECASTS_AT_ONCE + 1)
_running: dict[str, "ForecastStream"] = {}  # by table


class ForecastStream(Feed):
    _idle: asyncio.TimerHandle | None = None

    def __init__(self, request: HttpRequest, table_id: str) -> None:
        if keys.seat_of_cookies(request.COOKIES, table_id) != GM:
            raise NotYours("Only the GM sees forecasts.")
        self._table_id = table_id
        self._asked = forecast.ask(store.load(table_id), forecast.read_query(request.GET))

    async def messages(self) -> AsyncGenerator[str, None]:
        yield ": open\n\n"
        if self._table_id not in _running and len(_running) >= FORECASTS_AT_ONCE:
            yield _ended("The server is busy with other forecasts. Try again in a minute.")
            return
        _running[self._table_id] = self
        drawings, deadline = self._drawings(), monotonic() + FORECAST_SECONDS
        try:
            while not (reason := self._reason_to_stop(deadline)):
                if not (drawn := await _THREADS.run(next, drawings, "")):
                    break
                yield drawn
        except BrokenExecutor:
            _CREW.dismiss(wait=False)
            reason = "The process that played the fights has gone. Try again."
        finally:
            self._leave()
        yield _ended(reason)

    def _reason_to_stop(self, deadline: float) -> str:
        if HUB.closed:
            return "The server is stopping."
        if _running.get(self._table_id) is not self:
            return "Stopped, as another forecast was started at this table."
        if monotonic() > deadline:
            return f"Stopped after {FORECAST_SECONDS} seconds. The margins say how firm it is."
        return ""

    def _leave(self) -> None:
        if _running.get(self._table_id) is self:
            del _running[self._table_id]
        if ForecastStream._idle:
            ForecastStream._idle.cancel()
        loop = asyncio.get_running_loop()
        ForecastStream._idle = loop.call_later(IDLE_SECONDS, _rest)

    def _drawings(self) -> Iterator[str]:
        drawn_at = 0.0
        for progress in self._study():
            if progress.done == 1 or monotonic() - drawn_at > REDRAW_SECONDS:
                html, drawn_at = forecast.figures(self._asked, progress), monotonic()
                yield message("event: figures", {"html": html, "done": progress.done})

    def _study(self) -> Iterator[Progress]:
        asked, fights = self._asked, self._asked.query.fights
        match asked.query.study:
            case "what-if":
                return studies.what_if(asked.matchup, asked.kind, asked.seed, fights, _CREW)
            case "fair":
                matchup, kind = asked.matchup, asked.kind
                return studies.fair_fight(matchup, kind, asked.risk, asked.seed, fights, _CREW)
        so_far = studies.forecast(asked.matchup, asked.seed, fights, _CREW)
        return (Progress(each.fights / fights, [Trial(0, each)]) for each in so_far)


ROUTES = {re.compile(r"/t/([\w-]+)/forecast/stream", re.ASCII): ForecastStream}


def _rest() -> None:
    if not _running:
        _CREW.dismiss(wait=False)


def _ended(reason: str) -> str:
    return message("event: ended", reason)
