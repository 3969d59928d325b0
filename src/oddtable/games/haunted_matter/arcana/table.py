"""The d100 table of arcana."""

from copy import deepcopy
from typing import Any

from oddtable.engine.content import Entry, load_entries
from oddtable.games.haunted_matter.tables import GEAR, RULES
from oddtable.games.haunted_matter.world import Item


class Arcanum(Entry, frozen=True):
    number: int
    story: bool = False  # its whole effect is in the story
    variants: dict[str, dict[str, Any]] = {}  # by name: the figures that differ

    @property
    def rule(self) -> str:
        return f"arcana.{self.id}"

    @property
    def name(self) -> str:
        return GEAR[f"arcana-{self.id}"].name

    @property
    def hint(self) -> str:
        return RULES[self.rule].summary if self.rule in RULES else ""

    def make(self, variant: str = "") -> Item:
        item = deepcopy(GEAR[f"arcana-{self.id}"].item)
        if variant:
            self.shape(item, variant)
        return item

    def shape(self, item: Item, variant: str) -> None:
        item.variant = variant
        for figure, value in self.variants[variant].items():
            setattr(item, figure, deepcopy(value))


ARCANA = load_entries("oddtable.games.haunted_matter", "arcana.toml", Arcanum)
BY_NUMBER = {each.number: each for each in ARCANA.values()}
