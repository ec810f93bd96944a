"""The benchmark's two pictures."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.hearing.trials import Clip

Point = tuple[float, float]  # false calls an hour, percent missed


def misses_against_false_calls(
    curves: Mapping[str, Sequence[Point]], marks: Mapping[str, Point], path: Path
) -> None:
    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    for name, points in curves.items():
        axes.plot(*np.transpose(points), ".-", label=name)
    for (name, point), marker in zip(marks.items(), "*sD", strict=False):
        axes.plot(*point, marker, markersize=9, label=name)
    axes.set_xscale("symlog", linthresh=1)
    axes.set(xlabel="False calls an hour", ylabel="Missed or wrong (%)", xlim=0, ylim=(0, 100))
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")
    figure.savefig(path, dpi=100)


def confusion(
    calls: Sequence[str], clips: Sequence[Clip], said: Sequence[list[str]], path: Path
) -> None:
    columns = [*calls, "none"]
    counts = np.zeros((len(calls), len(columns)))
    for clip, heard in zip(clips, said, strict=True):
        for call in heard or ["none"]:
            counts[calls.index(clip.call), columns.index(call)] += 1
    figure = Figure((7.2, 6.8), layout="constrained")
    axes = figure.subplots()
    axes.imshow(np.sqrt(counts), cmap="Blues", vmax=2 * np.sqrt(counts.max()))
    for row, column in np.argwhere(counts):
        axes.text(column, row, f"{counts[row, column]:.0f}", ha="center", va="center", size=7)
    axes.set_xticks(range(len(columns)), columns, rotation=90)
    axes.set_yticks(range(len(calls)), calls)
    axes.set(xlabel="Heard", ylabel="Called")
    figure.savefig(path, dpi=90)
