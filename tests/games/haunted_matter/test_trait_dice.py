from types import SimpleNamespace

from oddtable.games.haunted_matter.growth.traits import (
    level_breaches,
    lose_trait_die,
    restore_trait,
    stunt_trait,
)
from oddtable.games.haunted_matter.world import Character

PLAY = SimpleNamespace(tell=lambda *_: None)


def test_only_dice_that_were_lost_come_back():
    mara = Character(name="Mara")
    mara.traits["will"] = 3
    assert [lose_trait_die(PLAY, mara, "will", "") for _ in range(3)] == [True, True, False]
    assert [restore_trait(PLAY, mara, "will", "") for _ in range(3)] == [True, True, False]
    assert mara.traits["will"] == 3


def test_a_stunted_trait_is_neither_raised_nor_restored():
    mara = Character(name="Mara")
    lose_trait_die(PLAY, mara, "will", "", least=0)
    stunt_trait(PLAY, mara, "will", "")
    assert not restore_trait(PLAY, mara, "will", "")
    assert [each.rule for each in level_breaches(mara, "will", 1)] == ["advance.trait"]
