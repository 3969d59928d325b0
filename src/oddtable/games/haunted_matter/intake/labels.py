"""The `Label: value` parts of a line, which a stat block keeps among its notes."""

import re

from oddtable.engine.statblock import StatBlock
from oddtable.errors import BadInput


class Labels:
    """Whatever is not taken stays in `notes`."""

    def __init__(self, block: StatBlock, example: str) -> None:
        if block.scores or block.pool != "HP":
            raise foreign(block, example)
        self.name, self.notes = block.name, list(block.notes)

    def take(self, *names: str) -> str:
        for note in self.notes:
            label, colon, value = note.partition(":")
            if colon and as_id(label) in names:
                self.notes.remove(note)
                return value.strip()
        return ""

    def number(self, *names: str) -> int | None:
        if not (value := self.take(*names)):
            return None
        if not (found := re.match(r"\d{1,4}\b", value)):
            raise BadInput(f"{self.name}: {names[0]} must be a number, not {value[:40]!r}.")
        if value[found.end() :].strip(". "):
            self.notes.append(f"{names[0].capitalize()}: {value}")
        return int(found[0])

    def several(self, *names: str) -> list[str]:
        parts = (part.strip(". ") for part in re.split(r"[,;+]", self.take(*names)))
        return [part for part in parts if part.lower() not in ("", "none", "-", "—")]


def as_id(words: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", words.lower().replace("'", "").replace("’", "")))


def foreign(block: StatBlock, example: str) -> BadInput:
    return BadInput(
        f"{block.name} is written for another game, and Haunted Matter has no way to convert it."
        f" Write it like this: {example}"
    )


def joined(parts: dict[str, object]) -> str:
    return " | ".join(f"{label}: {value}" for label, value in parts.items() if value != "")
