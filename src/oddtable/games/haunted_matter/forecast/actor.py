"""One character in one fight, as the choosers see them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from oddtable.engine.autoplay import Autoplay
from oddtable.engine.fighting import Tactic
from oddtable.games.haunted_matter.forecast.arms import Arms
from oddtable.games.haunted_matter.forecast.purse import price, will_pay
from oddtable.games.haunted_matter.world import Character, Foe, World

Aim = Callable[[Sequence[Foe]], Foe]  # the tactic's pick


@dataclass(slots=True)
class Actor:
    play: Autoplay[World]
    world: World
    character: Character
    tactic: Tactic
    arms: Arms

    @property
    def all_out(self) -> bool:
        return self.tactic.spends == "freely"

    def will_pay(self, fatigue: int) -> bool:
        return will_pay(self.tactic, self.character, fatigue)

    def will_use(self, power: str) -> bool:
        return self.will_pay(price(self.character, power))
