from playwright.sync_api import expect

from tests.browser.people import PHONE

PAGE = """# The weir
3x Toad: 5 HP, 12 STR, 9 DEX, 7 WIL, tongue (d6), 4 glorp
- Spit: deals d8 damage.

Heron: 2 HP, 8 STR, 14 DEX, 9 WIL, beak (d6)
"""


def test_the_gm_pastes_a_page_writes_a_table_and_shares_both_as_a_pack(night, tmp_path):
    gm = night.gm("Weir", game="Guard and Control", device=PHONE)
    page = gm.page
    gm.tap("More")
    page.get_by_role("link", name="Paste stat blocks").click()
    page.get_by_label("A stat block").fill(PAGE)
    gm.tap("Read it")
    toad = page.get_by_role("article", name="Toad")
    expect(toad).to_contain_text("Not understood")
    gm.tap(toad.get_by_role("button", name="Make an attack of Spit"))
    expect(toad).to_contain_text("Tongue (d6), Spit (d8)")
    gm.tap("Correct", toad)
    gm.dialog.get_by_role("spinbutton", name="Guard", exact=True).fill("7")
    gm.dialog.get_by_role("textbox", name="Damage").first.fill("lots")
    gm.tap("Save")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Damage of Tongue")
    gm.dialog.get_by_role("textbox", name="Damage").first.fill("d10")
    gm.submit("Save")
    expect(toad).to_contain_text("7 GD, 12 STR, 9 DEX, 7 CTRL, Tongue (d10), Spit (d8)")
    toad.get_by_label("3 onto the table").check()
    page.get_by_role("checkbox", name="Heron").uncheck()
    gm.unfold("Change the text")
    page.get_by_label("A stat block").fill(f"{PAGE}\nEel: 1 HP, 3 STR")
    gm.tap("Read it")
    expect(page.get_by_role("button", name="Add 2 to the bestiary")).to_be_visible()
    expect(toad).to_contain_text("Tongue (d10), Spit (d8)")
    expect(toad).not_to_contain_text("Make an attack")
    page.get_by_role("checkbox", name="Eel").uncheck()
    assert not gm.flaws()
    gm.tap("Add 1 to the bestiary")

    expect(page.get_by_role("status")).to_contain_text("Added: Toad.")
    page.wait_for_load_state()
    gm.tap("New random table")
    gm.dialog.get_by_label("Name").fill("Sky <b>")
    gm.dialog.get_by_label("Rows One").fill("1-3 Fog\n4 Fog")
    gm.submit("Save")
    gm.tap("Roll")
    expect(page.get_by_role("status")).to_contain_text(": Fog")
    with page.expect_download() as started:
        page.get_by_role("link", name="Download it all").click()
    pack = started.value.path().read_text(encoding="utf-8")
    gm.tap("Remove Toad")
    expect(page.get_by_role("article")).to_have_count(1)
    for text, said in ((pack.replace("d10", "x"), "weir.toml, foe 'toad', field"), (pack, "Added")):
        (file := tmp_path / "weir.toml").write_text(text, encoding="utf-8")
        page.get_by_label("A pack's file").set_input_files(file)
        gm.tap("Load the pack")
        expect(page.locator("main")).to_contain_text(said)
    page.get_by_role("link", name="Back to the table").click()
    expect(gm.creature("Toad")).to_have_count(3)
