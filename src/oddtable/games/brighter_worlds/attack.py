"""Declaring an attack, and rolling everything aimed at one target as one pool."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from oddtable.engine.audience import ALL
from oddtable.engine.explanation import Line, listed, why
from oddtable.engine.fields import Field, Option, Values, one_of
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask, Preview
from oddtable.games.brighter_worlds.attack_odds import charts
from oddtable.games.brighter_worlds.calls import called_save
from oddtable.games.brighter_worlds.harm import Harm, deal
from oddtable.games.brighter_worlds.inventory import spend_ammunition, use_both_hands
from oddtable.games.brighter_worlds.morale import shaken
from oddtable.games.brighter_worlds.picks import Actor, Placed, Targets, action, stage
from oddtable.games.brighter_worlds.rolls import UNARMED, Volley, dice_at, one_worse
from oddtable.games.brighter_worlds.saves import POSITION_WORDS, POSITIONS
from oddtable.games.brighter_worlds.turns import require_standing, take_action
from oddtable.games.brighter_worlds.world import Attribute, Creature, Declared, Item, Playing, World
from oddtable.games.cairn_family.sides import Position, by_target, net_position, once

# Which of an action's pools this is, so that a correction finds each one's faces again.
Place = Annotated[int, Label("Pool", 0, 9999)]
Blow = tuple[Creature, Declared]


def _weapons(scope: Scope[World]) -> list[Item]:
    return creature.weapons if (creature := scope.chosen.get("creature")) else []


@action("attack", "Attack", rule="combat.attack")
def attack(
    play: Playing,
    creature: Actor,
    weapons: Annotated[list[Item], Pick(_weapons), Label("Weapons", hint="None: unarmed")]
    | None = None,
    targets: Targets | None = None,
    position: Placed = "normal",
    maneuver: Annotated[str, Label("A minor action alongside", hint="Costs a grade")] = "",
    contest: Annotated[Attribute, Label("If that is resisted, save with")] | None = None,
) -> None:
    """In a fight it is declared, and rolled with the rest of the side's. Otherwise at once."""
    weapons, targets, fight = once(weapons), once(targets), play.state.fight
    earlier = fight.declared.get(creature.id) if fight else None
    # Until the side rolls, a plain attack may be aimed anew.
    if earlier and not earlier.spell and targets:
        require_standing(play, creature)
        creature.faltering |= earlier.faltered
    else:
        take_action(play, creature)
    if len(targets) > 1 and not any(item.blast for item in weapons):
        play.forbid("Only a blast strikes several targets.", "combat.blast")
    ids, names, dice, effects = [], [], [], []
    for item in weapons:
        if item.bulky:
            if len(weapons) > 1:
                play.forbid(f"{item.name} takes both hands.", "inventory.bulky-hands")
            use_both_hands(play, creature, item)
        if not (earlier and item.id in earlier.weapons):
            spend_ammunition(play, creature, item)
        ids.append(item.id)
        names.append(item.name)
        dice.append(item.damage)
        if item.effect:
            effects.append(item.effect)
    declared = Declared(
        attacker=creature.id,
        targets=[each.id for each in targets],
        weapons=ids,
        position=position,
        means=listed(names) or "bare hands",
        dice=dice or [UNARMED],
        strikes=weapons[0].strikes if weapons else "strength",
        effect="; ".join(effects),
        maneuver=maneuver,
        contest=contest if maneuver else None,
    )
    declare(play, creature, declared, targets)


def declare(play: Playing, attacker: Creature, declared: Declared, targets: list[Creature]) -> None:
    if attacker.faltering:
        attacker.faltering, declared.faltered = False, True
        declared.position = net_position([declared.position, "impaired"])
        play.why(f"{attacker.name} falters, which impairs the attack", "morale.save")
    if len(targets) > 1:
        play.why("A blast: each target gets a roll of its own", "combat.blast")
    if not targets:
        play.then(strike, [declared])
    elif (fight := play.state.fight) and not fight.rolling:
        fight.declared[attacker.id] = declared
        if play.heard:
            names = listed([each.name for each in targets])
            play.tell(f"{attacker.name} goes for {names} with {declared.means}.", "combat.turn")
    else:
        roll_together(play, [declared])


def roll_together(play: Playing, declared: list[Declared]) -> None:
    for place, (target, attacks) in enumerate(by_target(declared).items()):
        play.then(strike, attacks, target, place)
    play.then(shaken)


