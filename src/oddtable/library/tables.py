"""A table in memory. It goes through the same door as the server, and hands out only copies."""

from collections.abc import Mapping
from os import PathLike
from random import Random, SystemRandom
from typing import Any, Self, final

from oddtable.dice.sources import RandomDice
from oddtable.engine.audience import GM
from oddtable.errors import NotYours, unknown
from oddtable.exchange import tables
from oddtable.library.given import as_json, contents, of_type, seed_of
from oddtable.table import door, formats, menu, records, views
from oddtable.table.formats import plain
from oddtable.table.log import MemoryLog


@final
class Table:
    """A new table for one of the games. With a `seed`, the same actions roll the same dice."""

    def __init__(self, game: str, /, *, name: str = "A table", seed: int | None = None) -> None:
        self._record = door.new_table(of_type(str, game, "the game"), name)
        self._log = MemoryLog()
        self._dice = RandomDice(seed_of(seed))
        self._whims = SystemRandom() if seed is None else Random(f"whims {seed}")

    @classmethod
    def load(cls, file: bytes | str | PathLike[str], /, *, seed: int | None = None) -> Self:
        """An exported table, from its bytes or its path."""
        data = file if isinstance(file, bytes) else contents(file, tables.LARGEST)
        record, log = tables.read_table(data)
        table = cls(record.game, seed=seed)
        table._record = record
        table._log = MemoryLog([formats.load(each.data, records.Entry) for each in log])
        return table

    @property
    def gm(self) -> "Seat":
        return Seat(self, GM)

    def join(self, name: str, /) -> "Seat":
        """Seat a new player."""
        done = door.join(self._record, name)
        self._keep(done)
        return Seat(self, done.entries[0].seat)

    def seat(self, id: str, /) -> "Seat":
        """One that is there already, by its id among a view's `seats`."""
        if id not in self._record.seats:
            raise unknown("seat", id, self._record.seats)
        return Seat(self, id)

    def export(self) -> bytes:
        """The file that `load` and a server's import read. It holds every secret."""
        return tables.write_table(self._record, map(formats.dump, self._log.entries))

    def __repr__(self) -> str:
        return f"<oddtable.Table {self._record.name!r} of {self._record.game}>"

    def _keep(self, done: door.Done) -> None:
        self._record = done.table
        self._log.entries += done.entries


@final
class Seat:
    """The GM's place at a `Table`, or a player's. It sees and does only what that seat may."""

    def __init__(self, table: Table, id: str, /) -> None:
        self._table, self._id = table, id

    @property
    def id(self) -> str:
        return self._id

    def act(
        self, action: str, args: Mapping[str, object] | None = None, /, *, insist: bool = False
    ) -> dict[str, int]:
        """Take an action. `insist` overrules a rule for the GM, and asks the GM for a player."""
        table = self._table
        done = door.act(
            table._record,
            table._log,
            self._id,
            of_type(str, action, "the action"),
            as_json(args, "args"),
            insist=of_type(bool, insist, "insist"),
            dice=table._dice,
            whims=table._whims,
        )
        table._keep(done)
        return {"seq": done.entries[-1].seq, "action": done.entries[0].action}

    def view(self) -> dict[str, Any]:
        """The table as this seat sees it now."""
        return dict(plain(views.table_view(self._seated(), self._id)))

    def log(self, *, after: int = 0) -> list[dict[str, Any]]:
        """The entries that this seat may see, oldest first, whose `seq` is above `after`."""
        self._seated()
        entries = self._table._log.since(of_type(int, after, "after") + 1)
        return [plain(view) for each in entries if (view := views.entry_view(each, self._id))]

    def actions(self) -> list[dict[str, Any]]:
        """The actions open to this seat now, with their arguments."""
        return list(plain(menu.actions_view(self._seated(), self._id)))

    def describe(self, action: str, args: Mapping[str, object] | None = None, /) -> dict[str, Any]:
        """One of `actions`, with the options that follow from the `args` chosen so far."""
        chosen = as_json(args, "args")
        return dict(plain(menu.action_view(self._seated(), self._id, action, chosen)))

    def __repr__(self) -> str:
        return f"<oddtable.Seat {self._id!r}>"

    def _seated(self) -> records.Table:
        if self._id not in self._table._record.seats:
            raise NotYours("You no longer have a seat at this table.")
        return self._table._record
