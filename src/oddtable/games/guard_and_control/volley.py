"""Every attack on one target, on one card: its choices, its odds, and the roll."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial

from oddtable.dice.odds import odds
from oddtable.engine.audience import ALL
from oddtable.engine.explanation import Line, listed, why
from oddtable.engine.fields import Field, Values, flag, one_of, options
from oddtable.engine.play import Thrown
from oddtable.engine.questions import Ask, Preview, chances, spread
from oddtable.games.cairn_family.damage import highest_of
from oddtable.games.cairn_family.sides import Position
from oddtable.games.guard_and_control import gambits
from oddtable.games.guard_and_control.blow import (
    MOST_GROUP_BONUS,
    Swing,
    Volley,
    damage_at,
    strike,
)
from oddtable.games.guard_and_control.hits import defence_of, land
from oddtable.games.guard_and_control.moments import Saving
from oddtable.games.guard_and_control.picks import Anyone, stage
from oddtable.games.guard_and_control.saves import plan_save
from oddtable.games.guard_and_control.swings import Attack
from oddtable.games.guard_and_control.world import Creature, Declared, Item, Playing

POSITIONS = options({"normal": "Normal", "enhanced": "Enhanced: d12", "impaired": "Impaired: d4"})
FATES = {"standing": "mixed", "critical": "good", "dead": "best"}


def _plan(play: Playing, attacks: list[Attack], choices: Values) -> Volley:
    swings: list[Swing] = []
    for attack in attacks:
        swings += attack.swings(choices[attack.key])
    return Volley(tuple(swings), _bonus(play, attacks))


def _bonus(play: Playing, attacks: list[Attack]) -> int:
    applies = len(attacks) > 1 and play.state.house_rules.group_bonus
    return min(len(attacks), MOST_GROUP_BONUS) if applies else 0


def _reasons(play: Playing, attacks: list[Attack], choices: Values) -> Iterator[Line]:
    for attack in attacks:
        yield from attack.reasons(choices[attack.key])
    if len(attacks) > 1:
        yield why("Only the highest die counts", "combat.multiple-attackers")
    if bonus := _bonus(play, attacks):
        yield why(f"+{bonus} for their numbers", "combat.multiple-attackers-bonus")


def _card(attacks: list[Attack], *, lone: bool) -> Iterator[Field]:
    for place, attack in enumerate(attacks):
        by = attack.by
        owner, whose = by.id if place and not by.is_foe else "", by.name * (len(attacks) > 1)
        yield _position_field(attack.key, whose, attack.declared.position, owner)
        for weapon in attack.feats:
            label = f"{weapon.name}: {weapon.feat}{', risking Fatigue' * by.is_pc}"
            yield flag(f"feat-{weapon.id}", label, owner=owner, rule="feat.by-attack")
    # With a lone die a gambit costs all the damage, so a weak one is offered only on request.
    lead = attacks[0].by
    yield _gambits_field(lead.is_foe, lead.eager if lone else not lead.is_foe)


@lru_cache(maxsize=512)
def _position_field(key: str, whose: str, position: Position, owner: str) -> Field:
    label = f"{whose}'s position" if whose else "Position"
    return one_of(key, label, POSITIONS, position, owner=owner)


@cache
def _gambits_field(foes: bool, wanted: bool) -> Field:
    label = "Offer gambits on 4+" + ": always, on 8+" * (not foes)
    return flag("gambits", label, wanted, rule="gambit.basic")


def _is_lone(attacks: list[Attack]) -> bool:
    if len(attacks) > 1:
        return False
    return len(highest_of(*damage_at("normal", attacks[0].damages)).rolls) == 1


def _feats(attacks: list[Attack], choices: Values) -> list[tuple[Creature, Item]]:
    return [(a.by, each) for a in attacks for each in a.feats if choices.get(f"feat-{each.id}")]


def _preview(play: Playing, attacks: list[Attack], choices: Values) -> Preview:
    target = attacks[0].target
    volley = _plan(play, attacks, choices)
    defence = defence_of(
        target,
        off_guard=_is_off_guard(attacks),
        pierced=_pierces(_feats(attacks, choices)),
    )
    save = plan_save(Saving(play, target, "strength"))
    results = odds(lambda dice: strike(dice, volley, defence, save))
    fates = dict(results.map(lambda result: result[1]))
    rows = [(fate.capitalize(), fates[fate], tone) for fate, tone in FATES.items() if fate in fates]
    to = target.numbers_audience
    charts = (
        chances("Outcome", rows, "with no gambit, scar or special ability", to),
        spread("Damage", results.map(lambda result: result[0].damage), "after Armor", to),
    )
    if target.is_foe and not target.known:
        charts = (charts[0], spread("Damage", odds(volley.highest), "before its Armor"))
    return Preview(tuple(_reasons(play, attacks, choices)), charts)


@stage("attack.volley")
def roll_volley(play: Playing, target: Anyone, declared: tuple[Declared, ...]) -> None:
    attacks = [
        Attack(each, by, target)
        for each in declared
        if (by := play.state.creature(each.attacker)) and by.audience == ALL
    ]
    if not attacks or not target.alive or target.audience != ALL:
        return
    lead, lone = attacks[0].by, _is_lone(attacks)
    title = _title(attacks) if play.heard else ""
    card = tuple(_card(attacks, lone=lone))
    ask = Ask("attack", lead.asked, title, card, "combat.attack", partial(_preview, play, attacks))
    thrown = play.throw(ask, partial(_plan, play, attacks))
    choices = thrown.choices
    if lone:
        lead.eager = choices["gambits"]
    feats = _feats(attacks, choices)
    spent = _trade_dice(play, attacks, thrown, feats)
    rolled = max(spent.kept) + spent.bolsters + thrown.cast.bonus if spent.kept else 0
    if play.heard:
        play.tell(f"{title}: {rolled or 'no'} damage.", "combat.attack")
        play.explain([*_reasons(play, attacks, choices), *spent.lines])
        if any(each.declared.targets[1:] for each in attacks):
            play.why("A blast is rolled for each target", "combat.blast")
    land(
        play,
        target,
        rolled,
        off_guard=_is_off_guard(attacks),
        pierced=spent.pierces or _pierces(feats),
        triggers=tuple([each.by.on_critical for each in attacks]),
    )
    gambits.follow_through(play, target, spent)
    for by, weapon in feats:
        gambits.use_feat(play, by, weapon, target, "feat.by-attack", sure=True)
        play.then(gambits.strain, by, "feat.by-attack")


def _title(attacks: list[Attack]) -> str:
    names = listed([each.by.name for each in attacks])
    return f"{names} {'attack' if attacks[1:] else 'attacks'} {attacks[0].target.name}"


def _is_off_guard(attacks: list[Attack]) -> bool:
    return True in [each.declared.off_guard for each in attacks]


def _pierces(feats: list[tuple[Creature, Item]]) -> bool:
    return bool(feats) and any(weapon.feat == "pierce" for _, weapon in feats)


def _trade_dice(
    play: Playing,
    attacks: list[Attack],
    thrown: Thrown[tuple[int, ...]],
    feats: list[tuple[Creature, Item]],
) -> gambits.Spent:
    every = thrown.choices["gambits"]
    if max(thrown.faces, default=0) < (gambits.GAMBIT if every else gambits.STRONG):
        return gambits.Spent([*thrown.result])
    dice = gambits.fallen_dice(play, thrown)
    featured = {weapon.id for _, weapon in feats}
    featured |= {each.id for attack in attacks if not attack.feats for each in attack.weapons}
    chosen = gambits.choose_gambits(play, dice, featured, every=every)
    return gambits.spend_dice(dice, chosen, featured)
