import numpy as np
import pytest

pytest.importorskip("torch")

from discparse.models.paper.tagger import ARG1, ARG2, CONNECTIVE, Segment
from discparse.training.paper.arguments import train_tagger
from discparse.training.paper.vectors import Vectors


def test_pretrained_vectors_are_tuned_and_serve_words_not_seen_in_training():
    vectors = Vectors(["left", "snowed"], np.array([[1, 2], [3, 4]], np.float32))
    examples = [(Segment(["Left", "because", "rained"]), [ARG1, CONNECTIVE, ARG2])]
    [tagger] = train_tagger(examples, "m1", vectors, seed=0, epochs=1)
    left, snowed = tagger.table.look_up([["left", "snowed"]]).tolist()
    assert left != [1, 2] and left == pytest.approx([1, 2], abs=0.01)
    assert snowed == [3, 4]
