"""Stores, loads and runs the networks."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import safetensors.torch
import torch

from discparse.models.errors import ModelError
from discparse.models.paper.basic import BasicModel
from discparse.models.paper.maxent import MaxEnt
from discparse.models.paper.recogniser import TreeRecogniser
from discparse.models.paper.tagger import ArgumentTagger

Network = ArgumentTagger | BasicModel | MaxEnt | TreeRecogniser
N = TypeVar("N", ArgumentTagger, BasicModel, MaxEnt, TreeRecogniser)
_BATCH = 128


def probabilities(network: Network, examples: Sequence[Any]) -> np.ndarray:
    """The network's rows for these examples, as probabilities."""
    if not examples:
        return np.empty((0, 0), np.float32)
    network.eval()
    with torch.no_grad():
        scores = [network(examples[i : i + _BATCH]) for i in range(0, len(examples), _BATCH)]
        return torch.cat(scores).softmax(dim=1).numpy()


def save(network: Network, folder: Path, name: str) -> list[str]:
    """Write a network's sizes, vocabulary and weights, and return the files' names."""
    config, weights = folder / f"{name}.json", folder / f"{name}.safetensors"
    config.write_text(json.dumps(network.config), encoding="utf-8")
    weights.write_bytes(safetensors.torch.save(network.state_dict()))
    return [config.name, weights.name]


def load(kind: type[N], folder: Path, name: str) -> N:
    """Read what `save` wrote."""
    config, weights = folder / f"{name}.json", folder / f"{name}.safetensors"
    try:
        network = kind(**json.loads(config.read_bytes()))
        network.load_state_dict(safetensors.torch.load_file(weights))
    except (RuntimeError, safetensors.SafetensorError) as error:
        raise ModelError(f"{weights}: damaged, or not made for {config.name}: {error}") from None
    return network
