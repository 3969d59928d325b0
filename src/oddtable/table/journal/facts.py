"""What is worth retelling in each entry, by its action, its rules and its changes.

A recap is shared, so a fact comes only from an entry that every player heard of, and never
concerns a hidden foe.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from msgspec import json

from oddtable.engine.explanation import Line
from oddtable.engine.highlights import Highlight, Highlights, Kind
from oddtable.table.journal.skimming import Skimmed, opened

_FOLLOWED = ("name", "hidden", "state")


class Remark(NamedTuple):
    kind: Kind
    text: str


class Turn(NamedTuple):
    """A turn of events in a fight."""

    what: Literal["begins", "round", "ends", "joins", "falls", "flees"]
    foe: str = ""
    name: str = ""
    round: int = 0


class Coins(NamedTuple):
    owner: str
    more: int


Fact = Remark | Turn | Coins


class Witness:
    """Follows a log from its start, undos too, and so knows who was there at each entry."""

    def __init__(self, highlights: Highlights) -> None:
        self._highlights = highlights
        self._cast: dict[str, dict[str, dict[str, Any]]] = {"characters": {}, "foes": {}}
        self._round = 0

    def follow(self, entry: Skimmed) -> list[Fact]:
        round_before = self._round
        moved = list(self._apply(entry))
        if entry.undoes or entry.passing or not (said := entry.told_to_players):
            return []
        facts: list[Fact] = [*self._fighting(round_before, moved), *self._falls(moved)]
        for each in self._highlights.each:
            if not each.actions or entry.name in each.actions:
                facts += (Remark(each.kind, text) for text in self._retell(each, entry, said))
        if entry.name in self._highlights.counting_coins:
            facts += self._coins(entry)
        return facts

    def _apply(self, entry: Skimmed) -> Iterator[tuple[str, str, dict[str, Any]]]:
        """Yields the group and id of whoever came or changed, and what they were before."""
        for change in entry.changes:
            path = change.path
            if path == ("fight",):
                fight = opened(change.after)
                self._round = 0 if fight is None else max(fight.get("round", 1), 1)
            elif path == ("fight", "round"):
                self._round = max(opened(change.after) or 1, 1)
            elif (group := self._cast.get(path[0])) is None:
                continue
            elif len(path) <= 2:
                after = opened(change.after)
                records = {path[1]: after} if path[1:] else dict.fromkeys(group) | (after or {})
                for id, record in records.items():
                    was = group.pop(id, {})
                    if record:
                        group[id] = {key: record.get(key) for key in _FOLLOWED}
                        yield path[0], id, was
            elif len(path) == 3 and path[2] in _FOLLOWED and (was := group.get(path[1], {})):
                group[path[1]] = was | {path[2]: opened(change.after)}
                yield path[0], path[1], was

    def _fighting(self, before: int, moved: list[tuple[str, str, Any]]) -> Iterator[Turn]:
        foes, now = self._cast["foes"], self._round
        if now and not before:
            yield Turn("begins")
            yield from (Turn("joins", id, e["name"]) for id, e in foes.items() if self._fights(e))
        if now and now != before:
            yield Turn("round", round=now)
        for group, id, was in moved:
            if group != "foes" or not (foe := foes.get(id)) or foe["hidden"]:
                continue
            if self._fights(foe):
                if now:
                    yield Turn("joins", id, foe["name"])
            elif was and self._fights(was):
                yield Turn("flees" if foe["state"] == "fled" else "falls", id, foe["name"])
        if before and not now:
            yield Turn("ends")

    def _fights(self, foe: dict[str, Any]) -> bool:
        return not foe["hidden"] and foe["state"] in self._highlights.fighting

    def _falls(self, moved: list[tuple[str, str, Any]]) -> Iterator[Remark]:
        for group, id, was in moved:
            now = self._cast[group].get(id)
            if group != "characters" or not (was and now) or was["state"] == now["state"]:
                continue
            if now["state"] == "dead":
                yield Remark("Deaths", f"{now['name']} dies.")
            elif now["state"] in self._highlights.down:
                yield Remark("Fights", f"{now['name']} goes down.")

    def _coins(self, entry: Skimmed) -> Iterator[Coins]:
        for change in entry.changes:
            path = change.path
            if path[::2] == ("characters", "coins") and (who := self._cast[path[0]].get(path[1])):
                yield Coins(who["name"], (opened(change.after) or 0) - (opened(change.before) or 0))

    def _retell(self, highlight: Highlight, entry: Skimmed, said: list[Line]) -> Iterator[str]:
        said = [line for line in said if not _cites(line, highlight.unless)]
        if highlight.rules:
            said = [line for line in said if _cites(line, highlight.rules)]
        if not said or (highlight.from_foes and all(e.path[0] != "foes" for e in entry.changes)):
            return
        if highlight.gains:
            group, found = highlight.gains[0], _gained(entry, *highlight.gains)
        elif highlight.raises:
            group, found = "characters", _raised(entry, highlight.raises)
        else:
            yield said[0].text
            return
        for owner, thing in found:
            name = self._cast.get(group, {}).get(owner, {}).get("name", "Someone")
            with suppress(LookupError):  # an imported log may have been edited
                yield highlight.wording(name, thing)


def _cites(line: Line, rules: tuple[str, ...]) -> bool:
    return any(id in rules or id[: id.find(".") + 1] in rules for id in line.rules)


def _raised(entry: Skimmed, number: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    for change in entry.changes:
        if change.path[0] == "characters" and change.path[2:] == number:
            before, after = opened(change.before), opened(change.after)
            if isinstance(before, int) and isinstance(after, int) and after > before:
                yield change.path[1], after


def _gained(entry: Skimmed, group: str, part: str) -> Iterator[tuple[str, Any]]:
    """Each thing that is new in a list or a mapping, with its owner's id."""
    for change in entry.changes:
        path = change.path
        if path[0] != group or path[2:3] != (part,) or not (after := opened(change.after)):
            continue
        if len(path) == 4 and not len(change.before):
            yield path[1], after
        elif len(path) == 3 and isinstance(after, dict):
            before = opened(change.before) or {}
            yield from ((path[1], after[id]) for id in after if id not in before)
        elif len(path) == 3:
            held = Counter(map(_identity, opened(change.before) or ()))
            for thing in after:
                held[_identity(thing)] -= 1
                if held[_identity(thing)] < 0:
                    yield path[1], thing


def _identity(thing: Any) -> bytes:
    return json.encode(thing.get("id", thing) if isinstance(thing, dict) else thing)
