"""Models and data for the tests, and the plain loops that give the right answers."""

from __future__ import annotations

import contextlib
import copy
import io
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader, TensorDataset

from cnn.net import Net

CNN = Path(__file__).with_name("cnn")


class Case(unittest.TestCase):
    """Has a folder of its own, and keeps what is printed in `said`."""

    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.said = stack.enter_context(contextlib.redirect_stderr(io.StringIO()))
        torch.manual_seed(0)


def assert_close(got, want, rtol=1e-4, atol=0.0):
    np.testing.assert_allclose(got, want, rtol=rtol, atol=atol, equal_nan=False)


def arrays(path):
    with np.load(path) as file:
        return {name: torch.tensor(array) for name, array in file.items() if array.dtype.kind != "U"}


def reference_cnn(name):
    """Return a model, its directions and its right grid."""
    model = Net(skip=name == "skip")
    model.load_state_dict(arrays(CNN / f"{name}.npz"))
    both = arrays(CNN / f"directions_{name}.npz")
    directions = [{key[2:]: tensor for key, tensor in both.items() if key[0] == axis} for axis in "xy"]
    return model, directions, arrays(CNN / f"grid_{name}.npz")


def digits(part="train"):
    rows = arrays(CNN / "digits.npz")
    return DataLoader(TensorDataset(rows[f"x_{part}"], rows[f"y_{part}"]), batch_size=128, shuffle=True)


def classifier():
    return nn.Sequential(nn.Linear(4, 6), nn.BatchNorm1d(6), nn.Tanh(), nn.Dropout(0.5), nn.Linear(6, 3))


def batches(sizes=(16, 16, 5)):
    inputs = [torch.randn(size, 4) for size in sizes]
    return [(x, x[:, :3].argmax(1)) for x in inputs]


def trained(model, data, steps=12, rate=0.3):
    """Return a state dict for the start, and for each step."""
    optimizer = torch.optim.SGD(model.parameters(), lr=rate, momentum=0.5)
    states = [copy.deepcopy(model.state_dict())]
    for step in range(steps):
        inputs, targets = data[step % len(data)]
        optimizer.zero_grad()
        cross_entropy(model.train()(inputs), targets).backward()
        optimizer.step()
        states.append(copy.deepcopy(model.state_dict()))
    return states


class Transformer(nn.Module):
    """A language model whose embedding is tied to its output, with frozen positions and a mask that holds −∞."""

    def __init__(self, words=11, width=8, length=6):
        super().__init__()
        self.embedding = nn.Embedding(words, width)
        self.positions = nn.Parameter(torch.randn(length, width), requires_grad=False)
        self.layer = nn.TransformerEncoderLayer(width, 2, 2 * width, dropout=0.3, activation="gelu", batch_first=True)
        self.output = nn.Linear(width, words, bias=False)
        self.output.weight = self.embedding.weight
        self.register_buffer("mask", torch.full((length, length), -torch.inf).triu(1))

    def forward(self, input_ids, scale):
        return self.output(self.layer(self.embedding(input_ids) * scale[:, None, None] + self.positions, self.mask))


def sentences(sizes=(8, 8, 3), words=11, length=6):
    tokens = [torch.randint(words, (size, length + 1)) for size in sizes]
    return [{"input_ids": t[:, :-1], "scale": torch.rand(len(t)) + 0.5, "labels": t[:, 1:]} for t in tokens]


def token_loss(logits, labels):
    return cross_entropy(logits.flatten(0, 1), labels.flatten())


def call(model, batch):
    if isinstance(batch, dict):
        return model(batch["input_ids"], batch["scale"]), batch["labels"]
    return model(batch[0]), batch[1]


def mean_loss(model, data, loss=cross_entropy):
    results = [call(model, batch) for batch in data]
    return sum(len(targets) * loss(outputs, targets) for outputs, targets in results) / sum(len(t) for _, t in results)


def accuracy(outputs, targets):
    return (outputs.argmax(1) == targets).double().mean()


def at_state(model, state):
    other = copy.deepcopy(model).eval()
    other.load_state_dict(state)
    return other


def mixed(states, shares):
    return {
        name: sum(share * state[name] for share, state in zip(shares, states)) if tensor.is_floating_point() else tensor
        for name, tensor in states[0].items()
    }


@torch.no_grad()
def plain_loop(model, landscape, measure):
    """Return a measure of a copy of the model at each point of a landscape's plane."""
    values = np.zeros(landscape.loss.shape)
    for row, column in np.ndindex(values.shape):
        other = copy.deepcopy(model).eval()
        for name, tensor in other.named_parameters():
            for direction, distance in zip(landscape.directions, [landscape.x[column], landscape.y[row]]):
                tensor += distance * direction.get(name, 0)
        values[row, column] = measure(other)
    return values
