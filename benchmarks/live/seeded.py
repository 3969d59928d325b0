"""`oddtable`, with the dice of `evenings`. Its workers import this again, and get them too."""

from benchmarks.live.evenings import luck
from oddtable import cli
from oddtable.table import door

_act = door.act
door.act = lambda table, *args, **named: _act(table, *args, **named, **luck(table))

if __name__ == "__main__":
    cli.main()
