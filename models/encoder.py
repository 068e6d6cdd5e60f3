"""A pretrained BERT or RoBERTa, narrowed to the width that the heads read."""

from typing import Any

import torch
from torch import Tensor, nn

from discparse.models.int8 import Int8Product
from discparse.models.sizes import SHAPES, STATE


class Adapted(nn.Module):
    """A frozen layer plus a low-rank update (LoRA, Hu et al. 2022)."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Linear(base.in_features, rank, bias=False)
        self.up = nn.Linear(rank, base.out_features, bias=False)
        nn.init.zeros_(self.up.weight)
        self.int8: Int8Product | None = None  # stands in for the base during training

    def forward(self, inputs: Tensor) -> Tensor:
        flat = inputs.flatten(0, -2)
        low = self.down(flat)
        frozen = self.int8(flat).add_(self.bias) if self.int8 and self.training else self.base(flat)
        outputs = frozen.addmm_(low, self.up.weight.T.to(low.dtype))
        return outputs.view(*inputs.shape[:-1], -1)

    @property
    def weight(self) -> Tensor:
        return self.base.weight + self.up.weight @ self.down.weight

    @property
    def bias(self) -> Tensor:
        return self.base.bias


class Encoder(nn.Module):
    """Turns windows of subwords, with no padding, into states.

    The lowest `frozen` layers do not learn. With a `rank`, the others learn only an adapter.
    """

    def __init__(self, base: Any, frozen: int, rank: int) -> None:
        super().__init__()
        self.embeddings, self.layers, self.frozen = base.embeddings, base.encoder.layer, frozen
        self.config = base.config
        # RoBERTa keeps its first positions for padding.
        self.first_position = getattr(self.embeddings, "padding_idx", -1) + 1
        self.shapes = nn.Embedding(SHAPES, base.config.hidden_size)
        nn.init.zeros_(self.shapes.weight)
        # Subwords that training never sees must stay comparable with those that it does.
        self.embeddings.word_embeddings.requires_grad_(False)
        if frozen or rank:
            for module in (self.embeddings, self.shapes, self.layers[: None if rank else frozen]):
                module.requires_grad_(False)
        for layer in self.layers[frozen:] if rank else ():
            for parent in list(layer.modules()):
                for name, child in parent.named_children():
                    if isinstance(child, nn.Linear):
                        setattr(parent, name, Adapted(child, rank))
        self.project = nn.Linear(base.config.hidden_size, STATE)
        self.norm = nn.LayerNorm(STATE)

    def lower(self, ids: Tensor, shapes: Tensor) -> Tensor:
        """The states below the layers that learn."""
        words = self.embeddings.word_embeddings(ids) + self.shapes(shapes)
        positions = torch.arange(ids.shape[1], device=ids.device)[None] + self.first_position
        states = self.embeddings(inputs_embeds=words, position_ids=positions)
        return _through(self.layers[: self.frozen], states)

    def upper(self, states: Tensor) -> Tensor:
        return self.norm(self.project(_through(self.layers[self.frozen :], states)))

    def forward(self, ids: Tensor, shapes: Tensor) -> Tensor:
        return self.upper(self.lower(ids, shapes))

    def learn_in_int8(self) -> None:
        for module in self.modules():
            if isinstance(module, Adapted):
                module.int8 = Int8Product(module.base.weight)

    def train(self, mode: bool = True) -> "Encoder":
        super().train(mode)
        if self.frozen:  # without dropout, training can compute their states once
            self.embeddings.eval()
            self.layers[: self.frozen].eval()
        return self


def _through(layers: Any, states: Tensor) -> Tensor:
    for layer in layers:
        states = layer.attention.output(_attend(layer.attention.self, states), states)
        states = layer.output(layer.intermediate(states), states)
    return states


def _attend(own: Any, states: Tensor) -> Tensor:
    query, key, value = (
        part(states).unflatten(-1, (own.num_attention_heads, -1)).transpose(1, 2)
        for part in (own.query, own.key, own.value)
    )
    if query.is_cpu and query.dtype == torch.bfloat16:  # the fused kernel is half as fast here
        mixed = (query * query.shape[-1] ** -0.5 @ key.mT).softmax(-1) @ value
    else:
        mixed = nn.functional.scaled_dot_product_attention(query, key, value)
    return mixed.transpose(1, 2).flatten(2)
