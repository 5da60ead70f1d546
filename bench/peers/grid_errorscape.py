"""grid_errorscape.py PROGRAM MODEL SIDE [TOLERANCE]: the same plane as grid_loop.py. Prints the seconds of the call."""

import os
import sys
import time

import torch

import errorscape as es
import torch_models

os.environ["PATH"] = os.path.dirname(sys.argv[1]) + os.pathsep + os.environ["PATH"]
model, batches = torch_models.load(sys.argv[2])
tolerance = float(sys.argv[4]) if len(sys.argv) > 4 else None
start = time.perf_counter()
es.plane(model, batches, torch.nn.functional.cross_entropy, grid=int(sys.argv[3]), tolerance=tolerance)
print(f"{time.perf_counter() - start:.3f}")
