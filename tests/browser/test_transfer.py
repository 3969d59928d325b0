import json

from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.exchange.others import KETTLEWRIGHT


def open_files(person):
    person.tap("More")
    person.dialog.get_by_role("link", name="Import and export").click()


def download(person, link):
    with person.page.expect_download() as started:
        person.page.get_by_role("link", name=link).click()
    return started.value


def test_a_player_brings_a_character_and_the_gm_moves_the_whole_table(night, tmp_path):
    gm = night.gm("Salt Marsh", game="Guard and Control")
    ada = night.player(gm, "Ada")
    open_files(ada)
    (file := tmp_path / "fenn.json").write_text(json.dumps(KETTLEWRIGHT))
    ada.page.get_by_label("A character's file").set_input_files(file)
    ada.tap("Read the file")
    expect(ada.page.get_by_role("region", name="Żywia Fenn")).to_contain_text(
        "portrait is left out"
    )
    assert not ada.flaws()
    ada.tap("Import")
    expect(ada.page.locator("#sheets")).to_contain_text("Eel spear")
    open_files(ada)
    sheet = download(ada, "Download Żywia Fenn")
    assert sheet.suggested_filename == "oddtable-Żywia-Fenn.json"
    ada.page.get_by_label("A character's file").set_input_files(sheet.path())
    ada.tap("Read the file")
    expect(ada.page.get_by_text("Żywia Fenn is at this table already.")).to_be_visible()

    open_files(gm)
    saved = download(gm, "Download the table").path()
    gm.page.get_by_role("link", name="oddtable").click()
    gm.page.get_by_label("An exported table's file").set_input_files(sheet.path())
    gm.tap("Import")
    expect(gm.page.get_by_role("alert")).to_contain_text("To import a character, open a table")
    gm.page.get_by_label("An exported table's file").set_input_files(saved)
    gm.tap("Import")
    expect(gm.page.get_by_role("heading", name="Salt Marsh is here")).to_be_visible()
    gm.page.get_by_role("link", name="Open the table").click()
    gm.page.wait_for_load_state()
    gm.tap("Players")
    gm.tap("New phone for Ada")
    expect(gm.dialog).to_contain_text("It works once")
    again = night.arrive(gm.dialog.get_by_role("link").inner_text(), PHONE)
    again.tap("Take my seat")
    expect(again.page.locator("#sheets")).to_contain_text("Eel spear")
