"""Sends actions on a schedule, whether or not the server keeps up, and notes when each is seen.

It speaks just enough HTTP, and parses no event, so that it leaves the processor to the server.
"""

import asyncio
import gc
import json
import re
from bisect import bisect_left
from contextlib import ExitStack
from random import Random
from time import perf_counter
from typing import NamedTuple

from oddtable.engine.audience import GM
from oddtable.table.views import entry_view

RELAY, EVENTS, PANELS = "relay", "events", "panels"
PATIENCE = 60  # seconds after the last answer, before a delivery counts as lost
_CSRF = "c" * 32
_ID = re.compile(rb"^id: (\d+)$", re.MULTILINE)


class Sent(NamedTuple):
    due: float  # latency counts from here, even if the table's last request held this one up
    first: int  # the seqs of its entries
    last: int
    heard: dict[str, list[int]]  # by seat: the entries that it may see


class Outcome(NamedTuple):
    seconds: list[float]  # from each action to its last viewer, sorted
    deliveries: int
    faults: int  # deliveries lost, doubled, out of order, or made to the wrong seat
    bytes: int

    def percentile(self, share):
        return self.seconds[min(len(self.seconds) - 1, int(share * len(self.seconds)))]


class Viewer(asyncio.Protocol):
    """Notes each event's id at the moment when its last byte arrives."""

    def __init__(self):
        self.ids, self.times, self.bytes = [], [], 0
        self._open, self._news, self._unread = False, asyncio.Event(), b""

    def data_received(self, data):
        now = perf_counter()
        self.bytes += len(data)
        whole, _, self._unread = (self._unread + data).rpartition(b"\n\n")
        for id in _ID.findall(whole):
            self.ids.append(int(id))
            self.times.append(now)
        self._open |= bool(self.ids) or b": open" in whole
        self._news.set()

    async def reach(self, seq):
        """Until it has seen this entry; with 0, until it is open."""
        async with asyncio.timeout(PATIENCE):
            while not self._open or max(self.ids[-1:], default=0) < seq:
                self._news.clear()
                await self._news.wait()


class Party:
    """One table's viewers, and one connection for its requests."""

    def __init__(self, table, kind):
        self.table, self.kind = table, kind
        self.viewers = {seat: Viewer() for seat in table.keys}
        self.sent = []

    async def arrive(self, port, closing):
        for seat, viewer in self.viewers.items():
            transport, _ = await asyncio.get_running_loop().create_connection(
                lambda viewer=viewer: viewer, "127.0.0.1", port
            )
            closing.callback(transport.close)
            transport.write(self._request(seat))
            await viewer.reach(0)
            viewer.ids, viewer.times, viewer.bytes = [], [], 0
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
        closing.callback(self._writer.close)

    async def play(self, times, in_step):
        for number, (due, step) in enumerate(zip(times, self.table.script, strict=False)):
            body = {
                "id": str(number),
                "action": step.action,
                "args": step.args,
                "insist": step.insist,
            }
            await asyncio.sleep(max(0, due - perf_counter()))
            self._writer.write(self._request(step.seat, json.dumps(body)))
            head = await self._reader.readuntil(b"\r\n\r\n")
            answer = await self._reader.readexactly(int(re.search(rb"(?i)length: (\d+)", head)[1]))
            seq = json.loads(answer).get("seq")
            if self.kind == RELAY:
                self.sent.append(Sent(due, seq, seq, {seat: [seq] for seat in self.viewers}))
            elif seq == step.entries[-1].seq:
                heard = {seat: self._heard(step, seat) for seat in self.viewers}
                self.sent.append(Sent(due, step.entries[0].seq, seq, heard))
            else:
                raise RuntimeError(f"{self.table.game} left its script at {body}: {answer}")
            if in_step:
                for seat, heard in self.sent[-1].heard.items():
                    await self.viewers[seat].reach(max(heard, default=0))

    def _heard(self, step, seat):
        views = filter(None, (entry_view(entry, seat) for entry in step.entries))
        if self.kind == PANELS:  # which need not change for an entry that tells no story
            views = (each for each in views if (each.lines or each.throws) and not each.passing)
        return [each.seq for each in views]

    def _request(self, seat, body=""):
        id, key = self.table.id, self.table.keys[seat]
        if self.kind == PANELS:
            panes = "table,stories" if seat == GM else "sheets"  # as a laptop and a phone open
            path = f"/t/{id}/act" if body else f"/t/{id}/stream?panes={panes}"
            who = f"Cookie: seat-{id}={key}; csrftoken={_CSRF}\r\nX-CSRFToken: {_CSRF}"
        else:
            path = f"/api/tables/{id}/{'actions' if body else 'events'}"
            who = f"Authorization: Bearer {key}"
        return (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{who}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        ).encode()

    def faults(self):
        found = 0
        for seat, viewer in self.viewers.items():
            owed = [seq for each in self.sent for seq in each.heard[seat]]
            found += sum(a >= b for a, b in zip(viewer.ids, viewer.ids[1:], strict=False))
            if self.kind == PANELS:  # each event shows all that came before it
                found += sum(seq > max(viewer.ids, default=0) for seq in owed)
            else:
                found += len(set(owed) ^ set(viewer.ids))
        return found

    def seconds(self):
        for sent in self.sent:
            arrivals = []
            for seat, viewer in self.viewers.items():
                at = bisect_left(viewer.ids, max(sent.heard[seat], default=sent.first))
                if at < len(viewer.ids) and (sent.heard[seat] or viewer.ids[at] <= sent.last):
                    arrivals.append(viewer.times[at])
            if arrivals:
                yield max(arrivals) - sent.due


def schedule(tables, rate, seconds):
    """When each table acts: at random, as independent tables would, and the same in every run."""
    random, times, now = Random(0), [[] for _ in range(tables)], 0
    while (now := now + random.expovariate(rate)) < seconds:
        random.choice(times).append(now)
    return times


async def run(port, tables, kind, times, measuring, in_step=False):
    """`measuring` is a context that spans the load, but not the viewers' arrival.

    With `in_step`, a table acts only once its viewers have caught up, so no stream can skip ahead.
    """
    parties = [Party(table, kind) for table in tables]
    with ExitStack() as closing:
        for party in parties:
            await party.arrive(port, closing)
        gc.collect()
        gc.disable()
        closing.callback(gc.enable)
        with measuring:
            start = perf_counter() + 0.2
            plays = zip(parties, times, strict=True)
            await asyncio.gather(
                *(party.play([start + at for at in own], in_step) for party, own in plays)
            )
            deadline = perf_counter() + PATIENCE
            await asyncio.sleep(0.5)
            while any(party.faults() for party in parties) and perf_counter() < deadline:
                await asyncio.sleep(0.5)
    viewers = [viewer for party in parties for viewer in party.viewers.values()]
    return Outcome(
        seconds=sorted(each for party in parties for each in party.seconds()),
        deliveries=sum(len(viewer.ids) for viewer in viewers),
        faults=sum(party.faults() for party in parties),
        bytes=sum(viewer.bytes for viewer in viewers),
    )
