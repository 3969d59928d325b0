from playwright.sync_api import expect

from tests.browser.people import TV

CUT_OFF = """[document.documentElement, ...document.querySelectorAll('.frame')]
    .some((each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth)"""


def test_a_tv_follows_the_table_until_its_link_is_replaced(night):
    gm = night.gm(demo=True)
    with gm.page.expect_popup() as opened:
        gm.tap(gm.page.get_by_role("link", name="Big screen"))
    opened.value.wait_for_url("**/screen/*/")
    link = opened.value.url
    opened.value.close()
    tv = night.arrive(link, TV)
    expect(tv.page.get_by_role("region", name="The party")).to_contain_text("Mara")

    gm.page.get_by_label("Plain dice", exact=True).fill("40d6")
    gm.tap("Roll these dice")
    expect(tv.page.locator("#roll .die")).to_have_count(40)
    assert tv.flaws() == []
    assert not tv.page.evaluate(CUT_OFF)

    join_code = tv.page.get_by_alt_text("QR code of the join link")
    expect(join_code).to_be_in_viewport(ratio=1)
    gm.tap("Players")
    gm.tap("The Big screen's link")
    gm.tap("Hide the join code on it")
    expect(join_code).to_have_count(0)
    gm.tap("Replace the link")
    expect(tv.page.get_by_text("link has been replaced")).to_be_visible()
