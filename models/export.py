"""Writes a network as ONNX graphs, with the encoder in int8."""

import copy
import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from discparse.models.encoder import Adapted, Encoder
from discparse.models.network import Network, as_tensors
from discparse.models.sizes import ARGUMENT_UNITS, MARKER_TOKENS, STATE

OPSET = 17
FUSED = "com.microsoft"
Samples = Sequence[dict[str, np.ndarray]]


def export(network: Network, folder: Path, samples: Samples = ()) -> None:
    """Write a graph for each part. RoBERTa needs `samples` of the encoder's inputs to keep well."""
    onnx.save(encoder_graph(network.encoder, samples), folder / "encoder.onnx")
    for part, (inputs, outputs) in _head_examples().items():
        # Axes of length 3 or 7 stand for those that vary.
        axes = {
            name: {i: f"{name}{i}" for i, size in enumerate(tensor.shape[:2]) if size in (3, 7)}
            for name, tensor in inputs.items()
        }
        if part == "senses":
            axes["marks"].pop(1)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            torch.onnx.export(
                copy.deepcopy(getattr(network, part)).cpu().eval(),
                tuple(inputs.values()),
                folder / f"{part}.onnx",
                input_names=list(inputs),
                output_names=[f"output{i}" for i in range(outputs)],
                dynamic_axes=axes,
                opset_version=OPSET,
                dynamo=False,
            )


def _head_examples() -> dict[str, tuple[dict[str, torch.Tensor], int]]:
    def indices(*shape: int) -> torch.Tensor:
        return torch.zeros(shape, dtype=torch.int64)

    states = {"states": torch.zeros(7, STATE)}
    relation = states | {"units": torch.zeros(3, STATE), "marker": indices(3, MARKER_TOKENS)}
    units = {"starts": indices(3), "ends": indices(3) + 1, "marks": indices(3, 2)}
    window = {"anchor": indices(3), "window": indices(3, 7), "marks": indices(3, 7, 4)}
    pair = {"arguments": indices(3, 2, ARGUMENT_UNITS), "real": torch.ones(3, 2, ARGUMENT_UNITS)}
    return {
        "tokens": (states, 3),
        "syntax": (states, 3),
        "units": (states | units, 2),
        "arguments": (relation | window | {"real": torch.ones(3, 7)}, 1),
        "senses": (relation | pair | {"marks": indices(3, 3)}, 2),
    }


class _Graph:
    def __init__(self, peaks: dict[Any, torch.Tensor]) -> None:
        self.peaks = peaks
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, op: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Add a node. Inputs that are not names become constants."""
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        results = [f"{op}{len(self.nodes)}_{i}" for i in range(outputs)]
        self.nodes.append(helper.make_node(op, names, results, **attributes))
        return results[0] if outputs == 1 else results

    def linear(self, x: str, *layers: Any) -> str:
        weight, bias = (
            torch.cat([getattr(a, name) for a in layers]) for name in ("weight", "bias")
        )
        if (peaks := self.peaks.get(layers[0])) is not None:
            # Inputs share one scale, so the weights take over part of the few huge ones
            # (SmoothQuant, Xiao et al. 2023).
            excess = (peaks / peaks.quantile(0.9)).clamp(min=1).sqrt()
            x, weight = self.add("Mul", x, 1 / excess), weight * excess
        # Seven bits: with eight, the multiply-add of CPUs without VNNI can overflow.
        steps, scale = _quantise(weight, 63)
        return self.add("DynamicQuantizeMatMul", x, steps.T, scale, "", bias, domain=FUSED)

    def norm(self, x: str, layer: Any) -> str:
        return self.add("LayerNormalization", x, layer.weight, layer.bias, epsilon=layer.eps)

    def _constant(self, value: Any) -> str:
        array = value.detach().cpu().numpy() if isinstance(value, torch.Tensor) else np.array(value)
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name


def _quantise(rows: torch.Tensor, most: int) -> tuple[torch.Tensor, torch.Tensor]:
    scale = rows.abs().amax(1).clamp(min=1e-8) / most
    return (rows / scale[:, None]).round().to(torch.int8), scale


def _peaks(encoder: Encoder, samples: Samples) -> dict[Any, torch.Tensor]:
    """For each linear layer, the greatest size that each of its inputs reaches."""
    peaks: dict[Any, torch.Tensor] = {}

    def note(layer: Any, inputs: tuple[torch.Tensor, ...]) -> None:
        sizes = inputs[0].flatten(0, -2).abs().amax(0)
        peaks[layer] = sizes.maximum(peaks.get(layer, sizes))

    device = encoder.project.weight.device
    with ExitStack() as hooks:
        for layer in encoder.layers.modules():
            if isinstance(layer, Adapted | torch.nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(note))
        for sample in samples:
            encoder(**as_tensors(sample, device))
    return peaks


@torch.no_grad()
def encoder_graph(encoder: Encoder, samples: Samples = ()) -> onnx.ModelProto:
    """Built node by node, since a traced graph gets fused attention only by luck of versions."""
    graph, embeddings = _Graph(_peaks(encoder.eval(), samples)), encoder.embeddings
    steps, scale = _quantise(embeddings.word_embeddings.weight, 127)
    words = graph.add("Cast", graph.add("Gather", steps, "ids"), to=TensorProto.FLOAT)
    words = graph.add("Mul", words, graph.add("Gather", scale[:, None], "ids"))
    places = embeddings.position_embeddings.weight[encoder.first_position :]
    places = places + embeddings.token_type_embeddings.weight[0]
    x = graph.add("Add", words, graph.add("Slice", places, [0], graph.add("Shape", "ids", start=1)))
    x = graph.add("Add", x, graph.add("Gather", encoder.shapes.weight, "shapes"))
    x = graph.norm(x, embeddings.LayerNorm)
    for layer in encoder.layers:
        own, mix = layer.attention.self, layer.attention.output
        parts = graph.add(
            "Split", graph.linear(x, own.query, own.key, own.value), outputs=3, axis=2
        )
        heads = encoder.config.num_attention_heads
        attended = graph.add("MultiHeadAttention", *parts, num_heads=heads, domain=FUSED)
        x = graph.norm(graph.add("Add", graph.linear(attended, mix.dense), x), mix.LayerNorm)
        wide = graph.add("Gelu", graph.linear(x, layer.intermediate.dense), domain=FUSED)
        x = graph.add("Add", graph.linear(wide, layer.output.dense), x)
        x = graph.norm(x, layer.output.LayerNorm)
    x = graph.add("Add", graph.add("MatMul", x, encoder.project.weight.T), encoder.project.bias)
    x = graph.norm(x, encoder.norm)
    inputs = [
        helper.make_tensor_value_info(n, TensorProto.INT64, [1, "n"]) for n in ("ids", "shapes")
    ]
    output = helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, "n", STATE])
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(FUSED, 1)],
        ir_version=8,
    )
