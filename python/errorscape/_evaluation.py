"""Runs a model over its data, for its metrics or for a product with its Hessian."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn.modules.batchnorm import _BatchNorm

from ._data import Batch, examples_in, generators_of, mapped, seeded, tensors_in
from ._program import Error

# A function of a batch's outputs and targets, which returns their mean.
Measure = Callable[..., object]


class Forward(Protocol):
    def __call__(self, model: nn.Module, batch: object, /) -> tuple[object, object]: ...


# Small batches are run together on a CPU, while no layer's output has more bytes than this. Larger ones would leave
# the processor's cache, and be slower.
JOINED_BYTES = 1 << 19


class Evaluator:
    """Measures a model at whatever weights it has."""

    def __init__(
        self,
        model: nn.Module,
        data: Mapping[str, list[Batch]],
        measures: Mapping[str, Measure],
        forward: Forward | None,
        refresh: bool,
        seed: int,
    ) -> None:
        # Once a block this large has been freed, glibc keeps a pass's memory for the next, and spares its page faults.
        torch.empty(30 << 20, dtype=torch.uint8, device="cpu")
        self._model, self._measures, self._forward = model, measures, forward
        # A model may draw noise even in evaluation mode, as a variational autoencoder does.
        self.same_noise = partial(seeded, seed, generators_of(model))
        self._device = next(model.parameters()).device
        self._norms = [m for m in model.modules() if refresh and isinstance(m, _BatchNorm) and m.track_running_stats]
        if refresh and not self._norms:
            raise Error('batch_norm="refresh" is for a model that has batch-norm statistics')
        if any(isinstance(norm, nn.SyncBatchNorm) for norm in self._norms):
            raise Error('batch_norm="refresh" would mix the points of several processes in a SyncBatchNorm')
        if forward is not None:
            data = {name: [self._sized(batch) for batch in batches] for name, batches in data.items()}
        self._batches = next(iter(data.values()))
        self._groups = {name: self._grouped(batches) for name, batches in data.items()}
        self._classifies = {name: self._has_classes(batches[0]) for name, batches in data.items()}

    def metrics(self) -> list[dict[str, object]]:
        """Describe what `evaluate` returns."""
        described: list[dict[str, object]] = []
        for data, classifies in self._classifies.items():
            described += [{"name": f"{data} {name}".strip()} for name in self._measures]
            described += [{"name": f"{data} accuracy".strip(), "rate": True}] if classifies else []
        return described

    @torch.no_grad()
    def evaluate(self) -> list[float]:
        self._refresh()
        values = []
        for data, groups in self._groups.items():
            means, sizes, hits = [], [], []
            for group in groups:
                for batch, (outputs, targets) in zip(group, self._run_together(group)):
                    means.append([_mean(measure(outputs, targets), name) for name, measure in self._measures.items()])
                    sizes.append(batch.size)
                    hits += [_hits(outputs, targets)] if self._classifies[data] else []
            for column in zip(*means):
                values.append(sum(mean.item() * size for mean, size in zip(column, sizes)) / sum(sizes))
            if hits:
                right, counted = torch.stack(hits).cpu().double().sum(0).tolist()
                values.append(right / max(counted, 1))
        return values

    def multiply(self, parameters: Sequence[Tensor], vector: Sequence[Tensor], share: slice) -> list[Tensor]:
        """Return what a share of the first data's batches add to the Hessian's product with a vector."""
        self._refresh()
        torch.clear_autocast_cache()  # whose weights from that pass have no gradients
        product = [torch.zeros_like(part) for part in vector]
        examples = sum(batch.size for batch in self._batches)
        for parameter in parameters:
            parameter.requires_grad_(True)
        for batch in self._batches[share]:
            with torch.enable_grad(), _twice_differentiable(self._model):
                loss = _mean(self._measures["loss"](*self._run(batch)), "loss")
                if not loss.requires_grad:
                    raise Error("the sharpest directions need a loss that has gradients, outside inference_mode")
                gradient = torch.autograd.grad(loss, parameters, create_graph=True, allow_unused=True)
                pairs = [(g, v.to(g.dtype)) for g, v in zip(gradient, vector) if g is not None and g.requires_grad]
                if not pairs:
                    continue
                parts = torch.autograd.grad([g for g, _ in pairs], parameters, [v for _, v in pairs], allow_unused=True)
            for total, part in zip(product, parts):
                if part is not None:
                    total.add_(part, alpha=batch.size / examples)
        return product

    def _run(self, batch: Batch) -> tuple[object, object]:
        # The model gets copies, since it may work in place.
        moved = mapped([batch.args, batch.kwargs, batch.targets], lambda tensor: tensor.to(self._device, copy=True))
        assert isinstance(moved, list)
        args, kwargs, targets = moved
        if self._forward is None:
            return self._model(*args, **kwargs), targets
        pair = self._forward(self._model, *args)
        if not isinstance(pair, (tuple, list)) or len(pair) != 2:
            raise Error(f"forward should return (outputs, targets), and has returned a {type(pair).__name__}")
        return pair

    @torch.no_grad()
    def _sized(self, batch: Batch) -> Batch:
        """Count the examples by their targets, which only `forward` can find."""
        outputs, targets = self._run(batch)
        return replace(batch, size=examples_in([targets, batch.args, outputs]))

    def _run_together(self, group: Sequence[Batch]) -> list[tuple[object, object]]:
        """Return the outputs and the targets of each batch, so that the loss sees the batches as they were given."""
        if len(group) == 1:
            return [self._run(group[0])]
        inputs = [torch.cat(parts) for parts in zip(*(tensors_in(batch.args) for batch in group))]
        outputs = self._model(*inputs).split([batch.size for batch in group])
        return [(own, mapped(batch.targets, torch.clone)) for own, batch in zip(outputs, group)]

    @torch.no_grad()
    def _grouped(self, batches: list[Batch]) -> list[list[Batch]]:
        """Group the batches that can be run as one, if a trial shows that each example's outputs stay the same."""
        apart = [[batch] for batch in batches]
        shapes = {_shape_of_an_example(batch) for batch in batches}
        if self._device.type != "cpu" or self._forward or len(batches) < 2 or len(shapes) > 1 or None in shapes:
            return apart
        with _largest_output(self._model) as largest:
            outputs = [self._run(batch)[0] for batch in batches[:2]]
        alone = [own for own in outputs if isinstance(own, Tensor) and own.is_floating_point()]
        count = JOINED_BYTES // max(largest)
        if count < 2 or [own.shape[:1] for own in alone] != [(batch.size,) for batch in batches[:2]]:
            return apart
        groups = [batches[first : first + count] for first in range(0, len(batches), count)]
        try:
            together = tensors_in([own for own, _ in self._run_together(groups[0])[:2]])
            error = (torch.cat(together) - torch.cat(alone)).abs().max()
        except Exception:  # such as from a model that takes only one size of batch
            return apart
        return groups if error <= 1e-5 * torch.cat(alone).abs().max() else apart

    @torch.no_grad()
    def _has_classes(self, batch: Batch) -> bool:
        return "accuracy" not in self._measures and _are_classes(*self._run(batch))

    @torch.no_grad()
    def _refresh(self) -> None:
        """Work out batch-norm statistics from the first data, as torch.optim.swa_utils.update_bn does."""
        momenta = [norm.momentum for norm in self._norms]
        try:
            for norm in self._norms:
                norm.reset_running_stats()
                norm.momentum, norm.training = None, True
            for batch in self._batches if self._norms else []:
                self._run(batch)
        finally:
            for norm, momentum in zip(self._norms, momenta):
                norm.momentum, norm.training = momentum, False


