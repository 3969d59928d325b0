"""A kind of homebrew. Each game lists its kinds, and packs, forms and the page follow from them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from oddtable.engine.fields import Values
from oddtable.engine.shelf import Shelf
from oddtable.engine.shelf_forms import Misfit, Part

E = TypeVar("E")
__all__ = ["Kind", "Misfit", "Part"]


@dataclass(frozen=True)
class Kind(Generic[E]):
    shelf: Shelf[E]
    one: str  # what one is called
    part: Part
    gist: Callable[[E], str]  # its numbers, in a line
    where: str  # a sentence on where it turns up at the table
    check: Callable[[E], None] = lambda entry: None  # raises a `Misfit` for what labels cannot
    showable: bool = True  # players have a list that it can be on
    # Given the state and an entry that is to go, it mends what refers to that, or refuses.
    removing: Callable[[Any, E], None] = lambda state, entry: None

    @property
    def section(self) -> str:
        return self.shelf.section

    @property
    def title(self) -> str:
        return f"{self.one[0].upper()}{self.one[1:]}s"

    def read(self, data: object, id: str = "") -> E:
        """From a pack or a form."""
        entry = msgspec.convert(self.part.checked(data) | {"id": id}, self.shelf.shape)
        self.check(entry)
        return entry

    def written(self, entry: E) -> Values:
        return self.part.written(entry)

    def holding(self, foe: Any) -> Values:
        """A bestiary's entry for a creature from elsewhere, less whatever play has done to it."""
        return {"foe": self.part.parts["foe"].written(foe)}