@stage("attack.strike")
def strike(play: Playing, attacks: list[Declared], target: str = "", place: Place = 0) -> None:
    """One pool. Whoever has left the table since declaring is left out of it."""
    world = play.state
    victim = world.creature(target)
    blows = [
        (who, each)
        for each in attacks
        if (who := world.creature(each.attacker)) and who.audience == ALL
    ]
    if not blows or (target and not (victim and victim.alive and victim.audience == ALL)):
        return
    lead, helpless = _lead(blows), bool(victim and victim.helpless)
    title = _title(blows, victim) if play.heard else ""

    def plan(choices: Values) -> Volley:
        shares = [
            dice_at(_position(each, choices[who.id], helpless), *each.dice) for who, each in blows
        ]
        return Volley(tuple(shares))

    def preview(choices: Values) -> Preview:
        odds = charts(plan(choices), [each for _, each in blows], victim)
        return Preview(tuple(_reasons(blows, victim, choices)), odds)

    card = [_field(who.id, who.name, each.position, who is lead) for who, each in blows]
    ask = Ask(f"pool-{place}", lead.asked, title, tuple(card), "combat.attack", preview)
    thrown = play.throw(ask, plan)
    rolled = max(thrown.result)
    if play.heard:
        play.tell(f"{title}, rolling {rolled}.", "combat.attack")
        play.explain(_reasons(blows, victim, thrown.choices))
    if not victim:
        return
    play.then(deal, victim, rolled, _harm(play, lead, blows, thrown.result))
    for who, each in blows:
        if each.contest and who.alive and each.targets[0] == target:
            play.fork(called_save, who, each.contest, victim)


def _lead(blows: list[Blow]) -> Creature:
    """A player rolls the pool if one has a die in it."""
    for who, _ in blows:
        if who.holder:
            return who
    return blows[0][0]


def _title(blows: list[Blow], victim: Creature | None) -> str:
    names, verb = listed([who.name for who, _ in blows]), "attack" if blows[1:] else "attacks"
    return f"{names} {verb} {victim.name if victim else ''}".strip()


@lru_cache(maxsize=512)
def _field(id: str, name: str, position: Position, leads: bool) -> Field:
    return one_of(id, f"{name}'s position", POSITIONS, position, owner="" if leads else id)


def _position(attack: Declared, chosen: Position, helpless: bool) -> Position:
    position = net_position([chosen, "enhanced"]) if helpless else chosen
    return one_worse(position) if attack.maneuver else position


def _reasons(blows: list[Blow], victim: Creature | None, choices: Values) -> Iterator[Line]:
    helpless = bool(victim and victim.helpless)
    for who, attack in blows:
        rule = f"magic.{attack.spell}-spell" if attack.spell else ""
        rule = rule or ("combat.dual-weapons" if attack.dice[1:] else "")
        yield why(f"{who.name}: {attack.means}, {' and '.join(attack.dice)}", rule)
        if victim and helpless:
            yield why(f"{victim.name} is helpless, which enhances it", "critical.incapacitated")
        position = _position(attack, choices[who.id], helpless)
        if attack.maneuver:
            rule = "combat.maneuver-enhanced" if position == "normal" else "combat.maneuver"
            yield Line(f"{who.name} also tries this: {attack.maneuver}", (rule,))
        if position != "normal":
            yield why(f"{position.capitalize()}: {POSITION_WORDS[position]}", f"combat.{position}")
    if blows[1:]:
        yield why("Ganging up: only the highest die counts", "combat.multiple-attackers")


def _harm(play: Playing, lead: Creature, blows: list[Blow], highs: tuple[int, ...]) -> Harm:
    """The highest die decides what the blow does. Between equal dice, the attackers choose."""
    rolled = max(highs)
    if highs.count(rolled) == 1:
        return Harm.of(blows[highs.index(rolled)][1])
    rule, among = "combat.multiple-attackers", dict[Harm, Option]()
    for (who, each), high in zip(blows, highs, strict=True):
        if high == rolled:
            among.setdefault(Harm.of(each), Option(who.id, f"{who.name}'s {each.means}"))
    chosen = play.choose("tie", lead.asked, "Whose blow tells?", list(among.values()), rule)
    harm = next(harm for harm, option in among.items() if option.id == chosen)
    if len(among) > 1:
        play.why(f"The highest dice are equal, and {among[harm].label} tells", rule)
    return harm
