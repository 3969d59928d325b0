import re
from pathlib import Path

from playwright.sync_api import expect


def test_a_player_rewrites_the_recap_and_prints_a_sheet(night):
    gm = night.gm("The Bell", game="Action Points", demo=True)
    ada = night.player(gm, "Ada", timezone_id="Asia/Tokyo")
    page = ada.page

    def follow(name):
        page.get_by_role("link", name=name).click()

    ada.tap("More")
    follow("Journal")
    expect(page.get_by_text("Times are in Asia/Tokyo")).to_be_visible()
    follow("Evening 1")
    follow("Edit the recap")
    page.get_by_label("What happened").fill("We rang the *bell*.")
    gm.tap("Pause")
    expect(page.get_by_text("Play is paused")).to_be_in_viewport()
    gm.tap("Resume play", gm.page.locator("#paused"))
    expect(page.get_by_text("Play is paused")).to_be_hidden()
    ada.tap("Save the recap")
    expect(page.get_by_role("region", name="Recap")).to_contain_text("Written by Ada")
    assert ada.flaws() == []
    with page.expect_download() as download:
        follow("Download as Markdown")
    assert r"We rang the \*bell\*." in Path(download.value.path()).read_text(encoding="utf-8")

    gm.page.goto(f"{gm.page.url}sheets")
    for paper in ("A4", "Letter"):
        pages = re.findall(rb"/Type /Page\b", gm.page.pdf(format=paper))
        assert len(pages) == gm.page.locator(".sheet").count() == 4
