import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import oddtable
from tests.api import bearer, new_table, ok, refused, texts
from tests.server import HOST_KEY


def test_health_needs_no_key(http):
    assert ok(http.get("/healthz")) == {"ok": True}


def test_odd_names_come_back_as_they_went_in(http):
    table = new_table(http, "Salt & Ash / #2?")
    player = table.join("Żółć O’Neil 🎲")
    view = player.view()
    assert (view["id"], view["game"]) == (table.id, "haunted-matter")
    assert (view["name"], view["you"]["name"]) == ("Salt & Ash / #2?", "Żółć O’Neil 🎲")
    assert texts(table.gm.log()["entries"]) == ["Żółć O’Neil 🎲 joins the table."]


def test_the_host_lists_tables_by_when_they_were_last_played(http):
    first, second = new_table(http, "Twins"), new_table(http, "Twins")
    first.gm.act("table.rename", name="The elder")
    listed = ok(http.get("/api/tables", headers=bearer(HOST_KEY)))["tables"]
    assert [(each["id"], each["name"]) for each in listed[:2]] == [
        (first.id, "The elder"),
        (second.id, "Twins"),
    ]
    assert set(listed[0]) == {"id", "name", "game", "played"}


def test_each_route_opens_to_its_own_keys_alone(http, table):
    other = new_table(http)
    keys = {
        "host": HOST_KEY,
        "join": table.join_key,
        "gm": table.gm_key,
        "player": table.join("Ada").key,
        "another table's gm": other.gm_key,
        "another table's join": other.join_key,
        "nonsense": "x" * 32,
    }
    note = {"id": "1", "action": "note.add", "args": {"text": "Hello"}}
    for method, path, body, owners in [
        ("GET", "/api/tables", None, ["host"]),
        ("POST", "/api/tables", {"game": "haunted-matter", "name": "A"}, ["host"]),
        ("POST", f"{table.path}/seats", {"name": "Bo"}, ["join"]),
        ("GET", table.path, None, ["gm", "player"]),
        ("GET", f"{table.path}/log", None, ["gm", "player"]),
        ("GET", f"{table.path}/actions", None, ["gm", "player"]),
        ("GET", f"{table.path}/actions/note.add", None, ["gm", "player"]),
        ("GET", f"{table.path}/export", None, ["gm"]),
        ("GET", f"{table.path}/events", None, ["gm", "player"]),
        ("POST", f"{table.path}/actions", note, ["gm", "player"]),
    ]:
        assert "Bearer" in refused(http.request(method, path, json=body), 401)
        for owner, key in keys.items():
            with http.stream(method, path, json=body, headers=bearer(key)) as response:
                assert response.status_code == (200 if owner in owners else 403), (path, owner)


def test_a_seats_cookie_does_not_open_the_api(http, table):
    refused(http.get(table.path, headers={"Cookie": f"seat-{table.id}={table.gm_key}"}), 401)


def test_a_player_cannot_take_the_gms_actions(table):
    assert "Only the GM" in refused(table.join("Ada").send("table.rename", {"name": "Mine"}), 403)
    assert table.gm.view()["name"] == "The Drowned Bell"


def test_a_removed_seat_loses_its_key(table):
    ada = table.join("Ada")
    table.gm.act("seat.remove", seat=ada.id)
    refused(ada.request("GET", ""), 403)
    refused(ada.send("note.add", {"text": "Still here?"}), 403)


def test_an_action_with_nothing_to_act_on_is_a_conflict(table):
    response = table.gm.send("log.undo", {"action": 7})
    assert "no action 7" in refused(response, 409)
    assert "allowable" not in response.json()


