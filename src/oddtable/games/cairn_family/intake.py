"""What the three games do alike in taking in a stat block, and in printing one."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from oddtable.engine.explanation import listed
from oddtable.engine.statblock import Attack, Pool, StatBlock, keep_in_bounds
from oddtable.errors import BadInput
from oddtable.games.cairn_family.damage import armor_of, read_damage
from oddtable.games.cairn_family.records import MOST_ARMOR, Creature, Item

T = TypeVar("T", bound=Item)
USUAL_POOL, USUAL_SCORE = 3, 10
_SHOOTS = re.compile(r"(?:(?<!el)bow|\bsling|pistol|musket|rifle|gun)s?$", re.IGNORECASE)


class Reading:
    """One block on its way into a game, with what there is to say about it."""

    def __init__(self, block: StatBlock, game: str, *, foe: bool) -> None:
        fixed = block.attacks and not any(attack.rolled for attack in block.attacks)
        if fixed and not block.scores:
            raise BadInput(
                f"{block.name} has fixed damage and no scores, so it is no creature of {game}."
                " Give its STR, or its damage as dice."
            )
        self.block, self.game, self.foe = block, game, foe
        self.remarks = block.doubts
        self.notes = [*filter(None, [block.kind]), *block.notes]

    def pool(self, name: Pool) -> int:
        block = self.block
        if block.hp is None:
            self.remarks.append(f"No {name} is given, so it has {USUAL_POOL}.")
            return USUAL_POOL
        if block.pool != name:
            self.remarks.append(f"{block.hp} {block.pool} becomes {block.hp} {name}.")
        return block.hp

    def scores(self, third: str, usual: int | str, *also: str) -> list[int | str]:
        """STR, DEX and the third, by this game's name for it. The game reads `also` itself."""
        block = self.block
        printed = {"STR": "STR", "DEX": "DEX", third: block.third}
        if missing := [own for own, name in printed.items() if name not in block.scores]:
            self.remarks.append(f"Not given, and taken to be {usual}: {listed(missing)}.")
        if third not in missing and block.third != third:
            self.remarks.append(f"Its {block.third} serves as {third}.")
        for name, score in block.scores.items():
            if name not in (*printed.values(), *also):
                self.set_aside(f"{score} {name}")
        return [block.scores.get(name, usual) for name in printed.values()]

    def numbers(self, third: str, *also: str) -> list[int]:
        """The three scores, in a game where they are no dice."""
        numbers = []
        for score in self.scores(third, USUAL_SCORE, *also):
            if isinstance(score, str):
                raise BadInput(
                    f"{self.block.name} has a {score} for a score,"
                    f" and {self.game} needs numbers, such as 10 STR."
                )
            numbers.append(score)
        if not numbers[0]:
            self.remarks.append("At 0 STR it would be dead, so it has 1.")
            numbers[0] = 1
        return numbers

    def set_aside(self, what: str) -> None:
        self.notes.append(what)
        self.remarks.append(f"{self.game} has no use for “{what}”, which is kept as a note.")

    def weapons(self, item: type[T]) -> list[tuple[T, Attack]]:
        """Each with the attack that it comes from. A foe's take no room, like claws."""
        made = []
        for attack in self.block.attacks:
            try:
                read_damage(attack.damage)
            except BadInput as error:
                self.notes.append(str(attack))
                self.remarks.append(f"“{attack}” is kept as a note. {error}")
                continue
            name = attack.name[:1].upper() + attack.name[1:] or "Attack"
            weapon = item(name=name, damage=attack.damage)
            self.notes += [f"{name}: {attack.note}"] if attack.note else []
            weapon.blast = "blast" in attack.tags
            weapon.size = "bulky" if "bulky" in attack.tags else "petty" if self.foe else "ordinary"
            if "ranged" not in attack.tags and _SHOOTS.search(name):
                self.remarks.append(f"{name} is taken to be ranged.")
                attack = replace(attack, tags=(*attack.tags, "ranged"))
            made.append((weapon, attack))
        if not made:
            self.remarks.append("No attack is given, so it fights unarmed.")
        if left := [str(each) for each in self.block.abilities if each not in self.block.attacks]:
            self.remarks.append(f"Damage in its notes is left to the GM: {listed(left)}.")
        return made

    def finish(self, creature: Creature[T], weapons: Iterable[T], **numbers: int | str) -> None:
        """Give it all that the games share, and each of `numbers` with its maximum."""
        for name, number in numbers.items():
            setattr(creature, name, number)
            setattr(creature, f"max_{name}", number)
        creature.role = "foe" if self.foe else "character"
        creature.armor = min(self.block.armor, MOST_ARMOR)
        if self.block.armor > MOST_ARMOR:
            self.remarks.append(f"{self.block.armor} Armor counts as {MOST_ARMOR}, the most.")
        creature.items = {f"attack-{n}": weapon for n, weapon in enumerate(weapons, 1)}
        creature.notes = "\n".join(self.notes)
        for record in (creature, *creature.items.values()):
            keep_in_bounds(record, self.remarks)


def printed(weapon: Item, *, ranged: bool, note: str = "") -> Attack:
    """A weapon as a stat line has it, where `d6+d6` is the higher of two."""
    rolls = read_damage(weapon.damage).rolls
    damage = re.sub(r"\b1d", "d", "+".join(map(str, rolls)))
    tags = {"blast": weapon.blast, "bulky": weapon.size == "bulky", "ranged": ranged}
    return Attack(weapon.name, damage, tuple(tag for tag in tags if tags[tag]), note)


def stat_line(creature: Creature[Any], pool: str, *rest: object) -> str:
    """`rest` is what follows the Armor. Its empty parts are left out."""
    armor, _ = armor_of(creature)
    parts = (pool, armor and f"{armor} Armor", *rest)
    return f"{creature.name}: {', '.join(str(part) for part in parts if part)}"
