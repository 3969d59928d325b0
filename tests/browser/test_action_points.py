"""A scene of Action Points. Every face that counts is typed, so the numbers are known."""

from playwright.sync_api import expect


def type_on_phone(player, title, faces):
    card = player.card(title)
    if not card.locator("[data-faces]").is_visible():
        player.unfold("Real dice", card)
    card.locator("[data-faces]").fill(faces)
    player.answer(title, "Use these dice")


def test_from_creation_to_a_critical_wound(night):
    gm = night.gm("Eel Bridge", game="Action Points")
    ada = night.player(gm, "Ada")
    ada.use_real_dice()
    ada.tap("Make a character")
    ada.dialog.get_by_role("textbox").fill("Wren")
    ada.tap("Next")
    expect(ada.dialog.get_by_role("button", name="Roll my scores")).to_be_visible()
    ada.page.keyboard.press("Escape")  # by mistake, and nothing is lost
    ada.tap("Make a character")
    expect(ada.dialog.get_by_role("button", name="Roll my scores")).to_be_visible()
    assert not ada.flaws()
    ada.submit("Roll my scores")
    for what, faces in (("STR", "4 4 4"), ("DEX", "3 3 3"), ("WIL", "3 3 4"), ("HP", "3")):
        type_on_phone(ada, f"rolls {what}", faces)
    ada.tap_in("rolls gold", "1 2 3")
    type_on_phone(ada, "rolls age", "5 5")
    ada.answer("Wren: STR 12", "Keep them")
    expect(ada.page.locator(".sheet")).to_contain_text("7 of 10 slots")
    assert not ada.flaws()

    with gm.in_taps(1):
        gm.tap("DEX")
    type_on_phone(ada, "Wren saves", "12")
    expect(gm.story("Wren saves")).to_contain_text("success with 21")

    gm.use_real_dice()
    gm.unfold("Add a foe")
    gm.tap("From the bestiary")
    gm.dialog.get_by_role("spinbutton").press("Enter")  # which chooses no foe
    knight = gm.dialog.get_by_role("button", name="Bell-jar knight")
    expect(knight).to_contain_text("8 HP")
    assert not gm.flaws()
    gm.tap(knight)
    expect(gm.dialog).to_be_hidden()
    expect(gm.page.locator("#foes .creature")).to_have_count(1)
    gm.tap("Start a fight")
    gm.submit("Start a fight")
    type_on_phone(ada, "initiative", "19")
    gm.type_in("initiative", "2")

    # Whatever this shows, a d8 less 3 Armor cannot use up the knight's 8 HP.
    with ada.in_taps(3), gm.in_taps(1):
        ada.unfold("Sword")
        ada.tap("Bell-jar knight")
        ada.answer("Wren attacks", "Roll")
        gm.answer("saves against Wren", "Roll")
    ada.tap("End turn")

    gm.unfold("Clapper mace")
    gm.tap("Wren", gm.page.locator(".menu[open]"))
    gm.type_in("attacks Wren", "15 9")
    type_on_phone(ada, "Wren saves against Bell", "5 2")
    expect(ada.card("critical damage")).to_contain_text("Wren takes 7: HP 3 → 0, STR 12 → 8.")
    type_on_phone(ada, "critical damage", "7")  # 9 less 2 Armor leaves STR 8, and 15 fails
    expect(gm.creature("Wren")).to_contain_text("8/12 STR")
    for words in ("Critical damage", "Walloped"):
        expect(ada.page.locator(".sheet")).to_contain_text(words)
    assert not gm.flaws()
    gm.tap("End the fight")
    expect(gm.page.get_by_text("Wren is dying. Stabilize")).to_be_visible()