def test_the_gm_may_insist_on_what_is_forbidden(table):
    ada, bo = table.join("Ada"), table.join("Bo")
    ada.act("character.random")
    [sheet] = ada.view()["you"]["sheets"]
    first = table.gm.act("sheet.hand", sheet=sheet, seat=bo.id)
    table.gm.act("sheet.hand", sheet=sheet, seat="gm")
    response = table.gm.send("log.undo", {"action": first["action"]})
    assert "would be undone too" in refused(response, 409)
    assert response.json()["allowable"] is True
    assert "rule" in response.json()
    ok(table.gm.send("log.undo", {"action": first["action"]}, insist=True))
    assert ada.view()["you"]["sheets"] == [sheet]


@pytest.mark.parametrize("id", ["1", "", "Żółć\0🎲", "x" * 5000], ids=len)
def test_the_same_id_gets_the_first_answer(table, id):
    first = ok(table.gm.send("dice.roll", {"notation": "10d100"}, id=id))
    table.gm.act("note.add", text="Meanwhile")
    before = table.gm.log()
    assert ok(table.gm.send("note.add", {"text": "Something else"}, id=id)) == first
    assert first == {"seq": 1, "action": 1}
    assert table.gm.log() == before


def test_ids_belong_to_their_seat_and_a_refusal_uses_none_up(table):
    ada = table.join("Ada")
    refused(ada.send("note.add", {}, id="1"), 400)
    ok(ada.send("note.add", {"text": "Hers"}, id="1"))
    ok(table.gm.send("note.add", {"text": "The GM's"}, id="1"))
    assert texts(ada.log(after=1)["entries"]) == ["Hers", "The GM's"]


