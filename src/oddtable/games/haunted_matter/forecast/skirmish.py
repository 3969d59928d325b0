"""One fight, from wherever it stands to its end."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

from msgspec import Struct, msgpack

from oddtable.engine.autoplay import Autoplay
from oddtable.engine.fields import Values
from oddtable.engine.fighting import TACTICS, Fate, Orders, Skirmish
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.critical import breathe_last
from oddtable.games.haunted_matter.edits import tidy
from oddtable.games.haunted_matter.fight import start
from oddtable.games.haunted_matter.forecast import footwork, leftovers, powers, staging
from oddtable.games.haunted_matter.forecast.actor import Actor, Aim
from oddtable.games.haunted_matter.forecast.arms import Arms, arms_of
from oddtable.games.haunted_matter.forecast.turn import play_turn
from oddtable.games.haunted_matter.morale import check_morale
from oddtable.games.haunted_matter.reaction import react, unrolled
from oddtable.games.haunted_matter.repertoire import narrow
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.turns import begin_turn, end_turn, next_turn
from oddtable.games.haunted_matter.world import Character, Creature, Foe, World


class Muster(Struct, frozen=True):
    """What is the same in all of a forecast's fights."""

    arms: dict[str, Arms]  # by character
    chips: bool  # somebody has a power that is offered on a result
    untidy: bool  # something may come to point at nothing, as a hold does when the holder falls


