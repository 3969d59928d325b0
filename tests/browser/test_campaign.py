"""An evening of Haunted Matter with no fight in it, for a GM and three phones."""

from playwright.sync_api import expect

from tests import api
from tests.browser.steps import seat_of, take_over


def panel(person, title):
    return person.page.get_by_role("group", name=title, exact=True).first


def row(person, title, name):
    return panel(person, title).get_by_role("listitem").filter(has_text=name)


def sheet(person):
    return person.page.locator(".sheet")


def test_from_the_road_through_a_search_and_a_chase_to_the_market_and_downtime(night, house):
    gm = night.gm(demo=True)
    with api.client(house) as http:
        table = seat_of(gm, http)
        ids = {each["name"]: each["id"] for each in table.view()["state"]["characters"]}
        table.act("scene.end")
        table.act("character.remove", character=ids["Borin"])
        table.act("item.add", character=ids["Mara"], gear="treasure")
        mara, ilse, tok = (
            take_over(night, gm, player, character)
            for player, character in (("Ada", "Mara"), ("Bo", "Ilse"), ("Cy", "Tok"))
        )
        travel(gm, mara, ilse, tok)

        table.act("search.start", name="The toll house", objects=0)
        table.act("search.add", name="Bed", tests=["perception"], treasures=2)
        table.act("search.add", name="Chest", trapped=True, treasures=3)
        search(gm, mara, ilse, tok)

        chase(gm, mara, ilse, tok)
        table.act("chase.end", result="won")

        market(gm, mara, ilse, tok)
        downtime(gm, mara, ilse, tok)


def travel(gm, mara, ilse, tok):
    gm.do("plan a journey")
    gm.dialog.get_by_role("textbox", name="Where to?").fill("Ravenford")
    gm.tap("Less: Hexes")
    gm.submit("Plan a journey")
    road = panel(mara, "To Ravenford")
    expect(road).to_contain_text("12 needed, 9 carried")  # 2 hexes on foot are 4 days
    assert mara.flaws() == []
    mara.tap("Buy 28 rations (1 treasure)")
    expect(panel(gm, "To Ravenford")).to_contain_text("12 needed, 37 carried")
    gm.tap("Set out")
    expect(gm.story("The party eats 12 rations, and has 25 left")).to_be_visible()

    mara.tap_in("Mara rolls", "6 2")
    ilse.tap_in("Ilse rolls", "5")
    expect(panel(tok, "To Ravenford")).to_contain_text("5 of 5 points")
    tok.tap_in("Tok rolls", "3 2")
    expect(road).to_contain_text("The party travels safely")
    tok.answer("What does Tok lose", "Torch")
    expect(sheet(tok)).to_contain_text("2 fatigue")
    mara.answer("What does the road bring Mara", "Two questions or clues")
    ilse.answer("What does the road bring Ilse", "Ask the GM a question, or for a clue")
    gm.card("Mara has 2 questions").get_by_role("textbox").fill("The toll house stands empty.")
    gm.answer("Mara has 2 questions", "Accept")
    gm.answer("Ilse has 1 question", "Accept")


def search(gm, mara, ilse, tok):
    room = panel(tok, "The toll house")
    expect(room).to_contain_text("Chest")
    expect(row(gm, "The toll house", "Chest")).to_contain_text("A trap: 3 treasures")
    expect(room).not_to_contain_text("trap")
    mara.tap("Search", row(mara, "The toll house", "Bed"))
    mara.tap_in("Mara rolls perception", "4 2")
    expect(room.get_by_role("group", name="Alarm")).to_contain_text("1 of 3")
    expect(room).to_contain_text("Tok's turn")  # a partial success passes two seats on
    tok.tap("Search", row(tok, "The toll house", "Chest"))
    tok.tap_in("Tok examines the trap", "6")
    tok.tap_in("Tok disarms the trap", "6")
    expect(gm.story("Tok finds: Treasure × 3")).to_contain_text("nobody has noticed")


def chase(gm, mara, ilse, tok):
    gm.do("start a chase")
    gm.unfold("More choices", gm.dialog)
    gm.dialog.get_by_label("First leader").select_option(label="Mara")
    gm.submit("Start a chase")
    hers, his = panel(mara, "The chase"), panel(tok, "The chase")
    expect(his).to_contain_text("Tok waits")

    with mara.in_taps(1):
        mara.tap("Intimidation 3", hers)
    ilse.tap("Perception 3", panel(ilse, "The chase"))
    tok.tap("Other trait", his)
    tok.submit("Athletics 3")
    expect(mara.card("Mara rolls")).to_contain_text("pass for 4 fatigue")
    expect(mara.card("Mara rolls")).not_to_contain_text("Tok helps")
    mara.tap_in("Mara rolls", "4 2 2")
    ilse.tap_in("Ilse rolls", "5 2 2")
    tok.tap_in("Tok rolls", "3 2 2")
    expect(his).to_contain_text("3 of 4 points")
    mara.tap("Pledge 3", hers)
    expect(his).to_contain_text("of which 3 is pledged")
    tok.tap("Pledge 1", his)
    expect(hers.get_by_role("group", name="Won")).to_contain_text("1 of 2")
    expect(hers).to_contain_text("Intimidation closed")
    expect(sheet(mara)).to_contain_text("3 fatigue")
    expect(hers).to_contain_text("Ilse leads")


def market(gm, mara, ilse, tok):
    gm.tap("Arrive")
    gm.submit("Arrive")
    gm.tap("Enter the settlement")
    gm.tick("City")
    gm.submit("Arrive in a settlement")

    ilse.tap("Go to market")
    stay = panel(ilse, "Ravenford")
    expect(stay).to_contain_text("may take 2 rations and 1 common item")
    ilse.tap("Shop")
    ilse.tap("More: Days of rations")
    ilse.unfold("Common items")
    ilse.dialog.get_by_label("Hemp rope").check()
    assert ilse.flaws() == []
    ilse.submit("Buy")
    expect(stay).to_contain_text("may take 1 ration")
    expect(sheet(ilse)).to_contain_text("Hemp rope")

    mara.tap("Buy goods")
    mara.submit("Buy")
    expect(gm.story("Mara buys Energy orb for 2 treasures")).to_be_visible()
    tok.tap("Bank treasures")
    tok.submit("Bank treasures")
    expect(gm.story("Tok banks 3 treasures: 3 of 5 towards Common")).to_be_visible()
    expect(stay).to_contain_text("2 treasures short of Common")


def downtime(gm, mara, ilse, tok):
    gm.tap("Spend 3 nights")
    expect(panel(tok, "Ravenford")).to_contain_text("1 downtime action")
    expect(sheet(tok)).to_contain_text("0 fatigue")

    mara.tap("Downtime")
    mara.dialog.get_by_label("Describe what you do").press("Enter")  # which must spend nothing
    mara.tap(mara.dialog.get_by_role("button", name="Intimidate"))
    mara.tap_in("Mara leans on someone", "6 3 2")
    expect(panel(ilse, "Ravenford")).to_contain_text("Outsider (-1)")
    expect(panel(ilse, "Ravenford")).to_contain_text("Barely Surviving")
    expect(panel(mara, "Ravenford")).not_to_contain_text("downtime action")

    ilse.tap("Downtime")
    ilse.tap(ilse.dialog.get_by_role("button", name="Host a gathering"))
    ilse.tap_in("Ilse hosts a gathering", "6")
    expect(panel(tok, "Ravenford")).to_contain_text("Neutral")
    expect(row(gm, "Ravenford", "Tok")).to_contain_text("1 downtime action")
