"""A group roll as everyone sees it."""

from collections.abc import Iterator

from oddtable.engine.audience import Viewer
from oddtable.engine.explanation import count, n_dice
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import SCENES, effect
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.records.scenes import GroupRoll
from oddtable.games.haunted_matter.scenes.group import (
    attempt_of,
    group_chances,
    menu_of,
    price,
    purse,
    share_of,
)
from oddtable.games.haunted_matter.scenes.scoring import MOST_FATIGUE_EACH, POINTS
from oddtable.games.haunted_matter.words import OUTCOMES, titled
from oddtable.games.haunted_matter.world import Character, World


@effect(POINTS).on(SCENES)
def _show(looking: Looking) -> Iterator[Panel]:
    for roll in looking.world.scenes.groups.values():
        if roll.own_panel:
            yield group_panel(looking.world, roll, looking.viewer)


def group_panel(world: World, roll: GroupRoll, viewer: Viewer) -> Panel:
    """It has one row for each roller, in their order."""
    cost, args = price(world, roll), {"roll": roll.id}
    owed = cost - sum(each.pledged for each in roll.rollers.values())
    panel = Panel(
        roll.id,
        roll.name,
        effect(roll.effect).rule,
        f"{roll.points} of {count(roll.threshold, 'point')}",
        rows=[_row(world, roll, world.characters[id], viewer, owed) for id in roll.rollers],
        odds=[group_chances(world, roll)] if viewer.sees_odds and not roll.rolled else [],
    )
    if cost:
        panel.lines.append(f"It passes for {cost} fatigue, of which {cost - owed} is pledged.")
    if roll.picked and not roll.rolled:
        panel.more.append(Offer("Bring back missing cards", "group.deal", args))
    if viewer.gm:
        if cost:
            panel.offers.append(Offer(f"Share out {cost} fatigue", "group.split", args))
        if roll.rolled:
            panel.offers.append(Offer("Let it stand", "group.settle", args))
        panel.more += [
            *(
                Offer(f"Skip {world.characters[id].name}", "group.skip", args | {"character": id})
                for id, roller in roll.rollers.items()
                if not roller.outcome and len(roll.rollers) > 1
            ),
            Offer("Threshold +1", "group.shift", {**args, "by": 1}),
            Offer("Threshold −1", "group.shift", {**args, "by": -1}),
        ]
        if roll.own_panel:
            panel.more.append(Offer("Call it off", "group.cancel", args))
    return panel


def _row(world: World, roll: GroupRoll, character: Character, viewer: Viewer, owed: int) -> Row:
    roller, held = roll.rollers[character.id], viewer.holds(character)
    args = {"roll": roll.id, "character": character.id}
    if roller.outcome:
        points = count(roller.points, "point")
        note = f"{titled(roller.trait)}: {OUTCOMES[roller.outcome]}, {points}"
        most = min(MOST_FATIGUE_EACH, purse(character), owed + roller.pledged)
        offers = [
            Offer(f"Pledge {each or 'none'}", "group.pledge", {**args, "fatigue": each})
            for each in range(most + 1)
            if held and owed > 0 and each != roller.pledged
        ]
        pledged = f"; pledges {roller.pledged}" if roller.pledged else ""
        return Row(character.name, note + pledged, offers=offers)
    if roller.trait:
        dice = share_of(roll, attempt_of(world, roll, character, roller.trait)).roll.dice
        free = held and len(roll.traits) != 1 and not roll.begun
        offers = [Offer("Change", "group.pick", args, form=True)] if free else []
        note = f"{titled(roller.trait)}, {n_dice(dice)}"
        return Row(character.name, note, due=roll.picked, offers=offers)
    menu = menu_of(world, roll, character)
    if not menu.allowed:
        return Row(character.name, "waits")
    offers = menu.offers("group.pick", roll=roll.id) if held else []
    return Row(character.name, "picks a trait", due=True, offers=offers)
