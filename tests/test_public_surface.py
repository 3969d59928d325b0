"""All that programs may rely on. A line may be added to the snapshot, and never taken out."""

import os
import re
from pathlib import Path

import typer

import oddtable
from oddtable.cli import app
from oddtable.engine.parameters import labelled_fields
from oddtable.games import GAME_IDS, game_named
from oddtable.table.anywhere import ANYWHERE
from oddtable.table.door import REQUESTS

SNAPSHOT = Path(__file__).with_name("public_surface.txt")
API_DOC = (Path(__file__).parent.parent / "docs/http-api.md").read_text(encoding="utf-8")


def described(parameter):
    default = "" if parameter.required else f"={parameter.default!r}"
    return f"{parameter.name}{default} ({parameter.kind})"


def documented_actions():
    """Each action in the manual, with its documented arguments as the code declares them."""
    section = API_DOC[API_DOC.index("## Actions") : API_DOC.index("## The log")]
    everywhere, _, haunted_matter = section.partition("Haunted Matter also has")
    for text, games in ((everywhere, GAME_IDS), (haunted_matter, ["haunted-matter"])):
        for names, arguments in re.findall(r"^\| (`.*?) \|(.*?)\|", text, re.MULTILINE):
            for game, name in ((g, n) for g in games for n in re.findall(r"`(.*?)`", names)):
                actions = (*game_named(game).actions, *ANYWHERE, *REQUESTS)
                action = next(each for each in actions if each.name == name)
                declared = {each.name: each for each in action.parameters}
                documented = re.findall(r"`(\w+)", arguments)
                assert {each.name for each in action.parameters if each.required} <= {*documented}
                yield f"action {game} {name}, for {action.who}"
                yield from (f"action {game} {name} {described(declared[n])}" for n in documented)


def surface():
    yield from (f"python oddtable.{name}" for name in oddtable.__all__)
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name}"
        for option in command.params:
            yield from (f"command {name} {flag}" for flag in option.opts if flag.startswith("--"))
    # tests/web/test_api.py holds the server to these.
    yield from (f"route {each}" for each in re.findall(r"^\| `((?:GET|POST) .*?)`", API_DOC, re.M))
    yield from documented_actions()
    for game in map(game_named, GAME_IDS):
        for name, quick_roll in game.quick_rolls.items():
            yield from (f"roll {game.id} {name} {described(key)}" for key in quick_roll.parameters)
        for rule in labelled_fields(game.house_rules):
            yield f"house rule {game.id} {described(rule)}"


def test_what_is_offered_changes_only_on_purpose():
    offered = list(surface())
    pinned = SNAPSHOT.read_text(encoding="utf-8").splitlines()
    assert not set(pinned) - set(offered), "These were released, and must keep working."
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        SNAPSHOT.write_text("\n".join(offered) + "\n", encoding="utf-8", newline="\n")
    else:
        assert not set(offered) - set(pinned), "To offer these for good, set UPDATE_TRANSCRIPTS=1."
