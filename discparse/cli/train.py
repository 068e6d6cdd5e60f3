"""`discparse train`."""

from dataclasses import replace
from pathlib import Path

import click

from discparse.models.errors import require
from discparse.training.presets import PRESETS


@click.command("train")
@click.argument(
    "dataset", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="MODEL",
    help="The model folder to write.",
)
@click.option(
    "--preset",
    type=click.Choice([*PRESETS, "paper"]),
    default="default",
    show_default=True,
    help="default: a small encoder in int8. accurate: roberta-base. paper: as published.",
)
@click.option(
    "--vectors",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="GloVe, word2vec or fastText vectors for the paper preset.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=1,
    show_default=True,
    metavar="N",
    help="The same seed and data give the same model.",
)
@click.option(
    "--epochs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Passes over the data, in place of the preset's.",
)
def command(
    dataset: Path, output: Path, preset: str, vectors: Path | None, seed: int, epochs: int | None
) -> None:
    """Train a model on DIR/train, choosing the best epoch on DIR/dev.

    The default and accurate presets keep MODEL.checkpoint while they run. After an interruption,
    the same command goes on from there.

    \b
    Example:
      discparse train gdtb -o my-model
    """
    if preset == "paper":
        from discparse.training import paper

        paper.train(dataset, output, vectors=vectors, seed=seed, epochs=epochs)
        return
    if vectors is not None:
        raise click.UsageError("--vectors is for --preset paper; the others use an encoder's own")
    require("train", "Training", "torch", "transformers", "onnx")
    from discparse.training.train import train

    train(dataset, output, replace(PRESETS[preset], epochs=epochs or PRESETS[preset].epochs), seed)
