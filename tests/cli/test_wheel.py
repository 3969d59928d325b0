import json
import re
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests import api
from tests.server import Server

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "src" / "oddtable"


def run(*command, cwd):
    return subprocess.check_output(command, cwd=cwd, text=True)


def test_an_installed_wheel_serves_without_the_checkout(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    [wheel] = tmp_path.glob("*.whl")
    venv.create(home := tmp_path / "venv", symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    scripts, packages = Path(paths["scripts"]), Path(paths["purelib"])
    python = next(scripts.glob("python*"))
    pip = (sys.executable, "-m", "pip", "--python", python, "--quiet")
    run(*pip, "install", "--no-index", "--no-deps", "--no-compile", wheel, cwd=tmp_path)
    # Borrows the dependencies, but not the .pth file among them that points at the checkout.
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    for file in PACKAGE.rglob("*.*"):
        if "__pycache__" not in file.parts and not file.name.startswith("."):
            assert (packages / "oddtable" / file.relative_to(PACKAGE)).exists()
    assert json.loads(run(scripts / "oddtable", "rules", "haunted-matter", "--json", cwd=tmp_path))
    server = Server(tmp_path / "data", command=[scripts / "oddtable"])
    with server, api.client(server) as http:
        assert api.new_table(http).gm.act("demo.fill")["seq"] >= 1
        page = http.get("/", follow_redirects=True)
        assert page.status_code == 200
        assets = re.findall(r'"(/static/[^"]+)"', page.text)
        assert {http.get(asset).status_code for asset in assets} == {200}
    assert server.errors == ""
