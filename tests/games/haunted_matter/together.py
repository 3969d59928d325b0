"""Shorthand for the scenes that everyone plays together."""

from oddtable.engine.audience import GM
from tests.games.haunted_matter.setting import hero

NAMES = ("Mara", "Borin", "Cass", "Dov", "Eda")


def party(scene, size, **fields):
    return [hero(scene, name, **fields) for name in NAMES[:size]]


def all_roll(scene, *faces):
    """One roll for each, in the order of the seats."""
    for name, own in zip(NAMES, faces, strict=False):
        scene.roll(own, f"{name} rolls")


def group(scene):
    (roll,) = scene.state.scenes.groups.values()
    return roll


def panel(scene, seat=GM):
    (shown,) = scene.view(seat).state.scenes
    return shown


def chances(chart):
    return {row.label: row.p for row in chart.rows}


def each(scene, field):
    return [getattr(character, field) for character in scene.state.characters.values()]


def seated(scene, character):
    """A player who holds this character."""
    seat = scene.join(f"{character.title()}'s player")
    with scene.arranging() as world:
        world.characters[character].holder = seat
    return seat
