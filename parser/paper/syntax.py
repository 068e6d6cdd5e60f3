"""What the stages read off the trees: a linear form, production rules and clause boundaries."""

import re
from collections.abc import Collection, Iterator

from discparse.parser.document import Document, Sentence
from discparse.parser.punctuation import is_punctuation
from discparse.parser.relation import Relation
from discparse.parser.syntax.trees import Bracket, Tree, productions, tree_of

_CLAUSES = ("S", "SINV", "SQ", "SBARQ")
# After these tags a clause is a complement, or has a word of its own to introduce it.
_INTRODUCERS = ("VB", "IN", "TO", "CC", "W")


def sentence_tree(sentence: Sentence) -> Tree:
    """The sentence's tree, or a flat one if its parse failed."""
    length = sentence.end - sentence.start
    flat = Tree(sentence.tags or ("X",) * length, (Bracket("S", 0, length),))
    return tree_of(sentence.tree, length) or flat


def linearise(tree: str) -> list[str]:
    """`(NP (DT a) (NN dog))` gives `(NP`, `(DT`, `a`, `(NN`, `dog`, `)`."""
    return ["".join(parts) for parts in re.findall(r"(\([^\s()]*|\))|([^\s()]+)\s*\)", tree)]


def rules_of(document: Document, relation: Relation) -> set[str]:
    """The production rules within a relation's arguments and connective."""
    tokens = {*relation.arg1.tokens, *relation.connective.tokens, *relation.arg2.tokens}
    rules: set[str] = set()
    for index in {document.sentence_of(token) for token in tokens}:
        sentence = document.sentences[index]
        # Spans lack their edge punctuation, which the phrases around them include.
        own = {
            i
            for i, word in enumerate(document.words[sentence.start : sentence.end])
            if sentence.start + i in tokens or is_punctuation(word)
        }
        rules |= productions(sentence_tree(sentence), own)
    return rules


def split_at_clause(tree: Tree, connectives: Collection[int]) -> tuple[list[int], list[int]] | None:
    """Arg1 and Arg2 at the highest clause boundary that no connective marks.

    Arg2 is a clause that no word introduces, or a later conjunct with no conjunction. Arg1 is what
    comes before it in the clause around it, or after it if it comes first.
    """
    for phrase, above in sorted(_with_ancestors(tree), key=lambda pair: len(pair[1])):
        label, start, end = phrase
        host = next((b for b in reversed(above) if b.label in _CLAUSES), None)
        if host is None or above[-1].label in ("SBAR", "PP"):
            continue
        if start in connectives or start - 1 in connectives:
            continue
        previous = tree.tags[start - 1] if start > host.start else ""
        is_clause = label in _CLAUSES and not previous.startswith(_INTRODUCERS)
        is_conjunct = label == above[-1].label == "VP" and previous in (",", ":")
        # A first clause is Arg2 only if it has no subject: "To win, they cheated".
        leads = start == host.start
        if not (is_clause or is_conjunct) or (leads and tree.tags[start][:2] not in ("TO", "VB")):
            continue
        rest = range(end, host.end) if leads else range(host.start, start)
        if any(tree.tags[i].startswith("VB") for i in rest):
            return list(rest), list(range(start, end))
    return None


def _with_ancestors(tree: Tree) -> Iterator[tuple[Bracket, list[Bracket]]]:
    above: list[Bracket] = []
    for bracket in tree.brackets:
        above = [b for b in above if bracket.start < b.end]
        yield bracket, above
        above = [*above, bracket]
