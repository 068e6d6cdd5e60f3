"""Trains the two plain classifiers: which words are connectives, and their senses."""

from collections import Counter
from collections.abc import Sequence

import torch

from discparse.models.paper.maxent import MaxEnt
from discparse.parser.document import Document
from discparse.parser.paper.connectives import Lexicon, candidates, entry_of
from discparse.parser.paper.senses import connective_features
from discparse.parser.relation import LEXICAL_TYPES
from discparse.training.paper.gold import of_type


def train_connectives(documents: Sequence[Document]) -> tuple[Lexicon, MaxEnt]:
    """The lexicon, and the classifier of its matches."""
    lexicon = Lexicon(entry_of(d, r.connective.tokens) for d, r in of_type(documents, "Explicit"))
    examples = []
    for document in documents:
        gold = {r.connective.tokens for r in document.relations if r.type == "Explicit"}
        examples += [(c.features, int(c.tokens in gold)) for c in candidates(lexicon, document)]
    return lexicon, _fit(examples, ["other", "connective"], least=2)


def train_explicit_senses(documents: Sequence[Document]) -> MaxEnt:
    """The classifier for relations that have a connective."""
    found = [(d, r) for d, r in of_type(documents, *LEXICAL_TYPES) if r.connective.tokens]
    labelled = [(connective_features(d, r), r.senses[0]) for d, r in found if r.senses]
    labels = sorted({sense for _, sense in labelled})
    return _fit([(features, labels.index(sense)) for features, sense in labelled], labels, least=1)


def _fit(examples: Sequence[tuple[list[str], int]], labels: list[str], least: int) -> MaxEnt:
    """Minimise the loss with a unit L2 penalty, over the features seen at `least` so often."""
    counts = Counter(feature for features, _ in examples for feature in features)
    model = MaxEnt([feature for feature, count in counts.items() if count >= least], labels)
    encoded = model.encode([features for features, _ in examples])
    targets = torch.tensor([label for _, label in examples])
    optimiser = torch.optim.LBFGS(
        model.parameters(), max_iter=100, history_size=10, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        value = torch.nn.functional.cross_entropy(model.score(*encoded), targets, reduction="sum")
        value = value + model.weight.square().sum() / 2
        value.backward()
        return value.detach()

    optimiser.step(loss)
    return model
