"""Write seeded perceptrons, their data and their directions, as slice_torch.py reads them.

Usage: make_models.py FOLDER ROWS SIZE SIZE...
"""

import sys
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import nn

folder, rows, sizes = Path(sys.argv[1]), int(sys.argv[2]), [int(size) for size in sys.argv[3:]]
torch.manual_seed(0)
layers: list[nn.Module] = []
for inputs, units in zip(sizes, sizes[1:]):
    layers += [nn.Linear(inputs, units), nn.ReLU()]
model = nn.Sequential(*layers[:-1])
features = torch.rand(rows, sizes[0]).round(decimals=3)
classes = ((features - 0.5) @ torch.randn(sizes[0], sizes[-1])).argmax(1)
optimizer = torch.optim.Adam(model.parameters(), 3e-3)
for _ in range(200):
    batch = torch.randint(rows, (128,))
    optimizer.zero_grad()
    nn.functional.cross_entropy(model(features[batch]), classes[batch]).backward()
    optimizer.step()

directions = {}
for axis in "xy":
    for name, weights in model.state_dict().items():
        noise = torch.randn_like(weights)
        length = weights.norm(dim=1, keepdim=True) / noise.norm(dim=1, keepdim=True) if weights.dim() > 1 else 0
        directions[f"{axis}.{name}"] = (noise * length).numpy()
folder.mkdir(parents=True, exist_ok=True)
save_file(model.state_dict(), folder / "model.safetensors")
np.savez(folder / "directions.npz", **directions)
header = ",".join([f"f{i}" for i in range(sizes[0])] + ["class"])
np.savetxt(folder / "data.csv", np.c_[features, classes], delimiter=",", fmt="%.4g", header=header, comments="")
