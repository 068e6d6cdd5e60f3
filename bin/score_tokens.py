#!/usr/bin/env python3
"""Prints the rule tokeniser's F1 against the tokens of a dataset folder that has `raw/`.

python bin/score_tokens.py gdtb/dev
"""

import argparse

from discparse.parser.formats.inputs import read_documents
from discparse.parser.formats.text import document_from_text


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("dataset", help="one split, as written by `discparse convert`")
    right = total = 0
    for gold in read_documents([options.parse_args().dataset]):
        found = document_from_text(gold.id, gold.text).offsets
        right += len(set(found) & set(gold.offsets))
        total += len(found) + len(gold.offsets)
    print(f"token F1 {200 * right / total:.1f}")


if __name__ == "__main__":
    main()
