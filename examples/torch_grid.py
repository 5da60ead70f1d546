"""Compute the loss of any PyTorch module over a plane, for errorscape to open.

    torchrun --nproc_per_node 2 torch_grid.py model.pt data.csv --activation relu -o grid.npz
    errorscape grid.npz

Each process takes its share of the points, on its own GPU if it has one. Over several machines, add
torchrun's --nnodes and --rdzv_endpoint. Plain python works too. For your own module, rewrite load().
"""

import argparse
import csv
import math
import os
import pickle
import re
import sys
from collections.abc import Iterator
from typing import Callable, TypeVar

import numpy as np
import torch
import torch.distributed as dist
from torch import Tensor, nn

Batches = list[tuple[Tensor, Tensor]]
State = dict[str, Tensor]
Label = TypeVar("Label", str, float)
ACTIVATIONS = {
    "relu": nn.ReLU,
    "tanh": nn.Tanh,
    "sigmoid": nn.Sigmoid,
    "gelu": nn.GELU,
    "leaky-relu": nn.LeakyReLU,
    "softplus": nn.Softplus,
    "silu": nn.SiLU,
}


def load(args: argparse.Namespace) -> tuple[nn.Module, Batches, Callable[[Tensor, Tensor], Tensor]]:
    """Return the trained module, its batches, and their mean loss.

    This one is a perceptron that classifies, with numbered layers.
    """
    module = perceptron(state_dict(read_tensors(args.model)), ACTIVATIONS[args.activation])
    outputs = module[-1].out_features
    features, labels = read_table(args.data)
    classes = torch.tensor(class_numbers(labels, max(outputs, 2)))
    batches = list(zip(features.split(4096), classes.split(4096)))
    return module, batches, logistic_loss if outputs == 1 else nn.functional.cross_entropy


def logistic_loss(logits: Tensor, classes: Tensor) -> Tensor:
    return nn.functional.binary_cross_entropy_with_logits(logits[:, 0], classes.float())


def read_tensors(path: str) -> object:
    """Read a file of safetensors, NumPy or PyTorch, and run none of its code."""
    if path.endswith(".safetensors"):
        from safetensors.torch import load_file

        return load_file(path)
    if path.endswith(".npz"):
        return {name: torch.tensor(array) for name, array in np.load(path).items()}
    if hasattr(torch.serialization, "add_safe_globals"):
        torch.serialization.add_safe_globals([argparse.Namespace])
    try:
        return torch.load(path, map_location="cpu", weights_only=True)
    except pickle.UnpicklingError:
        sys.exit(f"{path} holds more than tensors; save them alone, with torch.save(model.state_dict(), FILE)")


def flatten(value: object, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Tensor]]:
    """Yield each tensor of a checkpoint, after the keys that lead to it."""
    if isinstance(value, Tensor):
        yield keys, value.detach()
    elif isinstance(value, (dict, list, tuple)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from flatten(item, (*keys, str(key)))


def state_dict(checkpoint: object) -> State:
    """Return the one dict of a checkpoint that has weights."""
    groups: dict[str, State] = {}
    for keys, tensor in flatten(checkpoint):
        groups.setdefault(".".join(keys[:-1]), {})["".join(keys[-1:])] = tensor
    found = [place for place, group in groups.items() if any(name.endswith("weight") for name in group)]
    if len(found) != 1:
        sys.exit(f"expected one state dict, and found {found or 'none'}; save the one that you want alone")
    return groups[found[0]]


def perceptron(state: State, activation: type[nn.Module]) -> nn.Sequential:
    """Build the layers in the natural order of their names, so that 10.weight follows 2.weight."""
    module = nn.Sequential()
    for name in sorted(state, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)):
        if name.endswith("bias"):
            continue
        if not name.endswith("weight") or state[name].dim() != 2:
            sys.exit(f"{name} is no part of a perceptron; rewrite load() to build your module")
        units, inputs = state[name].shape
        if len(module) > 0:
            if module[-1].out_features != inputs:
                sys.exit(f"{name} does not follow the layer before it; rewrite load() to build your module")
            module.add_module(f"activation{len(module)}", activation())
        stem = name.removesuffix("weight")
        layer = nn.Linear(inputs, units, bias=f"{stem}bias" in state)
        layer.load_state_dict({kind: state[stem + kind] for kind in layer.state_dict()})
        module.add_module(plain(stem) or "_", layer)
    return module


def plain(name: str) -> str:
    """Spell a name without dots, which that of a module cannot have."""
    return name.replace(".", "_").strip("_")


