"""Train skip-gram vectors on the Brown corpus, as Liang et al.'s appendix does.

    python bin/brown_vectors.py brown.zip brown.bin

The archive is NLTK's, with a sentence of `word/tag` on each line. The output is a binary word2vec
file for `--vectors`.
"""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import click
from gensim.models import KeyedVectors

from discparse.training.paper.vectors import skip_gram

# The datasets split these from their hosts, and Brown does not.
CLITIC = re.compile(r"(?<=\w)(n't|'s|'re|'ve|'ll|'d|'m)$", re.IGNORECASE)


def sentences(archive: Path) -> Iterator[list[str]]:
    with zipfile.ZipFile(archive) as brown:
        for name in sorted(brown.namelist()):
            if re.fullmatch(r"c[a-r]\d\d", Path(name).name):
                for line in brown.read(name).decode("latin-1").splitlines():
                    words = (CLITIC.sub(r" \1", token.rpartition("/")[0]) for token in line.split())
                    if line.strip():
                        yield " ".join(words).split()


@click.command(help=__doc__)
@click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
def main(archive: Path, output: Path) -> None:
    vectors = skip_gram(sentences(archive), seed=0)
    table = KeyedVectors(vectors.size)
    table.add_vectors(vectors.words, vectors.matrix)
    table.save_word2vec_format(output, binary=True)


if __name__ == "__main__":
    main()
