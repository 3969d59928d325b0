"""Quick rolls: the table's own rules, on a character and a foe made up for the occasion."""

from typing import Annotated

from oddtable.dice.face_down import Peeked
from oddtable.dice.odds import Odds, odds
from oddtable.dice.sources import Faces
from oddtable.engine.audience import ALL
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.parameters import Label
from oddtable.engine.quick import QuickRoll, Ready, ResultFields, as_fields
from oddtable.games.haunted_matter.armor import MOST_PHYSICAL
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.damage import blocked_line
from oddtable.games.haunted_matter.exchange import Exchange, Side, dice_dealt, dice_taken
from oddtable.games.haunted_matter.magic.catastrophe import catastrophe
from oddtable.games.haunted_matter.picks import Trait
from oddtable.games.haunted_matter.pool import Pool, plan_pool
from oddtable.games.haunted_matter.repertoire import narrow
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.scenes.scoring import group
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import WEAPONS
from oddtable.games.haunted_matter.words import OUTCOMES, Status, TierName, WeaponKind, spoken
from oddtable.games.haunted_matter.world import Character, Foe, HouseRules, Item, World

Level = Annotated[int, Label("dice", 1, 6, "the trait's level")]
Advantage = Annotated[int, Label("advantage", -20, 20, "net; negative is disadvantage")]
Madness = Annotated[int, Label("madness", 0, 6)]
Splinters = Annotated[int, Label("splinters", 0, 3)]
Penalty = Annotated[int, Label("penalty", 0, 20, "armor penalty points")]
Statuses = Annotated[tuple[Status, ...], Label("statuses")]


def test(
    house_rules: HouseRules,
    dice: Level,
    advantage: Advantage = 0,
    madness: Madness = 0,
    splinters: Splinters = 0,
    penalty: Penalty = 0,
    statuses: Statuses = (),
    trait: Annotated[Trait, Label("trait", hint="decides which statuses hinder it")] = "athletics",
) -> Ready[Result]:
    """A test of a trait."""
    character = _you(trait, dice, madness, splinters, statuses)
    world = World(house_rules, characters={character.id: character})
    narrow(world)
    pool = plan_pool(Attempt(world, character, trait, given=_given(advantage, penalty)))
    return Ready(
        pool,
        lambda result: {"outcome": result.outcome},
        lambda faces, result: _account(pool, faces, result),
        lambda: pool.roll.outcomes().map(lambda outcome: (("outcome", outcome),)),
    )


def _you(trait: str, level: int, madness: int, splinters: int, statuses: Statuses) -> Character:
    you = Character(name="You", madness=madness, splinters=splinters, statuses=sorted({*statuses}))
    you.traits[trait] = level
    return you


def _given(advantage: int, penalty: int) -> tuple[Modifier, ...]:
    label = "advantage" if advantage > 0 else "disadvantage"
    given = (
        Modifier(Stat.DICE, advantage, label, "roll.advantage"),
        Modifier(Stat.PENALTY, penalty, "armor's penalty", "armor.penalty"),
    )
    return tuple(each for each in given if each.amount)


def _account(pool: Pool, faces: Faces, result: Result) -> list[Line]:
    return [*pool.explain(faces, result), Line(OUTCOMES[result.outcome].capitalize() + ".")]


def attack(
    house_rules: HouseRules,
    dice: Level,
    advantage: Advantage = 0,
    madness: Madness = 0,
    splinters: Splinters = 0,
    penalty: Penalty = 0,
    statuses: Statuses = (),
    weapon: Annotated[WeaponKind, Label("weapon")] = "one-handed",
    armor: Annotated[int, Label("armor", 0, 10)] = 0,
    enemy: Annotated[TierName, Label("enemy")] = "regular",
    enemy_damage: Annotated[int, Label("enemy_damage")] = 2,
    enemy_armor: Annotated[int, Label("enemy_armor")] = 0,
) -> Ready[Result]:
    """An attack by a trained wielder, on an enemy that strikes back whenever it may."""
    kind = WEAPONS[weapon]
    trait = "melee" if kind.reach == "melee" else "aim"
    character = _you(trait, dice, madness, splinters, statuses)
    physical = min(armor, MOST_PHYSICAL)
    worn = Item("armor", armor=physical, magical_armor=armor - physical, equipped=True)
    character.items["armor"] = worn
    character.training = [kind.training] if kind.training else []
    foe = Foe(name="The enemy", tier=enemy, damage=enemy_damage, armor=enemy_armor)
    item = Item(f"the weapon ({spoken(weapon)})", weapon=weapon)
    world = World(house_rules, characters={character.id: character}, foes={foe.id: foe})
    narrow(world)
    pool = plan_pool(Attempt(world, character, trait, given=_given(advantage, penalty)))
    attempt = Attempt(world, character, trait, "attack", foe, item)
    exchange = Exchange(attempt, buys=False, made_up=True)

    def fields(result: Result) -> dict[str, object]:
        dealt, taken = exchange.dealt(result), exchange.taken(result)
        return {"outcome": result.outcome, "dealt": dealt, "taken": taken}

    def explain(faces: Faces, result: Result) -> list[Line]:
        return [
            *_account(pool, faces, result),
            *_blow(exchange.dealing, dice_dealt(result), "You deal"),
            *_blow(exchange.taking(result), dice_taken(result), "You take"),
        ]

    def without_main_die() -> Odds[ResultFields]:
        try:
            return as_fields(pool.roll.bare_results(), fields)
        except Peeked:  # as by a bow's rule
            return as_fields(odds(pool.read).map(Result.bare), fields)

    return Ready(pool, fields, explain, without_main_die)


def _blow(side: Side, dice: int | None, words: str) -> list[Line]:
    lines: list[Line] = []
    if dice is not None:
        blow = side.strike.blow(dice)
        landing = blow.against(side.armor)
        lines = [
            *blow.lines,
            *([blocked_line(landing, "armor.block", ALL)] if landing.spent else []),
        ]
    return [*lines, Line(f"{words} {side.deals(dice)}.", ("combat.exchange",))]


QUICK_ROLLS = {
    "test": QuickRoll(test),
    "attack": QuickRoll(attack),
    "catastrophe": QuickRoll(catastrophe),
    "group": QuickRoll(group),
}
