"""Reads a loader once, so that every point of a landscape has the same batches."""

from __future__ import annotations

import copy
import hashlib
import inspect
import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Union, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset, IterableDataset

from ._program import Error

Data = Union[Iterable[object], Mapping[str, Iterable[object]]]

TARGET_KEYS = ("labels", "label", "targets", "target", "y")

# The part of an object's text that differs from one process to the next.
ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")


@dataclass(frozen=True)
class Batch:
    """The arguments of one call of the model, and what the loss compares its outputs with."""

    args: tuple[object, ...]
    kwargs: Mapping[str, object]
    targets: object
    size: int


def mapped(value: object, change: Callable[[Tensor], Tensor]) -> object:
    """Apply a function to each tensor in some nested containers."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return change(torch.as_tensor(value))
    if isinstance(value, Tensor):
        return change(value)
    if isinstance(value, Mapping):
        return {key: mapped(item, change) for key, item in value.items()}
    if isinstance(value, nn.utils.rnn.PackedSequence):  # whose sizes stay on the CPU
        return nn.utils.rnn.PackedSequence(change(value.data), *value[1:])
    if isinstance(value, (list, tuple)):
        items = [mapped(item, change) for item in value]
        return getattr(value, "_make", type(value))(items)  # a named tuple has _make
    return value


def tensors_in(value: object) -> list[Tensor]:
    found: list[Tensor] = []

    def keep(tensor: Tensor) -> Tensor:
        found.append(tensor)
        return tensor

    mapped(value, keep)
    return found


def examples_in(value: object) -> int:
    """Return the length of the first tensor that has one, or else 1."""
    return next((len(tensor) for tensor in tensors_in(value) if tensor.dim() > 0), 1)


def digest(value: object) -> str:
    """Hash every number in some nested containers and objects, and the text of all else in them."""
    total = hashlib.sha256()
    left = [value]
    # Objects may refer to each other. Each is kept with its number, so that no other gets its id.
    seen: dict[int, tuple[int, object]] = {}
    while left:
        item = left.pop()
        if isinstance(item, Tensor):
            dense = item.detach().cpu()
            dense = dense.to_dense() if dense.layout != torch.strided else dense
            total.update(f"{item.dtype}{tuple(item.shape)}".encode())
            total.update(dense.reshape(-1).contiguous().view(torch.uint8).numpy().data)
        elif id(item) in seen:
            total.update(f"#{seen[id(item)][0]},".encode())
        elif (parts := _parts(item)) is None:
            total.update(ADDRESS.sub("", ascii(item)).encode() + b",")
        else:
            seen[id(item)] = len(seen), item
            total.update(f"{len(parts)}:".encode())
            left.extend(parts)
    return total.hexdigest()


def _parts(value: object) -> Sequence[object] | None:
    """Return what a container or an object holds, in an order that is the same in every process."""
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, (list, tuple)):
        return value
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=ascii)
    if isinstance(value, np.ndarray):
        return [torch.tensor(value.copy(), device="cpu") if value.dtype.kind in "biuf" else value.tolist()]
    return [vars(value)] if hasattr(value, "__dict__") and not callable(value) else None


@contextmanager
def seeded(seed: int, others: Iterable[torch.Generator]) -> Iterator[None]:
    """Seed the usual generators and some others, and put them back afterwards."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    states = [(generator, generator.get_state()) for generator in [torch.default_generator, *others]]
    try:
        random.seed(seed)
        np.random.seed(seed % 2**32)
        for generator, _ in states:
            generator.manual_seed(seed)
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
        for generator, state in states:
            generator.set_state(state)


def generators_of(model: nn.Module) -> list[torch.Generator]:
    """Return those of the model's graphics cards."""
    devices = {tensor.device for tensor in model.parameters()}
    return [torch.cuda.default_generators[device.index] for device in devices if device.type == "cuda"]


def _drawn(loader: Iterable[object], seed: int) -> list[object]:
    """Return the same batches for a seed, whatever the loader has been used for."""
    if isinstance(loader, (Tensor, np.ndarray, Dataset)) and not isinstance(loader, IterableDataset):
        raise Error("the data should be a DataLoader, a list of batches, or one pair (inputs, targets)")
    if _is_one_batch(loader):
        loader = [loader]
    if isinstance(loader, DataLoader) and loader.persistent_workers:  # which have generators of their own
        loader = copy.copy(loader)
        vars(loader)["persistent_workers"] = False
    found = [getattr(owner, "generator", None) for owner in (loader, getattr(loader, "sampler", None))]
    with seeded(seed, [one for one in found if isinstance(one, torch.Generator)]):
        # A loader may fill the same tensor again.
        return [mapped(batch, lambda tensor: tensor.detach().clone()) for batch in loader]


def read(data: Data, model: nn.Module, whole: bool, seed: int) -> dict[str, list[Batch]]:
    """Return the batches of each data by its name. With `whole`, a batch is not taken apart."""
    is_named = isinstance(data, Mapping) and not _is_one_batch(data)
    loaders = cast(Mapping[str, Iterable[object]], data if is_named else {"": data})
    if not loaders:
        raise Error("there is no data")
    return {str(name): _batches(_drawn(loader, seed), model, whole) for name, loader in loaders.items()}


def _is_one_batch(data: object) -> bool:
    parts = list(data.values()) if isinstance(data, Mapping) else data
    return isinstance(parts, (tuple, list)) and bool(parts) and isinstance(parts[-1], (Tensor, np.ndarray))


def _batches(drawn: Iterable[object], model: nn.Module, whole: bool) -> list[Batch]:
    batches = []
    for own in drawn:
        args, kwargs, targets = ((own,), {}, None) if whole else _taken_apart(own, model)
        batches.append(Batch(args, kwargs, targets, examples_in([targets, args, kwargs])))
    batches = [batch for batch in batches if batch.size > 0]
    if not batches:
        raise Error("the data has no examples; an iterator is empty once it has been read")
    return batches


def _taken_apart(batch: object, model: nn.Module) -> tuple[tuple[object, ...], Mapping[str, object], object]:
    """Return the model's positional arguments, its keywords, and the targets."""
    otherwise = "otherwise give forward=lambda model, batch: (outputs, targets)"
    if isinstance(batch, dict):
        keys = [key for key in TARGET_KEYS if key in batch]
        if len(keys) != 1:
            raise Error(f"a batch has the keys {list(batch)}, and needs exactly one of {TARGET_KEYS}; {otherwise}")
        targets = batch[keys[0]]
        inputs = {key: item for key, item in batch.items() if key != keys[0]}
        for keywords in (batch, inputs):
            if _takes(model, keywords):
                return (), keywords, targets
        if len(inputs) == 1 and not _takes(model, {"batch": batch}):
            return tuple(inputs.values()), {}, targets
        return (batch,), {}, targets
    if not isinstance(batch, (tuple, list)) or len(batch) < 2:
        raise Error(f"a batch should be (inputs, targets) or a dict; {otherwise}")
    if len(batch) == 2 and isinstance(batch[0], dict) and _takes(model, batch[0]):
        return (), batch[0], batch[1]
    return tuple(batch[:-1]), {}, batch[-1]


def _takes(model: nn.Module, keywords: Mapping[str, object]) -> bool:
    try:
        inspect.signature(model.forward).bind(**keywords)
    except (TypeError, ValueError):
        return False
    return True
