"""Writes deep/, run/ and models.json. Run it in this folder."""

import copy
import json
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor, nn

torch.manual_seed(1)
table = np.loadtxt("iris/data.csv", delimiter=",", skiprows=1, dtype=str)
inputs = torch.tensor(table[:, :-1].astype("float64"))
classes = torch.tensor(np.unique(table[:, -1], return_inverse=True)[1])


def loss(module: nn.Module) -> Tensor:
    return nn.functional.cross_entropy(module(inputs), classes)


def deep() -> dict[str, float]:
    """Layers 10 and 12 sort before 2 as text, and all would fit in that order. Layer 4 has no biases."""
    layers: list[nn.Module] = []
    for i in range(7):
        layers += [nn.Linear(4, 3 if i == 6 else 4, bias=i != 2), nn.GELU()]
    module, losses = nn.Sequential(*layers[:-1]), {}
    for weights in module.parameters():
        nn.init.normal_(weights, std=0.7)
    Path("deep").mkdir(exist_ok=True)
    for kind in ("float16", "bfloat16", "float32", "float64"):
        rounded = copy.deepcopy(module).to(getattr(torch, kind))
        names = [f"{kind}.safetensors"]
        save_file(rounded.state_dict(), "deep/" + names[0])
        if kind != "bfloat16":
            names.append(f"{kind}.npz")
            fortran = {name: np.asfortranarray(t.numpy()) for name, t in rounded.state_dict().items()}
            np.savez_compressed("deep/" + names[1], **fortran)
        losses |= dict.fromkeys(names, loss(rounded.double()).item())
    return losses


def run() -> dict[str, list[float]]:
    """Twelve checkpoints, five steps apart, with their principal components by SVD."""
    module = nn.Sequential(nn.Linear(4, 5), nn.Tanh(), nn.Linear(5, 3)).double()
    optimizer = torch.optim.Adam(module.parameters(), lr=0.05)
    moments, losses, errors = [], [], []
    Path("run").mkdir(exist_ok=True)
    for step in range(56):
        if step % 5 == 0:
            save_file(module.state_dict(), f"run/epoch{step // 5}.safetensors")
            moments.append(nn.utils.parameters_to_vector(module.parameters()).detach().numpy())
            losses.append(loss(module).item())
            errors.append((module(inputs).argmax(1) != classes).double().mean().item())
        optimizer.zero_grad()
        loss(module).backward()
        optimizer.step()
    _, sizes, axes = np.linalg.svd(moments - np.mean(moments, axis=0))
    places = (moments - moments[-1]) @ axes[:2].T
    places *= -np.sign(places[0])
    explained = list(sizes[:2] ** 2 / sum(sizes**2))
    x, y = list(places[:, 0]), list(places[:, 1])
    return {"losses": losses, "errors": errors, "x": x, "y": y, "explained": explained}


Path("models.json").write_text(json.dumps({"deep": deep(), "run": run()}, indent=1) + "\n")
