import re
from pathlib import Path

TESTS = Path(__file__).parent.parent


def test_no_transcript_has_outlived_its_scenario():
    orphans = []
    for path in (TESTS / "transcripts").glob("*/*/*.txt"):
        game, module = path.parent.parent.name.replace("-", "_"), path.parent.name
        source = TESTS / "games" / game / f"test_{module}.py"
        scenario = rf"def test_{re.escape(path.stem.partition('--')[0])}\("
        if not (source.exists() and re.search(scenario, source.read_text(encoding="utf-8"))):
            orphans.append(path.relative_to(TESTS))
    assert not orphans
