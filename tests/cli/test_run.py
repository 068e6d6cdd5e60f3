"""`discparse run` and `discparse parse` with the shipped model."""

import csv
import gzip
import json
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from discparse.batch.work import Parse
from discparse.cli import main
from discparse.models.folder import SHIPPED
from discparse.parser.formats.source import Entry
from discparse.parser.formats.text import document_from_text
from discparse.parser.senses import CONLL16_SENSES
from discparse.parser.syntax.tokens import clean
from discparse.parser.syntax.trees import tree_of
from tests.parser.formats.samples import TEXT, VARIANTS, parses_record

BLATANT = "We left because it rained."
SPANS = ("Connective", "Arg1", "Arg2")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("note.txt").write_text(TEXT, encoding="utf-8")


def discparse(*arguments, status=0, **options):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False, **options)
    assert result.exit_code == status, result.stderr
    return result


def relations(*arguments, **options):
    return [
        json.loads(line) for line in discparse("run", *arguments, **options).stdout.splitlines()
    ]


def gist(relation):
    """All but the document's name and the offsets."""
    spans = [relation[name]["TokenList"] for name in SPANS]
    return relation["Type"], relation["Sense"], spans, relation["Link"], relation["Confidence"]


def check_offsets(found, text):
    for span in (relation[name] for relation in found for name in SPANS):
        assert span["RawText"] == " ".join(text[a:b] for a, b in span["CharacterSpanList"])


def base_letters(text):
    """Without accents, which may join another letter once tokens are run together."""
    return [*filter(str.isalnum, unicodedata.normalize("NFD", text))]


def test_a_blatant_relation():
    [found] = relations("-", input=BLATANT)
    assert [found[name]["RawText"] for name in SPANS] == ["because", "We left", "it rained"]
    assert (found["DocID"], found["ID"], found["Location"]) == ("stdin", 0, "intra")
    assert found["Sense"] == ["Contingency.Cause.Reason"]


def test_each_variant_gives_the_relations_of_its_clean_form():
    for name, (data, _) in VARIANTS.items():
        Path("texts", name).write_bytes(data)
    expected, found = list(map(gist, relations("note.txt"))), relations("texts")
    assert len(expected) >= 3
    for name, (_, text) in VARIANTS.items():
        own = [relation for relation in found if relation["DocID"] == name]
        assert list(map(gist, own)) == expected, name
        check_offsets(own, text)


def test_each_kind_of_input_gives_the_same_relations_from_a_gzipped_pipe():
    words = BLATANT.replace(".", " .")
    rows = [f"{i}\t{word}\t_\t_\tX" + "\t_" * 5 for i, word in enumerate(words.split(), 1)]
    kinds = [words, json.dumps({"text": words}), json.dumps({"a": parses_record(words)})]
    kinds += ["\n".join(rows), "\n".join(rows).replace("X", "_")]
    text, *others = (relations("-", input=gzip.compress(kind.encode())) for kind in kinds)
    assert text and all(list(map(gist, found)) == list(map(gist, text)) for found in others)


def with_insertions(insertions):
    """Odd characters have to fall inside relations, and random text alone has few of those."""
    text = TEXT
    for at, inserted in insertions:
        text = text[:at] + inserted + text[at:]
    return text


_ODD = st.text() | st.text("\u0301\u200b\u200d\ufe0f\xad\xa0\r\n\0-(”😀", min_size=1)


@given(
    st.lists(_ODD | st.sampled_from([BLATANT, " but ", " if ", "\n\n"])).map("".join)
    | st.lists(st.tuples(st.integers(0, len(TEXT)), _ODD), min_size=5).map(with_insertions)
)
def test_for_any_text_a_span_is_the_text_at_its_offsets(text):
    outcome = Parse()(Entry("d", "d", lambda: document_from_text("d", text)))
    assert outcome.fault == ""
    found = list(map(json.loads, outcome.output.splitlines()))
    check_offsets(found, text)
    words = document_from_text("d", text).words
    for span in (relation[name] for relation in found for name in SPANS):
        letters = "".join(clean(words[token]) for token in span["TokenList"])
        assert base_letters(letters) == base_letters(clean(span["RawText"]))


def test_hard_text_is_parsed_to_its_end_without_harm_to_its_neighbours():
    hard = {
        "emoji": "Nice 👨‍👩‍👧 🎉!",
        "brackets": "Acme(tm) sells f(x)).",
        "heading": "A heading",
        "long": "the cat saw the dog and " * 334 + "left.",
        "url": "See https://example.org/" + "x1/" * 1700,
    }
    for name, text in hard.items():
        Path("texts", name).write_text(f"{text}\n\n{BLATANT}", encoding="utf-8")
    Path("texts/empty").touch()
    found = relations("texts", "note.txt")
    assert {r["DocID"] for r in found if r["Connective"]["RawText"] == "because"} == {*hard, "note"}
    assert [r for r in found if r["DocID"] == "note"] == relations("note.txt")


