"""Plays a forecast's fight with none of its short cuts, to check that they change nothing."""

from random import Random

from oddtable.dice.sources import GivenDice
from oddtable.engine.audience import THE_GM
from oddtable.engine.autoplay import Autoplay, Memory
from oddtable.engine.parameters import Scope
from oddtable.games import game_named
from oddtable.table.formats import plain


class Thorough(Autoplay):
    """As at a table: stages are stored and bound, all is worded and tidied, nothing remembered."""

    def __init__(self, game, state, chance):
        super().__init__(state, chance)
        self.game = game

    def recall(self, key, plan):
        return plan()

    def _run(self, call):
        function, args, named = call
        stage = self.game.actions.of(function)
        stage.check_time(self.state)
        function(self, **stage.bind(stage.store(*args, **named), Scope(self.state, THE_GM)))
        self.game.tidy(self.state)

    def _fall(self, title, cast, choices):
        thrown = super()._fall(title, cast, choices)
        assert thrown.result == cast.read(GivenDice(thrown.faces))
        return thrown


def assert_as_at_the_table(matchup, fights):
    game, memory = game_named(matchup.game), Memory()
    for number in range(fights):
        quick = matchup.fight(0, number, memory)
        slow = matchup.rules(Thorough(game, matchup.world(), Random(number)), matchup.orders)
        slow.run()
        game.tidy(quick.world)
        assert plain(quick.world) == plain(slow.world), f"fight {number}"
        assert quick.play.chance.random() == slow.play.chance.random(), f"fight {number}"
