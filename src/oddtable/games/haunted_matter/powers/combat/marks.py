"""The marks of the Hunter and the Ranger.

A mark lasts on its foe, and remembers the weapon that it was made with. One that has run its
course leaves its maker a free move, and after that move the right to pass it on.
"""

from collections.abc import Iterator
from typing import Literal

from oddtable.engine.effects import Modifier
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import (
    Attempt,
    Crossing,
    Expiry,
    Happening,
    Looking,
    Rolled,
    Standing,
)
from oddtable.games.haunted_matter.freebies import grant
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.lasting import begin, end
from oddtable.games.haunted_matter.moments import (
    ACTING,
    ATTACKED,
    CROSSED,
    EXPIRED,
    FELLED,
    FORBIDDING,
    ON_OFFER,
    TAKING,
    TIDYING,
    effect,
    first,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, Target, action, stage
from oddtable.games.haunted_matter.powers.combat.using import (
    for_turns,
    has_the_turn,
    price,
    until_next_turn,
)
from oddtable.games.haunted_matter.powers.costs import pay_for, require
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import POWERS, weapon_of
from oddtable.games.haunted_matter.turns import require_standing, take_turn
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Item,
    Lasting,
    Playing,
    World,
)
from oddtable.games.haunted_matter.zones import distance, together

Kind = Literal["hunter", "ranger"]
KINDS: tuple[Kind, ...] = ("hunter", "ranger")
NOUNS = {"hunter": "quarry", "ranger": "mark"}
MOST_MARKS = {"hunter": 1, "ranger": 2}
TURNS, FARTHEST, COVERING_FIRE = 2, 2, 2
PRIMARY = "power.ranger/primary"
TOO_CLOSE = 1  # a mark's amount, if it was made in its maker's own zone

MARK = {kind: needing(Need.MARVELS, f"power.{kind}/mark") for kind in KINDS}
TO_PASS = {kind: effect(f"power.{kind}/to-pass") for kind in KINDS}


def _marks(world: World, kind: Kind, by: Creature | None = None) -> list[tuple[Foe, Lasting]]:
    return [
        (foe, each)
        for foe in world.foes.values()
        for each in foe.lasting
        if each.effect == MARK[kind].id and (by is None or each.by == by.id)
    ]


def _ranged_weapon(character: Character) -> Item | None:
    return next((item for item in character.equipped if weapon_of(item).reach != "melee"), None)


def _passable(character: Character, kind: Kind) -> Lasting | None:
    """A mark whose free move has been made. With no zones there is nowhere to move."""
    rights = [each for each in character.lasting if each.effect == TO_PASS[kind].id]
    unmoved = [each for each in character.scene.freebies if each.rule == MARK[kind].rule]
    return rights[0] if len(rights) > len(unmoved) else None


def _objection(world: World, character: Character, kind: Kind, foe: Foe, passed: bool) -> str:
    marked = [each for each, _ in _marks(world, kind, character) if each.standing]
    if distance(world, character, foe) > FARTHEST:
        return f"{foe.name} is more than {FARTHEST} zones away."
    if foe in marked:
        return f"{foe.name} is marked already."
    if passed and kind == "ranger" and any(together(foe, other) for other in marked):
        return f"There is a marked foe in {foe.name}'s zone already."
    return ""


def _fair_game(world: World, character: Character, kind: Kind, passed: bool) -> list[Foe]:
    return [e for e in world.enemies if not _objection(world, character, kind, e, passed)]


def _mark(play: Playing, character: Character, kind: Kind, target: Foe | None) -> None:
    world, rule, right = play.state, MARK[kind].rule, _passable(character, kind)
    require(character, kind)
    (require_standing if right else take_turn)(play, character)
    if not (weapon := _ranged_weapon(character)):
        raise NotNow(f"{character.name} has no ranged weapon in hand.")
    among = _fair_game(world, character, kind, bool(right))
    foe = target or choose(play, "target", character, "Who is marked?", among, rule)
    if objection := _objection(world, character, kind, foe, bool(right)):
        play.forbid(objection, rule)
    if len(held := _marks(world, kind, character)) >= MOST_MARKS[kind]:
        end(play, *min(held, key=lambda mark: mark[1].left))
    mark = for_turns(character, MARK[kind].id, f"{character.name}'s {NOUNS[kind]}", TURNS)
    mark.detail, mark.amount = weapon.id, TOO_CLOSE * together(character, foe)
    begin(foe, mark)
    play.tell(f"{character.name} {'passes the mark to' if right else 'marks'} {foe.name}.", rule)
    if right:
        end(play, character, right)
    else:
        pay_for(play, character, kind)


@action("power.hunter", when=IN_FIGHT, rule="power.hunter")
def mark_quarry(play: Playing, character: Own, target: Target | None = None) -> None:
    """For 2 turns, your shots that hit it deal one more die."""
    _mark(play, character, "hunter", target)


