"""What a release stored opens, whole, in every later one."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from oddtable.exchange.sheets import read_sheet
from oddtable.table.formats import load, plain
from oddtable.table.records import Table
from oddtable.table.sitting import state_of
from oddtable.web.folder import DATABASE_FILE
from tests import api
from tests.server import HOST_KEY, Server
from tests.web.test_pages import post

FIXTURES = Path(__file__).parent.parent / "fixtures"
# A fixture's deleted table is soon old enough to be erased.
ERASING_NOTHING = """
from oddtable.cli import main
from oddtable.web import limits
limits.DAYS_TO_TAKE_BACK = 100_000
main()
"""


def keeps(now, saved):
    """A later version may add fields, and may lose or change none."""
    if isinstance(saved, dict):
        return all(key in now and keeps(now[key], saved[key]) for key in saved)
    if isinstance(saved, list):
        return len(now) == len(saved) and all(map(keeps, now, saved))
    return now == saved


def whole_log(seat):
    entries, more = [], True
    while more:
        page = seat.log(entries[-1]["seq"] if entries else 0)
        entries, more = entries + page["entries"], page["more"]
    return entries


@pytest.mark.parametrize("name", ["format-1", "format-1-homebrew"])
def test_a_saved_database_opens_whole_and_play_goes_on(name, tmp_path):
    data = shutil.copytree(FIXTURES / name, tmp_path / "data")
    saved_tables = json.loads((data / "contents.json").read_text(encoding="utf-8"))
    command = (sys.executable, "-c", ERASING_NOTHING)
    with Server(data, command=command) as server, api.client(server) as http:
        for saved in saved_tables.values():
            with closing(sqlite3.connect(data / DATABASE_FILE)) as connection:
                query = "SELECT data FROM web_storedtable WHERE id = ?"
                (text,) = connection.execute(query, [saved["id"]]).fetchone()
            assert keeps(plain(state_of(load(text, Table))), saved["state"])

            table = api.Table(http, saved["id"], saved["keys"]["gm"], saved["join_key"])
            http.cookies = {f"seat-{table.id}": table.gm_key}
            if saved.get("deleted"):
                assert "has been deleted" in api.refused(table.gm.request("GET", ""), 404)
                post(http, f"/t/{table.id}/bring-back")
            assert table.gm.view()["pause"] == saved.get("pause", 0)
            if "recap" in saved:
                evening = http.get(f"/t/{table.id}/journal/1").text
                assert all(line in evening for line in saved["recap"].splitlines())
                assert "Weather" in http.get(f"/t/{table.id}/homebrew").text
            log = whole_log(table.gm)
            assert "\n".join(api.texts(log)).split("\n") == saved["log"]
            for seat, key in saved["keys"].items():
                assert api.Seat(table, seat, key).view()["you"]["id"] == seat
                page = http.get(f"/t/{table.id}/", headers={"Cookie": f"seat-{table.id}={key}"})
                assert page.status_code == 200

            questions = [each for each in table.gm.view()["questions"] if each["may_answer"]]
            assert [each["title"] for each in questions] == saved["questions"]
            table.gm.act("question.answer", question=questions[0]["id"])
            assert questions[0]["id"] not in [each["id"] for each in table.gm.view()["questions"]]
            assert not any(
                "Dropped." in text for text in api.texts(whole_log(table.gm)[len(log) :])
            )
            table.join("A newcomer")
    assert server.errors == ""


def exports(kind):
    return pytest.mark.parametrize(
        "path",
        sorted(FIXTURES.glob(f"exports-*/*.{kind}.json")),
        ids=lambda path: f"{path.parent.name}/{path.name}",
    )


def test_each_game_has_an_export_of_each_kind():
    assert len([*(FIXTURES / "exports-1").iterdir()]) == 8


@exports("table")
def test_an_exported_table_is_imported_whole_and_play_goes_on(path, http):
    file, saved = path.read_bytes(), json.loads(path.read_bytes())
    made = api.ok(http.post("/api/tables/import", content=file, headers=api.bearer(HOST_KEY)))
    gm = api.Table(http, made["id"], made["gm_key"], made["join_key"]).gm
    again = api.ok(gm.request("GET", "/export"))
    assert keeps(again["table"], saved["table"])
    assert keeps(again["log"], saved["log"])
    question = next(each["id"] for each in gm.view()["questions"] if each["may_answer"])
    gm.act("question.answer", question=question)
    assert question not in [each["id"] for each in gm.view()["questions"]]


@exports("character")
def test_an_exported_character_is_read_whole_and_joins_a_table(path, http):
    file, saved = path.read_bytes(), json.loads(path.read_bytes())
    assert keeps(plain(read_sheet(file)[1]), saved["character"])
    gm = api.new_table(http, game=saved["game"]).gm
    api.ok(gm.request("POST", "/characters/import", content=file))
    assert [each["name"] for each in gm.view()["state"]["characters"]] == [
        saved["character"]["name"]
    ]
