"""One fight, from wherever it stands to its end."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy

from oddtable.engine.autoplay import Autoplay
from oddtable.engine.fighting import Fate, Orders, Skirmish
from oddtable.games.haunted_matter.attack import attack
from oddtable.games.haunted_matter.critical import die
from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.fight import start
from oddtable.games.haunted_matter.foes import remove, reveal
from oddtable.games.haunted_matter.morale import check_morale
from oddtable.games.haunted_matter.prep.encounter import begin_fight
from oddtable.games.haunted_matter.repertoire import narrow
from oddtable.games.haunted_matter.tables import bare_hands, weapon_of
from oddtable.games.haunted_matter.turns import begin_turn, due, may_act, next_turn, pass_turn
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Scene, World


class HauntedSkirmish(Skirmish[World, Creature]):
    usual = ("focus-fire", "at-random")
    foe_tactics = ("at-random",)
    mark = "Scarred"

    def __init__(self, play: Autoplay[World], orders: Orders) -> None:
        super().__init__(play, orders)
        if not play.heard:
            narrow(self.world)
        self._rounds_before = self.world.fight.round - 1 if self.world.fight else 0
        # The next turn is called for from here, so that none begins once the fight is decided.
        play.skipped.add(next_turn)
        if not orders.morale:
            play.skipped.add(check_morale)

    @classmethod
    def party(cls, world: World) -> Sequence[Character]:
        return world.party

    @classmethod
    def foes(cls, world: World) -> Sequence[Foe]:
        return world.enemies

    @classmethod
    def unused(cls, world: World, orders: Orders) -> list[str]:
        return []

    @classmethod
    def scenes(cls, world: World) -> Mapping[str, str]:
        return {id: scene.name for id, scene in world.prep.scenes.items() if scene.fight}

    @classmethod
    def set_up(cls, play: Autoplay[World], scene: str) -> None:
        world = play.state
        if scene and (plan := world.prep.scenes[scene].fight):
            play.do(begin_fight, plan)
        if not world.enemies:
            for foe in [each for each in world.foes.values() if each.hidden]:
                play.do(reveal, foe)

    @classmethod
    def reinforce(cls, play: Autoplay[World], foe: Creature) -> None:
        assert isinstance(foe, Foe)
        model = deepcopy(foe)
        model.name, model.hp = re.sub(r" \d+$", "", foe.name), foe.max_hp
        model.conditions, model.lasting, model.scene = {}, [], Scene()
        # Ids come from chance, and these foes may have had theirs from the very same seed.
        play.chance.seed(" ".join(play.state.foes))
        play.do(enter, model, foe.zone)

    @classmethod
    def dismiss(cls, play: Autoplay[World], foe: Creature) -> None:
        assert isinstance(foe, Foe)
        play.do(remove, foe)

    def run(self) -> None:
        play, world = self.play, self.world
        if not world.fight:
            play.do(start, surprised=self.orders.first == "foes")
        while (party := world.party) and (foes := world.enemies):
            if character := next(filter(may_act, party), None):
                self._take_turn(
                    character, self.aim(self.party_tactic, party.index(character), foes)
                )
            elif self._out_of_time(party):
                return
            elif world.fight and world.fight.begun:
                play.do(next_turn)
            else:
                play.do(begin_turn, due(world)[0])
        if not party:
            for character in [e for e in world.characters.values() if e.state == "dying"]:
                play.do(die, character, "bleeding out")

    def _out_of_time(self, party: list[Character]) -> bool:
        fight = self.world.fight
        assert fight
        return self.rounds >= self.orders.most_rounds and all(e.id in fight.begun for e in party)

    def _take_turn(self, character: Character, target: Creature) -> None:
        assert isinstance(target, Foe)
        weapons = [each for each in character.items.values() if each.weapon != "none"]
        weapon = max(weapons or [bare_hands()], key=lambda each: weapon_of(each).damage)
        if not self.play.do(attack, character, weapon, target):
            self.play.do(pass_turn, character)

    @property
    def rounds(self) -> int:
        return self.world.fight.round - self._rounds_before if self.world.fight else 0

    def fate(self, before: Creature) -> Fate:
        assert isinstance(before, Character)
        now = self.world.characters[before.id]
        spent = {"HP": max(before.hp - now.hp, 0), "Fatigue": max(now.fatigue - before.fatigue, 0)}
        marked = now.scene.scarred and not before.scene.scarred
        return Fate(not now.standing, now.state == "dead", marked, False, spent)

    def toughness(self, fighter: Creature) -> float:
        return fighter.hp + fighter.scene.temporary_hp
