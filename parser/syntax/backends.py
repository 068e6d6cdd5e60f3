"""Stage 1 by stanza or benepar. Neither changes a token, so offsets stay true to the text."""

import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from discparse.models.errors import ModelError
from discparse.parser.document import Document
from discparse.parser.pipeline import Stage
from discparse.parser.syntax.trees import Tree, flat_tree, read_tree, write_tree

log = logging.getLogger(__name__)

BACKENDS = ("stanza", "benepar")

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


class Words(NamedTuple):
    """A sentence as a back end reads it."""

    words: list[str]
    space_after: list[bool]


# Gives Penn Treebank brackets for each sentence. Their leaves are not read.
TreeParser = Callable[[Sequence[Words]], list[str]]


def load_backend(name: str, path: Path | None, builtin: Stage, threads: int) -> list[Stage]:
    """The stages that stand in for stage 1. Sentences and trees that a document has are kept."""
    if name not in BACKENDS:
        raise ModelError(f"{name}: no such syntax; use builtin, {' or '.join(BACKENDS)}")
    stages: list[Stage]
    if name == "stanza":
        from discparse.parser.syntax.with_stanza import load_stanza

        with _quiet():
            split, parse = load_stanza(path)
        stages = [partial(_each, split), partial(_each, partial(with_trees, name, parse)), builtin]
    else:
        from discparse.parser.syntax.with_benepar import load_benepar

        with _quiet():
            parse = load_benepar(path)
        # benepar has no sentence splitter.
        stages = [partial(_sentences, builtin), partial(_each, partial(with_trees, name, parse))]
    import torch

    torch.set_num_threads(threads)
    return stages


def with_trees(name: str, parse: TreeParser, document: Document) -> Document:
    """Parse the sentences that have no tree. One that the parser refuses gets a flat tree."""
    sentences = list(document.sentences)
    lacking = [i for i, sentence in enumerate(sentences) if sentence.tree is None]
    inputs = [_words(document, sentences[i].start, sentences[i].end) for i in lacking]
    for i, tree in zip(lacking, _attempt(parse, inputs), strict=True):
        sentence = sentences[i]
        words = document.words[sentence.start : sentence.end]
        if isinstance(tree, Tree):
            # A benepar model that was trained without tags gives UNK for each.
            tags = sentence.tags if sentence.tags and set(tree.tags) == {"UNK"} else tree.tags
            written = write_tree(replace(tree, tags=tags), words)
            sentences[i] = replace(sentence, tags=sentence.tags or tags, tree=written)
        else:
            message = "%s: sentence %d gets a flat tree, since %s refused it: %s"
            log.warning(message, document.id, i + 1, name, tree)
            tags = sentence.tags or ("X",) * len(words)
            sentences[i] = replace(sentence, tags=tags, tree=flat_tree(words, tags))
    return replace(document, sentences=tuple(sentences))


def _attempt(parse: TreeParser, sentences: Sequence[Words]) -> list[Tree | str]:
    """For each sentence its tree, or why it has none."""
    try:
        trees = [read_tree(brackets) for brackets in parse(sentences)] if sentences else []
        if [len(tree.tags) for tree in trees] != [len(s.words) for s in sentences]:
            raise ValueError("the tree does not have a leaf for each word")
        return list(trees)
    except Exception as error:  # The libraries refuse with anything from ValueError to assert.
        if len(sentences) == 1:
            return [str(error).partition("\n")[0] or type(error).__name__]
    half = len(sentences) // 2
    return _attempt(parse, sentences[:half]) + _attempt(parse, sentences[half:])


def _words(document: Document, start: int, end: int) -> Words:
    offsets = document.offsets[start:end]
    return Words(
        [_BRACKETS.get(word, word) for word in document.words[start:end]],
        [ends < begins for (_, ends), (begins, _) in zip(offsets, offsets[1:], strict=False)]
        + [False],
    )


def _sentences(builtin: Stage, documents: Sequence[Document]) -> list[Document]:
    """The built-in stage's sentences, without the tags and trees that it may add."""
    return [
        replace(
            parsed,
            sentences=given.sentences
            or tuple(replace(sentence, tags=(), tree=None) for sentence in parsed.sentences),
        )
        for given, parsed in zip(documents, builtin(documents), strict=True)
    ]


def _each(step: Callable[[Document], Document], documents: Sequence[Document]) -> list[Document]:
    # One at a time, so that a document's result does not depend on its batch.
    with _quiet():
        return [step(document) for document in documents]


@contextmanager
def _quiet() -> Iterator[None]:
    """Both libraries warn about their own use of torch, which users can do nothing about."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield
