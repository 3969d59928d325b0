"""Making a move: its action, the card of its roll, and settling it without one."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, Option, one_of
from oddtable.engine.parameters import Label, Pick
from oddtable.games.haunted_matter.calls import claim_turn, wind_up
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.moments import POOL, always, effect, gather
from oddtable.games.haunted_matter.moves.catalog import MOVES, Move, Way
from oddtable.games.haunted_matter.moves.costs import OVERRIDE
from oddtable.games.haunted_matter.moves.moments import EARNING, EXCUSING, SETTING_OUT, Setting
from oddtable.games.haunted_matter.moves.offerings import at_hand, require_offerings, sacrifice
from oddtable.games.haunted_matter.moves.tries import note_try, used_up
from oddtable.games.haunted_matter.moves.upshots import unfold
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Living, Own, action
from oddtable.games.haunted_matter.pool import verdict
from oddtable.games.haunted_matter.records.moves import Grade, Venture
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import Test, make_test
from oddtable.games.haunted_matter.society.rank import authority_addressed, authority_field
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import may_act, require_standing
from oddtable.games.haunted_matter.words import GROUP_OF, OUTCOMES, titled
from oddtable.games.haunted_matter.world import Character, Playing, World
from oddtable.games.haunted_matter.zones import distance

_BY_RULE = {move.rule: move for move in MOVES.values()}


def traits_for(world: World, character: Character, move: Move) -> list[str]:
    """What they can roll for it, the likeliest first. Where nothing will do, its first trait."""
    levels = character.traits
    usual = sorted(move.traits, key=lambda trait: -levels[trait])
    if move.offerings:
        usual = [each for each in usual if at_hand(world, [character], move.offerings[each])]
    others = sorted(GROUP_OF, key=lambda trait: -levels[trait]) if move.any_trait else []
    trained = [trait for trait in dict.fromkeys(usual + others) if levels[trait]]
    return trained or [next(iter(move.traits or GROUP_OF))]


def grade_of(result: Result) -> Grade:
    return "full" if result.full else "failure" if result.failed else "partial"


def surplus_of(result: Result, dice: int) -> int:
    """The failure dice beyond the successes."""
    return max(dice - 2 * result.successes, 0)


def roll_move(play: Playing, character: Character, move: Move, about: str) -> Test:
    hostile = move.at_foes and play.state.fight is not None
    as_action, fields = claim_turn(play, character, hostile or may_act(character), hostile=hostile)
    traits = traits_for(play.state, character, move)
    leaning = play.leaning("test", character).get("trait")
    trait = leaning if leaning in traits else traits[0]
    if move.offerings:
        require_offerings(play, [character], move.offerings[trait], rule=move.rule)
        sacrifice(play, [character], move.offerings[trait], rule=move.rule)
    given = (Modifier(Stat.NO_HELP, 1, move.name, move.rule),) if move.unassisted else ()
    attempt = Attempt(play.state, character, trait, is_action=as_action, given=given)
    title = f"{character.name}: {move.name}" + (f" ({about})" if about else "")
    card = [*_fields(play.state, character, move, traits), *fields]
    return make_test(play, attempt, title, move.rule, fields=card)


def _fields(world: World, character: Character, move: Move, traits: list[str]) -> Iterator[Field]:
    if len(traits) > 1:
        among = [Option(each, f"{titled(each)} {character.traits[each]}") for each in traits]
        yield one_of("trait", "Trait", among)
    for id, circumstance in move.circumstances.items():
        ways = [Option(way, each.label) for way, each in circumstance.ways.items()]
        yield one_of(id, circumstance.label, ways, rule=move.rule)
    if move.authority:
        yield authority_field()
    if move.at_foes and world.enemies:
        foes = tuple(Option(each.id, each.name) for each in world.enemies)
        nearest = min(world.enemies, key=lambda each: distance(world, character, each))
        yield Field("foes", "Whom", "many", [nearest.id] if world.fight else [], options=foes)


def _ways(move: Move, attempt: Attempt) -> dict[str, Way]:
    chosen = ((attempt.choices.get(id), each.ways) for id, each in move.circumstances.items())
    return {way: ways[way] for way, ways in chosen if way in ways}


@always("roll.advantage/moves", needs=Need.PEOPLE).on(POOL)
def _circumstances(attempt: Attempt) -> Iterator[Modifier]:
    if not (move := _BY_RULE.get(attempt.purpose)):
        return
    for way in _ways(move, attempt).values():
        reason = way.label[0].lower() + way.label[1:]
        yield Modifier(Stat.DICE, way.dice, reason, move.rule)
        if way.hopeless:
            yield verdict("failure", reason, move.rule)
    rank = authority_addressed(attempt)
    yield Modifier(Stat.DICE, move.authority.get(rank, 0), f"{rank} authority", move.rule)


def make(play: Playing, character: Character, move: Move, about: str) -> None:
    require_standing(play, character)
    if move.at_peace and play.state.fight:
        play.forbid(move.at_peace, move.rule)
    if move.limit and used_up(play.state, character, move, about):
        play.forbid(move.limit.reason.format(name=character.name), move.rule)
    effect.gather(SETTING_OUT, [move.rule], Setting(play, character, about))
    test = roll_move(play, character, move, about)
    if move.limit and not move.limit.only_after:
        note_try(play.state, character, move, about)
    if not effect.first(EXCUSING, [move.rule], test):
        result = test.result
        venture = Venture(
            move.id,
            grade_of(result),
            about,
            test.attempt.trait,
            tuple(_ways(move, test.attempt)),
            surplus_of(result, len(test.faces)),
            () if result.failed else tuple(gather(EARNING, character, test)),
            tuple(dict.fromkeys(test.attempt.choices.get("foes", ()))),
            play.action,
        )
        play.then(unfold, character, venture, [venture.grade])
    wind_up(test)


def _declare(move: Move) -> None:
    def named(play: Playing, character: Own, about: Annotated[str, Label(move.subject)]) -> None:
        make(play, character, move, about)

    def plain(
        play: Playing, character: Own, about: Annotated[str, Label("About whom or what?")] = ""
    ) -> None:
        make(play, character, move, about)

    named.__doc__ = plain.__doc__ = f"{move.use}."
    action(move.rule, move.name, rule=move.rule)(named if move.subject else plain)


_ROLLED = [move for move in MOVES.values() if not move.own_action]
for _move in _ROLLED:
    _declare(_move)


@action("move.settle", "Settle a move without a roll", who="gm", rule=OVERRIDE)
def settle(
    play: Playing,
    character: Living,
    move: Annotated[Move, Pick(lambda _: _ROLLED), Label("Move")],
    outcome: Annotated[Grade, Label("Outcome")] = "full",
    about: Annotated[str, Label("About whom or what?")] = "",
) -> None:
    """You name the outcome, and its points, choices and costs follow."""
    play.tell(
        f"{character.name}: {move.name} is a {OUTCOMES[outcome]}, by the GM's word.", OVERRIDE
    )
    usual = tuple(next(iter(each.ways)) for each in move.circumstances.values())
    trait = traits_for(play.state, character, move)[0]
    play.then(unfold, character, Venture(move.id, outcome, about, trait, usual), [outcome])
