"""An evening's recap: the one made from its facts, and the action that rewrites it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, get_args

from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import LONGEST
from oddtable.engine.highlights import Kind
from oddtable.engine.parameters import Label
from oddtable.errors import BadInput, NotNow
from oddtable.table.anywhere import ANYWHERE
from oddtable.table.journal.facts import Coins, Fact, Remark, Turn
from oddtable.table.table_play import TablePlay

REWRITE = "journal.recap"
Recap = dict[Kind, list[str]]
_LAST_SEQ = 2**31 - 1


class Overtaken(NotNow):
    """Somebody else saved the recap first."""


@ANYWHERE.add(REWRITE)
def rewrite(
    play: TablePlay,
    evening: Annotated[int, Label("Evening", 1, _LAST_SEQ)],
    seen: Annotated[int, Label("The table's seq when the writing began", 0, _LAST_SEQ)],
    text: Annotated[str, Label("The recap", prose=True)] = "",
) -> None:
    """Put an evening in your own words. With none, the recap made from the log comes back."""
    if max(evening, seen) >= play.action:
        raise BadInput("The log does not go that far yet.")
    since = play.log.since(seen + 1)
    undone = {number for entry in since for number in entry.undoes}
    for entry in reversed(since):
        same = entry.name == REWRITE and entry.args.get("evening") == evening
        if same and entry.action not in undone:
            raise Overtaken(f"{entry.by} saved this recap while you were writing.")
    play.tell(f"A recap in the journal is {'rewritten' if text else 'cleared'}.")
    if text:
        play.why(text)


def made_from(facts: Iterable[Fact]) -> Recap:
    facts = list(facts)
    fights = _fights(each for each in facts if isinstance(each, Turn))
    recap: Recap = {kind: [] for kind in get_args(Kind)}
    recap["Fights"] = [each.sentence for each in fights if each.foes or each.rounds]
    for (kind, text), times in Counter(e for e in facts if isinstance(e, Remark)).items():
        recap[kind].append(text if times == 1 else f"{text.removesuffix('.')} (×{times}).")
    purses = Counter[str]()
    for each in facts:
        if isinstance(each, Coins):
            purses[each.owner] += each.more
    recap["Loot"] += [f"{who} gains {count(n, 'coin')}." for who, n in (+purses).items()]
    return {kind: lines for kind, lines in recap.items() if lines}


def as_draft(recap: Recap) -> str:
    """For a player to go on from, so it leaves them room."""
    room, parts = LONGEST["prose"] * 3 // 4 // max(len(recap), 1), []
    whole = sum(len(line) + 3 for lines in recap.values() for line in lines) <= room * len(recap)
    for kind, lines in recap.items():
        part: str = kind
        for place, line in enumerate(lines):
            if not whole and len(part) + len(line) > room:
                part += f"\n• And {len(lines) - place:,} more."
                break
            part += f"\n• {line}"
        parts.append(part)
    return "\n\n".join(parts)


@dataclass
class _Fight:
    foes: dict[str, str] = field(default_factory=dict)  # names, by id
    fates: dict[str, str] = field(default_factory=dict)
    rounds: int = 0

    @property
    def sentence(self) -> str:
        against = f"Against {_crowd(self.foes.values())}" if self.foes else "A fight"
        words = [f"{against}, for {count(self.rounds, 'round')}"] * bool(self.rounds)
        for fate, label in (("falls", "Felled"), ("flees", "Fled")):
            if names := [self.foes[id] for id in self.fates if self.fates[id] == fate]:
                words.append(f"{label}: {_crowd(names)}")
        return ". ".join(words or [against]) + "."


def _fights(turns: Iterable[Turn]) -> Iterator[_Fight]:
    """A foe may fall with no fight begun, and a fight may have begun on an earlier evening."""
    fight = _Fight()
    for turn in turns:
        if turn.what in ("begins", "ends"):
            yield fight
            fight = _Fight()
        elif turn.what == "round":
            fight.rounds = turn.round
        else:
            fight.foes[turn.foe], fight.fates[turn.foe] = turn.name, turn.what
    yield fight


def _crowd(names: Iterable[str]) -> str:
    """Wolf 1 and Wolf 2 are "Wolf ×2"."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(re.sub(r" \d+$", "", name), []).append(name)
    return listed([f"{kind} ×{len(all)}" if all[1:] else all[0] for kind, all in kinds.items()])
