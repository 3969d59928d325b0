"""What looks ready to tap is ready, in whatever order the network brings things."""

from playwright.sync_api import expect

from tests import api
from tests.browser.test_bad_night import sit_down

# The table has taken the tap and told its viewers before the page hears the answer.
LATE_ANSWERS = """() => {
    const prompt = fetch;
    window.fetch = (...sent) =>
        prompt(...sent).then((answer) => new Promise((go) => setTimeout(go, 300, answer)));
}"""


def test_a_button_can_be_pressed_again_as_soon_as_its_result_shows(night):
    gm = night.gm(game="Action Points", demo=True)
    gm.page.evaluate(LATE_ANSWERS)
    gm.page.get_by_label("Plain dice").fill("1d1")
    for rolls in (1, 2, 3):
        gm.page.keyboard.press("Enter")
        expect(gm.log.locator(".story", has_text="1d1")).to_have_count(rolls)


def test_a_tap_that_is_never_answered_holds_back_no_news(night):
    with api.client(night.server) as http:
        table, ada, _ = sit_down(night, http)
        ada.tap("Log")
        ada.page.route("**/act", lambda route: None)
        ada.page.get_by_label("Plain dice").fill("1d1")
        ada.tap("Roll these dice")
        table.gm.act("note.add", text="A door slams")
        expect(ada.log).to_contain_text("A door slams")


def test_a_page_takes_no_tap_before_its_script_has_come(night):
    gm = night.gm()
    slow = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools = gm.page.context.new_cdp_session(gm.page)
    devtools.send("Network.enable")
    devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    devtools.send("Network.emulateNetworkConditions", slow)
    gm.page.reload(wait_until="commit")
    gm.tap("More")
    expect(gm.dialog).to_be_visible()
