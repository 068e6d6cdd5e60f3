"""Runs a model's parts by name, arrays in and arrays out."""

from pathlib import Path
from typing import Any, Protocol

import numpy as np

from discparse.models.errors import ModelError, require
from discparse.models.folder import ModelFolder

PARTS = ("encoder", "tokens", "syntax", "units", "arguments", "senses")
WEIGHTS = "weights.safetensors"


class Runtime(Protocol):
    def run(self, part: str, **arrays: np.ndarray) -> list[np.ndarray]: ...


class OnnxRuntime:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # it keeps a plan for each shape, and ours keep changing
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._sessions: dict[str, Any] = {}
        for part in PARTS:
            file = folder / f"{part}.onnx"
            try:
                self._sessions[part] = onnxruntime.InferenceSession(
                    str(file), options, ["CPUExecutionProvider"]
                )
            except Exception as error:  # ONNX Runtime's errors have no narrower common class
                raise ModelError(f"{file}: cannot be loaded: {error}") from None

    def run(self, part: str, **arrays: np.ndarray) -> list[np.ndarray]:
        return self._sessions[part].run(None, arrays)


def member_count(folder: ModelFolder) -> int:
    """How many networks the model averages."""
    return len(folder.meta["encoders"])


def load_runtime(folder: ModelFolder, threads: int) -> Runtime:
    if folder.meta["runtime"] == "onnx":
        return OnnxRuntime(folder.path, threads)
    require("train", f"The model {folder.path.name}", "torch", "transformers")
    import torch

    from discparse.models.ensemble import load_ensemble
    from discparse.models.network import TorchRuntime

    torch.set_num_threads(threads)
    return TorchRuntime(load_ensemble(folder))
