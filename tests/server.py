"""A real `oddtable serve` process on loopback, for tests that go through HTTP or a browser."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

HOST_KEY = "the-host-key-of-these-tests"
MADE_UP_HOST = "table.test"
QUICK_GAME = "action-points"  # for tests that start many servers: it loads far sooner
WINDOWS = sys.platform == "win32"


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)


class Server:
    """Use it in a `with` block. It takes a free port, and keeps that port across restarts."""

    def __init__(
        self, data, *options, command=(sys.executable, "-m", "oddtable"), env=None, browser=False
    ):
        self.data = Path(data)
        self.port = 0
        self.process = None
        self._command = [*command, "serve", *options, *([] if browser else ["--no-browser"])]
        self._env = {
            **os.environ,
            "ODDTABLE_HOST_KEY": HOST_KEY,
            "ODDTABLE_ALLOWED_HOSTS": MADE_UP_HOST,
            "PYTHONIOENCODING": "utf-8",
            "PYTHONDONTWRITEBYTECODE": "",  # or every start would compile every game again
            **(env or {}),
        }
        self._stdout = self.data.with_name(self.data.name + ".stdout")
        self._stderr = self.data.with_name(self.data.name + ".stderr")
        self._stderr.write_bytes(b"")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """What the latest start printed."""
        return self._stdout.read_text(encoding="utf-8", errors="replace")

    @property
    def errors(self):
        """Everything that was logged, over all starts."""
        return self._stderr.read_text(encoding="utf-8", errors="replace")

    @property
    def host_key(self):
        return re.search(r"Host key +(.+)", self.output)[1]

    def start(self):
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        with self._stdout.open("wb") as stdout, self._stderr.open("ab") as stderr:
            self.process = subprocess.Popen(
                [*self._command, *options],
                stdout=stdout,
                stderr=stderr,
                cwd=self.data.parent,
                env=self._env,
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP if WINDOWS else 0,
            )
        deadline = time.monotonic() + 60
        while "Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.errors}")
            time.sleep(0.02)
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.output)[1])
        return self

    def stop(self):
        """Press Ctrl-C, and return the exit code."""
        self.process.send_signal(signal.CTRL_BREAK_EVENT if WINDOWS else signal.SIGINT)
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        """End it with no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()
