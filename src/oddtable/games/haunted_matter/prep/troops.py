"""The enemy force: who is rolled up, how a modifier equips them, and who comes later."""

from copy import deepcopy
from random import Random

from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.enemies.powers import CROWDED_AT
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.prep.marks import by_rank, is_marked
from oddtable.games.haunted_matter.prep.parts import (
    PARTS,
    Outfit,
    Part,
    encounter_of,
    parts_in_play,
)
from oddtable.games.haunted_matter.records.prep import FightPlan
from oddtable.games.haunted_matter.tables import BESTIARY
from oddtable.games.haunted_matter.words import TierName
from oddtable.games.haunted_matter.world import Foe, Lasting, Playing, World

RANKS_FOR_A_CHARACTER, MOST_FOLLOWERS = 2, 5
MAKE_A_SQUAD = 3
STAND_IN = "cutthroat"  # comes as reinforcement where the plan has no rank and file
# On a foe whose damage has been raised, which a second fight must not raise again.
_outfitted = effect("combat.order/outfitted")


def _of_tier(*tiers: TierName) -> list[Foe]:
    return [e.foe for e in BESTIARY.values() if e.foe.tier in tiers and not e.foe.group]


def draw_foes(whim: Random, plan: FightPlan, characters: int) -> list[Foe]:
    """A leader to suit the type, and followers of one kind to make up the party's strength."""
    kind = PARTS.get(plan.parts.get("type", ""))
    leader = whim.choice(_of_tier(kind.lead if kind else "regular"))
    left = RANKS_FOR_A_CHARACTER * characters - by_rank(leader)
    lesser = _of_tier("weak", "regular")
    kin = [foe for foe in lesser if foe.is_humanoid == leader.is_humanoid]
    follower = whim.choice(kin or lesser)
    followers = [follower] * min(left // by_rank(follower), MOST_FOLLOWERS)
    return [deepcopy(foe) for foe in (leader, *followers)]


def _outfit(plan: FightPlan) -> Outfit:
    modifier = PARTS.get(plan.parts.get("modifier", ""))
    return modifier.outfit if modifier else Outfit()


def equip(foe: Foe, plan: FightPlan) -> Foe:
    outfit = _outfit(plan)
    foe.traits += [trait for trait in outfit.traits if trait not in foe.traits]
    foe.powers += [deepcopy(power) for power in outfit.powers if power not in foe.powers]
    if outfit.damage and not under(foe, _outfitted.id):
        foe.damage = min(foe.damage + outfit.damage, 99)
        begin(foe, Lasting(_outfitted.id, "", "ended"))
    foe.range = max(foe.range, outfit.range)
    return foe


def _rank_and_file(foe: Foe, plan: FightPlan) -> bool:
    named = any(foe.id in plan.roles.get(id, ()) for id in plan.parts.values())
    return by_rank(foe) <= 2 and not (foe.group or foe.hidden or named)


def opposition(plan: FightPlan) -> list[Foe]:
    """The plan's foes as they take the field. The plan itself is left alone."""
    foes = deepcopy(plan.foes)
    if _outfit(plan).squads:
        heads = [foe for foe in foes if _rank_and_file(foe, plan)][::MAKE_A_SQUAD]
        squads = [_squad_of(foe) for foe in heads] or [deepcopy(BESTIARY["squad"].foe)]
        foes = [foe for foe in foes if not _rank_and_file(foe, plan)] + squads
    return [equip(foe, plan) for foe in foes]


def _squad_of(foe: Foe) -> Foe:
    squad = deepcopy(BESTIARY["squad"].foe)
    squad.name, squad.zone, squad.range = f"{foe.name[:110]} squad", foe.zone, foe.range
    return squad


def reserve_for(plan: FightPlan) -> Foe:
    lesser = [foe for foe in plan.foes if _rank_and_file(foe, plan)]
    return equip(deepcopy(min(lesser, key=by_rank, default=BESTIARY[STAND_IN].foe)), plan)


def _entrance(world: World) -> str:
    """The far end of the map, but no zone that the fight is about."""
    parts = parts_in_play(world)
    plain = [id for id, z in world.zones.items() if not any(is_marked(z, e) for e in parts)]
    return plain[-1] if plain else ""


def reinforce(play: Playing, part: Part, text: str, number: int = 1) -> None:
    world, encounter = play.state, encounter_of(play.state)
    number = min(number, CROWDED_AT - len(world.enemies))
    if encounter.reserve and number > 0 and not encounter.outcome:
        play.tell(text, part.rule)
        for _ in range(number):
            enter(play, deepcopy(encounter.reserve), _entrance(world))


def send_wave(play: Playing) -> None:
    """One enemy for every two characters, if the fight has waves."""
    if part := next((each for each in parts_in_play(play.state) if each.waves), None):
        reinforce(play, part, "Another wave comes.", (len(play.state.party) + 1) // 2)
