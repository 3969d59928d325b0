"""Invented characters, in the shapes that Kettlewright and Foundry VTT give them."""


def carried(name, *tags, **more):
    return {"id": name, "name": name, "tags": list(tags), "location": 0} | more


KETTLEWRIGHT = {
    "id": 7,
    "name": "Custom",
    "custom_name": "Żywia Fenn",
    "background": "Eel Catcher",
    "custom_background": None,
    "strength": 7,
    "strength_max": 12,
    "dexterity": 15,
    "dexterity_max": 15,
    "willpower": 9,
    "willpower_max": None,
    "hp": 2,
    "hp_max": 5,
    "gold": 14,
    "armor": "1",
    "deprived": False,
    "panicked": True,
    "custom_image": False,
    "image_url": "eel.webp",
    "bonds": "Owes the <b>miller</b> a net.",
    "notes": None,
    "items": [
        carried("Eel spear", "d8", "bulky"),
        carried("Oilskin", "1 Armor", description="This item has no description..."),
        carried("Torch", "uses", uses="2"),
        carried("Whistle", "petty", "charges", "cursed", charges=1, max_charges="3"),
        carried("Fatigue"),
        carried("Pot lid", "1 Armor", location=1),
    ],
    "containers": [{"id": 0, "name": "Main", "slots": 10}, {"id": 1, "name": "Punt", "slots": 4}],
}


def owned(name, kind="item", under="system", **fields):
    return {"_id": name, "name": name, "type": kind, under: fields}


def actor(name, kind, items, under="system", **fields):
    scores = {"STR": (9, 14), "DEX": (11, 11), "WIL": (6, 6)}
    numbers = {
        "hp": {"value": 3, "max": 4},
        "abilities": {key: {"value": now, "max": most} for key, (now, most) in scores.items()},
    }
    return {"_id": name, "name": name, "type": kind, under: numbers | fields, "items": items}


FOUNDRY_CHARACTER = actor(
    "Odo Reed",
    "character",
    [
        owned("Sling", "weapon", damageFormula="1d4", bulky=False, slots=2, criticalDamage="Dazes"),
        owned("Helmet", "armor", armor=1, equipped=True),
        owned("Spare mail", "armor", armor=2, equipped=False, bulky=True),
        owned("Spike", quantity=2, cost=3),
        owned("Fog", "spellbook", description="<p>It gets <em>foggy</em>.</p>"),
    ],
    background="Thatcher",
    biography="<p>Born on a\nroof &amp; stayed.</p><script>x()</script>",
    gold=9,
    deprived=True,
    containers=["Actor.abc"],
)
FOUNDRY_LEGACY = actor(
    "Bog heron",
    "npc",
    [
        owned("Beak", under="data", damageFormula="2d6k", slots=0, equipped=True),
        owned("Scream", under="data", damageFormula="@wil", slots=0),
    ],
    under="data",
    description="<ul>\n<li>Wades.<br></li>\n<li>Critical damage: d4 DEX.</li></ul>",
    armor=1,
)
