"""The calls that compute a landscape."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Literal, Union, cast

import numpy as np
from torch import Tensor, nn

from . import _data
from ._data import Data
from ._evaluation import Evaluator, Forward, Measure
from ._job import Job
from ._landscape import FilePath, Landscape
from ._processes import Processes
from ._program import Error
from ._weights import Checkpoint, Weights, unwrapped

Directions = Union[Literal["random", "hessian", "pca", "through"], Sequence[Mapping[str, Tensor]]]
Runs = Mapping[str, Iterable[Checkpoint]]
BatchNorm = Literal["stored", "refresh"]


def plane(
    model: nn.Module,
    data: Data,
    loss: Measure,
    *,
    directions: Directions | None = None,
    runs: Runs | Iterable[Checkpoint] | None = None,
    models: Mapping[str, Checkpoint] | Sequence[Checkpoint] = (),
    x: Sequence[float] | None = None,
    y: Sequence[float] | None = None,
    grid: int | Sequence[int] | None = None,
    seed: int = 0,
    name: str = "",
    metrics: Mapping[str, Measure] | None = None,
    forward: Forward | None = None,
    batch_norm: BatchNorm = "stored",
    tolerance: float | None = None,
    cache: FilePath | None = None,
    live: bool | None = None,
    distributed: bool = True,
) -> Landscape:
    """Compute a model's loss over a plane through its weights. The model is left as it was.

    Args:
        model: It is run in evaluation mode, on its own device.
        data: A loader, one pair (inputs, targets), or a dict of those by name. It is read once, and held in memory.
        loss: Returns a batch's mean from its outputs and targets, as PyTorch's losses do.
        directions: "random" for filter-normalised ones, "hessian" for the two sharpest, "pca" for the principal
            components of `runs`, "through" for the plane of three `models`, or a pair of dicts from a parameter's
            name to its tensor. The default is "through" with models, "pca" with runs, and otherwise "random".
        runs: The checkpoints of a run, or of several by name. Each is a state dict, a module or a file's name.
        models: Checkpoints to mark, perhaps by name.
        x, y: The low and the high end. By default they are ±1, or hold the runs and the models.
        grid: The samples along each axis, or along x and along y. The default is 25.
        seed: Decides random directions, and what a loader or the model draws.
        name: The picture's title.
        metrics: More functions like `loss`, by name. A classifier's accuracy needs none.
        forward: Returns (outputs, targets) from the model and a batch, where the usual call does not suit.
        batch_norm: "refresh" works the statistics out at each point, from the first data.
        tolerance: Stop once the other samples can be interpolated to about this share of the loss's range.
        cache: An .npz that keeps the samples, so that the same call resumes after a kill.
        live: Whether a window shows the surface as it sharpens. By default one does at a terminal with a display.
        distributed: Under torchrun every process must make the call, and they share its samples. False works alone.
    """
    setup = _Setup(model, data, loss, metrics or {}, forward, batch_norm, seed)
    options = {"x": _range(x), "y": _range(y), "grid": _counts(grid), "name": name, "tolerance": float(tolerance or 0)}
    named = runs if isinstance(runs, Mapping) else {} if runs is None else {"": runs}
    geometry = _Geometry(directions or "", cast(Runs, named), _by_name(models))
    return _compute(setup, geometry, options, cache, live, distributed)


def line(
    model: nn.Module,
    first: Checkpoint,
    second: Checkpoint,
    data: Data,
    loss: Measure,
    *,
    x: Sequence[float] | None = None,
    grid: int | None = None,
    seed: int = 0,
    name: str = "",
    ends: tuple[str, str] = ("", ""),
    metrics: Mapping[str, Measure] | None = None,
    forward: Forward | None = None,
    batch_norm: BatchNorm = "stored",
    tolerance: float | None = None,
    cache: FilePath | None = None,
    live: bool | None = None,
    distributed: bool = True,
) -> Landscape:
    """Compute a model's loss at the weights (1 − x)·first + x·second, with batch-norm statistics mixed likewise.

    By default x has 41 samples from −0.5 to 1.5. `ends` names the two models. The rest is as for `plane`.
    """
    setup = _Setup(model, data, loss, metrics or {}, forward, batch_norm, seed)
    options = {"x": _range(x), "grid": _counts(grid), "name": name, "tolerance": float(tolerance or 0)}
    return _compute(setup, _Geometry("line", {}, list(zip(ends, [first, second]))), options, cache, live, distributed)


@dataclass
class _Setup:
    """What decides the metrics at any weights."""

    model: nn.Module
    data: Data
    loss: Measure
    metrics: Mapping[str, Measure]
    forward: Forward | None
    batch_norm: BatchNorm
    seed: int

    def __post_init__(self) -> None:
        if not isinstance(self.model, nn.Module):
            raise TypeError(f"the model should be a torch.nn.Module; found a {type(self.model).__name__}")
        if next(self.model.parameters(), None) is None:
            raise Error("the model has no parameters")
        if self.batch_norm not in ("stored", "refresh"):
            raise Error(f'batch_norm: expected "stored" or "refresh"; found {self.batch_norm!r}')
        if "loss" in self.metrics:
            raise Error('metrics: the name "loss" is taken')
        for name, measure in {"loss": self.loss, **self.metrics}.items():
            if getattr(measure, "reduction", "mean") == "sum":
                raise Error(f"the {name} should return a batch's mean, and has reduction='sum'")
        self.seed = operator.index(self.seed)
        if not 0 <= self.seed < 2**63:
            raise Error(f"seed: expected a whole number from 0; found {self.seed}")


@dataclass
class _Geometry:
    """What decides the weights at a point."""

    directions: str | Sequence[Mapping[str, Tensor]]
    runs: Runs
    models: list[tuple[str, Checkpoint]]

    def add_to(self, weights: Weights) -> dict[str, object]:
        """Make a vector of each checkpoint and direction, and return the options that name those."""

        def named(name: str, checkpoints: Iterable[Checkpoint]) -> dict[str, object]:
            if isinstance(checkpoints, (str, os.PathLike, Mapping, nn.Module)):
                raise Error("runs: each should be a list of checkpoints")
            return {"name": str(name), "vectors": [weights.add_checkpoint(one) for one in checkpoints]}

        options: dict[str, object] = {
            "models": [named(name, [checkpoint]) for name, checkpoint in self.models],
            "runs": [named(name, checkpoints) for name, checkpoints in self.runs.items()],
            "directions": self.directions,
        }
        if not isinstance(self.directions, str):
            options.update(directions="given", given=[weights.add_direction(one) for one in self.directions])
        return options


def _by_name(models: Mapping[str, Checkpoint] | Sequence[Checkpoint]) -> list[tuple[str, Checkpoint]]:
    if isinstance(models, (str, os.PathLike)):
        raise Error("models: expected a list of checkpoints, or a dict of them by name")
    return list(models.items()) if isinstance(models, Mapping) else [("", model) for model in models]


def _range(ends: Sequence[float] | None) -> list[float] | None:
    if ends is not None and (np.shape(ends) != (2,) or not np.isfinite(ends).all()):
        raise Error(f"a range is a low and a high end, such as (-1, 1); found {ends!r}")
    return None if ends is None else [float(end) for end in ends]


def _counts(grid: int | Sequence[int] | None) -> list[int] | None:
    return None if grid is None else [operator.index(count) for count in np.atleast_1d(grid)]


def _compute(
    setup: _Setup,
    geometry: _Geometry,
    options: Mapping[str, object],
    cache: FilePath | None,
    live: bool | None,
    distributed: bool,
) -> Landscape:
    with ExitStack() as stack:
        processes = stack.enter_context(closing(Processes(distributed)))
        jobs: list[Job] = []
        described = processes.each(lambda: {**options, **_prepare(stack, setup, geometry, processes, jobs)})
        if any(other != described[0] for other in described):
            raise Error(
                "the processes have different weights, data or options; each needs the same model and all of the data, "
                "with no DistributedSampler"
            )
        return jobs[0].run(described[0], cache, live)


def _prepare(
    stack: ExitStack, setup: _Setup, geometry: _Geometry, processes: Processes, jobs: list[Job]
) -> dict[str, object]:
    """Borrow the model until the stack closes, add its job to a list, and return the options that describe it."""
    model = unwrapped(setup.model)
    weights = Weights(model)
    options = geometry.add_to(weights)
    stack.enter_context(_data.seeded(setup.seed, _data.generators_of(model)))
    stack.enter_context(weights.borrowed())
    data = _data.read(setup.data, model, whole=setup.forward is not None, seed=setup.seed)
    refreshes = setup.batch_norm == "refresh"
    evaluator = Evaluator(model, data, {"loss": setup.loss, **setup.metrics}, setup.forward, refreshes, setup.seed)
    jobs.append(Job(weights, evaluator, processes))

    constants = {name: tensor for name, tensor in weights.vectors[0].items() if not tensor.is_floating_point()}
    options["model"] = {
        "tensors": [{"shape": list(t.shape), "trainable": n in weights.trainable} for n, t in weights.varying.items()],
        "metrics": evaluator.metrics(),
        "vectors": len(weights.vectors),
        "digest": _data.digest([constants, list(weights.trainable), data, refreshes]),
        "digests": [_data.digest(vector) for vector in weights.vectors],
    }
    return {**options, "seed": setup.seed, "refreshes": refreshes, "processes": processes.count}
