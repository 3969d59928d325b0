"""An attack: one roll, and then a Save from each target."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from oddtable.engine.audience import GM, PLAYERS
from oddtable.engine.effects import Modifier, having
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, Option, Values, flag, one_of, options
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.play import Thrown
from oddtable.games.action_points.body import require_able
from oddtable.games.action_points.check import ARMED_STRANGER, Check, Die, Rolled
from oddtable.games.action_points.damage import hurt
from oddtable.games.action_points.defences import attack_odds, defence, holding
from oddtable.games.action_points.marks import ATTACKED, gather, trait
from oddtable.games.action_points.matchups import save_edges, shared_edges
from oddtable.games.action_points.morale import test_morale
from oddtable.games.action_points.picks import Actor, Anyone, Targets, action, stage
from oddtable.games.action_points.rolling import (
    Attempt,
    advantage_field,
    announce,
    die_of,
    edge,
    odds_of_saving,
    roll_check,
)
from oddtable.games.action_points.turns import pay
from oddtable.games.action_points.world import (
    AUTOMATIC,
    Attribute,
    Creature,
    Held,
    Item,
    Playing,
    World,
)
from oddtable.games.action_points.wounds import lands
from oddtable.games.cairn_family.damage import read_damage

UNARMED = Item(id="unarmed", name="Bare hands", damage="d4")
POSITIONS = {"normal": 0, "enhanced": 1, "impaired": -1}
POSITION = one_of("position", "Position", options({id: id.capitalize() for id in POSITIONS}))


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
    given = [edge(held.advantage, "settled when it was held", "ap.held-declare")] if held else []
    attribute = held.attribute if held else attacks_with(weapon)
    attempt = Attempt(creature, "action", attribute, given, armed=True)
    near = _bystanders(play.state, creature, targets) if is_blast(creature, weapon, targets) else []

    def struck(choices: Values) -> list[Creature]:
        return targets + [e for e in near if choices.get(f"also-{e.id}")] if near else targets

    def plan(choices: Values) -> Check:
        edges = _edges(creature, weapon, struck(choices), choices)
        return attempt.check(choices, *edges, weapon=_weapon_die(creature, weapon, choices))

    thrown = roll_check(
        play,
        attempt,
        f"{creature.name} attacks{_whom(targets) if play.heard else ''}",
        "combat.attack",
        lambda check, choices: attack_odds(check, creature, weapon, struck(choices)),
        fields=(*_fields(creature, weapon, near), *price),
        plan=plan,
    )
    rolled, hit = thrown.result, struck(thrown.choices)
    if play.heard:
        _tell_of_attack(play, creature, weapon, hit, thrown)
    if weapon.counts_ammo and weapon.ammo:
        weapon.ammo -= 1
        text = f"{weapon.name} has {weapon.ammo} left to shoot"
        play.why(text, "combat.ammo", to=creature.numbers_audience)
    if len(hit) > 1:
        play.why("One roll, and a Save from each target", "combat.blast")
    if not hit:
        text = f"A hit deals {rolled.weapon}."
        play.tell(text, "check.reuse-object-dice", to=creature.numbers_audience)
    for target in hit:
        edges = save_edges(creature, weapon, target, hit)
        play.then(defend, target, creature, weapon, rolled.total, rolled.weapon, edges)
    # Only foes test morale unasked, and a foe's blow on the party costs them nobody.
    if not creature.is_foe or any(each.is_foe for each in hit):
        play.then(test_morale)


def _whom(targets: list[Creature]) -> str:
    return f" {listed([each.name for each in targets])}" if targets else ""


def _tell_of_attack(
    play: Playing, creature: Creature, weapon: Item, hit: list[Creature], thrown: Thrown[Rolled]
) -> None:
    text = f"{creature.name} ({thrown.cast.weapon.name}) attacks{_whom(hit)}{{}}."
    rules = ("combat.attack", "combat.unarmed" * (weapon is UNARMED))
    announce(play, creature, thrown.result, text, *rules)
    if thrown.choices.get("second", "none") != "none":
        text = "Of two weapons, the higher die counts"
        play.why(text, "combat.dual-weapons", to=creature.numbers_audience)


def attacks_with(weapon: Item) -> Attribute:
    return "dexterity" if weapon.ranged else "strength"


def is_blast(attacker: Creature, weapon: Item, targets: Sequence[Creature]) -> bool:
    return weapon.blast or (attacker.detachment and not all(each.detachment for each in targets))


def _bystanders(world: World, attacker: Creature, targets: list[Creature]) -> list[Creature]:
    sides = {each.side for each in targets}
    return [e for e in world.in_sight if e.side in sides and e not in (attacker, *targets)]


def _fields(creature: Creature, weapon: Item, near: list[Creature]) -> Iterator[Field]:
    yield POSITION
    if weapon.ranged:
        yield flag("distant", "Very distant: Impaired", rule="combat.ranged")
    for each in near:
        yield flag(f"also-{each.id}", f"Blast {each.name} too", creature.detachment)
    if weapon is not UNARMED and len(weapons := creature.weapons) > 1:
        others = [Option(each.id, each.name) for each in weapons if each is not weapon]
        yield one_of("second", "Second weapon", [Option("none", "None"), *others], rare=True)
    yield advantage_field("weapon_advantage", f"Advantage on {weapon.name}")


def _weapon_die(creature: Creature, weapon: Item, choices: Values) -> Die:
    die = die_of(weapon.name, weapon.damage, choices.get("weapon_advantage", 0))
    if (second := creature.items.get(choices.get("second", ""))) and second.damage:
        both = die.dice | read_damage(second.damage)
        return replace(die, name=f"{weapon.name} and {second.name}", dice=both)
    return die


def _edges(
    creature: Creature, weapon: Item, targets: list[Creature], choices: Values
) -> Iterator[Modifier]:
    if (position := choices.get("position", "normal")) != "normal":
        yield edge(POSITIONS[position], position.capitalize(), f"combat.{position}")
    if choices.get("distant"):
        yield edge(-1, "a very distant target", "combat.ranged")
    for each in trait(creature, "attack advantage"):
        yield edge(each.amount, each.label, each.rule)
    yield from shared_edges(creature, weapon, targets)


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
        lambda check, _: odds_of_saving(check, total, secret, ARMED_STRANGER),
        fields=pay(play, creature, 0, any_time=True),
    )
    rolled, to = thrown.result, creature.numbers_audience
    hit = lands(total, rolled.total)
    if play.heard:
        text = f"{creature.name} {'fails to save{}, and is hit' if hit else 'saves{}'}."
        announce(play, creature, rolled, text, "save.contested")
        compared = f"{total} against {rolled.total}; a tie goes to the attacker"
        play.why(compared, "check.compare", to=GM if secret else to)
    for kind in AUTOMATIC if creature.held else ():
        if held := holding(creature, kind):
            creature.held.remove(held)
            play.why(f"The held {kind} is used", f"ap.held-{kind}", to=to)
    if hit and (immune := having(gather(ATTACKED, creature, weapon_used), "immune")):
        play.tell(f"To {creature.name}, {immune[0].label}.", immune[0].rule, to=to)
    elif hit:
        if play.heard:
            play.why(f"The Weapon Die showed {damage}", "check.reuse-object-dice")
            if to == GM:
                play.tell(f"That is {damage} damage, before any Armor.", to=PLAYERS)
        hurt(play, creature, damage, attacker.id)
    if creature.held and any(each.counters for each in creature.held):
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
