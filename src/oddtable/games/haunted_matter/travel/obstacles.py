"""Minor exploration: one obstacle, and a test for each character."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.actions import When
from oddtable.engine.fields import Field, Option, one_of, options
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.calls import Dice
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import SCENES, TIDYING, effect, needing
from oddtable.games.haunted_matter.moves.journey import end_lead, guidance, spared
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import AT_PEACE, Trait, action, stage
from oddtable.games.haunted_matter.records.scenes import GroupRoll, Roller
from oddtable.games.haunted_matter.records.travel import Obstacle
from oddtable.games.haunted_matter.rest import Who
from oddtable.games.haunted_matter.rolling import conclude, from_the_gm, resist
from oddtable.games.haunted_matter.scenes.group import GROUP_ROLLED, Verdict, called_by
from oddtable.games.haunted_matter.society.market import RAW_SUPPLIES
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.catalogue import UTILITY, fresh, in_group
from oddtable.games.haunted_matter.travel.actions import MECHANIC
from oddtable.games.haunted_matter.travel.outcomes import ONE_REWARD, answer, grade_of, grant
from oddtable.games.haunted_matter.travel.rolls import STEPS, ensure, put_to_the_group, sure_footed
from oddtable.games.haunted_matter.words import saying, spoken
from oddtable.games.haunted_matter.world import Character, Playing

MINOR = "travel.minor-exploration"
FACING = When(lambda world: bool(world.travel.obstacle), "There is no minor exploration on.")
REWARDS = ONE_REWARD | {
    "find": "Find a material, component, resource or utility item",
    "story": "Propose something of your own",
}
STATES = {None: "rolls", "full": "full success", "partial": "partial success", "failure": "failure"}


@action("obstacle.start", "Start a minor exploration", who="gm", when=AT_PEACE, rule=MINOR)
def start(
    play: Playing,
    name: Annotated[str, Label("What is in the way?")] = "",
    trait: Annotated[
        Trait, Label("Trait", hint="Athletics for a climb, mind for a maze")
    ] = "survival",
    characters: Who = None,
    dice: Annotated[Dice, Label("Dice added or taken", -9, 9)] = 0,
    together: Annotated[bool, Label("As one group roll", hint="No personal results")] = False,
) -> None:
    """A cliff, a frozen lake or a short hard stretch: everyone makes one test."""
    world, name = play.state, name or "The obstacle"
    if world.travel.obstacle or called_by(world, MINOR):
        raise NotNow("Finish the minor exploration that is under way first.")
    if not (party := [each for each in world.party if not characters or each in characters]):
        raise NotNow("Nobody is standing.")
    play.tell(f"{name}: a minor exploration, by {spoken(trait)}.", MINOR, MECHANIC)
    drinkers = [each for each in party if each.id in sure_footed(world)]
    for each in drinkers:
        play.tell(f"{each.name} cannot put a foot wrong.", STEPS)
        play.fork(answer, each, 1, STEPS, play.new_id("question"))
    sure = [each.id for each in drinkers]
    if together:
        roll = GroupRoll(name, MINOR, [trait], given=from_the_gm(dice))
        roll.rollers = {e.id: Roller(trait, guidance(world, e)) for e in party if e.traits[trait]}
        ensure(roll, sure)
        if not roll.rollers:
            raise NotNow(f"Nobody is fit to roll {spoken(trait)}.")
        put_to_the_group(play, roll)
    else:
        obstacle = world.travel.obstacle = Obstacle(name, trait, dice, rewarded=sure)
        obstacle.grades = {each.id: "full" if each.id in sure else None for each in party}
        play.then(proceed)


@effect(MINOR).on(GROUP_ROLLED)
def _crossed_together(verdict: Verdict) -> None:
    _dismiss_the_guides(verdict.play)


def _dismiss_the_guides(play: Playing) -> None:
    """Those of a journey stay on."""
    if not play.state.travel.journey:
        end_lead(play.state)


@action("obstacle.proceed", when=FACING)
def deal_again(play: Playing) -> None:
    """Bring back any card that was cancelled or undone."""
    play.then(proceed)


@stage("obstacle.next")
def proceed(play: Playing) -> None:
    """All roll, then the full successes choose, and only then do the failures pay."""
    if not (obstacle := play.state.travel.obstacle):
        return
    grades = obstacle.grades
    if rolling := [id for id in grades if not grades[id]]:
        for id in rolling:
            play.fork(cross, id)
    elif choosing := [id for id in grades if grades[id] == "full" and id not in obstacle.rewarded]:
        for id in choosing:
            play.fork(reward, id)
    else:
        settle(play)


@stage("obstacle.cross")
def cross(play: Playing, who: str) -> None:
    world, obstacle = play.state, play.state.travel.obstacle
    if not obstacle or who not in obstacle.grades or obstacle.grades[who]:
        return
    character = world.characters[who]
    given = (*from_the_gm(obstacle.dice), *guidance(world, character))
    title = f"{character.name} rolls {spoken(obstacle.trait)} ({obstacle.name})"
    test = resist(play, character, obstacle.trait, title, MINOR, *given)
    obstacle.grades[who] = grade_of(test.result.outcome)
    if obstacle.grades[who] == "partial":
        tire(play, character, 1, "getting through", MINOR)
    conclude(test)
    play.then(proceed)


@stage("obstacle.reward")
def reward(play: Playing, who: str) -> None:
    characters, obstacle = play.state.characters, play.state.travel.obstacle
    if not obstacle or obstacle.grades.get(who) != "full" or who in obstacle.rewarded:
        return
    character = characters[who]
    failing = [characters[id] for id, grade in obstacle.grades.items() if grade == "failure"]
    among = {each.id: f"Help {each.name} to a partial success (1 fatigue)" for each in failing}
    field = one_of("choice", "Choice", options(among | REWARDS))
    title = f"What does {character.name} make of it?"
    chosen = play.ask(Ask("reward", character, title, (field,), MINOR))["choice"]
    obstacle.rewarded.append(who)
    if chosen in among:
        obstacle.grades[chosen] = "partial"
        play.tell(f"{character.name} helps {characters[chosen].name} through.", MINOR)
        tire(play, character, 1, "for helping", MINOR)
        tire(play, characters[chosen], 1, "getting through", MINOR)
    elif chosen == "find":
        _find(play, character)
    elif chosen == "story":
        field = Field("words", "What happens?", "prose", "", hint="Or say it aloud")
        words = play.ask(Ask("story", character, f"{character.name}'s idea", (field,), MINOR))
        play.tell(f"{character.name} proposes something{saying(words['words'])}", MINOR)
    else:
        play.tell(f"{character.name} chooses: {REWARDS[chosen]}.", MINOR)
        grant(play, character, chosen, MINOR)
    play.then(proceed)


def _find(play: Playing, character: Character) -> None:
    things = [*(GEAR[id] for id in RAW_SUPPLIES), *in_group(UTILITY)]
    among = [Option(each.id, each.name) for each in things]
    item = fresh(
        GEAR[play.choose("find", character, f"What does {character.name} find?", among, MINOR)]
    )
    play.tell(f"{character.name} finds: {item.name}.", MINOR)
    hand_to(play, character, item)


@action("obstacle.settle", who="gm", when=FACING, rule=MINOR)
def settle(play: Playing) -> None:
    """Those who failed pay for it. Nobody waits for a roll or a choice that is still open."""
    world, obstacle = play.state, play.state.travel.obstacle
    assert obstacle
    world.travel.obstacle = None
    play.tell(f"{obstacle.name} is behind them. Each says how they managed.", MINOR)
    for id in (id for id, grade in obstacle.grades.items() if grade == "failure"):
        play.then(pay, id)
    play.then(leave_behind)


@stage("obstacle.pay")
def pay(play: Playing, who: str) -> None:
    if not ((character := play.state.characters.get(who)) and character.state != "dead"):
        return
    among = options({"fatigue": "3 fatigue", "status": "A physical status"})
    title = f"What does it cost {character.name}?"
    if play.choose("toll", character, title, among, MINOR) == "fatigue":
        tire(play, character, 3, "for failing", MINOR)
    elif not spared(play, character):
        play.then(land_status, character, "physical")


@stage("obstacle.leave", certain=True)
def leave_behind(play: Playing) -> None:
    _dismiss_the_guides(play)


@effect(MINOR).on(SCENES)
def _show(looking: Looking) -> Iterator[Panel]:
    if obstacle := looking.world.travel.obstacle:
        rows = [
            Row(looking.world.characters[id].name, STATES[grade], due=not grade)
            for id, grade in obstacle.grades.items()
        ]
        more = [Offer("Bring back missing cards", "obstacle.proceed")]
        more += [Offer("Settle it now", "obstacle.settle")] if looking.viewer.gm else []
        yield Panel("obstacle", obstacle.name, MINOR, spoken(obstacle.trait), rows=rows, more=more)


@needing(Need.SCENE, MINOR).on(TIDYING)
def _drop_the_absent(looking: Looking) -> None:
    characters, travel = looking.world.characters, looking.world.travel
    if obstacle := travel.obstacle:
        obstacle.grades = {
            id: grade
            for id, grade in obstacle.grades.items()
            if id in characters and (grade or characters[id].standing)
        }
        travel.obstacle = obstacle if obstacle.grades else None
