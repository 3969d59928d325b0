"""When a server looks for cyclic garbage.

An action makes thousands of records, and frees them all without the collector's help. Left to
itself, the collector would still walk every open table now and then, which stops play for 0.1 s.
"""

import gc
import sys

# How far the heap may grow before it is looked at, in blocks of about 80 bytes.
IN_A_LULL, IN_PLAY = 50_000, 500_000


class Sweeper:
    def __init__(self) -> None:
        gc.freeze()
        gc.disable()
        self._blocks, self._requests = sys.getallocatedblocks(), 0

    def look(self, requests: int) -> None:
        """Call it each second, with the number of requests so far."""
        allowed = IN_A_LULL if requests == self._requests else IN_PLAY
        self._requests, blocks = requests, sys.getallocatedblocks()
        if blocks > self._blocks + allowed:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        self._blocks = min(self._blocks, blocks)
