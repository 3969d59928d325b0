"""A foe's turn: soft and hard moves, and the main die before all else."""

from msgspec.structs import replace

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line, n_dice, why
from oddtable.engine.fields import Option, Values, flag, number, one_of, options
from oddtable.engine.questions import Preview
from oddtable.games.haunted_matter import reaction
from oddtable.games.haunted_matter.afflictions import land_status, lift
from oddtable.games.haunted_matter.cheat_sheet.conditions import note_start
from oddtable.games.haunted_matter.cheat_sheet.edition import note_prompt, sheet
from oddtable.games.haunted_matter.cheat_sheet.tactics import break_unless_kept, keeping
from oddtable.games.haunted_matter.contexts import Doing
from oddtable.games.haunted_matter.enemies.powers import effects_of, needs_a_victim, unleash
from oddtable.games.haunted_matter.enemy_actions import act, is_gone
from oddtable.games.haunted_matter.moments import FOE_ACTING, gather
from oddtable.games.haunted_matter.picks import TRAITS, AnyFoe, stage
from oddtable.games.haunted_matter.reaction_plan import Plan
from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.rolling import conclude, resist
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import STATUSES, UNSEEN, StatusGroup
from oddtable.games.haunted_matter.world import (
    Character,
    Foe,
    FoePower,
    Playing,
    Provocation,
    World,
)

PARTIAL, FAILURE, ORDER = "sheet.soft-hard-moves", "sheet.failure-reaction", "sheet.control-order"
SOFT = "soft"
MOST_EXTRA_DICE = 6


class HardMove(Record):
    """A heavy hit, a status or a power."""

    name: str
    rule: str
    dice: int = 0  # a heavy hit is an attack with these, and with what it is `given`
    given: tuple[Modifier, ...] = ()
    status: StatusGroup | None = None
    power: FoePower | None = None
    test: str = ""  # the trait with which its target may avoid it

    @property
    def hostile(self) -> bool:
        return not self.power or needs_a_victim(self.power)


class SoftOrHard(Plan):
    """Its soft moves are the actions of the full rules. A hard move takes the place of them all."""

    hard: HardMove | None = None

    @property
    def main_die_reaches(self) -> bool:
        return self._hunt.strikes(self.target, self.foe.zone)

    @property
    def attacks(self) -> bool:
        return bool(self.hard and self.hard.given) or super().attacks

    def preview(self) -> Preview:
        lines = super().preview().lines
        if not (self.hard and self.hard.hostile):
            return Preview(lines)
        victim = self.guard[0] if self.guard else self.target
        unless = f", unless a test of {self.hard.test} succeeds" if self.hard.test else ""
        return Preview((Line(f"{victim.name} would face {self.hard.name}{unless}."), *lines))

    def _choose_deeds(self) -> None:
        if not self.actions:
            return
        failed = self.provocation.actions > 1
        rule = FAILURE if failed else PARTIAL
        soft = Option(SOFT, "Two soft moves" if self.actions > 1 else "A soft move")
        among = [soft, *options(self._hard_moves())]
        chosen = self._choose(one_of("hard", "It makes", among, SOFT, rule=rule))
        if chosen == SOFT:
            self.notes.append(why(f"It makes {soft.label.lower()}", rule))
            super()._choose_deeds()
            return
        self.hard = self._detail(chosen, rule)
        if not failed and self.hard.hostile and isinstance(self.target, Character):
            traits = [Option(each.id, each.name, group=each.group) for each in TRAITS]
            field = one_of("trait", "Avoided with", traits, "endurance", rule=rule)
            self.hard.test = self._choose(field)

    def _hard_moves(self) -> dict[str, str]:
        close = {
            "heavy": "Hard: a heavy hit",
            "physical": "Hard: a physical status",
            "mental": "Hard: a mental status",
        }
        return (close if self.in_reach else {}) | {
            str(place): f"Hard: its power ({effects_of(power)})"
            for place, power in enumerate(self.foe.powers)
            if self.in_reach or not needs_a_victim(power)
        }

    def _detail(self, chosen: str, rule: str) -> HardMove:
        if group := next((each for each in STATUSES if each == chosen), None):
            return HardMove(f"a {group} status", rule, status=group)
        if chosen != "heavy":
            return HardMove("a power", rule, power=self.foe.powers[int(chosen)])
        # The sheet gives no figure, so propose its attack with one more die.
        field = number("extra", "Extra dice", 1, MOST_EXTRA_DICE, 1, rule=rule)
        self.fields.append(field)
        extra = field.filled(self._leaning).value
        self.given += (Modifier(Stat.DAMAGE_DICE, extra, "a heavy hit", rule),)
        return HardMove("a heavy hit", rule, self.dice, self.given)

    def _choose_to_interrupt(self) -> bool:
        label = f"Break {self.target.name}'s {self.target.sustains}"
        field = flag("interrupt", label, True, rule=keeping.rule)
        return self._may_interrupt() and bool(self._choose(field))


