"""Changing a result after its dice are seen. For handlers of `AMENDING`."""

from msgspec.structs import replace

from oddtable.dice.sources import Faces, GivenDice
from oddtable.games.haunted_matter.contexts import Rolled
from oddtable.games.haunted_matter.words import OUTCOMES, Outcome


def reread(rolled: Rolled, faces: Faces, how: str, rule: str) -> None:
    """Read other faces for the same pool. The madness dice stay as they fell."""
    assert rolled.roll
    rolled.faces = faces
    rolled.result = rolled.roll.read(GivenDice(faces + rolled.madness_faces))
    shown = f"({faces[0]}) {' '.join(map(str, faces[1:]))}".strip()
    rolled.play.tell(f"{how}. With {shown} it is a {OUTCOMES[rolled.result.outcome]}.", rule)


def regrade(rolled: Rolled, outcome: Outcome, how: str, rule: str) -> None:
    """A failure that is lifted has one success, made of one of its failure dice."""
    before = rolled.result
    after = replace(before, outcome=outcome)
    lifted = before.failed and not after.failed
    failures = 0 if after.full else max(before.failures - lifted, int(after.failed))
    successes = 0 if after.failed else max(before.successes, 1)
    highest = max(before.highest, 6 if after.full else 4) if lifted else before.highest
    rolled.result = replace(after, successes=successes, failures=failures, highest=highest)
    rolled.play.tell(f"{how}: it becomes a {OUTCOMES[outcome]}.", rule)
