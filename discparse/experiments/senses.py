"""Liang et al.'s Tables 3, 6 and 7 and Figure 2: does knowing the location help with the sense?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from discparse.experiments import figures
from discparse.experiments.classifiers import (
    BASIC,
    MODEL_1,
    MODEL_2,
    MODELS,
    Outcome,
    by_fold,
    by_seed,
    classify,
    epochs_note,
    implicits,
    make_folds,
    pooled,
)
from discparse.experiments.statistics import accuracy, chi_squared, interval, label_scores, percent
from discparse.experiments.study import Study, Table

Outcomes = Mapping[str, Sequence[Outcome]]
Row = list[str | float | None]
_PARTS = {"inter-sentential": (False,), "intra-sentential": (True,), "overall": (False, True)}
_PAPER_FOLDS = 10


def run(study: Study) -> None:
    partitions = list(make_folds(study.documents, study.settings.folds, study.settings.seed))
    seeds = {model: by_seed(study, model) for model in MODELS}
    study.report(_by_seed(study, seeds))
    study.report(_by_sense(study, seeds[BASIC]))
    merged = {model: pooled(outcomes) for model, outcomes in seeds.items()}
    labelled = {m: ([item.sense for item in o.items], o.predicted) for m, o in merged.items()}
    study.write("liang-figure-2.png", figures.confusion(labelled))
    study.report(_confusion(labelled))
    folds = {model: by_fold(study, model, partitions) for model in MODELS}
    study.report(_scores(study, seeds, folds))
    study.report(_gains(study, seeds, folds))
    study.report(_by_size(study))
    study.report(_level_3(study))


def _f1(outcome: Outcome, part: str = "overall") -> float | None:
    both = zip(outcome.items, outcome.right, strict=True)
    return accuracy([right for item, right in both if item.pair.intra in _PARTS[part]])


def _notes(study: Study, *runs: Sequence[Outcome]) -> list[str]:
    counts = [count for outcomes in runs for count in pooled(outcomes).epochs]
    return [epochs_note(study, counts), study.vectors_note]


def _folds_note(study: Study) -> str:
    count = study.settings.folds
    fewer = f", not {_PAPER_FOLDS}" if count < _PAPER_FOLDS else ""
    return f"Seeds on the test split: {study.settings.seeds}. Folds: {count}{fewer}."


def _scores(study: Study, seeds: Outcomes, folds: Outcomes) -> Table:
    return Table(
        "liang-table-3",
        "F1 on the level-2 senses of implicit relations",
        ["Model", *_PARTS, "cross-validation"],
        [
            [m, *(_f1(pooled(seeds[m]), part) for part in _PARTS), _f1(pooled(folds[m]))]
            for m in seeds
        ],
        [_folds_note(study), *_notes(study, *seeds.values(), *folds.values())],
    )


def _by_seed(study: Study, seeds: Outcomes) -> Table:
    return Table(
        "liang-chi-squared",
        "F1 by seed, and a chi-squared test of whether being right depends on the location",
        ["Model", "Seed", *_PARTS, "chi-squared", "p"],
        [
            [
                model,
                seed,
                *(_f1(outcome, part) for part in _PARTS),
                *chi_squared([item.pair.intra for item in outcome.items], outcome.right),
            ]
            for model, outcomes in seeds.items()
            for seed, outcome in enumerate(outcomes, study.settings.seed)
        ],
        _notes(study, *seeds.values()),
    )


def _gains(study: Study, seeds: Outcomes, folds: Outcomes) -> Table:
    rows: list[Row] = []
    for data, outcomes in (("test", seeds), ("cross-validation", folds)):
        for model in (MODEL_1, MODEL_2):
            rows += ([model, data, *row] for row in gains(outcomes[model], outcomes[BASIC]))
    return Table(
        "liang-location",
        "Does knowing the location help? Gain in F1 over the Basic Model",
        ["Model", "Data", "Relations", "Gain", "95% from", "95% to", "Runs ahead", "Verdict"],
        rows,
        [
            "The intervals are a paired bootstrap over documents. The paper has no such test.",
            _folds_note(study),
        ],
    )


def gains(outcomes: Sequence[Outcome], basic: Sequence[Outcome]) -> Iterator[Row]:
    """For each location, how far `outcomes` are ahead of `basic`, run by run and in all."""
    for part, locations in _PARTS.items():
        runs = [
            [
                (int(right) - int(basic_right), item.document.id)
                for item, right, basic_right in zip(
                    ours.items, ours.right, theirs.right, strict=True
                )
                if item.pair.intra in locations
            ]
            for ours, theirs in zip(outcomes, basic, strict=True)
        ]
        if any(runs):
            each, documents = zip(*(pair for pairs in runs for pair in pairs), strict=True)
            low, high = interval(each, documents)
            ahead = sum(sum(gain for gain, _ in pairs) > 0 for pairs in runs)
            verdict = "helps" if low > 0 else "hurts" if high < 0 else "not shown"
            yield [part, 100 * fmean(each), low, high, f"{ahead} of {len(runs)}", verdict]


def _by_sense(study: Study, outcomes: Sequence[Outcome]) -> Table:
    merged = pooled(outcomes)
    gold = [item.sense for item in merged.items]
    return Table(
        "liang-table-7",
        "The Basic Model on each sense",
        ["Sense", "Precision", "Recall", "F1", "Proportion"],
        [
            [sense, *label_scores(gold, merged.predicted, sense), percent(count, len(gold))]
            for sense, count in sorted(Counter(gold).items())
        ],
        [f"Seeds pooled: {len(outcomes)}.", *_notes(study, outcomes)],
    )


def _confusion(labelled: Mapping[str, tuple[list[str], list[str]]]) -> Table:
    return Table(
        "liang-figure-2",
        "The cells of the confusion matrices, with the seeds pooled",
        ["Model", "Gold", "Predicted", "Count"],
        [
            [model, *cell, count]
            for model, sides in labelled.items()
            for cell, count in sorted(Counter(zip(*sides, strict=True)).items())
        ],
    )


def _by_size(study: Study) -> Table:
    outcomes = {
        (size, hidden): classify(study, BASIC, study.settings.seed, size=size, hidden=hidden)
        for size in (50, 300)
        for hidden in (50, 100)
    }
    rows: list[Row] = [[BASIC, *sizes, _f1(outcome)] for sizes, outcome in outcomes.items()]
    return Table(
        "liang-table-6",
        "F1 of the Basic Model by size, on level-2 senses",
        ["Model", "Embedding size", "Hidden size", "F1"],
        [*rows, ["Most frequent sense", None, None, _baseline(study, 2)]],
        ["One seed.", *_notes(study, list(outcomes.values()))],
    )


def _level_3(study: Study) -> Table:
    outcome = classify(study, BASIC, study.settings.seed, level=3)
    senses = len({item.sense for item in implicits(study.train, 3)})
    return Table(
        "liang-level-3",
        "F1 on level-3 senses",
        ["Model", "Senses", "F1"],
        [[BASIC, senses, _f1(outcome)], ["Most frequent sense", senses, _baseline(study, 3)]],
        ["One seed.", *_notes(study, [outcome])],
    )


def _baseline(study: Study, level: int) -> float | None:
    [(commonest, _)] = Counter(item.sense for item in implicits(study.train, level)).most_common(1)
    return accuracy([item.sense == commonest for item in implicits(study.test, level)])
