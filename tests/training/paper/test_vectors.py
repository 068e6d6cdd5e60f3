import gzip

import numpy as np
import pytest

from discparse.models.errors import InputError
from discparse.training.paper.vectors import Vectors, read_vectors, skip_gram

GLOVE = b"We 9 9 9\nwe 1 2 3\n. . . 7 7 7\nRain 4 5 6\n"
BINARY = b"".join(
    word + b" " + np.array(numbers, "<f4").tobytes() + b"\n"
    for word, numbers in ((b"we", (1, 2, 3)), (b"Rain", (4, 5, 6)))
)
TEXT = [["we", "left", "in", "the", "rain"]] * 3


@pytest.mark.parametrize(
    "name, content",
    [
        ("glove.txt", GLOVE),
        ("glove.txt.gz", gzip.compress(GLOVE)),
        ("windows.txt", b"\xef\xbb\xbf" + GLOVE.replace(b"\n", b"\r\n")),
        ("fasttext.vec", b"2 3\nwe 1 2 3 \nRain 4 5 6 \n"),
        ("word2vec.bin", b"2 3\n" + BINARY),
        ("word2vec.bin.gz", gzip.compress(b"2 3\n" + BINARY)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_format_gives_the_same_vectors(tmp_path, caplog, name, content):
    pytest.importorskip("gensim")
    (tmp_path / name).write_bytes(content)
    vectors = read_vectors(tmp_path / name, {"we"})
    assert vectors.words == ["we", "rain"]
    assert vectors.matrix.tolist() == [[1, 2, 3], [4, 5, 6]]
    assert "3 dimensions, not 300" in caplog.text


def test_a_fasttext_model_gives_vectors_for_words_that_it_never_saw(tmp_path):
    fasttext = pytest.importorskip("gensim.models.fasttext")
    model = fasttext.FastText(TEXT, vector_size=4, min_count=1, bucket=50, workers=1)
    fasttext.save_facebook_model(model, str(tmp_path / "model.bin"))
    vectors = read_vectors(tmp_path / "model.bin", {"raining"})
    assert vectors.matrix[vectors.words.index("raining")] == pytest.approx(model.wv["raining"])


def test_rare_words_are_kept_only_if_the_dataset_has_them(tmp_path):
    (tmp_path / "big.txt").write_text("".join(f"w{i} 1 2\n" for i in range(20_005)))
    words = read_vectors(tmp_path / "big.txt", {"w20003"}).words
    assert words[-2:] == ["w19999", "w20003"]


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("v.txt", b"", "no word"),
        ("v.txt", b"other 1 2\n", "no word"),
        ("v.txt", b"we 1 2\nit 1\n", "line 2"),
        ("v.txt", b"We left early.\n", "line 1"),
        ("v.txt", b"we 1 nan\n", "not finite"),
        ("v.bin", b"3 3\n" + BINARY, "not GloVe"),
        ("v.gz", GLOVE, "not GloVe"),
        ("v.gz", gzip.compress(GLOVE, mtime=0)[:10] + b"\xff" * 20, "not GloVe"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, cause):
    pytest.importorskip("gensim")
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_vectors(tmp_path / name, {"we"})


def test_skip_gram_depends_on_the_seed_alone():
    pytest.importorskip("gensim")
    first, again, other = (skip_gram(TEXT, seed).matrix for seed in (1, 1, 2))
    assert first.shape == (5, 300) and (first == again).all() and (first != other).any()


def test_narrowing_keeps_the_direction_of_most_variance():
    vectors = Vectors(["a", "b"], np.array([[5, 3], [5, -3]], np.float32))
    assert abs(vectors.at_most(1).matrix).tolist() == [[3], [3]]
    assert vectors.at_most(2) is vectors
