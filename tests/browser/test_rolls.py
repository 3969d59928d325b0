"""Cards, calls, corrections and forms, at the demo table."""

import re

from playwright.sync_api import expect

from tests.browser.steps import aim, take_over


def test_help_from_another_phone_changes_the_pool_and_the_odds(night):
    gm = night.gm(demo=True)
    ada, bo = take_over(night, gm, "Ada", "Mara"), take_over(night, gm, "Bo", "Borin")
    aim(ada, "Great axe", "Cutthroat")
    card = ada.card("Mara attacks")
    expect(ada.pool("Mara attacks")).to_have_count(2)
    expect(card.locator(".odds").first).to_contain_text("30.56%")  # a 6 among two dice: 11/36
    expect(card.get_by_label("Borin helps")).to_have_count(0)

    with bo.in_taps(1):
        bo.tap(bo.card("Mara attacks").get_by_label("Borin helps"))
    expect(ada.pool("Mara attacks")).to_have_count(3)
    expect(card).to_contain_text("Borin helps")
    expect(card.locator(".odds").first).to_contain_text("42.13%")  # among three: 91/216
    ada.tap_in("Mara attacks", "6 2 3")
    expect(gm.creature("Borin")).to_contain_text("1 fatigue")

    # Out of turn, a player can only ask.
    aim(ada, "Great axe", "Cutthroat")
    expect(ada.toast).to_contain_text("turn")
    ada.tap("Ask the GM")
    expect(gm.card("Ada asks")).to_contain_text("turn")


def test_a_called_roll_reaches_the_phones_and_its_price_takes_one_tap(night):
    gm = night.gm(demo=True)
    ada, bo = take_over(night, gm, "Ada", "Mara"), take_over(night, gm, "Bo", "Borin")
    call = gm.page.locator(".call")
    with gm.in_taps(3):
        gm.unfold("Call for a roll")
        gm.tick("Mara", call)
        gm.tap("Perception")
    gm.tap("End the fight")
    gm.submit("End the scene")
    ada.tap_in("Mara rolls perception", "6 2")

    gm.page.get_by_label("The stakes").fill("the rotten stair")
    gm.page.get_by_label("Dice added or taken").fill("-1")
    with gm.in_taps(3):
        gm.tick("Mara", call)
        gm.tick("Borin", call)
        gm.tap("Endurance")
    expect(ada.pool("Mara rolls endurance (the rotten stair)")).to_have_count(1)
    expect(bo.pool("Borin rolls endurance (the rotten stair)")).to_have_count(2)
    ada.tap_in("Mara rolls", "4")
    with gm.in_taps(1):
        gm.tap("1 fatigue", gm.story("Mara rolls endurance"))
    expect(ada.page.locator(".sheet .figures")).to_contain_text("1 fatigue")
    expect(gm.log.get_by_role("button", name="Splinter", exact=True)).to_have_count(0)

    with gm.in_taps(1):
        gm.tap("Will")
    expect(gm.page.locator(".question", has_text="rolls will")).to_have_count(4)
    gm.tap("Take all 5 defaults")
    expect(gm.log.locator(".story", has_text="rolls will")).to_have_count(4)


def test_correct_takes_an_attack_again_with_the_same_faces(night):
    gm = night.gm(demo=True)
    aim(gm, "Great axe", "Cutthroat")
    card = gm.card("Mara attacks")
    for control in (card.get_by_label("Push"), gm.page.get_by_label("Plain dice")):
        expect(control).to_be_in_viewport(ratio=1)
    gm.type_in("Mara attacks", "6 5")
    wounded = re.compile(r"[1-5]/6 HP")
    expect(gm.creature("Cutthroat")).to_contain_text(wounded)

    gm.tap("Correct", gm.story("Mara attacks"))
    gm.tick("Cutthroat 2")
    gm.submit("Take it again")
    expect(gm.card("Mara attacks Cutthroat 2")).to_contain_text("6 5")
    gm.answer("Mara attacks", "Keep the dice")
    expect(gm.creature("Cutthroat 2")).to_contain_text(wounded)
    expect(gm.creature("Cutthroat")).to_contain_text("6/6 HP")


def test_the_search_box_opens_forms_whose_choices_follow_each_other(night):
    gm = night.gm(demo=True)
    gm.page.keyboard.press("/")
    gm.dialog.get_by_role("searchbox").fill("no such thing")
    expect(gm.dialog.get_by_text("No action open to you")).to_be_visible()
    gm.dialog.get_by_role("searchbox").fill("prone")  # a choice, and in no action's name
    expect(gm.dialog.get_by_role("button", name="Give a condition")).to_be_visible()
    gm.tap("Close")

    gm.do("attack")
    expect(gm.dialog.get_by_label("Great axe")).to_be_checked()
    gm.tick("Borin")
    expect(gm.dialog.get_by_label("Mace")).to_be_checked()
    expect(gm.dialog.get_by_label("Great axe")).to_have_count(0)
    gm.submit("Attack")
    expect(gm.card("Borin attacks with Mace").locator("[data-faces]")).to_be_focused()

    gm.do("edit a character")
    gm.dialog.get_by_label("Splinters", exact=True).fill("2")
    gm.submit("Edit a character")
    expect(gm.creature("Mara")).to_contain_text("2 splinters")

    gm.page.get_by_label("Plain dice").fill("3d1+4")
    gm.tap("Roll these dice")
    expect(gm.log).to_contain_text("= 7")


def test_an_overwhelming_threat_shows_until_it_is_lifted(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    gm.do("overwhelm")
    gm.submit("Face an overwhelming threat")
    badge = ada.page.locator(".sheet").get_by_role("button", name="Overwhelming threat")
    expect(badge).to_be_visible()
    assert ada.flaws() == []
    gm.tap("Lift the overwhelming threat")
    expect(badge).to_have_count(0)


def test_a_player_sees_their_dice_while_the_gm_rules_on_them(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Ilse")
    aim(ada, "Bow", "Cutthroat")
    ada.unfold("More choices")
    ada.tap(ada.card("Ilse attacks").get_by_label("Split"))
    ada.tap(ada.card("Ilse attacks").get_by_label("Push"))
    expect(ada.pool("Ilse attacks")).to_have_count(2)  # aim 2, −1 at close quarters, +1 pushed
    ada.tap_in("Ilse attacks", "6 4")
    ada.card("Who is hit")
    gm.unfold("More", gm.creature("Cutthroat"))
    gm.tap("Remove", gm.creature("Cutthroat"))
    gm.card("The dice have fallen")
    expect(ada.page.locator(".fallen").get_by_role("img", name="main d6: 6")).to_be_in_viewport()


def test_the_rules_can_be_searched_and_a_reason_opens_its_rule(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    for person, sees_lore in ((gm, 1), (ada, 0)):
        person.tap("Rules")
        search, rules = person.page.get_by_label("Search the rules"), person.page.locator("#rules")
        search.fill("splinter limit")
        expect(rules.get_by_role("heading", name="Splinter limit")).to_be_visible()
        expect(rules.get_by_role("heading", name="Prone", exact=True)).to_be_hidden()
        search.fill("slaughter")
        expect(rules.get_by_role("heading", name="Slaughter Hunger")).to_have_count(sees_lore)

    ada.tap("Sheet")
    ada.tap("Roll athletics, level 3")
    ada.tap(ada.card("Mara rolls").get_by_label("The rule: Athletics"))
    expect(ada.page.locator("#cited").get_by_role("heading")).to_have_text("Athletics")
