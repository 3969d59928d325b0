"""Arcana that lend life, or move it about."""

from oddtable.engine.fields import number
from oddtable.games.haunted_matter.arcana.abilities import Ability, Borne, Use, in_use, worn
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Happening, Looking
from oddtable.games.haunted_matter.fatigue import (
    add_fatigue,
    collapse_if_spent,
    come_round_if_able,
    make_room,
    refresh,
)
from oddtable.games.haunted_matter.harm import heal
from oddtable.games.haunted_matter.item_effects import DOFFED, DONNED, Handling
from oddtable.games.haunted_matter.magic.builder import Card
from oddtable.games.haunted_matter.moments import POOL, TIDYING, TURN_START, always, effect, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, World
from oddtable.games.haunted_matter.zones import distance

# By slug: the number that it raises by 1, what that is called, and the most that a sheet holds.
LOANS = {
    "mourning-helm": ("most_critical_dice", "room for {} critical dice", 10),
    "medallion-of-life": ("slots", "{} slots", 20),
}
HEALING_TOUCH = 3


def _settle_loans(character: Character) -> None:
    """Bring the sheet into line with what is worn, however that came or went."""
    for slug, (name, _, most) in LOANS.items():
        lent = character.lent.get(name, 0)
        own = getattr(character, name) - lent
        if (owed := int(bool(in_use(character, slug)) and own < most)) == lent:
            continue
        character.lent[name] = owed
        setattr(character, name, max(own + owed, 1 if name == "slots" else 0))
        if name == "slots" and character.hp:
            character.hp = max(character.hp + owed - lent, 1)
        character.fatigue = min(character.fatigue, character.slots)
        character.hp = min(character.hp, character.max_hp)
        character.critical_dice = min(character.critical_dice, character.most_critical_dice)


def _say_what_changed(now: Handling) -> None:
    name, words, _ = LOANS[now.item.kind.removeprefix("arcana.")]
    play, character, had_room = now.play, now.character, now.character.max_hp
    _settle_loans(character)
    play.tell(f"{character.name} now has {words.format(getattr(character, name))}.", now.item.kind)
    (collapse_if_spent if had_room else come_round_if_able)(play, character)
    make_room(play, character)


for _slug in LOANS:
    effect(f"arcana.{_slug}").on(DONNED)(_say_what_changed)
    effect(f"arcana.{_slug}").on(DOFFED)(_say_what_changed)


@needing(Need.ARCANA, "arcana.table/loans").on(TIDYING)
def _keep_the_books(now: Looking) -> None:
    for character in now.world.characters.values():
        _settle_loans(character)


worn("medallion-of-life").gives(
    POOL, Stat.DICE, 1, "the Medallion of Life", lambda a: a.trait == "endurance"
)


def _living(world: World) -> list[Character]:
    return [each for each in world.characters.values() if each.state != "dead"]


def _sheddable(character: Character) -> int:
    return max(character.fatigue - character.lasting_fatigue, 0)


def _can_transfer(now: Borne) -> object:
    party = _living(now.world)
    return len(party) > 1 and any(map(_sheddable, party))


transfer = Ability(
    "sphere-of-blackness", "Move fatigue", fatigue=1, critical_die=True, takes="action"
)


@transfer.button(when=_can_transfer)
def _transfer(use: Use) -> None:
    play, party = use.play, {each.id: each for each in _living(use.world)}
    labels = {id: f"{each.name} ({each.fatigue} fatigue)" for id, each in party.items()}
    card = Card(play.leaning("arcanum", use.character))
    tired = {id: labels[id] for id, each in party.items() if _sheddable(each)}
    giver = party[card.pick("from", "From", tired, max(tired, key=lambda id: party[id].fatigue))]
    others = {id: label for id, label in labels.items() if id != giver.id}
    taker = party[card.pick("to", "To", others, min(others, key=lambda id: party[id].fatigue))]
    most = max(min(_sheddable(giver), taker.max_hp), 1)
    safe = max(min(most, taker.max_hp - 1 - use.fatigue * (taker is use.character)), 1)
    card.put(number("amount", f"Fatigue from {giver.name} to {taker.name}", 1, most, safe))
    amount = use.ask(*card.fields)["amount"]
    if use.pay() and (amount := min(amount, taker.max_hp)):
        refresh(play, giver, amount, use.rule)
        play.tell(f"{taker.name} takes it on, and has {taker.fatigue + amount}.", use.rule)
        add_fatigue(play, taker, amount)


@always("arcana.totem-of-life/near", needs=Need.ARCANA).on(TURN_START)
def _bask(start: Happening) -> None:
    world, ally = start.world, start.character
    for bearer in _living(world):
        near = bearer is not ally and not distance(world, ally, bearer)
        if near and ally.hp < ally.max_hp and in_use(bearer, "totem-of-life"):
            heal(start.play, ally, 1, "arcana.totem-of-life")


def _within_touch(now: Borne) -> list[Character]:
    world, bearer = now.world, now.character
    hurt = (each for each in _living(world) if each is not bearer and each.hp < each.max_hp)
    return [each for each in hurt if not (world.fight and distance(world, bearer, each))]


touch = Ability("blood-sphere", "Heal by touch", fatigue=1, takes="action")
shatter = Ability(touch.slug, "Shatter it", "shatter", takes="action")


@touch.button(when=_within_touch)
def _touch(use: Use) -> None:
    ally = choose(use.play, "touch", use.character, "Heal whom?", _within_touch(use), use.rule)
    if use.pay():
        heal(use.play, ally, HEALING_TOUCH, use.rule)


@shatter.button(when=lambda now: any(each.hp < each.max_hp for each in _living(now.world)))
def _shatter(use: Use) -> None:
    play = use.play
    if not use.pay():
        return
    del use.character.items[use.item.id]
    use.tell(f"shatters {use.item.name}")
    for each in _living(use.world):
        if each.hp < each.max_hp:
            face = play.die("heal", each, f"{each.name} heals", 8)
            heal(play, each, face, use.rule)
            play.why(f"{face} on a d8")
