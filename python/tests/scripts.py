"""scripts.py killed CACHE | live FOLDER | shared FOLDER: what the tests run in processes of their own."""

import itertools
import os
import signal
import sys
import time
import unittest
from pathlib import Path

import torch
from torch.nn.functional import cross_entropy

import errorscape as es
import models
from models import assert_close


def killed(cache):
    """Die with no warning, once some samples are saved."""

    def loss(outputs, targets):
        time.sleep(0.02)
        if cache.exists() and es.load(cache).computed.sum() > 9:
            os.kill(os.getpid(), signal.SIGKILL)
        return cross_entropy(outputs, targets)

    torch.manual_seed(0)
    es.plane(models.classifier(), models.batches([40]), loss, grid=25, cache=cache)


def live(folder):
    """Wait for the file `coarse` after the first few samples, and for `fine` after many."""
    calls = itertools.count()

    def loss(outputs, targets):
        awaited = {12: "coarse", 500: "fine"}.get(next(calls))
        while awaited and not (folder / awaited).exists():
            time.sleep(1.1)  # which is long enough for a save to be due
        return cross_entropy(outputs, targets)

    torch.manual_seed(0)
    es.plane(models.classifier(), models.batches([40]), loss, x=(-5, 5), y=(-5, 5), live=True)


def shared(folder):
    rank, check = int(os.environ["RANK"]), unittest.TestCase()
    side = int(os.environ.get("REFERENCE_SIDE", 5))
    both, calls = [], []

    def loss(outputs, targets):
        calls.append(len(targets))
        return cross_entropy(outputs, targets)

    for name in ("skip", "noskip"):
        model, directions, want = models.reference_cnn(name)
        both.append(es.plane(model, models.digits(), loss, directions=directions, grid=side))
        assert_close(both[-1].loss, want["loss"][:: 48 // (side - 1), :: 48 // (side - 1)])
    check.assertAlmostEqual(sum(calls) / 600 / (2 * side**2), 0.5, delta=0.1)
    es.render(both, folder / "both.png", size=(320, 180))

    torch.manual_seed(0)
    model, data = models.classifier(), models.batches()
    for directions in ("random", "hessian"):
        together = es.plane(model, data, cross_entropy, directions=directions, grid=3)
        alone = es.plane(model, data, cross_entropy, directions=directions, grid=3, distributed=False)
        assert_close(together.loss, alone.loss, rtol=1e-3 if directions == "hessian" else 0)

    with check.assertRaises(ZeroDivisionError):
        es.plane(model, data, lambda *pair: cross_entropy(*pair) * (1 / (1 - rank)))
    with check.assertRaisesRegex(es.Error, "different weights, data or options"):
        es.plane(model, data[rank::2], cross_entropy)
    with check.assertRaisesRegex(es.Error, "the range is empty"):
        es.plane(model, data, cross_entropy, x=(1, 0))
    (folder / f"done-{rank}").touch()


if __name__ == "__main__":
    {"killed": killed, "live": live, "shared": shared}[sys.argv[1]](Path(sys.argv[2]))
