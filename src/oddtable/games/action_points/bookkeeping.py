"""The family's actions for gear and foes, set up with this game's records."""

from typing import Annotated

from oddtable.engine.common import declare_house_rules
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.action_points.body import keep_in_range, settle
from oddtable.games.action_points.intake import INTAKE
from oddtable.games.action_points.picks import ACTIONS, action
from oddtable.games.action_points.tables import BESTIARY, GEAR
from oddtable.games.action_points.turns import join
from oddtable.games.action_points.world import Creature, HouseRules, Item, Playing, World
from oddtable.games.cairn_family.gear import declare_gear
from oddtable.games.cairn_family.kit import Kit
from oddtable.games.cairn_family.roster import declare_roster

KIT = Kit(ACTIONS, Creature, Item, GEAR, BESTIARY, settle, arrive=join)
declare_gear(KIT)
declare_roster(KIT, INTAKE.line)
declare_house_rules(ACTIONS, HouseRules, KIT.settle_all)


def _foes(scope: Scope[World]) -> list[Creature]:
    return [each for each in scope.state.revealed if each.present]


@action("detachment.form", "Form a detachment", who="gm", rule="detachment.form")
def form_detachment(
    play: Playing, foes: Annotated[list[Creature], Pick(_foes), Label("Of")]
) -> None:
    """They fight as one, with the numbers of the first."""
    first, *rest = {each.id: each for each in foes}.values()
    for each in rest:
        del play.state.foes[each.id]
    first.detachment, first.name = True, f"{first.name[:100]} detachment"
    play.tell(f"{first.name} closes ranks.", "detachment.form")


def tidy(world: World) -> None:
    for each in world.creatures:
        keep_in_range(each)
