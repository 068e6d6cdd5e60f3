"""Liang et al.'s Table 4: which sentences hold an implicit relation, from each parser's trees."""

import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from discparse.experiments.classifiers import epochs_note
from discparse.experiments.statistics import accuracy, label_scores
from discparse.experiments.study import Study, Table
from discparse.models.errors import InputError, MissingExtraError, ModelError
from discparse.models.paper.runtime import probabilities
from discparse.parser.document import Document
from discparse.parser.paper.syntax import linearise
from discparse.parser.pipeline import Pipeline, load_pipeline
from discparse.parser.syntax.trees import flat_tree
from discparse.training.paper.gold import sentences_with_implicits
from discparse.training.paper.recogniser import train_recogniser

log = logging.getLogger(__name__)

_SOURCES = ("corpus", "builtin", "stanza", "benepar")


def run(study: Study) -> None:
    settings, labels = study.settings, []
    for document in study.documents:
        positive = sentences_with_implicits(document)
        labels += [index in positive for index in range(len(document.sentences))]
    train, dev, test = split(len(labels), settings.seed)
    if not train:
        raise InputError(f"{study.dataset}: has too few sentences")
    gold = [labels[i] for i in test]

    def recognise(parser: Pipeline | None) -> dict[str, Any]:
        examples = list(zip(_trees(study.documents, parser), labels, strict=True))
        learn, check = [examples[i] for i in train], [examples[i] for i in dev]
        network, ran = train_recogniser(
            learn, check, study.vectors, seed=settings.seed, epochs=settings.epochs
        )
        rows = probabilities(network, [examples[i][0] for i in test])
        return {"predicted": (rows[:, 1] > 0.5).tolist(), "epochs": ran}

    predictions = {
        "Most frequent label": [2 * sum(labels[i] for i in train) > len(train)] * len(test)
    }
    notes = [f"Test sentences: {len(test)}, of which {sum(gold)} hold one. One seed."]
    for source in settings.syntax or _SOURCES:
        try:
            parser = _parser(study, source)
        except (InputError, MissingExtraError, ModelError) as error:
            if settings.syntax:
                raise
            log.warning("Table 4 has no row for %s: %s", source, error)
            notes.append(f"{source}: not available.")
            continue
        model = parser and [parser.model.fingerprint, str(settings.syntax_model)]
        key = [settings.seed, settings.epochs, model]
        result = study.once(f"trees_{source}", key, partial(recognise, parser))
        predictions[source] = result["predicted"]
        notes.append(f"{source}: {epochs_note(study, [result['epochs']])}")
    rows: list[list[str | float | None]] = [
        [
            source,
            accuracy([a == b for a, b in zip(gold, predicted, strict=True)]),
            *label_scores(gold, predicted, True),
        ]
        for source, predicted in predictions.items()
    ]
    title = "Recognising the sentences that hold an implicit relation"
    columns = ["Trees", "Accuracy", "Precision", "Recall", "F1"]
    study.report(Table("liang-table-4", title, columns, rows, [*notes, study.vectors_note]))


def split(count: int, seed: int) -> tuple[list[int], list[int], list[int]]:
    """The paper's random 60/20/20 split of the sentences."""
    order = random.Random(seed).sample(range(count), count)
    first, second = count * 3 // 5, count * 4 // 5
    return order[:first], order[first:second], order[second:]


def _parser(study: Study, source: str) -> Pipeline | None:
    if source != "corpus":
        path = None if source == "builtin" else study.settings.syntax_model
        return load_pipeline(task="parse", syntax=source, syntax_model=path)
    if not any(sentence.tree for document in study.documents for sentence in document.sentences):
        raise InputError(f"{study.dataset}: has no trees")
    return None


def _trees(documents: Sequence[Document], parser: Pipeline | None) -> list[list[str]]:
    """Each sentence's tree: the corpus's, or a parser's from the bare tokens."""
    trees = []
    for document in documents:
        if parser:
            bare = tuple(replace(s, tags=(), tree=None) for s in document.sentences)
            [document] = parser([replace(document, sentences=bare)])
        trees += [
            linearise(s.tree or flat_tree(document.words[s.start : s.end], s.tags))
            for s in document.sentences
        ]
    return trees
