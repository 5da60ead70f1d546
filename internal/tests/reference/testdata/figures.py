"""Writes figures.json: dense Hessians, test sets, and the plane and the line through models. Run it in this folder."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.autograd.functional import hessian
from torch.nn import functional

Layers = list[tuple[Tensor, Tensor | None]]
Activation = Callable[[Tensor], Tensor]


def read_model(path: str) -> Layers:
    content = Path(path).read_bytes()
    size = int.from_bytes(content[:8], "little")
    tensors = {}
    for name, entry in json.loads(content[8 : 8 + size]).items():
        if name != "__metadata__":
            start, end = (8 + size + offset for offset in entry["data_offsets"])
            values = np.frombuffer(content[start:end], {"F32": "<f4", "F64": "<f8"}[entry["dtype"]])
            tensors[name] = torch.tensor(values.astype("float64")).view(entry["shape"])
    numbers = sorted({int(name.split(".")[0]) for name in tensors})
    return [(tensors[f"{n}.weight"], tensors.get(f"{n}.bias")) for n in numbers]


def read_data(path: str) -> tuple[Tensor, Tensor]:
    table = np.loadtxt(path, delimiter=",", skiprows=1, dtype=str)
    return torch.tensor(table[:, :-1].astype("float64")), torch.tensor(np.unique(table[:, -1], return_inverse=True)[1])


def flat(layers: Layers) -> Tensor:
    return torch.cat([t.flatten() for layer in layers for t in layer if t is not None])


def shaped(params: Tensor, like: Layers) -> Layers:
    parts = iter(params.split([t.numel() for layer in like for t in layer if t is not None]))
    return [(next(parts).view_as(weight), None if bias is None else next(parts)) for weight, bias in like]


def outputs(layers: Layers, activation: Activation, inputs: Tensor) -> Tensor:
    for weight, bias in layers[:-1]:
        inputs = activation(functional.linear(inputs, weight, bias))
    return functional.linear(inputs, *layers[-1])


def sharpest(model: str, data: str, activation: Activation, l2: float = 0, frozen: int = 0) -> dict[str, list[float]]:
    """Holds the first `frozen` parameters. Losses are at 0.1 along each direction, whose largest entry is positive."""
    like, (inputs, classes) = read_model(model), read_data(data)
    held, free = flat(like)[:frozen], flat(like)[frozen:]

    def loss(params: Tensor) -> Tensor:
        layers = shaped(torch.cat([held, params]), like)
        penalty = l2 * sum(weight.square().sum() for weight, _ in layers)
        return functional.cross_entropy(outputs(layers, activation, inputs), classes) + penalty

    values, vectors = np.linalg.eigh(hessian(loss, free).numpy())
    directions = [torch.tensor(v * np.sign(v[np.abs(v).argmax()])) for v in (vectors[:, -1], vectors[:, -2])]
    return {"Eigenvalues": [values[-1], values[-2]], "Losses": [loss(free + 0.1 * d).item() for d in directions]}


def metrics(layers: Layers, activation: Activation, inputs: Tensor, classes: Tensor) -> list[float]:
    logits = outputs(layers, activation, inputs)
    return [functional.cross_entropy(logits, classes).item(), (logits.argmax(1) == classes).double().mean().item()]


def seeds() -> dict[str, list[list[float]]]:
    """Each row of metrics is the loss and the accuracy on the first 400 digits, and then on the other 200."""
    models = [read_model(f"cases/runs/seed{n}.safetensors") for n in (1, 2, 3)]
    first, second, third = map(flat, models)
    inputs, classes = read_data("cases/runs/data.csv")

    def measured(params: Tensor) -> list[float]:
        layers, parts = shaped(params, models[0]), (slice(400), slice(400, None))
        return [value for rows in parts for value in metrics(layers, torch.relu, inputs[rows], classes[rows])]

    triangle = np.linalg.qr(torch.stack([second - first, third - first], 1).numpy())[1]
    places = (triangle * np.sign(triangle.diagonal())[:, None]).T.tolist()
    return {
        "Places": [[0, 0], *places],
        "AtModels": [measured(params) for params in (first, second, third)],
        "OnLine": [measured((1 - alpha) * first + alpha * second) for alpha in (-0.5, 0, 0.5, 1, 1.5)],
    }


IRIS = ("iris/model.safetensors", "iris/data.csv", torch.tanh)
figures = {
    "Sharpest": {
        "tanh": sharpest(*IRIS),
        "relu": sharpest("digits/model.safetensors", "digits/data.csv", torch.relu),
        "penalised": sharpest(*IRIS, l2=0.5),
        "frozen": sharpest(*IRIS, frozen=32),
        "unbiased": sharpest("deep/float64.safetensors", "iris/data.csv", functional.gelu),
    },
    **seeds(),
}
Path("figures.json").write_text(json.dumps(figures) + "\n")
