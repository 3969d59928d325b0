"""Every attack on one target, on one card: its choices, its odds, and the roll."""

from collections.abc import Iterator
from dataclasses import dataclass

from oddtable.dice.odds import odds
from oddtable.engine.audience import ALL
from oddtable.engine.explanation import Line, listed, why
from oddtable.engine.fields import Field, Values, flag, one_of, options
from oddtable.engine.questions import Ask, Preview, chances, spread
from oddtable.games.cairn_family.sides import Position, net_position
from oddtable.games.guard_and_control import gambits
from oddtable.games.guard_and_control.blow import (
    MOST_GROUP_BONUS,
    Swing,
    Volley,
    attack_dice,
    pooled,
    strike,
)
from oddtable.games.guard_and_control.hits import defence_of, land
from oddtable.games.guard_and_control.moments import Saving
from oddtable.games.guard_and_control.picks import Anyone, stage
from oddtable.games.guard_and_control.saves import plan_save
from oddtable.games.guard_and_control.world import Creature, Declared, Item, Playing

POSITIONS = options({"normal": "Normal", "enhanced": "Enhanced: d12", "impaired": "Impaired: d4"})
FATES = {"standing": "mixed", "critical": "good", "dead": "best"}


@dataclass(frozen=True)
class Attack:
    declared: Declared
    by: Creature
    target: Creature

    @property
    def weapons(self) -> list[Item]:
        return [each for each in self.by.weapons if each.id in self.declared.weapons]

    @property
    def feats(self) -> list[Item]:
        """A blast's feat is for its first target only."""
        first = self.target.id == self.declared.targets[0]
        return [each for each in self.weapons if first and each.feat != "none"]

    @property
    def hampered(self) -> dict[str, tuple[str, str]]:
        """Those of its weapons that are impaired, each with the cause and its rule."""
        gambits = {each.weapon: each.rule for each in self.by.suffers("impaired")}
        found = {}
        for each in self.weapons:
            if each.id in gambits:
                found[each.id] = f"is hindered in using {each.name}", gambits[each.id]
            elif each.damaged:
                found[each.id] = f"uses a damaged {each.name}", "skill.test-failure"
        return found

    @property
    def damages(self) -> list[str]:
        """Of two weapons, one may be impaired alone."""
        alone = self.hampered if len(self.hampered) < len(self.weapons) else {}
        return ["d4" if each.id in alone else each.damage for each in self.weapons]

    def circumstances(self) -> Iterator[tuple[Position, str, str]]:
        if self.by.panicked:
            yield "impaired", "is panicking", "panic.effect"
        for each in self.by.suffers("impaired"):
            if not each.weapon:
                yield "impaired", f"is {each.name.lower()}", each.rule
        # A sound second weapon keeps the attack as a whole from being impaired.
        whole: Position = "impaired" if len(self.hampered) == len(self.weapons) else "normal"
        for cause, rule in self.hampered.values():
            yield whole, cause, rule
        if self.by.detachment and not self.target.detachment:
            yield "enhanced", "is a detachment, against one", "detachment.attacks"
        blast = any(each.blast for each in self.weapons)
        if self.target.detachment and not (self.by.detachment or blast):
            yield "impaired", "faces a detachment", "detachment.attacked"


def plan(play: Playing, attacks: list[Attack], choices: Values) -> tuple[Volley, list[Line]]:
    swings: list[Swing] = []
    lines: list[Line] = []
    for attack in attacks:
        name, causes = attack.by.name, list(attack.circumstances())
        lines += [
            why(f"{name} {cause}{f': {position}' * (position != 'normal')}", rule)
            for position, cause, rule in causes
        ]
        chosen = choices.get(f"position-{attack.by.id}", attack.declared.position)
        position = net_position([chosen, *(position for position, _, _ in causes)])
        damages, line = attack_dice(name, attack.damages, position)
        ids = [each.id for each in attack.weapons] or [""]
        swings += [Swing(attack.by.id, id, each) for id, each in zip(ids, damages, strict=False)]
        lines.append(line)
    bonus = 0
    if len(attacks) > 1:
        lines.append(why("Only the highest die counts", "combat.multiple-attackers"))
        if play.state.house_rules.group_bonus:
            bonus = min(len(attacks), MOST_GROUP_BONUS)
            lines.append(why(f"+{bonus} for their numbers", "combat.multiple-attackers-bonus"))
    return Volley(tuple(swings), bonus), lines


