"""The kind of authority that a social roll addresses. The moves say what it changes."""

from typing import get_args

from oddtable.engine.audience import GM
from oddtable.engine.fields import Field, one_of, options
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.records.society import Authority

RANKS = {"none": "None"} | {kind: kind.capitalize() for kind in get_args(Authority)}


def authority_field() -> Field:
    """For the card of a roll in which rank matters: give it in `fields`, or at OFFERS."""
    label, rule = "Their authority", "authority.refusal"
    return one_of("authority", label, options(RANKS), owner=GM, rule=rule)


def authority_addressed(attempt: Attempt) -> str:
    """An `Authority`, or "none"."""
    return str(attempt.choices.get("authority") or "none")
