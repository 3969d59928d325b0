"""The Marksman's shots."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from oddtable.engine.effects import Modifier, having
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.afflictions import averted, impose
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Rolled, Standing
from oddtable.games.haunted_matter.inventory import use_up
from oddtable.games.haunted_matter.maneuvers import push
from oddtable.games.haunted_matter.moments import ATTACKED, ON_OFFER, POOL
from oddtable.games.haunted_matter.picks import AT_PEACE, Own, action
from oddtable.games.haunted_matter.pool import modifiers_of
from oddtable.games.haunted_matter.powers.combat.using import price, way_of, ways_on_the_card
from oddtable.games.haunted_matter.powers.costs import pay_for, require
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Item, Playing

TRICKS = {"close": "No penalty at close quarters", "topple": "A hit pushes and knocks prone"}


def _close_quarters(attempt: Attempt) -> list[Modifier]:
    """What shooting in an enemy's zone costs this attempt."""
    plain = having(modifiers_of(replace(attempt, choices={})), Stat.DICE)
    return [each for each in plain if each.rule == "weapon.ranged" and each.amount < 0]


def _ways(attempt: Attempt) -> dict[str, str]:
    if not attempt.world.fight:
        shoots = attempt.shoots or (attempt.trait == "aim" and attempt.kind == "test")
        return {"fleeing": "The target is fleeing: +1 die"} if shoots else {}
    if not (attempt.shoots and attempt.target):
        return {}
    return TRICKS if _close_quarters(attempt) else {"topple": TRICKS["topple"]}


marksman = ways_on_the_card("marksman", _ways)
marksman.gives(POOL, Stat.DICE, 1, "a fleeing target", lambda a: way_of(a, "marksman") == "fleeing")


@marksman.on(POOL)
def _steady(attempt: Attempt) -> Iterator[Modifier]:
    if way_of(attempt, "marksman") == "close":
        for each in _close_quarters(attempt):
            yield marksman.modifier(Stat.DICE, -each.amount, "a marksman needs no room")


@marksman.on(ATTACKED)
def _topple(rolled: Rolled) -> None:
    play, character, foe = rolled.play, rolled.character, rolled.attempt.target
    if (
        way_of(rolled.attempt, "marksman") != "topple"
        or rolled.result.failed
        or not (foe and foe.hp)
    ):
        return
    play.tell(f"{character.name}'s shot slams into {foe.name}.", marksman.rule)
    if not averted(Affliction(play, foe, "push", character, True, rolled.result.main)):
        push(play, character, foe, farthest=1)
        impose(play, foe, "prone", character)


def _loaded(character: Character) -> Item | None:
    able = (e for e in character.items.values() if weapon_of(e).reach == "shot" and e.uses)
    return max(able, key=lambda item: item.equipped, default=None)


@action("power.marksman", when=AT_PEACE, rule=marksman.rule)
def trick_shot(
    play: Playing,
    character: Own,
    mark: Annotated[str, Label("What do you hit?", hint="It may not kill or maim")],
) -> None:
    """For 1 fatigue, hit anything in range without a roll."""
    require(character, "marksman")
    require_standing(play, character)
    if not (weapon := _loaded(character)):
        play.forbid(f"{character.name} has nothing to shoot with.", marksman.rule)
    play.tell(f"{character.name} shoots, and cannot miss{saying(mark)}", marksman.rule)
    if weapon:
        use_up(play, character, weapon, "inventory.ammunition")
    pay_for(play, character, "marksman")


@marksman.on(ON_OFFER)
def _offer_trick_shot(now: Standing) -> Iterator[Offer]:
    if not now.world.fight and _loaded(now.character):
        label = f"A sure shot ({price(now.character, 'marksman')})"
        yield now.offer(label, "power.marksman", form=True)
