"""Working exotic materials into items, and choosing which upgrades are active."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, NamedTuple

from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import Field, Option, one_of
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput, Breach, NotNow
from oddtable.games.haunted_matter.contexts import Looking, Standing, Using
from oddtable.games.haunted_matter.inventory import give
from oddtable.games.haunted_matter.item_effects import of_kind
from oddtable.games.haunted_matter.moments import SECTIONS, TIDYING, USING, always, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import AT_PEACE, Carried, Living, Own, action
from oddtable.games.haunted_matter.records.upgrades import Upgrade
from oddtable.games.haunted_matter.tables import GEAR, POWERS, RULES, weapon_of
from oddtable.games.haunted_matter.words import ConditionName, saying, titled
from oddtable.games.haunted_matter.world import Character, Item, Playing, World

APPLY, ACTIVE, CUSTOM = "upgrade.apply", "upgrade.active-limit", "exotic.general"
ON_AN_ITEM, USUALLY_ACTIVE = 2, 4
MATERIALS = {CUSTOM, *(e.item.kind for e in GEAR.values() if e.group == "Exotic materials")}
# In the order of the d12 that picks one.
INFLICTABLE: tuple[ConditionName, ...] = (
    "blinded", "deafened", "bleeding", "poisoned", "burning", "frightened", "charmed", "slowed",
    "entangled", "prone", "disarmed", "pushed",
)  # fmt: skip
BY_CHANCE = Option("roll", "Roll for it")


class Base(NamedTuple):
    """What a material can be worked into."""

    name: str
    fits: Callable[[Item], bool]


def _durable(item: Item) -> bool:
    stock = item.kind in MATERIALS or item.kind.startswith("loot.") or item.purpose == "treasure"
    return item.arcana or item.weapon != "none" or not (item.uses or stock)


ANYTHING = Base("an item that lasts", _durable)
WEAPON = Base("a weapon", lambda item: item.weapon != "none")
ARMOR = Base("armor, a helmet or a shield", lambda item: item.wear != "none")
ARMS = Base("a weapon or armor", lambda item: WEAPON.fits(item) or ARMOR.fits(item))
MELEE = Base("a melee weapon", lambda item: WEAPON.fits(item) and weapon_of(item).reach == "melee")
TWO_HANDED = Base("a two-handed weapon", lambda item: item.weapon == "two-handed")


class Limits(NamedTuple):
    base: Base = ANYTHING
    on_an_item: int = 1
    on_a_character: int | None = None


LIMITS = {
    "exotic.condition-on-5": Limits(WEAPON, on_an_item=2),
    "exotic.condition-on-4": Limits(WEAPON, on_an_item=2),
    "exotic.magical-armor": Limits(ARMOR, on_an_item=2),
    "exotic.damage": Limits(WEAPON),
    "exotic.damage-reduction": Limits(ARMOR),
    "exotic.fatigue-ward": Limits(ARMOR, on_an_item=2, on_a_character=2),
    "exotic.reach": Limits(TWO_HANDED),
    "exotic.penetration-ward": Limits(ARMS, on_a_character=1),
    "exotic.ability": Limits(on_an_item=2),
    "exotic.penetration": Limits(MELEE),
    "exotic.combat-advantage": Limits(on_an_item=2, on_a_character=2),
    CUSTOM: Limits(on_an_item=2),
}


def limits_of(kind: str) -> Limits:
    return LIMITS.get(kind, Limits())


def exotics_of(character: Character) -> list[Item]:
    return [item for item in character.items.values() if item.kind in MATERIALS]


def upgrades_of(character: Character) -> list[tuple[Item, Upgrade]]:
    return [(item, each) for item in character.items.values() for each in item.upgrades]


def most_active(character: Character) -> int:
    return USUALLY_ACTIVE + character.growth.more_upgrades


def described(upgrade: Upgrade) -> str:
    if upgrade.kind == CUSTOM:
        return upgrade.detail
    detail = (
        listed([POWERS[id].name for id in upgrade.grants]) if upgrade.grants else upgrade.detail
    )
    name = RULES[upgrade.kind].title.removeprefix("Upgrade: ")
    return f"{name} ({detail})" if detail else name


def breaches(character: Character, item: Item, material: Item) -> list[Breach]:
    """Why this material may not go into this item. Ask before anything is paid or rolled."""
    kind, limits = material.kind, limits_of(material.kind)
    found = []
    if len(item.upgrades) >= ON_AN_ITEM:
        found.append(Breach(f"{item.name} has its {ON_AN_ITEM} upgrades already.", APPLY))
    elif sum(each.kind == kind for each in item.upgrades) >= limits.on_an_item:
        found.append(Breach(f"{item.name} has that upgrade already.", kind))
    if not limits.base.fits(item):
        found.append(Breach(f"{material.name} goes only into {limits.base.name}.", kind))
    most = limits.on_a_character
    if most and sum(each.kind == kind for _, each in upgrades_of(character)) >= most:
        found.append(Breach(f"Nobody has more than {count(most, 'such upgrade')}.", kind))
    return found


def upgrade(play: Playing, character: Character, item: Item, material: Item, rule: str) -> None:
    """Use up the exotic material. The caller sees to the ordinary one, and to any other price."""
    if material.kind not in MATERIALS or material is item:
        raise BadInput(f"{material.name} is no exotic material that can go into {item.name}.")
    play.forbid_all(breaches(character, item, material))
    made = _shape(play, character, item, material)
    character.items.pop(material.id, None)
    item.upgrades.append(made)
    # Only what is worn lends its powers.
    item.equipped |= bool(made.grants) and not ARMS.fits(item)
    text = f"{character.name}'s {item.name} is upgraded{saying(described(made))}"
    play.tell(text, *dict.fromkeys((APPLY, material.kind, rule)))
    if made.looks:
        play.tell(f"How it looks now{saying(made.looks)}", ACTIVE)
    if sum(each.active for _, each in upgrades_of(character)) > most_active(character):
        _pick_active(play, character)


def _shape(play: Playing, character: Character, item: Item, material: Item) -> Upgrade:
    kind, key = material.kind, f"upgrade/{material.id}"
    among: list[Option] = []
    if kind.startswith("exotic.condition"):
        among = [Option(name, titled(name)) for name in INFLICTABLE]
    elif kind == "exotic.ability":
        among = [Option(e.id, e.name, group=e.group) for e in POWERS.values()]
        among = [each for each in among if not character.has(each.id)] or among
    fields = (
        [
            one_of(
                "which",
                "Its power" if kind == "exotic.ability" else "Its condition",
                [BY_CHANCE, *among],
            )
        ]
        if among
        else []
    )
    fields.append(Field("looks", "What does it look like now?", "text", ""))
    answers = play.ask(Ask(key, character, f"Upgrading {item.name}", tuple(fields), kind))
    made, which = Upgrade(kind, looks=answers["looks"]), answers.get("which", "")
    if kind == "exotic.ability":
        made.grants = [play.whim(key).choice(among).id if which == BY_CHANCE.id else which]
    elif which == BY_CHANCE.id:
        made.detail = among[play.die(f"{key}/die", character, "Which condition?", 12) - 1].id
    else:
        made.detail = which or material.detail
    return made


def _pick_active(play: Playing, character: Character) -> None:
    held, most = upgrades_of(character), most_active(character)
    among = tuple(
        Option(str(at), f"{item.name}: {described(each)}") for at, (item, each) in enumerate(held)
    )
    now = [str(at) for at, (_, each) in enumerate(held) if each.active][-most:]
    field = Field("active", "Active", "many", now, options=among)
    title = f"Which of {character.name}'s upgrades are active? {most} at most"
    chosen = play.ask(Ask("active-upgrades", character, title, (field,), ACTIVE))["active"]
    if len(set(chosen)) > most:
        raise BadInput(f"No more than {most} upgrades can be active.")
    for at, (_, each) in enumerate(held):
        each.active = str(at) in chosen
    idle = [each.label for each in among if each.id not in chosen]
    play.tell(f"{character.name}'s idle upgrades{saying('; '.join(idle) or 'none')}", ACTIVE)


@action("upgrade.activate", "Choose active upgrades", when=AT_PEACE, rule=ACTIVE)
def activate(play: Playing, character: Own) -> None:
    """Four work at a time, and one more for each slot that you have bought."""
    if not upgrades_of(character):
        raise NotNow(f"{character.name} has no upgraded item.")
    _pick_active(play, character)


def _exotics(scope: Scope[World]) -> Iterable[Item]:
    character = scope.chosen.get("character")
    return exotics_of(character) if character else ()


Exotic = Annotated[Item, Pick(_exotics), Label("Exotic material")]


@action("upgrade.grant", "Upgrade an item as a favor", who="gm", when=AT_PEACE, rule=APPLY)
def grant(play: Playing, character: Own, item: Carried, material: Exotic) -> None:
    """With no market and no roll. It takes the exotic material and an ordinary one."""
    ordinary = of_kind(character, GEAR["material"].item.kind)
    if not ordinary:
        play.forbid(f"{character.name} has no ordinary material.", APPLY)
    upgrade(play, character, item, material, APPLY)
    if ordinary and ordinary is not item:
        del character.items[ordinary.id]


@action("exotic.invent", "Invent an exotic material", who="gm", rule=CUSTOM)
def invent(
    play: Playing,
    character: Living,
    name: Annotated[str, Label("Name", hint="Such as hydra scales")],
    does: Annotated[str, Label("What its upgrade does")],
) -> None:
    """Its upgrade counts towards the limits and shows on the sheet. You apply its effect."""
    if not (name and does):
        raise BadInput("The material needs a name and an effect.")
    play.tell(f"{character.name} gains {name}, an exotic material{saying(does)}", CUSTOM)
    give(play, character, Item(name, size="small", kind=CUSTOM, detail=does))


def _not_like_that(using: Using) -> None:
    raise NotNow(f"{using.item.name} must be worked into an item, at a market or by crafting.")


for _kind in MATERIALS:
    effect(_kind).on(USING)(_not_like_that)


@always(ACTIVE, needs=Need.UPGRADES).on(TIDYING)
def _keep_to_the_limit(now: Looking) -> None:
    """An upgraded item may have changed hands. Its new owner can choose otherwise."""
    for character in now.world.characters.values():
        active = [each for _, each in upgrades_of(character) if each.active]
        for each in active[most_active(character) :]:
            each.active = False


@always(ACTIVE).on(SECTIONS)
def _panel(now: Standing) -> Iterator[Panel]:
    if not (held := upgrades_of(now.character)):
        return
    active, most = sum(each.active for _, each in held), most_active(now.character)
    rows = [
        Row(f"{item.name}: {described(each)}", each.looks if each.active else "Idle", each.kind)
        for item, each in held
    ]
    panel = Panel("upgrades", "Upgrades", ACTIVE, f"{active} of {most} active", rows=rows)
    panel.folded = active >= min(len(held), most)
    if active < len(held) and not now.world.fight:
        panel.offers = [now.offer("Choose active upgrades", "upgrade.activate")]
    yield panel
