"""What a server and its workers have used. It reads /proc, and so needs Linux."""

import os
from pathlib import Path
from time import perf_counter


def family(pid):
    children = (
        int(child)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    )
    return [pid, *(each for child in children for each in family(child))]


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000


class Usage:
    """Processor time within a `with` block, and the most memory up to its end."""

    def __init__(self, pid):
        self._pid = pid

    def __enter__(self):
        self._pids = family(self._pid)
        self._cpu, self._began = sum(map(cpu_seconds, self._pids)), perf_counter()

    def __exit__(self, *_):
        self.seconds = perf_counter() - self._began
        self.cpu = sum(map(cpu_seconds, self._pids)) - self._cpu
        self.megabytes = sum(map(peak_megabytes, self._pids))
