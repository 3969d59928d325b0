"""Tactical items that are worn, carried or used on the spot."""

from collections.abc import Iterator

from oddtable.engine.audience import GM
from oddtable.engine.effects import Effect, Modifier
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, Option, one_of, options
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Expiry, Looking, Rolled, Using
from oddtable.games.haunted_matter.darkness import darkvision
from oddtable.games.haunted_matter.fatigue import (
    CARRYING,
    MORE_SLOTS,
    add_fatigue,
    make_room,
    refresh,
    tire,
)
from oddtable.games.haunted_matter.inventory import use_up
from oddtable.games.haunted_matter.item_effects import of_kind, set_equipped, while_carried
from oddtable.games.haunted_matter.lasting import begin, for_hours
from oddtable.games.haunted_matter.moments import (
    EXPIRED,
    OFFERS,
    POOL,
    ROLLED,
    TIDYING,
    effect,
    needing,
)
from oddtable.games.haunted_matter.moves.moments import EARNING, QUESTIONS
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.powers.combat.using import for_turns
from oddtable.games.haunted_matter.scenes.search import go_on
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.things.asking import ask_words
from oddtable.games.haunted_matter.things.gadgets import expose_traps, on_use
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character
from oddtable.games.haunted_matter.zones import steps_between

RUSH_TURNS, RUSH_PRICE = 3, 2
FRAME_SLOTS = 8

_rush = effect("tactical.adrenaline-shot/rush")


@on_use(_rush.rule)
def _inject(using: Using) -> None:
    user = using.character
    rush = for_turns(user, _rush.id, "Adrenaline", RUSH_TURNS)
    rush.amount = max(user.fatigue - user.lasting_fatigue, 0)
    user.lasting.append(rush)  # a second shot must not wipe out the debt of the first
    refresh(using.play, user, rush.amount, _rush.rule)


@_rush.on(EXPIRED)
def _crash(expiry: Expiry) -> None:
    play, user, debt = expiry.play, expiry.holder, expiry.lasting.amount
    if isinstance(user, Character) and user.state != "dead":
        if debt:
            play.tell(f"{user.name}'s {debt} fatigue comes back.", _rush.rule)
            add_fatigue(play, user, debt)
        tire(play, user, RUSH_PRICE, "as the adrenaline wears off", _rush.rule)


def _worn_for_a_day(worn: Effect, text: str) -> None:
    @on_use(worn.rule)
    def _put_on(using: Using) -> None:
        begin(using.character, for_hours(using.play, worn.id, using.item.name))
        using.play.tell(f"For 24 hours, {using.character.name} {text}.", worn.rule)


_frame, _goggles = effect("tactical.backpack-frame/on"), effect("tactical.cluster-goggles/on")
_worn_for_a_day(_frame, f"can carry {FRAME_SLOTS} more slots")
_frame.gives(CARRYING, MORE_SLOTS, FRAME_SLOTS, "a backpack frame")
_worn_for_a_day(_goggles, "sees in the dark")
darkvision(_goggles)


@_frame.on(EXPIRED)
def _frame_breaks(expiry: Expiry) -> None:
    if isinstance(expiry.holder, Character):
        make_room(expiry.play, expiry.holder)


_box = needing(Need.WARES, "tactical.indestructible-box/shut")


@on_use(_box.rule)
def _box_up(using: Using) -> None:
    play, user = using.play, using.character
    things = [each for each in user.items.values() if each.id != using.item.id]
    item = choose(play, "what", user, "What goes in the box?", things, _box.rule)
    set_equipped(play, user, item, False)
    shut = for_hours(play, _box.id, f"Boxed: {item.name}")
    shut.detail = item.id
    begin(user, shut)
    play.tell(f"Nothing can harm {item.name} for 24 hours, unless it is taken out.", _box.rule)


@_box.on(TIDYING)
def _taken_out(now: Looking) -> None:
    for character in now.world.characters.values():
        for shut in [each for each in character.lasting if each.effect == _box.id]:
            if shut.detail not in character.items or character.items[shut.detail].equipped:
                character.lasting.remove(shut)


KIT, DISCOVERY, KIT_GIVES = "tactical.investigation-kit", "move.discover-reality", 2
_kit = while_carried(KIT)
_kit.gives(POOL, Stat.DICE, KIT_GIVES, "an investigation kit", lambda a: _kit_for(a) == "dice")


def _kit_for(attempt: Attempt) -> str:
    return str(attempt.choices.get("investigation-kit", ""))


def _spend_kit(rolled: Rolled) -> None:
    if kit := of_kind(rolled.character, KIT):
        use_up(rolled.play, rolled.character, kit, KIT)


