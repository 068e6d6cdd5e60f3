"""The measures and tests that the tables report. Shares are in per cent."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from scipy import stats

_RESAMPLES = 10_000


def percent(part: float, whole: float) -> float | None:
    """A share, or None where there is nothing to take it of."""
    return 100 * part / whole if whole else None


def accuracy(right: Sequence[float]) -> float | None:
    """With one label for each item this is also micro-averaged F1, the papers' measure."""
    return percent(sum(right), len(right))


def label_scores(
    gold: Sequence[Hashable], predicted: Sequence[Hashable], label: Hashable
) -> list[float]:
    """Precision, recall and F1 for one label. As in the papers, 0 over 0 is 0."""
    right = sum(a == b == label for a, b in zip(gold, predicted, strict=True))
    in_gold, in_predicted = gold.count(label), predicted.count(label)
    shares = (right, in_predicted), (right, in_gold), (2 * right, in_gold + in_predicted)
    return [percent(*share) or 0.0 for share in shares]


def chi_squared(first: Sequence[bool], second: Sequence[bool]) -> tuple[float | None, float | None]:
    """Pearson's statistic and p for the independence of two properties, if both vary.

    Liang et al.'s p-values come out of their Table 3 when Yates's correction is left off.
    """
    if len(set(first)) < 2 or len(set(second)) < 2:
        return None, None
    counts = Counter(zip(first, second, strict=True))
    table = [[counts[a, b] for b in (False, True)] for a in (False, True)]
    test = stats.chi2_contingency(table, correction=False)
    return float(test.statistic), float(test.pvalue)


def correlation(first: Sequence[float], second: Sequence[float]) -> list[float | None]:
    """Spearman's rho and its p, if both vary."""
    if len(first) < 3 or len(set(first)) < 2 or len(set(second)) < 2:
        return [None, None]
    test = stats.spearmanr(first, second)
    return [float(test.statistic), float(test.pvalue)]


def interval(gains: Sequence[float], documents: Sequence[str]) -> tuple[float, float]:
    """The 95% interval of the mean gain. It resamples documents, whose items hang together."""
    _, owner = np.unique(documents, return_inverse=True)
    sums, sizes = np.bincount(owner, weights=gains), np.bincount(owner)
    drawn = np.random.default_rng(0).integers(len(sizes), size=(_RESAMPLES, len(sizes)))
    low, high = np.percentile(100 * sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), [2.5, 97.5])
    return float(low), float(high)
