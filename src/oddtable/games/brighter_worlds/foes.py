"""Making foes in a hurry or from another game's numbers, and the family's bookkeeping."""

from typing import Annotated, Literal

from oddtable.engine.audience import GM
from oddtable.engine.common import declare_house_rules
from oddtable.engine.parameters import Label
from oddtable.engine.statblock import Attack, StatBlock
from oddtable.games.brighter_worlds.intake import INTAKE
from oddtable.games.brighter_worlds.inventory import settle
from oddtable.games.brighter_worlds.picks import ACTIONS, action
from oddtable.games.brighter_worlds.rolls import Die
from oddtable.games.brighter_worlds.tables import BESTIARY, GEAR
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature, HouseRules, Item, Playing
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.gear import declare_gear
from oddtable.games.cairn_family.kit import Kit
from oddtable.games.cairn_family.roster import Hidden, declare_clearing, declare_roster, enter

KIT = Kit(ACTIONS, Creature, Item, GEAR, BESTIARY, settle)
declare_gear(KIT)
declare_roster(KIT, INTAKE.line)
declare_clearing(KIT)
declare_house_rules(ACTIONS, HouseRules, KIT.settle_all)

Rank = Literal["weak", "average", "noteworthy", "strong", "legendary"]
DICE: dict[Rank, Die] = {
    "weak": "d4",
    "average": "d6",
    "noteworthy": "d8",
    "strong": "d10",
    "legendary": "d12",
}
GRIT = {"baseline": 3, "typical": 4, "hardy": 7, "serious": 10}


def _model(name: str, grit: int, dice: list[Die], attack: Item) -> Creature:
    model = Creature(name=name, grit=grit, max_grit=grit, items={"attack": attack})
    for attribute, die in zip(ATTRIBUTES, dice, strict=True):
        setattr(model, attribute, die)
        setattr(model, f"max_{attribute}", die)
    return model


@action("foe.add", "Add a quick foe", who="gm", rule="npc.default")
def add(
    play: Playing,
    threat: Annotated[Literal["baseline", "typical", "hardy", "serious"], Label("Threat")] = (
        "baseline"
    ),
    name: Annotated[str, Label("Name")] = "",
    strength: Annotated[Rank, Label("STR")] = "average",
    dexterity: Annotated[Rank, Label("DEX")] = "average",
    willpower: Annotated[Rank, Label("WIL")] = "average",
    hidden: Hidden = False,
) -> None:
    """Average in all but what you change, with a d6 attack."""
    ranks = [strength, dexterity, willpower]
    dice, attack = [DICE[rank] for rank in ranks], Item(name="Attack", damage="d6")
    enter(play, KIT, _model(name or "Foe", GRIT[threat], dice, attack), hidden=hidden)
    rule = "npc.default" if threat == "baseline" else "npc.grit-scale"
    play.why(f"A {threat} foe has {GRIT[threat]} Grit", rule, to=GM)
    for label, rank in zip(ATTRIBUTES.values(), ranks, strict=True):
        if rank != "average":
            play.why(f"{label} is {rank}: {DICE[rank]}", "npc.attribute-scale", to=GM)


@action("foe.convert", "Convert a Cairn creature", who="gm", rule="convert.attributes")
def convert(
    play: Playing,
    name: Annotated[str, Label("Name")],
    hp: Annotated[int, Label("HP", 0, 90)] = 3,
    armor: Annotated[int, Label("Armor", 0, 3)] = 0,
    strength: Annotated[int, Label("STR")] = 10,
    dexterity: Annotated[int, Label("DEX")] = 10,
    willpower: Annotated[int, Label("WIL")] = 10,
    extra_grit: Annotated[int, Label("Extra Grit", 0, 9, "It falls more easily here")] = 0,
    attack: Annotated[str, Label("Its attack")] = "Attack",
    damage: Annotated[str, Label("That attack's damage")] = "d6",
    effect: Annotated[str, Label("Its Critical Damage effect")] = "",
    hidden: Hidden = False,
) -> None:
    """Scores become dice and HP becomes Grit. A critical effect fires on any Direct Damage."""
    scores = dict(zip(ATTRIBUTES.values(), (strength, dexterity, willpower), strict=True))
    block = StatBlock(
        name=name, hp=hp + extra_grit, armor=armor, scores={**scores}, critical=effect
    )
    if damage:
        read_damage(damage)  # a form can be mended, so bad dice are refused, and not set aside
        block.attacks = [Attack(attack, damage)]
    foe = enter(play, KIT, INTAKE.foe(block).record, hidden=hidden)
    for attribute, label in ATTRIBUTES.items():
        score, die = scores[label], foe.die(attribute)
        play.why(f"{score} {label} becomes a {die}", "convert.attributes", to=GM)
    play.why(f"{hp} HP becomes {hp + extra_grit} Grit", "convert.damage-and-hp", to=GM)
