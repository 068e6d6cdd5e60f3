"""The whole torch network: one encoder and its heads."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import save
from torch import Tensor, nn

from discparse.models.encoder import Encoder
from discparse.models.errors import ModelError
from discparse.models.heads import ArgumentHead, SenseHead, TokenHead, UnitHead


class Learner(nn.Module):
    """A module over a pretrained base, which stores only what it has learned."""

    def learned(self) -> dict[str, Tensor]:
        """The weights that are not the base's own."""
        return {name: p.detach() for name, p in self.named_parameters() if p.requires_grad}

    def restore(self, weights: dict[str, Tensor]) -> None:
        own = self.learned()
        if {k: v.shape for k, v in own.items()} != {k: v.shape for k, v in weights.items()}:
            raise ValueError("the weights do not fit the network")
        for name, weight in weights.items():
            own[name].copy_(weight)

    def save(self, file: Path) -> None:
        # The library's own `save_file` would leave the file unreadable to other users.
        file.write_bytes(save({name: w.half().cpu() for name, w in self.learned().items()}))


class Network(Learner):
    """Each attribute is a part that `Runtime.run` can name.

    `spec` names the base (`base`, `revision`), how much of it is used (`layers`) and how it
    learns (`frozen`, `rank`, `dropout`).
    """

    def __init__(self, spec: dict[str, Any], labels: dict[str, list[str]]) -> None:
        super().__init__()
        self.spec = spec
        self.encoder = Encoder(_load_base(spec), spec["frozen"], spec["rank"])
        self.tokens = TokenHead(2, 2, len(labels["connective_tags"]))
        self.syntax = TokenHead(*(len(labels[name]) for name in ("tags", "leaves", "fences")))
        self.units = UnitHead()
        self.arguments = ArgumentHead()
        self.senses = SenseHead(len(labels["senses"]))


class TorchRuntime:
    """Runs a network for the stages."""

    def __init__(self, network: Learner) -> None:
        self.network = network.eval()
        self.device = next(network.parameters()).device

    def run(self, part: str, **arrays: np.ndarray) -> list[np.ndarray]:
        with torch.inference_mode():
            outputs = getattr(self.network, part)(**as_tensors(arrays, self.device))
        return [o.cpu().numpy() for o in (outputs if isinstance(outputs, tuple) else [outputs])]


def as_tensors(arrays: dict[str, np.ndarray], device: torch.device) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _load_base(spec: dict[str, Any]) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    options = {
        "revision": spec["revision"],
        "num_hidden_layers": spec["layers"],
        "hidden_dropout_prob": spec["dropout"],
        "use_safetensors": True,
        "trust_remote_code": False,
    }
    try:
        try:  # the revision is pinned, so a cached copy needs no check
            return transformers.AutoModel.from_pretrained(
                spec["base"], local_files_only=True, **options
            )
        except (OSError, ValueError):
            return transformers.AutoModel.from_pretrained(spec["base"], **options)
    except (OSError, ValueError) as error:
        raise base_unavailable(spec) from error


def base_unavailable(spec: dict[str, Any]) -> ModelError:
    return ModelError(
        f"{spec['base']}: this base model is not cached and could not be fetched from "
        f"huggingface.co. On a machine with a network, run `hf download {spec['base']} --revision "
        f"{spec['revision']}` and copy ~/.cache/huggingface here. The default model needs none."
    )
