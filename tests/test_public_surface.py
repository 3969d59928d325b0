"""All that programs may rely on. A line may be added to the snapshot, and never taken out."""

import inspect
import json
import os
import re
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import get_type_hints

import pytest
import typer

import oddtable
from oddtable.cli import app, main
from oddtable.engine.parameters import labelled_fields
from oddtable.games import GAME_IDS, game_named
from oddtable.table.anywhere import ANYWHERE
from oddtable.table.door import REQUESTS

SNAPSHOT = Path(__file__).with_name("public_surface.txt")
API_DOC = (Path(__file__).parent.parent / "docs/http-api.md").read_text(encoding="utf-8")
FIGHT = """
game = "brighter-worlds"
party = ["Ada: 4 Grit, 1 Armor, d8 STR, d6 DEX, d4 WIL, axe (d8)"]
foes = ["2x Wolf: 3 Grit, d6 STR, d8 DEX, d4 WIL, bite (d6)"]
"""
KEYED_BY_DATA = (".rounds", ".fallen", ".spent", ".foes", ".examples")
NO_CAIRN = "haunted-matter"


def described(parameter):
    default = "" if parameter.required else f"={parameter.default!r}"
    return f"{parameter.name}{default} ({parameter.kind})"


def documented_actions():
    """Each action in the manual, with its documented arguments as the code declares them."""
    section = API_DOC[API_DOC.index("## Actions") : API_DOC.index("## What a seat")]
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


def written(annotation):
    """Without modules, which are private and may move."""
    text = annotation.__name__ if inspect.isclass(annotation) else str(annotation)
    return re.sub(r"\b(?:\w+\.)+|'", "", text)


def called(name, function):
    """A line for each argument, so that an option can be added and the rest stay pinned."""
    signature = inspect.signature(function)
    arguments = [each for each in signature.parameters.values() if each.name != "self"]
    for place, each in enumerate(arguments, 1):
        where = "keyword" if each.kind is each.KEYWORD_ONLY else f"argument {place}"
        assert each.kind is not each.POSITIONAL_OR_KEYWORD, "Promise a place or a name, not both."
        default = "" if each.default is each.empty else f" = {each.default!r}"
        yield f"python {name} {where} {each.name}: {written(each.annotation)}{default}"
    needed = [each.name for each in arguments if each.default is each.empty]
    yield f"python {name}({', '.join(needed)}) -> {written(signature.return_annotation)}"


def python_api():
    for short in oddtable.__all__:
        name, thing = f"oddtable.{short}", getattr(oddtable, short)
        yield f"python {name}"
        if inspect.isfunction(thing):
            yield from called(name, thing)
        elif inspect.isclass(thing) and issubclass(thing, Exception):
            yield f"python {name} is a {thing.__base__.__name__}"
        elif inspect.isclass(thing):
            yield from members(name, thing)
    yield from called("oddtable.Table", oddtable.Table.__init__)
    assert oddtable.Forbidden("No.", "some.rule").rule == "some.rule"
    yield "python oddtable.Forbidden.rule: str"


def members(name, kind):
    for field, annotation in get_type_hints(kind).items():
        if not field.startswith("_"):
            yield f"python {name}.{field}: {written(annotation)}"
    for attribute, member in inspect.getmembers(kind):
        if attribute.startswith("_"):
            continue
        if isinstance(member, property):
            yield f"python {name}.{attribute}: {written(member.fget.__annotations__['return'])}"
        elif inspect.isroutine(member):
            yield from called(f"{name}.{attribute}", member)


def paths_in(value, path=""):
    """Every field of some JSON, as `.party[].name`."""
    if isinstance(value, list):
        for each in value:
            yield from paths_in(each, f"{path}[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            field = f"{path}.{'*' if path.endswith(KEYED_BY_DATA) else key}"
            yield from (field, *paths_in(each, field))


def json_fields(folder):
    (folder / "fight.toml").write_text(FIGHT)
    (folder / "wolf.md").write_text("Wolf: 6 HP, 1 Armor, 12 STR, 14 DEX, 8 WIL, bite (d8)")
    studies = ("", "--what-if Wolf", "--fair Wolf", "--show 1")
    for command, options, file, more in [
        *(("forecast", each, "fight.toml", "--fights 5 --seed 1 --cores 1") for each in studies),
        ("statblock", "", "wolf.md", ""),
        *(("statblock", f"--game {each}", "wolf.md", "") for each in GAME_IDS if each != NO_CAIRN),
    ]:
        with redirect_stdout(StringIO()) as printed, pytest.raises(SystemExit):
            main([command, str(folder / file), *f"{options} {more} --json".split()])
        for path in dict.fromkeys(paths_in(json.loads(printed.getvalue()))):
            if ".forecast." not in path:  # a trial's is the plain forecast again
                yield " ".join(["json", command, *options.split(), path])


def surface(folder):
    yield from python_api()
    yield from json_fields(folder)
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name}"
        for option in command.params:
            yield from (f"command {name} {flag}" for flag in option.opts if flag.startswith("--"))
    # tests/web/test_openapi.py holds the server to these.
    yield from (f"route {each}" for each in re.findall(r"^\| `((?:GET|POST) .*?)`", API_DOC, re.M))
    yield from documented_actions()
    for game in map(game_named, GAME_IDS):
        for name, quick_roll in game.quick_rolls.items():
            yield from (f"roll {game.id} {name} {described(key)}" for key in quick_roll.parameters)
        for rule in labelled_fields(game.house_rules):
            yield f"house rule {game.id} {described(rule)}"


def test_what_is_offered_changes_only_on_purpose(tmp_path):
    offered = list(surface(tmp_path))
    pinned = SNAPSHOT.read_text(encoding="utf-8").splitlines()
    assert not set(pinned) - set(offered), "These were released, and must keep working."
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        SNAPSHOT.write_text("\n".join(offered) + "\n", encoding="utf-8", newline="\n")
    else:
        assert not set(offered) - set(pinned), "To offer these for good, set UPDATE_TRANSCRIPTS=1."
