"""Skill, time and tools: tests, yields, and what a character knows."""

from typing import Annotated, Literal

from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label
from oddtable.games.guard_and_control.picks import Living, Own, Saved, action
from oddtable.games.guard_and_control.rest import pass_time
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.world import TURN, Ability, Creature, Playing

CHAIN = (1, 4, 6, 8, 10, 12)
Task = Annotated[str, Label("The task")]
Skill = Annotated[bool, Label("Has the skill")]
Time = Annotated[bool, Label("Has the time")]
Tools = Annotated[bool, Label("Has the tools")]
Steps = Annotated[int, Label("Help or hindrance, in die steps", -5, 5)]


def skill_test(
    play: Playing, creature: Creature, factors: int, ability: Ability, task: str, rule: str = ""
) -> bool:
    """`factors` counts skill, time and tools. What a failure costs is left to the caller."""
    has = f"{creature.name} has {factors} of skill, time and tools for {task}"
    if factors == 2:
        play.tell(f"{has}, and must save.", "skill.test", rule)
        return make_save(play, creature, ability, f"for {task}", rule or "skill.test")
    play.tell(f"{has}, and {'succeeds' if factors > 2 else 'fails'}.", "skill.test", rule)
    return factors > 2


def roll_yield(play: Playing, creature: Creature, factors: int, steps: int = 0) -> int:
    """How much a task gives. Each step of help moves the die along the chain."""
    sides = CHAIN[min(max(factors - 1 + steps, 0), len(CHAIN) - 1)] if factors else 0
    title = f"{creature.name}'s yield"
    amount = play.die("yield", creature.asked, title, sides) if sides > 1 else sides
    play.tell(f"{title} is {amount}{f', on a d{sides}' if sides > 1 else ''}.", "skill.yield")
    return amount


@action("skill.test", "Test a skill", rule="skill.test")
def test(
    play: Playing,
    character: Own,
    task: Task = "",
    skill: Skill = True,
    time: Time = True,
    tools: Tools = False,
    ability: Saved = "dexterity",
) -> None:
    """All three of skill, time and tools succeed, two need a save, and fewer fail."""
    factors = skill + time + tools
    if not skill_test(play, character, factors, ability, task or "the task") and factors == 2:
        _pay_for_failure(play, character, tools)


def _pay_for_failure(play: Playing, character: Creature, tools: bool) -> None:
    rule = "skill.test-failure"
    sound = [item for item in character.items.values() if tools and not item.damaged]
    among = [Option("time", "A turn is lost"), Option("story", "A complication")]
    among += [Option(item.id, f"Damage: {item.name}") for item in sound]
    cost = play.choose("cost", None, f"What does {character.name}'s failure cost?", among, rule)
    if cost == "time":
        play.tell("A turn is lost.", rule)
        pass_time(play, TURN)
    elif cost == "story":
        play.tell("Things get complicated.", rule)
    else:
        character.items[cost].damaged = True
        play.tell(f"{character.name} damages {character.items[cost].name}.", rule)


@action("skill.yield", "Roll a task's yield", rule="skill.yield")
def produce(
    play: Playing,
    character: Own,
    skill: Skill = True,
    time: Time = True,
    tools: Tools = False,
    steps: Steps = 0,
) -> None:
    """One of skill, time and tools gives 1, two give a d4, and three a d6."""
    roll_yield(play, character, skill + time + tools, steps)


@action("skill.know", "Decide what someone knows", who="gm", rule="skill.knowledge")
def know(
    play: Playing,
    character: Living,
    knowledge: Literal["common", "specialized", "esoteric"] = "common",
    related: Annotated[bool, Label("It fits their background")] = False,
) -> None:
    """No dice are rolled."""
    if knowledge == "esoteric":
        verdict = "needs an expert, or a skill test of research"
    else:
        verdict = "knows" if knowledge == "common" or related else "does not know"
    play.tell(f"It is {knowledge} knowledge: {character.name} {verdict}.", "skill.knowledge")
