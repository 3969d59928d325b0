"""Arcane weapons for close quarters."""

from oddtable.engine.explanation import count
from oddtable.games.haunted_matter import lasting
from oddtable.games.haunted_matter.afflictions import impose, inflict
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use, wielded, worn
from oddtable.games.haunted_matter.arcana.areas import named_by_the_gm, others_in
from oddtable.games.haunted_matter.arcana.hitting import (
    inflicts_on_a_five,
    on_a_wound,
    say_why,
    struck,
    wreck_armor,
)
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Harm, Rolled
from oddtable.games.haunted_matter.fatigue import refresh
from oddtable.games.haunted_matter.harm import heal, unavoidable
from oddtable.games.haunted_matter.maneuvers import perform
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    DEALT,
    ROLLED,
    TURN_END,
    TURN_START,
    effect,
    gather,
)
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.turns import settle_start
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Lasting,
    Playing,
    Turn,
    World,
)

VIGOROUS = 3  # successes
BLOOD_DRUNK = 2  # HP

inflicts_on_a_five("finesse", "bleeding")

crusher = wielded("crusher")


@crusher.on(ATTACKED)
def _crush(rolled: Rolled) -> None:
    if foe := struck(rolled):
        wreck_armor(rolled.play, foe, rolled.successes // 2, crusher.rule)


gas_blade = wielded("gas-blade")


@gas_blade.on(ATTACKED)
def _vent(rolled: Rolled) -> None:
    play, character = rolled.play, rolled.character
    if rolled.result.main != 5:
        return
    if character.zone:
        caught = others_in(rolled.world, character, character.zone)
    else:
        title, target = f"Who is in the gas around {character.name}?", rolled.attempt.target
        caught = named_by_the_gm(play, title, gas_blade.rule, [character], *filter(None, [target]))
    play.tell(f"On a main die of 5, gas billows around {character.name}.", gas_blade.rule)
    for each in caught:
        inflict(play, each, "poisoned", character, 5)


@on_a_wound("swing")
def _bowl_over(rolled: Rolled, victim: Creature) -> None:
    rolled.play.why(f"The blow would sweep {victim.name} off their feet", "arcana.swing")
    perform(rolled.play, rolled.character, victim, "knock-down", rolled.result.main)


vigor = wielded("vigor")


@vigor.on(ATTACKED)
def _surge(rolled: Rolled) -> None:
    play, character = rolled.play, rolled.character
    if struck(rolled) and (rolled.successes >= VIGOROUS or rolled.result.critical):
        refresh(play, character, 1, vigor.rule)
        impose(play, character, "fast")


blooddrinker = wielded("blooddrinker")


@blooddrinker.on(ATTACKED)
def _drink(rolled: Rolled) -> None:
    if struck(rolled) and rolled.result.main in (4, 5):
        say_why(rolled, blooddrinker)
        heal(rolled.play, rolled.character, BLOOD_DRUNK, blooddrinker.rule)


toothed = wielded("toothed-weapon")


def _with_its_teeth(attempt: Attempt) -> bool:
    return bool(attempt.weapon and attempt.weapon.kind == toothed.rule)


bite = Ability("toothed-weapon", "Bite", fatigue=1)
bite.on_the_card("heal 1 HP for each success that gets through", _with_its_teeth)


@toothed.on(DEALT)
def _feed(harm: Harm) -> None:
    if harm.attempt and bite.chosen(harm.attempt) and harm.dice_through:
        heal(harm.play, harm.attempt.character, harm.dice_through, toothed.rule)


@toothed.on(ATTACKED)
def _snag(rolled: Rolled) -> None:
    if (foe := struck(rolled)) and foe.hp and rolled.result.main == 5:
        say_why(rolled, toothed)
        perform(rolled.play, rolled.character, foe, "disarm", 5)


poisoner = wielded("poisoner")
MARKS = "arcana.poisoner/marks"
release = Ability("poisoner", "Set off the marks", fatigue=2)


def _marks(world: World, character: Character) -> list[tuple[Foe, Lasting]]:
    found = ((foe, each) for foe in world.enemies for each in foe.lasting if foe.hp)
    return [(foe, each) for foe, each in found if (each.effect, each.by) == (MARKS, character.id)]


@poisoner.on(DEALT)
def _mark(harm: Harm) -> None:
    assert harm.attempt
    character, foe = harm.attempt.character, harm.victim
    if harm.dice_through and foe.hp:
        had = sum(each.amount for on, each in _marks(harm.world, character) if on is foe)
        marks = had + harm.dice_through
        name = count(marks, "poison mark")
        lasting.begin(foe, Lasting(MARKS, name, by=character.id, amount=marks))
        harm.play.tell(f"{foe.name} bears {name}.", poisoner.rule)


def _set_off(play: Playing, character: Character) -> None:
    for foe, marks in _marks(play.state, character):
        lasting.end(play, foe, marks, quietly=True)
        unavoidable(play, foe, marks.amount, f"from {marks.name}", poisoner.rule)


@release.button(when=lambda now: _marks(now.world, now.character))
def _at_will(use: Use) -> None:
    if use.pay():
        _set_off(use.play, use.character)


@worn("poisoner").on(ATTACKED)
def _on_a_five(rolled: Rolled) -> None:
    if rolled.result.main == 5:
        _set_off(rolled.play, rolled.character)


@worn("poisoner").on(ROLLED)
def _on_any_other_five(rolled: Rolled) -> None:
    """An attack leaves its own marks first."""
    if not rolled.attempt.attacks:
        _on_a_five(rolled)


stolen_time = Ability("mace-of-time", "An extra turn", per="session", charges=0)
owed_a_turn = effect("arcana.mace-of-time/owed")


@wielded("mace-of-time").on(ATTACKED)
def _turn_the_glass(rolled: Rolled) -> None:
    play, character = rolled.play, rolled.character
    if not (rolled.world.fight and rolled.result.outcome == "critical-success"):
        return
    if (mace := stolen_time.of(rolled.world, character)) and mace.at(play).pay(rolled):
        if character.in_turn:
            lasting.begin(character, Lasting(owed_a_turn.id, "An extra turn"))
        else:
            play.then(extra_turn, character)


@owed_a_turn.on(TURN_END)
def _once_more(end: Happening) -> None:
    lasting.end(end.play, end.creature, lasting.under(end.creature, owed_a_turn.id), quietly=True)
    end.play.then(extra_turn, end.character)


@stage("arcana.extra-turn", certain=True)
def extra_turn(play: Playing, character: Own) -> None:
    """It stands outside the round's order, so it uses up nobody's place."""
    if play.state.fight and character.standing and not character.in_turn:
        play.tell(f"Time folds back, and {character.name} has another turn.", owed_a_turn.rule)
        character.turn = Turn(play.action)
        lasting.turn_starts(play, character)
        gather(TURN_START, character, Happening(play, character))
        play.then(settle_start, character)
