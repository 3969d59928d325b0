"""Taking damage, for characters and foes."""

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.games.haunted_matter.armor import defend
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Harm
from oddtable.games.haunted_matter.critical import critical_roll
from oddtable.games.haunted_matter.damage import Blow, Landing, plan_hazard
from oddtable.games.haunted_matter.fatigue import most_hp, tire
from oddtable.games.haunted_matter.moments import (
    DEALT,
    EMPTIED,
    FELLED,
    HURT,
    LANDING,
    STRUCK,
    announce,
    gather,
)
from oddtable.games.haunted_matter.morale import check_morale
from oddtable.games.haunted_matter.picks import AnyFoe, stage
from oddtable.games.haunted_matter.scars import scar
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.words import DamageType
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Mortal, Playing


def hit(play: Playing, victim: Creature, blow: Blow, attempt: Attempt | None = None) -> Landing:
    """Land a blow whose making has been explained already."""
    gather(STRUCK, victim, Happening(play, victim))
    landing = defend(play, victim, blow)
    harm = Harm(
        play, victim, landing.amount, attempt, blow.deals, landing.dice_through, landing.spent
    )
    harm.unblocked = tuple(sorted(blow.blockable, reverse=True)[landing.spent :])
    _suffer(harm)
    harm.dice_through = harm.dice_through if harm.amount else 0
    if attempt:
        gather(DEALT, attempt.actor, harm, attempt.weapon)
    return Landing(harm.amount, landing.spent, landing.stopped, harm.dice_through)


def _suffer(harm: Harm, *, said: bool = False) -> None:
    gather(LANDING, harm.victim, harm)
    lose_hp(harm.play, harm.victim, harm.amount, said=said)


def hazard(
    play: Playing,
    victim: Creature,
    amount: int,
    rule: str,
    deals: DamageType = "physical",
    dice: int = 1,
    element: str = "",
) -> None:
    """Damage that armor can block, from something other than a rolled attack."""
    blow = plan_hazard(play.state, victim, amount, deals, rule, element).blow(dice)
    for line in blow.lines:
        play.why(line.text, *line.rules, to=victim.numbers_audience)
    hit(play, victim, blow)


def unavoidable(play: Playing, victim: Creature, amount: int, reason: str, rule: str) -> None:
    text = f"{victim.name} suffers {amount} unavoidable damage {reason}."
    play.tell(text, rule, "damage.unavoidable", to=victim.audience)
    _suffer(Harm(play, victim, amount), said=True)


def exert(play: Playing, creature: Creature, amount: int, reason: str, rule: str) -> None:
    """Fatigue for a character. A foe has none, and bleeds for it instead."""
    if isinstance(creature, Character):
        tire(play, creature, amount, reason, rule)
    else:
        play.why("Enemies pay in HP instead of fatigue", "enemy.no-fatigue", to=creature.audience)
        unavoidable(play, creature, amount, reason, rule)


def lose_hp(play: Playing, victim: Creature, amount: int, *, said: bool = False) -> None:
    to, before = victim.numbers_audience, victim.hp
    if not amount:
        play.tell(f"{victim.name} takes no damage.", to=to)
        return
    if absorbed := min(victim.scene.temporary_hp, amount):
        victim.scene.temporary_hp -= absorbed
        play.why(f"Temporary HP takes {absorbed}", "damage.temporary-hp", to=to)
    left = before - (amount - absorbed)
    victim.hp = max(left, 0)
    if play.heard:
        say = play.why if said else play.tell
        say(f"{victim.name} takes {amount}: {before} → {victim.hp} HP.", to=to)
    gather(HURT, victim, Happening(play, victim, amount))
    if isinstance(victim, Foe) and left <= 0:
        play.then(foe_falls, victim)
    elif isinstance(victim, Character) and left < 0:
        crushing = Modifier(Stat.DICE, -1, "a crushing blow", "critical.crushing")
        play.then(critical_roll, victim, (crushing,) if amount > victim.max_hp else ())
    elif isinstance(victim, Character) and left == 0 < before:
        gather(EMPTIED, victim, Happening(play, victim))
        play.then(scar, victim, "dropping to exactly 0 HP")


def heal(play: Playing, creature: Mortal, amount: int, *rules: str) -> None:
    before = creature.hp
    creature.hp = min(before + amount, most_hp(play.state, creature))
    text = f"{creature.name} heals: {before} → {creature.hp} HP."
    play.tell(text, *rules, to=creature.numbers_audience)


@stage("enemy.falls")
def foe_falls(play: Playing, foe: AnyFoe, outright: bool = False) -> None:
    if foe.hp or foe.state != "up":
        return
    if TIERS[foe.tier].rank >= 3 and not (foe.group or outright):
        face = play.die(f"survival/{foe.id}", None, f"Does {foe.name} survive?", to=GM)
        verdict = "clings to 1 HP" if face > 3 else "does not survive"
        play.tell(f"{foe.name} rolls {face}, and {verdict}.", "enemy.death-roll", to=GM)
        if face > 3:
            foe.hp = 1
            play.then(check_morale)
            return
    foe.state = "dead"
    foe.conditions.clear()
    play.tell(f"{foe.name} falls.", to=foe.audience)
    announce(FELLED, Happening(play, foe))
    if play.state.fight and not foe.hidden:
        play.state.fight.fallen.append(foe.id)
        play.then(check_morale)
