"""The Inspired Tools, which lend a hand with one piece of crafting."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter.arcana.abilities import Ability, worn
from oddtable.games.haunted_matter.moments import POOL
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.things.workbench import CHOOSING, SALVAGING, Work, is_crafting

inspire = Ability("inspired-tools", "Work with inspiration", per="long-rest")
inspire.on_the_card("+1 die, the thing that you choose, and less waste", is_crafting)
tools = worn(inspire.slug).gives(POOL, Stat.DICE, 1, "inspired tools", inspire.chosen)


@tools.on(CHOOSING)
def _just_as_meant(work: Work) -> Iterator[Line]:
    if inspire.chosen(work.test.attempt):
        yield Line("The tools make just what was meant.", (tools.rule,))


@tools.on(SALVAGING)
def _waste_less(work: Work) -> Iterator[Line]:
    if inspire.chosen(work.test.attempt) and work.test.result.full:
        yield Line("The tools waste nothing.", (tools.rule,))
