"""Filling in the blanks of a part's words."""

from oddtable.games.haunted_matter.prep.parts import Part
from oddtable.games.haunted_matter.records.prep import Encounter, FightPlan
from oddtable.games.haunted_matter.words import ConditionName

# By d6: what it gives, and whether to an enemy rather than to whoever harnesses it.
ANOMALIES: dict[int, tuple[ConditionName, bool]] = {
    1: ("fast", False),
    2: ("invisible", False),
    3: ("slowed", True),
    4: ("blinded", True),
    5: ("burning", True),
    6: ("stunned", True),
}


def anomaly_now(face: int) -> str:
    if face not in ANOMALIES:
        return ""
    condition, hostile = ANOMALIES[face]
    return f"Just now it leaves {'an enemy' if hostile else 'you'} {condition}."


def worded(text: str, part: Part, fight: Encounter | FightPlan) -> str:
    encounter = fight if isinstance(fight, Encounter) else None
    plan = fight.plan if isinstance(fight, Encounter) else fight
    return text.format(
        subject=plan.subject or part.subject,
        wind=encounter.wind if encounter else "side",
        anomaly=anomaly_now(encounter.anomaly if encounter else 0),
    ).strip()
