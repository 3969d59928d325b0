"""A deleted table is only shut: its log, seats and keys wait, in case that is taken back."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from oddtable.errors import NotNow
from oddtable.web.database import writing
from oddtable.web.hub import wake
from oddtable.web.limits import DAYS_TO_TAKE_BACK
from oddtable.web.models import NoSuchTable, StoredTable

_GRACE = timedelta(days=DAYS_TO_TAKE_BACK)


class Found(NamedTuple):
    id: str
    name: str
    game: str
    deleted: datetime | None

    @property
    def kept_until(self) -> datetime:
        return (self.deleted or timezone.now()) + _GRACE


def find(table_id: str) -> Found:
    """Deleted or not. Its data is not read, so a damaged table can be deleted too."""
    if row := StoredTable.objects.filter(id=table_id).values_list(*Found._fields).first():
        return Found(*row)
    raise NoSuchTable


def deleted_tables() -> list[Found]:
    """The latest first."""
    rows = StoredTable.objects.exclude(deleted=None).order_by("-deleted")
    return [Found(*row) for row in rows.values_list(*Found._fields)]


def delete(table_id: str) -> None:
    with writing():
        StoredTable.objects.filter(id=table_id, deleted=None).update(deleted=timezone.now())
        wake(table_id)


def bring_back(table_id: str) -> None:
    with writing():
        if not StoredTable.objects.filter(id=table_id).update(deleted=None):
            raise NoSuchTable


def erase(table_id: str) -> None:
    if not _erase(table_id, deleted_by=timezone.now()):
        raise NotNow("Only a table that has been deleted can be erased.")


def erase_expired() -> None:
    long_ago = timezone.now() - _GRACE
    for table_id in StoredTable.objects.filter(deleted__lte=long_ago).values_list("id", flat=True):
        _erase(table_id, deleted_by=long_ago)


def _erase(table_id: str, deleted_by: datetime) -> bool:
    with writing():
        rows = StoredTable.objects.select_for_update().only("id")
        if row := rows.filter(id=table_id, deleted__lte=deleted_by).first():
            row.delete()
        return row is not None
