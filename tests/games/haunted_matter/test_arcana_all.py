"""No arcanum is left that only shows its text."""

import re

from oddtable.games.haunted_matter.arcana.table import ARCANA
from tests.games.conftest import TRANSCRIPTS


def test_every_arcanum_acts_in_some_transcript():
    lines = (
        line
        for path in TRANSCRIPTS.glob("haunted-matter/arcana_*/*.txt")
        for line in path.read_text(encoding="utf-8").splitlines()
        if "gains an arcanum" not in line
    )
    cited = {rule for line in lines for rule in re.findall(r"\[(arcana\.[a-z-]+)\]", line)}
    assert [each.number for each in ARCANA.values() if each.rule not in cited] == []