def test_actions_sent_at_once_each_happen_once(table):
    def send(number):
        return ok(table.gm.send("note.add", {"text": str(number)}, id=str(number)))["seq"]

    with ThreadPoolExecutor(8) as pool:
        seqs = list(pool.map(send, [number // 2 for number in range(40)]))
    assert seqs[::2] == seqs[1::2]
    assert sorted(seqs[::2]) == list(range(1, 21))
    assert sorted(map(int, texts(table.gm.log()["entries"]))) == list(range(20))


def test_secrets_reach_only_the_gm_and_their_writer(table):
    ada, bo = table.join("Ada"), table.join("Bo")
    ada.act("note.add", text="I took the bell", secret=True)
    ada.act("dice.roll", notation="d6 # the bell tolls", secret=True)
    bo.act("note.add", text="Who took it?")
    for seat, seqs in [(ada, [3, 4, 5]), (table.gm, [3, 4, 5]), (bo, [5])]:
        assert [entry["seq"] for entry in seat.log(after=2)["entries"]] == seqs
    assert "the bell" not in str(bo.log()) + str(bo.view())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"id": "1",', "not valid JSON"),
        (b'{"id": "\xff", "action": "note.add"}', "UTF-8"),
        (b'{"id": "1", "action": "note.add", "args": {"text": "\\ud800 alone"}}', "surrogate"),
        (b'{"id": "1", "action": "note.add", "args": {"text": "a\\u0000"}}', "cannot be stored"),
        (b"[]", "Expected `object`"),
        (b'{"action": "note.add"}', "`id`"),
        (b'{"id": 1, "action": "note.add"}', "$.id"),
        (b'{"id": "1", "action": "note.add", "arg": {}}', "`arg`"),
        (b'{"id": "1", "action": "note.ad"}', "Did you mean 'note.add'"),
        (b'{"id": "1", "action": "note.add", "args": {"txt": "a"}}', "Did you mean 'text'"),
        (b'{"id": "1", "action": "dice.roll", "args": {"notation": "2d0"}}', "sides"),
        (b'{"id": "1", "action": "log.undo", "args": {"action": 1e999}}', "out of range"),
        (b'{"id": "1", "action": "log.undo", "args": {"action": %s}}' % (b"9" * 30), "from 1 to"),
        (b'{"id": "1", "action": "log.undo", "args": {"action": %s}}' % (b"9" * 9000), "range"),
        (
            b'{"id": "1", "action": "note.add", "args": {"text": %s}}' % (b"[" * 30 + b"]" * 30),
            "deep",
        ),
        (b"[" * 200_000, "deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_with_its_cause(table, body, cause):
    assert cause in refused(table.gm.request("POST", "/actions", content=body), 400)
    assert table.gm.view()["seq"] == 0


def test_the_longest_note_fits_and_a_huge_body_does_not(table):
    longest = b"\\ud83c\\udfb2" * 10_000
    body = b'{"id": "1", "action": "note.add", "args": {"text": "%s"}}'
    ok(table.gm.request("POST", "/actions", content=body % longest))
    for huge in (body % (longest * 30), iter([body % (longest * 30)])):
        assert "bytes" in refused(table.gm.request("POST", "/actions", content=huge), 413)
    assert texts(table.gm.log()["entries"]) == ["🎲" * 10_000]


def test_a_table_needs_a_known_game_and_a_name(http):
    def create(game, name):
        return http.post("/api/tables", json={"game": game, "name": name}, headers=bearer(HOST_KEY))

    assert "Did you mean 'haunted-matter'" in refused(create("haunted", "A"), 400)
    assert "empty" in refused(create("haunted-matter", " "), 400)


@pytest.mark.parametrize(
    ("name", "cause"), [(" ", "empty"), ("x" * 121, "120"), ("a\0", "cannot be stored")], ids=len
)
def test_a_player_needs_a_name_that_fits(table, name, cause):
    assert cause in refused(table.ask_to_join(name), 400)


def test_a_bot_can_play_from_the_list_of_actions_alone(table):
    ada = table.join("Ada")
    ada.act("character.random")
    listed = {each["name"]: each for each in ok(ada.request("GET", "/actions"))["actions"]}
    assert "foe.add" not in listed
    args = {each["name"]: each["value"] for each in listed["roll"]["arguments"] if each["required"]}
    query = {"args": json.dumps(args | {"trait": "aim"})}
    described = ok(ada.request("GET", "/actions/roll", params=query))
    assert [each["value"] for each in described["arguments"][:2]] == [args["character"], "aim"]
    ada.act("roll", **args)
    assert len(ada.view()["questions"]) == 1
    assert "JSON object" in refused(ada.request("GET", "/actions/roll?args=[]"), 400)
    assert "Did you mean 'roll'" in refused(ada.request("GET", "/actions/rol"), 400)
    assert "Only the GM" in refused(ada.request("GET", "/actions/foe.add"), 403)


def test_the_library_gives_what_the_api_gives(table):
    ada = table.join("Ada")
    ada.act("character.random")
    table.gm.act("note.add", text="Not for her", secret=True)
    seat = oddtable.Table.load(table.gm.request("GET", "/export").content).seat(ada.id)
    assert {"id": table.id, **seat.view()} == ada.view()
    assert seat.log() == ada.log()["entries"]
    assert seat.actions() == ok(ada.request("GET", "/actions"))["actions"]


@pytest.mark.parametrize("route", ["/log", "/events"])
@pytest.mark.parametrize(
    "query", ["after=x", "after=-1", "after=²", "after=" + "9" * 30, "a&" * 2000], ids=len
)
def test_a_bad_query_is_refused(table, route, query):
    assert refused(table.gm.request("GET", f"{route}?{query}"), 400)


@pytest.mark.parametrize(
    "path",
    ["/api", "/api/tables/", "/api/tables/%00", "/api/tables/none", "/api/tables/none/events"],
)
def test_an_unknown_address_is_a_json_error(http, path):
    assert refused(http.get(path, headers=bearer("key")), 404)


@pytest.mark.parametrize(
    ("method", "route", "allowed"),
    [("DELETE", "", "GET"), ("PUT", "/actions", "GET, POST"), ("POST", "/events", "GET")],
)
def test_a_wrong_method_names_the_right_one(table, method, route, allowed):
    response = table.gm.request(method, route)
    assert allowed.replace(",", " or") in refused(response, 405)
    assert response.headers["Allow"] == allowed
