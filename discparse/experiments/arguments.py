"""Hooda and Kosseim's Tables 1 to 3 and Figures 2 and 4: the arguments of explicit relations."""

import logging
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from discparse.experiments import figures
from discparse.experiments.statistics import accuracy, correlation, interval, percent
from discparse.experiments.study import Study, Table
from discparse.models.errors import InputError
from discparse.models.paper.tagger import ARG1, ARG2, Segment
from discparse.parser.document import Document
from discparse.parser.paper.arguments import tag
from discparse.parser.relation import Relation
from discparse.training.paper.arguments import EPOCHS, train_tagger, word_labels
from discparse.training.paper.gold import of_type

log = logging.getLogger(__name__)

# For each epoch and each measure, whether each test relation matched exactly.
History = list[dict[str, list[bool]]]
_BOTH = "Arg1+Arg2"
_MEASURES = {_BOTH: (ARG1, ARG2), "Arg1": (ARG1,), "Arg2": (ARG2,)}
# Each band of distances, and the greatest in it.
_BANDS = {"0": 0, "1": 1, "2-10": 10, ">10": float("inf")}


def run(study: Study) -> None:
    # The paper tests on section 22, which is the dev split, and tunes nothing on it.
    train, test = of_type(study.train, "Explicit"), of_type(study.dev, "Explicit")
    if not (train and test):
        raise InputError(f"{study.dataset}: train/ and dev/ both need Explicit relations")
    study.report(_distances([relation for _, relation in train + test]))
    study.report(_sizes(study))
    epochs = study.settings.epochs or EPOCHS
    histories: dict[str, History] = {}
    for vectors in ("pretrained", "random"):
        for variant in ("m2", "m1"):
            name, key = f"{variant}_{vectors}", [study.settings.seed, epochs]
            compute = partial(_history, study, variant, vectors == "pretrained")
            histories[name] = study.once(name, key, compute)
    fewer = f", not the paper's {EPOCHS}" if epochs < EPOCHS else ""
    notes = [f"The dev split, one seed. Epochs: {epochs}{fewer}.", study.vectors_note]
    last = {name: history[-1] for name, history in histories.items()}
    rows = [[name, *(accuracy(right[m]) for m in _MEASURES)] for name, right in last.items()]
    study.report(Table("hooda-table-3", "Exact-match F1", ["Model", *_MEASURES], rows, notes))
    study.report(_gains(last, [document.id for document, _ in test], notes))
    _by_epoch(study, histories, notes)
    _by_distance(study, last, [distance(relation) for _, relation in test], notes)


def distance(relation: Relation) -> int:
    """The tokens between Arg1 and the nearest token of Arg2 or the connective."""
    other = {*relation.arg2.tokens, *relation.connective.tokens}
    sides = sorted([(t, 1) for t in relation.arg1.tokens] + [(t, 2) for t in other])
    return max(min(b - a for (a, one), (b, two) in pairwise(sides) if one != two) - 1, 0)


def instance(document: Document, relation: Relation) -> tuple[Segment, list[int]]:
    """The shortest stretch that holds the relation, and its labels. The connective is unmarked."""
    tokens = (*relation.arg1.tokens, *relation.connective.tokens, *relation.arg2.tokens)
    start, end = min(tokens), max(tokens) + 1
    return Segment(document.words[start:end]), word_labels(relation, range(start, end))


def matches(gold: Sequence[int], predicted: Sequence[int], labels: Sequence[int]) -> bool:
    """Whether exactly the right words have each of these labels."""
    return all(a == b for a, b in zip(gold, predicted, strict=True) if a in labels or b in labels)


def _history(study: Study, variant: str, pretrained: bool) -> History:
    train, test = (
        [instance(*found) for found in of_type(split, "Explicit")]
        for split in (study.train, study.dev)
    )
    vectors, settings = study.vectors if pretrained else None, study.settings
    history = []
    for tagger in train_tagger(train, variant, vectors, seed=settings.seed, epochs=settings.epochs):
        tagged = tag(tagger, [segment for segment, _ in test])
        both = [(gold, predicted) for (_, gold), predicted in zip(test, tagged, strict=True)]
        history.append({m: [matches(*b, labels) for b in both] for m, labels in _MEASURES.items()})
        log.info("    %s F1 %.2f", _BOTH, accuracy(history[-1][_BOTH]))
    return history


