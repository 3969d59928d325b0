"""The Hourglass of the Scene, which marks a moment and can wind the whole world back to it."""

from collections.abc import Container, Iterator

import msgspec
from msgspec.structs import replace

from oddtable.errors import NotNow
from oddtable.games.haunted_matter import limits
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use
from oddtable.games.haunted_matter.contexts import Looking, Passing, Rest, Standing, Subject
from oddtable.games.haunted_matter.growth.traits import lose_trait_die
from oddtable.games.haunted_matter.lasting import everywhere
from oddtable.games.haunted_matter.madness import madden
from oddtable.games.haunted_matter.moments import (
    RESTED,
    SCENE_ENDING,
    SECTIONS,
    TAGS,
    TIDYING,
    always,
    effect,
)
from oddtable.games.haunted_matter.panels import Panel, Tag
from oddtable.games.haunted_matter.picks import Own, action, stage
from oddtable.games.haunted_matter.records.arcana import Mark
from oddtable.games.haunted_matter.records.items import Item
from oddtable.games.haunted_matter.records.prep import Preparation
from oddtable.games.haunted_matter.world import Character, Playing, World

turn = Ability("hourglass-of-the-scene", "Turn it, before the scene")
RULE = turn.rule
# And so not of the story, which alone is wound back.
OF_THE_TABLE = ("house_rules", "session", "homebrew", "homebrew_shown")


@turn.button(when=lambda now: not (now.world.fight or now.world.mark))
def _turn(use: Use) -> None:
    if use.pay():
        use.tell("turns the hourglass. The scene that begins now can be unmade")
        use.play.then(set_mark, use.character)


@stage("arcana.hourglass.mark")
def set_mark(play: Playing, character: Own) -> None:
    """A stage of its own, so that the mark holds all that turning the glass has cost."""
    world = play.state
    world.mark = None
    world.mark = Mark(character.id, play.now, msgspec.json.decode(msgspec.json.encode(world)))
    world.mark.world["homebrew"] = {}  # it may be large, and is never restored


def _own_mark(world: World, character: Character) -> Mark:
    if not (world.mark and world.mark.by == character.id):
        raise NotNow(f"{character.name} has turned no hourglass.")
    return world.mark


@action("arcana.hourglass.rewind", rule=RULE)
def rewind(play: Playing, character: Own) -> None:
    """The scene never happened. Everyone pays with a die of will or endurance, or with madness."""
    world = play.state
    mark = _own_mark(world, character)
    if mark.scene_over and world.fight:
        play.forbid("The scene of the hourglass is over, and another has begun.", RULE)
    title = "Unmake the scene? Everyone loses a die of will for good."
    if not play.confirm("sure", character, title, RULE):
        play.tell(f"{character.name} lets the sand run on.", RULE)
        return
    play.tell(f"{character.name} declares that the scene never happened. Time runs back.", RULE)
    for each in _restore(world, mark, play.now):
        if each.state != "dead":
            _charge(play, each)


def _charge(play: Playing, character: Character) -> None:
    if not any(lose_trait_die(play, character, trait, RULE) for trait in ("will", "endurance")):
        madden(play, character, RULE)


def _restore(world: World, mark: Mark, now: int) -> list[Character]:
    """Gives those who were there then and still are. Who sits at the table stays as it is."""
    try:
        past = msgspec.convert(mark.world, World)
    except msgspec.ValidationError as error:
        raise NotNow(f"The hourglass's mark is damaged: {error}.") from None
    for _, each in everywhere(past):
        each.left += (now - mark.played) * (each.until == "real-time")
    returned = [each for id, each in past.characters.items() if id in world.characters]
    for character in returned:
        character.holder = world.characters[character.id].holder
    _sort_out_items(world, past, mark.brought)
    past.characters = world.characters | {each.id: each for each in returned}
    if past.session.number != world.session.number:
        limits.renew(past, "session")
        for character in returned:
            limits.renew(character, "session")
    past.prep = _as_written_now(world.prep, past.prep)
    for name in World.__struct_fields__:
        if name not in OF_THE_TABLE:
            setattr(world, name, getattr(past, name))
    return returned


def _sort_out_items(world: World, past: World, brought: dict[str, str]) -> None:
    """A newcomer is not wound back. They lose what they were handed, and regain what they gave."""
    now = _items_about(world, past.characters)
    then = _items_about(past, world.characters)
    for id, newcomer in world.characters.items():
        if id not in past.characters:
            given = {k: replace(now[k], equipped=False) for k in now if brought.get(k) == id}
            newcomer.items = {k: e for k, e in (newcomer.items | given).items() if k not in then}


def _items_about(world: World, among: Container[str]) -> dict[str, Item]:
    """What is dropped, stored, or carried by these characters."""
    packs = [each.items for each in world.characters.values() if each.id in among]
    packs += [store.items for store in world.stores.values()]
    held = {id: item for pack in packs for id, item in pack.items()}
    return held | {id: lying.item for id, lying in world.dropped.items()}


def _as_written_now(prep: Preparation, then: Preparation) -> Preparation:
    """The GM keeps what has been prepared since. Only the playing of it is undone."""
    for id, scene in prep.scenes.items():
        scene.played = id in then.scenes and then.scenes[id].played
    return replace(prep, encounter=then.encounter)


@action("arcana.hourglass.accept", rule=RULE)
def accept(play: Playing, character: Own) -> None:
    """Let the scene stand. The hourglass is spent all the same."""
    _own_mark(play.state, character)
    _run_out(play)


def _run_out(play: Playing) -> None:
    play.state.mark = None
    play.tell("The hourglass runs out: what has happened, stands.", RULE)


@effect(RULE).on(SCENE_ENDING)
def _one_scene_only(ending: Passing) -> None:
    """It can still be unmade just after it has ended."""
    if (mark := ending.world.mark) and mark.scene_over:
        _run_out(ending.play)
    elif mark:
        mark.scene_over = True


@effect(RULE).on(RESTED)
def _slept_on(rest: Rest) -> None:
    if rest.world.mark and rest.world.mark.scene_over:
        _run_out(rest.play)


@effect(RULE).on(TIDYING)
def _mind_who_comes_and_goes(now: Looking) -> None:
    if mark := now.world.mark:
        for id, character in now.world.characters.items():
            if id not in mark.world.get("characters", ()):
                mark.brought |= dict.fromkeys(character.items, id)
        if mark.by not in now.world.characters:
            now.world.mark = None


@always(RULE).on(SECTIONS)
def _running(now: Standing) -> Iterator[Panel]:
    """Not among the arcana's buttons, since the bearer may well be dead when it is needed."""
    if (mark := now.world.mark) and mark.by == now.character.id:
        offers = [
            now.offer("Unmake the scene", "arcana.hourglass.rewind"),
            now.offer("Let it stand", "arcana.hourglass.accept"),
        ]
        status = f"holds {'the last' if mark.scene_over else 'this'} scene"
        yield Panel("hourglass", "The hourglass", RULE, status, offers=offers, folded=True)


@always(RULE).on(TAGS)
def _for_all_to_see(now: Subject) -> Iterator[Tag]:
    if now.world.mark and now.world.mark.by == now.creature.id:
        yield Tag("", "The hourglass runs", RULE)
