"""Declaring an attack, and rolling everything aimed at one target as one pool."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Annotated, TypeVar

from oddtable.engine.audience import ALL
from oddtable.engine.explanation import Line, listed, why
from oddtable.engine.fields import Option, Values, one_of
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask, Preview
from oddtable.games.brighter_worlds.attack_odds import charts
from oddtable.games.brighter_worlds.calls import called_save
from oddtable.games.brighter_worlds.harm import Harm, deal
from oddtable.games.brighter_worlds.inventory import spend_ammunition, use_both_hands
from oddtable.games.brighter_worlds.morale import shaken
from oddtable.games.brighter_worlds.picks import Actor, Placed, Targets, action, stage
from oddtable.games.brighter_worlds.rolls import UNARMED, Volley, one_worse, positioned
from oddtable.games.brighter_worlds.saves import POSITION_WORDS, POSITIONS
from oddtable.games.brighter_worlds.turns import require_standing, take_action
from oddtable.games.brighter_worlds.world import Attribute, Creature, Declared, Item, Playing, World
from oddtable.games.cairn_family.damage import Damage, read_damage
from oddtable.games.cairn_family.sides import Position, by_target, net_position

T = TypeVar("T", Item, Creature)
# Which of an action's pools this is, so that a correction finds each one's faces again.
Place = Annotated[int, Label("Pool", 0, 9999)]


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
    weapons, targets, fight = _once(weapons), _once(targets), play.state.fight
    earlier = fight.declared.get(creature.id) if fight else None
    # Until the side rolls, a plain attack may be aimed anew.
    if earlier and not earlier.spell and targets:
        require_standing(play, creature)
        creature.faltering |= earlier.faltered
    else:
        take_action(play, creature)
    if len(targets) > 1 and not any(item.blast for item in weapons):
        play.forbid("Only a blast strikes several targets.", "combat.blast")
    for item in weapons:
        if item.bulky:
            if len(weapons) > 1:
                play.forbid(f"{item.name} takes both hands.", "inventory.bulky-hands")
            use_both_hands(play, creature, item)
        if not (earlier and item.id in earlier.weapons):
            spend_ammunition(play, creature, item)
    declared = Declared(
        attacker=creature.id,
        targets=[each.id for each in targets],
        weapons=[item.id for item in weapons],
        position=position,
        means=listed([item.name for item in weapons]) or "bare hands",
        dice=[item.damage for item in weapons] or [UNARMED],
        strikes=weapons[0].strikes if weapons else "strength",
        effect="; ".join(item.effect for item in weapons if item.effect),
        maneuver=maneuver,
        contest=contest if maneuver else None,
    )
    declare(play, creature, declared, targets)


def _once(things: list[T] | None) -> list[T]:
    return list({thing.id: thing for thing in things or ()}.values())


def declare(play: Playing, attacker: Creature, declared: Declared, targets: list[Creature]) -> None:
    if attacker.faltering:
        attacker.faltering, declared.faltered = False, True
        declared.position = net_position([declared.position, "impaired"])
        play.why(f"{attacker.name} falters, which impairs the attack", "morale.save")
    names = listed([each.name for each in targets])
    if len(targets) > 1:
        play.why("A blast: each target gets a roll of its own", "combat.blast")
    if not targets:
        play.then(strike, [declared])
    elif (fight := play.state.fight) and not fight.rolling:
        fight.declared[attacker.id] = declared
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
    victim = play.state.creature(target)
    found = [(play.state.creature(each.attacker), each) for each in attacks]
    blows = [(who, each) for who, each in found if who and who.audience == ALL]
    if not blows or (target and not (victim and victim.alive and victim.audience == ALL)):
        return
    # A player rolls the pool if one has a die in it.
    lead = next((who for who, _ in blows if who.holder), blows[0][0])
    names = listed([who.name for who, _ in blows])
    title = (
        f"{names} {'attack' if blows[1:] else 'attacks'} {victim.name if victim else ''}".strip()
    )

    def shares(choices: Values) -> list[tuple[Damage, list[Line]]]:
        return [_share(who, each, choices[who.id], victim) for who, each in blows]

    def plan(choices: Values) -> Volley:
        return Volley(tuple(dice for dice, _ in shares(choices)))

    def reasons(choices: Values) -> Iterator[Line]:
        yield from (line for _, lines in shares(choices) for line in lines)
        if blows[1:]:
            yield why("Ganging up: only the highest die counts", "combat.multiple-attackers")

    def preview(choices: Values) -> Preview:
        return Preview(
            tuple(reasons(choices)), charts(plan(choices), [each for _, each in blows], victim)
        )

    card = tuple(
        one_of(who.id, f"{who.name}'s position", POSITIONS, each.position, owner=_owner(who, lead))
        for who, each in blows
    )
    ask = Ask(f"pool-{place}", lead.asked, title, card, "combat.attack", preview)
    thrown = play.throw(ask, plan)
    rolled = max(thrown.result)
    play.tell(f"{title}, rolling {rolled}.", "combat.attack")
    play.explain(reasons(thrown.choices))
    if not victim:
        return
    best = [blow for blow, high in zip(blows, thrown.result, strict=True) if high == rolled]
    play.then(deal, victim, rolled, _harm(play, lead, best))
    for who, each in blows:
        if each.contest and who.alive and each.targets[0] == target:
            play.fork(called_save, who, each.contest, victim)


def _owner(who: Creature, lead: Creature) -> str:
    return "" if who is lead else who.id


def _share(
    who: Creature, attack: Declared, position: Position, victim: Creature | None
) -> tuple[Damage, list[Line]]:
    """One attacker's dice, with the reasons for them."""
    dice = reduce(or_, map(read_damage, attack.dice))
    rule = f"magic.{attack.spell}-spell" if attack.spell else ""
    rule = rule or ("combat.dual-weapons" if attack.dice[1:] else "")
    lines = [why(f"{who.name}: {attack.means}, {' and '.join(attack.dice)}", rule)]
    if victim and victim.helpless:
        position = net_position([position, "enhanced"])
        lines.append(why(f"{victim.name} is helpless, which enhances it", "critical.incapacitated"))
    if attack.maneuver:
        rule = "combat.maneuver-enhanced" if position == "enhanced" else "combat.maneuver"
        position = one_worse(position)
        lines.append(Line(f"{who.name} also tries this: {attack.maneuver}", (rule,)))
    if position != "normal":
        text = f"{position.capitalize()}: {POSITION_WORDS[position]}"
        lines.append(why(text, f"combat.{position}"))
    return positioned(dice, position), lines


def _harm(play: Playing, lead: Creature, best: list[tuple[Creature, Declared]]) -> Harm:
    """The highest die decides what the blow does. Between equal dice, the attackers choose."""
    rule, among = "combat.multiple-attackers", dict[Harm, Option]()
    for who, each in best:
        among.setdefault(Harm.of(each), Option(who.id, f"{who.name}'s {each.means}"))
    chosen = play.choose("tie", lead.asked, "Whose blow tells?", list(among.values()), rule)
    harm = next(harm for harm, option in among.items() if option.id == chosen)
    if len(among) > 1:
        play.why(f"The highest dice are equal, and {among[harm].label} tells", rule)
    return harm
