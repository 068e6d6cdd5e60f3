"""Documents from tokens that the user already has. They are never tokenised again."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from discparse.parser.document import Document, Sentence
from discparse.parser.syntax.paragraphs import paragraph_starts


def document_from_sentences(doc_id: str, sentences: Sequence[Sequence[str]]) -> Document:
    """One paragraph of these sentences. Its text is their words, joined by single spaces."""
    words = tuple(word for sentence in sentences for word in sentence)
    begins = accumulate((len(word) + 1 for word in words), initial=0)
    starts = accumulate(map(len, sentences), initial=0)
    return Document(
        id=doc_id,
        text=" ".join(words),
        words=words,
        offsets=tuple((begin, following - 1) for begin, following in pairwise(begins)),
        sentences=tuple(Sentence(start, end) for start, end in pairwise(starts) if start < end),
        paragraphs=(0,) if words else (),
    )


def document_from_offsets(
    doc_id: str, text: str, offsets: Sequence[tuple[int, int]], starts: Sequence[int] = ()
) -> Document:
    """A text with its tokens and, if known, the tokens that open its sentences."""
    opening = {bisect_right(offsets, at, key=lambda t: t[1]) for at in paragraph_starts(text)}
    bounds = sorted({0, *starts, len(offsets)}) if starts else []
    if bounds:  # given sentences are kept whole, even across a blank line
        opening &= set(bounds)
    return Document(
        id=doc_id,
        text=text,
        words=tuple(text[begin:end] for begin, end in offsets),
        offsets=tuple(offsets),
        sentences=tuple(Sentence(start, end) for start, end in pairwise(bounds)),
        paragraphs=tuple(sorted(opening - {len(offsets)})),
    )
