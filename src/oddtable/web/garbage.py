"""When a server looks for cyclic garbage.

An action makes thousands of records, and frees nearly all without the collector's help. Left to
itself, the collector waits long and then walks every open table, which stops play for 0.1 s.
"""

import gc
import sys

_NEVER = 2**30
# How much the heap may grow before all of it is looked at.
_IN_A_LULL, _IN_PLAY = 1.1, 2


class Sweeper:
    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(20_000, _NEVER, _NEVER)
        self._blocks, self._requests = sys.getallocatedblocks(), 0

    def sweep_lightly(self) -> None:
        """Often, so that there is little to look at."""
        gc.collect(0)

    def sweep_if_grown(self, requests: int) -> None:
        """Call it each second, with the number of requests so far."""
        growth = _IN_A_LULL if requests == self._requests else _IN_PLAY
        self._requests = requests
        if sys.getallocatedblocks() > growth * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
