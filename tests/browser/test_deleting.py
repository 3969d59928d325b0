from playwright.sync_api import expect


def test_the_gm_deletes_a_table_and_brings_it_back(night):
    gm = night.gm("A slip of the thumb")
    ada = night.player(gm, "Ada")
    gm.write_note("Still here")

    gm.tap("More")
    gm.tap(gm.dialog.get_by_role("link", name="Delete this table"))
    expect(gm.page.get_by_role("heading")).to_have_text("Delete A slip of the thumb?")
    expect(ada.latest).to_contain_text("Still here")
    gm.tap("Delete the table")
    expect(ada.page.get_by_text("This table has been deleted.")).to_be_visible()

    gm.tap("Bring back A slip of the thumb")
    expect(gm.page.get_by_role("button", name="Open A slip of the thumb")).to_be_visible()
    expect(ada.latest).to_contain_text("Still here", timeout=30_000)  # it looks again by itself
