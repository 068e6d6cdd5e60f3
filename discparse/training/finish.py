"""Turns a trained network into a model folder."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from discparse import __version__
from discparse.models.export import export
from discparse.models.folder import write_meta
from discparse.models.network import Network, TorchRuntime
from discparse.models.runtime import WEIGHTS, OnnxRuntime, Runtime
from discparse.parser.document import Document
from discparse.parser.stages.build import TOKENIZER
from discparse.parser.stages.model import Model, Settings
from discparse.parser.stages.subwords import Subwords
from discparse.scorer import score
from discparse.training import tuning
from discparse.training.labels import Labels
from discparse.training.presets import Preset

log = logging.getLogger(__name__)


def dev_score(
    network: Network, subwords: Subwords, labels: Labels, preset: Preset, dev: Sequence[Document]
) -> float:
    """The whole parser's F1 before any tuning, which is enough to compare epochs."""
    settings = Settings(preset.window, preset.overlap // 2, floor=0.25)
    model = Model(TorchRuntime(network), subwords, labels, settings)
    return tuning.Dev(model, dev).f1(model)


def write_model(
    network: Network,
    subwords: Subwords,
    labels: Labels,
    preset: Preset,
    train: Sequence[Document],
    dev: Sequence[Document],
    output: Path,
    provenance: dict[str, Any],
) -> None:
    """Settings are tuned, and scores measured, on the runtime that users will get."""
    runtime: Runtime
    if preset.runtime == "onnx":
        files, runtime = export(network, output), OnnxRuntime(output)
    else:
        network.restore({name: weight.half() for name, weight in network.learned().items()})
        network.save(output / WEIGHTS)
        files, runtime = [WEIGHTS], TorchRuntime(network)
    subwords.tokenizer.save(str(output / TOKENIZER), pretty=False)
    log.info("fitting the linked-implicit classifier, and tuning thresholds on dev")
    model = Model(runtime, subwords, labels, Settings(preset.window, preset.overlap))
    model = tuning.fit_linked(tuning.fit_conventions(model, train), train)
    encoded = tuning.Dev(model, dev)
    model = tuning.tune(model, encoded)
    exact = score(dev, encoded.parse(model)).exact
    scores = {
        "parser": exact["all"]["parser"],
        "explicit_connectives": exact["explicit"]["connective"],
        "explicit_arguments": exact["explicit"]["arg1_arg2"],
        "non_explicit": exact["non_explicit"]["parser"],
    }
    meta = {
        "family": "encoder",
        "runtime": preset.runtime,
        "discparse": __version__,
        **provenance,
        "scores": {"dev": {name: round(counts.f1, 4) for name, counts in scores.items()}},
        "encoder": asdict(preset),
        "labels": labels,
        "settings": asdict(model.settings),
    }
    write_meta(output, meta, [*files, TOKENIZER])
    log.info("wrote %s: dev F1 %.1f", output, 100 * scores["parser"].f1)
