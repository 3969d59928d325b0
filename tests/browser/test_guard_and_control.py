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
    gm.submit("Add foes from the bestiary")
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