@action("power.ranger", when=IN_FIGHT, rule="power.ranger")
def mark_for_fire(play: Playing, character: Own, target: Target | None = None) -> None:
    """For 2 turns, it takes 2 from your covering fire whenever it is not your main target."""
    _mark(play, character, "ranger", target)


def _reward(play: Playing, character: Character, kind: Kind, marked: Creature) -> None:
    if character.standing and play.state.fight:
        play.why(f"{character.name} may pass the mark on", MARK[kind].rule)
        begin(character, Lasting(TO_PASS[kind].id, "", detail=marked.id))
        if character.zone:
            grant(play, character, "move", MARK[kind].rule)


def _declare(kind: Kind) -> None:
    @effect(f"power.{kind}").on(ON_OFFER)
    def offer(now: Standing) -> Iterator[Offer]:
        world, character = now.world, now.character
        passed = bool(_passable(character, kind))
        if not (_ranged_weapon(character) and _fair_game(world, character, kind, passed)):
            return
        if passed:
            yield now.offer(f"Pass on the {POWERS[kind].name}'s mark (free)", f"power.{kind}")
        elif has_the_turn(world, character):
            label = f"{POWERS[kind].name}'s mark ({price(character, kind)})"
            yield now.offer(label, f"power.{kind}")

    @TO_PASS[kind].on(ACTING)
    def lapse(now: Happening) -> None:
        now.creature.lasting = [e for e in now.creature.lasting if e.effect != TO_PASS[kind].id]

    @MARK[kind].on(CROSSED)
    def lose_the_range(crossing: Crossing) -> None:
        world = crossing.world
        for foe, mark in _marks(world, kind):
            maker = world.characters.get(mark.by)
            if not (maker and crossing.creature.id in (foe.id, maker.id)):
                continue
            if together(maker, foe) or distance(world, maker, foe) > FARTHEST:
                end(crossing.play, foe, mark)

    @MARK[kind].on(FELLED)
    def fall_with_the_foe(now: Happening) -> None:
        for foe, mark in _marks(now.world, kind):
            if foe is now.creature:
                end(now.play, foe, mark, quietly=True)
                if kind == "hunter" and (maker := now.world.characters.get(mark.by)):
                    _reward(now.play, maker, kind, foe)

    @MARK[kind].on(TIDYING)
    def go_with_the_weapon(now: Looking) -> None:
        for foe, mark in _marks(now.world, kind):
            maker = now.world.characters.get(mark.by)
            if not (maker and any(item.id == mark.detail for item in maker.equipped)):
                foe.lasting.remove(mark)


for _kind in KINDS:
    _declare(_kind)


@MARK["hunter"].on(TAKING)
def _hunted(attempt: Attempt) -> Iterator[Modifier]:
    shot_with = attempt.weapon.id if attempt.weapon else None
    for each in attempt.target.lasting if attempt.target else ():
        if (each.effect, each.by, each.detail) == (MARK["hunter"].id, attempt.actor.id, shot_with):
            yield MARK["hunter"].modifier(Stat.DAMAGE_DICE, 1, "the Hunter's mark")


@effect("power.ranger").on(ATTACKED)
def _note_main_target(rolled: Rolled) -> None:
    character, target = rolled.character, rolled.attempt.target
    if target and rolled.attempt.attacks and character.in_turn:
        begin(character, until_next_turn(character, PRIMARY, detail=target.id))


@effect("power.ranger").on(ACTING)
def _keep_heads_down(now: Happening) -> None:
    """Once the action has shown who the main target is, and before the enemy reacts."""
    if _marks(now.world, "ranger", now.creature):
        now.play.then(covering_fire, now.character)


@stage("power.ranger.fire")
def covering_fire(play: Playing, character: Own) -> None:
    world, rule = play.state, MARK["ranger"].rule
    main = [each.detail for each in character.lasting if each.effect == PRIMARY]
    for foe, mark in _marks(world, "ranger", character):
        shot = Attempt(world, character, "aim", "attack", foe, character.items.get(mark.detail))
        able = character.standing and not first(FORBIDDING, character, shot)
        if able and foe.standing and foe.hp and foe.id not in main:
            play.tell(f"{character.name}'s covering fire finds {foe.name}.", rule)
            hazard(play, foe, COVERING_FIRE, rule)


@MARK["ranger"].on(EXPIRED)
def _kept_at_bay(expiry: Expiry) -> None:
    mark, foe = expiry.lasting, expiry.holder
    maker = expiry.world.characters.get(mark.by)
    if maker and isinstance(foe, Foe) and mark.left < 1 and mark.amount != TOO_CLOSE:
        _reward(expiry.play, maker, "ranger", foe)
