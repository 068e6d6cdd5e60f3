from collections import Counter

import pytest

from discparse.corpora.gum import read_gum
from discparse.models.errors import InputError
from discparse.parser.document import Unit
from discparse.parser.formats.tally import Tally
from tests.corpora.samples import REASON, gum_files, row, write


def read(folder):
    tally = Tally()
    return read_gum(folder, tally), tally.counts


def test_real_text_trees_and_units(tmp_path):
    splits, _ = read(write(tmp_path, gum_files()))
    assert {part: [d.id for d in own] for part, own in splits.items()} == {
        "train": ["GUM_news_a"],
        "dev": ["GUM_news_b"],
        "test": ["GUM_news_c"],
    }
    (document,) = splits["dev"]
    assert (document.text, document.paragraphs) == ("We ate, and left.\n\nIt rained.\n", (0, 6))
    assert document.sentences[1].tree == "(ROOT (S (PRP It) (VBD rained) (. .)))"
    assert document.sentences[0].units == (Unit(0, "ROOT", -1), Unit(3, "joint-sequence_m", 0))


def test_spans_are_trimmed_rows_merged_and_links_recovered(tmp_path):
    splits, counts = read(write(tmp_path, gum_files()))
    explicit, implicit = splits["dev"][0].relations
    assert explicit.senses == ("Expansion.Conjunction", "Contingency.Cause.Result")
    for relation in (explicit, implicit):
        assert (relation.arg1.text, relation.arg2.text) == ("We ate", "left")
        assert (relation.link, relation.location) == (0, "intra")
    assert counts == {
        "documents left out: Reddit text is masked": 1,
        "links recovered": 3,
        "rows left out: NoRel is no relation": 3,
        "rows merged: same type and spans": 3,
    }


def test_bad_rows(tmp_path, caplog):
    bad = [
        "Explicit|cut",
        row("Implicit", "0..8", "20..99", REASON),
        row("EntRel", "7..8", "9..19"),
    ]
    splits, _ = read(write(tmp_path, gum_files(bad)))
    assert len(splits["dev"][0].relations) == 2
    assert "GUM_news_b:5: row left out: wrong number of fields" in caplog.text
    assert "GUM_news_b:6: row left out: a span lies beyond the text" in caplog.text
    assert "GUM_news_b:7: row left out: an argument is empty" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("dep/GUM_news_b.conllu", None, "No such file"),
        ("dep/GUM_news_b.conllu", "", "no sentences"),
        ("dep/GUM_news_b.conllu", "1\tWe\n", "GUM_news_b.conllu:1: CoNLL-U has 10 columns"),
        ("rst/gdtb/pdtb/raw/00/GUM_news_b", "Other text", "its tokens differ"),
        ("rst/gdtb/pdtb/raw/00/GUM_news_b", b"\xff", "not UTF-8"),
    ],
)
def test_a_damaged_document_costs_no_other(tmp_path, caplog, name, content, cause):
    files = {n: c for n, c in (gum_files() | {name: content}).items() if c is not None}
    splits, counts = read(write(tmp_path, files))
    assert [len(own) for own in splits.values()] == [1, 0, 1]
    assert counts["documents left out: cannot be read"] == 1
    assert cause in caplog.text


def test_damaged_trees_cost_only_themselves(tmp_path, caplog):
    splits, _ = read(write(tmp_path, gum_files() | {"const/GUM_news_b.ptb": "(ROOT (NN It))"}))
    assert [sentence.tree for sentence in splits["dev"][0].sentences] == [None, None]
    assert "document kept without trees: 1 trees for 2 sentences" in caplog.text


def test_a_release_before_gdtb(tmp_path):
    with pytest.raises(InputError, match="discparse download gum"):
        read(write(tmp_path, {n: c for n, c in gum_files().items() if "gdtb" not in n}))


def test_gdtb_dev(shared, tmp_path):
    gum = shared / "data" / "gum"
    for name in ("dep", "const", "rst"):
        (tmp_path / name).symlink_to(gum / name)
    (tmp_path / "splits.md").write_text((gum / "splits.md").read_text().partition("## test")[0])
    documents = read(tmp_path)[0]["dev"]
    assert (len(documents), sum(len(document.words) for document in documents)) == (30, 28_119)
    assert Counter(relation.type for d in documents for relation in d.relations) == {
        "Explicit": 905, "Implicit": 556, "EntRel": 77, "Hypophora": 63, "AltLex": 35,
    }  # fmt: skip
