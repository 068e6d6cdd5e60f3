"""Tells CoNLL-2016 senses from the PDTB-3's, and brings the two sides to one inventory."""

from collections import Counter
from collections.abc import Iterable

from discparse.parser.senses import (
    CONLL16_SENSES,
    PDTB3_LABELS,
    PDTB3_SENSES,
    cut,
    normalise,
    to_conll16,
)
from discparse.scorer.sides import Side

CONLL16_LABELS = frozenset(cut(sense, level) for sense in CONLL16_SENSES for level in (1, 2, 3))
KNOWN_LABELS = PDTB3_LABELS | CONLL16_LABELS
_SPELLINGS = {label.lower(): label for label in CONLL16_LABELS}
# Such as Comparison.Concession: a whole sense in CoNLL-2016, and a coarse one in the PDTB-3.
_CONLL16_LEAVES = frozenset(CONLL16_SENSES) - {*PDTB3_SENSES, "EntRel"}


def spell(sense: str) -> str:
    """A sense in its inventory's spelling. One that neither knows stays as it is."""
    return normalise(sense) or _SPELLINGS.get(sense.strip().lower(), sense)


def map_sense(sense: str) -> str:
    """A PDTB-3 sense among the CoNLL-2016 ones. One that spans several of them stays coarse."""
    sense = spell(sense)
    if sense in CONLL16_LABELS:
        return sense
    below = (leaf for leaf in PDTB3_SENSES if f"{leaf}.".startswith(f"{sense}."))
    parents = {cut(to_conll16(leaf) or leaf, 2) for leaf in below}
    return to_conll16(sense) or (parents.pop() if len(parents) == 1 else sense)


def count_senses(sides: Iterable[Side]) -> Counter[str]:
    """How often each sense occurs, in its inventory's spelling."""
    written = Counter(s for side in sides for relation in side.relations for s in relation.senses)
    senses: Counter[str] = Counter()
    for sense, n in written.items():
        senses[spell(sense)] += n
    return senses


def inventory(senses: Counter[str], official: bool) -> str | None:
    """`pdtb3` or `conll16`, or None when the senses do not tell.

    A few stray senses must not coarsen every other, so the majority decides. For the official
    figures a mixed side is left as it is, as the official scorer leaves it.
    """
    new = sum(senses[label] for label in PDTB3_LABELS - CONLL16_LABELS)
    old = sum(senses[label] for label in CONLL16_LABELS - PDTB3_LABELS)
    if new == old == 0:
        return "conll16" if official and not _CONLL16_LEAVES.isdisjoint(senses) else None
    if new == old or (official and new and old):
        return None
    return "pdtb3" if new > old else "conll16"
