import json
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discparse.models.errors import InputError
from discparse.parser.formats.conll import relation_to_json
from discparse.parser.formats.dataset import read_dataset, write_dataset
from discparse.parser.formats.dataset_paths import doc_id_of, file_name
from discparse.parser.formats.text import document_from_text
from discparse.parser.relation import Relation
from tests.corpora.samples import TEXT, stage_one

(PLAIN,) = stage_one([document_from_text("news/note", TEXT)])
RELATION = Relation(
    doc_id=PLAIN.id,
    type="Explicit",
    senses=("Expansion.Alternative.Chosen alternative",),
    connective=PLAIN.span([2]),
    arg1=PLAIN.span([0, 1]),
    arg2=PLAIN.span([3, 4]),
    location="intra",
)
DOCUMENT = PLAIN.with_relations([RELATION])
RECORD = relation_to_json(RELATION)


@pytest.fixture
def dataset(tmp_path):
    write_dataset([DOCUMENT], tmp_path)
    return tmp_path


def set_relations(folder, *records):
    lines = (record if isinstance(record, str) else json.dumps(record) for record in records)
    (folder / "relations.json").write_text("\n".join(lines))


def test_what_is_written_is_read_back(dataset):
    assert read_dataset(dataset) == [DOCUMENT]


def test_token_lists_are_enough(dataset):
    spans = {"Connective": [2], "Arg1": [1, 0], "Arg2": [3, 4]}
    set_relations(
        dataset, RECORD | {n: {"TokenList": t} for n, t in spans.items()} | {"Location": None}
    )
    assert read_dataset(dataset) == [DOCUMENT]


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        ('{"DocID": ', "malformed"),
        (RECORD | {"DocID": "other"}, "its document is not in parses.json"),
        (RECORD | {"Type": "Oblique"}, "unknown type"),
        (RECORD | {"Sense": []}, "no sense"),
        (RECORD | {"Arg1": {"TokenList": [10]}}, "a span lies beyond the text"),
        (RECORD | {"Arg1": {"TokenList": []}}, "an argument is empty"),
        (RECORD | {"Connective": {"TokenList": []}}, "no connective span"),
    ],
)
def test_a_bad_row_is_reported_and_counted(dataset, caplog, bad, fault):
    caplog.set_level(logging.INFO, "discparse")
    set_relations(dataset, RECORD, bad)
    assert read_dataset(dataset) == [DOCUMENT]
    assert f"relations.json:2: row left out: {fault}" in caplog.text
    assert f"relations.json: 1  rows left out: {fault}" in caplog.text
    set_relations(dataset, bad)
    with pytest.raises(InputError, match="none of its 1 relations"):
        read_dataset(dataset)


def test_relations_made_on_other_tokens(dataset):
    set_relations(dataset, RECORD | {"Arg2": RECORD["Arg2"] | {"TokenList": [5, 6]}})
    with pytest.raises(InputError, match="news/note count other tokens"):
        read_dataset(dataset)


@pytest.mark.parametrize("parses", ["", "{}", "[1]", '{"news/note": {"sent', '{"news/note": 3}'])
def test_damaged_parses(dataset, parses):
    (dataset / "parses.json").write_text(parses)
    with pytest.raises(InputError, match="parses.json"):
        read_dataset(dataset)


def test_missing_files(dataset):
    with pytest.raises(InputError, match="no such folder"):
        read_dataset(dataset / "train")
    (dataset / "parses.json").unlink()
    with pytest.raises(InputError, match="no parses.json"):
        read_dataset(dataset)
    (dataset / "relations.json").rename(dataset / "relations-no-senses.json")
    with pytest.raises(InputError, match="has no senses"):
        read_dataset(dataset)


@given(st.text("a./\\:\0 é", min_size=1))
def test_any_doc_id_is_a_safe_name_that_leads_back_to_it(doc_id):
    name = file_name(doc_id)
    assert all(part and part[0] != "." and "\0" not in part for part in name.split("/"))
    assert doc_id_of(name) == doc_id


def test_the_shared_tasks_trial_data(shared):
    (document,) = read_dataset(shared / "data" / "conll16-trial")
    assert len(document.relations) == 29
    assert all(relation.location and relation.senses for relation in document.relations)
