"""The tags on any creature's card."""

from oddtable.engine.audience import Viewer
from oddtable.games.haunted_matter.contexts import Subject
from oddtable.games.haunted_matter.freebies import NAMES
from oddtable.games.haunted_matter.lasting import remaining
from oddtable.games.haunted_matter.moments import TAGS, effect, gather
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.tables import RULES
from oddtable.games.haunted_matter.words import titled
from oddtable.games.haunted_matter.world import Creature, World


def tags_of(world: World, creature: Creature, viewer: Viewer) -> list[Tag]:
    with_turns = viewer.hears(creature.numbers_audience)
    tags = [
        Tag(name, titled(name), f"condition.{name}", str(each.turns or "") if with_turns else "")
        for name, each in creature.conditions.items()
    ]
    tags += [Tag("", RULES[rule].title, rule) for rule in creature.scene.stances]
    if creature.sustains != "nothing":
        tags.append(Tag("", titled(creature.sustains), "combat.sustained"))
    tags += [
        Tag("", each.name, effect(each.effect).rule, remaining(world, each, viewer.now))
        for each in creature.lasting
        if each.name
    ]
    tags += [Tag("", NAMES[each.kind].capitalize(), each.rule) for each in creature.scene.freebies]
    return tags + gather(TAGS, creature, Subject(world, creature))
