"""The rows. A table and its entries are JSON text; other columns are there to find them by."""

from hashlib import sha256

from django.db import models

from oddtable.errors import Refusal
from oddtable.table import formats
from oddtable.table.records import Entry, Table


class NoSuchTable(Refusal):
    def __init__(self, reason: str = "There is no such table here.") -> None:
        super().__init__(reason)


class TableDeleted(NoSuchTable):
    def __init__(self) -> None:
        super().__init__(
            "This table has been deleted. Its GM or the host can bring it back from the home page."
        )


def digest(text: str) -> str:
    """Keys are random and long, so a fast hash with no salt keeps them safe."""
    return sha256(text.encode(errors="surrogatepass")).hexdigest()


class StoredTable(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    game = models.TextField()
    name = models.TextField()
    played = models.DateTimeField(auto_now=True)
    join_key = models.TextField()  # not hashed: the GM's screen shows it
    screen_link = models.PositiveIntegerField(default=0)  # how often it has been replaced
    screen_invites = models.BooleanField(default=True)  # the Big screen shows the join link
    data = models.TextField()
    deleted = models.DateTimeField(null=True)
    # For the quota, if a guest started it: their address, signed, and when.
    guest = models.CharField(max_length=64, null=True)
    started = models.DateTimeField(null=True)

    @classmethod
    def find(cls, table_id: str, *, lock: bool = False) -> "StoredTable":
        rows = cls.objects.select_for_update() if lock else cls.objects.all()
        try:
            row = rows.get(id=table_id)
        except cls.DoesNotExist:
            raise NoSuchTable from None
        if row.deleted:
            raise TableDeleted
        return row

    def read(self) -> Table:
        return formats.load(self.data, Table)


class StoredEntry(models.Model):
    table = models.ForeignKey(StoredTable, models.CASCADE, db_index=False)
    seq = models.PositiveIntegerField()
    action = models.PositiveIntegerField()
    passing = models.BooleanField()
    data = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["table", "seq"], name="entry_by_seq"),)
        indexes = (
            models.Index(fields=["table", "action", "seq"], name="entry_by_action"),
            models.Index(
                fields=["table", "seq"], condition=models.Q(passing=False), name="entry_in_story"
            ),
        )

    def read(self) -> Entry:
        return formats.load(self.data, Entry)


class Receipt(models.Model):
    """The answer that a request got, for when it is sent again."""

    table = models.ForeignKey(StoredTable, models.CASCADE, db_index=False)
    seat = models.TextField()
    request = models.CharField(max_length=64)  # a digest, since an id is any text at all
    seq = models.PositiveIntegerField()
    action = models.PositiveIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["table", "seat", "request"], name="receipt_by_request"),
        )


class SeatKey(models.Model):
    digest = models.CharField(primary_key=True, max_length=64)
    table = models.ForeignKey(StoredTable, models.CASCADE)
    seat = models.TextField()
    moving = models.BooleanField(default=False)  # opens nothing, and is traded once for a key


class ServerKey(models.Model):
    """On PostgreSQL, the keys that a lone server keeps in its data folder."""

    name = models.CharField(primary_key=True, max_length=32)
    key = models.TextField()