@on_use(KIT)
def _not_by_itself(using: Using) -> None:
    raise NotNow("Choose the kit on the card of an investigation test, or of I Discover Reality.")


@_kit.on(OFFERS)
def _offer_kit(attempt: Attempt) -> Iterator[Field]:
    ways = {"dice": f"+{KIT_GIVES} dice"} if attempt.trait == "investigation" else {}
    if attempt.purpose == DISCOVERY:
        ways["questions"] = f"{KIT_GIVES} more questions"
    if ways:
        among = options({"no": "No", **ways})
        yield one_of("investigation-kit", "Use up the investigation kit", among, rule=KIT)


@_kit.on(ROLLED)
def _kit_used(rolled: Rolled) -> None:
    if _kit_for(rolled.attempt) == "dice":
        _spend_kit(rolled)


@_kit.on(EARNING)
def _more_questions(rolled: Rolled) -> Iterator[Modifier]:
    if _kit_for(rolled.attempt) == "questions":
        _spend_kit(rolled)
        yield _kit.modifier(QUESTIONS, KIT_GIVES, "an investigation kit")


CIPHER = "tactical.cipher-box"
SEALED = f"{CIPHER}/sealed"


@on_use(CIPHER)
def _seal(using: Using) -> None:
    play, user, box = using.play, using.character, using.item
    fields = (
        Field("letter", "The letter", "prose", ""),
        Field("password", "Password", "text", "", required=True),
    )
    written = play.ask(Ask("letter", user, "What goes in the cipher box?", fields, CIPHER))
    password = _plainly(written["password"])
    box.name, box.kind, box.detail = "Sealed cipher box", SEALED, f"{password}\n{written['letter']}"
    using.spends = False
    play.tell(f"{user.name} seals a letter in the box.", CIPHER)
    play.tell(f"Its password{saying(password)}", CIPHER, to=user.holder or GM)


def _plainly(password: str) -> str:
    return " ".join(password.casefold().split())


@on_use(SEALED)
def _guess(using: Using) -> None:
    play, user = using.play, using.character
    password, _, letter = using.item.detail.partition("\n")
    field = Field("password", "Password", "text", "")
    guess = play.ask(Ask("guess", user, "Opening the cipher box", (field,), CIPHER))["password"]
    using.spends = _plainly(guess) == password
    play.tell("The box opens." if using.spends else "The box stays shut.", CIPHER)
    if using.spends:
        play.tell(f"{user.name} reads the letter{saying(letter)}", CIPHER, to=user.holder or GM)


DETECTOR, DECONFIGURATOR = "tactical.vibration-detector", "tactical.deconfigurator"


@on_use(DETECTOR)
def _sound_the_room(using: Using) -> None:
    title = f"What else does {using.character.name}'s vibration detector sense?"
    label = "Hidden passages, and traps that the table does not know of"
    more = ask_words(using.play, None, title, label, DETECTOR)
    found = [each for each in (*expose_traps(using.world), more) if each] or ["nothing"]
    using.play.tell(f"The detector senses{saying(listed(found))}", DETECTOR)


@on_use(DECONFIGURATOR)
def _disarm(using: Using) -> None:
    play, world, user, search = using.play, using.world, using.character, using.world.scenes.search
    known = (each for each in world.zones.values() if each.trap and each.trap_found)
    zones = {e.id: e for e in known if not world.fight or steps_between(world, user.zone, e.id) < 2}
    # Every object is listed, since which of them are trapped is a secret.
    things = (
        {id: e for id, e in search.objects.items() if e.state == "unsearched"} if search else {}
    )
    among = [Option(id, f"The trap in {each.name}") for id, each in zones.items()]
    among += [Option(id, each.name) for id, each in things.items()]
    among.append(Option("other", "Another trap"))
    chosen = play.choose("trap", user, "What is disarmed?", among, DECONFIGURATOR)
    if zone := zones.get(chosen):
        play.tell(f"The trap in {zone.name} is disarmed{saying(zone.trap)}", DECONFIGURATOR)
        zone.trap, zone.trap_found = "", False
    elif not (search and (thing := things.get(chosen))):
        play.tell("The trap is disarmed, with no roll.", DECONFIGURATOR)
    elif not thing.trapped:
        play.tell(f"{thing.name} has no trap to disarm.", DECONFIGURATOR)
    else:
        play.tell(f"{thing.name}: its trap is disarmed, and it lies open.", DECONFIGURATOR)
        thing.trapped, thing.sprung, thing.guarded, thing.tests = False, False, False, []
        if search.at == thing.id:
            go_on(play, search, world.characters[search.searcher])
