"""Guard and Control, with a GM at a laptop and a player on a phone."""

from playwright.sync_api import expect


def type_faces(person, title, faces):
    card = person.card(title)
    if not card.locator("[data-faces]").is_visible():
        person.unfold("Real dice", card)
    card.locator("[data-faces]").fill(faces)
    person.answer(title, "Use these dice")


def test_from_creation_to_a_critical_wound(night):
    gm = night.gm(game="Guard and Control")
    ada = night.player(gm, "Ada")
    ada.tap("Real dice for small rolls too: off")
    ada.tap("Make a character")
    ada.dialog.get_by_label("Name", exact=True).fill("Wren")
    ada.submit("Make a character")
    type_faces(ada, "Wren's scores", "4 4 4 3 3 3 2 2 2 2 1 1 1")
    ada.answer("Wren rolled STR 12, DEX 9, CTRL 6", "Swap STR and DEX")

    gm.unfold("Add a foe")
    gm.tap("From the bestiary")
    gm.tap(gm.dialog.get_by_role("button", name="Toll thief"))
    expect(gm.dialog).to_be_hidden()
    gm.tap("Start a fight")
    gm.submit("Start a fight")
    type_faces(ada, "for initiative", "12")
    ada.tap("Real dice for small rolls too: on")

    with ada.in_taps(2), gm.in_taps(0):
        ada.unfold("Dagger")
        ada.tap("Toll thief")
    expect(ada.card("Wren attacks Toll thief")).to_contain_text("before its Armor")
    assert ada.flaws() == []
    type_faces(ada, "Wren attacks", "2")
    expect(gm.creature("Toll thief")).to_contain_text("1/3 Guard")

    with gm.in_taps(2):
        gm.unfold("Hooked knife")
        gm.tap("Wren", gm.creature("Toll thief"))
    gm.type_in("Toll thief attacks Wren", "6")
    # 6 damage on 2 Guard takes STR from 9 to 5.
    type_faces(ada, "against Critical Damage", "6")
    expect(ada.page.locator(".sheet")).to_contain_text("Critical Damage")
    expect(gm.creature("Wren")).to_contain_text("5/9 STR")
    assert gm.flaws() == []


def test_a_gambit_a_hazard_and_a_duel(night):
    gm = night.gm(game="Guard and Control", demo=True)
    ada = night.player(gm, "Ada")
    ada.tap("Play Ketta")
    ada.unfold("Halberd")
    ada.tap("Toll thief")
    ada.tap("Roll the party's attacks")
    ada.tap_in("Ketta attacks", "9")
    ada.answer("may trade the 9", "Impair")
    expect(gm.creature("Toll thief")).to_contain_text("Impaired (Hooked knife)")

    ketta = gm.creature("Ketta")
    gm.unfold("More", ketta)
    gm.tap("Duel", ketta)
    gm.tick("Turncoat sergeant", gm.dialog.get_by_role("group", name="Against"))
    gm.dialog.get_by_label("The stakes").fill("the toll")
    gm.submit("Start a duel")
    expect(ada.card("Ketta's tactic")).to_contain_text("Ketta has 5 left")
    assert ada.flaws() == []
    ada.tap("Defend")
    gm.tap("Attack", gm.card("sergeant's tactic"))
    expect(gm.story("Ketta: defend")).to_contain_text("on a d8")

    gm.unfold("More", gm.creature("Nessa"))
    gm.tap("Hazard", gm.creature("Nessa"))
    gm.dialog.get_by_role("combobox", name="Hazard").select_option("on-fire")
    gm.submit("Inflict a hazard")
    expect(gm.creature("Nessa")).to_contain_text("On fire")
