"""The rules reference under another edition, and who is offered a page to print."""

from tests import api


def test_a_cited_rule_leads_to_its_change_only_under_that_edition(http, table):
    http.cookies[f"seat-{table.id}"] = table.gm_key
    path = f"/t/{table.id}/cited?ids=damage.base"
    assert "a strong one adds 1" not in http.get(path).text
    api.Seat(table, "", table.gm_key).act("house_rules", edition="cheat-sheet")
    assert http.get(path).text.count("a strong one adds 1") == 1
    assert http.get(f"{path}+sheet.base-damage").text.count("a strong one adds 1") == 1
    assert "<h2>Cheat sheet edition</h2>" in http.get("/rules/haunted-matter").text


def test_the_page_to_print_takes_a_seat_and_a_game_that_has_one(http, table):
    assert http.get(f"/t/{table.id}/reference").status_code == 403
    other = api.new_table(http, game="action-points")
    http.cookies[f"seat-{other.id}"] = other.gm_key
    assert "One-page reference" not in http.get(f"/t/{other.id}/rules").text
    assert http.get(f"/t/{other.id}/reference").status_code == 404
