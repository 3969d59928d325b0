"""Finding what changed, by reading only the JSON that differs."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Raw, json

from oddtable.table.changes import changes_between, revise

KEYS = st.sampled_from("ab")
DATA = st.recursive(
    st.none() | st.integers(0, 2) | st.just("{"),
    lambda inner: (
        st.dictionaries(KEYS, inner)
        | st.fixed_dictionaries({"a": inner, "b": inner})
        | st.lists(inner, max_size=1)
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(DATA, DATA)
def test_it_finds_what_comparing_everything_does(before, after):
    old, new, changes = json.encode(before), json.encode(after), []
    assert json.encode(revise(before, Raw(old), Raw(new), changes)) == new
    assert changes == list(changes_between(before, after))
    assert json.encode(before) == old
