"""Penn Treebank trees. Nothing here recurses, since a long sentence can nest very deeply."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

_PIECES = re.compile(r"[()]|[^\s()]+")
_ESCAPES = str.maketrans(
    {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
)


class Bracket(NamedTuple):
    """A phrase over the sentence's tokens from `start` up to `end`."""

    label: str
    start: int
    end: int


@dataclass(frozen=True)
class Tree:
    """A tag for each token, and the phrases, parents first, without root or function labels."""

    tags: tuple[str, ...]
    brackets: tuple[Bracket, ...]


def escape(word: str) -> str:
    """A word as a leaf: no brackets and no spaces."""
    return "_".join(word.translate(_ESCAPES).split()) or "_"


def split_trees(text: str) -> Iterator[str]:
    """Each tree of a treebank file, on one line."""
    depth = start = 0
    for bracket in re.finditer(r"[()]", text):
        if depth == 0:
            start = bracket.start()
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            yield " ".join(text[start : bracket.end()].split())
    if depth:
        raise ValueError("unbalanced brackets")


def read_tree(text: str) -> Tree:
    """Read brackets, leaving out traces. Raises ValueError when they do not balance."""
    tags: list[str] = []
    found: list[Bracket | None] = []
    stack: list[tuple[int, int, str]] = []  # place in `found`, first token, label
    previous, leaf = "", False
    for piece in _PIECES.findall(text):
        if piece == "(":
            stack.append((len(found), len(tags), ""))
            found.append(None)
            leaf = False
        elif not stack:
            raise ValueError("unbalanced brackets")
        elif piece == ")":
            place, start, label = stack.pop()
            if leaf and label != "-NONE-":
                tags.append(label)
            elif start < len(tags) and label not in ("", "ROOT", "TOP"):
                found[place] = Bracket(re.split(r"(?<=.)[-=]", label)[0], start, len(tags))
            leaf = False
        elif previous == "(":
            stack[-1] = (*stack[-1][:2], piece)
        else:
            leaf = True
        previous = piece
    if stack:
        raise ValueError("unbalanced brackets")
    return Tree(tuple(tags), tuple(bracket for bracket in found if bracket))


def tree_of(text: str | None, length: int) -> Tree | None:
    """A sentence's tree, if it has one that can be read and has a leaf for each token."""
    try:
        tree = read_tree(text or "")
    except ValueError:
        return None
    return tree if len(tree.tags) == length else None


def write_tree(tree: Tree, words: Sequence[str]) -> str:
    """Brackets on one line, under a root with no label, as in CoNLL-2016."""
    opening, closing = [""] * len(words), [""] * len(words)
    for label, start, end in tree.brackets:
        opening[start] += f"({label} "
        closing[end - 1] += ")"
    leaves = zip(opening, tree.tags, words, closing, strict=True)
    return f"( {' '.join(f'{a}({escape(tag)} {escape(word)}){b}' for a, tag, word, b in leaves)} )"


def flat_tree(words: Sequence[str], tags: Sequence[str] = ()) -> str:
    """The tree of a sentence that could not be parsed."""
    return write_tree(
        Tree(tuple(tags or ["X"] * len(words)), (Bracket("S", 0, len(words)),)), words
    )


def productions(tree: Tree, tokens: Collection[int]) -> set[str]:
    """The rules, such as `NP -> DT NN`, of the phrases that lie wholly within `tokens`."""
    children: list[list[str]] = [[] for _ in tree.brackets]
    stack: list[int] = []
    following = 0
    inside = [0]  # how many of `tokens` come before each position
    for token, tag in enumerate(tree.tags):
        inside.append(inside[-1] + (token in tokens))
        while stack and tree.brackets[stack[-1]].end <= token:
            stack.pop()
        while following < len(children) and tree.brackets[following].start == token:
            if stack:
                children[stack[-1]].append(tree.brackets[following].label)
            stack.append(following)
            following += 1
        if stack:
            children[stack[-1]].append(tag)
    return {
        f"{label} -> {' '.join(below)}"
        for (label, start, end), below in zip(tree.brackets, children, strict=True)
        if inside[end] - inside[start] == end - start
    }
