import re

from playwright.sync_api import expect

from tests import api
from tests.browser.steps import seat_of

EVERYTHING = {"long_campaign": 2, "group_raw_dice": True, "global_reputation": True}


def pages(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def test_the_reference_follows_the_table_and_fits_one_page(night, house):
    gm = night.gm()
    ada = night.player(gm, "Ada")
    ada.tap("Rules")
    with ada.page.expect_popup() as opened:
        ada.page.get_by_role("link", name="One-page reference").click()
    page = opened.value
    with api.client(house) as http:
        seat = seat_of(gm, http)
        for rules, words in (
            (EVERYTHING | {"edition": "cheat-sheet"}, "3 damage each turn"),
            ({"edition": "full-rules", "ongoing_damage": 4}, "4 damage each turn"),
        ):
            seat.act("house_rules", **rules)
            page.reload()
            expect(page.locator("main")).to_contain_text(words)
            assert [pages(page.pdf(format=paper)) for paper in ("A4", "Letter")] == [1, 1]
        expect(page.locator("main")).to_contain_text("Last Defense")
        seat.act("house_rules", last_defense=False, edition="cheat-sheet")
    page.reload()
    expect(page.locator("main")).to_contain_text("Opportunity attack")
    expect(page.locator("main")).not_to_contain_text("Last Defense")