def test_a_run_imports_nothing_heavy():
    program = [sys.executable, "-X", "importtime", "-m", "discparse", "run", "note.txt"]
    said = subprocess.run(program, capture_output=True, text=True, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in said.splitlines()}
    assert "onnxruntime" in modules
    assert not modules & {"torch", "transformers", "nltk", "rich", "scipy", "dask", "stanza"}


def test_threads_are_limited_before_numpy_is_imported():
    code = "import sys, discparse.cli.run, discparse.cli.parse; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_parse_writes_what_run_reads():
    Path("texts/empty").touch()
    discparse("parse", "note.txt", "texts", "-o", "parses.json")
    written = json.loads(Path("parses.json").read_text())
    assert list(written) == ["note", "empty"]
    for sentence in written["note"]["sentences"]:
        assert tree_of(sentence["parsetree"], len(sentence["words"]))
        for word, about in sentence["words"]:
            assert TEXT[about["CharacterOffsetBegin"] : about["CharacterOffsetEnd"]] == word
            assert about["PartOfSpeech"]
    assert list(map(gist, relations("parses.json"))) == list(map(gist, relations("note.txt")))


def test_given_tokens_are_kept_whatever_their_trees():
    sentence = "We left because it didn't stop ."
    records = {"failed": parses_record(sentence), "none": parses_record(sentence, tree=None)}
    records |= {"wrong": parses_record(sentence, tree="(S (X"), "empty": {"sentences": []}}
    found = relations("-", input=json.dumps(records))
    assert [r["Arg2"]["TokenList"] for r in found if r["Type"] == "Explicit"] == [[3, 4, 5]] * 3


def test_only_senses_and_confidence():
    every = relations("note.txt")
    explicit = relations("note.txt", "--only", "explicit")
    assert explicit and all(relation["Connective"]["TokenList"] for relation in explicit)
    bare = relations("note.txt", "--only", "connectives")
    assert bare and not any(r["Sense"] or r["Arg1"]["TokenList"] for r in bare)
    assert {r["Sense"][0] for r in relations("note.txt", "--senses", "conll16")} <= {
        *CONLL16_SENSES
    }
    best = max(relation["Confidence"] for relation in every)
    assert {r["Confidence"] for r in relations("note.txt", "--min-confidence", str(best))} == {best}


def test_the_name_of_the_output_chooses_csv_and_html():
    for name in ("out.csv", "out.html"):
        discparse("run", "note.txt", "-o", name)
    with open("out.csv", encoding="utf-8-sig", newline="") as table:
        kinds = [row["type"] for row in csv.DictReader(table)]
    assert kinds == [relation["Type"] for relation in relations("note.txt")]
    page = Path("out.html").read_text(encoding="utf-8")
    assert "ferry" in page and page.endswith("</html>\n")


def test_given_relations_get_senses_and_keep_their_ids():
    Path("a").write_text(BLATANT)
    spans = {"Connective": [2], "Arg1": [0, 1], "Arg2": [3, 4]}
    record = {"ID": 7, "Type": "Explicit"} | {key: {"TokenList": v} for key, v in spans.items()}
    Path("given").write_text("".join(json.dumps(record | {"DocID": d}) + "\n" for d in "ab"))
    result = discparse("run", "a", "--relations", "given", "--jobs", "2", status=1)
    found = json.loads(result.stdout)
    assert (found["ID"], found["Sense"]) == (7, ["Contingency.Cause.Reason"])
    assert "given: its document b is not in the input" in result.stderr


def test_disrpt_files_are_relabelled():
    words = ["We", "left", "because", "it", "rained", "."]
    rows = (f"{i}\t{word}" + "\t_" * 7 + "\tConn=O\n" for i, word in enumerate(words, 1))
    Path("x.tok").write_text("# newdoc id = a\n" + "".join(rows))
    marked = discparse("run", "x.tok", "--to", "disrpt").stdout.splitlines()
    assert [line.split("\t")[1] for line in marked if "B-conn" in line] == ["because"]
    header = "doc\tunit1_toks\tunit2_toks\trel_type\torig_label\tlabel\n"
    Path("x.rels").write_text(header + "a\t1-2\t3-6\texplicit\t_\t_\n")
    assert discparse("run", "x.rels", "--to", "disrpt").stdout.endswith("\tcausal\n")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_damaged_model_gets_one_message(jobs):
    Path("model").mkdir()
    shutil.copy(SHIPPED / "default" / "meta.json", "model")
    result = discparse("run", "note.txt", "--model", "model", "--jobs", jobs, status=2)
    assert result.stderr.count("\n") == 1 and "model is missing" in result.stderr


def test_a_newer_model_gets_one_message():
    Path("model").mkdir()
    Path("model/meta.json").write_text('{"format_version": 999}')
    said = discparse("run", "note.txt", "--model", "model", status=2).stderr
    assert said.count("\n") == 1 and "meta.json: the model has format 999" in said


def test_the_shared_task_s_trial_document(shared):
    trial = shared / "data" / "conll16-trial"
    found = relations(str(trial), "--senses", "conll16")
    assert len(found) > 15 and {relation["DocID"] for relation in found} == {"wsj_1000"}
    check_offsets(found, (trial / "raw" / "wsj_1000").read_bytes().decode())
