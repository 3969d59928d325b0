"""What oddtable's own JSON files have in common: a kind, a version, and careful reading."""

import json
import re
import unicodedata
from typing import Any, TypeVar

import msgspec

from oddtable.errors import BadInput

T = TypeVar("T")
DEEPEST = 60
KINDS = {"oddtable-character": "one character", "oddtable-table": "a whole table"}
_TOO_DEEP = f"This file is damaged: it is nested more than {DEEPEST} deep."
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_TYPES = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of fields",
    "null": "empty",
}
_FAULTS = {
    "Object contains unknown field ": "has an unknown field,",
    "Object missing required field ": "lacks the field",
    "Invalid enum value ": "cannot be",
}
_QUOTES = "`'"


class OtherKind(BadInput):
    """The file may be sound, but is not of the kind that was asked for."""

    found = ""  # which of our kinds it is, if any


def check_size(data: bytes, largest: int) -> None:
    if len(data) > largest:
        raise BadInput(f"This file is larger than {largest // 2**20} MiB, the most that is read.")


def in_utf8(data: bytes) -> bytes:
    """Editors add a byte order mark, and PowerShell's `>` writes UTF-16."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise BadInput(
            f"This file is damaged, or was saved again in an encoding other than UTF-8: {error}."
        ) from None
    return data if encoding == "utf-8" else text.encode()


def parse(data: bytes) -> Any:
    """Plain data that can be stored, and loaded again however deep in the stack that happens."""
    value = decoded(data, Any)
    if b"\\u0000" in data and _NUL.search(data):
        raise BadInput("This file is damaged: it holds a NUL character.")
    if data.count(b"[") + data.count(b"{") > DEEPEST:  # few entries of a log have that many
        _check_depth(value)
    return value


def decoded(data: bytes, shape: Any) -> Any:
    if not data or data.isspace():
        raise BadInput("This file is empty.")
    try:
        return msgspec.json.decode(data, type=shape)
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    except msgspec.ValidationError as error:
        raise _misshapen(error) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(f"This file is damaged, or is not JSON: {_fault(data, error)}.") from None


def _fault(data: bytes, error: Exception) -> str:
    fault = str(error).removeprefix("JSON is malformed: ")
    fault = fault.replace("unexpected end of hex escape", "half of a surrogate pair")
    if "truncated" in fault:
        return "it breaks off before its end"
    if at := re.fullmatch(r"(.*) \(byte (\d+)\)", fault):
        line = data.count(b"\n", 0, int(at[2])) + 1
        start = max(int(at[2]) - 12, data.rfind(b"\n", 0, int(at[2])) + 1)
        near = data[start : int(at[2]) + 12].partition(b"\n")[0].decode(errors="ignore").strip()
        return f"{at[1]} in line {line:,}, near {near!r}"
    return fault


def _check_depth(value: Any) -> None:
    level: list[Any] = [[value]]
    for _ in range(DEEPEST + 1):
        level = [
            part
            for each in level
            for part in (each.values() if isinstance(each, dict) else each)
            if isinstance(part, (dict, list))
        ]
        if not level:
            return
    raise BadInput(_TOO_DEEP)


def kind_of(document: Any) -> str:
    """Which of our files it says that it is, or "" for anything else."""
    kind = document.get("format") if isinstance(document, dict) else None
    return kind if isinstance(kind, str) and kind in KINDS else ""


def check_kind(document: Any, kind: str, version: int) -> None:
    """Before anything else, since a newer file's other fields may mean nothing to us."""
    if (found := kind_of(document)) != kind:
        what = f"holds {KINDS[found]}" if found else "was not exported by oddtable"
        refusal = OtherKind(f"This file {what}. Choose one that holds {KINDS[kind]}.")
        refusal.found = found
        raise refusal
    written = document.get("version")
    if type(written) is not int or not 0 < written < 10**9:
        raise BadInput("This file is damaged: its version is missing, or is no whole number.")
    if written > version:
        raise BadInput(
            f"A newer oddtable wrote this file, in version {written} of its format. "
            "Upgrade to import it."
        )


def shaped(data: Any, shape: type[T], place: str = "$") -> T:
    try:
        return msgspec.convert(data, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise _misshapen(error, place) from None


def _misshapen(error: msgspec.ValidationError, place: str = "$") -> BadInput:
    fault, _, path = str(error).partition(" - at ")
    where = (place + path.rpartition("`$")[2].rstrip("`")).lstrip("$.")[:200] or "it"
    newer = ", or from a newer oddtable" if "unknown field" in fault else ""
    return BadInput(f"This file is damaged{newer}: {where}{_in_words(fault[:200])}.")


def _in_words(fault: str) -> str:
    """msgspec speaks to programmers. This goes on from the name of the place."""
    if found := re.fullmatch(r"Expected `([\w |]+)`, got `(\w+)`", fault):
        wanted = " or ".join(_TYPES.get(each, each) for each in found[1].split(" | "))
        return f" should be {wanted}, but is {_TYPES.get(found[2], found[2])}"
    for start, words in _FAULTS.items():
        if fault.startswith(start):
            return f" {words} “{fault.removeprefix(start).strip(_QUOTES)}”"
    return f": {fault[:1].lower()}{fault[1:].replace('`', '')}"


def file_name(name: str) -> str:
    """One that every system takes, whatever the table or character is called."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name))
    return f"oddtable-{'-'.join(words)[:50].strip('-') or 'export'}.json"
