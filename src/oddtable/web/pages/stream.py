"""The live panels of a table's page. The first page and its stream render the same ones."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import NamedTuple

from oddtable.engine.game import Offer
from oddtable.table.records import Table
from oddtable.table.stories import Stories, Story, with_the_gm
from oddtable.table.views import LineView, TableView, table_view
from oddtable.web import store
from oddtable.web.pages.fragments import draw, watched
from oddtable.web.pages.jinja import gist, macros_of, sentences

PANES = ("table", "sheets", "stories")  # the panels that may be out of sight
LATEST_ENTRIES = 120
LATEST_STORIES = 15
SENTENCES_IN_A_LEAD_IN = 3


class Latest(NamedTuple):
    """The result that a phone shows under any pane but the log."""

    story: Story
    offers: list[Offer]
    gist: list[LineView]


def panels(table_id: str, seat: str) -> dict[str, str]:
    table = store.load(table_id)
    stories = Stories(store.latest_entries(table_id, LATEST_ENTRIES))
    return render_panels(table, table_view(table, seat), stories)


def render_panels(
    table: Table, view: TableView, stories: Stories, panes: Collection[str] = PANES
) -> dict[str, str]:
    """Each panel's HTML by its id: these panes, and what is always in sight."""
    macros, seen, you = macros_of("panels.html"), watched(view), view.you
    told = partial(stories.told_to, you.id, LATEST_STORIES)
    sequels = [offer for offer in view.offers if offer.on]
    hindsights = [offer for offer in sequels if offer.action == "log.hindsight"]
    wide = len(panes) == 2  # such a page has the log beside it, and never shows the latest apart
    latest = None if wide else _latest(view, told())
    lead_ins = {} if wide else _lead_ins(table, view, told())
    awaited = with_the_gm(table, view, told())
    moment = macros_of(f"games/{view.game}/table.html")["moment"](view)
    drawn = {
        "heading": macros["heading"](view.name, moment, you.name),
        "pause": macros["pause"](view.pause),
        "dock": draw(macros["dock"], seen, latest, lead_ins, hindsights, awaited),
    }
    if "table" in panes:
        drawn["table"] = draw(macros["table"], seen)
    if "sheets" in panes:
        held = [each for each in view.state.characters if each.sheet]
        free = [(e.id, e.name) for e in view.state.characters if e.free and not you.gm]
        drawn["sheets"] = draw(macros["sheets"], seen, held, free)
    if "stories" in panes:
        drawn["stories"] = macros["stories"](list(told()), sequels)  # nearly always new
    return drawn


def _lead_ins(table: Table, view: TableView, told: Iterable[Story]) -> dict[int, str]:
    """On a phone a card covers the latest result, so it says what led to it. By action."""
    asked = {each.action for each in view.questions if each.asked}
    said = {story.action: sentences(story) for story in told} if asked else {}
    found = {}
    for action in asked:
        lines = said.get(action) or said.get(table.pending[action].cause, [])
        texts = (line.text for line in lines[-SENTENCES_IN_A_LEAD_IN:])
        found[action] = " ".join(f"{text}." if text[-1:].isalnum() else text for text in texts)
    return found


def _latest(view: TableView, told: Iterable[Story]) -> Latest | None:
    if (story := next(filter(sentences, told), None)) is None:
        return None
    mine = [each.name for each in view.state.characters if each.id in view.you.sheets]
    offers = [e for e in view.offers if e.on == story.action and e.action != "log.hindsight"]
    return Latest(story, offers, gist(story, mine, [e.name for e in view.state.characters]))
