from playwright.sync_api import expect

from tests.browser.steps import take_over


def zone(person, name, pane):
    return person.page.locator(f"{pane} .zone", has=person.page.locator("b", has_text=name))


def token(within, name):
    return within.get_by_role("button", name=f"Move {name}")


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_tokens_move_by_finger_by_tap_and_by_keys(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    yard, vats = (zone(ada, name, "#sheets") for name in ("Tannery yard", "Soaking vats"))
    expect(yard.locator("[data-token]")).to_have_count(1)
    assert "tripwire" not in ada.page.content()
    for part in (gm.page.locator("#zones .ground"), gm.creature("Lookout"), gm.creature("Mara")):
        expect(part).to_be_in_viewport(ratio=1)

    vats.scroll_into_view_if_needed()
    finger = ada.page.context.new_cdp_session(ada.page)
    path = [middle(token(yard, "Mara"))], [middle(vats)], []
    for kind, points in zip(("touchStart", "touchMove", "touchEnd"), path, strict=True):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(token(vats, "Mara")).to_be_visible()

    gm.tick("Place freely", gm.page)
    pits, store = (zone(gm, name, "#table") for name in ("Lime pits", "Bark store"))
    expect(token(zone(gm, "Soaking vats", "#table"), "Mara")).to_be_visible()
    with gm.in_taps(2):
        gm.tap(token(gm.page, "Lookout"))
        gm.tap("To Lime pits")
    expect(token(pits, "Lookout")).to_be_visible()

    token(pits, "Lookout").press("Enter")
    store.get_by_role("button", name="To Bark store").press("ArrowLeft")
    gm.page.keyboard.press("Enter")
    expect(token(zone(gm, "Hide racks", "#table"), "Lookout")).to_be_focused()
    assert not ada.scrolls_sideways()
