"""Free moves, maneuvers and actions. They may be taken out of turn, and provoke no reaction."""

from oddtable.games.haunted_matter.records.creatures import Freebie, Liberty
from oddtable.games.haunted_matter.world import Character, Playing

NAMES: dict[Liberty, str] = {
    "move": "a free move",
    "maneuver": "a free maneuver",
    "attack": "a free attack",
    "deed": "a free action that is no attack",
    "action": "a free action",
}
# Which freebies pay for what, the narrowest first.
PAYS: dict[Liberty, tuple[Liberty, ...]] = {
    "move": ("move",),
    "maneuver": ("maneuver", "deed", "action"),
    "attack": ("attack", "action"),
    "deed": ("deed", "action"),
}


def grant(play: Playing, character: Character, kind: Liberty, rule: str) -> None:
    if play.state.fight:
        character.scene.freebies.append(Freebie(kind, rule))
        play.tell(f"{character.name} has {NAMES[kind]}.", rule)


def held_for(character: Character, kind: Liberty) -> list[Freebie]:
    if not ((held := character.scene.freebies) and character.standing):
        return []
    return [each for pays in PAYS[kind] for each in held if each.kind == pays]


def spend(play: Playing, character: Character, kind: Liberty) -> bool:
    if not (held := held_for(character, kind)):
        return False
    character.scene.freebies.remove(held[0])
    character.scene.uses[f"{held[0].rule}/freebie"] = play.action
    play.why(f"That is {NAMES[held[0].kind]}", held[0].rule)
    return True


def just_spent(play: Playing, character: Character, rule: str) -> bool:
    """Whether one that this rule gave has paid for what is being done."""
    return character.scene.uses.get(f"{rule}/freebie") == play.action
