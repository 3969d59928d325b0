"""Powers and special things that give one advantage in a scene, once each."""

from collections.abc import Iterator
from typing import NamedTuple

from oddtable.engine.fields import Field, Option, one_of
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.world import Character


class Aid(NamedTuple):
    id: str
    name: str
    power: str = ""  # none: it is an item


def aids_of(character: Character) -> list[Aid]:
    """Whether one suits the moment is for the table to say."""
    items = [each for each in character.items.values() if each.arcana or each.kind]
    return [
        *(Aid(f"{character.id}/{id}", POWERS[id].name, id) for id in character.all_powers),
        *(Aid(each.id, each.name) for each in items),
    ]


def offer_aids(attempt: Attempt, spent: list[str], label: str, rule: str) -> Iterator[Field]:
    """The field is named after its rule."""
    if left := [Option(e.id, e.name) for e in aids_of(attempt.character) if e.id not in spent]:
        yield one_of(rule, label, [Option("none", "None"), *left], rule=rule)


def chosen_aid(attempt: Attempt, rule: str) -> Aid | None:
    id = attempt.choices.get(rule)
    return (
        next((each for each in aids_of(attempt.character) if each.id == id), None) if id else None
    )
