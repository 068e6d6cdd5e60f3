"""Small corpora, written for these tests."""

from dataclasses import replace

from discparse.parser.document import Sentence
from discparse.parser.syntax.trees import flat_tree

TEXT = "We left because it rained. The dog stayed.\n"
REASON = "Contingency.Cause.Reason"
CONTRAST = "Comparison.Contrast"


def row(kind, arg1, arg2, sense="", connective="", **others):
    """A row of 34 fields. Others are given by number, as in `f33="LINK1"`."""
    fields = {0: kind, 1: connective, 8: sense, 14: arg1, 20: arg2}
    fields |= {int(name[1:]): value for name, value in others.items()}
    return "|".join(fields.get(i, "") for i in range(34))


def at(text, words, codec=None):
    """The span of some words in a text: in code points, or in the bytes of a codec."""
    begin = text.index(words)
    edges = [text[:begin], text[: begin + len(words)]]
    return "..".join(str(len(edge.encode(codec) if codec else edge)) for edge in edges)


BECAUSE = row("Explicit", "0..7", "16..25", REASON, "8..15")
STAYED = row("Implicit", "0..7", "27..41", CONTRAST, f7="but")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def project(folder, rows=(BECAUSE, STAYED), text=TEXT, names=("00/note",)):
    for name in names:
        write(folder, {f"gold/{name}": "\n".join(rows) + "\n", f"raw/{name}": text})
    return folder


def stage_one(documents):
    """Stands in for the model: a sentence ends at each stop, and its tree is flat."""

    def parse(document):
        stops = [i + 1 for i, word in enumerate(document.words) if word == "."]
        edges = sorted({0, *stops, len(document.words)})
        sentences = [
            replace(s, tree=s.tree or flat_tree(document.words[s.start : s.end]))
            for s in document.sentences or map(Sentence, edges, edges[1:])
        ]
        return replace(document, sentences=tuple(sentences), relations=())

    return [parse(document) for document in documents]


def conllu(*sentences):
    """Each word is a form, or a form and its MISC column with a space between."""
    return "".join(
        "".join(
            f"{i}\t{word.partition(' ')[0]}\t_\t_\tNN\t_\t{i - 1}\tdep\t_\t"
            f"{word.partition(' ')[2] or '_'}\n"
            for i, word in enumerate(sentence, 1)
        )
        + "\n"
        for sentence in sentences
    )


def gum_files(extra_rows=()):
    """A GUM checkout in little: one text under a name in each split, and a masked document."""
    spaced = "We ate , and left . It rained ."
    rows = [
        row("Explicit", "0..8", "13..19", "Expansion.Conjunction", "9..12", f7="and"),
        row("Explicit", "0..8", "13..19", "Contingency.Cause.Result", "9..12", f7="and"),
        row("Implicit", "0..8", "9..19", "Temporal.Asynchronous.Precedence", f7="then"),
        row("NoRel", "0..19", "20..31", "NoRel"),
        *extra_rows,
    ]
    first = ["We Discourse=ROOT:1:0", "ate SpaceAfter=No", ","]
    first += ["and Discourse=joint-sequence_m:2->1:0", "left SpaceAfter=No", "."]
    files = {
        "LICENSE.txt": "Terms\n",
        "splits.md": "# Splits\n\n## dev\n  * GUM_news_b\n## test\n  * GUM_news_c\n"
        "## test2\n  * GENTLE_poem_d\n## train\n  * GUM_news_a\n  * GUM_reddit_e\n",
    }
    for name in ("GUM_news_a", "GUM_news_b", "GUM_news_c"):
        files |= {
            f"dep/{name}.conllu": f"# newdoc id = {name}\n{conllu(first)}# newpar\n"
            + conllu(["It", "rained SpaceAfter=No", "."]),
            f"const/{name}.ptb": "(ROOT (S (PRP We) (VBD ate) (, ,) (CC and) (VBD left) (. .)))"
            "\n\n(ROOT\n  (S (PRP It) (VBD rained) (. .)))\n",
            f"rst/gdtb/pdtb/raw/00/{name}": spaced,
            f"rst/gdtb/pdtb/gold/00/{name}": "\n".join(rows) + "\n",
        }
    return files
