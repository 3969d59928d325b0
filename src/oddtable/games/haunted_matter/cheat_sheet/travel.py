"""Travel."""

from oddtable.games.haunted_matter.cheat_sheet.edition import sheet
from oddtable.games.haunted_matter.travel import route
from oddtable.games.haunted_matter.world import Playing

NONE_FOR_HIRE = "sheet.hire-transport"


@sheet.replaces(route.hire_wagon, NONE_FOR_HIRE)
def _must_be_owned(play: Playing) -> None:
    play.forbid("A party can ride only the wagon or mounts that it owns.", NONE_FOR_HIRE)
