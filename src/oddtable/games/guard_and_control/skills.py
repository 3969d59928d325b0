"""Skill, time and tools: tests, yields, and what a character knows."""

from collections.abc import Iterable
from typing import Annotated, Literal

from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label, Pick
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.kit import stow
from oddtable.games.guard_and_control.picks import Living, Own, Saved, action
from oddtable.games.guard_and_control.rest import pass_time
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.tables import GEAR
from oddtable.games.guard_and_control.vitals import settle
from oddtable.games.guard_and_control.world import TURN, Ability, Creature, Item, Playing

CHAIN = (1, 4, 6, 8, 10, 12)
MOST_USES = 999
Task = Annotated[str, Label("The task")]
Skill = Annotated[bool, Label("Has the skill")]
Time = Annotated[bool, Label("Has the time")]
Tools = Annotated[bool, Label("Has the tools")]
Tool = Annotated[Item, Pick(picks.carried), Label("A carried tool")]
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
    tool: Tool | None = None,
) -> None:
    """All three of skill, time and tools succeed, two need a save, and fewer fail."""
    tools = _is_equipped(play, tools, tool)
    factors = skill + time + tools
    if not skill_test(play, character, factors, ability, task or "the task") and factors == 2:
        used = [tool] if tool else [*character.items.values()]
        _pay_for_failure(play, character, [each for each in used if tools and not each.damaged])


def _is_equipped(play: Playing, tools: bool, tool: Item | None) -> bool:
    if tool and tool.damaged:
        play.tell(f"{tool.name} is damaged, and no use as a tool.", "skill.test-failure")
    return not tool.damaged if tool else tools


def _pay_for_failure(play: Playing, character: Creature, sound: list[Item]) -> None:
    rule = "skill.test-failure"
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
    tool: Tool | None = None,
    goods: Annotated[str, Label("What it gives", hint="Name it, and it joins the gear")] = "",
    packing: Annotated[Literal["bundle", "stack"], Label("Packed as a", rare=True)] = "bundle",
) -> None:
    """One of skill, time and tools gives 1, two give a d4, and three a d6."""
    amount = roll_yield(play, character, skill + time + _is_equipped(play, tools, tool), steps)
    if goods and amount:
        _gather(play, character, Item(name=goods, packing=packing), amount)


def _gather(play: Playing, character: Creature, goods: Item, amount: int) -> None:
    """Like goes with like, and what the gear list knows, such as rations, serves as such."""

    def alike(items: Iterable[Item]) -> Item | None:
        named = (each for each in items if each.name.casefold() == goods.name.casefold())
        return next((each for each in named if each.packing != "single"), None)

    if not (held := alike(character.items.values())):
        model = alike(each.item for each in GEAR.values()) or goods
        held = character.items[stow(play, character, model).id]
        held.uses = 0
    held.uses = min(held.uses + amount, MOST_USES)
    play.tell(f"{character.name} now has {held.name}: {held.uses}.", "skill.yield")
    settle(play, character)


def _damaged(scope: picks.Anywhere) -> list[Item]:
    return [item for item in picks.carried(scope) if item.damaged]


@action("item.repair", "Repair a damaged item", rule="skill.test-failure")
def repair(
    play: Playing, character: Own, item: Annotated[Item, Pick(_damaged), Label("Item")]
) -> None:
    """Once the story has given the time or the coin for it."""
    item.damaged = False
    play.tell(f"{character.name} repairs {item.name}.", "skill.test-failure")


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
