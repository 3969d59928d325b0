import json
import subprocess
import sys

import pytest

from oddtable.cli import main, transfer
from oddtable.exchange.tables import write_table
from oddtable.table.door import new_table
from tests import api
from tests.exchange.others import KETTLEWRIGHT
from tests.server import Server


@pytest.fixture
def run(store, capsys, monkeypatch):
    """On this process's database, since Django can be set up only once."""
    monkeypatch.setattr(transfer, "open_tables", lambda data, database: None)

    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            main([*map(str, words)])
        return (stopped.value.code, *capsys.readouterr())

    return run


def test_a_table_is_imported_into_a_folder_that_no_server_has_seen(tmp_path):
    file = write_table(new_table("action-points", "Salt Marsh"), [])
    command = [
        sys.executable,
        "-m",
        "oddtable",
        "import",
        "-",
        "--data",
        tmp_path / "new",
        "--json",
    ]
    done = subprocess.run(command, input=file, capture_output=True, check=True)
    assert json.loads(done.stdout).keys() == {"id", "gm_key", "join_key"}
    assert b"Salt Marsh" in b"".join(each.read_bytes() for each in (tmp_path / "new").iterdir())


def test_open_streams_hear_of_a_character_that_the_command_brings_in(tmp_path):
    with Server(data := tmp_path / "data") as server, api.client(server) as http:
        table = api.new_table(http, game="brighter-worlds")
        command = [sys.executable, "-m", "oddtable", "import", "-", "--data", data, "--into"]
        with table.gm.events() as events:
            file = json.dumps(KETTLEWRIGHT).encode()
            subprocess.run([*command, table.id], input=file, capture_output=True, check=True)
            assert next(events)["id"] == "1"
    assert server.errors == ""


def test_a_refused_file_leaves_no_folder_behind(run, tmp_path):
    (file := tmp_path / "żywia.json").write_text(json.dumps(KETTLEWRIGHT))
    code, out, err = run("import", file, "--data", tmp_path / "new")
    assert (code, out, (tmp_path / "new").exists()) == (2, "", False)
    assert "For a character, add --into TABLE." in err


def test_tables_and_characters_go_by_their_names(run, store, tmp_path):
    table = store.create_table("brighter-worlds", "Salt Marsh")
    assert f"{table.id}  " in run("export")[1]
    assert "Did you mean 'Salt Marsh'" in run("export", "Salt Mash")[2]
    (file := tmp_path / "in.json").write_text(json.dumps(KETTLEWRIGHT))
    assert "  The portrait is left out.\n" in run("import", file, "--into", "salt marsh")[1]
    sheet = json.loads(run("export", table.id, "--character", "żywia fenn")[1])
    assert sheet["character"]["max_grit"] == 5

    assert run("export", table.id, "--output", file)[0] == 2
    assert json.loads(file.read_text()) == KETTLEWRIGHT
    assert run("export", table.id, "--output", tmp_path / "out.json") == (0, "", "")
    made = json.loads(run("import", tmp_path / "out.json", "--data", tmp_path, "--json")[1])
    assert store.load(made["id"]) == store.load(table.id)
    assert "More than one table has that name" in run("export", "Salt Marsh")[2]
