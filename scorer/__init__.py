"""Scores relations against gold ones."""

from discparse.scorer.api import align, score
from discparse.scorer.counts import Counts
from discparse.scorer.pairing import Pair
from discparse.scorer.result import Scores

__all__ = ["Counts", "Pair", "Scores", "align", "score"]
