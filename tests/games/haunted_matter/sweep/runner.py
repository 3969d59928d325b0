"""Random legal play that leans towards whatever has not acted yet."""

import re
from random import Random

from oddtable.dice.sources import sides_of
from oddtable.engine.audience import GM
from oddtable.games.haunted_matter.arcana.abilities import abilities_in
from oddtable.games.haunted_matter.picks import ACTIONS
from oddtable.games.haunted_matter.powers.using import is_ready
from oddtable.games.haunted_matter.tables import GEAR, POWERS
from oddtable.games.haunted_matter.things.upgrades import MATERIALS
from oddtable.games.haunted_matter.turns import due
from oddtable.games.haunted_matter.words import ONGOING
from tests.games.haunted_matter.sweep.dealing import HEROES, deal, share_out
from tests.games.haunted_matter.sweep.entries import lines_of_play
from tests.games.haunted_matter.sweep.hints import hint_for
from tests.games.invariants import check_log, checked_step
from tests.games.random_play import DRASTIC, RandomPlay
from tests.scene import offers_in

PATIENCE = 14  # requests in which nothing new acts, before a table is given up
LONGEST_ACTION = 100  # answers
MOST_TABLES = 40  # for one entry
IN_A_FIGHT = {"attack": 8, "move": 1.5, "maneuver": 0.5, "turn.end": 0.5, "roll": 0.5}
AFTERWARDS = (("timers.shift", {"minutes": 120}), ("scene.end", {}))
TELLING_DICE = ((5, 6), (5, 6), (4, 6), (1, 1))  # the main die, and all the others
AT_PEACE = {"roll": 4, "rest": 1, "scene.end": 0.5}


class Sweeping(RandomPlay):
    """One table, and the entries that were dealt to it."""

    def __init__(self, seed, edition, bearers, fight):
        self.edition, self.bearers, self.fight = edition, bearers, fight
        self.wanted, self.words, self.reached, self.tried = {}, {}, {}, []
        self.next = None  # a request that is not left to chance
        super().__init__("haunted-matter", seed)

    def set_up(self):
        """No demo: `play` deals the table, so that a fault in dealing is told like any other."""

    def _deal(self):
        deal(self, self.bearers, self.edition, self.fight)
        self.wanted, party = dict(self.bearers), self.state.characters
        self.words = {
            e: [*map(_spelled, _words_for(e, party[id]))] for e, id in self.wanted.items()
        }

    def settle(self):
        for _ in range(LONGEST_ACTION):
            if not self.table.pending:
                return
            checked_step(self)
        raise AssertionError("The questions never end.")

    def play(self):
        """Until all have acted, or none has for a while. Returns the line that shows each."""
        self._deal()
        idle = 0
        while (self.wanted and idle < PATIENCE) or (self.table.pending and idle < 2 * PATIENCE):
            seq, idle = self.table.seq, idle + 1
            checked_step(self)
            for line in lines_of_play(self.log.since(seq + 1)):
                for entry in [e for e in self.wanted if e.acts_in(line, self.edition)]:
                    self.reached[entry], idle = line, 0
                    del self.wanted[entry]
        self._wind_down()
        check_log(self)
        assert not [*_dropped_by_the_rules(self.log.entries)]
        return self.reached

    def _wind_down(self):
        """What was begun must also be able to end, with whatever that costs."""
        self.wanted = {}
        for name, args in AFTERWARDS:
            self.settle()
            self.next = GM, name, args, True
            checked_step(self)
        self.settle()

    def choose(self):
        random = self.random
        if request := self.next:
            self.next = None
            return request
        chips = [each for each in self.table.hindsights if self._concerns(each.key, each.label)]
        if questions := self.questions() if not chips or random.random() < 0.1 else []:
            question = questions[0]
            if self.tried[-4:] == [question.id] * 4:
                return GM, "question.cancel", {"question": question.id}, False
            self.tried.append(question.id)
            return GM, *self._respond(question), False
        seat = random.choice((GM, GM, self.seats[1]))
        weights, requests = zip(*self._requests(seat), strict=True)
        name, given = random.choices(requests, weights)[0]
        self.tried.append((name, given))
        hints = map(hint_for, self.wanted)
        insist = any(hint.insist and name in dict(hint.tries) for hint in hints)
        if insist or (name in ACTIONS and ACTIONS[name].who == "gm"):
            seat = GM
        return seat, name, self._arguments(seat, name, given), insist

    def _requests(self, seat):
        """What might be done now, each with its weight."""
        world = self.state
        up = [each.id for each in (due(world) if world.fight else world.party)] or HEROES
        hero = self.random.choice([id for id in up if id in self.wanted.values()] or up)
        for offer in offers_in(self.view(seat)):
            if self._concerns(offer.label, offer.action, *offer.args.values()):
                weight = 500 if offer.on else self._fresh(offer.action, offer.args)
                yield weight, (offer.action, offer.args)
            elif not offer.action.endswith(DRASTIC):
                yield 3 if offer.action == "log.hindsight" else 0.1, (offer.action, offer.args)
        if world.fight and hero not in self.wanted.values():
            yield 8, ("turn.end", {"character": hero})
        for name, weight in (IN_A_FIGHT if world.fight else AT_PEACE).items():
            yield weight, self._aimed(world, hero, name, {})
        for entry, bearer in self.wanted.items():
            if entry.sort == "power" and is_ready(
                world, world.characters[bearer], POWERS[entry.id]
            ):
                request = "power.use", {"character": bearer, "power": entry.id}
                yield self._fresh(*request), request
            if bearer in up:
                for name, given in _own_requests(entry, world.characters[bearer]):
                    request = self._aimed(world, bearer, name, given)
                    yield self._fresh(*request), request
                for name, given in hint_for(entry).tries:
                    yield 40, self._aimed(world, bearer, name, given)

    def _aimed(self, world, hero, name, given):
        """With the hero as whoever does it, and a weapon that is in hand."""
        character = world.characters[hero]
        held = [each.id for each in character.equipped if each.weapon != "none"] or ["unarmed"]
        known = {"character": hero, "creature": hero, "weapon": self.random.choice(held)}
        near = [foe.id for foe in world.enemies if foe.zone == character.zone]
        known |= {"characters": [*HEROES], "thrown": False}
        known |= {"target": self.random.choice(near)} if near else {}
        names = [each.name for each in ACTIONS[name].parameters]
        return name, {key: known[key] for key in names if key in known} | given

    def _fresh(self, name, given):
        """What has been tried at this table in vain is less and less worth another try."""
        return 60 / 6 ** self.tried.count((name, given))

    def _concerns(self, *words):
        text = _spelled(*words)
        return any(word in text for entry in self.wanted for word in self.words[entry])

    def _respond(self, question):
        """A roll's choices are drafted first, since they change how many dice it takes."""
        attempt, args = self.tried.count(question.id), {"question": question.id}
        if question.hands and attempt == 2:
            return "question.answer", args | self._faces(question)
        if values := self._choices(question, stuck=attempt > 1):
            drafting = question.hands and attempt == 1
            return "question.draft" if drafting else "question.answer", args | {"values": values}
        return "question.answer", args | self._faces(question)

    def _choices(self, question, stuck):
        random, values = self.random, {}
        its_own = not question.hands and self._concerns(question.title, question.rule)
        whim = 0.4 if stuck or its_own else 0.02
        for field in question.fields:
            named = [e.id for e in field.options if self._concerns(e.id, e.label)]
            keen = random.random() < (0.3 if stuck else 0.9)
            if named and keen:
                values[field.name] = random.choice(named) if field.kind == "one" else named[:1]
            elif keen and self._concerns(field.rule, field.label):
                values[field.name] = field.kind == "flag" or self._value(field)
            elif random.random() < whim or (field.required and not field.value):
                values[field.name] = self._value(field)
        return values

    def _faces(self, question):
        """Real dice, which show what some rule is waiting for oftener than chance would."""
        sides = sides_of(question.hands or ())
        if not self.wanted or set(sides) != {6} or self.random.random() < 0.2:
            return {}
        own = [entry for entry, bearer in self.wanted.items() if bearer == question.sheet]
        hinted = [faces for entry in own or self.wanted if (faces := hint_for(entry).faces)]
        main, others = self.random.choice(hinted or TELLING_DICE)
        return {"faces": [main, *[others] * (len(sides) - 1)]}


