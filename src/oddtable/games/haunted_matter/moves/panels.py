"""Moves on a sheet: points in hand, and then the moves under what the player wants to do."""

from collections.abc import Iterator

from oddtable.engine.explanation import count
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.contexts import Standing
from oddtable.games.haunted_matter.moments import SECTIONS, always
from oddtable.games.haunted_matter.moves import hiding
from oddtable.games.haunted_matter.moves.catalog import MOVES, NARRATIVE_POINT, Aim, Move
from oddtable.games.haunted_matter.moves.costs import price_list, priced
from oddtable.games.haunted_matter.moves.making import traits_for
from oddtable.games.haunted_matter.moves.points import affords, in_hand, is_open
from oddtable.games.haunted_matter.moves.tries import used_up
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.records.moves import Points
from oddtable.games.haunted_matter.scenes.catching import BY_AIM, ON_FOOT, flies, runners
from oddtable.games.haunted_matter.words import spoken, titled

AIMS: dict[Aim, str] = {
    "learn": "examine, recall, ask",
    "sway": "persuade, lie, frighten",
    "sneak": "hide, steal, pretend",
    "travel": "guide, climb, steer",
    "dare": "last resorts, rituals, quick catches",
}


@always(f"{NARRATIVE_POINT}/sheet").on(SECTIONS)
def _sections(now: Standing) -> Iterator[Panel]:
    if not now.character.standing:
        return
    yield from (_in_hand(now, e) for e in now.character.moves.points.values() if is_open(e))
    if now.world.fight:
        rows = [_move_row(now, each) for each in MOVES.values() if each.in_a_fight]
        gist = "frighten, recall, give chase"
        yield Panel("moves", "Moves", status=gist, rows=[*rows, *_catches(now)], folded=True)
        return
    for aim, gist in AIMS.items():
        rows = [*_rows(now, aim)]
        yield Panel(f"moves-{aim}", titled(aim), status=gist, rows=rows, folded=True, tab=True)


def _rows(now: Standing, aim: Aim) -> Iterator[Row]:
    yield from (_move_row(now, each) for each in MOVES.values() if each.aim == aim)
    if aim == "sneak":
        begin = now.offer("Begin", hiding.HIDING)
        yield Row(hiding.NAME, "Work where you should not be", hiding.HIDING, offers=[begin])
    if aim == "dare":
        yield from _catches(now)


def _move_row(now: Standing, move: Move) -> Row:
    trait = traits_for(now.world, now.character, move)[0]
    note = f"{move.use} ({spoken(trait)} {now.character.traits[trait]})"
    asks = move.subject or move.own_action or used_up(now.world, now.character, move)
    return Row(move.name, note, move.rule, offers=[now.offer("Roll", move.rule, form=bool(asks))])


def _catches(now: Standing) -> Iterator[Row]:
    traits = now.character.traits
    run = now.offer("Roll", "chase.catch", form=bool(runners(now.world)))
    note = f"Catch someone who flees (athletics {traits['athletics']})"
    yield Row("Run someone down", note, ON_FOOT, offers=[run])
    if weapons := [each for each in now.character.items.values() if flies(each)]:
        shoot = now.offer("Roll", "chase.shoot", form=True, weapon=weapons[0].id)
        note = f"Bring down someone who flees (aim {traits['aim']})"
        yield Row("Shoot someone who runs", note, BY_AIM, offers=[shoot])


def _in_hand(now: Standing, points: Points) -> Panel:
    move = MOVES[points.venture.move]
    lines = [line for line in (points.venture.about, move.note) if line]
    panel = Panel(f"points-{move.id}", move.name, move.rule, in_hand(points), lines)
    panel.folded = now.world.fight is not None
    for id, purchase in move.on_sale.items():
        if id in move.purchases and len(move.purchases) > 1:
            panel.rows.append(_row(now, move, points, id))
        elif affords(points, id):
            buttons = panel.offers if id in move.purchases else panel.more
            buttons.append(_spend(now, move, id, purchase.label))
        elif move.overstep and id in move.purchases:
            panel.more.append(_spend(now, move, id, "Go on, and be found out"))
    if points.for_sale:
        label = f"Buy a point ({points.for_sale[0]} fatigue)"
        panel.offers.append(now.offer(label, "move.buy", move=move.id))
    panel.more.append(now.offer("Be done with it", "move.finish", move=move.id))
    return panel


def _row(now: Standing, move: Move, points: Points, id: str) -> Row:
    purchase = move.purchases[id]
    price = ", ".join(
        [count(purchase.cost, "point"), *price_list(priced(purchase, points.venture))]
    )
    if affords(points, id):
        if purchase.most:
            price += f"; {min(purchase.most - points.spent_on.count(id), points.left)} left"
        return Row(purchase.label, price, offers=[_spend(now, move, id, "Spend")])
    if move.overstep:
        return Row(purchase.label, "gives you away", offers=[_spend(now, move, id, "Do it anyway")])
    return Row(purchase.label, price)


def _spend(now: Standing, move: Move, id: str, label: str) -> Offer:
    return now.offer(label, "move.purchase", move=move.id, what=id)
