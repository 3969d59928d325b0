"""New characters and hirelings. The book has no rules for the first, so these follow Cairn."""

from typing import Annotated, Literal

from oddtable.engine.audience import GM
from oddtable.engine.fields import options
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Plain
from oddtable.errors import NotYours
from oddtable.games.action_points.body import settle
from oddtable.games.action_points.grimoires import AnySpell, give_grimoire
from oddtable.games.action_points.picks import Actor, action, stage
from oddtable.games.action_points.tables import BACKGROUNDS, GEAR, LIVES, SPELLS, Background
from oddtable.games.action_points.turns import join
from oddtable.games.action_points.world import ATTRIBUTES, SHORT, Creature, Playing, World
from oddtable.games.cairn_family.kit import stow

CREATION, BY_ROLE = "creation.character", "hireling.create"
Origin = Annotated[Background, Pick(lambda _: BACKGROUNDS.values()), Label("Background")]
Name = Annotated[str, Label("Name", hint="Leave it empty for a random one")]
Role = Literal["porter", "torchbearer", "guide", "healer", "bodyguard"]
ROLE_GEAR = {
    "porter": ("cudgel", "rope"),
    "torchbearer": ("dagger", "torch"),
    "guide": ("sling", "compass"),
    "healer": ("staff", "bandages"),
    "bodyguard": ("spear", "shield"),
}


def set_score(who: Creature, number: str, value: int) -> None:
    setattr(who, number, value)
    setattr(who, f"max_{number}", value)


def equip(play: Playing, who: Creature, gear: tuple[str, ...]) -> None:
    for id in gear:
        stow(play, who, GEAR[id].item)


def _newcomer(play: Playing, name: str, past: str, gear: tuple[str, ...], rule: str) -> Creature:
    """The sheet comes first and its numbers after, so that its player can roll real dice."""
    whim = play.whim("life")
    taken = {each.name for each in play.state.characters.values()}
    who = Creature(
        id=play.new_id("character"),
        name=name or whim.choice([n for n in LIVES.names if n not in taken] or LIVES.names),
        holder=None if play.viewer.gm else play.viewer.seat,
        background=past,
        notes=f"{whim.choice(LIVES.looks)}. {whim.choice(LIVES.habits)}.",
    )
    play.state.characters[who.id] = who
    equip(play, who, gear)
    play.then(roll_up, who, rule)
    return who


@stage("character.roll")
def roll_up(play: Playing, creature: Actor, rule: str) -> None:
    who = creature

    def roll(what: str, count: int, sides: int = 6) -> int:
        return sum(play.roll(what, who, f"{who.name} rolls {what}", Plain(count, sides)).result)

    for attribute in ATTRIBUTES:
        set_score(who, attribute, roll(SHORT[attribute], 3))
    set_score(who, "hp", roll("HP", 1))
    if rule != BY_ROLE:
        who.coins, who.age = roll("gold", 3), roll("age", 2, 20) + 10
    scores = ", ".join(f"{SHORT[each]} {who.score(each)}" for each in (*ATTRIBUTES, "hp"))
    play.tell(f"{who.name}, {who.background.lower()}, joins: {scores}.", rule, "attribute.three")
    fallen = [c for c in play.state.characters.values() if c.is_pc and c.state == "dead"]
    if who.is_pc and any(each.holder == who.holder for each in fallen):
        play.tell(f"{who.name} takes the place of the fallen at once.", "death.replacement")
    settle(play, who)
    join(play, who)


@action("character.create", "Make a character", rule=CREATION)
def create(play: Playing, name: Name = "", *, background: Origin, spell: AnySpell) -> None:
    """Choose a past and a first spell. Your scores are rolled, and you may then swap two."""
    who = _newcomer(play, name, background.name, background.gear, CREATION)
    give_grimoire(play, who, [spell.id])
    play.then(swap, who)


@stage("character.swap")
def swap(play: Playing, creature: Actor) -> None:
    pairs = {f"{a}-{b}": (a, b) for i, a in enumerate(ATTRIBUTES) for b in ATTRIBUTES[i + 1 :]}
    labels = {id: f"Swap {SHORT[a]} and {SHORT[b]}" for id, (a, b) in pairs.items()}
    scores = ", ".join(f"{SHORT[each]} {creature.score(each)}" for each in ATTRIBUTES)
    among = options({"keep": "Keep them"} | labels)
    choice = play.choose("swap", creature, f"{creature.name}: {scores}", among)
    if choice in pairs:
        first, second = pairs[choice]
        one, other = creature.score(first), creature.score(second)
        set_score(creature, first, other)
        set_score(creature, second, one)
        text = f"{creature.name} now has {SHORT[first]} {other} and {SHORT[second]} {one}."
        play.tell(text, CREATION)


@action("character.random", "Random character", rule=CREATION)
def create_at_random(play: Playing) -> None:
    """Ready to play."""
    whim = play.whim("past")
    background = whim.choice(list(BACKGROUNDS.values()))
    who = _newcomer(play, "", background.name, background.gear, CREATION)
    give_grimoire(play, who, [whim.choice(list(SPELLS))])


@action("hireling.create", "Recruit a hireling", who="gm", rule="hireling.create")
def recruit(
    play: Playing,
    role: Role = "porter",
    name: Name = "",
    background: Annotated[Origin, Label("Or from a background")] | None = None,
) -> None:
    """Rolled like a character, but with no Grimoire, and no scars to come."""
    if background:
        who = _newcomer(play, name, background.name, background.gear, "hireling.from-background")
    else:
        who = _newcomer(play, name, role.capitalize(), ROLE_GEAR[role], BY_ROLE)
    who.role = "hireling"


def hirelings(world: World) -> list[Creature]:
    return [each for each in world.characters.values() if each.role == "hireling" and each.present]


def _characters(scope: Scope[World]) -> list[Creature]:
    return [c for c in scope.state.characters.values() if c.is_pc and scope.viewer.holds(c)]


Hireling = Annotated[Creature, Pick(lambda scope: hirelings(scope.state)), Label("Hireling")]
Patron = Annotated[Creature, Pick(_characters), Label("The player of")]


@action("hireling.assign", "Let a player run a hireling", who="gm", rule="hireling.control")
def assign(play: Playing, hireling: Hireling, character: Patron) -> None:
    """Its sheet goes to the phone that holds that character."""
    hireling.holder = character.holder
    play.tell(f"{character.name}'s player now runs {hireling.name}.", "hireling.control")


@action("hireling.promote", "Play on as a hireling", rule="death.replacement")
def promote(play: Playing, hireling: Hireling, character: Patron) -> None:
    """When a character has died, a hireling becomes its player's new one."""
    if hireling.holder not in (None, GM, character.holder) and not play.viewer.gm:
        raise NotYours(f"Someone else runs {hireling.name}.")
    if character.state != "dead":
        play.forbid(f"{character.name} is still alive.", "death.replacement")
    hireling.role, hireling.holder = "character", character.holder
    play.tell(f"{hireling.name} takes {character.name}'s place.", "death.replacement")
