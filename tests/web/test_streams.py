import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, aclosing
from itertools import islice

from django.test import RequestFactory
from markupsafe import Markup

from tests.api import refused, texts


def test_events_start_from_now_and_are_the_logs_entries(table):
    table.gm.act("note.add", text="Before")
    with table.gm.events() as events:
        table.gm.act("note.add", text="One\n\ndata: two\u2028Żółć 🎲")
        event = next(events)
    assert event == {"id": "2", "data": table.gm.log(after=1)["entries"][0]}
    assert texts([event["data"]]) == ["One\n\ndata: two\u2028Żółć 🎲"]


def test_events_resume_after_the_last_one_seen(table):
    for text in "abc":
        table.gm.act("note.add", text=text)
    with table.gm.events("?after=0") as events:
        assert next(events)["id"] == "1"
    with table.gm.events("?after=0", Last_Event_ID="2") as events:
        table.gm.act("note.add", text="d")
        assert [event["id"] for event in islice(events, 2)] == ["3", "4"]


def test_a_players_events_skip_secrets(table):
    with table.join("Ada").events() as events:
        table.gm.act("note.add", text="The bell is a mimic", secret=True)
        table.gm.act("note.add", text="A bell hangs here")
        assert texts([next(events)["data"]]) == ["A bell hangs here"]


def test_more_streams_than_threads_all_hear(table):
    with ExitStack() as stack:
        streams = [stack.enter_context(table.gm.events()) for _ in range(30)]
        table.gm.act("note.add", text="All of you")
        assert [next(events)["id"] for events in streams] == ["1"] * 30


def test_streams_end_when_their_seat_is_removed(table):
    ada = table.join("Ada")
    with ada.events() as events, ada.panels() as panels:
        assert next(panels)["event"] == "panels"
        table.gm.act("seat.remove", seat=ada.id)
        assert list(events) == []
        assert [event["event"] for event in panels] == ["gone"]
    with ada.panels() as panels:
        assert [event["event"] for event in panels] == ["gone"]


def test_the_pages_stream_needs_a_cookie(http, table):
    assert "no seat" in refused(http.get(f"/t/{table.id}/stream"), 403)


def test_the_pages_stream_sends_what_changed_until_the_seat_moves(store, keys, monkeypatch):
    from oddtable.web import streams
    from oddtable.web.database import REQUEST_THREADS
    from oddtable.web.hub import Hub

    def panels(table, view, stories, panes):
        return {"who": Markup(f"<p>{view.you.id}</p>"), "join": keys.join_key(id)}

    monkeypatch.setattr(streams, "render_panels", panels)
    monkeypatch.setattr(streams, "KEEP_ALIVE_SECONDS", 0.01)
    monkeypatch.setattr(streams, "HUB", Hub())
    monkeypatch.setattr("oddtable.web.hub.HUB", streams.HUB)
    id, gm_key, join_key = store.create_table("haunted-matter", "A")
    request = RequestFactory().get("/", headers={"Cookie": f"seat-{id}={gm_key}"})

    def update(panels):
        return f'id: 0\nevent: panels\ndata: {{"panels":{{{panels}}},"fragments":{{}}}}\n\n'

    async def watch():
        async with aclosing(streams.SeatStream(request, id).messages()) as messages:
            assert [await anext(messages) for _ in range(3)] == [
                "retry: 1000\n\n",
                update(f'"who":"<p>gm</p>","join":"{join_key}"'),
                "event: beat\ndata: {}\n\n",
            ]
            new = await REQUEST_THREADS.run(keys.replace_join_key, id)
            assert await anext(messages) == update(f'"join":"{new}"')
            await REQUEST_THREADS.run(store.wake, id)
            assert await anext(messages) == ""
            await REQUEST_THREADS.run(lambda: keys.redeem(id, keys.move_seat(id, "gm")))
            assert await anext(messages) == "event: gone\ndata: {}\n\n"
            assert await anext(messages, None) is None

    # On a thread, since an open Playwright leaves an event loop on this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, watch()).result()
