"""How often something has been used, for "once a scene" and for costs that rise."""

from oddtable.games.haunted_matter.world import Character, Period, World

PERIODS: dict[Period, str] = {
    "scene": "scene",
    "short-rest": "rest",
    "long-rest": "long rest",
    "session": "session",
}


def used(user: Character | World, rule: str, per: Period = "scene") -> int:
    """The world stands for the whole party."""
    if per == "scene" and isinstance(user, Character):
        return user.scene.uses.get(rule, 0)
    return user.used.get(per, {}).get(rule, 0)


def note_use(user: Character | World, rule: str, per: Period = "scene") -> None:
    if per == "scene" and isinstance(user, Character):
        uses = user.scene.uses
    else:
        uses = user.used.setdefault(per, {})
    uses[rule] = uses.get(rule, 0) + 1


def renew(user: Character | World, per: Period) -> None:
    user.used.pop(per, None)
