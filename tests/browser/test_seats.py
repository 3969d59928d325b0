"""Seats, names and secrets."""

from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.steps import aim, take_over
from tests.server import MADE_UP_HOST

TABLE, PLAYER = "Salt & Ash / #2?", "Żółć O’Neil 🎲"
MARKUP = """<img src=x id=planted>'"{{ 7*7 }}"""
# Keeps all that the page's own stream carries.
RECORD_THE_STREAM = """
    window.streamed = [];
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            this.addEventListener("panels", (event) => streamed.push(event.data));
        }
    };
"""


def test_names_stay_text_and_a_half_typed_note_survives_updates(night):
    gm = night.gm(TABLE)
    player = night.player(gm, PLAYER)
    expect(player.page).to_have_title(f"{TABLE} · oddtable")
    note = gm.page.get_by_label("Note", exact=True)
    note.click()
    gm.page.keyboard.type("The bell tolls tw")

    player.do("random character")
    player.dialog.get_by_label("Name").fill(MARKUP)
    player.submit("Make a random character")
    player.tap("Log")
    player.write_note(MARKUP)
    expect(gm.creature(MARKUP)).to_contain_text(PLAYER)
    expect(gm.log.locator(".note .line")).to_have_text(MARKUP)

    gm.page.keyboard.type("ice")
    expect(note).to_have_value("The bell tolls twice")
    gm.tap("Add the note")
    expect(player.log).to_contain_text("The bell tolls twice")
    gm.tap("Players")
    expect(gm.dialog).to_contain_text(PLAYER)
    for person in (gm, player):
        expect(person.page.locator("#planted")).to_have_count(0)
    gm.page.goto(gm.page.url.partition("/t/")[0])
    gm.tap(f"Open {TABLE}")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text(TABLE)


def test_secrets_reach_neither_a_players_page_nor_its_stream(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    ada.page.add_init_script(RECORD_THE_STREAM)
    ada.page.reload()
    gm.write_note("The warden lies", secret=True)
    gm.page.get_by_label("Plain dice").fill("1d6+4321")
    gm.page.get_by_label("Secret dice").check()
    gm.tap("Roll these dice")
    gm.do("write a foe")
    gm.dialog.get_by_label("Name").fill("Vat Thing")
    gm.dialog.get_by_label("HP", exact=True).fill("777")
    gm.submit("Add the foe")
    expect(gm.creature("Vat Thing")).to_contain_text("Hidden")
    aim(ada, "Great axe", "Cutthroat")
    ada.tap_in("Mara attacks", "6 2")
    ada.tap("Log")
    gm.write_note("All quiet")
    expect(ada.log).to_contain_text("All quiet")

    def received():
        return ada.page.content() + "".join(ada.page.evaluate("streamed"))

    assert "All quiet" in ada.page.evaluate("streamed.at(-1)")
    ada.tap("Party")
    expect(ada.page.locator("#table")).not_to_have_attribute("aria-busy", "true")
    for secret in ("warden lies", "+4321", "Vat Thing", "777 HP", "Slaughter", "Paid by the night"):
        assert secret in gm.page.content()
        assert secret not in received()
    gm.tap("Reveal Vat Thing")
    expect(ada.page.locator("#foes")).to_contain_text("Vat Thing")
    assert "777 HP" not in received()


def test_a_seat_is_kept_moved_and_removed_and_the_link_replaced(night):
    gm = night.gm(demo=True)
    old = take_over(night, gm, "Ada", "Mara")
    link = night.join_link(gm)
    old.page.goto(link.replace("127.0.0.1", MADE_UP_HOST))
    expect(old.page.locator(".sheet")).to_contain_text("Mara")

    gm.tap("Players")
    gm.tap("New phone for Ada")
    expect(gm.dialog).to_contain_text("It works once")
    new = night.arrive(gm.dialog.get_by_role("link").inner_text(), PHONE)
    new.tap("Take my seat")
    expect(new.page.locator(".sheet")).to_contain_text("Mara")
    expect(old.page.get_by_text("has no seat")).to_be_visible()
    gm.tap("Close")

    gm.tap("Players")
    gm.tap("Replace the link")
    expect(gm.dialog.get_by_role("link")).not_to_have_text(link)
    old.page.goto(link.replace("127.0.0.1", MADE_UP_HOST))
    expect(old.page.get_by_text("has been replaced")).to_be_visible()

    gm.tap("Remove Ada")
    gm.submit("Remove a player")
    expect(new.page.get_by_text("has no seat")).to_be_visible()
    expect(gm.page.get_by_role("group", name="Mara's turn")).to_be_visible()


def test_a_pane_catches_up_as_it_comes_into_sight(night):
    gm = night.gm()
    ada = night.player(gm, "Ada")
    for name in ("Odo", "Pell"):
        gm.do("random character")
        gm.dialog.get_by_label("Name").fill(name)
        gm.page.keyboard.press("Enter")
        expect(gm.creature(name)).to_be_visible()
    gm.unfold("More", gm.creature("Pell"))
    gm.tap("Sheet", gm.creature("Pell"))
    expect(gm.page.locator(".sheet:visible .name")).to_contain_text("Pell")

    expect(ada.latest).to_contain_text("Pell")
    ada.tap("Party")
    expect(ada.creature("Pell")).to_be_visible()
    ada.page.set_viewport_size({"width": 1200, "height": 700})
    expect(ada.story("Odo")).to_be_visible()
    expect(ada.page.locator("[aria-busy]")).to_have_count(0)

    # Catching up does not hand the focus to a card that was open already.
    gm.tap(gm.page.locator(".sheet:visible [aria-label=Traits] button").first)
    expect(gm.page.locator("[data-faces]")).to_be_focused()
    gm.tap("Table")
    expect(gm.page.locator("[aria-busy]")).to_have_count(0)
    expect(gm.page.get_by_role("button", name="Table", exact=True)).to_be_focused()

    ada.page.set_viewport_size({"width": 960, "height": 600})
    assert ada.page.get_by_label("Plain dice").bounding_box()["width"] > 80
    ada.tap("Sheet")
    ada.tap("Play Odo")
    expect(ada.page.locator(".sheet")).to_be_visible()
    ada.unfold("Another character")
    ada.tap("Play Pell")
    expect(ada.page.locator(".sheet:visible .name", has_text="Pell")).to_be_in_viewport()


def test_the_gms_sheet_gives_way_only_to_a_character_that_the_gm_makes(night):
    gm = night.gm(demo=True)
    ada = night.player(gm, "Ada")
    gm.tap("Sheets")
    expect(gm.page.locator("#sheets")).not_to_have_attribute("aria-busy", "true")
    for maker, name, in_hand in ((ada, "Wren", "Mara"), (gm, "Fenn", "Fenn")):
        maker.do("random character")
        maker.dialog.get_by_label("Name").fill(name)
        maker.submit("Make a random character")
        expect(gm.page.locator("#sheets [data-sheet]", has_text=name)).to_be_visible()
        expect(gm.page.locator(".sheet:visible .name")).to_contain_text(in_hand)
