"""Seeded random legal play, for any game: it knows only what a seat's screen would show."""

from random import Random

from oddtable.dice.sources import RandomDice, sides_of
from oddtable.engine.audience import GM
from oddtable.errors import Refusal
from oddtable.games import game_named
from oddtable.table import door
from tests.scene import Scene, offers_in

# Kept rare, so that a table is not emptied before anything has happened at it.
DRASTIC = ("remove", "end", "edit", "skip", "house_rules")


class RandomPlay(Scene):
    def __init__(self, game, seed):
        super().__init__(game, RandomDice(seed), seed)
        self.random = Random(seed)
        self.seats = [GM, self.join("Ada"), self.join("Bo")]
        self.set_up()

    def set_up(self):
        self.act(game_named(self.table.game).demo)
        for seat, sheet in zip(self.seats[1:], self.view().you.sheets, strict=False):
            self.act("sheet.claim", seat=seat, sheet=sheet)

    def choose(self):
        """A request that some seat's screen offers: `(seat, action, args, insist)`."""
        random = self.random
        seat = random.choice([each for each in self.seats if each in self.table.seats] + [GM])
        questions = [each for each in self.questions(seat) if each.may_answer]
        if questions and random.random() < 0.85:
            return seat, "question.answer", self._answer(random.choice(questions)), False
        if random.random() < 0.35 and (offers := offers_in(self.view(seat))):
            offer = random.choice(offers)
            name, given = offer.action, offer.args
        else:
            actions = door.open_actions(self.table, seat)
            weights = [self.weight(each.name) for each in actions]
            name, given = random.choices(actions, weights)[0].name, {}
        return seat, name, self._arguments(seat, name, given), random.random() < 0.2

    def step(self):
        """Make one request. A refusal is returned; anything else that goes wrong is a crash."""
        seat, name, args, insist = self.choose()
        try:
            return self.request(seat, name, args, insist)
        except Refusal as refusal:
            return refusal

    def weight(self, name):
        return 12 if name.endswith("attack") else 0.15 if name.endswith(DRASTIC) else 1

    def _arguments(self, seat, name, given):
        args, seen = dict(given), set(given)
        try:
            while fields := [
                f for f in door.form(self.table, seat, name, args)[1] if f.name not in seen
            ]:
                # Only a choice from a list can change the fields after it.
                for field in fields:
                    seen.add(field.name)
                    if field.required or self.random.random() < (0.8 if len(seen) < 5 else 0.2):
                        args[field.name] = self._value(field)
                    if field.kind == "one":
                        break
        except Refusal:
            pass
        return args

    def _answer(self, question):
        random = self.random
        values = {f.name: self._value(f) for f in question.fields if random.random() < 0.2}
        args = {"question": question.id, "values": values}
        if question.hands and not values and random.random() < 0.3:
            args["faces"] = [random.randint(1, sides) for sides in sides_of(question.hands)]
        return args

    def _value(self, field):
        random, ids = self.random, [option.id for option in field.options]
        if field.kind == "one":
            return random.choice(ids) if ids else None
        if field.kind == "many":
            return random.sample(ids, min(len(ids), random.randint(0, 2)))
        if field.kind == "number":
            return random.randint(max(field.low, -3), min(field.high, max(field.low, 0) + 6))
        return (
            random.random() < 0.5 if field.kind == "flag" else random.choice(["2d6+1", "<b>Ż</b>"])
        )
