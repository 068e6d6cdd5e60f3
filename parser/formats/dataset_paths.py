"""Where a document's files lie in a corpus folder, whatever its DocID."""

from pathlib import Path
from urllib.parse import quote, unquote

_FORBIDDEN = frozenset('\\:*?"<>|')  # by Windows


def file_name(doc_id: str) -> str:
    """The DocID as a relative path. One that would be hidden or leave its folder is %-encoded."""
    plain = all(part and not part.startswith(".") for part in doc_id.split("/"))
    if plain and doc_id.isprintable() and _FORBIDDEN.isdisjoint(doc_id):
        return doc_id
    return quote(doc_id, safe="", errors="surrogatepass").replace(".", "%2E") or "%"


def doc_id_of(name: str) -> str:
    """The DocID for which `file_name` gives this name."""
    decoded = unquote(name)
    return decoded if file_name(decoded) == name else name


def raw_path(folder: Path, doc_id: str) -> Path:
    """The file that holds a document's text in a CoNLL-2016 dataset."""
    return folder / "raw" / file_name(doc_id)
