"""Compute the loss of any PyTorch module over a plane, for errorscape to open.

    torchrun --nproc_per_node 2 torch_grid.py model.safetensors data.csv --activation relu -o grid.npz
    errorscape grid.npz

Each process takes its share of the points, on its own GPU if it has one. Over several machines, add
torchrun's --nnodes and --rdzv_endpoint. Plain python works too. For your own module, rewrite load().
"""

import argparse
import os
import re
from typing import Callable

import numpy as np
import torch
import torch.distributed as dist
from torch import Tensor, nn

Batches = list[tuple[Tensor, Tensor]]
ACTIVATIONS = {"relu": nn.ReLU, "tanh": nn.Tanh, "sigmoid": nn.Sigmoid, "gelu": nn.GELU, "leaky-relu": nn.LeakyReLU}


def load(args: argparse.Namespace) -> tuple[nn.Module, Batches, Callable[[Tensor, Tensor], Tensor]]:
    """Return the trained module, its batches, and their mean loss. This one is a perceptron that classifies, with numbered layers."""
    if args.model.endswith(".safetensors"):
        from safetensors.torch import load_file

        state = load_file(args.model)
    else:
        state = {name: torch.tensor(array) for name, array in np.load(args.model).items()}
    module = nn.Sequential()
    for name in sorted(state, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)):
        if name.endswith(".weight"):
            if len(module) > 0:
                module.add_module(f"activation{len(module)}", ACTIVATIONS[args.activation]())
            stem = name.removesuffix(".weight")
            layer = nn.Linear(state[name].shape[1], state[name].shape[0], bias=f"{stem}.bias" in state)
            layer.load_state_dict({kind: state[f"{stem}.{kind}"] for kind in layer.state_dict()})
            module.add_module(stem.replace(".", "_"), layer)
    table = np.loadtxt(args.data, delimiter=",", skiprows=1, dtype=str)
    labels = table[:, -1].astype(int) if np.char.isdigit(table[:, -1]).all() else table[:, -1]
    features = torch.tensor(table[:, :-1].astype("float32"))
    classes = torch.tensor(np.unique(labels, return_inverse=True)[1])
    return module, list(zip(features.split(4096), classes.split(4096))), nn.functional.cross_entropy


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
    parser.add_argument("--directions", help="an .npz of x.NAME and y.NAME for each parameter; random without it")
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
        stored = np.load(args.directions)
        dx, dy = ([torch.tensor(stored[f"{axis}.{name}"]) for name in centre] for axis in "xy")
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
        total = sum(len(targets) * mean_loss(module(inputs.to(device)), targets.to(device)).item() for inputs, targets in batches)
        loss[point] = total / sum(len(targets) for _, targets in batches)
    if processes > 1:
        dist.all_reduce(loss)
        dist.destroy_process_group()
    if rank == 0:
        np.savez(args.output, x=axis, y=axis, loss=loss.view(args.grid, args.grid).numpy())


if __name__ == "__main__":
    main()
