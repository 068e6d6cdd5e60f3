"""Liang et al.'s Table 5 and section 5.5: finding linked implicit relations, then their senses."""

from discparse.experiments.classifiers import BASIC, MODEL_1, by_seed, epochs_note, pooled
from discparse.experiments.statistics import accuracy, label_scores, percent
from discparse.experiments.study import Study, Table
from discparse.parser.paper.linked import chance_of_link
from discparse.training.paper.gold import of_type, partners
from discparse.training.paper.linked import train_linked

_KINDS = {"stand-alone": False, "linked": True}


def run(study: Study) -> None:
    table, explicit = train_linked(study.train), of_type(study.test, "Explicit")
    gold = [bool(partners(document, relation, "Implicit")) for document, relation in explicit]
    predicted = [chance_of_link(table, *found) > 0.5 for found in explicit]
    study.report(
        Table(
            "liang-table-5",
            "Recognising the explicit relations that have a linked implicit",
            ["Relations", "Precision", "Recall", "F1", "Proportion"],
            [
                [name, *label_scores(gold, predicted, kind), percent(gold.count(kind), len(gold))]
                for name, kind in _KINDS.items()
            ],
        )
    )
    recognised = {(d.id, r.link) for (d, r), yes in zip(explicit, predicted, strict=True) if yes}
    study.report(_senses(study, recognised))


def _senses(study: Study, recognised: set[tuple[str, int | None]]) -> Table:
    rows: list[list[str | float | None]] = []
    epochs = []
    for model in (BASIC, MODEL_1):
        outcome = pooled(by_seed(study, model))
        found = [
            (item.pair.intra, right)
            for item, right in zip(outcome.items, outcome.right, strict=True)
            if item.linked and (item.document.id, item.relation.link) in recognised
        ]
        counts = len(found), sum(intra for intra, _ in found)
        per_seed = (count // study.settings.seeds for count in counts)
        rows.append([model, *per_seed, accuracy([right for _, right in found])])
        epochs += outcome.epochs
    return Table(
        "liang-linked-senses",
        "F1 on the level-2 senses of the linked implicits that were recognised",
        ["Model", "Relations", "Of those intra-sentential", "F1"],
        rows,
        [f"Seeds: {study.settings.seeds}.", epochs_note(study, epochs), study.vectors_note],
    )
