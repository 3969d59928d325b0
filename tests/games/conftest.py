import os
from pathlib import Path

import pytest

from tests.scene import Scene

TRANSCRIPTS = Path(__file__).parent.parent / "transcripts"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """After a scenario passes, hold what it said against its checked-in transcript."""
    result = yield
    if scene := item.funcargs.get("scene"):
        assert not scene.dice.faces, f"scripted dice were never rolled: {scene.dice.faces}"
        name = item.name.removeprefix("test_").replace("[", "--").rstrip("]")
        path = TRANSCRIPTS / scene.table.game / item.path.stem.removeprefix("test_") / f"{name}.txt"
        text = "\n".join(scene.transcript) + "\n"
        if os.environ.get("UPDATE_TRANSCRIPTS"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
        saved = path.read_text(encoding="utf-8") if path.exists() else ""
        assert text == saved, (
            f"{path.name} is stale. Run with UPDATE_TRANSCRIPTS=1, and read the diff."
        )
    return result


@pytest.fixture
def scene(request):
    """A table of the game in whose folder the test lives."""
    return Scene(request.path.parent.name.replace("_", "-"))
