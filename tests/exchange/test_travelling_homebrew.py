import pytest

from tests.exchange.test_packs import load, own
from tests.exchange.test_sheets import bring, demo, sheet_of
from tests.scene import Scene


@pytest.mark.parametrize(
    ("game", "section", "more", "action", "argument"),
    [
        ("action-points", "spells", 'text = "Cool mud."', "spell.give", "spell"),
        ("brighter-worlds", "callings", "", "growth.calling", "calling"),
    ],
)
def test_a_packs_entry_keeps_its_id_unless_a_secret_has_it(game, section, more, action, argument):
    old, new, secretive = demo(game), Scene(game), Scene(game)
    load(old, f'[{section}.balm]\nname = "Balm"\n{more}')
    old.act(action, character=next(iter(old.state.characters)), insist=True, **{argument: "balm"})
    bring(new, file := sheet_of(old))
    assert own(new, section)["balm"].name == "Balm"
    assert sheet_of(new) == file

    load(secretive, f'[{section}.balm]\nname = "Bane"\n{more}')
    bring(secretive, file)
    assert own(secretive, section)["balm"].name == "Bane"
    assert "Balm" in [each.name for each in own(secretive, section).values()]
