import os
import re
import subprocess
import sys
from pathlib import Path

from tests.api import new_table, ok
from tests.server import HOST_KEY, QUICK_GAME

HERE = Path(__file__).parent
MANUAL = (HERE.parents[1] / "docs/http-api.md").read_text(encoding="utf-8")
# For a long run: SCHEMATHESIS="--max-time 600" pytest tests/web/test_openapi.py
BRIEFLY = "--seed 1 --max-examples 3 --phases examples,fuzzing --suppress-health-check too_slow"


def test_the_document_and_the_manual_have_the_same_routes(http):
    document = ok(http.get("/api/openapi.json"))
    assert document["openapi"] == "3.1.0"
    declared = {
        f"{method.upper()} " + re.sub(r"{(\w+)}", lambda part: part[1].upper(), path)
        for path, methods in document["paths"].items()
        for method in methods
    }
    documented = re.findall(r"^\| `((?:GET|POST) [^?`]*)", MANUAL, re.MULTILINE)
    assert declared == {each.replace("/ID", "/TABLE") for each in documented}


def test_every_stream_of_the_api_is_declared(store):
    from oddtable.web import api, streams

    declared = [each.path.format(table="id") for each in api.API if each.stream]
    served = [route for route in streams.ROUTES if route.pattern.startswith("/api/")]
    assert len(served) == len(declared)
    assert all(any(map(route.fullmatch, declared)) for route in served)


def test_schemathesis_finds_no_fault(server, http, tmp_path):
    table = new_table(http, game=QUICK_GAME)
    table.gm.act("character.random")
    known = {
        "TABLE": table.id,
        "CHARACTER": table.gm.view()["you"]["sheets"][0],
        "HOST_KEY": HOST_KEY,
        "JOIN_KEY": table.join_key,
        "SEAT_KEY": table.gm_key,
        "NO_PROXY": "127.0.0.1",
        "PYTHONIOENCODING": "utf-8",
    }
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "--config-file",
        HERE / "schemathesis.toml",
    ]
    options = os.environ.get("SCHEMATHESIS", BRIEFLY).split()
    done = subprocess.run(
        [*command, "--no-color", "run", f"{server.url}/api/openapi.json", *options],
        cwd=tmp_path,
        env=os.environ | known,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"Selected: (\d+)/\1\s+Tested: \1\s", done.stdout), done.stdout