def is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False


def read_table(path: str) -> tuple[Tensor, list[str]]:
    """Return the features, and the last column. A first row of words, or of 0, 1, 2…, is a header."""
    with open(path, newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.reader(file) if row]
    if not all(map(is_number, rows[0][:-1])) or rows[0] == [str(i) for i in range(len(rows[0]))]:
        rows = rows[1:]
    return torch.tensor([[float(cell) for cell in row[:-1]] for row in rows]), [row[-1].strip() for row in rows]


def class_numbers(labels: list[str], classes: int) -> list[int]:
    """Give each label its output: by its own number if all can be that, and else by its place in sorted order."""
    if not all(map(is_number, labels)):
        return sorted_places(labels, classes)
    values = [float(label) for label in labels]
    if not set(values) <= set(range(classes)):
        return sorted_places(values, classes)
    if min(values) != 0:
        print("No row has class 0. The labels are still taken to count from 0.", file=sys.stderr)
    return [int(value) for value in values]


def sorted_places(labels: list[Label], classes: int) -> list[int]:
    """Return each label's place among the distinct ones, of which there must be one for each class."""
    distinct = sorted(set(labels))
    if len(distinct) != classes:
        sys.exit(f"the model has {classes} classes, and the data has {len(distinct)}; number them from 0")
    places = {label: place for place, label in enumerate(distinct)}
    return [places[label] for label in labels]


def read_directions(path: str, names: list[str]) -> list[list[Tensor]]:
    """Return x.NAME and y.NAME for each name. A bias that the file lacks stays put."""
    stored = {plain(".".join(keys)): tensor for keys, tensor in flatten(read_tensors(path))}
    for name in names:
        if name.endswith("bias"):
            stored = {f"{axis}_{plain(name)}": torch.zeros(1) for axis in "xy"} | stored
    return [[stored[f"{axis}_{plain(name)}"] for name in names] for axis in "xy"]


def filter_normalised(weights: Tensor, seeded: torch.Generator) -> Tensor:
    """As in Li et al. 2018: each filter's direction is as long as the filter, and biases stay put."""
    if weights.dim() < 2:
        return torch.zeros_like(weights)
    rows = torch.randn(weights.shape, generator=seeded).flatten(1)
    return (rows * weights.flatten(1).norm(dim=1, keepdim=True) / rows.norm(dim=1, keepdim=True)).view(weights.shape)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("data")
    parser.add_argument("-o", "--output", default="grid.npz")
    parser.add_argument("--activation", required=True, type=str.lower, choices=ACTIVATIONS)
    parser.add_argument("--directions", help="a file of x.NAME and y.NAME for each parameter; random without it")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--grid", type=int, default=25, help="samples a side")
    parser.add_argument("--span", type=float, default=1.0, help="x and y go from minus this to this")
    args = parser.parse_args()

    rank, processes = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
    gpus = torch.cuda.device_count()
    device = torch.device(f"cuda:{int(os.environ.get('LOCAL_RANK', 0)) % gpus}" if gpus else "cpu")
    if processes > 1:
        dist.init_process_group("gloo")
    module, batches, mean_loss = load(args)
    centre = {name: weights.detach().cpu().clone() for name, weights in module.named_parameters()}
    if args.directions:
        dx, dy = read_directions(args.directions, list(centre))
    else:
        seeded = torch.Generator().manual_seed(args.seed)  # so that all processes draw the same plane
        dx, dy = ([filter_normalised(weights, seeded) for weights in centre.values()] for _ in "xy")
    plane = [[part.to(device) for part in parts] for parts in zip(centre.values(), dx, dy)]
    module.to(device).eval()

    axis = np.linspace(-args.span, args.span, args.grid)
    loss = torch.zeros(args.grid**2, dtype=torch.float64)
    for point in range(rank, len(loss), processes):
        x, y = float(axis[point % args.grid]), float(axis[point // args.grid])
        for weights, (own, along_x, along_y) in zip(module.parameters(), plane):
            weights.copy_(own + x * along_x + y * along_y)
        total = 0.0
        for inputs, targets in batches:
            total += len(targets) * mean_loss(module(inputs.to(device)), targets.to(device)).item()
        loss[point] = total / sum(len(targets) for _, targets in batches)
    if processes > 1:
        dist.all_reduce(loss)
        dist.destroy_process_group()
    if rank == 0:
        np.savez(args.output, x=axis, y=axis, loss=loss.view(args.grid, args.grid).numpy())


if __name__ == "__main__":
    main()
