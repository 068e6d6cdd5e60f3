import json

import pytest

from discparse.corpora.treebank import Treebank
from discparse.models.errors import InputError
from discparse.parser.formats.conll import document_from_json
from discparse.parser.formats.tally import Tally
from discparse.parser.formats.text import document_from_text
from tests.corpora.samples import write

SLEPT = "( (S (NP-SBJ (PRP It)) (VP (VBD slept)) (. .)) )\n"


def apply(folder, text, trees):
    tally = Tally()
    treebank = Treebank.open(write(folder, {"00/WSJ_0001.MRG": trees}))
    return treebank.apply(document_from_text("wsj_0001", text), tally), tally.counts


def flat(words):
    return f"( (S {' '.join(f'(X {word})' for word in words.split())}) )\n"


def spelled(document):
    return [document.text[begin:end] for begin, end in document.offsets]


def test_traces_and_their_phrases_go(tmp_path):
    trees = """( (S (NP-SBJ-1 (PRP We))
      (VP (VBD tried) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB go))))) (. .)) )"""
    document, counts = apply(tmp_path, ".START \n\nWe tried to go.\n\nIt slept.\n", trees + SLEPT)
    assert document.sentences[0].tree == (
        "( (S (NP (PRP We)) (VP (VBD tried) (S (VP (TO to) (VP (VB go))))) (. .)) )"
    )
    assert document.sentences[1].tags == ("PRP", "VBD", ".")
    assert (document.offsets[0], document.paragraphs, counts) == ((9, 11), (0, 5), {})


@pytest.mark.parametrize(
    ("text", "leaves", "pieces"),
    [
        ('"Go" (now) [1]', "`` Go '' -LRB- now -RRB- -LCB- 1 -RCB-", '"|Go|"|(|now|)|[|1|]'),
        ("I cannot—1/2", r"I can not -- 1\/2", "I|can|not|—|1/2"),
        ("well-known . . . ItÕs", "well-known ... It 's", "well-known|. . .|It|Õs"),
        ('in the U.S."', "in the U.S. . ''", 'in|the|U.S|.|"'),
        ("at Acme Inc..", "at Acme Inc. .", "at|Acme|Inc.|."),
    ],
)
def test_the_treebanks_spellings(tmp_path, text, leaves, pieces):
    document, counts = apply(tmp_path, text, flat(leaves))
    assert (list(document.words), spelled(document)) == (leaves.split(), pieces.split("|"))
    assert not counts


def test_text_without_a_tree_keeps_its_tokens(tmp_path, caplog):
    text = "A headline\nIt slept.\nThe dgo barked.\nIt slept.\n"
    document, counts = apply(tmp_path, text, SLEPT + flat("The dog barked .") + SLEPT)
    assert " ".join(spelled(document)) == "A headline It slept . The dgo barked . It slept ."
    assert [(s.start, bool(s.tree)) for s in document.sentences] == [
        (0, False), (2, True), (5, False), (9, True),
    ]  # fmt: skip
    assert counts["sentences parsed by stage 1: no tree"] == 2
    assert "WSJ_0001.MRG: tree left out: their words are not in the text: tree 2" in caplog.text


@pytest.mark.parametrize("trees", [flat("Other words"), "( (S (NN It)", "(S It slept)", ""])
def test_unusable_trees_leave_the_document_to_stage_1(tmp_path, caplog, trees):
    document, _ = apply(tmp_path, "It slept.", trees)
    assert document == document_from_text("wsj_0001", "It slept.")
    assert "WSJ_0001.MRG: document parsed by stage 1" in caplog.text


def test_a_folder_without_trees(tmp_path):
    with pytest.raises(InputError, match="no files of trees"):
        Treebank.open(tmp_path)


def test_the_shared_tasks_own_tokens_are_found_at_its_offsets(shared, tmp_path):
    trial = shared / "data" / "conll16-trial"
    text = (trial / "raw" / "wsj_1000").read_text()
    record = json.loads((trial / "parses.json").read_text())["wsj_1000"]
    expected = document_from_json("wsj_1000", record, text)
    document, counts = apply(tmp_path, text, "\n".join(s["parsetree"] for s in record["sentences"]))
    assert (document.words, counts) == (expected.words, {})
    assert document.offsets == expected.offsets
    assert document.paragraphs == expected.paragraphs
