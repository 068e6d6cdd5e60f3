"""The package's exceptions. They live in the lowest layer so that every layer can raise them."""

import importlib.util


class DiscparseError(Exception):
    """A fault that the user can mend. The message names the file and the cause."""


class InputError(DiscparseError):
    """A text, dataset or relations file cannot be used."""


class ModelError(DiscparseError):
    """A model is missing, damaged or too new."""


class MissingExtraError(DiscparseError):
    """An optional dependency is not installed."""


def require(extra: str, purpose: str, *modules: str) -> None:
    """Check that an extra's modules are installed, without paying for their import."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingExtraError(
                f'{purpose} needs {module}; in your clone of discparse: pip install ".[{extra}]"'
            )
