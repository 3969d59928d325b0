"""Who may come in, each by a key of their own: the host, a newcomer, a seat, the Big screen."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable, Mapping
from hmac import compare_digest

from django.conf import settings
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from oddtable.errors import NotNow, NotYours
from oddtable.web import rows
from oddtable.web.database import writing
from oddtable.web.folder import KEY_LENGTH, new_key
from oddtable.web.hub import wake
from oddtable.web.models import SeatKey, StoredTable, digest


def host_key() -> str:
    return str(settings.HOST_KEY)


def is_host_key(key: str) -> bool:
    return _same(key, host_key())


def join_key(table_id: str) -> str:
    return StoredTable.find(table_id).join_key


def is_join_key(table_id: str, key: str) -> bool:
    kept = _open(table_id).values_list("join_key", flat=True).first()
    return kept is not None and _same(key, kept)


def replace_join_key(table_id: str) -> str:
    """The old link stops working. Those who have joined keep their seats."""
    with writing():
        row = StoredTable.find(table_id, lock=True)
        row.join_key = new_key()
        row.save(update_fields=["join_key"])
        wake(table_id)
    return row.join_key


def screen_key(table_id: str) -> str:
    return _screen_key(table_id, StoredTable.find(table_id).screen_link)


def is_screen_key(table_id: str, key: str) -> bool:
    link = _open(table_id).values_list("screen_link", flat=True).first()
    return link is not None and _same(key, _screen_key(table_id, link))


def replace_screen_key(table_id: str) -> None:
    """The old link stops working, and screens that have it open say so."""
    with writing():
        row = StoredTable.find(table_id, lock=True)
        row.screen_link += 1
        row.save(update_fields=["screen_link"])
        wake(table_id)


def join_key_for_screen(table_id: str) -> str | None:
    """None while the GM keeps the join link off the Big screen."""
    inviting = _open(table_id).filter(screen_invites=True)
    return inviting.values_list("join_key", flat=True).first()


def let_screen_invite(table_id: str, invites: bool) -> None:
    with writing():
        StoredTable.objects.filter(id=table_id).update(screen_invites=invites)
        wake(table_id)


def seat_for(table_id: str, key: str) -> str | None:
    return rows.seat(table_id, digest(key))


def issue_key(table_id: str, seat: str) -> str:
    """One more key to a seat. Its others keep working."""
    return _issue(table_id, seat, moving=False)


def move_seat(table_id: str, seat: str) -> str:
    """A token for `redeem`, in place of any earlier one. Until then the old phone plays on."""
    with writing():
        token = _issue(table_id, seat, moving=True)
        moves = SeatKey.objects.filter(table_id=table_id, seat=seat, moving=True)
        moves.exclude(digest=digest(token)).delete()
        return token


def redeem(table_id: str, token: str) -> tuple[str, str]:
    """Trade a token for its seat and a key, which is then the seat's only one."""
    with writing():
        StoredTable.find(table_id, lock=True)
        move = SeatKey.objects.filter(digest=digest(token), table_id=table_id, moving=True).first()
        if move is None:
            raise NotYours("This link has been used or replaced. Ask the GM for a new one.")
        revoke(table_id, [move.seat])
        return move.seat, issue_key(table_id, move.seat)


def revoke(table_id: str, seats: Iterable[str]) -> None:
    with writing():
        SeatKey.objects.filter(table_id=table_id, seat__in=seats).delete()
        wake(table_id)


def seat_cookie_name(table_id: str) -> str:
    return f"seat-{table_id}"


def seat_of_cookies(cookies: Mapping[str, str], table_id: str) -> str | None:
    return seat_for(table_id, cookies.get(seat_cookie_name(table_id), ""))


def seats_of_cookies(cookies: Mapping[str, str]) -> dict[str, str]:
    """Every seat that a browser holds, by its table's id, at deleted tables too."""
    held = {digest(key) for name, key in cookies.items() if name.startswith(seat_cookie_name(""))}
    found = SeatKey.objects.filter(digest__in=held, moving=False)
    return dict(found.values_list("table_id", "seat"))


def _open(table_id: str) -> QuerySet[StoredTable]:
    return StoredTable.objects.filter(id=table_id, deleted=None)


def _issue(table_id: str, seat: str, *, moving: bool) -> str:
    key = new_key()
    with writing():
        if seat not in StoredTable.find(table_id, lock=True).read().seats:
            raise NotNow("That seat is no longer at this table.")
        SeatKey.objects.create(digest=digest(key), table_id=table_id, seat=seat, moving=moving)
    return key


def _screen_key(table_id: str, link: int) -> str:
    """Derived from the signing key, so the GM can see it again though no row holds it."""
    signed = salted_hmac("big-screen", f"{table_id}/{link}", algorithm="sha256")
    return urlsafe_b64encode(signed.digest()).decode()[:KEY_LENGTH]


def _same(given: str, kept: str) -> bool:
    return compare_digest(digest(given), digest(kept))
