"""The powers and things that have a plain use, each with the moment at which it is taken up."""

from collections.abc import Callable, Iterator

from oddtable.engine.fields import Field, Values
from oddtable.engine.fighting import Tactic
from oddtable.games.haunted_matter import item_use
from oddtable.games.haunted_matter.armor import usable_armor
from oddtable.games.haunted_matter.bodies.powers import call_up
from oddtable.games.haunted_matter.bodies.presence import bodies_of
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.forecast.actor import Actor
from oddtable.games.haunted_matter.forecast.arms import HEALING_ELIXIR
from oddtable.games.haunted_matter.forecast.footwork import spare_moves
from oddtable.games.haunted_matter.forecast.purse import badly_hurt, price, will_pay
from oddtable.games.haunted_matter.forecast.spells import cast_at, in_free_range, ways_for
from oddtable.games.haunted_matter.item_effects import of_kind
from oddtable.games.haunted_matter.moments import OFFERS, gather
from oddtable.games.haunted_matter.pool import MOST_DICE
from oddtable.games.haunted_matter.powers.combat import marks
from oddtable.games.haunted_matter.powers.combat.allies import treat
from oddtable.games.haunted_matter.powers.combat.guards import SPENT, defender, stand_guard
from oddtable.games.haunted_matter.powers.combat.rage import rage, raging
from oddtable.games.haunted_matter.powers.combat.toughness import regain_armor
from oddtable.games.haunted_matter.rolling import PUSH_COST
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.words import ConditionName
from oddtable.games.haunted_matter.world import Character, Foe
from oddtable.games.haunted_matter.zones import distance

ARMOR_WORTH_A_TURN = 3  # points spent
WOUNDS_WORTH_A_TURN = 6  # HP lost
CRIPPLING: tuple[ConditionName, ...] = (
    "stunned", "blinded", "deafened", "charmed", "entangled", "frightened",
)  # fmt: skip


def _in_need(actor: Actor) -> list[Character]:
    """Fatigue may have left someone so few slots that healing them would be wasted."""
    hurt = (
        e for e in actor.world.party if badly_hurt(e) and e.max_hp - e.hp >= WOUNDS_WORTH_A_TURN
    )
    return sorted(hurt, key=lambda each: each.hp)


def _in_need_beside(actor: Actor) -> Character | None:
    me = actor.character
    beside = (e for e in _in_need(actor) if e is not me and not distance(actor.world, me, e))
    return next(beside, None)


def _treat(actor: Actor) -> bool:
    ally = _in_need_beside(actor)
    return bool(ally and actor.play.do(treat, actor.character, ally))


def _guard(actor: Actor) -> bool:
    idle = actor.character.scene.stances.get(defender.rule, SPENT) == SPENT
    ally = _in_need_beside(actor) if idle and not badly_hurt(actor.character) else None
    return bool(ally and actor.play.do(stand_guard, actor.character, ally))


def _regain_armor(actor: Actor) -> bool:
    scene = actor.character.scene
    battered = scene.armor_spent + scene.magical_spent >= ARMOR_WORTH_A_TURN
    return battered and actor.play.do(regain_armor, actor.character)


def _summon(actor: Actor) -> bool:
    me = actor.character
    trait = me.forms.traits.get("summoner", "will")
    if bodies_of(actor.world, me, "summon") or not me.traits[trait]:
        return False
    return actor.play.do(call_up, me, keep_action=actor.will_pay(price(me, "summoner")))


# Before any attack, in this order.
OPENINGS: dict[str, Callable[[Actor], bool]] = {
    "defender": _guard,
    "medic": _treat,
    "summoner": _summon,
    "armored": _regain_armor,
}


def use_an_opening(actor: Actor) -> bool:
    for power, use in OPENINGS.items():
        cost = 1 if power == "summoner" else price(actor.character, power)  # with the action
        if power in actor.arms.powers and actor.will_pay(cost) and use(actor):
            return True
    return False


def heal_by_magic(actor: Actor) -> bool:
    patient = next((each for each in _in_need(actor) if in_free_range(actor, each)), None)
    ways = ways_for(actor, "heal") if patient else []
    return bool(patient and ways and cast_at(actor, ways[0], "heal", patient.id))


def drink(actor: Actor) -> bool:
    me = actor.character
    if actor.tactic.spends == "nothing" or not (badly_hurt(me) and spare_moves(me)):
        return False
    elixir = of_kind(me, HEALING_ELIXIR)
    return bool(elixir and actor.play.do(item_use.use, me, elixir))


def _rage(actor: Actor, attempt: Attempt) -> bool:
    """It costs them their armor, so the sparing wait until that is gone."""
    me = actor.character
    bare = actor.all_out or not usable_armor(actor.world, me, "physical")
    return bare and not raging(me) and actor.play.do(rage, me)


