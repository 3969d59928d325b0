"""Phones sleep, answers get lost, two people edit at once, and someone needs a break."""

from playwright.sync_api import expect

from tests import api
from tests.browser.people import PHONE, TV
from tests.server import MADE_UP_HOST

# `die()` ends the stream with no event, as a dead connection does. `skip(s)` moves the clock.
MISHAPS = """
    window.EventSource = class extends EventSource {
        constructor(url) { super(url); window.die = () => this.close(); }
    };
    const now = Date.now;
    let skipped = 0;
    Date.now = () => now() + skipped;
    window.skip = (seconds) => (skipped += 1000 * seconds);
"""


def sit_down(night, http):
    """The GM over HTTP, and Ada on a phone, as Wren."""
    table = api.new_table(http, game="guard-and-control")
    seat = table.join("Ada")
    seat.act("character.random")
    wren = seat.view()["you"]["sheets"][0]
    seat.act("character.describe", character=wren, name="Wren", notes="Owes a debt")
    ada = night.arrive("about:blank", PHONE)
    url = f"{night.server.url}/t/{table.id}/".replace("127.0.0.1", MADE_UP_HOST)
    ada.page.context.add_cookies([{"name": f"seat-{table.id}", "value": seat.key, "url": url}])
    ada.page.add_init_script(MISHAPS)
    ada.page.goto(url)
    return table, ada, wren


def big_screen(night, table):
    launch = table.http.get(
        f"/t/{table.id}/screen", headers={"Cookie": f"seat-{table.id}={table.gm_key}"}
    )
    return night.arrive(night.server.url + launch.headers["Location"], TV)


def test_a_phone_catches_up_and_each_tap_happens_once(night):
    with api.client(night.server) as http:
        table, ada, _ = sit_down(night, http)
        page, notice = ada.page, ada.page.locator("#offline")
        ada.tap("Log")

        # Playwright keeps a page in focus, and Chromium freezes no such page, so stop its script.
        page.evaluate("die()")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Debugger.enable")
        devtools.send("Debugger.pause")
        table.gm.act("note.add", text="While you slept")
        devtools.send("Debugger.disable")
        page.evaluate("document.dispatchEvent(new Event('resume'))")
        expect(ada.log).to_contain_text("While you slept", timeout=10_000)

        page.route("**/stream?*", lambda route: None)  # it neither opens nor fails
        page.evaluate("die(), skip(30)")
        expect(notice).to_have_text("Offline. Trying to reconnect…")

        def lose_the_answer(route):
            sent = route.request
            headers = {name: sent.header_value(name) for name in ("Cookie", "X-CSRFToken")}
            api.ok(http.post(f"/t/{table.id}/act", content=sent.post_data, headers=headers))
            route.abort()

        page.route("**/act", lose_the_answer)
        page.get_by_label("Note", exact=True).fill("I bar the door")
        ada.tap("Add the note")
        ada.tap("Add the note")
        expect(notice).to_contain_text("1 tap is waiting")
        expect(page.get_by_label("Note", exact=True)).to_have_value("I bar the door")
        page.route("**/act", lambda route: route.abort())
        page.get_by_label("Plain dice").fill("1d1+40")
        ada.tap("Roll these dice")
        expect(notice).to_contain_text("2 taps are waiting")

        # The browser throws the tab away, and both taps are old when it comes back.
        page.unroute("**/stream?*")
        page.add_init_script("skip(600)")
        page.reload()
        page.unroute("**/act")
        page.context.clear_cookies(name="csrftoken")
        for label in ("Add the note", "Roll these dice"):
            ada.tap("Send it", page.get_by_role("dialog").filter(has_text=label))
        expect(ada.latest).to_contain_text("= 41")
        expect(notice).to_be_hidden()
        entries = table.gm.log()["entries"][-3:]
        assert api.texts(entries)[:3] == ["While you slept", "I bar the door", "1d1+40 = 41"]
        assert [each["by"] for each in entries] == ["GM", "Ada", "Ada"]


def test_a_pause_loses_nothing_and_a_conflict_is_the_editors_to_settle(night):
    with api.client(night.server) as http:
        table, ada, wren = sit_down(night, http)
        tv, page = big_screen(night, table), ada.page
        ada.do("name and notes")
        ada.dialog.get_by_label("Notes").fill("Owes nothing")

        tv.page.context.set_offline(True)
        expect(tv.page.get_by_text("Offline")).to_be_visible()
        ada.tap("Pause")
        curtain = page.get_by_role("dialog", name="Play is paused")
        tv.page.context.set_offline(False)
        expect(tv.page.get_by_text("Play is paused")).to_be_in_viewport()
        expect(curtain.get_by_role("heading")).to_be_focused()
        table.gm.act("character.describe", character=wren, name="Wrenna", notes="Owes two debts")
        ada.tap("Resume play", curtain)
        expect(tv.page.get_by_text("Play is paused")).to_have_count(0)

        ada.tap("Edit a character's name and notes")
        conflict = page.get_by_role("dialog", name="Changed meanwhile")
        expect(conflict.locator(".prose")).to_have_text(["Owes two debts", "Owes nothing"])
        assert ada.flaws() == []
        conflict.get_by_label("Both").check()
        ada.tap("Save", conflict)
        expect(ada.dialog).to_be_hidden()
        expect(page.locator(".sheet")).to_contain_text("Owes two debts\nOwes nothing")
        expect(page.locator(".sheet")).to_contain_text("Wrenna")


def test_a_complaint_about_the_connection_goes_when_it_is_back(night):
    with api.client(night.server) as http:
        _, ada, _ = sit_down(night, http)
        ada.page.context.set_offline(True)
        ada.tap("Actions")
        expect(ada.page.locator("#toast")).to_contain_text("cannot be reached", timeout=15_000)
        ada.page.context.set_offline(False)
        expect(ada.page.locator("#toast")).to_be_hidden(timeout=15_000)
