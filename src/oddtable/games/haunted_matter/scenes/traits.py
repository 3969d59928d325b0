"""Picking a trait in a scene that bars some of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from oddtable.engine.game import Offer
from oddtable.errors import Breach
from oddtable.games.haunted_matter.words import GROUP_OF, titled
from oddtable.games.haunted_matter.world import Character

ON_BUTTONS = 3
VIOLENT = ("melee", "aim")  # seldom of use in these scenes, so they lose ties


class Choice(Struct):
    id: str
    name: str
    group: str
    hint: str = ""


@dataclass
class Menu:
    """The traits that one character could roll just now."""

    character: Character
    bars: Callable[[str], Sequence[Breach]]
    dice: Callable[[str], int]

    @property
    def trained(self) -> list[str]:
        return [trait for trait in GROUP_OF if self.character.traits[trait]]

    @property
    def allowed(self) -> list[str]:
        return [trait for trait in self.trained if not self.bars(trait)]

    @property
    def highest(self) -> str:
        levels = self.character.traits
        return max(self.allowed or levels, key=levels.__getitem__)

    def choices(self) -> Iterator[Choice]:
        """For a form. The barred ones come last, since the GM may still allow them."""
        for trait in self.allowed:
            yield Choice(trait, f"{titled(trait)} {self.dice(trait)}", titled(GROUP_OF[trait]))
        for trait in self.trained:
            if bars := self.bars(trait):
                yield Choice(trait, titled(trait), "Barred", bars[0].reason)

    def offers(self, action: str, **args: object) -> list[Offer]:
        """A button for each of the best few, and a form for the rest."""
        id, dice = self.character.id, {trait: self.dice(trait) for trait in self.allowed}
        args = {**args, "character": id}
        buttons = [
            Offer(f"{titled(trait)} {dice[trait]}", action, {**args, "trait": trait}, sheet=id)
            for trait in sorted(dice, key=lambda each: (-dice[each], each in VIOLENT))[:ON_BUTTONS]
        ]
        more = Offer("Other trait", action, args, sheet=id, form=True)
        return buttons if 0 < len(dice) <= ON_BUTTONS else [*buttons, more]
