"""Fits what a network leaves open: naive Bayes on train; thresholds and calibration on dev."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from discparse.models import bayes
from discparse.parser.document import Document, in_text_order
from discparse.parser.relation import Relation
from discparse.parser.stages import confidence, linked
from discparse.parser.stages.build import stages_of
from discparse.parser.stages.model import Model, Reading, sigmoid
from discparse.scorer import align, score
from discparse.training.measures import without_syntax

_CHOICES = {"unit": (0.1, 0.25, 0.5), "connective": (0.3, 0.4, 0.5, 0.6)}
_LINKED_TOKENS = 50_000
_FLOORS = (0.0, 0.1, 0.15, 0.2, 0.25, 0.3)


class Dev:
    """Documents that are encoded once and parsed under many settings."""

    def __init__(self, model: Model, documents: Sequence[Document]) -> None:
        self.gold = [without_syntax(document) for document in documents]
        self.readings: list[Reading] = [model.reading_of(model.encode(d)) for d in documents]

    def parse(self, model: Model) -> list[Document]:
        pairs = zip(self.gold, self.readings, strict=True)
        batch = [replace(d, relations=(), scratch={"reading": reading}) for d, reading in pairs]
        for stage in stages_of(model, "all"):
            batch = stage(batch)
        return [in_text_order(document) for document in batch]

    def f1(self, model: Model) -> float:
        return score(self.gold, self.parse(model)).f1


def adjust(model: Model, **settings: object) -> Model:
    return replace(model, settings=replace(model.settings, **settings))  # type: ignore[arg-type]


def fit_conventions(model: Model, documents: Sequence[Document]) -> Model:
    inside = [
        r.connective.tokens[0] in r.arg1.tokens + r.arg2.tokens
        for document in documents
        for r in document.relations
        if r.type.startswith("AltLex") and r.connective.tokens
    ]
    return adjust(model, altlex_inside=2 * sum(inside) > len(inside))


def fit_linked(model: Model, documents: Sequence[Document]) -> Model:
    """Links are rare and bunched, so only the documents that are richest in them are encoded."""
    examples: list[tuple[linked.Candidate, bool]] = []
    tokens = 0
    for document in sorted(documents, key=lambda d: -len(_links(d)) / len(d.words)):
        links, tokens = _links(document), tokens + len(document.words)
        if not links or (examples and tokens > _LINKED_TOKENS):
            break
        whole = tuple(r for r in document.relations if r.arg1.tokens and r.arg2.tokens)
        found = linked.candidates(model, replace(document, relations=whole, scratch={}))
        examples += [(candidate, whole[candidate.relation].link in links) for candidate in found]
    if not examples:
        return model
    rules = bayes.commonest(candidate.rules for candidate, _ in examples)
    table = bayes.fit([(candidate.features(rules), answer) for candidate, answer in examples])
    return adjust(model, linked={"rules": rules, "table": table, "threshold": 0.2})


def tune(model: Model, dev: Dev) -> Model:
    """One pass over the thresholds, then calibration, then the floor that is best for F1."""
    for name, values in _CHOICES.items():
        trials = (adjust(model, floor=0.25, **{name: value}) for value in values)
        model = max(trials, key=dev.f1)
    model = adjust(model, floor=0.0, calibration={})
    groups: dict[str, list[tuple[Relation, bool]]] = {}
    for pair in align(dev.gold, dev.parse(model)):
        if pair.pred is not None:
            answers = groups.setdefault(confidence.group_of(pair.pred), [])
            answers.append((pair.pred, pair.outcome == "right"))
    model = adjust(model, calibration={name: _platt(groups[name]) for name in sorted(groups)})
    return max((adjust(model, floor=floor) for floor in _FLOORS), key=dev.f1)


def _platt(answers: list[tuple[Relation, bool]]) -> list[float]:
    """A slope and a shift for the log odds, drawn towards no change where data are few."""
    inputs = np.array([[confidence.log_odds(relation), 1] for relation, _ in answers])
    right = np.array([answer for _, answer in answers])
    prior = weights = np.array([1.0, 0.0])
    bound = inputs.T @ inputs / 4 + 2 * np.eye(2)  # on the curvature, so no step overshoots
    for _ in range(200):
        slope = inputs.T @ (sigmoid(inputs @ weights) - right) + 2 * (weights - prior)
        weights = weights - np.linalg.solve(bound, slope)
    return weights.round(4).tolist()


def _links(document: Document) -> set[int | None]:
    return {r.link for r in document.relations if r.type == "Implicit"} - {None}