class HauntedSkirmish(Skirmish[World, Creature]):
    usual = ("focus-fire", "at-random")
    foe_tactics = ("at-random",)  # the dice pick who reacts, and to whom
    mark = "Scarred"
    reprieve = "Fate points"
    assumes = (
        "The dice pick which foe reacts, and to whom. Each reaction is the one that the GM's card "
        "proposes.",
        "Whoever would die spends a fate point if they have one, and counts as down, not dead.",
        "Nobody treats the dying. Whoever is still dying when the fight is won counts as down.",
        "A prepared fight is won by leaving no foe, whatever its goal.",
    )

    def __init__(self, play: Autoplay[World], orders: Orders) -> None:
        super().__init__(play, orders)
        world, tactic = self.world, self.party_tactic
        if not play.heard:
            narrow(world)
        self._rounds_before = world.fight.round - 1 if world.fight else 0
        self._fled: dict[str, Character] = {}
        self._muster = play.recall(("muster", tactic.id, msgpack.encode(world)), self._call_muster)
        self._actors = {
            id: Actor(play, world, world.characters[id], tactic, arms)
            for id, arms in self._muster.arms.items()
        }
        # The next turn is called for from here, so that none begins once the fight is decided.
        play.skipped.add(next_turn)
        if not orders.morale:
            play.skipped.add(check_morale)
        if self._muster.untidy:
            play.tidy = tidy
        play.habits["rage"] = self._rage_on
        if tactic.spends == "freely":
            play.habits["defence"] = lambda _: {"shield": True}

    def _call_muster(self) -> Muster:
        world, tactic = self.world, self.party_tactic
        arms = {id: arms_of(world, each, tactic) for id, each in world.characters.items()}
        chips = any(each.powers.intersection(powers.CHIPS) for each in arms.values())
        untidy = world.bodies or world.prep.encounter or not all(map(_is_plain, world.creatures))
        return Muster(arms, chips, bool(untidy))

    def _rage_on(self, ask: Ask) -> Values:
        assert ask.of
        return {"choice": "yes" if self._actors[ask.of.id].will_use("berserker") else "no"}

    @classmethod
    def party(cls, world: World) -> Sequence[Character]:
        return world.party

    @classmethod
    def foes(cls, world: World) -> Sequence[Foe]:
        return world.enemies

    @classmethod
    def unused(cls, world: World, orders: Orders) -> list[str]:
        return leftovers.unused(world, TACTICS[orders.party])

    @classmethod
    def scenes(cls, world: World) -> Mapping[str, str]:
        return {id: scene.name for id, scene in world.prep.scenes.items() if scene.fight}

    @classmethod
    def set_up(cls, play: Autoplay[World], scene: str) -> None:
        staging.set_up(play, scene)

    @classmethod
    def reinforce(cls, play: Autoplay[World], foe: Creature) -> None:
        assert isinstance(foe, Foe)
        staging.reinforce(play, foe)

    @classmethod
    def dismiss(cls, play: Autoplay[World], foe: Creature) -> None:
        assert isinstance(foe, Foe)
        staging.dismiss(play, foe)

    def run(self) -> None:
        play, world = self.play, self.world
        if not world.fight:
            planned = world.prep.encounter and world.prep.encounter.plan.surprised
            surprised = self.orders.first == "foes" if self.orders.first else bool(planned)
            play.do(start, surprised=surprised)
        while (party := world.party) and world.enemies:
            if not self._go_on(party):
                return
        if not party:
            for character in [e for e in world.characters.values() if e.state == "dying"]:
                play.do(breathe_last, character)

    def _go_on(self, party: list[Character]) -> bool:
        """By one turn, or to the next round. False once the rounds have run out."""
        play, fight = self.play, self.world.fight
        assert fight
        if self._muster.chips:
            play.seized = {*powers.chips(self.party_tactic, party)}
        for character in self.world.characters.values():
            if (turn := character.turn) and not turn.over:
                if character.standing and not turn.acted:
                    self._take_turn(character, party)
                else:
                    self._close_turn(character)
                return True
        for character in party:
            if character.id not in fight.begun:
                play.do(begin_turn, character)
                return True
        return self.rounds < self.orders.most_rounds and play.do(next_turn)

    def _take_turn(self, character: Character, party: list[Character]) -> None:
        actor, tactic = self._actors[character.id], self.party_tactic
        if tactic.wary and footwork.in_peril(self.world, character) and footwork.withdraw(actor):
            # The rules have no state for having left, so they are taken off the table.
            self.play.tell(f"{character.name} gets away.")
            self._fled[character.id] = self.world.characters.pop(character.id)
            tidy(self.world)
        else:
            place = party.index(character) if tactic.aim == "in turn" else 0
            play_turn(actor, cast(Aim, partial(self.aim, tactic, place)))

    def _close_turn(self, character: Character) -> None:
        """One that an action left open: it was dropped halfway, or it felled the character."""
        assert character.turn
        if character.standing:
            self.play.do(react, character, unrolled())
        character.turn.acted = True
        self.play.do(end_turn, character)

    @property
    def rounds(self) -> int:
        return self.world.fight.round - self._rounds_before if self.world.fight else 0

    def fate(self, before: Creature) -> Fate:
        assert isinstance(before, Character)
        now = self.world.characters.get(before.id) or self._fled[before.id]
        marked = len(now.scars) > len(before.scars)
        fled = before.id in self._fled
        return Fate(not now.standing, now.state == "dead", marked, fled, self._spent(before, now))

    def _spent(self, before: Character, now: Character) -> dict[str, int]:
        shots = things = 0
        for id, item in before.items.items():
            lying = self.world.dropped.get(id)
            left = now.items.get(id) or (lying.item if lying else None)
            if left and weapon_of(item).reach == "shot":
                shots += item.uses - left.uses
            elif not left or left.uses < item.uses:
                things += 1
        spent = {
            "HP": before.hp - now.hp,
            "Fatigue": now.fatigue - before.fatigue,
            "Critical dice": before.critical_dice - now.critical_dice,
            self.reprieve: before.fate - now.fate,
            "Statuses": len(now.statuses) - len(before.statuses),
            "Ammunition": shots,
            "Items": things,
        }
        return {name: amount for name, amount in spent.items() if amount > 0}

    def toughness(self, fighter: Creature) -> float:
        return fighter.hp + fighter.scene.temporary_hp


def _is_plain(creature: Creature) -> bool:
    if creature.lasting or creature.conditions or creature.sustains != "nothing":
        return False
    if isinstance(creature, Character):
        items = creature.items.values()
        return not (creature.all_powers or any(each.kind or each.upgrades for each in items))
    return isinstance(creature, Foe) and not (creature.traits or creature.powers)
