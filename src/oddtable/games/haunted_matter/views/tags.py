"""The tags on any creature's card."""

from oddtable.engine.audience import Viewer
from oddtable.engine.seen_alike import seen_alike
from oddtable.games.haunted_matter.contexts import Subject
from oddtable.games.haunted_matter.enemy_actions import DEFENDING
from oddtable.games.haunted_matter.freebies import NAMES
from oddtable.games.haunted_matter.lasting import remaining
from oddtable.games.haunted_matter.moments import TAGS, effect, gather
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.tables import RULES
from oddtable.games.haunted_matter.words import titled
from oddtable.games.haunted_matter.world import Creature, Foe, World

STANCES = {DEFENDING: "On guard"}  # where the rule's title is no name for one


def tags_of(world: World, creature: Creature, viewer: Viewer) -> list[Tag]:
    timed = creature.lasting and any(each.until == "real-time" for each in creature.lasting)
    now = viewer.now if timed else 0
    return _tags(world, creature, viewer.hears(creature.numbers_audience), now)


@seen_alike
def _tags(world: World, creature: Creature, with_turns: bool, now: int) -> list[Tag]:
    tags = [
        Tag(name, titled(name), f"condition.{name}", str(each.turns or "") if with_turns else "")
        for name, each in creature.conditions.items()
    ]
    if not isinstance(creature, Foe) or creature.state == "up":
        stances = creature.scene.stances
        tags += [Tag("", STANCES.get(rule) or RULES[rule].title, rule) for rule in stances]
    if creature.sustains != "nothing":
        tags.append(Tag("", titled(creature.sustains), "combat.sustained"))
    tags += [
        Tag("", each.name, effect(each.effect).rule, remaining(world, each, now))
        for each in creature.lasting
        if each.name
    ]
    tags += [Tag("", NAMES[each.kind].capitalize(), each.rule) for each in creature.scene.freebies]
    return tags + gather(TAGS, creature, Subject(world, creature))
