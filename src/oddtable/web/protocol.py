"""What the API's routes share: bearer keys, JSON bodies, and refusals as statuses."""

from typing import TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse

from oddtable.errors import BadInput, Forbidden, NotYours, Refusal
from oddtable.web import keys
from oddtable.web.guests import OverQuota
from oddtable.web.limits import DEEPEST_BODY
from oddtable.web.models import NoSuchTable, StoredTable
from oddtable.web.outages import DiskFull, Unavailable
from oddtable.web.traffic import TooMany

T = TypeVar("T")
LONGEST_SEQ = 18  # digits that fit a database's integer


class NoKey(Refusal):
    def __init__(self) -> None:
        super().__init__("This needs a key. Send it in the header 'Authorization: Bearer KEY'.")


_STATUSES = {
    BadInput: 400,
    NoKey: 401,
    NotYours: 403,
    NoSuchTable: 404,
    OverQuota: 429,
    TooMany: 429,
    Unavailable: 503,
    DiskFull: 507,
}


def answer(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), "application/json", status)


def error(message: str, status: int, **more: object) -> HttpResponse:
    return answer({"error": message, **more}, status)


def refuse(refusal: Refusal) -> HttpResponse:
    if isinstance(refusal, Forbidden):
        breaches = [each._asdict() for each in refusal.breaches]
        return error(str(refusal), 409, rule=refusal.rule, allowable=True, breaches=breaches)
    status = next((code for kind, code in _STATUSES.items() if isinstance(refusal, kind)), 409)
    response = error(str(refusal), status)
    if isinstance(refusal, NoKey):
        response["WWW-Authenticate"] = "Bearer"
    elif isinstance(refusal, Unavailable | TooMany):
        response["Retry-After"] = "1"
    return response


def wrong_method(*allowed: str) -> HttpResponse:
    response = error(f"This address takes only {' or '.join(allowed)}.", 405)
    response["Allow"] = ", ".join(allowed)
    return response


def bearer_key(request: HttpRequest) -> str:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise NoKey
    # Headers are read as Latin-1, and a host key that someone chose may be any text.
    return key.encode("latin-1").decode(errors="replace").strip()


def bearer_seat(request: HttpRequest, table_id: str) -> str:
    if seat := keys.seat_for(table_id, bearer_key(request)):
        return seat
    StoredTable.find(table_id)
    raise NotYours("That key opens no seat at this table.")


def read_body(request: HttpRequest, shape: type[T]) -> T:
    try:
        body = msgspec.json.decode(request.body)
        _check_depth(body, DEEPEST_BODY)
        return msgspec.convert(body, shape)
    except msgspec.ValidationError as problem:
        raise BadInput(f"The body is not as expected: {str(problem)[:200]}.") from None
    except (msgspec.DecodeError, UnicodeError) as problem:
        raise BadInput(f"The body is not valid JSON in UTF-8: {problem}.") from None
    except RecursionError:
        raise BadInput(f"The body may be nested {DEEPEST_BODY} deep at most.") from None


def read_seq(text: str, name: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= LONGEST_SEQ):
        raise BadInput(f"{name} must be the seq of an entry, or 0, not {text[:30]!r}.")
    return int(text)


def _check_depth(value: object, room: int) -> None:
    """What is stored must load again, however deep in the stack that happens."""
    if isinstance(value, dict | list):
        if not room:
            raise RecursionError
        for part in value.values() if isinstance(value, dict) else value:
            _check_depth(part, room - 1)
