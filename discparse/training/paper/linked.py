"""Trains Liang et al.'s recogniser of linked implicit relations (their section 5.5)."""

from collections.abc import Sequence

from discparse.models import bayes
from discparse.parser.document import Document
from discparse.parser.paper.syntax import rules_of
from discparse.training.paper.gold import of_type, partners


def train_linked(documents: Sequence[Document]) -> bayes.Table:
    """Naive Bayes on the 100 commonest production rules of the explicit relations."""
    examples = [
        (rules_of(document, relation), bool(partners(document, relation, "Implicit")))
        for document, relation in of_type(documents, "Explicit")
    ]
    known = bayes.commonest((rules for rules, _ in examples), 100)
    return bayes.fit([({rule: rule in rules for rule in known}, link) for rules, link in examples])
