"""What one rule hands to a later stage need not fit a form."""

from tests.games.haunted_matter.skirmish import one, skirmish


def test_living_armor_bites_after_a_roll_that_has_no_target(scene):
    skirmish(scene)
    scene.act("arcana.grant", character="mara", arcanum="living-armor")
    scene.act("roll", character="mara", trait="will")
    scene.roll("5 6")
    assert one(scene, "wolf").hp == 20 - 3
