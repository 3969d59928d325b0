"""Damage that goes straight to an ability, and the panic that may follow."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label
from oddtable.engine.questions import Plain
from oddtable.errors import NotNow
from oddtable.games.guard_and_control.picks import Anyone, Several, action, stage
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.vitals import settle
from oddtable.games.guard_and_control.world import ABILITIES, Ability, Creature, Playing


def roll_d6s(play: Playing, creature: Creature, title: str, count: int = 1) -> int:
    thrown = play.roll("d6s", creature.asked, title, Plain(count, 6), creature.audience)
    return sum(thrown.result)


def damage_ability(
    play: Playing, creature: Creature, ability: Ability, amount: int, rule: str = "damage.direct"
) -> None:
    """Past Guard and Armor, with no critical save. A PC who loses CTRL saves against panic."""
    if not (amount and creature.alive):
        return
    before, name = creature.score(ability), ABILITIES[ability]
    setattr(creature, ability, max(before - amount, 0))
    play.tell(f"{creature.name} takes {amount} damage to {name}.", rule, to=creature.audience)
    change = f"{name} {before} → {creature.score(ability)}"
    play.why(change, "attribute.three", to=creature.numbers_audience)
    settle(play, creature)
    if ability == "control" and creature.is_pc:
        play.then(face_panic, creature, "panic.ctrl-damage")


def panic(play: Playing, creature: Creature, *rules: str) -> None:
    creature.panicked, creature.guard = True, 0
    text = f"{creature.name} panics: no Guard, and every attack is impaired."
    play.tell(text, *rules, "panic.effect", to=creature.audience)


@stage("panic.save")
def face_panic(play: Playing, creature: Anyone, rule: str = "panic.situation") -> None:
    exposed = creature.alive and not creature.panicked
    if exposed and not make_save(play, creature, "control", "against panic", rule):
        panic(play, creature)


@action("panic.call", "Call for a save against panic", who="gm", rule="panic.situation")
def call(
    play: Playing,
    characters: Several | None = None,
    cause: Annotated[
        Literal["surrounded", "in-darkness", "terrified"], Label("Why")
    ] = "surrounded",
) -> None:
    """With nobody named, the whole party saves."""
    called = [each for each in characters or play.state.party if each.is_pc and not each.panicked]
    if not called:
        raise NotNow("Nobody is left to panic.")
    for each in called:
        play.tell(f"{each.name} is {cause.replace('-', ' ')}.", "panic.situation")
        play.fork(face_panic, each)
