"""What the manual's first example takes from its user's own project."""

from pathlib import Path

import numpy as np
import torch
from torch.utils.data import DataLoader, TensorDataset

from .net import Net


def _arrays(name):
    with np.load(Path(__file__).with_name(name)) as file:
        return {key: torch.tensor(array) for key, array in file.items()}


resnet, plain = Net(skip=True), Net(skip=False)
resnet.load_state_dict(_arrays("skip.npz"))
plain.load_state_dict(_arrays("noskip.npz"))
_digits = _arrays("digits.npz")
loader = DataLoader(TensorDataset(_digits["x_train"], _digits["y_train"]), batch_size=128, shuffle=True)
