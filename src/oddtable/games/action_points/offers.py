"""The buttons that are worth showing just now."""

from collections.abc import Iterator
from typing import get_args

from oddtable.engine.audience import Viewer
from oddtable.engine.game import Offer
from oddtable.games.action_points.creation import hirelings
from oddtable.games.action_points.damage import sparable
from oddtable.games.action_points.recovery import Need, curable
from oddtable.games.action_points.world import Creature, World


def offers(world: World, viewer: Viewer) -> list[Offer]:
    found = [o for each in world.in_sight if viewer.holds(each) for o in _for_holder(world, each)]
    if (due := world.due) and due.state == "fled" and not viewer.gm and viewer.holds(due):
        found.append(Offer("End turn", "turn.end", {}, due.id))
    for fallen in world.characters.values():
        if fallen.is_pc and fallen.state == "dead" and viewer.holds(fallen):
            found.append(Offer("New character", "character.create", sheet=fallen.id, form=True))
            for each in hirelings(world):
                args = {"hireling": each.id, "character": fallen.id}
                found.append(Offer(f"Play on as {each.name}", "hireling.promote", args, fallen.id))
    if viewer.gm:
        found += [offer for each in world.in_sight for offer in _for_gm(each)]
        found += [Offer("Spare", "spare", {"creature": c.id}, c.id) for c in sparable(world)]
    return found


def _for_holder(world: World, who: Creature) -> Iterator[Offer]:
    me = {"creature": who.id}
    if who is world.due:
        if who.ap and who.state == "standing":
            yield Offer("Move", "move", me, who.id)
            yield Offer("Gain Advantage", "advantage.gain", me, who.id)
            yield Offer("Dodge", "hold", me | {"kind": "dodge"}, who.id)
            yield Offer("Parry", "hold", me | {"kind": "parry"}, who.id)
            yield Offer("Hold…", "hold", me, who.id, form=True)
        if not who.is_foe:
            yield Offer("Retreat", "retreat", me, who.id, form=True)
        yield Offer("End turn", "turn.end", {}, who.id)
    for held in who.held:
        if not held.automatic:
            yield Offer(
                f"Now: {held.name}", "held.trigger", me | {"held": held.id}, who.id, 0, True
            )
    if who.is_foe:
        return
    if who.state == "standing":
        for each in world.characters.values():
            if each.state == "critical":
                yield Offer(
                    f"Stabilize {each.name}", "stabilize", me | {"patient": each.id}, who.id
                )
    shields = [item for item in who.items.values() if item.is_shield]
    if shields and not any(item.equipped for item in shields):
        yield Offer(f"Ready {shields[0].name}", "item.equip", me | {"item": shields[0].id}, who.id)
    for need in get_args(Need):
        if need in who.deprived:
            yield Offer(f"Has {need} again", "provide", {"character": who.id, "need": need}, who.id)
    if not world.fight and who.carrying("scroll"):
        name = "spell.copy" if who.carrying("grimoire") else "grimoire.create"
        label = "Copy a Scroll" if who.carrying("grimoire") else "Bind a Grimoire"
        yield Offer(label, name, {"character": who.id}, who.id, form=True)


def _for_gm(who: Creature) -> Iterator[Offer]:
    if (last := who.last) and last.failed_save:
        yield Offer(f"Damage {who.name}", "damage", {"creature": who.id}, who.id, last.action, True)
    if last and last.extraordinary:
        yield Offer("Say what happens", "note.add", {}, who.id, last.action, form=True)
    for mark in () if who.is_foe else curable(who):
        args = {"character": who.id, "mark": mark.id}
        yield Offer(f"Heal: {mark.name}", "mark.heal", args, who.id)
