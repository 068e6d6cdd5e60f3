"""The coarse labels of DISRPT 2025, of which PDTB senses reach 13."""

from collections import defaultdict

from discparse.parser.relation import Relation
from discparse.parser.senses import cut

# A sense has the label of the lowest node above it that is listed here.
_NODES = {
    "alternation": ["Expansion.Disjunction", "Expansion.Alternative"],
    "causal": ["Contingency.Cause", "Contingency.Negative-cause"],
    "concession": ["Comparison"],
    "condition": ["Contingency"],
    "conjunction": ["Expansion.Conjunction"],
    "contrast": [
        "Comparison.Contrast",
        "Expansion.Exception",
        "Expansion.Substitution",
        "Expansion.Alternative.Chosen alternative",
    ],
    "elaboration": ["Expansion"],
    "explanation": ["Contingency.Cause+Belief", "Contingency.Cause+SpeechAct"],
    "mode": ["Comparison.Similarity", "Expansion.Manner"],
    "purpose": ["Contingency.Purpose"],
    "query": ["Hypophora"],
    "reformulation": ["Expansion.Equivalence", "Expansion.Restatement"],
    "temporal": ["Temporal"],
}
_LABELS = {node: label for label, nodes in _NODES.items() for node in nodes}


def label_of(sense: str) -> str | None:
    """The label of a PDTB-3 or CoNLL-2016 sense. EntRel has none."""
    nodes = (cut(sense, level) for level in (3, 2, 1))
    return next((_LABELS[node] for node in nodes if node in _LABELS), None)


def choose_label(relation: Relation) -> tuple[str, str] | None:
    """The label whose senses are likeliest together, and the likeliest of those senses."""
    probabilities = relation.sense_probabilities or dict.fromkeys(relation.senses[:1], 1.0)
    groups: dict[str, dict[str, float]] = defaultdict(dict)
    for sense, probability in probabilities.items():
        if label := label_of(sense):
            groups[label][sense] = probability
    if not groups:
        return None
    best = max(groups, key=lambda label: sum(groups[label].values()))
    return best, max(groups[best], key=groups[best].__getitem__)
