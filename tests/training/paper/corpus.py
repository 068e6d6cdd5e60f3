"""A made-up corpus, so regular that the papers' networks learn it in a few steps."""

import re
from dataclasses import replace
from itertools import accumulate

from discparse.parser.document import Document, Sentence
from discparse.parser.formats.dataset import write_dataset
from discparse.parser.relation import Relation
from discparse.parser.syntax.trees import read_tree

TREES = (
    "(S (NP (NNP {0})) (VP (VBD left) (SBAR (IN because) (S (NP (PRP it)) (VP (VBD rained)))))"
    " (. .))",
    "(S (NP (NNP {0})) (VP (VBD ran) (ADVP (RB off)) (S-PRP (VP (TO to) (VP (VB hide))))) (. .))",
    "(S (NP (NNP {0})) (VP (VP (VBD sat)) (CC and) (VP (VBD read))) (. .))",
    "(S (NP (NNS Cats) (CC and) (NNS dogs)) (VP (VBD played)) (. .))",
    "(S (NP (PRP They)) (VP (VBP are) (ADJP (JJ old))) (. .))",
)
NAMES = ("Ann", "Bo", "Cy", "Di")
# Type, sense, connective, Arg1, Arg2, link.
RELATIONS = (
    ("Explicit", "Contingency.Cause.Reason", [2], [0, 1], [3, 4], None),
    ("Implicit", "Expansion.Conjunction", [], range(0, 5), range(6, 11), None),
    ("Implicit", "Contingency.Purpose.Arg2-as-goal", [], [6, 7, 8], [9, 10], None),
    ("Explicit", "Expansion.Conjunction", [14], [13], [15], 0),
    ("Implicit", "Temporal.Asynchronous.Precedence", [], [13], [15], 0),
    ("Implicit", "Comparison.Contrast", [], range(12, 16), range(17, 21), None),
    ("EntRel", "EntRel", [], range(17, 21), range(22, 25), None),
)


def from_trees(trees, doc_id="doc", paragraphs=()):
    leaves = [re.findall(r"([^\s()]+)\)", tree) for tree in trees]
    words = [word for sentence in leaves for word in sentence]
    begins = [0, *accumulate(len(word) + 1 for word in words)]
    starts = [0, *accumulate(map(len, leaves))]
    return Document(
        id=doc_id,
        text=" ".join(words),
        words=tuple(words),
        offsets=tuple((begins[i], begins[i] + len(word)) for i, word in enumerate(words)),
        sentences=tuple(
            Sentence(starts[i], starts[i + 1], read_tree(tree).tags, f"( {tree} )")
            for i, tree in enumerate(trees)
        ),
        paragraphs=paragraphs,
    )


def relation(document, kind, sense, connective, arg1, arg2, link=None):
    arg1, arg2 = document.span(arg1), document.span(arg2)
    return Relation(
        doc_id=document.id,
        type=kind,
        senses=(sense,) if sense else (),
        connective=document.span(connective),
        arg1=arg1,
        arg2=arg2,
        location=document.location(arg1, arg2),
        link=link,
    )


def story(number=0):
    name = NAMES[number % len(NAMES)]
    document = from_trees([tree.format(name) for tree in TREES], f"story{number}", (0, 12))
    return document.with_relations(
        replace(relation(document, *row), id=i) for i, row in enumerate(RELATIONS)
    )


def write_corpus(folder, train, change=lambda document: document):
    for split, numbers in (("train", range(4, 4 + train)), ("dev", (0, 1)), ("test", (2, 3))):
        write_dataset([change(story(number)) for number in numbers], folder / split)
    return folder
