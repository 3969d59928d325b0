from types import SimpleNamespace

import pytest

from oddtable.engine.editions import Editions
from oddtable.engine.effects import Moment

SPEAKING = Moment("speaking")
USUAL, OLD = SimpleNamespace(edition="usual"), SimpleNamespace(edition="old")


@pytest.fixture
def editions():
    editions = Editions(lambda state: state.edition)
    for name in "abc":
        editions.effects(name).on(SPEAKING)(lambda _, name=name: [name])
    return editions


def test_an_edition_drops_replaces_and_adds_handlers(editions):
    old, effects = editions("old"), editions.effects
    old.amends("a", "old.a").drops(SPEAKING)
    louder = old.amends("b", "old.b")
    louder.replaces(SPEAKING)(lambda state: map(str.upper, louder.usual(SPEAKING, state)))
    old.amends("c", "old.c").on(SPEAKING)(lambda _: ["more"])
    old.amends("d", "old.d").on(SPEAKING)(lambda _: ["new"])
    assert effects.gather(SPEAKING, effects.heeding(SPEAKING), USUAL) == ["a", "b", "c"]
    assert effects.gather(SPEAKING, effects.heeding(SPEAKING), OLD) == ["B", "c", "more", "new"]
    assert louder.modifier("dice", 1, "loud").rule == "old.b"


def test_dropping_what_is_not_there_is_found_out(editions):
    editions("old").amends("gone", "old.gone").drops(SPEAKING)
    assert editions.effects.dropped_in_vain() == ["old: gone at 'speaking'"]


def test_an_edition_replaces_a_function_once_and_is_cited(editions):
    @editions.varies
    def damage(state, dice):
        return 2 * dice

    editions("old").replaces(damage, "old.damage")(lambda s, dice: damage.usual(s, dice) + 1)
    assert (damage(USUAL, 3), damage.cites(USUAL)) == (6, "")
    assert (damage(OLD, dice=3), damage.cites(OLD)) == (7, "old.damage")
    with pytest.raises(ValueError, match="old has replaced damage already"):
        editions("old").replaces(damage)(lambda s, dice: 0)
