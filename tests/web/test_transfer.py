import pytest

from oddtable.exchange.tables import write_table
from oddtable.games import GAME_IDS
from oddtable.table import formats
from tests import api
from tests.exchange.full import full_table
from tests.exchange.others import KETTLEWRIGHT
from tests.server import HOST_KEY


def send(http, file, key=HOST_KEY):
    return http.post("/api/tables/import", content=file, headers=api.bearer(key))


def imported(http, file):
    made = api.ok(send(http, file))
    return api.Table(http, made["id"], made["gm_key"], made["join_key"])


def export(table):
    response = table.gm.request("GET", "/export")
    assert response.status_code == 200, response.text
    return response.content


def listed(http):
    return api.ok(http.get("/api/tables", headers=api.bearer(HOST_KEY)))["tables"]


def test_a_table_moves_with_its_log_its_open_roll_and_undo(http):
    old = api.new_table(http, 'Żółw "the\\ Bell"; 🎲')
    ada = old.join("Ada")
    ada.act("character.random")
    ada.act("note.add", text="I keep the ring.", secret=True)
    foe = old.gm.act("foe.add", tier="weak")["action"]
    ada.act("roll", character=ada.view()["you"]["sheets"][0], trait="will")

    response = old.gm.request("GET", "/export")
    assert response.headers["Content-Disposition"] == (
        "attachment; filename*=utf-8''oddtable-%C5%BB%C3%B3%C5%82w-the-Bell.json"
    )
    assert not any(key in response.text for key in (old.gm_key, old.join_key, ada.key, HOST_KEY))
    new = imported(http, response.content)
    assert export(new) == response.content
    assert new.gm.view() == old.gm.view() | {"id": new.id}
    assert new.gm.log() == old.gm.log()
    api.refused(api.Seat(new, ada.id, ada.key).request("GET", ""), 403)

    new.gm.act("log.undo", action=foe)
    new.gm.act("question.defaults")
    assert (new.gm.view()["state"]["foes"], len(old.gm.view()["state"]["foes"])) == ([], 1)
    assert any(entry["throws"] for entry in new.gm.log()["entries"])


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_field_survives_the_database(http, game):
    table, log = full_table(game)
    file = write_table(table, map(formats.dump, log))
    assert export(imported(http, file)) == file


def test_a_refused_import_changes_nothing(http, table):
    player, file, before = table.join("Ada"), export(table), listed(http)
    api.refused(player.request("GET", "/export"), 403)
    api.refused(send(http, file, table.gm_key), 403)
    assert "breaks off" in api.refused(send(http, file[:-9]), 400)
    assert "Upgrade" in api.refused(send(http, file.replace(b":1,", b":2,", 1)), 400)
    assert listed(http) == before


def test_only_the_host_may_send_a_big_file(http, table):
    file = export(table) + b" " * 2**20
    assert imported(http, file).gm.view()["name"] == "The Drowned Bell"
    api.refused(send(http, file, table.gm_key), 413)


def test_a_player_exports_their_own_character_and_no_other(http):
    table = api.new_table(http, game="action-points")
    ada, bo = table.join("Ada"), table.join("Bo")
    done = api.ok(ada.request("POST", "/characters/import", json=KETTLEWRIGHT))
    ((name, report),) = [(each["name"], each["report"]) for each in done["imported"]]
    assert (name, report[-1]) == (
        "Żywia Fenn",
        "Punt becomes a container that the whole party can reach.",
    )
    route = f"/characters/{ada.view()['you']['sheets'][0]}/export"
    file = api.ok(ada.request("GET", route))
    assert (file["game"], file["character"]["coins"]) == ("action-points", 14)
    assert api.ok(table.gm.request("GET", route)) == file
    api.refused(bo.request("GET", route), 403)
    api.refused(bo.request("GET", "/characters/nobody/export"), 400)
    table.gm.act("log.undo", action=done["action"])
    assert ada.view()["you"]["sheets"] == []