@sheet.replaces(reaction.plan_turn)
def _plan(
    play: Playing, foe: Foe, roller: Character, provocation: Provocation, leaning: Values
) -> Plan:
    idle = not (provocation.main or provocation.actions)
    note_prompt(foe, "" if idle else roller.id, provocation.main)
    note_start(foe)
    return SoftOrHard(play, foe, roller, provocation, leaning)


@sheet.replaces(reaction.allowance)
def _allowance(world: World, provocation: Provocation, move: str = "a move") -> str:
    if not provocation.actions:
        return reaction.allowance.usual(world, provocation)
    dice = n_dice(max(provocation.dice, 1))
    if provocation.actions > 1:
        return f"{move}, and a hard move or two soft ones, with {dice}"
    return f"{move}, and a soft move or a hard one with a test, with {dice}"


@sheet.replaces(reaction.act_in_order, ORDER)
def _main_die_first(play: Playing, plan: Plan) -> None:
    assert isinstance(plan, SoftOrHard)
    foe, target = plan.foe, plan.target
    if plan.interrupts and foe.hp:
        break_unless_kept(play, target)
    for power in plan.powers if foe.hp else ():
        unleash(play, foe, power, target.id, why("The main die acts before the move", ORDER))
    reaction.move_and_act(play, plan)
    if move := plan.hard:
        victim = target
        if move.hostile and (guarding := reaction.threaten(play, plan)):
            victim, softer = guarding
            move = replace(move, given=(*move.given, softer))
        gather(FOE_ACTING, foe, Doing(play, foe, "attack"))
        play.then(hard_move, foe, victim.id, move)


@stage("sheet.hard-move")
def hard_move(play: Playing, foe: AnyFoe, target: str, move: HardMove) -> None:
    victim = play.state.creature(target)
    if not (foe.standing and victim) or (move.hostile and is_gone(victim)):
        return
    on = f" on {victim.name}" * move.hostile
    play.tell(f"{foe.name} makes a hard move{on}: {move.name}.", move.rule)
    if not (move.test and isinstance(victim, Character) and victim.standing):
        hard_move_lands(play, foe, target, move)
        return
    test = resist(play, victim, move.test, f"{victim.name} tries to avoid it", move.rule)
    if test.result.failed:
        play.then(hard_move_lands, foe, target, move)
    else:
        play.tell(f"{victim.name} avoids the hard move.", move.rule)
        lift(play, foe, *UNSEEN)
    conclude(test)


@stage("sheet.hard-move-lands")
def hard_move_lands(play: Playing, foe: AnyFoe, target: str, move: HardMove) -> None:
    victim = play.state.creature(target)
    if move.power:
        unleash(play, foe, move.power, target, why("It is the enemy's hard move", move.rule))
    elif not move.status:
        act(play, foe, "attack", target, move.dice, move.given)
    elif victim and not is_gone(victim):
        play.then(land_status, victim, move.status, by=foe)
    if move.hostile:
        lift(play, foe, *UNSEEN)
