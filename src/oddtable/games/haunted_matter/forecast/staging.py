"""Setting the field, once for all of a forecast's fights."""

from copy import deepcopy

from oddtable.engine.autoplay import Autoplay
from oddtable.games.haunted_matter.edits import tidy
from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.fight import face_monster
from oddtable.games.haunted_matter.foes import remove, reveal
from oddtable.games.haunted_matter.forecast.leftovers import kind_name
from oddtable.games.haunted_matter.prep.encounter import begin_fight
from oddtable.games.haunted_matter.records.prep import FightPlan, Preparation
from oddtable.games.haunted_matter.records.scenes import Scenes
from oddtable.games.haunted_matter.world import Fight, Foe, Life, Scene, World


def set_up(play: Autoplay[World], scene: str) -> None:
    world = play.state
    hidden = [foe for foe in world.foes.values() if foe.hidden]
    if scene and (plan := world.prep.scenes[scene].fight):
        _bring_on(play, plan)
    ambush = not world.enemies
    for foe in hidden:
        play.do(reveal if ambush else remove, foe)
    _clear_away(world)


def _bring_on(play: Autoplay[World], plan: FightPlan) -> None:
    """Each fight rolls its own start, so this one's is only stood in for."""
    world, under_way = play.state, play.state.fight
    if earlier := world.prep.encounter:
        earlier.outcome = earlier.outcome or "won"
    world.fight = under_way or Fight(list(world.characters))
    play.skipped.add(face_monster)
    play.do(begin_fight, plan)
    play.skipped.remove(face_monster)
    tidy(world)
    world.fight = under_way


def _clear_away(world: World) -> None:
    """Each fight decodes the state afresh, so the less of it the better."""
    encounter = world.prep.encounter
    world.clocks, world.clockwork, world.scenes = {}, {}, Scenes()
    for store in world.stores.values():
        store.items = {}
    for character in world.characters.values():
        character.life, character.careful = Life(), False
    tidy(world)
    world.prep = Preparation(encounter=encounter)


def reinforce(play: Autoplay[World], foe: Foe) -> None:
    model = deepcopy(foe)
    model.name, model.hp, model.commander = kind_name(foe), foe.max_hp, False
    model.conditions, model.lasting, model.scene = {}, [], Scene()
    # Ids come from chance, and these foes may have had theirs from the very same seed.
    play.chance.seed(" ".join(play.state.foes))
    play.skipped.add(face_monster)  # one more of a kind is no new terror
    play.do(enter, model, foe.zone)


def dismiss(play: Autoplay[World], foe: Foe) -> None:
    play.do(remove, foe)
