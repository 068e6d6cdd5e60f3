"""Reads GDTB from a GUM checkout: real text, trees, and spans in the PDTB's convention."""

import logging
import re
from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from discparse.models.errors import InputError
from discparse.parser import senses
from discparse.parser.document import Document, Unit, in_text_order
from discparse.parser.formats.conllu import read_conllu
from discparse.parser.relation import LEXICAL_TYPES, SENSELESS_TYPES, Relation, Span
from discparse.parser.syntax.trees import split_trees, tree_of

log = logging.getLogger(__name__)


def read_gum(root: Path) -> tuple[dict[str, list[Document]], Counter[str]]:
    """The documents of each split, and a count of what was merged or left out."""
    counts: Counter[str] = Counter()
    splits: dict[str, list[Document]] = {"train": [], "dev": [], "test": []}
    split = ""
    for line in (root / "splits.md").read_text(encoding="utf-8").splitlines():
        name = line.strip("#* ")
        if line.startswith("##"):
            split = name
        elif split in splits and name.startswith("GUM_reddit_"):
            counts["documents left out: Reddit text is masked"] += 1
        elif split in splits and name.startswith("GUM_"):
            document = _read_text(root, name)
            relations = _read_relations(root, document, counts)
            splits[split].append(in_text_order(document.with_relations(relations)))
    return splits, counts


def _read_text(root: Path, name: str) -> Document:
    with (root / "dep" / f"{name}.conllu").open(encoding="utf-8") as lines:
        document, misc = next(read_conllu(lines, name))
    marks = [
        (token, mark)
        for token, column in enumerate(misc)
        if (mark := re.search(r"Discourse=([\w-]+):(\d+)(?:->(\d+))?", column))
    ]
    starts = {mark[2]: token for token, mark in marks}
    units = [Unit(token, mark[1], starts.get(mark[3], -1)) for token, mark in marks]
    trees = split_trees((root / "const" / f"{name}.ptb").read_text(encoding="utf-8"))
    sentences = tuple(
        replace(
            s,
            tree=tree if tree_of(tree, s.end - s.start) else None,
            units=tuple(unit for unit in units if s.start <= unit.start < s.end),
        )
        for s, tree in zip(document.sentences, trees, strict=True)
    )
    return replace(document, sentences=sentences)


def _read_relations(root: Path, document: Document, counts: Counter[str]) -> list[Relation]:
    folder = root / "rst" / "gdtb" / "pdtb"
    raw, gold = folder / "raw" / "00" / document.id, folder / "gold" / "00" / document.id
    if raw.read_text(encoding="utf-8").split() != " ".join(document.words).split():
        raise InputError(f"{raw}: its tokens differ from those of the CoNLL-U file")
    starts = [0, *accumulate(len(word) + 1 for word in document.words)]

    def tokens(spans: str) -> set[int]:
        return {
            token
            for begin, end in re.findall(r"(\d+)\.\.(\d+)", spans)
            for token in range(bisect_left(starts, int(begin)), bisect_left(starts, int(end)))
        }

    merged: dict[tuple[object, ...], Relation] = {}
    for number, line in enumerate(gold.read_text(encoding="utf-8").splitlines(), 1):
        row = line.split("|")
        kind = row[0]
        if kind == "NoRel":
            counts["rows left out: NoRel is no relation"] += 1
            continue
        marker = tokens(row[1]) if kind in LEXICAL_TYPES else set()
        outside = marker if kind == "Explicit" else set()
        arg1, arg2 = (document.argument(tokens(row[i]) - outside) for i in (14, 20))
        sense = kind if kind in SENSELESS_TYPES else senses.normalise(row[8])
        fault = None
        if sense is None:
            fault = f"the sense is {row[8]}"
        elif kind in LEXICAL_TYPES and not marker:
            fault = "no connective span"
        elif not (arg1.tokens and arg2.tokens):
            fault = "an argument is empty"
        if fault or sense is None:
            log.warning("%s:%d: left out: %s", gold, number, fault)
            counts[f"rows left out: {fault}"] += 1
            continue
        if kind not in SENSELESS_TYPES and sense != row[8]:
            counts["senses respelled"] += 1
        connective = document.span(marker) if marker else Span(text=row[7])
        key = (kind, connective.tokens, arg1.tokens, arg2.tokens)
        if key in merged:
            counts["rows merged: same type and spans"] += 1
            both = tuple(dict.fromkeys((*merged[key].senses, sense)))
            merged[key] = replace(merged[key], senses=both)
        else:
            merged[key] = Relation(
                doc_id=document.id,
                type=kind,
                senses=(sense,),
                connective=connective,
                arg1=arg1,
                arg2=arg2,
                location=document.location(arg1, arg2),
            )
    return _with_links(document, list(merged.values()), counts)


def _with_links(
    document: Document, relations: list[Relation], counts: Counter[str]
) -> list[Relation]:
    """GDTB marks no links: find the Implicits that have an Explicit's arguments."""
    explicit = [i for i, relation in enumerate(relations) if relation.type == "Explicit"]
    for i, implicit in enumerate(relations):
        if implicit.type != "Implicit":
            continue
        for j in explicit:
            partner = relations[j]
            if set(partner.arg2.tokens).isdisjoint(implicit.arg2.tokens):
                continue
            bare = [
                document.argument(set(arg.tokens) - set(partner.connective.tokens))
                for arg in (implicit.arg1, implicit.arg2)
            ]
            if bare == [partner.arg1, partner.arg2]:
                counts["links recovered"] += 1
                relations[j] = replace(partner, link=j)
                relations[i] = replace(implicit, arg1=partner.arg1, arg2=partner.arg2, link=j)
                break
    return relations
