from hypothesis import given
from hypothesis import strategies as st

from discparse.parser.stages.subwords import windows


@given(st.integers(0, 3000), st.integers(40, 400), st.integers(0, 39))
def test_windows_fit_and_their_kept_parts_tile_the_text(length, size, overlap):
    found = list(windows(length, size, overlap))
    assert [i for w in found for i in range(w.keep_start, w.keep_end)] == list(range(length))
    for window in found:
        assert 0 <= window.start <= window.keep_start < window.keep_end <= window.end <= length
        assert window.end - window.start <= size
