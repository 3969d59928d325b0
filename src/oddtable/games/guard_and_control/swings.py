"""One creature's share of a volley: its weapons, and what helps or hinders them."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line, why
from oddtable.games.cairn_family.sides import Position, net_position
from oddtable.games.guard_and_control.blow import Swing, attack_dice, damage_at
from oddtable.games.guard_and_control.world import Creature, Declared, Item

Cause = tuple[str, str]  # what is said of the attacker, and its rule


class Attack:
    """A declaration against one of its targets, as things stand now."""

    __slots__ = ("by", "circumstances", "damages", "declared", "feats", "key", "target", "weapons")

    def __init__(self, declared: Declared, by: Creature, target: Creature) -> None:
        self.declared, self.by, self.target = declared, by, target
        self.key = f"position-{by.id}"  # of its field on the card
        self.weapons: list[Item] = []
        self.damages: list[str] = []
        self.feats: list[Item] = []
        hampered: list[Cause] = []
        for item in by.items.values():
            if item.damage and item.id in declared.weapons:
                self.weapons.append(item)
                if cause := _hampering(by, item):
                    hampered.append(cause)
                # Of two weapons, one may be impaired alone.
                self.damages.append("d4" if cause else item.damage)
                # A blast's feat is for its first target only.
                if item.feat != "none" and target.id == declared.targets[0]:
                    self.feats.append(item)
        if hampered and len(hampered) == len(self.weapons):
            self.damages = [each.damage for each in self.weapons]
        self.circumstances = [*self._circumstances(hampered)]

    def _circumstances(self, hampered: list[Cause]) -> Iterator[tuple[Position, str, str]]:
        by, target = self.by, self.target
        if by.panicked:
            yield "impaired", "is panicking", "panic.effect"
        for each in by.suffers("impaired"):
            if not each.weapon:
                yield "impaired", f"is {each.name.lower()}", each.rule
        for cause, rule in hampered:
            # A sound second weapon keeps the attack as a whole from being impaired.
            yield "impaired" if len(hampered) == len(self.weapons) else "normal", cause, rule
        if by.detachment and not target.detachment:
            yield "enhanced", "is a detachment, against one", "detachment.attacks"
        if target.detachment and not (by.detachment or any(each.blast for each in self.weapons)):
            yield "impaired", "faces a detachment", "detachment.attacked"

    def position(self, chosen: Position) -> Position:
        if not self.circumstances:
            return chosen
        return net_position([chosen, *(position for position, _, _ in self.circumstances)])

    def swings(self, chosen: Position) -> Iterator[Swing]:
        for place, damage in enumerate(damage_at(self.position(chosen), self.damages)):
            yield Swing(self.by.id, self.weapons[place].id if self.weapons else "", damage)

    def reasons(self, chosen: Position) -> Iterator[Line]:
        name = self.by.name
        for position, cause, rule in self.circumstances:
            yield why(f"{name} {cause}{f': {position}' * (position != 'normal')}", rule)
        yield attack_dice(name, self.damages, self.position(chosen))[1]


def _hampering(by: Creature, weapon: Item) -> Cause | None:
    for each in reversed(by.suffers("impaired")):
        if each.weapon == weapon.id:
            return f"is hindered in using {weapon.name}", each.rule
    return (f"uses a damaged {weapon.name}", "skill.test-failure") if weapon.damaged else None
