"""The least that a live table could do: put a request on disk, and pass it to the table's streams.

It has oddtable's HTTP server and SQLite settings, and no rules, keys or views.
"""

import argparse
import asyncio
import socket
import sqlite3
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import uvicorn


class Relay:
    def __init__(self, data):
        data.mkdir(exist_ok=True)
        self.database = sqlite3.connect(data / "relay.sqlite3", check_same_thread=False)
        self.database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            "CREATE TABLE log (seq INTEGER PRIMARY KEY, at TEXT, data BLOB)"
        )
        self.writer, self.viewers = ThreadPoolExecutor(1), defaultdict(set)

    def write(self, table, body):
        with self.database:
            return self.database.execute(
                "INSERT INTO log VALUES (NULL, ?, ?)", (table, body)
            ).lastrowid

    async def __call__(self, scope, receive, send):
        viewers = self.viewers[table := scope["path"].split("/")[3]]
        body = (await receive())["body"]
        if scope["method"] == "POST":
            seq = await asyncio.get_running_loop().run_in_executor(
                self.writer, self.write, table, body
            )
            answer = b'{"seq":%d}' % seq
            length = [(b"content-length", b"%d" % len(answer))]
            await send({"type": "http.response.start", "status": 200, "headers": length})
            await send({"type": "http.response.body", "body": answer})
            for viewer in viewers:
                await viewer(_part(b"id: %d\ndata: %s\n\n" % (seq, body)))
        else:
            await send({"type": "http.response.start", "status": 200})
            await send(_part(b": open\n\n"))
            viewers.add(send)
            await receive()
            viewers.remove(send)


def _part(body):
    return {"type": "http.response.body", "body": body, "more_body": True}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--data", type=Path)
    relay = Relay(parser.parse_known_args()[0].data)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]} Ctrl-C stops.", flush=True)
    config = uvicorn.Config(
        relay, http="h11", lifespan="off", log_level="error", timeout_keep_alive=75
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