def _band(tokens: int) -> str:
    return list(_BANDS)[bisect_left(list(_BANDS.values()), tokens)]


def _distances(relations: Sequence[Relation]) -> Table:
    counts = Counter(_band(distance(relation)) for relation in relations)
    counts["Total"] = len(relations)
    return Table(
        "hooda-table-1",
        "Tokens between the arguments of explicit relations, in train and dev",
        ["Distance", "Instances", "%"],
        [
            [band, counts[band], percent(counts[band], len(relations))]
            for band in (*_BANDS, "Total")
        ],
    )


def _sizes(study: Study) -> Table:
    rows: list[list[str | float]] = []
    splits = {"train": study.train, "dev": study.dev, "Total": study.train + study.dev}
    for name, documents in splits.items():
        explicit = [r.type == "Explicit" for document in documents for r in document.relations]
        rows.append([name, explicit.count(True), explicit.count(False), len(explicit)])
    return Table("hooda-table-2", "Relations", ["Split", "Explicit", "Non-explicit", "Total"], rows)


def _gains(
    last: Mapping[str, Mapping[str, list[bool]]], documents: Sequence[str], notes: list[str]
) -> Table:
    rows: list[list[str | float | None]] = []
    for ours, theirs in (
        ("m2_pretrained", "m2_random"),
        ("m1_pretrained", "m1_random"),
        ("m2_pretrained", "m1_pretrained"),
        ("m2_random", "m1_random"),
    ):
        each = [a - b for a, b in zip(last[ours][_BOTH], last[theirs][_BOTH], strict=True)]
        rows.append([ours, theirs, accuracy(each), *interval(each, documents)])
    return Table(
        "hooda-gains",
        f"Gain in {_BOTH} F1",
        ["Model", "Over", "Gain", "95% from", "95% to"],
        rows,
        [
            "The intervals are a paired bootstrap over documents. The paper has no such test.",
            *notes,
        ],
    )


def _by_epoch(study: Study, histories: Mapping[str, History], notes: list[str]) -> None:
    panels = {
        measure: {
            name: [accuracy(e[measure]) for e in epochs] for name, epochs in histories.items()
        }
        for measure in _MEASURES
    }
    study.write("hooda-figure-2.png", figures.curves(panels, "Epoch"))
    rows: list[list[str | float | None]] = [
        [name, epoch + 1, *(panels[measure][name][epoch] for measure in _MEASURES)]
        for name, history in histories.items()
        for epoch in range(len(history))
    ]
    columns = ["Model", "Epoch", *_MEASURES]
    study.report(Table("hooda-figure-2", "F1 by epoch", columns, rows, notes))


def _by_distance(
    study: Study, last: Mapping[str, Mapping[str, list[bool]]], gaps: list[int], notes: list[str]
) -> None:
    members = [[i for i, gap in enumerate(gaps) if _band(gap) == band] for band in _BANDS]
    panels = {
        measure: {
            name: [accuracy([right[measure][i] for i in own]) for own in members]
            for name, right in last.items()
        }
        for measure in _MEASURES
    }
    study.write("hooda-figure-4.png", figures.curves(panels, "Distance in tokens", list(_BANDS)))
    rows: list[list[str | float | None]] = [
        [name, measure, *panels[measure][name], *correlation(gaps, right[measure])]
        for name, right in last.items()
        for measure in _MEASURES
    ]
    sizes = f"Relations in each band: {', '.join(str(len(own)) for own in members)}."
    columns = ["Model", "Measure", *_BANDS, "Spearman's rho", "p"]
    study.report(Table("hooda-figure-4", "F1 by distance", columns, rows, [sizes, *notes]))
