"""The buttons and panels that command summons, copies and forms."""

from collections.abc import Iterator

from oddtable.engine.explanation import count, listed
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter import limits
from oddtable.games.haunted_matter.bodies.forms import INSTINCTS, KNOWN
from oddtable.games.haunted_matter.bodies.moving import destinations
from oddtable.games.haunted_matter.bodies.presence import bodies_of, kept, most_bodies, whereabouts
from oddtable.games.haunted_matter.bodies.shapes import instincts_of
from oddtable.games.haunted_matter.bodies.summons import within_reach
from oddtable.games.haunted_matter.contexts import Looking, Standing
from oddtable.games.haunted_matter.moments import ON_OFFER, RECORDS, SECTIONS, always, effect
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.turns import due
from oddtable.games.haunted_matter.world import Body, World

ABOUT = {"summon": "summon.damage", "copy": "copy.use", "assistant": "body.assistant"}


def _free_to_act(now: Standing) -> bool:
    return not now.world.fight or now.character in due(now.world)


def _can_conjure(now: Standing, power: str, kind: str) -> bool:
    owner = now.character
    most = most_bodies(kind, owner.traits.get(owner.forms.traits.get(power, ""), 0))
    return _free_to_act(now) and kept(now.world, owner, kind, f"power.{power}") < most


@effect("power.summoner").on(ON_OFFER)
def _offer_summons(now: Standing) -> Iterator[Offer]:
    rule = "power.summoner"
    if not _can_conjure(now, "summoner", "summon"):
        return
    if now.world.fight:
        yield now.offer("Summon (action, 1 fatigue)", rule)
    yield now.offer("Summon (2 fatigue)", rule, keep_action=True)


@effect("power.echo").on(ON_OFFER)
def _offer_copies(now: Standing) -> Iterator[Offer]:
    rule = "power.echo"
    if not _can_conjure(now, "echo", "copy"):
        return
    if now.world.fight:
        yield now.offer("Copy (action, 1 fatigue)", rule)
    turn = now.character.turn
    if not (turn and now.character.in_turn and not turn.moves):
        label = "Copy (move, 2 fatigue)" if now.world.fight else "Copy (2 fatigue)"
        yield now.offer(label, rule, keep_action=True)
    yield now.offer("Copy another", rule, form=True)


@effect("power.shapeshifter").on(ON_OFFER)
def _offer_shifting(now: Standing) -> Iterator[Offer]:
    if _free_to_act(now) and not limits.used(now.character, "power.shapeshifter"):
        yield now.offer("Shapeshift (1 fatigue)", "power.shapeshifter")


def _note(world: World, body: Body) -> str:
    notes = [whereabouts(world, body).strip()]
    if body.kind != "copy" and world.fight:
        foes, allies = within_reach(world, body)
        caught = listed([each.name for each in (*foes, *allies)]) if foes or allies else "nobody"
        forced = body.shoved and body.kind == "summon"
        notes.append("forced to move, so it will not strike" if forced else f"reaches {caught}")
        notes.append("cannot move yet" if body.fresh else "")
    return " · ".join(filter(None, notes))


def _commands(now: Standing, body: Body) -> Iterator[Offer]:
    world, owner = now.world, now.character

    def command(label: str, action: str, **args: str) -> Offer:
        return Offer(label, action, {"body": body.id, **args}, sheet=owner.id)

    if owner.standing and (body.kind == "copy" or _free_to_act(now) or owner.in_turn):
        for id in destinations(world, body):
            yield command(f"Send to {world.zones[id].name}", "body.move", zone=id)
    if owner.standing and body.kind == "copy" and owner.zone and body.zone not in ("", owner.zone):
        if owner in due(world):
            label = "Act in person" if owner.scene.vantage == body.zone else "Act from here"
            yield command(label, "copy.act")
        yield command("Swap (1 fatigue)", "copy.swap")
    yield command("Revoke", "body.revoke")


@always("summon.create").on(SECTIONS)
def _bodies(now: Standing) -> Iterator[Panel]:
    if bodies := bodies_of(now.world, now.character):
        rows = [Row(e.name, _note(now.world, e), offers=[*_commands(now, e)]) for e in bodies]
        yield Panel("bodies", "At your command", ABOUT[bodies[0].kind], rows=rows)


@always("shape.use").on(SECTIONS)
def _forms(now: Standing) -> Iterator[Panel]:
    forms = now.character.forms
    if forms.worn:
        usable = [e for e in instincts_of(now.character) if e.does == "story" or _free_to_act(now)]
        offers = [now.offer(each.name, "shape.use", instinct=each.id) for each in usable]
        rows = [Row("Instincts", "1 use each", offers=offers)] if offers else []
        rows.append(Row("Your own form", offers=[now.offer("Change back", "shape.end")]))
        status = f"{count(forms.uses, 'use')} left"
        yield Panel("form", f"{forms.worn.name} form", "shape.use", status, rows=rows)
    elif forms.known or now.character.has("shapeshifter"):
        rows = [
            Row(each.name, ", ".join(INSTINCTS[id].name for id in each.instincts))
            for each in forms.known
        ]
        learn = [now.offer("Learn a form", "shape.learn", form=True)]
        yield Panel("forms", "Forms", KNOWN, str(len(rows)), rows=rows, offers=learn, folded=True)


@effect("summon.witnessed").on(RECORDS)
def _for_the_gm(looking: Looking) -> Iterator[Panel]:
    rows = []
    for body in looking.world.bodies.values() if looking.viewer.gm else ():
        if body.kind == "summon":
            offers = [Offer("Seen by outsiders", "summon.witnessed", {"body": body.id})]
            if looking.world.zones:
                offers.append(Offer("Force it to move", "body.shove", {"body": body.id}, form=True))
            rows.append(Row(body.name, whereabouts(looking.world, body).strip(), offers=offers))
    if rows:
        yield Panel(
            "summons", "Summons", "summon.witnessed", str(len(rows)), rows=rows, folded=True
        )
