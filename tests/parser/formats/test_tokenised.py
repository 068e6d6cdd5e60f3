from hypothesis import given
from hypothesis import strategies as st

from discparse.parser.document import Sentence
from discparse.parser.formats.tokenised import document_from_offsets, document_from_sentences


@given(st.lists(st.lists(st.text(min_size=1))))
def test_tokens_and_sentences_are_kept_as_given(sentences):
    document = document_from_sentences("d", sentences)
    assert [document.text[begin:end] for begin, end in document.offsets] == list(document.words)
    kept = [list(document.words[s.start : s.end]) for s in document.sentences]
    assert kept == [sentence for sentence in sentences if sentence]


def test_paragraphs_come_from_the_text_and_never_cut_a_given_sentence():
    text, offsets = "A b.\n\nC d.\n\nE", [(0, 1), (2, 4), (6, 7), (8, 10), (12, 13)]
    unsplit = document_from_offsets("d", text, offsets)
    assert (unsplit.paragraphs, unsplit.sentences) == ((0, 2, 4), ())
    split = document_from_offsets("d", text, offsets, [0, 4, 5])
    assert (split.paragraphs, split.sentences) == ((0, 4), (Sentence(0, 4), Sentence(4, 5)))
