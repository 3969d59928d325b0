"""A server behind an HTTPS proxy, open to guests; and deleting its tables."""

import re
from datetime import timedelta

import pytest
from django.test import override_settings
from django.utils import timezone

from oddtable.errors import BadInput, NotNow
from oddtable.web import addresses
from tests import api
from tests.server import HOST_KEY, Server

PUBLIC = "https://tables.test:8443"
TOKEN = "a" * 32
HOST = f"host={HOST_KEY}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = ("--public-url", "https://Tables.test:8443/", "--guest-tables", "99")
    with Server(tmp_path_factory.mktemp("public") / "data", *options) as running:
        yield running
    assert running.errors == ""


def browse(http, path, cookie="", form=None, address="192.0.2.1", origin=PUBLIC):
    """As a proxy on this machine passes a browser's request on."""
    headers = {
        "Host": "tables.test",
        "Origin": origin,
        "X-Forwarded-For": address,
        "Cookie": f"csrftoken={TOKEN}; {cookie}".strip(),
    }
    if form is None:
        return http.get(path, headers=headers)
    return http.post(path, headers=headers, data=form | {"csrfmiddlewaretoken": TOKEN})


def cookie_of(seat):
    return f"seat-{seat.table.id}={seat.key}"


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("HTTPS://Tables.Example.org:443/", "https://tables.example.org"),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000"),
        ("https://żółć.example", "https://xn--kda4b0koi.example"),
    ],
)
def test_a_public_url_is_written_as_browsers_write_it(given, written):
    assert addresses.origin(given) == written


@pytest.mark.parametrize(
    "url",
    ["a.example", "ftp://a", "https://", "https://a/b", "https://a:x", "https://u@a", "http://a b"],
)
def test_anything_but_an_origin_is_refused(url):
    with pytest.raises(BadInput, match="--public-url"):
        addresses.origin(url)


def test_links_use_the_public_url_and_cookies_keep_to_https(server, http, table):
    assert f"{PUBLIC}/host/{HOST_KEY}\n" in server.output
    seats = browse(http, f"/t/{table.id}/seats", cookie_of(table.gm))
    assert f"{PUBLIC}/t/{table.id}/join/{table.join_key}" in seats.text
    link = f"/t/{table.id}/join/{table.join_key}"
    assert browse(http, link, form={"name": "Eve"}, origin="https://other.test").status_code == 403
    for response in (browse(http, link), browse(http, link, form={"name": "Ada"})):
        assert "; Secure" in response.headers["Set-Cookie"]
    assert [seat["name"] for seat in table.gm.view()["seats"]] == ["GM", "Ada"]


def test_a_guest_starts_a_few_tables_a_day_and_sees_only_their_own(http, table):
    def start(address, cookie=""):
        return browse(http, "/tables", cookie, {"game": "action-points", "name": "Mine"}, address)

    started = [start(f"2001:db8::{number}") for number in range(6)]
    assert [each.status_code for each in started] == [302] * 5 + [429]
    assert "Try again tomorrow" in started[-1].text
    assert start("2001:db8:0:1::1").status_code == start("2001:db8::1", HOST).status_code == 302
    home = browse(http, "/", started[0].headers["Set-Cookie"].partition(";")[0]).text
    assert re.findall(r'aria-label="Open (.*?)"', home) == ["Mine"]
    assert "Start the table" in home


def test_all_the_guests_together_have_a_quota(either_store):
    from oddtable.web import deleting, guests

    either_store.create_table("action-points", "The host's own")
    with override_settings(GUEST_TABLES=2):
        first, _ = (guests.create_table("action-points", "A", f"192.0.2.{n}") for n in (1, 2))
        deleting.delete(first.id)
        with pytest.raises(guests.OverQuota, match="no room"):
            guests.create_table("action-points", "C", "192.0.2.3")
        deleting.erase(first.id)
        guests.create_table("action-points", "C", "192.0.2.3")
    assert [each.name for each in either_store.list_tables()] == ["C", "A", "The host's own"]


def test_deleting_asks_first_shuts_every_door_and_can_be_taken_back(http):
    table = api.new_table(http, "<b>Salt</b>")
    ada, gm, here = table.join("Ada"), cookie_of(table.gm), f"/t/{table.id}"
    screen, before = browse(http, f"{here}/screen", gm).headers["Location"], ada.view()
    assert "Delete &lt;b&gt;Salt&lt;/b&gt;?" in browse(http, f"{here}/delete", gm).text
    for outsider in ("", cookie_of(ada), cookie_of(api.new_table(http).gm)):
        for route in ("delete", "bring-back", "erase"):
            assert browse(http, f"{here}/{route}", outsider, {}).status_code == 403
    with ada.events() as events, ada.panels() as panels:
        next(panels)
        assert browse(http, f"{here}/delete", gm, {}).status_code == 302
        assert (list(events), [each["event"] for each in panels]) == ([], ["gone"])
    for response in (ada.request("GET", "/log"), ada.send("note.add"), table.ask_to_join("Bo")):
        assert "has been deleted" in api.refused(response, 404)
    assert browse(http, screen).status_code == 404
    assert table.id not in http.get("/api/tables", headers=api.bearer(HOST_KEY)).text
    offered = [
        f"{here}/bring-back" in browse(http, "/", who).text for who in (gm, HOST, cookie_of(ada))
    ]
    assert offered == [True, True, False]

    assert browse(http, f"{here}/erase", gm, {}).status_code == 403
    browse(http, f"{here}/bring-back", gm, {})
    assert browse(http, f"{here}/erase", HOST, {}).status_code == 409
    assert ada.view() == before


def test_a_deleted_table_is_erased_after_thirty_days(either_store):
    from oddtable.web import deleting

    store = either_store
    kept, recent, old = (store.create_table("action-points", name).id for name in "ABC")
    for id, days in ((recent, 29.9), (old, 30.1)):
        store.act(id, "gm", "note.add", {"text": "A note"}, request_id="1")
        store.StoredTable.objects.filter(id=id).update(deleted=timezone.now() - timedelta(days))
    deleting.erase_expired()
    assert [each.id for each in deleting.deleted_tables()] == [recent]
    from oddtable.web.models import StoredEntry

    assert [each.table_id for each in StoredEntry.objects.all()] == [recent]
    with pytest.raises(NotNow):
        deleting.erase(kept)
