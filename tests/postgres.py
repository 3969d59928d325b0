"""A throwaway PostgreSQL cluster on loopback."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import psycopg

_NAMES = (f"tables_{number}" for number in count())


def programs():
    """The folder of the server's programs, if any. Debian keeps it off the PATH."""
    found = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return next((Path(each).resolve().parent for each in found if each), None)


def _as_someone_else():
    """PostgreSQL will not run as root."""
    if os.geteuid():
        return {}
    import pwd

    users = {each.pw_name: each for each in pwd.getpwall()}
    user = users.get("postgres") or users["nobody"]
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


class Cluster:
    """Use it in a `with` block. It keeps its port across restarts."""

    def __enter__(self):
        self.password = secrets.token_hex(8)
        # Not under pytest's folder, which another user cannot enter.
        self._home, self._user = Path(tempfile.mkdtemp(prefix="oddtable-")), _as_someone_else()
        (self._home / "password").write_text(self.password)
        if self._user:
            for path in (self._home, self._home / "password"):
                os.chown(path, self._user["user"], self._user["group"])
        made = self._run(
            "initdb --pgdata=data --username=oddtable --pwfile=password --auth=scram-sha-256"
            " --encoding=UTF8 --locale=C --no-sync"
        )
        assert made.wait() == 0, self.log
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._home)

    @property
    def log(self):
        return (self._home / "log").read_text(errors="replace")

    def url(self, name):
        return f"postgresql://oddtable:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        with psycopg.connect(self.url("postgres"), autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {(name := next(_NAMES))} {options}")
        return self.url(name)

    def start(self):
        self._process = self._run(
            f"postgres -D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        )
        deadline = time.monotonic() + 60
        while True:
            try:
                return psycopg.connect(self.url("postgres")).close()
            except psycopg.OperationalError:
                assert self._process.poll() is None and time.monotonic() < deadline, self.log
                time.sleep(0.05)

    def crash(self):
        """Stop with no checkpoint, so that the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(20)

    def _run(self, command):
        program, *arguments = command.split()
        with (self._home / "log").open("ab") as log:
            return subprocess.Popen(
                [programs() / program, *arguments],
                cwd=self._home,
                stdout=log,
                stderr=log,
                **self._user,
            )
