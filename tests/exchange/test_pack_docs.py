import re
from pathlib import Path

from oddtable.exchange.packs import read_pack
from oddtable.games import game_named
from oddtable.table.homebrew import kinds_of

PAGE = (Path(__file__).parents[2] / "docs" / "homebrew.md").read_text(encoding="utf-8")


def test_the_examples_in_the_docs_load():
    examples = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    games = map(game_named, ("action-points", "haunted-matter"))
    packs = [read_pack(e.encode(), "", game) for e, game in zip(examples, games, strict=True)]
    assert [len(brews) for brews in packs] == [4, 1]


def test_the_docs_name_real_fields():
    rows = re.findall(r"\| ([\w ,]+) \| `\[+(\w+)\.ID(.*?)]+` \| (.*)", PAGE)
    assert len(rows) == 11
    for games, section, path, fields in rows:
        for game in games.lower().replace(" ", "-").split(",-"):
            part = kinds_of(game_named(game))[section].part
            for name in path.split(".")[1:]:
                part = part.parts[name]
            assert set(re.findall(r"`(\w+)`", fields)) <= {*part.parameters, *part.parts}
