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


class OtherKind(BadInput):
    """The file may be sound, but is not of the kind that was asked for."""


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
        raise OtherKind(f"This file {what}. Choose one that holds {KINDS[kind]}.")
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
    fault = str(error).replace("`$", f"`{place}")[:300]
    if place not in fault and place != "$":
        fault += f" - at `{place}`"
    newer = ", or from a newer oddtable" if "unknown field" in fault else ""
    return BadInput(f"This file is damaged{newer}: {fault}.")


def file_name(name: str) -> str:
    """One that every system takes, whatever the table or character is called."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name))
    return f"oddtable-{'-'.join(words)[:50].strip('-') or 'export'}.json"
