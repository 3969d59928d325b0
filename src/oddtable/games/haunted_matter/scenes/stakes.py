"""What every scene says about its parts and its stakes."""

from oddtable.errors import BadInput
from oddtable.games.haunted_matter.words import saying


def parts_of(steps: str) -> list[str]:
    return [line.strip() for line in steps.splitlines() if line.strip()]


def check_parts(steps: str, segments: int) -> None:
    if (named := len(parts_of(steps))) > segments:
        raise BadInput(f"You named {named} parts, but there are only {segments} segments.")


def segment_name(steps: str, played: int) -> str:
    named = parts_of(steps)[played : played + 1]
    return named[0] if named else f"Segment {played + 1}"


def stakes(prize: str, peril: str) -> list[str]:
    both = (("If they succeed", prize), ("If they fail", peril))
    return [words + saying(stake) for words, stake in both if stake]
