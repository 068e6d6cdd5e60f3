"""The splits of a converted dataset."""

import hashlib
from pathlib import Path

from discparse.models.errors import InputError
from discparse.parser.document import Document
from discparse.parser.formats.dataset import read_dataset


def read_split(dataset: Path, name: str) -> list[Document]:
    """The documents of `train`, `dev` or `test`, with their gold relations."""
    if not (dataset / name).is_dir():
        raise InputError(f"{dataset}: has no {name}/ folder; `discparse convert` writes one")
    documents = [document for document in read_dataset(dataset / name) if document.words]
    if not any(document.relations for document in documents):
        raise InputError(f"{dataset / name}: has no relations")
    return documents


def digest(split: Path) -> str:
    """Changes whenever the split's tokens, trees or relations do."""
    content = b"".join((split / name).read_bytes() for name in ("parses.json", "relations.json"))
    return hashlib.sha256(content).hexdigest()
