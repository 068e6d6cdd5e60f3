"""Loads the stages of a model that `discparse train --preset paper` made."""

from discparse.models.errors import require
from discparse.models.folder import ModelFolder
from discparse.parser.pipeline import Stage, Stages, Task, load_pipeline


def build(folder: ModelFolder, task: Task, threads: int) -> Stages:
    require("train", "A paper model", "torch")
    import torch

    from discparse.parser.paper.model import load_model
    from discparse.parser.paper.stages import stages_of

    torch.set_num_threads(threads)
    return stages_of(load_model(folder), builtin_syntax(threads), task)


def builtin_syntax(threads: int = 1) -> Stage:
    """The default model's stage 1, which fills in missing sentences, tags and trees."""
    return load_pipeline("default", task="parse", threads=threads).stages[0]
