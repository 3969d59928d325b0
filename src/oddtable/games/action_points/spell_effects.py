"""Whom a spell reaches, their Saves, and what it does to their numbers."""

from typing import cast

from msgspec.structs import replace

from oddtable.engine.audience import GM, PLAYERS
from oddtable.engine.effects import having
from oddtable.engine.fields import Field, Option, one_of, options
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput
from oddtable.games.action_points.damage import hurt
from oddtable.games.action_points.marks import ATTACKED, gather
from oddtable.games.action_points.morale import test_morale
from oddtable.games.action_points.picks import Anyone, stage
from oddtable.games.action_points.rolling import Attempt, against_dc
from oddtable.games.action_points.world import Creature, Item, Playing, Spell, SpellEffect

RULE = "magic.dice-and-sum"
EFFECT_LABELS = {
    "story": "Only what I told",
    "harm": "It deals damage",
    "mend": "It restores STR",
    "slow": "It takes 1 AP",
}
OPPOSITES = {"harm": "mend", "mend": "harm"}


@stage("spell.effect")
def take_effect(
    play: Playing, caster: Anyone, spell: Spell, dice: int, total: int, backwards: bool = False
) -> None:
    """Targets are named after any mishap: by the GM, if it has turned the spell around."""
    if spell.effect == "story" and spell.save == "none":
        return
    aimed = _targets(play, caster, spell, dice if spell.several else 1, backwards)
    if backwards and aimed:
        spell = _reversed(play, spell)
    for target in aimed:
        play.then(reach, target, spell, total)
    play.then(test_morale)


def _targets(
    play: Playing, caster: Creature, spell: Spell, most: int, backwards: bool
) -> list[Creature]:
    friendly, seen = spell.effect == "mend", play.state.in_sight
    likely = [Option(e.id, e.name) for e in seen if (e.is_foe == caster.is_foe) == friendly]
    others = [Option(e.id, e.name) for e in seen if (e.is_foe == caster.is_foe) != friendly]
    title, aims = f"Whom does {spell.name} reach?", None if backwards else caster.asked
    if most == 1:
        field = one_of("choice", "Target", [*likely, Option("nobody", "Nobody"), *others])
        ids = [play.ask(Ask("targets", aims, title, (field,)))["choice"]]
    else:
        field = Field("targets", f"Up to {most}", "many", [], options=(*likely, *others))
        ids = play.ask(Ask("targets", aims, title, (field,)))["targets"]
    aimed = [each for each in seen if each.id in ids]
    if len(aimed) > most:
        raise BadInput(f"{spell.name} reaches {most} at most.")
    return sorted(aimed, key=lambda each: (each.is_foe == caster.is_foe) != friendly)


def _reversed(play: Playing, spell: Spell) -> Spell:
    usual = OPPOSITES.get(spell.effect, "story")
    among = options({usual: EFFECT_LABELS[usual]} | EFFECT_LABELS)
    title = f"What does {spell.name} do in reverse?"
    effect = play.choose("reversed", None, title, among, "mishap.05-reversed")
    save = spell.save if effect in ("harm", "slow") else "none"
    return replace(spell, effect=cast(SpellEffect, effect), save=save)


@stage("spell.reach")
def reach(play: Playing, target: Anyone, spell: Spell, total: int) -> None:
    if not target.present:
        return
    to, as_weapon = target.numbers_audience, Item(name=spell.name, fire=spell.fire, magical=True)
    exposure = gather(ATTACKED, target, as_weapon) if spell.effect == "harm" else []
    if immune := having(exposure, "immune"):
        play.tell(f"To {target.name}, {immune[0].label}.", immune[0].rule, to=to)
        return
    if spell.save != "none":
        # The caster rolls no d20, so what would enhance an attack hampers the Save.
        edges = [replace(each, amount=-each.amount) for each in having(exposure, "advantage")]
        title = f"{target.name} saves against {spell.name}"
        if against_dc(play, Attempt(target, "save", spell.save, edges), title, "save.roll"):
            return
    play.tell(f"{spell.name} reaches {target.name}.", RULE)
    if spell.effect == "harm":
        if to == GM:
            play.tell(f"That is {total} damage, before any Armor.", to=PLAYERS)
        hurt(play, target, total)
    elif spell.effect == "slow":
        target.ap = max(target.ap - 1, 0)
        play.why(f"{target.name} has {target.ap} AP", RULE, to=to)
    elif spell.effect == "mend":
        _mend(play, target, total)


def _mend(play: Playing, target: Creature, amount: int) -> None:
    to, before = target.numbers_audience, target.strength
    if target.deprived:
        play.tell(f"{target.name} is deprived, and gains nothing.", "deprived.no-recovery", to=to)
    else:
        target.strength = min(before + amount, target.max_strength)
        play.tell(f"{target.name}'s STR: {before} → {target.strength}.", RULE, to=to)
