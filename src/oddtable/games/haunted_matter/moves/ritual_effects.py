"""The rituals that do more than the data can say."""

from oddtable.engine.audience import ALL
from oddtable.engine.fields import Option, options
from oddtable.games.haunted_matter.lasting import begin, end, everywhere, for_hours
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.moves.moments import FOLLOWING, Venturing
from oddtable.games.haunted_matter.moves.ritual import RITUAL, RULE
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.world import Item, Playing, Zone

ATTITUDES = {"indifferent": "Indifferent", "friendly": "Friendly", "hostile": "Hostile"}


@effect(f"{RULE}/cleansing").on(FOLLOWING)
def _cleanse(done: Venturing) -> None:
    play, assets = done.play, done.world.society.assets
    magic = {
        f"lasting-{at}": (holder, each)
        for at, (holder, each) in enumerate(everywhere(done.world))
        if each.name and (isinstance(holder, Zone) or holder.audience == ALL)
    }
    among = [
        Option("story", "Something in the story"),
        *(Option(id, each.name) for id, each in assets.items() if each.kind == "undertaking"),
        *(Option(id, f"{holder.name}: {each.name}") for id, (holder, each) in magic.items()),
    ]
    id = play.choose("lifted", done.character, "What is lifted?", among, RULE)
    if id in magic:
        end(play, *magic[id])
    elif id in assets:
        play.tell(f"Lifted: {assets.pop(id).name}.", RULE)


@effect(f"{RULE}/passage").on(FOLLOWING)
def _open_a_passage(done: Venturing) -> None:
    begin(done.character, for_hours(done.play, f"{RULE}/passage", "An open way to another realm"))


@effect(f"{RULE}/arcana").on(FOLLOWING)
def _make_arcana(done: Venturing) -> None:
    item = Item(done.venture.about or "A ritual's arcana", arcana=True, detail=done.words)
    hand_to(done.play, done.character, item)


@effect(f"{RULE}/question").on(FOLLOWING)
def _last_question(asked: Venturing) -> None:
    summoned = "summoning" in asked.venture.circumstances
    if summoned and not asked.character.moves.points[RITUAL.id].questions:
        asked.play.then(judge, asked.character)


@stage("move.summoned")
def judge(play: Playing, character: Own) -> None:
    title = f"What does the being make of {character.name}'s questions?"
    attitude = play.choose("attitude", None, title, options(ATTITUDES), RULE)
    play.tell(f"The summoned being is {attitude} towards {character.name}.", RULE)