def _mean(value: object, name: str) -> Tensor:
    mean = value if isinstance(value, Tensor) else torch.tensor(value, dtype=torch.float64, device="cpu")
    if mean.numel() != 1:
        raise Error(f"the {name} should return a batch's mean, and has returned the shape {list(mean.shape)}")
    return mean.reshape(())


def _logits(outputs: object) -> object:
    return outputs.get("logits") if isinstance(outputs, Mapping) else getattr(outputs, "logits", outputs)


def _are_classes(outputs: object, targets: object) -> bool:
    """Tell whether the outputs have a score for each class, and the targets one class for each example."""
    logits = _logits(outputs)
    if not isinstance(logits, Tensor) or not isinstance(targets, Tensor) or targets.is_floating_point():
        return False
    # A sequence's targets are left alone, since its loss may shift them.
    return bool(logits.dim() == 2 and logits.shape[1] > 1 and targets.shape == logits.shape[:1])


def _hits(outputs: object, targets: object) -> Tensor:
    """Count the examples that are put in the right class, and those that have a class. A NaN spoils the count."""
    logits = _logits(outputs)
    assert isinstance(logits, Tensor) and isinstance(targets, Tensor)
    best = logits.max(1)
    right = (best.indices == targets).float().masked_fill(best.values.isnan(), torch.nan)
    return torch.stack([right.sum(), (targets >= 0).float().sum()])


def _shape_of_an_example(batch: Batch) -> tuple[object, ...] | None:
    tensors = [arg for arg in batch.args if isinstance(arg, Tensor) and arg.shape[:1] == (batch.size,)]
    if batch.kwargs or len(tensors) < len(batch.args):
        return None
    return tuple((tensor.dtype, tensor.shape[1:]) for tensor in tensors)


@contextmanager
def _largest_output(model: nn.Module) -> Iterator[list[int]]:
    """List the bytes that each layer puts out. A scripted model takes no hooks, and counts as large."""
    sizes = [1]

    def note(_module: nn.Module, _inputs: object, outputs: object) -> None:
        sizes.extend(tensor.numel() * tensor.element_size() for tensor in tensors_in(outputs))

    with ExitStack() as hooks:
        for module in model.modules():
            if isinstance(module, torch.jit.ScriptModule):
                sizes.append(JOINED_BYTES)
            else:
                hooks.enter_context(module.register_forward_hook(note))
        yield sizes


@contextmanager
def _twice_differentiable(model: nn.Module) -> Iterator[None]:
    """Turn off the fused kernels of attention and of recurrent layers, which have no second derivatives."""
    with ExitStack() as stack:
        if hasattr(nn, "attention"):
            stack.enter_context(nn.attention.sdpa_kernel(nn.attention.SDPBackend.MATH))
        if any(isinstance(module, nn.RNNBase) for module in model.modules()):
            stack.enter_context(torch.backends.cudnn.flags(enabled=False))
            stack.enter_context(torch.backends.mkldnn.flags(enabled=False))
        yield
