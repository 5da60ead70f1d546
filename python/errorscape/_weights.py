"""Lends a model other weights, and gives it back exactly as it was."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Union

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ._program import Error

Checkpoint = Union[Mapping[str, object], nn.Module, str, os.PathLike[str]]
Vector = dict[str, Tensor]
# The coefficients of some vectors, for "parameters" and for "buffers".
Mixture = Mapping[str, Sequence[float]]

# What DataParallel and torch.compile put before each name.
WRAPPERS = ("module.", "_orig_mod.")


def unwrapped(model: nn.Module) -> nn.Module:
    if isinstance(model, (nn.DataParallel, nn.parallel.DistributedDataParallel)):
        return unwrapped(model.module)
    uncompiled = getattr(model, "_orig_mod", None)
    return unwrapped(uncompiled) if isinstance(uncompiled, nn.Module) else model


def _bare(name: str) -> str:
    while name.startswith(WRAPPERS):
        name = name.partition(".")[2]
    return name.replace("._orig_mod.", ".")  # a part may be compiled by itself


def _tensors_of(checkpoint: Checkpoint) -> Vector:
    if isinstance(checkpoint, nn.Module):
        checkpoint = checkpoint.state_dict()
    elif isinstance(checkpoint, (str, os.PathLike)):
        checkpoint = torch.load(checkpoint, map_location="cpu", weights_only=True)
    if not isinstance(checkpoint, Mapping):
        raise TypeError(f"expected a state dict, a module or a file's name; found a {type(checkpoint).__name__}")
    for key in ("state_dict", "model_state_dict", "model"):
        inner = checkpoint.get(key)
        if isinstance(inner, Mapping):
            return _tensors_of(inner)
    arrays = {str(name): item for name, item in checkpoint.items() if isinstance(item, (Tensor, np.ndarray))}
    return {name: torch.as_tensor(array).detach() for name, array in arrays.items()}


def _combine(into: Tensor, terms: Sequence[tuple[float, Tensor]]) -> None:
    """Write a linear combination, which is added up in float32 at least."""
    total = into if into.element_size() >= 4 else torch.empty_like(into, dtype=torch.float32)
    if terms and terms[0][0] == 1:
        total.copy_(terms[0][1])
        terms = terms[1:]
    else:
        total.zero_()
    for share, term in terms:
        total.add_(term, alpha=share)
    if total is not into:
        into.copy_(total)


class Weights:
    """A model's tensors that may vary, and numbered vectors of values for them. The first is the model's own.

    A vector lacks the tensors in which it is zero.
    """

    def __init__(self, model: nn.Module) -> None:
        self.model = model
        self._state = {
            name: item for name, item in model.state_dict(keep_vars=True).items() if isinstance(item, Tensor)
        }
        # A tied tensor goes by its first name.
        first_names: dict[int, str] = {}
        for name, tensor in self._state.items():
            first_names.setdefault(id(tensor), name)
        self._first_name = {name: first_names[id(tensor)] for name, tensor in self._state.items()}
        parameters = [tensor for tensor in model.parameters() if id(tensor) in first_names]
        if any(tensor.is_complex() for tensor in parameters):
            raise Error("a model with complex parameters has no real plane; store their two parts as real ones")
        parameters = [tensor for tensor in parameters if tensor.is_floating_point()]
        # A model that is frozen whole has only been readied for inference.
        trainable = [tensor for tensor in parameters if tensor.requires_grad] or parameters
        self.trainable: Vector = {first_names[id(tensor)]: tensor for tensor in trainable}
        self.varying = dict(self.trainable)
        # On a change of mode these may merge their weights, as LoRA does, or drop what they have worked out from them.
        self._modal = [module for module in model.modules() if type(module).train is not nn.Module.train]
        self.vectors: list[Vector] = [{name: self._state[name].detach() for name in first_names.values()}]

    def add_checkpoint(self, checkpoint: Checkpoint) -> int:
        """Return the number of a new vector. Any buffer in which it is unlike the model then varies too."""
        vector = self._matched(_tensors_of(checkpoint), "a checkpoint")
        missing = [name for name, own in self.vectors[0].items() if name not in vector and own.is_floating_point()]
        if missing:
            raise Error(f"a checkpoint lacks {missing[0]!r}; give the model's whole state_dict()")
        for name, tensor in vector.items():
            if not torch.equal(tensor.to(self.vectors[0][name]), self.vectors[0][name]):
                self.varying[name] = self._state[name]
        return self._add(vector)

    def add_direction(self, direction: Mapping[str, object]) -> int:
        vector = self._matched(_tensors_of(direction), "a direction")
        if not any(tensor.any() for tensor in vector.values()):
            raise Error("a direction is all zeros")
        self.varying.update((name, self._state[name]) for name in vector)
        return self._add({name: tensor for name, tensor in vector.items() if tensor.any()})

    def _matched(self, given: Vector, what: str) -> Vector:
        bare = {_bare(name): first for name, first in self._first_name.items()}
        vector: Vector = {}
        for key, tensor in given.items():
            name = self._first_name.get(key) or bare.get(_bare(key))
            if name is None:
                raise Error(f"{what} has {key!r}, which the model has not")
            own = self._state[name]
            if own.is_floating_point():
                if tensor.shape != own.shape:
                    raise Error(f"{key!r} is {list(tensor.shape)} in {what}, and {list(own.shape)} in the model")
                vector.setdefault(name, tensor)
        return vector

    def _add(self, vector: Vector) -> int:
        self.vectors.append(vector)
        return len(self.vectors) - 1

    def names(self) -> list[str]:
        """List the varying tensors, in the order by which the program numbers them."""
        return list(self.varying)

    def zeros(self, name: str) -> Tensor:
        """Return a part of a direction. It is in float32 at least, since a step may be finer than half precision."""
        own = self._state[name]
        return torch.zeros(own.shape, dtype=torch.promote_types(own.dtype, torch.float32), device=own.device)

    def read(self, vector: int, name: str, first: int, count: int) -> NDArray[np.float64]:
        if name not in self.vectors[vector]:
            return np.zeros(count)
        return np.asarray(self.vectors[vector][name].reshape(-1)[first : first + count].cpu().double())

    def write(self, vector: int, name: str, first: int, values: NDArray[np.float64]) -> None:
        self.vectors += [{} for _ in range(len(self.vectors), vector + 1)]
        if name not in self.vectors[vector]:
            self.vectors[vector][name] = self.zeros(name)
        part = self.vectors[vector][name].view(-1)[first : first + len(values)]
        part.copy_(torch.tensor(values, dtype=part.dtype, device="cpu"))  # not every device has float64

    def direction(self, vector: int) -> Vector:
        own = self.vectors[vector]
        return {name: own[name] if name in own else self.zeros(name) for name in {**self.trainable, **own}}

    def each_mixture(self, numbers: Sequence[int], mixtures: Sequence[Mixture]) -> Iterator[None]:
        """Give the borrowed model one linear combination of some vectors after another."""
        vectors = [self.vectors[number] for number in numbers]
        parts = [
            (name, tensor, [(i, v[name].to(tensor.device)) for i, v in enumerate(vectors) if name in v])
            for name, tensor in self.varying.items()
        ]
        held: dict[str, list[float]] = {}
        for mixture in mixtures:
            for module in self._modal:
                module.train()
            for name, tensor, terms in parts:
                shares = mixture["parameters" if isinstance(tensor, nn.Parameter) else "buffers"]
                own = [shares[i] for i, _ in terms]
                if held.get(name) != own:
                    held[name] = own
                    _combine(tensor.detach(), [(share, term) for share, (_, term) in zip(own, terms) if share != 0])
            for module in self._modal:
                module.eval()
            torch.clear_autocast_cache()
            yield

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Put the model in evaluation mode, with copies of all that may be written to. Its own memory is never touched.

        It stays the same module, so that a loss which reads its parameters sees those of each point.
        """
        modules = [(m, m.training, dict(vars(m)), dict(m._buffers)) for m in self.model.modules()]
        merged = [tensor for module in self._modal for tensor in module.parameters()]
        written = {id(tensor): tensor for tensor in [*self.varying.values(), *self.model.buffers(), *merged]}
        tensors = [(tensor, tensor.data, tensor.requires_grad) for tensor in written.values()]
        try:
            for tensor, own, _ in tensors:
                tensor.data = own.clone()
            self.model.eval()
            yield
        finally:
            for tensor, own, required in tensors:
                tensor.data = own
                tensor.requires_grad_(required)
            for module, training, attributes, buffers in modules:
                for name in vars(module).keys() - attributes.keys():
                    del vars(module)[name]
                vars(module).update(attributes)
                module.training = training  # which a scripted module keeps elsewhere
                for name, buffer in buffers.items():
                    module._buffers[name] = buffer
            torch.clear_autocast_cache()
