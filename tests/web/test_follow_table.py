import os
import subprocess
import sys
from pathlib import Path

from tests import api
from tests.server import QUICK_GAME, Server, until

BOT = Path(__file__).parents[2] / "examples/follow_table.py"


def test_the_example_bot_prints_each_entry_once_across_a_restart(tmp_path):
    heard = tmp_path / "heard"
    with Server(tmp_path / "data") as server, api.client(server) as http, heard.open("w") as file:
        table = api.new_table(http, game=QUICK_GAME)
        seat = table.join("Bot")
        # -I and -S leave it only the standard library.
        command = [sys.executable, "-I", "-S", BOT, server.url + table.path]
        env = os.environ | {"ODDTABLE_KEY": seat.key, "no_proxy": "127.0.0.1"}
        bot = subprocess.Popen(command, env=env, stdout=file, stderr=subprocess.PIPE, text=True)
        try:
            table.gm.act("dice.roll", notation="2d6+1", faces=[6, 2])
            until(lambda: "= 9" in heard.read_text())
            server.restart()
            table.gm.act("note.add", text="Not for the bot", secret=True)
            table.gm.act("note.add", text="Back again")
            until(lambda: "Back again" in heard.read_text())
            table.gm.act("seat.remove", seat=seat.id)
            assert "opens no seat" in bot.communicate(timeout=30)[1]
        finally:
            bot.kill()
    assert heard.read_text().splitlines() == [
        "Bot: Bot joins the table.",
        "GM: 2d6+1 = 9",
        "GM: Back again",
    ]
