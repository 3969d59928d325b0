import logging
import socket

import ifaddr
import pytest
from django.test import override_settings

from oddtable.web import addresses
from oddtable.web.logs import KeylessFormatter
from tests.api import bearer, refused
from tests.server import HOST_KEY, MADE_UP_HOST

SCRIPT = "/static/js/table.js"


@pytest.mark.parametrize("path", ["/", "/healthz", "/no-such-page", SCRIPT])
def test_answers_carry_strict_headers(http, path):
    headers = http.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "strict-origin"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["X-Frame-Options"] == "DENY"


def test_static_files_are_compressed_and_not_sent_twice(http):
    first = http.get(SCRIPT)
    assert first.headers["Content-Encoding"] == "gzip"
    assert first.headers["Content-Type"].startswith("text/javascript")
    assert "import" in first.text
    assert http.get(SCRIPT, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("name", ["", "js", "%2e%2e/settings.py", "%00", "x" * 999], ids=len)
def test_only_static_files_are_served(http, name):
    assert http.get(f"/static/{name}").status_code == 404


def test_a_post_outside_the_api_needs_a_csrf_token(http, server):
    token = "a" * 32
    good = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token, "Origin": server.url}
    assert http.post(SCRIPT).status_code == 403
    assert http.post(SCRIPT, headers=good | {"Origin": "http://elsewhere.test"}).status_code == 403
    assert http.post(SCRIPT, headers=good).status_code == 405


@pytest.mark.parametrize("name", ["localhost", "[::1]:80", MADE_UP_HOST, socket.gethostname()])
def test_the_servers_own_names_are_answered(http, name):
    assert http.get("/healthz", headers={"Host": name}).status_code == 200


@pytest.mark.parametrize("route", ["", "/events"])
def test_other_names_are_not(http, table, route):
    response = http.get(table.path + route, headers=bearer(table.gm_key) | {"Host": "other.test"})
    assert "ODDTABLE_ALLOWED_HOSTS" in refused(response, 400)


@pytest.mark.parametrize(
    ("path", "headers", "megabytes"),
    [
        ("/t/abc/act", bearer(HOST_KEY), 1),
        ("/t/abc/import", {}, 8),
        ("/t/abc/foes/paste", {}, 8),
        ("/api/tables/import", {}, 1),
        ("/api/tables/import", bearer("a guess"), 1),
        ("/tables/import", {"Cookie": "host=a-guess"}, 1),
    ],
)
def test_a_body_is_held_to_its_routes_limit(http, path, headers, megabytes):
    size = megabytes * 2**20
    assert http.post(path, content=b" " * size, headers=headers).status_code != 413
    too_long = http.post(path, content=b" " * (size + 1), headers=headers)
    assert f"{size:,} bytes" in refused(too_long, 413)


def test_the_host_may_send_a_whole_campaign(http):
    for path, headers in (
        ("/api/tables/import", bearer(HOST_KEY)),
        ("/tables/import", {"Cookie": f"host={HOST_KEY}"}),
    ):
        assert http.post(path, content=b" " * 9 * 2**20, headers=headers).status_code != 413


def test_phones_get_the_rooms_network_and_follow_a_change_of_it(store, monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4"}
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()
        ],
    )
    assert not addresses.is_allowed("192.0.2.7:8000")
    interfaces["wlan0"] = "192.0.2.7"
    assert addresses.is_allowed("192.0.2.7:8000")
    assert addresses.base_url() == "http://127.0.0.1:8000"
    with override_settings(LISTEN_HOST="0.0.0.0"):
        assert addresses.base_url() == "http://192.0.2.7:8000"
        assert addresses.local_url() == "http://127.0.0.1:8000"


def test_logged_errors_lose_their_keys(store, keys):
    join_key = store.create_table("haunted-matter", "A").join_key
    failure = ValueError(f"/join/{join_key}")
    record = logging.makeLogRecord(
        {
            "msg": "Failed: /host/%s",
            "args": ("open sesame",),
            "exc_info": (ValueError, failure, None),
        }
    )
    with override_settings(HOST_KEY="open sesame"):
        assert KeylessFormatter().format(record) == "Failed: /host/[key]\nValueError: /join/[key]"
