"""The spaCy component: `nlp.add_pipe("discparse")` sets `doc._.relations`.

spaCy finds it through an entry point, and so imports this file for every pipeline that it builds.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import tee
from typing import Any

import discparse
from discparse.models.errors import require
from discparse.parser.document import Document
from discparse.parser.relation import Relation, Span

require("spacy", "The spaCy component", "spacy")

from spacy.language import Language  # noqa: E402
from spacy.tokens import Doc  # noqa: E402

_KEY = "discparse.relations"
_SPANS = ("connective", "arg1", "arg2")


class Component:
    """Parses a spaCy document over its own tokens, and its own sentences if it has any."""

    def __init__(self, parser: "discparse.Parser") -> None:
        self._parser = parser

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """Stream documents. The parser sizes its own batches."""
        docs, read_ahead = tee(docs)
        for doc, parsed in zip(docs, self._parser.pipe(map(_document, read_ahead)), strict=True):
            # Plain data survives `to_bytes`, `DocBin` and `n_process`.
            doc.user_data[_KEY] = [asdict(relation) for relation in parsed.relations]
            yield doc


@Language.factory(
    "discparse",
    default_config={"model": "default", "only": None, "threads": 1},
    assigns=["doc._.relations"],
)
def make_component(nlp: Language, name: str, model: str, only: Any, threads: int) -> Component:
    """Build the component. The settings are those of `discparse.load`."""
    if Doc.get_extension("relations") != (None, None, _relations, None):
        if Doc.has_extension("relations"):
            raise discparse.DiscparseError("another component already uses doc._.relations")
        Doc.set_extension("relations", getter=_relations)
    return Component(discparse.load(model, only=only, threads=threads))


def _document(doc: Doc) -> Document:
    from discparse.parser.formats.tokenised import document_from_offsets

    tokens = [token for token in doc if not token.is_space]
    starts = []
    if doc.has_annotation("SENT_START"):
        # A sentence may open with a line break, which spaCy counts as a token.
        starts = [bisect_left(tokens, s.start, key=lambda token: token.i) for s in doc.sents]
    offsets = [(token.idx, token.idx + len(token)) for token in tokens]
    return document_from_offsets("doc", doc.text, offsets, starts)


def _relations(doc: Doc) -> tuple[Relation, ...]:
    """Tokens are found from offsets on each use, so they stay right after `doc.retokenize()`."""
    tokens = [(t.idx, t.idx + len(t), t.i) for t in doc if not t.is_space]

    def span(stored: dict[str, Any]) -> Span:
        chars = tuple((begin, end) for begin, end in stored["chars"])
        found: set[int] = set()
        for begin, end in chars:
            first = bisect_right(tokens, begin, key=lambda token: token[1])
            last = bisect_left(tokens, end, key=lambda token: token[0])
            found.update(token[2] for token in tokens[first:last])
        return Span(tuple(sorted(found)), chars, stored["text"])

    return tuple(
        Relation(
            **stored | {"senses": tuple(stored["senses"])} | {s: span(stored[s]) for s in _SPANS}
        )
        for stored in doc.user_data.get(_KEY, ())
    )
