"""Steps of Haunted Matter's screens that several tests take."""

from playwright.sync_api import expect

from tests import api


def seat_of(person, http):
    """That browser's seat over HTTP, to set a stage quickly."""
    cookies = person.page.context.cookies()
    cookie = next(each for each in cookies if each["name"].startswith("seat-"))
    table = api.Table(http, cookie["name"].removeprefix("seat-"), "", "")
    return api.Seat(table, "", cookie["value"])


def turn_to(person, step):
    person.tap("Next")
    expect(person.dialog.get_by_role("heading", name=f"{step} step")).to_be_visible()


def choose_traits(person, threes, twos):
    for level, traits in ((3, threes), (2, twos)):
        for trait in traits.split():
            person.tick(f"{trait} at {level}")


def take_over(night, gm, name, character):
    """A player who plays one of the demo's characters."""
    player = night.player(gm, name)
    player.tap(f"Play {character}")
    expect(player.page.locator(".sheet")).to_contain_text(character)
    return player


def aim(person, weapon, foe):
    person.unfold(weapon)
    person.tap(foe, person.page.locator(".menu[open]"))
