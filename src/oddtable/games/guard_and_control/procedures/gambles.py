"""Tables on which a character's future is staked. Their odds are shown before the roll."""

from collections.abc import Mapping
from typing import NamedTuple

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice
from oddtable.engine.explanation import Line
from oddtable.engine.play import Wait
from oddtable.engine.questions import Ask, Chances, Plain, Preview, chances
from oddtable.games.guard_and_control.world import Creature, Playing


class Outcome(NamedTuple):
    name: str
    tone: str


class Gamble(NamedTuple):
    dice: Plain
    rows: Mapping[int, Outcome]  # by the lowest total that gives each, in rising order
    rule: str
    bonus: int = 0

    def outcome(self, total: int) -> Outcome:
        return self.rows[max((low for low in self.rows if low <= total), default=min(self.rows))]

    def read(self, dice: Dice) -> Outcome:
        return self.outcome(sum(self.dice.read(dice)) + self.bonus)

    def chart(self, title: str = "Outcome", assumes: str = "") -> Chances:
        likely = dict(odds(self.read))
        rows = ((each.name, likely[each], each.tone) for each in self.rows.values())
        return chances(title, rows, assumes)

    def roll(
        self, play: Playing, key: str, of: Creature, title: str, *why: Line, wait: Wait = "always"
    ) -> int:
        ask = Ask(key, of, title, (), self.rule, lambda _: Preview(why, (self.chart(),)))
        return sum(play.throw(ask, lambda _: self.dice, wait=wait).result) + self.bonus
