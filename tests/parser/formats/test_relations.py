import gzip
import json

import pytest

from discparse.models.errors import InputError
from discparse.parser.formats.relations import read_relations

RECORD = {
    "DocID": "café\u2028",
    "Type": "Explicit",
    "Sense": ["Comparison.Contrast"],
    "Connective": {"TokenList": [1]},
    "Arg1": {"TokenList": [[0, 2, 0, 0, 0]], "CharacterSpanList": [[0, 2]], "RawText": "Up"},
    "Arg2": {"TokenList": [2, 3]},
}
LINE = json.dumps(RECORD, ensure_ascii=False)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "relations.json"


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\n{LINE}".encode(),
        f"\ufeff{LINE}\r\n\r\n\ufeff{LINE}\r\n".encode(),
        f"{LINE}\r\n{LINE}\r\n".encode("utf-16"),
        gzip.compress(f"{LINE}\n{LINE}\n".encode(), mtime=0),
    ],
    ids=["plain", "windows", "utf-16", "gzip"],
)
def test_reads_either_form_however_it_was_saved(path, content):
    path.write_bytes(content)
    first, second = read_relations(path)
    assert first == second
    assert (first.doc_id, first.arg1.tokens, first.arg2.tokens) == ("café\u2028", (0,), (2, 3))


def test_reads_a_dataset_folder_and_leaves_out_norel(path):
    path.write_text(json.dumps(RECORD | {"Type": "NoRel"}) + "\n" + json.dumps(RECORD))
    assert [relation.type for relation in read_relations(path.parent)] == ["Explicit"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"DocID": "a", "Ty', "not valid JSON"),
        ("[1]", "not a JSON object"),
        ('{"id": "a", "text": "b"}', "not a relation"),
        ('{"DocID": "a"}', "Arg2 is missing"),
        ({"DocID": 7}, "DocID must be a string"),
        ({"Sense": "EntRel"}, "Sense must be a list"),
        ({"Arg1": [1]}, "Arg1 must be an object"),
        *(
            ({"Arg2": {"TokenList": tokens}}, "Arg2 TokenList must")
            for tokens in (None, [-1], [1.5], [True], ["1"], [[1, 2]], [1, [0] * 5], [10**15])
        ),
        ({"Arg2": {"TokenList": [], "CharacterSpanList": [[5, 2]]}}, "Arg2 CharacterSpanList"),
        ({"Arg2": {"TokenList": [], "CharacterSpanList": ["", ""]}}, "Arg2 CharacterSpanList"),
        ({"Arg2": {"TokenList": [], "CharacterSpanList": [[0, 10**9]]}}, "beyond a document's"),
        ({"Arg2": {"TokenList": [], "RawText": None}}, "Arg2 RawText"),
        ({"Location": ["intra"]}, "Location must"),
        ({"Link": "LINK1"}, "Link must"),
        ({"Confidence": "high"}, "Confidence must"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(path, line, cause):
    line = line if isinstance(line, str) else json.dumps(RECORD | line)
    path.write_text(f"{json.dumps(RECORD)}\n\n{line}\n")
    with pytest.raises(InputError, match=f"relations.json: line 3: .*{cause}"):
        read_relations(path)


@pytest.mark.parametrize("content", [json.dumps([RECORD]), json.dumps(RECORD, indent=1)])
def test_whole_file_json_is_told_apart(path, content):
    path.write_text(content)
    with pytest.raises(InputError, match="each line must be one relation"):
        read_relations(path)


def test_a_missing_file_and_a_folder_of_splits(path):
    with pytest.raises(InputError, match="relations.json: No such file"):
        read_relations(path)
    (path.parent / "dev").mkdir()
    (path.parent / "dev" / "relations.json").touch()
    with pytest.raises(InputError, match="name one of .*dev"):
        read_relations(path.parent)
