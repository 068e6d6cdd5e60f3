import pytest
from hypothesis import given
from hypothesis import strategies as st

from discparse.parser.punctuation import bridged, is_punctuation, trim


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (", it rose 5 % .", "it rose 5 %"),
        ("-- $ 5 , or so ...", "$ 5 , or so"),
        ('" we left ,', "we left"),
        ('he said " no " .', 'he said " no "'),
        ("( it failed ) again )", "( it failed ) again"),
        ("`` go , '' -RRB-", "`` go , ''"),
        ('" " yes', "yes"),
        ("? !", ""),
    ],
)
def test_edges_follow_the_pdtb(text, kept):
    words = text.split()
    assert " ".join(words[i] for i in trim(range(len(words)), words)) == kept


def test_each_piece_of_a_discontinuous_span_is_trimmed():
    assert trim([0, 1, 3, 4], ["We", ",", "however", ",", "left"]) == [0, 4]


@given(st.lists(st.sampled_from(["a", "%", ",", '"', "'", "(", ")", "“", "”"])), st.data())
def test_trimming_keeps_every_word_and_is_final(words, data):
    tokens = [i for i in range(len(words)) if data.draw(st.integers(0, 5))]
    kept = trim(tokens, words)
    assert {i for i in tokens if not is_punctuation(words[i])} <= set(kept) <= set(tokens)
    assert trim(kept, words) == kept


def test_a_gap_is_bridged_only_when_it_holds_nothing_but_punctuation():
    words = ["rain", "-", "(", "much", ",", "sadly", ",", "fell"]
    assert bridged([0, 3, 7], words) == [0, 1, 2, 3, 7]
