"""Plays a short scene through the same door as a player, with fixed dice."""

from contextlib import contextmanager
from random import Random

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from oddtable.dice.sources import Dice
from oddtable.engine.audience import GM
from oddtable.engine.game import Offer
from oddtable.errors import Forbidden, Refusal
from oddtable.table import door, views
from oddtable.table.formats import plain
from oddtable.table.log import MemoryLog
from oddtable.table.sitting import state_of


class ScriptedDice(Dice):
    """What the server will roll. A roll that the test did not foresee fails it."""

    def __init__(self):
        self.faces = []

    def roll(self, count, sides):
        assert len(self.faces) >= count, (
            f"the server rolled {count}d{sides}, which was not scripted"
        )
        rolled, self.faces = self.faces[:count], self.faces[count:]
        assert all(1 <= face <= sides for face in rolled), f"{rolled} cannot be d{sides}s"
        return tuple(rolled)


NESTED = (Struct, dict, list, tuple)


def parts_of(value):
    """The records and collections directly inside one."""
    if isinstance(value, Struct):
        value = astuple(value)
    elif isinstance(value, dict):
        value = value.values()
    return [part for part in value if isinstance(part, NESTED) and part]


def offers_in(value):
    """Every button of a view, those inside its panels too."""
    if isinstance(value, Offer):
        return [value]
    return [offer for part in parts_of(value) for offer in offers_in(part)]


class Scene:
    def __init__(self, game, dice=None, seed=0):
        self.table = door.new_table(game, "A test")
        self.log = MemoryLog()
        self.dice = dice or ScriptedDice()
        self.whims = Random(seed)
        self.transcript = []
        self.at = 1_767_268_800  # the wall clock: noon on a first of January

    @property
    def state(self):
        return state_of(self.table)

    @contextmanager
    def arranging(self):
        """Set the stage directly. What is under test must still come through `act`."""
        state = self.state
        yield state
        self.table.state = plain(state)

    def join(self, name):
        done = door.join(self.table, name)
        self._keep(done)
        return done.entries[0].seat

    def will_roll(self, *faces):
        """Script the dice that the server rolls by itself, such as a scar's."""
        self.dice.faces += faces

    def let_pass(self, minutes):
        """Real time at the table, with enough chatter in it that it is no break."""
        for minutes_left in range(minutes, 0, -20):
            self.act("seat.dice", real=self.table.seats[GM].real_dice)
            self.at += 60 * min(minutes_left, 20)
        self.act("seat.dice", real=self.table.seats[GM].real_dice)

    def act(self, action, /, *, seat=GM, insist=False, **args):
        """Take an action, and return its number."""
        return self.request(seat, action, args, insist)

    def request(self, seat, action, args, insist=False):
        done = door.act(
            self.table,
            self.log,
            seat,
            action,
            args,
            insist=insist,
            dice=self.dice,
            whims=self.whims,
            at=self.at,
        )
        self._keep(done)
        return done.entries[0].action

    def refused(self, action, /, *, seat=GM, **args):
        """Take an action that must be refused, and return the refusal."""
        with pytest.raises(Refusal) as caught:
            self.act(action, seat=seat, **args)
        rule = caught.value.rule if isinstance(caught.value, Forbidden) else ""
        self.transcript.append(f"Refused: {caught.value}" + (f" [{rule}]" if rule else ""))
        return caught.value

    def view(self, seat=GM):
        return views.table_view(self.table, seat)

    def questions(self, seat=GM):
        return [each for each in views.open_questions(self.table, seat) if not each.answered]

    def question(self, about="", seat=GM):
        """The first open question whose title holds these words."""
        found = [each for each in self.questions(seat) if about in each.title]
        assert found, (
            f"no question about {about!r}; open: {[q.title for q in self.questions(seat)]}"
        )
        return found[0]

    def draft(self, about="", /, *, seat=GM, **values):
        self.act("question.draft", seat=seat, question=self.question(about, seat).id, values=values)
        return self.question(about, seat)

    def answer(self, about="", /, *, faces=None, seat=GM, always=False, **values):
        id = self.question(about, seat).id
        self.act(
            "question.answer", seat=seat, question=id, values=values, faces=faces, always=always
        )

    def roll(self, faces, about="", /, *, seat=GM, **values):
        """Answer a roll with real dice, such as `"1 6 4"`."""
        self.answer(about, faces=faces, seat=seat, **values)

    def odds(self, title, about="", seat=GM):
        """One chart of an open question, as `{label: fraction}`. It goes in the transcript."""
        chart = next(each for each in self.question(about, seat).odds if each.title == title)
        rows = {row.label: row.p for row in chart.rows}
        shown = ", ".join(f"{label} {p}" for label, p in rows.items())
        rule = f" [{chart.rule}]" if chart.rule else ""
        self.transcript.append(f"Odds of {title.lower()}: {shown} ({chart.assumes}){rule}")
        return rows

    def offers(self, seat=GM):
        return {offer.label: offer for offer in offers_in(self.view(seat))}

    def take(self, label, *, seat=GM, **args):
        """Tap a button that the table offers."""
        offer = self.offers(seat)[label]
        return self.act(offer.action, seat=seat, **(offer.args | args))

    def heard(self, seat):
        """Every sentence and reason in this seat's log."""
        entries = (views.entry_view(entry, seat) for entry in self.log.entries)
        return "\n".join(line.text for entry in entries if entry for line in entry.lines)

    def _keep(self, done):
        self.table = done.table
        self.log.entries += done.entries
        for entry in done.entries:
            for line in () if entry.passing else entry.lines:
                audience = {"all": "", "gm": "GM only: ", "players": "Players see: "}
                prefix = audience.get(line.audience, "Secret: ")
                self.transcript.append(f"{'  ' * line.detail}{prefix}{line}")
