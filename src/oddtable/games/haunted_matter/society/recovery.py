"""Getting well and mending gear, for downtime or for treasures."""

from typing import Annotated

from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter import madness
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.growth.points import gm_agrees
from oddtable.games.haunted_matter.growth.traits import restore_trait
from oddtable.games.haunted_matter.inventory import repair
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.magic.corruption import blemishes, reverse
from oddtable.games.haunted_matter.picks import AT_PEACE, Own, action
from oddtable.games.haunted_matter.scars import CURABLE, SCARS, heal_scar
from oddtable.games.haunted_matter.society.downtime import Pastime, activity
from oddtable.games.haunted_matter.society.factions import DISTRUSTED, local_reputation
from oddtable.games.haunted_matter.society.purse import pay_treasures
from oddtable.games.haunted_matter.society.wealth import BY_REPUTATION
from oddtable.games.haunted_matter.splinters import clear, clearable, rest_it_off
from oddtable.games.haunted_matter.words import GROUP_OF, titled
from oddtable.games.haunted_matter.world import Character, Item, Playing, World

RECOVER, DONATION = "Recover", "splinter.donation"
PRICE_OF_TREATMENT, PRICE_OF_REPAIRS = 3, 1


def _ailments(_: World, character: Character) -> list[Option]:
    scars = sorted({number for number in character.scars if number in CURABLE})
    return [
        *([Option("madness", "A point of madness")] if character.madness else []),
        *(Option(str(number), SCARS[number].capitalize()) for number in scars),
        *(Option(each.id, each.name) for each in blemishes(character)),
    ]


@activity(
    "downtime.medical-treatment",
    RECOVER,
    "3 treasures: a scar, a mutation or madness",
    when=_ailments,
)
def _treat(now: Pastime) -> None:
    play, character = now.play, now.character
    if local_reputation(play.state) <= DISTRUSTED:
        play.forbid("No medick here will treat the party.", BY_REPUTATION)
    now.begin("sees a medick")
    pay_treasures(play, character, PRICE_OF_TREATMENT, now.rule)
    among = _ailments(play.state, character)
    ailment = play.choose("ailment", character, "What is treated?", among, now.rule)
    if blemish := next((each for each in blemishes(character) if each.id == ailment), None):
        reverse(play, character, blemish.corruption)
    elif ailment == "madness":
        madness.cure(play, character)
    else:
        heal_scar(play, character, int(ailment))


def _corrupted(_: World, character: Character) -> bool:
    return bool(character.caster.corruptions and character.items)


@activity(
    "magic.corruption",
    RECOVER,
    "Give the gods something precious",
    "Atone for corruption",
    _corrupted,
)
def _atone(now: Pastime) -> None:
    play, character = now.play, now.character
    held = {each.id: each for each in blemishes(character)}
    among = [Option(id, each.name) for id, each in held.items()]
    blemish = held[play.choose("which", character, "Which corruption?", among, now.rule)]
    gift = choose(play, "gift", character, "What is sacrificed?", [*character.items.values()])
    if not gm_agrees(play, f"Is {character.name}'s {gift.name} a worthy sacrifice?", now.rule):
        now.called_off = True
        return
    now.begin(f"sacrifices {gift.name}")
    part_with(play, character, gift)
    reverse(play, character, blemish.corruption)


@activity(
    "splinter.downtime/splinters",
    RECOVER,
    "All of them",
    "Clear splinters",
    lambda _, c: clearable(c),
)
def _unwind(now: Pastime) -> None:
    now.begin("takes some days of quiet")
    rest_it_off(now.play, now.character)


@action("splinter.donate", "Clear splinters by a donation", when=AT_PEACE, rule=DONATION)
def donate(
    play: Playing, character: Own, treasures: Annotated[int, Label("Treasures", 1, 3)] = 1
) -> None:
    """The church takes one treasure for each splinter."""
    owed = min(treasures, clearable(character))
    clear(play, character, owed, "by a gift to the church", DONATION)
    pay_treasures(play, character, owed, DONATION)


def _worn_groups(_: World, character: Character) -> list[str]:
    growth = character.growth
    return sorted({GROUP_OF[trait] for trait in growth.lost_dice if trait not in growth.stunted})


@activity(
    "downtime.rest-thoroughly",
    RECOVER,
    "Lost dice return to one group of traits",
    when=_worn_groups,
)
def _rest(now: Pastime) -> None:
    play, character = now.play, now.character
    among = [Option(group, titled(group)) for group in _worn_groups(play.state, character)]
    group = play.choose("group", character, "Which traits recover?", among, now.rule)
    now.begin("rests thoroughly")
    for trait in [each for each in character.growth.lost_dice if GROUP_OF[each] == group]:
        restore_trait(play, character, trait, now.rule)


def _damaged(_: World, character: Character) -> list[Item]:
    return [item for item in character.items.values() if item.spoiled or item.dents]


@activity("downtime.repair", RECOVER, "1 treasure, for all your gear", when=_damaged)
def _mend(now: Pastime) -> None:
    now.begin("has their gear repaired")
    pay_treasures(now.play, now.character, PRICE_OF_REPAIRS, now.rule)
    for item in _damaged(now.play.state, now.character):
        repair(now.play, now.character, item)
