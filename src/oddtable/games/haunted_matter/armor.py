"""Armor, its penalties, and shields."""

from collections.abc import Iterator

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier, total
from oddtable.engine.explanation import Line, signed, why
from oddtable.engine.fields import Field, flag, number
from oddtable.engine.questions import Ask, Preview
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Subject
from oddtable.games.haunted_matter.damage import Blow, Landing, blocked_line
from oddtable.games.haunted_matter.moments import (
    ARMOR,
    AVERTING,
    OFFERS,
    POOL,
    PROTECTION,
    always,
    gather,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import DamageType, spoken
from oddtable.games.haunted_matter.world import Body, Character, Creature, Foe, Item, Playing, World

MOST_PHYSICAL, MOST_MAGICAL = 6, 4
SHIELD_STOPS = {"small-shield": 4, "large-shield": 6}
SACRIFICE = "armor.shield-sacrifice"
SUFFERED = {
    "knock-down": "knocked down",
    "push": "pushed",
    "disarm": "disarmed",
    "blind": "blinded",
    "soar": "given the status soar",
    "grapple": "grappled",
}
# Whether a trait suffers the penalty unless someone says otherwise.
HAMPERED = {
    "agility": {
        **dict.fromkeys(("dexterity", "stealth", "sleight-of-hand"), True),
        **dict.fromkeys(("athletics", "arcana", "nature"), False),
    },
    "visibility": {"perception": True, "aim": True},
}


def whole_armor(world: World, creature: Creature) -> tuple[int, int]:
    """Physical and magical points, before any are spent. Dents take the physical first."""
    more = gather(PROTECTION, creature, Subject(world, creature))
    physical, magical = creature.scene.temporary_armor, 0
    if more:
        physical, magical = physical + total(more, Stat.ARMOR), total(more, Stat.MAGICAL_ARMOR)
    if isinstance(creature, (Foe, Body)):
        return max(physical + creature.armor, 0), magical
    assert isinstance(creature, Character)
    for item in creature.items.values():
        if item.equipped and (item.armor or item.magical_armor):
            physical += max(item.armor - item.dents, 0)
            magical += max(item.magical_armor - max(item.dents - item.armor, 0), 0)
    return min(max(physical, 0), MOST_PHYSICAL), min(magical, MOST_MAGICAL)


def armor_left(world: World, creature: Creature) -> tuple[int, int]:
    physical, magical = whole_armor(world, creature)
    scene = creature.scene
    return max(physical - scene.armor_spent, 0), max(magical - scene.magical_spent, 0)


def _denials(world: World, creature: Creature) -> list[Modifier]:
    return gather(ARMOR, creature, Subject(world, creature))


def usable_armor(world: World, creature: Creature, deals: DamageType) -> int:
    physical, magical = armor_left(world, creature)
    if not (physical or magical) or _denials(world, creature):
        return 0
    return magical + (0 if deals == "mental" else physical)


def shield_of(world: World, character: Character) -> Item | None:
    """A shield that could be sacrificed. Whoever is denied their armor is denied this too."""
    if not character.standing or _denials(world, character):
        return None
    return next((item for item in character.equipped if item.is_shield and not item.arcana), None)


def armor_lines(world: World, creature: Creature, blow: Blow, landing: Landing) -> Iterator[Line]:
    to = creature.numbers_audience
    if blow.dice and any(armor_left(world, creature)):
        for each in _denials(world, creature):
            yield why(f"No armor: {each.label}", each.rule, to=to)
        if blow.deals == "mental":
            yield why(
                "Only magical armor stops mental harm", "damage.types", "armor.magical", to=to
            )
    if landing.spent:
        yield blocked_line(landing, "armor.block", to)


def defend(play: Playing, creature: Creature, blow: Blow) -> Landing:
    """Spend armor, and perhaps a shield. A player is asked only where there is a real choice."""
    landing = blow.against(usable_armor(play.state, creature, blow.deals))
    shield, sacrificed = None, False
    if isinstance(creature, Character) and creature.standing:
        felling = landing.amount >= creature.hp + creature.scene.temporary_hp and landing.amount > 0
        if (felling or creature.careful) and blow.dice and blow.deals != "mental":
            shield = shield_of(play.state, creature)
        if (shield and felling) or (creature.careful and (shield or landing.spent)):
            landing, sacrificed = _ask_defence(play, creature, blow, landing.spent, shield)
    if play.heard:
        play.explain(armor_lines(play.state, creature, blow, landing))
    if landing.spent:
        _spend(play, creature, landing.spent, blow.deals)
    if shield and sacrificed:
        assert isinstance(creature, Character)
        landing = _behind(shield, landing)
        play.explain([sacrifice(creature, shield, f" to stop {SHIELD_STOPS[shield.wear]} damage")])
    return landing


def _behind(shield: Item, landing: Landing) -> Landing:
    amount = max(landing.amount - SHIELD_STOPS[shield.wear], 0)
    return Landing(amount, landing.spent, landing.stopped, landing.dice_through if amount else 0)


def _ask_defence(
    play: Playing, character: Character, blow: Blow, points: int, shield: Item | None
) -> tuple[Landing, bool]:
    spend = number("armor", "Armor points to spend", 0, points, points, rule="armor.block")
    fields = [spend] if points else []
    if shield:
        label = f"Sacrifice {shield.name} to stop {SHIELD_STOPS[shield.wear]}"
        fields.append(flag("shield", label, rule=SACRIFICE))

    def preview(choices: dict[str, int]) -> Preview:
        landing = blow.against(choices.get("armor", 0))
        taken = (_behind(shield, landing) if shield and choices["shield"] else landing).amount
        return Preview((why(f"{character.name} would take {taken}, and has {character.hp} HP"),))

    title = f"{sum(blow.dice)} damage is coming at {character.name}"
    choices = play.ask(Ask("defence", character, title, tuple(fields), "armor.block", preview))
    return blow.against(choices.get("armor", 0)), bool(choices.get("shield"))


def _spend(play: Playing, creature: Creature, points: int, deals: DamageType) -> None:
    physical = 0 if deals == "mental" else min(points, armor_left(play.state, creature)[0])
    creature.scene.armor_spent += physical
    creature.scene.magical_spent += points - physical
    if points > physical:
        play.why(f"{points - physical} of it magical", "armor.magical")
    if play.heard and isinstance(creature, Character):
        worn = [f"armor.{item.wear}" for item in creature.equipped if item.wear != "none"]
        play.why(f"{sum(armor_left(play.state, creature))} armor left", *worn)
        for each in gather(PROTECTION, creature, Subject(play.state, creature)):
            play.why(f"{signed(each.amount)} {each.stat}: {each.label}", each.rule)


def lose_cover(character: Character, shield: Item) -> None:
    """The points that the shield gave go with it, spent ones first."""
    points = max(shield.armor - shield.dents, 0)
    character.scene.armor_spent = max(character.scene.armor_spent - points, 0)
    character.scene.stances.pop("armor.shield-wall", None)


def sacrifice(character: Character, shield: Item, purpose: str) -> Line:
    lose_cover(character, shield)
    del character.items[shield.id]
    character.scene.weak_grip = True
    return Line(f"{character.name} sacrifices {shield.name}{purpose}.", (SACRIFICE,))


def suffered(coming: Affliction) -> str:
    """What its victim is about to be."""
    return SUFFERED.get(coming.what, spoken(coming.what))


@always(SACRIFICE).on(AVERTING)
def _offer_shield(coming: Affliction) -> Iterator[Line]:
    victim = coming.victim
    assert isinstance(victim, Character)
    if coming.maneuver and "armor.shield-wall" in victim.scene.stances:
        yield Line(f"{victim.name} stands firm behind the shield.", ("armor.shield-wall",))
    shield = shield_of(coming.world, victim)
    down_already = coming.what in ("prone", "knock-down") and "prone" in victim.conditions
    if shield and isinstance(coming.by, Foe) and not down_already:
        threat = suffered(coming)
        title = f"{victim.name} is about to be {threat}. Sacrifice {shield.name} instead?"
        if coming.play.confirm("shield", victim, title, SACRIFICE, default=False):
            yield sacrifice(victim, shield, f", and is not {threat}")


_penalty = always("armor.penalty", needs=Need.BULK)


def penalty_of(character: Character, kind: str) -> int:
    return sum([getattr(item, kind) for item in character.items.values() if item.equipped])


def _penalties(attempt: Attempt) -> list[tuple[str, int, bool]]:
    found = []
    for kind, traits in HAMPERED.items():
        if attempt.trait in traits and (points := penalty_of(attempt.character, kind)):
            found.append((kind, points, traits[attempt.trait]))
    return found


@_penalty.on(OFFERS)
def _offer_penalty(attempt: Attempt) -> Iterator[Field]:
    for kind, points, usual in _penalties(attempt):
        label = f"Armor hampers this ({kind} −{points})"
        yield flag(kind, label, usual, rule=_penalty.rule, owner=GM if usual else "", rare=usual)


@_penalty.on(POOL)
def _apply_penalty(attempt: Attempt) -> Iterator[Modifier]:
    for kind, points, usual in _penalties(attempt):
        if attempt.choices.get(kind, usual):
            yield _penalty.modifier(Stat.PENALTY, points, f"armor's {kind} penalty")
