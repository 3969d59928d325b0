"""Wonders of Jaruga that heal or change a body, most of them at a price."""

from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, Option
from oddtable.engine.questions import Ask, Plain
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter.afflictions import CLINGING, curable, land_status
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Expiry, Looking, Using
from oddtable.games.haunted_matter.fatigue import refresh
from oddtable.games.haunted_matter.growth.traits import lose_trait_die
from oddtable.games.haunted_matter.harm import heal
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.madness import madden
from oddtable.games.haunted_matter.moments import EXPIRED, TIDYING, effect, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.scars import mark
from oddtable.games.haunted_matter.things.gadgets import companions, on_use
from oddtable.games.haunted_matter.things.remedies import curable_in, cure_one
from oddtable.games.haunted_matter.words import STATUSES, Status, spoken, titled
from oddtable.games.haunted_matter.world import Character, Creature, Lasting

NEEDLE_LIFTS, HEART_GIVES = 3, 2
WOUNDS: tuple[Status, ...] = ("wounded", "cut-open")


@on_use("wonder.tears-of-the-waterers")
def _swallow_tear(using: Using) -> None:
    play, user, rule = using.play, using.character, using.item.kind
    able = [each for each in companions(using) if each.state != "dying"]
    who = choose(play, "who", user, "Who takes the tear?", able, rule)
    faces = play.roll("tear", user, "The tear's healing", Plain(2, 6)).faces
    if who.fatigue:
        refresh(play, who, 1, rule)
    heal(play, who, sum(faces), rule)
    play.why(f"Rolled {faces[0]} and {faces[1]}", rule)


_numbed = effect("wonder.crystal-cactus-needle/numbed")


@on_use(_numbed.rule)
def _prick_with_needle(using: Using) -> None:
    play, user, rule = using.play, using.character, _numbed.rule
    ills = curable(using.world, user)
    groups = [[each for each in group if each in ills] for group in STATUSES.values()]
    chosen = max(groups, key=len)[:NEEDLE_LIFTS]
    held = [each for group in groups for each in group]
    if not held:
        raise NotNow(f"{user.name} has no status that the needle can numb.")
    if chosen != held:
        among = tuple(Option(each, titled(each)) for each in held)
        field = Field("statuses", "Statuses", "many", chosen, options=among)
        title = f"Numb up to {NEEDLE_LIFTS} statuses, all physical or all mental"
        picked = play.ask(Ask("statuses", user, title, (field,), rule))["statuses"]
        chosen = [each for each in held if each in picked]
        if not (0 < len(chosen) <= NEEDLE_LIFTS and any({*chosen} <= {*each} for each in groups)):
            raise BadInput(f"Pick 1 to {NEEDLE_LIFTS} statuses, all physical or all mental.")
    user.statuses = [each for each in user.statuses if each not in chosen]
    user.lasting.append(Lasting(_numbed.id, "Numbed", detail=" ".join(chosen)))
    names = listed([spoken(each) for each in chosen])
    play.tell(f"Until the scene ends, {user.name} is not {names}.", rule)


@_numbed.on(EXPIRED)
def _feeling_returns(expiry: Expiry) -> None:
    if isinstance(user := expiry.holder, Character):
        back = _named_in(expiry.lasting)
        user.statuses += [each for each in back if each not in user.statuses]
        names = listed([spoken(each) for each in back])
        expiry.play.tell(f"{user.name} is {names} again, and worse.", _numbed.rule)
        expiry.play.then(land_status, user, "physical")


def _named_in(lasting: Lasting) -> list[Status]:
    return [each for group in STATUSES.values() for each in group if each in lasting.detail.split()]


@on_use("wonder.bloody-lilies")
def _lay_on_lilies(using: Using) -> None:
    play, user, rule = using.play, using.character, using.item.kind
    hurt = [each for each in companions(using) if curable_in(using.world, each, WOUNDS)]
    who = choose(play, "who", user, "Who is wounded or cut open?", hurt, rule)
    cure_one(play, who, curable_in(using.world, who, WOUNDS), rule)
    mark(play, who, play.die("scar", who, f"{who.name}'s scar"))


@on_use("wonder.symbiotic-fungus")
def _graft(using: Using) -> None:
    play, user, rule = using.play, using.character, using.item.kind
    who = choose(play, "who", user, "Who has lost a limb?", companions(using), rule)
    play.tell(f"The fungus grows into a new limb for {who.name}.", rule)
    if lose_trait_die(play, who, "endurance", rule):
        who.growth.lost_dice.remove("endurance")  # nothing gives this one back
    else:
        madden(play, who, rule, "there is too little for it to feed on")


_haunted = needing(Need.WARES, "wonder.transparent-beast-heart/eaten")


@on_use(_haunted.rule)
def _eat_heart(using: Using) -> None:
    play, user, before = using.play, using.character, list(using.character.statuses)
    user.development += HEART_GIVES
    play.tell(f"{user.name} gains {HEART_GIVES} development points.", _haunted.rule)
    land_status(play, user, "mental")
    for status in (each for each in user.statuses if each not in before):
        name = f"{titled(status)} all session"
        begin(user, Lasting(_haunted.id, name, "session", detail=status))
        play.tell("Nothing removes it before the session ends.", _haunted.rule)


def _locks(creature: Creature) -> list[Lasting]:
    return [each for each in creature.lasting if each.effect == _haunted.id]


_haunted.on(CLINGING)(lambda now: [e for lock in _locks(now.creature) for e in _named_in(lock)])


@_haunted.on(TIDYING)
def _lifted_by_the_gm(now: Looking) -> None:
    for character in now.world.characters.values():
        for lock in _locks(character):
            if lock.detail not in character.statuses:
                character.lasting.remove(lock)
