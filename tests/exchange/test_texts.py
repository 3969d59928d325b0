import pytest

from oddtable.errors import BadInput
from oddtable.exchange.texts import decode

TEXT = "Café ghoul’s lair\n4 HP\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_text(encoding, end):
    assert decode(TEXT.replace("\n", end).encode(encoding), "lair.md", 1000) == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x" * 1025, "lair.md is too big. The limit is 1 kB."),
        (b"%PDF-1.7", "lair.md is a PDF"),
        (b"PK\3\4word", "office document"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
    ],
)
def test_refusals_name_the_file_and_the_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        decode(data, "lair.md", 1024)


def test_a_file_at_the_limit_is_read():
    assert decode(b"x" * 1024, "lair.md", 1024) == "x" * 1024
