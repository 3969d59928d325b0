"""The homebrew page and the paste screen, without a browser."""

import pytest

from oddtable.games import GAME_IDS, game_named
from oddtable.table.homebrew import kinds_of
from tests import api
from tests.web.test_pages import post


def test_a_player_gets_none_of_it(http, table):
    http.cookies[f"seat-{table.id}"] = table.join("Ada").key
    answers = [http.get(f"/t/{table.id}/{e}") for e in ("homebrew", "homebrew/pack", "paste")]
    for path in ("homebrew/form", "homebrew/import", "paste", "paste/check"):
        answers.append(post(http, f"/t/{table.id}/{path}", json={"kind": "foes"}))
    assert [each.status_code for each in answers] == [403] * 7


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_kind_has_a_form_and_the_games_own_line_can_be_pasted(http, game):
    table, kinds = api.new_table(http, game=game), kinds_of(game_named(game))
    http.cookies[f"seat-{table.id}"] = table.gm_key
    for section in kinds:
        form = post(http, f"/t/{table.id}/homebrew/form", json={"kind": section})
        assert 'name="name"' in form.text
    beast = next(iter(kinds["foes"].shelf.book.values()))
    line = game_named(game).intake.line(beast.foe)
    assert (
        f'aria-label="{beast.name}"' in post(http, f"/t/{table.id}/paste", data={"text": line}).text
    )


def test_text_with_no_creature_in_it_is_kept_as_text(http, table):
    http.cookies[f"seat-{table.id}"] = table.gm_key
    page = post(http, f"/t/{table.id}/paste", data={"text": "</textarea><b>Rain"})
    assert (page.status_code, "No stat line was found" in page.text) == (400, True)
    assert "&lt;/textarea&gt;&lt;b&gt;Rain</textarea>" in page.text
