"""Takes a document's tokens, sentences and trees from Penn Treebank files."""

import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from discparse.models.errors import InputError
from discparse.parser.document import Document, Sentence
from discparse.parser.formats.tally import Tally
from discparse.parser.syntax.trees import Tree, read_tree, split_trees, write_tree

# Best first: a release may hold one document in several forms.
_SUFFIXES = (".mrg", ".ptb", ".parse", ".tree", ".trees", ".txt", "")
_LEAF = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)")
# One character of the text, as either a treebank or the text may write it.
_SIGN = re.compile(r"-[LR][RSC]B-|``|''|\\[/*]|--|\S")
_ALIKE = {
    "(": ("-LRB-", "-LSB-", "-LCB-", "[", "{"),
    ")": ("-RRB-", "-RSB-", "-RCB-", "]", "}"),
    "'": ("``", "''", "`", '"', "“", "”", "‘", "’", "Õ"),  # The WSJ's byte 0xD5 is an apostrophe.
    "-": ("--", "–", "—"),
    "...": ("…",),
    "/": ("\\/",),
    "*": ("\\*",),
}
_PLAIN = {spelling: sign for sign, spellings in _ALIKE.items() for spelling in spellings}
# A sentence of this many signs is no chance match, however far ahead it is found.
_DISTINCTIVE = 40
# How much text, such as a headline, the treebank may skip before a shorter one.
_SLACK = 200


class _Piece(NamedTuple):
    """A sentence, placed in the text."""

    words: list[str]
    offsets: list[tuple[int, int]]
    tree: Tree | None = None


@dataclass(frozen=True)
class Treebank:
    """The files of trees below a folder, by the name of their document."""

    folder: Path
    files: dict[str, Path]

    @classmethod
    def open(cls, folder: Path) -> "Treebank":
        """Find the files, at any depth."""
        files: dict[str, Path] = {}
        found = [f for f in folder.rglob("*") if f.suffix.lower() in _SUFFIXES and f.is_file()]
        for file in sorted(found, key=lambda f: (_SUFFIXES.index(f.suffix.lower()), f)):
            files.setdefault(file.stem.lower(), file)
        if not files:
            raise InputError(f"{folder}: no files of trees, such as wsj_0001.mrg, in this folder")
        return cls(folder, files)

    def apply(self, document: Document, tally: Tally) -> Document:
        """The document with the treebank's tokens. Text that has no tree keeps its own."""
        file = self.files.get(document.id.rpartition("/")[2].lower())
        if file is None:
            tally.warn(self.folder, "documents parsed by stage 1: no file of trees", document.id)
            return document
        try:
            trees = _read(file)
        except (OSError, ValueError) as error:
            tally.warn(file, "documents parsed by stage 1: trees cannot be read", str(error))
            return document
        placed = _place(trees, document)
        pieces = [piece for piece in placed if piece]
        if 2 * len(pieces) <= len(placed):
            tally.warn(file, "documents parsed by stage 1: the trees are not of their text")
            return document
        for number, piece in enumerate(placed, 1):
            if piece is None:
                tally.warn(
                    file, "trees left out: their words are not in the text", f"tree {number}"
                )
        others = _uncovered(pieces, document)
        tally.count("sentences parsed by stage 1: no tree", len(others))
        return _rebuilt(document, sorted(pieces + others, key=lambda piece: piece.offsets[0]))


def _read(file: Path) -> list[tuple[list[str], Tree]]:
    data = file.read_bytes()
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    trees: list[tuple[list[str], Tree]] = []
    for brackets in split_trees(text):
        words = [word for tag, word in _LEAF.findall(brackets) if tag != "-NONE-"]
        tree = read_tree(brackets)
        if len(words) != len(tree.tags):
            raise ValueError(f"tree {len(trees) + 1} has a word without a tag")
        if words:
            trees.append((words, tree))
    return trees


def _place(trees: list[tuple[list[str], Tree]], document: Document) -> list[_Piece | None]:
    """Find each tree's words in the text, heedless of spaces and of the treebank's spellings."""
    signs = list(_SIGN.finditer(document.text, document.offsets[0][0] if document.offsets else 0))
    spelled = [_PLAIN.get(sign[0], sign[0]) for sign in signs]
    stream = "".join(spelled)
    owners = [sign for sign, letters in zip(signs, spelled, strict=True) for _ in letters]
    placed: list[_Piece | None] = []
    at = unplaced = 0
    for words, tree in trees:
        spellings = _spellings(words)
        length = len("".join(spellings[0]))
        limit = len(stream) if length >= _DISTINCTIVE else at + unplaced + length + _SLACK
        found = [(stream.find("".join(keys), at, limit), keys) for keys in spellings]
        if not (found := [match for match in found if match[0] >= 0]):
            unplaced += length
            placed.append(None)
            continue
        start, keys = min(found, key=lambda match: match[0])
        edges = list(accumulate(map(len, keys), initial=start))
        offsets = [(owners[a].start(), owners[b - 1].end()) for a, b in pairwise(edges)]
        placed.append(_Piece(words, offsets, tree))
        at, unplaced = edges[-1], 0
    return placed


def _spellings(words: list[str]) -> list[list[str]]:
    """The signs of each word; and again where "U.S." "." may share one stop of the text."""
    keys = ["".join(_PLAIN.get(sign, sign) for sign in _SIGN.findall(word)) for word in words]
    shared = [
        key[:-1] if following == "." and len(key) > 1 and key.endswith(".") else key
        for key, following in zip(keys, [*keys[1:], ""], strict=True)
    ]
    return [keys] if shared == keys else [keys, shared]


def _uncovered(pieces: list[_Piece], document: Document) -> list[_Piece]:
    """The tokens outside all pieces, a line to a sentence as in the WSJ's raw files."""
    starts = [begin for begin, _ in document.offsets]
    ends = [0, *(piece.offsets[-1][1] for piece in pieces)]
    begins = [*(piece.offsets[0][0] for piece in pieces), len(document.text)]
    found: list[_Piece] = []
    for low, high in zip(ends, begins, strict=True):
        previous = None
        for token in range(bisect_left(starts, low), bisect_left(starts, high)):
            begin, end = document.offsets[token]
            if previous is None or "\n" in document.text[previous:begin]:
                found.append(_Piece([], []))
            found[-1].words.append(document.words[token])
            found[-1].offsets.append((begin, min(end, high)))
            previous = end
    return [piece for piece in found if any(map(str.isalnum, "".join(piece.words)))]


def _rebuilt(document: Document, pieces: list[_Piece]) -> Document:
    edges = list(accumulate((len(piece.words) for piece in pieces), initial=0))
    sentences = [
        Sentence(start, end, tree.tags, write_tree(tree, words)) if tree else Sentence(start, end)
        for (words, _, tree), (start, end) in zip(pieces, pairwise(edges), strict=True)
    ]
    openings = {document.offsets[token][0] for token in document.paragraphs}
    return replace(
        document,
        words=tuple(word for piece in pieces for word in piece.words),
        offsets=tuple(offset for piece in pieces for offset in piece.offsets),
        sentences=tuple(sentences),
        paragraphs=tuple(
            start
            for piece, start in zip(pieces, edges, strict=False)
            if start == 0 or piece.offsets[0][0] in openings
        ),
    )
