"""Evenings of fighting in each game, played beforehand so that a load can be sent on a schedule.

A request's dice are seeded by the table's name and place in its log, here and in `seeded`'s
server. So each request is legal when it is sent, and what each seat should hear is known.
"""

from contextlib import suppress
from copy import copy
from functools import partial
from random import Random
from typing import NamedTuple

from oddtable.dice.sources import RandomDice
from oddtable.engine.audience import GM
from oddtable.errors import Refusal
from oddtable.games import game_named
from oddtable.table import door, views
from oddtable.table.log import MemoryLog
from oddtable.table.records import Entry, Table

PLAYERS = ("Ada", "Bo", "Cy", "Di")
LUCK_REPEATS = 500  # entries, so that a long log and a short one can meet the same dice
STANDING = ("up", "standing")


class Step(NamedTuple):
    seat: str
    action: str
    args: dict
    insist: bool
    entries: list[Entry]
    table: Table  # afterwards


def luck(table):
    seed = Random(f"{table.name}/{table.seq % LUCK_REPEATS}").getrandbits(48)
    return {"dice": RandomDice(seed), "whims": Random(seed)}


class Evening:
    """The game's sample fight, with four players who each hold a sheet."""

    def __init__(self, game, seed):
        self.random, self.log, self.steps = Random(seed), MemoryLog(), []
        self.table = door.new_table(game, f"Evening {seed}")
        for name in PLAYERS:
            self._keep(door.join(self.table, name))
        self.take(GM, game_named(game).demo, {})
        self.players = [seat for seat in self.table.seats if seat != GM]
        for seat, sheet in zip(self.players, list(self.table.state["characters"]), strict=True):
            self.take(seat, "sheet.claim", {"sheet": sheet})

    def resumed(self, table):
        """Another evening, which starts from this table and remembers no log."""
        later = copy(self)
        later.table, later.random, later.log, later.steps = table, Random(0), MemoryLog(), []
        return later

    def play(self, requests):
        goal = len(self.steps) + requests
        while len(self.steps) < goal:
            with suppress(Refusal):
                self._choose()
        return self

    def take(self, seat, action, args, insist=False):
        done = door.act(self.table, self.log, seat, action, args, insist=insist, **luck(self.table))
        self._keep(done)
        self.steps.append(Step(seat, action, args, insist, done.entries, done.table))

    def _keep(self, done):
        self.table = done.table
        self.log.entries += done.entries

    def _choose(self):
        for seat in (*self.players, GM):
            for question in views.open_questions(self.table, seat):
                if question.asked and question.may_answer:
                    return self._answer(seat, question)
        state = self.table.state
        for side in ("foes", "characters"):
            if fallen := [id for id, each in state[side].items() if each["state"] not in STANDING]:
                return self._replace(side, fallen[0])
        seat, chance = self.random.choice((*self.players, GM)), self.random.random()
        if chance < 0.75:
            return self._attack(seat)
        if chance < 0.85:
            return self._end_turn()
        if chance < 0.96:
            return self._move(seat)
        if chance < 0.98:
            return self.take(seat, "dice.roll", {"notation": "2d6+1"})
        return self.take(seat, "note.add", {"text": "We go by the weir.", "secret": seat == GM})

    def _answer(self, seat, question):
        try:
            self.take(seat, "question.answer", {"question": question.id})
        except Refusal:
            self.take(GM, "question.cancel", {"question": question.id})

    def _attack(self, seat):
        """With whoever the seat plays. The GM allows some of what is out of turn or reach."""
        state, form = self.table.state, partial(door.form, self.table, seat, "attack")
        who = form({})[1][0]
        args = {who.name: self.random.choice(who.options).id}
        others = state["characters" if args[who.name] in state["foes"] else "foes"]
        for field in form(args)[1][1:]:
            ids = [option.id for option in field.options]
            if field.name.startswith("weapon"):
                ids = ids[:1]
            elif field.name.startswith("target"):
                ids = [id for id in ids if id in others]
            else:
                continue
            if ids:
                id = self.random.choice(ids)
                args[field.name] = [id] if field.kind == "many" else id
        self.take(seat, "attack", args, insist=seat == GM)

    def _move(self, seat):
        offers = views.table_view(self.table, seat).offers
        if moves := [each for each in offers if each.action.startswith("turn.")]:
            move = self.random.choice(moves)
            self.take(seat, move.action, move.args)

    def _end_turn(self):
        """Where a side acts together, this is what rolls the attacks that it declared."""
        offers = views.table_view(self.table, GM).offers
        rolls = [(each.action, each.args) for each in offers if each.action == "side.roll"]
        self.take(GM, *(rolls[0] if rolls else ("turn.end", {})))

    def _replace(self, side, id):
        """So that the fight goes on, and stays the same size."""
        holder = self.table.state[side][id].get("holder")
        kind = side.removesuffix("s")
        if f"{kind}.remove" not in game_named(self.table.game).actions:
            kind = "creature"
        self.take(GM, f"{kind}.remove", {kind: id})
        if side == "foes":
            beast = door.form(self.table, GM, "foe.summon", {})[1][0]
            self.take(GM, "foe.summon", {beast.name: self.random.choice(beast.options).id})
        else:
            self.take(holder or GM, "character.random", {})
