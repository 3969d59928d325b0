#!/usr/bin/env python3
"""Runs oddtable from this checkout, setting up whatever is missing in .venv first.

python3 run.py [ARGUMENTS]       serve the table; arguments go to `oddtable`
python3 run.py test [ARGUMENTS]  run the tests; arguments go to pytest
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PIP = (PYTHON, "-m", "pip", "--disable-pip-version-check", "--quiet")
BROWSERS = ("chromium-headless-shell", "chromium")  # as programs and as Debian packages
LAUNCH_BROWSER = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    playwright.chromium.launch().close()
"""


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file meets whatever Python is there)
        sys.exit("oddtable needs Python 3.11 or newer.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        install("dev")
        install_browser()
        os.chdir(ROOT)
        hand_over("pytest", *arguments[1:])
    install("serve")
    if os.environ.get("ODDTABLE_DATABASE") or any(a.startswith("--database") for a in arguments):
        install_driver()
    hand_over("oddtable", *arguments)


def install(lock_name: str) -> None:
    """Install a lock's packages and this checkout, unless nothing changed since the last time."""
    lock, stamp = ROOT / "requirements" / f"{lock_name}.txt", VENV / f"installed-{lock_name}"
    inputs = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    fingerprint = hashlib.sha256(inputs).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    say("Installing packages into .venv. Later starts skip this.")
    # Another tool's .venv only lacks pip; one whose Python is gone must be made again.
    make_venv = (sys.executable, "-m", "venv", "--upgrade" if PYTHON.exists() else "--clear", VENV)
    if not (succeeds(*PIP, "--version", quietly=True) or succeeds(*make_venv)):
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")
    pip_install("--no-deps", "--requirement", lock, "--editable", ROOT)
    stamp.write_text(fingerprint)


def install_driver() -> None:
    """PostgreSQL's, which few need, at the version that the tests use."""
    lock, stamp = ROOT / "requirements" / "dev.txt", VENV / "installed-driver"
    fingerprint = hashlib.sha256(lock.read_bytes()).hexdigest()
    if not (stamp.exists() and stamp.read_text() == fingerprint):
        say("Installing PostgreSQL's driver into .venv. Later starts skip this.")
        pip_install("--constraint", lock, "psycopg[binary]")
        stamp.write_text(fingerprint)


def pip_install(*arguments: "str | Path") -> None:
    if not succeeds(*PIP, "install", *arguments):
        sys.exit(
            "Could not install the packages. This step needs the internet; pip says more above."
        )


def install_browser() -> None:
    if system_has_browser() or playwright_has_browser():
        return
    say("Downloading a browser for the tests.")
    if succeeds(PYTHON, "-m", "playwright", "install", "chromium") and playwright_has_browser():
        return
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        say("That gave no working browser. Installing the system's Chromium instead.")
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        succeeds("apt-get", "update", "-qq")
        apt = ("apt-get", "install", "-qq", "-y", "--no-install-recommends")
        any(succeeds(*apt, package) for package in BROWSERS)
    if not system_has_browser():
        sys.exit("The tests need a browser. Install Chromium, so that `chromium` is on your PATH.")


def system_has_browser() -> bool:
    return any(map(shutil.which, BROWSERS))


def playwright_has_browser() -> bool:
    return succeeds(PYTHON, "-c", LAUNCH_BROWSER, quietly=True)


def hand_over(module: str, *arguments: str) -> NoReturn:
    """Become that program, so that Ctrl-C and the exit code are its own."""
    command = [str(PYTHON), "-m", module, *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows cannot replace a process, but it sends Ctrl-C to the child too.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def succeeds(*command: "str | Path", quietly: bool = False) -> bool:
    """Its output goes to stderr, since stdout may be promised to --json."""
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return subprocess.call(command, stdout=output, stderr=output) == 0
    except OSError:
        return False


def say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