def _dropped_by_the_rules(entries):
    """Nobody here removes or edits anything, so a stage that a rule queued must always fit."""
    for entry in entries:
        if entry.name in ACTIONS and ACTIONS[entry.name].who == "rules":
            yield from (f"{entry.name}: {e}" for e in entry.lines if e.text.startswith("Dropped."))


def _spelled(*words):
    """So that only whole words match, however they are joined."""
    return f" {' '.join(re.findall('[a-z0-9]+', ' '.join(map(str, words)).lower()))} "


def _words_for(entry, bearer):
    """How an offer, a chip or a field may speak of it."""
    if entry.sort == "condition" and entry.id in ONGOING:
        return  # what names these is the offer to end them
    yield from (entry.rule.partition(".")[2], entry.name)
    for item in bearer.items.values():
        yield from (id for each in item.upgrades if each.kind == entry.rule for id in each.grants)
        if item.kind == entry.rule:
            yield from (item.id, *(each.name for each in abilities_in(item)))


def _own_requests(entry, bearer):
    """What the sheet and the search box have for it, besides offers."""
    if entry.sort == "move":
        yield entry.rule, {}
    elif entry.sort == "item" and entry.rule not in MATERIALS:
        kind = GEAR[entry.id].item.kind
        yield from (("item.use", {"item": e.id}) for e in bearer.items.values() if e.kind == kind)


def sweep(entries, edition, seed):
    """Deal tables until every entry has acted. For each that did, the line that shows it."""
    random, reached, tables = Random(seed), {}, dict.fromkeys(entries, 0)
    while left := [e for e in entries if e not in reached and tables[e] < MOST_TABLES]:
        random.shuffle(left)
        left.sort(key=tables.get)
        fight = hint_for(left[0]).fight
        if fight is None:
            fight = random.random() < 0.6
        hand = share_out(left, fight)
        for entry in hand:
            tables[entry] += 1
        play = Sweeping(random.getrandbits(32), edition, hand, fight)
        try:
            reached |= play.play()
        except Exception as error:
            story = "\n".join(play.transcript[-25:])
            raise AssertionError(f"Seed {seed}, dealt {[*map(str, hand)]}:\n{story}") from error
    return reached
