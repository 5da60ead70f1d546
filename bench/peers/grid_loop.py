"""grid_loop.py MODEL SIDE: the usual loop over a plane. Prints the seconds of that loop alone."""

import sys
import time

import numpy as np
import torch

import torch_models


def filter_normalised(weights: torch.Tensor) -> torch.Tensor:
    if weights.dim() < 2:
        return torch.zeros_like(weights)
    rows = torch.randn_like(weights).flatten(1)
    return (rows * weights.flatten(1).norm(dim=1, keepdim=True) / rows.norm(dim=1, keepdim=True)).view_as(weights)


model, batches = torch_models.load(sys.argv[1])
side, examples = int(sys.argv[2]), sum(len(y) for _, y in batches)
axis, loss = np.linspace(-1, 1, side), np.zeros((side, side))
model.eval()
with torch.no_grad():
    plane = [(p, p.clone(), filter_normalised(p), filter_normalised(p)) for p in model.parameters()]
    start = time.perf_counter()
    for row, column in np.ndindex(side, side):
        for weights, centre, along_x, along_y in plane:
            weights.copy_(centre + axis[column] * along_x + axis[row] * along_y)
        for x, y in batches:
            loss[row, column] += torch.nn.functional.cross_entropy(model(x), y, reduction="sum").item() / examples
print(f"{time.perf_counter() - start:.3f}")
