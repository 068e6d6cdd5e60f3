"""Frozen layers that multiply in int8, forwards and backwards.

On a CPU without bf16 this makes an adapter's training about a quarter faster.
"""

import warnings
from typing import Any

import torch
from torch import Tensor

OUTLIERS = 12  # RoBERTa has a few huge features, which would leave the others no precision


def available() -> bool:
    on_x86 = torch.backends.quantized.engine == "x86"
    return on_x86 and hasattr(torch.ops.quantized, "linear_dynamic")


class _Matrix:
    def __init__(self, weight: Tensor) -> None:
        self.columns = weight.T.contiguous()
        scales = weight.abs().amax(1).clamp(min=1e-12) / 127
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of a deprecation, which `available` allows for
            rounded = torch.quantize_per_channel(
                weight.contiguous(), scales, torch.zeros_like(scales).long(), 0, torch.qint8
            )
        self.packed = torch.ops.quantized.linear_prepack(rounded, None)

    def times(self, rows: Tensor) -> Tensor:
        sizes = rows.abs()
        huge = sizes.sum(0).topk(min(OUTLIERS, rows.shape[1] // 2)).indices
        scales = sizes.index_fill_(1, huge, 0).amax(1, keepdim=True).clamp(min=1e-20)
        scaled = torch.div(rows, scales, out=sizes).index_fill_(1, huge, 0)
        product = torch.ops.quantized.linear_dynamic(scaled, self.packed, True).mul_(scales)
        return product.addmm_(rows[:, huge], self.columns.index_select(0, huge))


class Int8Product:
    """`rows @ weight.T` for a weight that never changes."""

    def __init__(self, weight: Tensor) -> None:
        self.there, self.back = _Matrix(weight.detach()), _Matrix(weight.detach().T)

    def __call__(self, rows: Tensor) -> Tensor:
        return _Product.apply(rows, self)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, product: Int8Product) -> Tensor:
        context.back = product.back
        return product.there.times(rows)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.back.times(gradients[0].contiguous()), None
