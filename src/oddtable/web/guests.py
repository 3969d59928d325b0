"""Tables started by people who are not the host, where the host allows that."""

from datetime import timedelta
from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from oddtable.errors import Refusal
from oddtable.web import postgres, store
from oddtable.web.database import writing
from oddtable.web.limits import GUEST_TABLES_A_DAY
from oddtable.web.models import StoredTable


class OverQuota(Refusal):
    """The guest, or all the guests together, have had their share."""


def are_welcome() -> bool:
    return bool(settings.GUEST_TABLES)


def create_table(game: str, name: object, address: str) -> store.NewTable:
    """Deleted tables count until they are erased, since they still take room."""
    guest, now = _guest_at(address), timezone.now()
    with writing():
        if postgres.in_use():
            postgres.ask("pg_advisory_xact_lock(%s)", postgres.Lock.QUOTA.value)
        started = StoredTable.objects.exclude(guest=None)
        if started.count() >= settings.GUEST_TABLES:
            raise OverQuota("This server has no room for another table. Ask its host for one.")
        today = started.filter(guest=guest, started__gt=now - timedelta(days=1))
        if today.count() >= GUEST_TABLES_A_DAY:
            raise OverQuota(
                f"{GUEST_TABLES_A_DAY} tables have been started from your network in a day,"
                " which is the most allowed. Try again tomorrow."
            )
        table = store.create_table(game, name)
        StoredTable.objects.filter(id=table.id).update(guest=guest, started=now)
    return table


def _guest_at(address: str) -> str:
    """Signed, so that no address is stored."""
    try:
        ip = ip_address(address)
        if isinstance(ip, IPv6Address):  # one home has a whole /64
            address = str(ip.ipv4_mapped or int(ip) >> 64)
    except ValueError:
        address = ""
    return salted_hmac("guest", address, algorithm="sha256").hexdigest()
