"""An attack: one roll, and then a Save from each target."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from oddtable.dice.odds import odds
from oddtable.engine.audience import ALL, GM, PLAYERS
from oddtable.engine.effects import Modifier, having
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, Option, Values, flag, one_of, options
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Chances, chances, spread
from oddtable.games.action_points.body import armor, require_able
from oddtable.games.action_points.check import Check, Die
from oddtable.games.action_points.damage import hurt
from oddtable.games.action_points.marks import ATTACKED, gather, trait
from oddtable.games.action_points.matchups import save_edges, shared_edges
from oddtable.games.action_points.morale import test_morale
from oddtable.games.action_points.picks import Actor, Anyone, Targets, action, stage
from oddtable.games.action_points.rolling import (
    Attempt,
    advantage_field,
    announce,
    edge,
    odds_against,
    roll_check,
)
from oddtable.games.action_points.turns import pay
from oddtable.games.action_points.world import Attribute, Creature, Held, Item, Playing, World
from oddtable.games.action_points.wounds import blow, lands, wound
from oddtable.games.cairn_family.damage import read_damage

UNARMED = Item(id="unarmed", name="Bare hands", damage="d4")
POSITIONS = {"normal": 0, "enhanced": 1, "impaired": -1}
AVERAGE_SCORE = 10


def weapons_of(creature: Creature) -> list[Item]:
    return [*creature.weapons, UNARMED]


def _weapons(scope: Scope[World]) -> list[Item]:
    return weapons_of(scope.chosen["creature"]) if scope.chosen.get("creature") else []


Weapon = Annotated[Item, Pick(_weapons), Label("Weapon")]


@action("attack", "Attack", rule="combat.attack")
def attack(play: Playing, creature: Actor, weapon: Weapon, targets: Targets | None = None) -> None:
    """Roll once. Each target then makes a Save, and is hit unless it beats your total."""
    require_able(play, creature)
    price = pay(play, creature, play.state.house_rules.attack_ap)
    strike(play, creature, weapon, targets or [], price)


def strike(
    play: Playing,
    creature: Creature,
    weapon: Item,
    targets: list[Creature],
    price: Sequence[Field] = (),
    held: Held | None = None,
) -> None:
    if weapon.counts_ammo and not weapon.ammo:
        play.forbid(f"{weapon.name} is out of ammunition.", "combat.ammo")
    attempt = Attempt(
        creature,
        "action",
        held.attribute if held else attacks_with(weapon),
        [edge(held.advantage, "settled when it was held", "ap.held-declare")] if held else [],
        without=[each.id for each in creature.weapons],
    )
    near = _bystanders(play.state, creature, targets) if is_blast(creature, weapon, targets) else []

    def struck(choices: Values) -> list[Creature]:
        return targets + [each for each in near if choices.get(f"also-{each.id}")]

    def plan(choices: Values) -> Check:
        edges = _edges(creature, weapon, struck(choices), choices)
        return attempt.check(choices, *edges, weapon=_weapon_die(creature, weapon, choices))

    whom = f" {listed([each.name for each in targets])}" if targets else ""
    thrown = roll_check(
        play,
        attempt,
        f"{creature.name} attacks{whom}",
        "combat.attack",
        lambda check, choices: _odds(check, creature, weapon, struck(choices)),
        fields=(*_fields(creature, weapon, near), *price),
        plan=plan,
    )
    rolled, hit, to = thrown.result, struck(thrown.choices), creature.numbers_audience
    whom = f" {listed([each.name for each in hit])}" if hit else ""
    text = f"{creature.name} ({thrown.cast.weapon.name}) attacks{whom}{{}}."
    announce(play, creature, rolled, text, "combat.attack", "combat.unarmed" * (weapon is UNARMED))
    if thrown.choices.get("second", "none") != "none":
        play.why("Of two weapons, the higher die counts", "combat.dual-weapons", to=to)
    if weapon.counts_ammo and weapon.ammo:
        weapon.ammo -= 1
        play.why(f"{weapon.name} has {weapon.ammo} left to shoot", "combat.ammo", to=to)
    if len(hit) > 1:
        play.why("One roll, and a Save from each target", "combat.blast")
    if not hit:
        play.tell(f"A hit deals {rolled.weapon}.", "check.reuse-object-dice", to=to)
    for target in hit:
        edges = save_edges(creature, weapon, target, hit)
        play.then(defend, target, creature, weapon, rolled.total, rolled.weapon, edges)
    play.then(test_morale)


def attacks_with(weapon: Item) -> Attribute:
    return "dexterity" if weapon.ranged else "strength"


def is_blast(attacker: Creature, weapon: Item, targets: Sequence[Creature]) -> bool:
    return weapon.blast or (attacker.detachment and not all(each.detachment for each in targets))


def _bystanders(world: World, attacker: Creature, targets: list[Creature]) -> list[Creature]:
    sides = {each.side for each in targets}
    return [e for e in world.in_sight if e.side in sides and e not in (attacker, *targets)]


def _fields(creature: Creature, weapon: Item, near: list[Creature]) -> Iterator[Field]:
    yield one_of("position", "Position", options({id: id.capitalize() for id in POSITIONS}))
    if weapon.ranged:
        yield flag("distant", "Very distant: Impaired", rule="combat.ranged")
    for each in near:
        yield flag(f"also-{each.id}", f"Blast {each.name} too", creature.detachment)
    others = [Option(each.id, each.name) for each in creature.weapons if each is not weapon]
    if others and weapon is not UNARMED:
        yield one_of("second", "Second weapon", [Option("none", "None"), *others], rare=True)
    yield advantage_field("weapon_advantage", f"Advantage on {weapon.name}")


def _weapon_die(creature: Creature, weapon: Item, choices: Values) -> Die:
    die = Die(weapon.name, read_damage(weapon.damage), choices.get("weapon_advantage", 0))
    if (second := creature.items.get(choices.get("second", ""))) and second.damage:
        both = die.dice | read_damage(second.damage)
        return replace(die, name=f"{weapon.name} and {second.name}", dice=both)
    return die


def _edges(
    creature: Creature, weapon: Item, targets: list[Creature], choices: Values
) -> Iterator[Modifier]:
    position = choices.get("position", "normal")
    yield edge(POSITIONS[position], position.capitalize(), f"combat.{position}")
    if choices.get("distant"):
        yield edge(-1, "a very distant target", "combat.ranged")
    yield from (edge(e.amount, e.label, e.rule) for e in trait(creature, "attack advantage"))
    yield from shared_edges(creature, weapon, targets)


def best_defence(creature: Creature) -> Attribute:
    return "strength" if creature.strength >= creature.dexterity else "dexterity"


def defence(creature: Creature, edges: Sequence[Modifier] = ()) -> Attempt:
    """The better of STR and DEX, a ready shield, and whatever was held for this."""
    using = [item.id for item in creature.items.values() if item.is_shield and item.equipped]
    given = [*edges]
    if dodge := _held(creature, "dodge"):
        given.append(edge(1 + dodge.advantage, "a held dodge", "ap.held-dodge"))
    if parry := _held(creature, "parry"):
        using.append(parry.item)
        given.append(edge(parry.advantage, "a held parry", "ap.held-parry"))
    fixed = parry or dodge
    attribute = fixed.attribute if fixed else best_defence(creature)
    return Attempt(creature, "save", attribute, given, using)


def _held(creature: Creature, kind: str) -> Held | None:
    return next((each for each in creature.held if each.kind == kind), None)


def _odds(
    check: Check, attacker: Creature, weapon: Item, targets: list[Creature]
) -> Iterator[Chances]:
    stranger = Check(AVERAGE_SCORE)
    guess = f"if it saves with a score of {AVERAGE_SCORE} and no Object Die; before its Armor"
    if not targets:
        yield from _charts(check, stranger, 0, guess, ALL)
        return
    target, to = targets[0], targets[0].numbers_audience
    save = defence(target, save_edges(attacker, weapon, target, targets)).check({})
    immune = having(gather(ATTACKED, target, weapon), "immune")
    assumes = f"if {target.name} saves with {save.formula()}; after Armor"
    yield from _charts(check, save, None if immune else armor(target), assumes, to)
    if to == GM:
        yield from _charts(check, stranger, 0, guess, PLAYERS)


def _charts(
    check: Check, save: Check, worn: int | None, assumes: str, to: str
) -> Iterator[Chances]:
    blows = odds(lambda dice: dice.step(blow, check, save))
    p: Fraction = blows.chance(lambda rolled: rolled is not None)
    yield chances("Outcome", (("Hit", p, "good"), ("Miss", 1 - p, "bad")), assumes, to)
    dealt = blows.map(lambda rolled: 0 if worn is None else wound(rolled or 0, worn, 0, 0).damage)
    yield spread("Damage", dealt, to=to)


@stage("attack.defend")
def defend(
    play: Playing,
    creature: Anyone,
    attacker: Anyone,
    weapon_used: Item,
    total: int,
    damage: int,
    edges: list[Modifier] | None = None,
) -> None:
    if not creature.present:
        return
    secret = attacker.numbers_audience == GM
    thrown = roll_check(
        play,
        defence(creature, edges or ()),
        f"{creature.name} saves against {attacker.name}",
        "save.contested",
        lambda check, _: odds_against(play, check, "save", total, secret),
        fields=pay(play, creature, 0, any_time=True),
    )
    rolled, to = thrown.result, creature.numbers_audience
    hit = lands(total, rolled.total)
    text = f"{creature.name} {'fails to save' if hit else 'saves'}{{}}"
    announce(play, creature, rolled, text + (", and is hit." if hit else "."), "save.contested")
    compared = f"{total} against {rolled.total}; a tie goes to the attacker"
    play.why(compared, "check.compare", to=GM if secret else to)
    for kind in ("dodge", "parry"):
        if held := _held(creature, kind):
            creature.held.remove(held)
            play.why(f"The held {kind} is used", f"ap.held-{kind}", to=to)
    if hit and (immune := having(gather(ATTACKED, creature, weapon_used), "immune")):
        play.tell(f"To {creature.name}, {immune[0].label}.", immune[0].rule, to=to)
    elif hit:
        play.why(f"The Weapon Die showed {damage}", "check.reuse-object-dice")
        if to == GM:
            play.tell(f"That is {damage} damage, before any Armor.", to=PLAYERS)
        hurt(play, creature, damage, attacker.id)
    if any(each.counters for each in creature.held):
        play.then(counter, creature, attacker)


@stage("attack.counter")
def counter(play: Playing, creature: Anyone, attacker: Anyone) -> None:
    held = next((each for each in creature.held if each.counters), None)
    if held and creature.state == "standing" and attacker.present:
        creature.held.remove(held)
        play.tell(f"{creature.name} strikes back.", "ap.held-parry")
        strike(play, creature, held_weapon(creature, held), [attacker], held=held)


def held_weapon(creature: Creature, held: Held) -> Item:
    return next((each for each in creature.weapons if each.id == held.item), UNARMED)
