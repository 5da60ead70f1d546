"""Shares work among the processes that torchrun has started."""

from __future__ import annotations

import atexit
import os
import pickle
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar, cast

import torch.distributed as dist
from torch import Tensor

from ._program import Error

T = TypeVar("T")

# The others wait while the first process draws, or works out directions.
PATIENCE = timedelta(days=1)


def _initialised() -> bool:
    return bool(dist.is_available() and dist.is_initialized())


def is_first() -> bool:
    """Tell whether this is the one process that writes files."""
    return int(dist.get_rank() if _initialised() else os.environ.get("RANK", 0)) == 0


def _shut_down() -> None:
    if _initialised():
        dist.destroy_process_group()


class Processes:
    """All that run the script, or this one alone. Each must call the same methods in the same order."""

    def __init__(self, distributed: bool) -> None:
        self.rank, self.count = 0, 1
        if distributed and not _initialised() and int(os.environ.get("WORLD_SIZE", 1)) > 1:
            dist.init_process_group("gloo", timeout=PATIENCE)
            atexit.register(_shut_down)
        if distributed and _initialised():
            self.rank, self.count = dist.get_rank(), dist.get_world_size()
        # The script's own group may be for graphics cards alone.
        self._group = dist.new_group(backend="gloo", timeout=PATIENCE) if self.count > 1 else None

    def close(self) -> None:
        if self._group is not None:
            dist.destroy_process_group(self._group)

    def each(self, work: Callable[[], T]) -> list[T]:
        """Return every process's result. If one raises an exception, all do, so that none waits for ever."""
        if self.count == 1:
            return [work()]
        try:
            own = work()
        except Exception as error:
            self._gather(_portable(error))
            raise
        results = self._gather(own)
        for result in results:
            if isinstance(result, Exception):
                raise result
        return cast(list[T], results)

    def first(self, work: Callable[[], T]) -> T:
        """Have the first process alone do some work, and give its result to all."""
        return cast(T, self.each(lambda: work() if self.rank == 0 else None)[0])

    def add_up(self, tensor: Tensor) -> Tensor:
        if self.count == 1:
            return tensor
        total = tensor.cpu().contiguous()
        dist.all_reduce(total, group=self._group)
        return total.to(tensor.device)

    def _gather(self, own: object) -> list[object]:
        results: list[object] = [None] * self.count
        dist.all_gather_object(results, own, group=self._group)
        return results


def _portable(error: Exception) -> Exception:
    try:
        return cast(Exception, pickle.loads(pickle.dumps(error)))
    except Exception:
        return Error(f"another process raised {error!r}")
