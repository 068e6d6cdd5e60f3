"""Liang et al.'s Tables 1 and 2: the senses of implicit relations, by where they occur."""

from collections import Counter
from collections.abc import Iterable

from discparse.experiments.classifiers import implicits
from discparse.experiments.statistics import percent
from discparse.experiments.study import Study, Table


def run(study: Study) -> None:
    items = implicits(study.documents)
    by_location = ((item.sense, item.pair.intra) for item in items)
    study.report(_distribution(1, ("inter-sentential", "intra-sentential"), by_location))
    by_link = ((item.sense, item.linked) for item in items)
    study.report(_distribution(2, ("stand-alone", "linked"), by_link))


def _distribution(number: int, kinds: tuple[str, str], items: Iterable[tuple[str, bool]]) -> Table:
    counts: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
    for sense, kind in items:
        counts[kind][sense] += 1
    rows: list[list[str | float | None]] = []
    for sense in [*sorted(counts[False] + counts[True]), "Total"]:
        rows.append([sense])
        for own in counts.values():
            count = own.total() if sense == "Total" else own[sense]
            rows[-1] += [count, percent(count, own.total())]
    return Table(
        f"liang-table-{number}",
        f"Level-2 senses of {kinds[0]} and {kinds[1]} implicit relations",
        ["Sense", *(column for kind in kinds for column in (kind, f"{kind} %"))],
        rows,
        ["All splits, each relation's first sense."],
    )
