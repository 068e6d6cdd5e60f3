"""The encoders that `discparse train` offers, and how each is trained."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    base: str
    revision: str | None
    layers: int
    frozen: int
    rank: int  # of the adapter; 0 trains the layers themselves
    dropout: float
    rate: float  # the encoder's learning rate
    epochs: int
    runtime: str
    window: int  # subwords, when parsing
    overlap: int
    head_rate: float = 1e-3


PRESETS = {
    "default": Preset(
        base="sentence-transformers/all-MiniLM-L6-v2",
        revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        layers=6, frozen=0, rank=0, dropout=0.05, rate=1.5e-4, epochs=6,
        runtime="onnx", window=254, overlap=32,
    ),
    "accurate": Preset(
        base="FacebookAI/roberta-base",
        revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        layers=12, frozen=4, rank=32, dropout=0.03, rate=6e-4, epochs=5,
        runtime="torch", window=382, overlap=128,
    ),
}  # fmt: skip
