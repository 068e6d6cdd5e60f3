"""Several networks that answer as one."""

from collections.abc import Sequence
from typing import Any, cast

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from discparse.models.folder import ModelFolder
from discparse.models.network import Learner, Network, best_device
from discparse.models.runtime import WEIGHTS


class Ensemble(Learner):
    """Has the parts of a `Network`. The members' states lie side by side, and scores are averaged.

    The members must share their labels and their subword vocabulary.
    """

    def __init__(self, members: Sequence[Network]) -> None:
        super().__init__()
        self.members = cast(Sequence[Network], nn.ModuleList(members))

    def encoder(self, ids: Tensor, shapes: Tensor) -> Tensor:
        return torch.cat([member.encoder(ids, shapes) for member in self.members], -1)

    def tokens(self, **inputs: Tensor) -> tuple[Tensor, ...]:
        return self._means("tokens", inputs)

    def syntax(self, **inputs: Tensor) -> tuple[Tensor, ...]:
        return self._means("syntax", inputs)

    def units(self, **inputs: Tensor) -> tuple[Tensor, Tensor]:
        vectors, intra = zip(*self._answers("units", inputs), strict=True)
        return torch.cat(vectors, -1), torch.stack(intra).mean(0)

    def arguments(self, **inputs: Tensor) -> Tensor:
        return torch.stack(self._answers("arguments", inputs)).mean(0)

    def senses(self, **inputs: Tensor) -> tuple[Tensor, ...]:
        return self._means("senses", inputs)

    def _means(self, part: str, inputs: dict[str, Tensor]) -> tuple[Tensor, ...]:
        outputs = zip(*self._answers(part, inputs), strict=True)
        return tuple(torch.stack(output).mean(0) for output in outputs)

    def _answers(self, part: str, inputs: dict[str, Tensor]) -> list[Any]:
        wide = {n: inputs[n].chunk(len(self.members), -1) for n in {"states", "units"} & {*inputs}}
        return [
            getattr(member, part)(**inputs | {name: own[i] for name, own in wide.items()})
            for i, member in enumerate(self.members)
        ]


def load_ensemble(folder: ModelFolder) -> Ensemble:
    """The networks of a torch model, which may be just one."""
    ensemble = Ensemble([Network(spec, folder.meta["labels"]) for spec in folder.meta["encoders"]])
    ensemble.restore(load_file(folder.path / WEIGHTS))
    return ensemble.to(best_device()).eval()
