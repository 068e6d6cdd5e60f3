"""One text, and the ways in which people save it."""

import gzip
import re
import textwrap
import unicodedata

PARAGRAPHS = [
    "A storm on the coast",
    "The ferry stayed in port because the wind was too strong. We couldn't wait, so we rented a"
    ' car from a well-known non-profit near the café. "The bridge is closed," said Mr. Brown.'
    " However, he didn't say for how long it would stay that way.",
    "What did we do? We found a hotel and went to bed. When we woke up, the sea was calm again,"
    " but the first boat had already left for the island.",
]
TEXT = "\n\n".join(PARAGRAPHS) + "\n"


def wrapped(width, between="\n\n"):
    return between.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS) + "\n"


_CURLY = re.sub('"(.*?)"', r"“\1”", TEXT).replace("'", "’")
_TEXTS = {
    "bom": "\ufeff" + TEXT,
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "start": ".START \n\n" + TEXT,
    "wrapped": wrapped(72),
    "wrapped-at-a-hyphen": TEXT.replace("non-", "non-\n"),
    "wrapped-crlf": wrapped(50).replace("\n", " \r\n"),
    "paragraph-a-line": "\n".join(PARAGRAPHS),
    "curly": _CURLY,
    "no-break": TEXT.replace("the ", "the\xa0"),
    "zero-width": TEXT.replace("because", "\u200bbe\xadcause\u200b").replace(".", "\u200b."),
    "coloured": TEXT.replace("strong", "\x1b[1;31mstrong\x1b[0m"),
    "spaces": TEXT.replace(" ", "  ").replace("\n", " \t\n"),
    "decomposed": unicodedata.normalize("NFD", TEXT),
}
# Each file's bytes, and the characters that its offsets count.
VARIANTS = {name: (text.encode(), text) for name, text in _TEXTS.items()} | {
    "utf-16-le": (("\ufeff" + TEXT).encode("utf-16-le"), "\ufeff" + TEXT),
    "utf-16-be": (("\ufeff" + TEXT).encode("utf-16-be"), "\ufeff" + TEXT),
    "utf-16-no-bom": (TEXT.encode("utf-16-le"), TEXT),
    "windows-1252": (_CURLY.encode("cp1252"), _CURLY),
    "gzip": (gzip.compress(TEXT.encode()), TEXT),
}


def parses_record(*sentences, tree="(())"):
    """A document of parses.json, from sentences with a space between tokens."""
    records, at = [], 0
    for sentence in sentences:
        words = []
        for word in sentence.split():
            words.append([word, {"CharacterOffsetBegin": at, "CharacterOffsetEnd": at + len(word)}])
            at += len(word) + 1
        records.append({"words": words, "parsetree": tree, "dependencies": []})
    return {"sentences": records}
