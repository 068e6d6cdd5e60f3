"""Draws the papers' figures, as PNG."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

_MARKERS = "osD^"


def curves(
    panels: Mapping[str, Mapping[str, Sequence[float | None]]],
    across: str,
    ticks: Sequence[str] = (),
) -> bytes:
    """A panel for each measure, with a line for each model. Points count from 1 unless named."""
    figure = Figure(figsize=(3.6 * len(panels), 3.3), layout="constrained")
    axes = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for plot, (title, lines) in zip(axes, panels.items(), strict=True):
        for marker, (name, values) in zip(_MARKERS, lines.items(), strict=False):
            points = np.array(values, dtype=float)
            plot.plot(range(1, len(points) + 1), points, marker=marker, markersize=3, label=name)
        plot.set(title=title, xlabel=across, ylim=(0, 100))
        plot.grid(alpha=0.3)
        if ticks:
            plot.set_xticks(range(1, len(ticks) + 1), ticks)
        else:
            plot.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes[0].set_ylabel("F1")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return _png(figure)


def confusion(models: Mapping[str, tuple[Sequence[str], Sequence[str]]]) -> bytes:
    """A matrix for each model, from its gold and predicted senses. Shading is by row."""
    senses = sorted({sense for sides in models.values() for side in sides for sense in side})
    names = [sense.partition(".")[2] for sense in senses]
    inches = 1.2 + 0.24 * len(senses)
    figure = Figure(figsize=(inches * len(models) + 1, inches + 1.3), layout="constrained")
    axes = figure.subplots(1, len(models), sharey=True, squeeze=False)[0]
    for plot, (title, sides) in zip(axes, models.items(), strict=True):
        counts = np.zeros((len(senses), len(senses)), dtype=int)
        for gold, predicted in zip(*sides, strict=True):
            counts[senses.index(gold), senses.index(predicted)] += 1
        shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
        plot.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        for row, column in zip(*counts.nonzero(), strict=True):
            colour = "white" if shares[row, column] > 0.55 else "black"
            count = str(counts[row, column])
            plot.text(column, row, count, ha="center", va="center", size=7, color=colour)
        plot.set(title=title, xlabel="Predicted")
        plot.set_xticks(range(len(names)), names, rotation=90)
        plot.set_yticks(range(len(names)), names)
    axes[0].set_ylabel("Gold")
    return _png(figure)


def _png(figure: Figure) -> bytes:
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=80)
    return stream.getvalue()
