"""Whole fights of Haunted Matter. Every face that counts is typed, so the numbers are known."""

import re

from playwright.sync_api import expect

from tests.browser.steps import aim, choose_traits, turn_to

BEAST = "Slaughter Hunger"


def make_wren(player):
    """A human with a great axe, no armor, melee 2 and will 3."""
    player.tap("Make a character")
    player.dialog.get_by_label("Name", exact=True).fill("Wren")
    turn_to(player, "Traits")
    choose_traits(player, "Will Stealth", "Melee Aim Mind Medicine Survival Nature")
    turn_to(player, "Power")
    player.tick("Brutal")
    turn_to(player, "Weapons and gear")
    player.tick("Bows")
    player.tick(re.compile("^Two.handed"))
    player.tick(re.compile("^Great axe"))
    turn_to(player, "Your story")
    player.submit("Join the party")


def one_six(player, title):
    """A full success with one hit, in a pool of whatever size a random character has."""
    player.tap_in(title, " ".join("6222"[: player.pool(title).count()]))


def has_hp(person, name, hp):
    expect(person.creature(name)).to_contain_text(re.compile(rf"(?<!\d){hp}/\d+ HP"))


def test_two_phones_and_a_gm_fight_slaughter_hunger_to_its_end(night):
    gm = night.gm("Tuesday")
    ada, bo = night.player(gm, "Ada"), night.player(gm, "Bo")
    make_wren(ada)
    with bo.in_taps(1):
        bo.tap("Random character")
    expect(bo.page.locator(".sheet")).to_be_visible()
    with gm.in_taps(1):
        gm.tap("Approve gear and powers", gm.creature("Wren"))
    for person in (gm, ada, bo):
        person.use_real_dice()

    gm.unfold("Add a foe")
    gm.tap("From the bestiary")
    gm.tap(gm.dialog.get_by_role("button", name=BEAST))
    expect(gm.dialog).to_be_hidden()
    gm.tap("Start a fight")
    gm.submit("Start a fight")
    ada.tap_in("Wren faces", "6 4 4")
    one_six(bo, "faces")

    # The one roll on screen is undone, whatever it showed.
    with ada.in_taps(3):
        aim(ada, "Great axe", BEAST)
        ada.answer("Wren attacks", "Roll")
    ada.tap("Log")
    expect(ada.story("Wren attacks").locator(".die")).to_have_count(2)
    gm.tap("Undo", gm.story("Wren attacks"))
    expect(ada.log.locator(".undone")).to_contain_text("Wren attacks")
    ada.tap("Sheet")
    expect(gm.page.locator(".question")).to_have_count(0)
    expect(gm.creature(BEAST)).to_contain_text(re.compile(r"18/18 HP\s*4/4 armor"))

    # A partial: one failed die comes back for 3, and 1 of base damage. The 3 picks Wren.
    aim(ada, "Great axe", BEAST)
    ada.tap_in("Wren attacks", "5 3")
    expect(ada.page.get_by_text("The enemy is reacting")).to_be_visible()
    with gm.in_taps(1):
        gm.answer("reacts to Wren", "Accept")
    has_hp(gm, "Wren", 6)
    expect(ada.page.locator("#latest").get_by_text("10 → 6")).to_be_in_viewport(ratio=1)
    expect(ada.page.get_by_text("The enemy is reacting")).to_be_hidden()
    aim(bo, "Bare hands", BEAST)
    one_six(bo, "attacks")

    # A failure: two dice come back for 7, which is more than she has.
    expect(ada.page.get_by_text("Your turn")).to_be_visible()
    aim(ada, "Great axe", BEAST)
    ada.tap_in("Wren attacks", "3 3")
    reaction = gm.card("reacts to Wren")
    night.server.kill()
    expect(ada.page.locator("#offline")).to_be_visible()
    night.server.start()
    gm.page.reload()
    for person in (ada, bo):
        expect(person.page.locator("#offline")).to_be_hidden()
    reaction.get_by_label("prone, whole zone").uncheck()
    gm.answer("reacts to Wren", "Accept")
    ada.tap_in("critical damage", "6 2 2")
    ada.tap_in("status", "6")
    has_hp(gm, "Wren", 1)
    expect(gm.creature("Wren")).to_contain_text("2 critical")
    expect(ada.page.locator(".sheet").get_by_role("button", name="Cut open")).to_be_visible()
    expect(gm.creature("Wren")).not_to_contain_text("Prone")

    # A fist deals 1 and the axe 3 a die. Its last two points of armor stop a die each.
    for left in (15, 8, 1):
        aim(bo, "Bare hands", BEAST)
        one_six(bo, "attacks")
        expect(ada.page.get_by_text("Your turn")).to_be_visible()
        aim(ada, "Great axe", BEAST)
        ada.tap_in("Wren attacks", "6 5")
        has_hp(gm, BEAST, left)
    aim(bo, "Bare hands", BEAST)
    one_six(bo, "attacks")
    gm.type_in("survive", "2")
    ada.tap("Party")
    expect(ada.page.locator(".foe")).to_contain_text("Dead")
    gm.tap("End the fight")
    gm.submit("End the scene")
    expect(bo.page.locator("#latest")).to_contain_text("The fight is over")


def test_a_gm_fights_alone_with_typed_dice(night):
    gm = night.gm()
    gm.use_real_dice()
    gm.tap("Sheets")
    make_wren(gm)
    gm.tap("Table")
    with gm.in_taps(2):
        gm.unfold("Add a foe")
        gm.tap("Regular")
    has_hp(gm, "Regular foe", 7)
    gm.tap("Start a fight")
    gm.submit("Start a fight")

    with gm.in_taps(3):
        aim(gm, "Great axe", "Regular foe")
        gm.type_in("Wren attacks", "5 3")
        gm.answer("reacts to Wren", "Accept")
    has_hp(gm, "Regular foe", 4)
    has_hp(gm, "Wren", 8)

    aim(gm, "Great axe", "Regular foe")
    faces = gm.card("Wren attacks").locator("[data-faces]")
    faces.fill("6 7")
    faces.press("Enter")
    expect(gm.toast).to_contain_text("7")
    expect(faces).to_have_value("6 7")
    faces.clear()
    gm.type_in("Wren attacks", "6 4")
    expect(gm.creature("Regular foe")).to_contain_text("Dead")
    gm.tap("End the fight")
    gm.submit("End the scene")
    has_hp(gm, "Wren", 10)
