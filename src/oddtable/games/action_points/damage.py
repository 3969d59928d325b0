"""Damage at the table, critical damage, and getting the fallen back."""

from typing import Annotated, Literal

from oddtable.engine.audience import GM, PLAYERS
from oddtable.engine.fields import options
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.action_points.body import armor, explain_armor, kill, require_able, settle
from oddtable.games.action_points.marks import (
    CRITICAL_FAILED,
    CRITICAL_PASSED,
    EFFECTS,
    TRAITS,
    Bearer,
    happen,
)
from oddtable.games.action_points.morale import test_morale
from oddtable.games.action_points.picks import Actor, Anyone, action, stage
from oddtable.games.action_points.rolling import Attempt, against_dc
from oddtable.games.action_points.scars import take_scar
from oddtable.games.action_points.turns import spend
from oddtable.games.action_points.world import Attribute, Creature, Playing, World
from oddtable.games.action_points.wounds import Wound, wound
from oddtable.games.cairn_family.time import start_dying

WEAKENED = EFFECTS("detachment.critical").gives(TRAITS, "attack advantage", -1, "badly weakened")
ZEROED = {"dexterity": ("paralyzed", "dex"), "willpower": ("delirious", "wil")}


def hurt(play: Playing, target: Creature, rolled: int, attacker: str = "") -> None:
    worn = armor(target)
    result = wound(rolled, worn, target.hp, target.strength)
    if play.heard:
        _tell_of_wound(play, target, rolled, worn, result)
    target.hp, target.strength = result.hp, result.strength
    settle(play, target)
    if result.forces_save:
        play.then(critical_save, target, attacker)
    if result.scar and target.is_pc:
        play.then(take_scar, target, result.scar)


def _tell_of_wound(play: Playing, target: Creature, rolled: int, worn: int, result: Wound) -> None:
    to = target.numbers_audience
    play.explain(explain_armor(target))
    if worn:
        play.why(f"{rolled} less Armor {worn} is {result.damage}", "armor.subtract", to=to)
    text = f"{target.name} takes {result.damage}: HP {target.hp} → {result.hp}"
    if result.excess:
        text += f", STR {target.strength} → {result.strength}"
    play.tell(f"{text}.", "damage.overflow" * bool(result.excess), to=to)


def drain(play: Playing, target: Creature, attribute: Attribute, amount: int, rule: str) -> None:
    Bearer(play, target, rule).lose(attribute, amount)
    if attribute in ZEROED and not target.score(attribute):
        state, name = ZEROED[attribute]
        play.tell(f"{target.name} is {state}.", f"attribute.zero-{name}", to=target.audience)
    settle(play, target)


@stage("critical.save")
def critical_save(play: Playing, creature: Anyone, attacker: str = "") -> None:
    if not creature.present:
        return
    told = len(play.lines)
    passed = against_dc(
        play,
        Attempt(creature, "save", "strength", bare=True),
        f"{creature.name} saves against critical damage",
        "critical.save",
        play.state.house_rules.critical_dc,
        wait="for real dice" if creature.is_foe else "always",
    )
    # That a foe had to save at all would tell the players that its HP is gone.
    play.lines[told:] = [line for line in play.lines[told:] if line.audience != PLAYERS]
    happen(CRITICAL_PASSED if passed else CRITICAL_FAILED, play, creature)
    if passed or creature.state == "dead":
        return
    if creature.detachment:
        _break_ranks(play, creature)
    elif creature.is_pc:
        creature.state, creature.held = "critical", []
        start_dying(play.state, creature)
        text = f"{creature.name} takes critical damage: they can only crawl, and have an hour."
        play.tell(text, "critical.pc")
    else:
        kill(play, creature, "takes critical damage, and dies", "critical.npc")
    if (source := play.state.creature(attacker)) and source.on_critical and creature.present:
        play.then(exploit, source, creature)


def _break_ranks(play: Playing, detachment: Creature) -> None:
    fates = options({"routed": "Routed", "weakened": "Weakened: its attacks are Impaired"})
    fate = play.choose("fate", None, f"{detachment.name} breaks", fates, WEAKENED.rule)
    play.tell(f"{detachment.name} is {fate}.", WEAKENED.rule, to=detachment.audience)
    if fate == "routed":
        detachment.state = "fled"
    else:
        Bearer(play, detachment, WEAKENED.rule).mark("attacks are Impaired")


@stage("critical.exploit")
def exploit(play: Playing, creature: Anyone, victim: Anyone) -> None:
    rule, ability = "critical.enemy-trigger", f"{creature.name}: {creature.on_critical}"
    if play.confirm("exploit", None, f"Use it on {victim.name}? {ability}", rule):
        play.tell(ability, rule, to=creature.audience)
        if creature.drain_die:
            amount = play.die("drain", None, "How much is drained", creature.drain_die, GM)
            drain(play, victim, creature.drains, amount, rule)


@action("damage", "Deal damage", who="gm", rule="save.hazard-damage")
def damage(
    play: Playing,
    creature: Actor,
    amount: Annotated[int, Label("Damage", 1, 99)] = 1,
    to: Annotated[
        Attribute | Literal["hit-protection"], Label("To", hint="Only HP is guarded by Armor")
    ] = "strength",
) -> None:
    """From a trap, a fall or a spell. Damage to HP works as a hit does."""
    if to == "hit-protection":
        hurt(play, creature, amount)
    else:
        drain(play, creature, to, amount, "save.hazard-damage")
    play.then(test_morale)


def _dying(scope: Scope[World]) -> list[Creature]:
    return [each for each in scope.state.in_sight if each.state == "critical"]


@action("stabilize", "Stabilize the dying", rule="rest.stabilize")
def stabilize(
    play: Playing, patient: Annotated[Creature, Pick(_dying), Label("Patient")], creature: Actor
) -> None:
    """It takes a use of bandages, the helper's or the patient's. The GM may allow other aid."""
    require_able(play, creature)
    spend(play, creature, play.state.house_rules.attack_ap)
    if owner := next((c for c in (creature, patient) if c.carrying("bandages")), None):
        bandages = owner.carrying("bandages")[0]
        bandages.uses = max(bandages.uses - 1, 0)
        if not bandages.uses:
            del owner.items[bandages.id]
    else:
        play.forbid(f"Neither {creature.name} nor {patient.name} has bandages.", "rest.stabilize")
    patient.state, patient.dies_at = "stable", None
    play.tell(f"{creature.name} stabilizes {patient.name}.", "rest.stabilize")


def sparable(world: World) -> list[Creature]:
    seen = (*world.characters.values(), *world.revealed)
    return [each for each in seen if each.state == "dead" and each.strength and not each.is_pc]


@action("spare", "Let the fallen live", who="gm", rule="critical.npc")
def spare(
    play: Playing,
    creature: Annotated[Creature, Pick(lambda scope: sparable(scope.state)), Label("Who")],
) -> None:
    """A foe or hireling that failed its critical save is out of the fight, but alive."""
    creature.state = "stable"
    play.tell(f"{creature.name} is down, but still breathes.", "critical.npc")
