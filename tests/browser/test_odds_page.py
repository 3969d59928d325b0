from playwright.sync_api import expect

from tests.browser.people import PHONE


def test_a_stranger_compares_rolls_on_a_phone_and_shares_the_link(night, house):
    ada = night.arrive(house.url, PHONE)
    ada.tap(ada.page.get_by_role("link", name="Odds"))
    ada.page.get_by_role("textbox").fill("2d6\nd12\nbrighter-worlds save die=d4..d6")
    ada.tap("Show the odds")
    ada.unfold("2d6")
    expect(ada.page.get_by_role("row", name="7 16.7% 58.3% 1/6")).to_be_visible()
    assert ada.flaws() == []
    friend = night.arrive(ada.page.url, PHONE, java_script_enabled=False)
    expect(friend.page.get_by_role("heading", name="die=d6")).to_be_visible()