def _unmarked(actor: Actor, attempt: Attempt, kind: marks.Kind) -> list[Foe]:
    """Those whom they could mark, if they have no mark out."""
    me, foes, mark = actor.character, actor.world.enemies, marks.MARK[kind].id
    out = any((e.effect, e.by) == (mark, me.id) for foe in foes for e in foe.lasting)
    if out or not (attempt.weapon and attempt.weapon.equipped and attempt.shoots):
        return []
    return [foe for foe in foes if distance(actor.world, me, foe) <= marks.FARTHEST]


def _mark_quarry(actor: Actor, attempt: Attempt) -> bool:
    quarry = [foe for foe in _unmarked(actor, attempt, "hunter") if foe is attempt.target]
    return bool(quarry) and actor.play.do(marks.mark_quarry, actor.character, quarry[0])


def _mark_another(actor: Actor, attempt: Attempt) -> bool:
    others = [foe for foe in _unmarked(actor, attempt, "ranger") if foe is not attempt.target]
    return bool(others) and actor.play.do(marks.mark_for_fire, actor.character, others[0])


# Once the weapon and the target are settled. None of them takes the action.
WIND_UPS: dict[str, Callable[[Actor, Attempt], bool]] = {
    "berserker": _rage,
    "hunter": _mark_quarry,
    "ranger": _mark_another,
}


def wind_up(actor: Actor, attempt: Attempt) -> None:
    for power, use in WIND_UPS.items():
        if power in actor.arms.powers and actor.will_use(power):
            use(actor, attempt)


def _foe(attempt: Attempt) -> Foe:
    assert isinstance(attempt.target, Foe)
    return attempt.target


def _falls_to(attempt: Attempt, successes: int) -> bool:
    assert attempt.weapon
    return _foe(attempt).hp <= successes * weapon_of(attempt.weapon).damage


def _only_armor_saves_it(actor: Actor, attempt: Attempt) -> bool:
    """Armor that is passed by is still there for the next blow, so it pays only in a last one."""
    return _falls_to(attempt, 2) and usable_armor(actor.world, _foe(attempt), attempt.deals) > 0


# What to answer where the attack's card offers a power, the best first. Nothing: leave it.
ON_THE_CARD: dict[str, Callable[[Actor, Attempt], object]] = {
    "assassin": lambda actor, _: actor.character.traits["melee"] < 5,
    "executioner": lambda _, attempt: bool(_foe(attempt).group) or _falls_to(attempt, 1),
    "finesse": _only_armor_saves_it,
    "brutal": lambda _, attempt: not _falls_to(attempt, 1),
    "marksman": lambda actor, attempt: "close",
    "swing": lambda actor, _: actor.all_out and "wild",
    "tamer": lambda actor, a: bool(actor.character.zone) and not _falls_to(a, 2),
}
ALL_OUT_ONLY = ("swing", "tamer", "supportive")


def _fits(field: Field, answer: object) -> bool:
    return answer is True if field.kind == "flag" else any(e.id == answer for e in field.options)


def tick_the_card(actor: Actor, attempt: Attempt) -> Values:
    """The sparing pay for one thing at most."""
    me, ticked, owed = actor.character, {}, 0
    card = {field.name: field for field in gather(OFFERS, me, attempt, attempt.weapon)}
    for power, choose in ON_THE_CARD.items():
        if power in card and actor.will_pay(owed + price(me, power)):
            answer = choose(actor, attempt)
            if _fits(card[power], answer):
                ticked[power], owed = answer, owed + price(me, power)
    if actor.all_out:
        if "flurry" in card:
            ticked["flurry"] = True
        if _could_end_it(actor, attempt) and actor.will_pay(owed + PUSH_COST):
            ticked["push"] = True
    return ticked


def _could_end_it(actor: Actor, attempt: Attempt) -> bool:
    """A push costs more HP than its die saves, unless it ends the fight. A last foe yields."""
    dice = actor.character.traits[attempt.trait]
    last = len(actor.world.enemies) <= 2
    return last and dice < MOST_DICE and _falls_to(attempt, dice + 1) and not _falls_to(attempt, 1)


# The chips on a result that are taken up, by the power that offers them.
CHIPS = {
    "unyielding": [f"unyielding/{name}" for name in CRIPPLING],
    "supportive": ["supportive"],
}


def chips(tactic: Tactic, party: list[Character]) -> Iterator[str]:
    """A chip does not say who pays, so all who have its power must be willing."""
    for power, keys in CHIPS.items():
        holders = [each for each in party if each.has(power)]
        willing = all(will_pay(tactic, each, price(each, power)) for each in holders)
        if holders and willing and (tactic.spends == "freely" or power not in ALL_OUT_ONLY):
            yield from keys
