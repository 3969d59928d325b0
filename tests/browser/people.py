"""The people of a game night, each with a browser of their own. Their taps are counted."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.server import MADE_UP_HOST

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1280, "height": 720}}
expect.set_options(timeout=15_000)
AXE = Axe()
# Tags and citations are drawn small, and their ::after takes the tap.
SMALL_TARGETS = """() => {
    const top = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document;
    const targets = 'button, summary, select, textarea, .button, input:not([type=hidden])';
    return [...top.querySelectorAll(targets)]
        .filter((each) => each.checkVisibility())
        .map((each) => (each.matches('[type=checkbox], [type=radio]') ? each.labels[0] : each))
        .filter((each) => {
            const drawn = getComputedStyle(each, each.matches('.tag, .cite') ? '::after' : null);
            return Math.min(parseFloat(drawn.width), parseFloat(drawn.height)) < 43.5;
        })
        .map((each) => each.outerHTML.slice(0, 120));
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        # A made-up name, since localhost is a secure context and a table on a LAN is not.
        rules = f"--host-resolver-rules=MAP {MADE_UP_HOST} 127.0.0.1, MAP * ~NOTFOUND"
        # The shell has no windows to build, and so opens a page in half the time.
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program, args=[rules])


class Person:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.dialog = page.locator("#dialog")
        self.log = page.locator("#stories")
        self.latest = page.locator("#latest")  # on a phone, under any pane but the log
        self.toast = page.locator("#toast")

    def tap(self, target, within=None):
        """Tap a locator, or the visible button with this name."""
        if isinstance(target, str):
            scope = within or (self.dialog if self.dialog.is_visible() else self.page)
            target = scope.get_by_role("button", name=target, exact=True).first
        target.click()
        self.taps += 1

    def unfold(self, text, within=None):
        self.tap((within or self.page).locator("summary:visible", has_text=text).first)

    def tick(self, label, within=None):
        self.tap((within or self.dialog).get_by_label(label, exact=True))

    def submit(self, name):
        self.tap(name, self.dialog)
        expect(self.dialog).to_be_hidden()

    def do(self, words):
        """Open an action's form through the search box."""
        self.tap("Actions")
        self.dialog.get_by_role("searchbox").fill(words)
        self.page.keyboard.press("Enter")
        expect(self.dialog.locator("form")).to_be_visible()

    def card(self, title):
        card = self.page.locator(".question").filter(has=self.page.locator("h2", has_text=title))
        expect(card).to_have_count(1)
        return card

    def pool(self, title):
        return self.card(title).locator(".pool .die")

    def story(self, words):
        """The latest story in the log that holds these words."""
        return self.log.locator(".story", has_text=words).first

    def write_note(self, text, *, secret=False):
        box = self.page.get_by_label("Note", exact=True)
        box.fill(text)
        self.page.get_by_label("Secret note").set_checked(secret)
        self.tap("Add the note")
        expect(box).to_be_empty()

    def use_real_dice(self):
        """For small rolls too, so that the server rolls nothing for this seat."""
        self.do("use real dice")
        self.submit("Use real dice")

    def creature(self, name):
        return self.page.locator("#table").get_by_role("article", name=name, exact=True)

    def answer(self, title, button):
        card = self.card(title)
        answered = self.page.locator(f'[id="{card.get_attribute("id")}"]')
        self.tap(button, card)
        expect(answered).to_have_count(0)

    def tap_in(self, title, faces):
        """Real dice, on a phone's keypad."""
        card = self.card(title)
        if not card.locator(".keypad").is_visible():
            self.unfold("Real dice", card)
        for face in faces.split():
            self.tap(face, card.locator(".keypad"))
        self.answer(title, "Use these dice")

    def type_in(self, title, faces):
        """Real dice, on the GM's keyboard, with no tap at all."""
        card = self.card(title)
        answered = self.page.locator(f'[id="{card.get_attribute("id")}"]')
        expect(card.locator("[data-faces]")).to_be_focused()
        self.page.keyboard.type(faces)
        self.page.keyboard.press("Enter")
        expect(answered).to_have_count(0)

    @contextmanager
    def in_taps(self, taps):
        before = self.taps
        yield
        assert self.taps - before == taps

    def scrolls_sideways(self):
        return self.page.evaluate(
            """[document.documentElement, ...document.querySelectorAll('.pane, #dock, dialog')]
               .some((each) => each.scrollWidth > each.clientWidth)"""
        )

    def flaws(self):
        """What is wrong with the screen as it stands, in light and in dark."""
        self.page.wait_for_load_state()
        expect(self.page.locator(":is(.pane, #stories)[aria-busy]:visible")).to_have_count(0)
        found = [f"too small to tap: {each}" for each in self.page.evaluate(SMALL_TARGETS)]
        if self.scrolls_sideways():
            found.append("it scrolls sideways")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.axe_script)
        # Only colours differ in the dark.
        for scheme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            self.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            violations = self.page.evaluate(
                "async (options) => (await axe.run(options)).violations",
                # Preloading inlines imported stylesheets, which the page's policy forbids.
                {"resultTypes": ["violations"], "preload": False, **rules},
            )
            found += [
                f"{scheme}, {each['id']}: {node['html'][:120]}"
                for each in violations
                for node in each["nodes"]
            ]
        return found


class Night:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.faults = []
        self._contexts = []

    def arrive(self, url, device, **options):
        context = self.browser.new_context(**device, **options)
        self._contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", self._note)
        page.goto(url.replace("127.0.0.1", MADE_UP_HOST))
        return Person(page)

    def gm(self, name="", *, game="Haunted Matter", demo=False, device=LAPTOP, **options):
        gm = self.arrive(f"{self.server.url}/host/{self.server.host_key}", device, **options)
        gm.page.get_by_role("radio", name=game).check()
        gm.page.get_by_label("Name", exact=True).fill(name)
        gm.tap("Try a demo" if demo else "Start the table")
        expect(gm.page.locator("body.gm")).to_be_visible()
        gm.page.wait_for_load_state()
        return gm

    def join_link(self, gm):
        gm.tap("Players")
        link = gm.dialog.get_by_role("link").inner_text()
        gm.tap("Close")
        return link

    def player(self, gm, name, **options):
        player = self.arrive(self.join_link(gm), PHONE, **options)
        player.page.get_by_label("Your name").fill(name)
        player.tap("Join")
        expect(player.page.locator("#heading")).to_contain_text(name)
        player.page.wait_for_load_state()
        return player

    def end(self):
        for context in self._contexts:
            context.close()

    def _note(self, message):
        # Refusals and a restarting server are logged as failed loads; a CSP violation is not.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)
