"""A CoNLL-2016 dataset folder: `parses.json`, `relations.json` and `raw/`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import ujson

from discparse.parser.document import Document
from discparse.parser.formats import conll


def read_dataset(folder: Path) -> list[Document]:
    """The folder's documents, each with its gold relations."""
    relations = defaultdict(list)
    for line in (folder / "relations.json").read_bytes().splitlines():
        relation = conll.relation_from_json(ujson.loads(line))
        relations[relation.doc_id].append(relation)
    documents = []
    for doc_id, record in ujson.loads((folder / "parses.json").read_bytes()).items():
        raw = folder / "raw" / doc_id
        text = raw.read_bytes().decode("utf-8") if raw.is_file() else None
        document = conll.document_from_json(doc_id, record, text)
        documents.append(
            document.with_relations(
                replace(r, location=document.location(r.arg1, r.arg2)) for r in relations[doc_id]
            )
        )
    return documents


def write_dataset(documents: Sequence[Document], folder: Path) -> None:
    """Write documents and their relations, in gold form."""
    (folder / "raw").mkdir(parents=True, exist_ok=True)
    for document in documents:
        raw = folder / "raw" / document.id
        raw.parent.mkdir(parents=True, exist_ok=True)
        raw.write_bytes(document.text.encode("utf-8"))
    parses = {document.id: conll.document_to_json(document) for document in documents}
    (folder / "parses.json").write_text(ujson.dumps(parses) + "\n", encoding="utf-8")
    with (folder / "relations.json").open("w", encoding="utf-8") as stream:
        for document in documents:
            for relation in document.relations:
                stream.write(ujson.dumps(conll.relation_to_json(relation, document)) + "\n")