def _card(attacks: list[Attack]) -> Iterator[Field]:
    for place, attack in enumerate(attacks):
        by = attack.by
        owner, whose = (
            by.id if place and not by.is_foe else "",
            f"{by.name}'s " * (len(attacks) > 1),
        )
        label = f"{whose}position" if whose else "Position"
        yield one_of(f"position-{by.id}", label, POSITIONS, attack.declared.position, owner=owner)
        for weapon in attack.feats:
            label = f"{weapon.name}: {weapon.feat}{', risking Fatigue' * by.is_pc}"
            yield flag(f"feat-{weapon.id}", label, owner=owner, rule="feat.by-attack")
    # With a lone die a gambit costs all the damage, so a weak one is offered only on request.
    lead = attacks[0].by
    label = "Offer gambits on 4+" + ": always, on 8+" * (not lead.is_foe)
    wanted = lead.eager if _is_lone(attacks) else not lead.is_foe
    yield flag("gambits", label, wanted, rule="gambit.basic")


def _is_lone(attacks: list[Attack]) -> bool:
    damages = [damage for each in attacks for damage in each.damages or ["d4"]]
    return len(pooled(damages).rolls) == 1


def _feats(attacks: list[Attack], choices: Values) -> list[tuple[Creature, Item]]:
    return [(a.by, each) for a in attacks for each in a.feats if choices.get(f"feat-{each.id}")]


def _preview(play: Playing, attacks: list[Attack], choices: Values) -> Preview:
    target = attacks[0].target
    volley, lines = plan(play, attacks, choices)
    defence = defence_of(
        target,
        off_guard=any(each.declared.off_guard for each in attacks),
        pierced=any(weapon.feat == "pierce" for _, weapon in _feats(attacks, choices)),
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
    return Preview(tuple(lines), charts)


@stage("attack.volley")
def roll_volley(play: Playing, target: Anyone, declared: tuple[Declared, ...]) -> None:
    found = ((each, play.state.creature(each.attacker)) for each in declared)
    attacks = [Attack(each, by, target) for each, by in found if by and by.audience == ALL]
    if not attacks or not target.alive or target.audience != ALL:
        return
    names = listed([each.by.name for each in attacks])
    title = f"{names} {'attack' if attacks[1:] else 'attacks'} {target.name}"
    card = tuple(_card(attacks))
    ask = Ask(
        "attack",
        attacks[0].by.asked,
        title,
        card,
        "combat.attack",
        lambda choices: _preview(play, attacks, choices),
    )
    thrown = play.throw(ask, lambda choices: plan(play, attacks, choices)[0])
    dice = gambits.fallen_dice(play, thrown.cast, thrown.faces)
    feats = _feats(attacks, thrown.choices)
    featured = {weapon.id for _, weapon in feats}
    featured |= {each.id for attack in attacks if not attack.feats for each in attack.weapons}
    if _is_lone(attacks):
        attacks[0].by.eager = thrown.choices["gambits"]
    chosen = gambits.choose_gambits(play, dice, featured, every=thrown.choices["gambits"])
    spent = gambits.spend_dice(dice, chosen, featured)
    rolled = max(spent.kept) + spent.bolsters + thrown.cast.bonus if spent.kept else 0
    play.tell(f"{title}: {rolled or 'no'} damage.", "combat.attack")
    play.explain([*plan(play, attacks, thrown.choices)[1], *spent.lines])
    if any(each.declared.targets[1:] for each in attacks):
        play.why("A blast is rolled for each target", "combat.blast")
    land(
        play,
        target,
        rolled,
        off_guard=any(each.declared.off_guard for each in attacks),
        pierced=spent.pierces or any(weapon.feat == "pierce" for _, weapon in feats),
        triggers=tuple(each.by.on_critical for each in attacks),
    )
    gambits.follow_through(play, target, spent)
    for by, weapon in feats:
        gambits.use_feat(play, by, weapon, target, "feat.by-attack", sure=True)
        play.then(gambits.strain, by, "feat.by-attack")
