"""The `paper` preset: a whole pipeline made of the two papers' networks."""

from pathlib import Path

from discparse.models.errors import require


def train(
    dataset: Path,
    output: Path,
    *,
    vectors: Path | None = None,
    seed: int = 0,
    epochs: int | None = None,
) -> None:
    """Write a model folder. `epochs` is the most that any network runs."""
    require("train", "Training", "torch", "gensim")
    from discparse.training.paper.pipeline import train_pipeline

    train_pipeline(dataset, output, vectors, seed, epochs)
