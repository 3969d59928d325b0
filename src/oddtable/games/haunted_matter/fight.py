"""Starting a fight, ending a scene, and what a powerful enemy's presence does."""

from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.afflictions import averted, impose, land_status
from oddtable.games.haunted_matter.armor import armor_left, whole_armor
from oddtable.games.haunted_matter.contexts import Affliction, Passing, Rolled
from oddtable.games.haunted_matter.critical import DYING, beyond_help
from oddtable.games.haunted_matter.fatigue import most_hp, tire
from oddtable.games.haunted_matter.lasting import end_those_until
from oddtable.games.haunted_matter.limits import renew
from oddtable.games.haunted_matter.moments import (
    AFTERMATH,
    FIGHT_STARTED,
    POOL,
    SCENE_ENDING,
    always,
    announce,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import (
    AT_PEACE,
    IN_FIGHT,
    AnyFoe,
    Own,
    Several,
    action,
    stage,
)
from oddtable.games.haunted_matter.rolling import conclude, resist
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Fight, Playing, Scene
from oddtable.games.haunted_matter.zones import kinds_felt, together

HP_FOR_A_FATIGUE = 4
FEAR = "enemy.monster-fear"


@action("fight.start", "Start a fight", who="gm", when=AT_PEACE, rule="combat.order")
def start(
    play: Playing,
    surprised: Annotated[bool, Label("The characters are surprised")] = False,
    keep_order: Annotated[
        bool, Label("Keep to a turn order", hint="Else anyone may go next")
    ] = True,
) -> None:
    """Whoever has an idea goes first."""
    world = play.state
    world.fight = Fight(list(world.characters), keep_order)
    for character in world.party:
        character.scene.surprised = surprised
    caught = " The party is caught off guard." if surprised else ""
    play.tell(f"A fight begins.{caught}", "combat.order")
    announce(FIGHT_STARTED, Passing(play))
    spread_fear(play)


@action("fight.order", "Change the turn order", who="gm", when=IN_FIGHT, rule="combat.order")
def reorder(play: Playing, first: Annotated[Several, Label("Move to the front")]) -> None:
    """To match how the players sit."""
    assert play.state.fight
    ids = [each.id for each in first]
    play.state.fight.order = list(dict.fromkeys(ids + play.state.fight.order))
    play.tell(
        f"The order is now {', '.join(each.name for each in play.state.party)}.", "combat.order"
    )


def spread_fear(play: Playing) -> None:
    """One test of will as monsters join a fight, however many come at once."""
    fight = play.state.fight
    monsters = [foe for foe in play.state.enemies if foe.monster and foe.tier == "powerful"]
    if fight and (new := [foe for foe in monsters if foe.id not in fight.feared]):
        fight.feared += [foe.id for foe in new]
        for character in play.state.party:
            play.fork(face_monster, character, new[0])


@stage("enemy.fear")
def face_monster(play: Playing, character: Own, foe: AnyFoe) -> None:
    if not (play.state.fight and foe.standing and character.standing):
        return
    test = resist(play, character, "will", f"{character.name} faces {foe.name}", FEAR)
    if test.result.failed:
        if not averted(Affliction(play, character, "frightened")):
            impose(play, character, "frightened", foe)
    elif not test.result.full:
        character.scene.next_roll.append(Modifier(Stat.DICE, -1, f"shaken by {foe.name}", FEAR))
        play.tell(f"{character.name} is shaken: a disadvantage on the next roll.", FEAR)
    conclude(test)


@always("enemy.powerful-zone", needs=Need.POWERFUL).on(AFTERMATH)
def _dangerous(rolled: Rolled) -> None:
    character, result = rolled.character, rolled.result
    if not (result.failed or result.main <= 2):
        return
    if "dangerous" in kinds_felt(rolled.world, character):
        return  # the two never add up
    for foe in rolled.play.state.enemies:
        if foe.tier != "powerful":
            continue
        # With no zones to tell by, fighting it hand to hand is sharing its zone.
        if together(character, foe) or (not foe.zone and foe is rolled.attempt.target):
            cause = "A failure" if result.failed else f"A main die of {result.main}"
            text = f"{cause} so close to {foe.name} is dangerous."
            rolled.play.tell(text, "enemy.powerful-zone", "zone.dangerous")
            rolled.play.then(land_status, character, by=foe)
            return


_absurd = always("combat.absurd-threat", needs=Need.HARDSHIP).gives(
    POOL, Stat.DICE, -1, "an overwhelming threat", lambda a: a.world.overwhelmed
)


@action("scene.overwhelm", "Face an overwhelming threat", who="gm", rule=_absurd.rule)
def overwhelm(
    play: Playing, on: Annotated[bool, Label("Every test is at a disadvantage")] = True
) -> None:
    """For a Giant, a Nightmare or a battle. It lasts until the scene ends."""
    play.state.overwhelmed = on
    text = "Every test is now" if on else "Tests are no longer"
    play.tell(f"{text} at a disadvantage against overwhelming odds.", _absurd.rule)


@action("scene.end", "End the scene", who="gm", rule="damage.scene-recovery")
def end_scene(
    play: Playing,
    recover: Annotated[bool, Label("They can catch their breath", hint="HP comes back")] = True,
) -> None:
    """Ends any fight. Armor refills, conditions lift, and every 4 HP regained cost 1 fatigue."""
    world = play.state
    play.tell("The fight is over." if world.fight else "The scene ends.")
    end_those_until(play, "turns", "turn-start", "scene")
    announce(SCENE_ENDING, Passing(play))
    renew(world, "scene")
    world.fight, world.overwhelmed = None, False
    for foe in list(world.foes.values()):
        if foe.state != "up":
            del world.foes[foe.id]
        elif not foe.hidden:
            foe.scene, foe.conditions = Scene(), {}
    for character in world.characters.values():
        _wind_down(play, character)
        if recover and character.state in ("up", "stable"):
            _recover(play, character)


def _wind_down(play: Playing, character: Character) -> None:
    spent = armor_left(play.state, character) != whole_armor(play.state, character)
    if spent or character.scene.temporary_armor:
        play.why(f"{character.name}'s armor is as it was before the scene", "armor.restore")
    if character.scene.temporary_hp:
        play.why(f"{character.name}'s temporary HP is gone", "damage.temporary-hp")
    too_late = {DYING: 1} if beyond_help(character) else {}
    character.scene, character.conditions = Scene(uses=too_late), {}
    character.turn = character.last = None
    character.rest_offers = []


def _recover(play: Playing, character: Character) -> None:
    regained = max(most_hp(play.state, character) - character.hp, 0)
    character.hp += regained
    if character.state == "stable":
        character.state = "up"
        play.tell(f"{character.name} comes round.")
    if regained:
        play.tell(f"{character.name} regains {regained} HP.", "damage.scene-recovery")
        tire(play, character, regained // HP_FOR_A_FATIGUE, "for it", "damage.scene-recovery")
