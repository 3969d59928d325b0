from playwright.sync_api import expect

from tests.browser.steps import take_over


def test_two_phones_pick_roll_and_pay_their_way_through_a_segment(night):
    gm = night.gm(demo=True)
    ada, bo = take_over(night, gm, "Ada", "Mara"), take_over(night, gm, "Bo", "Tok")
    gm.do("start a chase")
    gm.tick("Mara")
    gm.tick("Tok")
    gm.unfold("More choices", gm.dialog)
    gm.dialog.get_by_label("First leader").select_option(label="Mara")
    gm.submit("Start a chase")
    hers, his = (each.page.get_by_role("group", name="The chase") for each in (ada, bo))
    expect(his).to_contain_text("Tok waits")

    with ada.in_taps(1):
        ada.tap("Intimidation 3", hers)
    bo.tap("Other trait", his)
    bo.submit("Athletics 3")
    expect(ada.card("Mara rolls")).to_contain_text("pass for 4 fatigue")
    expect(ada.card("Mara rolls")).not_to_contain_text("Tok helps")
    ada.tap_in("Mara rolls", "4 2 2")
    bo.tap_in("Tok rolls", "3 2 2")

    ada.tap("Pledge 3", hers)
    expect(his).to_contain_text("of which 3 is pledged")
    bo.tap("Pledge 1", his)
    expect(hers.get_by_role("group", name="Won")).to_contain_text("1 of 2")
    expect(hers).to_contain_text("Tok leads")
    expect(hers).to_contain_text("Intimidation closed")
    expect(ada.page.locator(".sheet")).to_contain_text("3 fatigue")
