"""For each game, a table in which every field holds something."""

import json

from oddtable.dice.sources import Hand
from oddtable.games import game_named
from oddtable.games.haunted_matter.bodies.forms import INSTINCTS
from oddtable.games.haunted_matter.moves.catalog import MOVES
from oddtable.games.haunted_matter.records.scenes import Side
from oddtable.games.haunted_matter.words import GROUP_OF
from oddtable.table.changes import Change
from oddtable.table.formats import VERSION, plain
from oddtable.table.records import Entry, Pending, Seat, Table
from tests.exchange.filling import AWKWARD, Filler

HERO, FOE, ZONE = "character-1-0-0", "foe-1-0-0", "zone-1-0-0"
SPELL, CALLING = "spell-1-0-0", "calling-1-0-0"
CAIRN = {"damage": "{d6,d8}kh", "holder": "seat-1"}
ON_A_SHEET = {
    "action-points": CAIRN
    | {"Mark.effect": "mishap.23-duplicate", "twin": "", "Spell.id": SPELL, "Item.spells": [SPELL]},
    "brighter-worlds": CAIRN | {"Calling.id": CALLING, "Creature.callings": [CALLING]},
    "guard-and-control": CAIRN | {"zeroed": ["control"], "Condition.rule": "detachment.form"},
    "haunted-matter": {
        "Character.id": HERO,
        "holder": "seat-1",
        "Character.traits": dict.fromkeys(GROUP_OF, 2),
        "Character.powers": ["medic"],
        "Forms.traits": {"summon": "will"},
        "Item.kind": "tactical.deconfigurator",
        "Upgrade.kind": "tactical.deconfigurator",
        "also": "tactical.vibration-detector",
        "grants": ["mobile"],
        "lost_dice": ["aim"],
        "stunted": ["will"],
        "stances": {"armor.block": AWKWARD},
        "trait": "aim",
        "Foe.id": FOE,
        "Zone.id": ZONE,
        "zone": ZONE,
        "*": HERO,
        "opposed": {HERO: Side("will", (1, 9)), FOE: Side("aim", (2, 7))},
        "instincts": [next(iter(INSTINCTS))],
        "move": next(iter(MOVES)),
        "Body.kind": "summon",
        "borders": [ZONE],
        "Foe.traits": ["sure-footed"],
        "calls": "cutthroat",
        "terrain": "sharp",
        "foe": FOE,
        "Mark.world": {"day": 9},
    },
}
IN_THE_LOG = {
    "version": VERSION,
    "at": "2026-01-01T12:00:00+00:00",
    "hands": (Hand(2, 6, "main"),),
    "faces": (1, 6),
    "Chance.p": "1/6",
    "changes": [Change(("stores", "stash", "name"), AWKWARD, "Stash", place=1)],
    "stage": "note.add",
    "seat": "seat-1",
    "audience": "seat-1",
}


def full_state(game):
    shape = game_named(game).state
    state = Filler(ON_A_SHEET[game])(shape)
    state.stores |= shape().stores
    state.homebrew = {"tables/omens": json.dumps({"name": AWKWARD, "rows": [AWKWARD, "Rain"]})}
    for sheet in game_named(game).sheets(state).values():
        if hasattr(sheet, "role"):
            sheet.role = "character"
    return state


def full_table(game):
    """The table and its log."""
    fill = Filler(IN_THE_LOG | {"Table.state": {}})
    table = fill(Table)
    table.game, table.seq, table.state = game, 1, plain(full_state(game))
    table.seats = {id: Seat(id, AWKWARD, real_dice=True) for id in ("gm", "seat-1")}
    table.pending = {1: fill(Pending)}
    return table, [fill(Entry)]
