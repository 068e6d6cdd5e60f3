"""The training loop: seeded, checkpointed, and keeping the epoch that is best on dev."""

import json
import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from discparse.models import int8
from discparse.models.errors import ModelError
from discparse.models.network import Network, as_tensors
from discparse.training.course import Course
from discparse.training.examples import Example
from discparse.training.losses import WEIGHTS, Objective

log = logging.getLogger(__name__)
CHECKPOINT_SECONDS = 180
PROGRESS_SECONDS = 60
LOSS_SCALE = 40  # brings an example's gradient near the size at which it is clipped


class Trainer:
    """Learns from gold labels. A lesson, which is what one step learns from, is one example."""

    def __init__(
        self, network: Network, objective: Objective, course: Course, checkpoint: Path
    ) -> None:
        self.network, self.objective, self.subwords = network, objective, course.subwords
        self.preset, self.checkpoint = course.preset, checkpoint
        self.seed = course.seed
        self.device = next(network.parameters()).device
        self.weights = {n: p for n, p in network.named_parameters() if p.requires_grad}
        self.weights |= {f"side.{n}": p for n, p in objective.named_parameters() if p.requires_grad}
        inner = ("encoder.layers", "encoder.embeddings")
        groups = [
            {"params": [p for n, p in self.weights.items() if n.startswith(inner) == encoder]}
            for encoder in (True, False)
        ]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
        self.state: dict[str, Any] = {
            "identity": course.identity,
            "epoch": 0,
            "step": 0,
            "best": -1.0,
        }
        self.best: dict[str, Tensor] = {}
        self._lower: dict[bytes, Tensor] = {}
        if self.device.type == "cpu" and not _has_bf16(self.device) and int8.available():
            network.encoder.learn_in_int8()
        if checkpoint.exists():
            self._resume()

    def run(
        self, lessons_of: Callable[[int], Sequence[Any]], evaluate: Callable[[], float]
    ) -> None:
        """Train, and leave the best epoch's weights in the network."""
        epochs = self.preset.epochs
        while (epoch := self.state["epoch"]) < epochs:
            self._epoch(lessons_of(epoch))
            # The rate falls to nothing at the end, so the best epoch is a late one.
            if epoch + 1 >= 0.75 * epochs:
                score = evaluate()
                log.info("epoch %d/%d: dev F1 %.1f", epoch + 1, epochs, 100 * score)
                if score > self.state["best"]:
                    self.state["best"] = score
                    self.best = {n: w.clone() for n, w in self.network.learned().items()}
            self.state |= {"epoch": epoch + 1, "step": 0}
            self._save()
        self.network.restore(self.best)

    def _epoch(self, lessons: Sequence[Any]) -> None:
        self.network.train()
        epoch, first = self.state["epoch"], self.state["step"]
        began = saved = shown = time.monotonic()
        totals: Counter[str] = Counter()
        for step in range(first, len(lessons)):
            torch.manual_seed(
                hash((self.seed, epoch, step))
            )  # so that a resumed run is the same run
            done = (epoch + (step + 0.5) / len(lessons)) / self.preset.epochs
            totals.update(self._step(lessons[step], min(done / 0.04, (1 - done) / 0.7, 1)), steps=1)
            self.state["step"], now = step + 1, time.monotonic()
            if now - shown > PROGRESS_SECONDS or step + 1 == len(lessons):
                left = (self.preset.epochs - epoch) * len(lessons) - step - 1
                count = totals.pop("steps")
                log.info(
                    "epoch %d/%d, step %d/%d: loss %.1f, about %.0f min left",
                    *(epoch + 1, self.preset.epochs, step + 1, len(lessons)),
                    sum(totals.values()) / count,
                    left * (now - began) / (step + 1 - first) / 60,
                )
                log.debug(" ".join(f"{name} {total / count:.1f}" for name, total in totals.items()))
                totals, shown = Counter(), now
            if now - saved > CHECKPOINT_SECONDS:
                self._save()
                saved = now

    def _step(self, lesson: Any, pace: float) -> dict[str, float]:
        self.optimiser.zero_grad()
        losses = self._backward(lesson)
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 5.0, foreach=True)
        rates = self.preset.rate, self.preset.head_rate
        for group, rate in zip(self.optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * pace
        self.optimiser.step()
        return losses

    def _backward(self, lesson: Any) -> dict[str, float]:
        """Set the weights' gradients, and return the weighted losses."""
        losses = self.objective.supervised(self.network, self._states(lesson), lesson)
        losses = {name: WEIGHTS[name] * loss for name, loss in losses.items()}
        (torch.stack([*losses.values()]).sum() / LOSS_SCALE).backward()
        return {name: loss.item() for name, loss in losses.items()}

    def _states(self, example: Example) -> Tensor:
        encoder, pieces = self.network.encoder, example.pieces
        inputs = as_tensors(self.subwords.inputs(pieces, 0, len(pieces.ids)), self.device)
        with self._autocast():
            if encoder.frozen and self.device.type == "cpu":
                key = pieces.ids.tobytes()
                if key not in self._lower:
                    self._lower[key] = encoder.lower(**inputs).half()
                states = encoder.upper(self._lower[key].float())
            else:
                states = encoder(**inputs)
        return states[0].float()[torch.from_numpy(pieces.firsts + 1)]

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=_has_bf16(self.device))

    def _save(self) -> None:
        tensors = {f"best/{name}": weight for name, weight in self.best.items()}
        for name, weight in self.weights.items():
            tensors[f"weight/{name}"] = weight.detach()
            tensors |= {f"{k}/{name}": v for k, v in self.optimiser.state[weight].items()}
        partial = self.checkpoint.with_name(f"{self.checkpoint.name}.partial")
        save_file(tensors, partial, {"state": json.dumps(self.state)})
        partial.replace(self.checkpoint)

    def _resume(self) -> None:
        try:
            with safe_open(self.checkpoint, "pt") as stored:
                state = json.loads(stored.metadata()["state"])
            tensors = load_file(self.checkpoint, str(self.device))
        except (SafetensorError, ValueError, KeyError, TypeError) as error:
            raise ModelError(f"{self.checkpoint}: damaged ({error}); delete it") from None
        if state["identity"] != self.state["identity"]:
            raise ModelError(
                f"{self.checkpoint}: left by a run with other data or options; repeat that "
                "command to finish it, or delete this file to start afresh"
            )
        self.state = state
        for key, tensor in tensors.items():
            role, _, name = key.partition("/")
            if role == "best":
                self.best[name] = tensor
            elif role == "weight":
                self.weights[name].detach().copy_(tensor)
            else:
                self.optimiser.state[self.weights[name]][role] = tensor
        log.info("resuming after %d epochs and %d steps", state["epoch"], state["step"])


def _has_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()
