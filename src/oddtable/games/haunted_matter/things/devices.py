"""Devices, and the energy orbs that drive them."""

from collections.abc import Callable, Iterator

from oddtable.engine.explanation import Line
from oddtable.engine.fields import options
from oddtable.games.haunted_matter.afflictions import curable
from oddtable.games.haunted_matter.battlefield.heights import begin_flight
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Expiry, Passing, Rest, Using
from oddtable.games.haunted_matter.fatigue import refresh
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.inventory import use_up
from oddtable.games.haunted_matter.lasting import begin, end, end_all, for_hours, under
from oddtable.games.haunted_matter.moments import EXPIRED, POOL, RESTED, effect
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.rest import SHELTERING
from oddtable.games.haunted_matter.scars import CURABLE, SCARS, heal_scar
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.gadgets import companions, on_use, words_for
from oddtable.games.haunted_matter.things.remedies import cure_one
from oddtable.games.haunted_matter.things.tactical_charges import blast, fuse, light_fuse
from oddtable.games.haunted_matter.words import saying, titled
from oddtable.games.haunted_matter.world import Lasting, Playing

RULE = "tech.general"
EXOSKELETON_DICE = 5


def device(name: str) -> Callable[[Callable[[Using], None]], Callable[[Using], None]]:
    """Like `on_use`, but each use that goes ahead drains a charge of an orb."""

    def attach(use: Callable[[Using], None]) -> Callable[[Using], None]:
        @on_use(f"tech.{name}")
        def _run(using: Using) -> None:
            play, user, kind = using.play, using.character, GEAR["energy-orb"].item.kind
            orbs = [each for each in user.items.values() if each.kind == kind and each.uses]
            if not orbs:
                play.forbid(f"{user.name} has no energy orb to power {using.item.name}.", RULE)
            use(using)
            if orbs and using.spends:
                use_up(play, user, min(orbs, key=lambda orb: orb.uses), RULE)

        return use

    return attach


def gm_agrees(using: Using, question: str) -> bool:
    """If not, nothing is spent."""
    using.spends = using.play.confirm("agreed", None, question, using.item.kind)
    if not using.spends:
        using.play.tell(f"{using.item.name} will not work here.", using.item.kind)
    return using.spends


@device("mechanical-wings")
def _unfold_wings(using: Using) -> None:
    wings = Lasting(f"{using.item.kind}/on", "Mechanical flight")
    begin_flight(using.play, using.character, using.item.kind, wings)
    if not using.world.house_rules.flight:
        begin(using.character, wings)


_exoskeleton = effect("tech.exoskeleton/on").gives(
    POOL, Stat.LEVEL, EXOSKELETON_DICE, "an exoskeleton", lambda a: a.trait == "athletics"
)


@device("exoskeleton")
def _strap_in(using: Using) -> None:
    begin(using.character, Lasting(_exoskeleton.id, using.item.name))
    text = f"{using.character.name}'s athletics is {EXOSKELETON_DICE} until the scene ends."
    using.play.tell(text, _exoskeleton.rule)


_chamber = effect("tech.regeneration-chamber/inside")


@device("regeneration-chamber")
def _open_chamber(using: Using) -> None:
    play, rule = using.play, _chamber.rule
    who = choose(play, "who", using.character, "Who rests in the chamber?", companions(using), rule)
    begin(who, for_hours(play, _chamber.id, "In the regeneration chamber"))
    play.tell(f"{who.name} will spend the next rest in the chamber.", rule)


@_chamber.on(RESTED)
def _wake_renewed(rest: Rest) -> None:
    if inside := under(rest.character, _chamber.id):
        end(rest.play, rest.character, inside, quietly=True)
        refresh(rest.play, rest.character, rest.character.fatigue, _chamber.rule)
        if rest.character.statuses:
            rest.play.fork(regenerate, rest.character)


@stage("gadget.regenerate")
def regenerate(play: Playing, character: Own) -> None:
    if ills := curable(play.state, character):
        cure_one(play, character, ills, _chamber.rule)


@device("regenerator")
def _undo_scar(using: Using) -> None:
    play, user, rule = using.play, using.character, using.item.kind
    scarred = [each for each in companions(using) if set(each.scars) & set(CURABLE)]
    who = choose(play, "who", user, "Whose scar is healed?", scarred, rule)
    held = options({str(each): titled(SCARS[each]) for each in who.scars if each in CURABLE})
    scar = int(play.choose("scar", user, "Which scar?", held, rule))
    heal_scar(play, who, scar, "The regenerator", rule)


_shelter = effect("tech.collapsible-shelter/up")


@device("collapsible-shelter")
def _put_up_shelter(using: Using) -> None:
    if gm_agrees(using, "Does the collapsible shelter make this a safe place to rest?"):
        begin(using.character, for_hours(using.play, _shelter.id, "Shelter"))
        using.play.tell("The shelter is up: the next rest is warm, dry and safe.", _shelter.rule)
        for each in using.world.characters.values():
            each.discomfort = False


@_shelter.on(SHELTERING)
def _safe_inside(now: Passing) -> Iterator[Line]:
    if any(under(each, _shelter.id) for each in now.world.characters.values()):
        yield Line("In the shelter, the camp needs no survival roll.", (_shelter.rule,))


@_shelter.on(RESTED)
def _strike_camp(rest: Rest) -> None:
    end_all(rest.play, lambda _, each: each.effect == _shelter.id)


BOMB_TURNS = 3
_bomb = fuse("tech.bomb/armed", "The bomb goes off")
device("bomb")(lambda using: light_fuse(using, _bomb, BOMB_TURNS))


@_bomb.on(EXPIRED)
def _time_is_up(expiry: Expiry) -> None:
    expiry.play.then(detonate)


@stage("gadget.detonate")
def detonate(play: Playing) -> None:
    title = "The bomb goes off. Who has neither fled nor taken cover?"
    victims = blast(play, title, None, _bomb.rule, everyone_is_near=True)
    damage = play.die("bomb", None, "The bomb's damage", 20) if victims else 0
    wrecks = f"deals {damage} to all who are exposed" if victims else "can wreck a small building"
    play.tell(f"The bomb goes off, and {wrecks}.", _bomb.rule)
    for victim in victims:
        hazard(play, victim, damage, _bomb.rule)


_bell = fuse("tech.signal-bell/set", "The signal bell rings")


@device("signal-bell")
def _set_bell(using: Using) -> None:
    if trigger := words_for(using, "What sets it off? Leave this empty to ring it now"):
        begin(using.character, Lasting(_bell.id, "Signal bell", "ended", detail=trigger))
        using.play.tell(f"The bell waits for its signal{saying(trigger)}", _bell.rule)
    else:
        _ring(using)


def _ring(now: Passing) -> None:
    now.play.tell("The signal bell rings, and is heard for kilometers.", _bell.rule)


_bell.on(EXPIRED)(_ring)
