"""Writes optimization.json: torch.optim under torch.optim.lr_scheduler, exact Hessians, and Newton's method."""
import json
from typing import Callable

import torch
from torch.autograd.functional import hessian, jacobian
from torch.nn import functional
from torch.optim import Optimizer, lr_scheduler

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)

Tensor = torch.Tensor
Function = Callable[[Tensor], Tensor]
Record = dict[str, object]

START, STEPS = [-1.5, 2.0], 40
OPTIMIZERS: dict[str, Callable[[list[Tensor]], Optimizer]] = {
    "gd": lambda p: torch.optim.SGD(p, lr=0.05),
    "momentum": lambda p: torch.optim.SGD(p, lr=0.05, momentum=0.9),
    "nesterov": lambda p: torch.optim.SGD(p, lr=0.05, momentum=0.9, nesterov=True),
    "adagrad": lambda p: torch.optim.Adagrad(p, lr=0.05, lr_decay=0.1),
    "rmsprop": lambda p: torch.optim.RMSprop(p, lr=0.05, momentum=0.5),
    "adam": lambda p: torch.optim.Adam(p, lr=0.05),
    "adamw": lambda p: torch.optim.AdamW(p, lr=0.05),
    "newton": lambda p: torch.optim.SGD(p, lr=0.05),
}
SETTINGS = {"adagrad": "lr_decay = 0.1", "rmsprop": "momentum = 0.5"}
SHAPES: dict[str, Callable[[Optimizer, int], lr_scheduler._LRScheduler]] = {
    'schedule = "constant"': lambda o, _: lr_scheduler.ConstantLR(o, factor=1),
    'schedule = "step"\nstep_size = 7': lambda o, _: lr_scheduler.StepLR(o, 7),
    'schedule = "step"\nstep_size = 3\ngamma = 0.8': lambda o, _: lr_scheduler.StepLR(o, 3, 0.8),
    'schedule = "exponential"\ngamma = 0.93': lambda o, _: lr_scheduler.ExponentialLR(o, 0.93),
    'schedule = "cosine"': lambda o, steps: lr_scheduler.CosineAnnealingLR(o, steps),
}
ACTIVATIONS: dict[str, Function] = {
    "sigmoid": torch.sigmoid, "relu": torch.relu, "tanh": torch.tanh, "linear": lambda z: z,
    "leaky-relu": functional.leaky_relu, "gelu": functional.gelu, "softplus": functional.softplus,
    "silu": functional.silu,
}
LOSSES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "sse": lambda o, t: ((o - t) ** 2).sum(),
    "half-sse": lambda o, t: ((o - t) ** 2).sum() / 2,
    "mse": functional.mse_loss,
    "cross-entropy": functional.cross_entropy,
    "binary-cross-entropy": functional.binary_cross_entropy,
}
# Each is both a formula of the program and an expression of Python.
FORMULAS = [
    "-x*y + x/y - y**3", "x**y", "(-x)**3 * y**-2", "2**(x*y)", "torch.sqrt(x*y) + torch.hypot(x*x, x*y)",
    "torch.exp(x*y) + torch.log(x + y*y) + torch.log2(x*y) + torch.log10(x/y) + torch.log1p(x*y)",
    "torch.sinh(x*y) + torch.cosh(x - y) + torch.tanh(x*y) + torch.sigmoid(x*y)",
    "torch.sin(x*y) + torch.cos(x + y*y) + torch.tan(x*y)",
    "torch.asin(x*y) + 3*torch.acos(x - y) + torch.atan(x*y) + torch.atan2(x*x, y - x)",
    "torch.relu(x*y)**2 + torch.abs(x - y)**3 + torch.sign(x)*y*y + torch.floor(3*y)*x*x + torch.ceil(x)*x*y",
    "torch.minimum(x*x*y, y**3) + torch.maximum(x**3, x*y*y)",
]
POINT = [0.6, 1.3]
INPUTS, TARGETS = torch.randn(12, 2), torch.rand(12, 2).softmax(1)
PARAMS = torch.randn(18)
# Of a 2-2-2-2 network. The others are frozen, since no ReLU or softmax layer has an invertible Hessian.
TRAINED = [0, 3, 7, 12]


def newton_direction(f: Function, at: Tensor) -> Tensor:
    direction: Tensor = torch.linalg.solve(hessian(f, at), jacobian(f, at))
    return direction


def tuned(point: Tensor) -> Tensor:
    x, y = point
    return (x - 1) ** 2 + torch.sin(x * y) + y**4 / 4


def scheduled(name: str, shape: str, warmup: int) -> Record:
    point = torch.tensor(START, requires_grad=True)
    optimizer = OPTIMIZERS[name]([point])
    scheduler = SHAPES[shape](optimizer, STEPS - warmup)
    if warmup:
        ramp = lr_scheduler.LinearLR(optimizer, start_factor=1 / (warmup + 1), total_iters=warmup)
        scheduler = lr_scheduler.SequentialLR(optimizer, [ramp, scheduler], milestones=[warmup])
    for _ in range(STEPS):
        point.grad = newton_direction(tuned, point) if name == "newton" else jacobian(tuned, point)
        optimizer.step()
        scheduler.step()
    keys = [f'optimizer = "{name}"', "rate = 0.05", shape, f"warmup = {warmup}", SETTINGS.get(name, "")]
    return {"keys": "\n".join(keys), "end": point.tolist()}


def formula(text: str) -> Record:
    def f(point: Tensor) -> Tensor:
        value: Tensor = eval(text, {"torch": torch, "x": point[0], "y": point[1]})
        return value

    return {"formula": text, "hessian": hessian(f, torch.tensor(POINT)).flatten().tolist()}


def network(activation: str, loss: str) -> Record:
    output = {"cross-entropy": "linear", "binary-cross-entropy": "sigmoid"}.get(loss, activation)

    def f(params: Tensor, rows: slice = slice(None)) -> Tensor:
        a = INPUTS[rows]
        for layer, name in zip(params.split(6), [activation, activation, output]):
            a = ACTIVATIONS[name](a @ layer[:4].view(2, 2).T + layer[4:])
        return LOSSES[loss](a, TARGETS[rows])

    # Newton's method at rate 0.5 with a weight decay of 0.3, on batches of 5 in order.
    trained, places = PARAMS[TRAINED], (torch.tensor(TRAINED),)
    for first in [0, 5, 10, 0]:
        def decayed(free: Tensor, rows: slice = slice(first, first + 5)) -> Tensor:
            return f(PARAMS.index_put(places, free), rows) + 0.15 * (free**2).sum()

        trained = trained - 0.5 * newton_direction(decayed, trained)
    product = hessian(f, PARAMS) @ torch.arange(1.0, 19).sqrt()
    return {"activation": activation, "output": output, "loss": loss, "product": product.tolist(),
            "end": trained.tolist()}


def listed(records: list[Record]) -> str:
    return "[\n" + ",\n".join(map(json.dumps, records)) + "\n]"


PARTS = {
    "torch": json.dumps(torch.__version__),
    "schedules": listed([scheduled(o, shape, n) for o in OPTIMIZERS for shape in SHAPES for n in (0, 6)]),
    "formulas": listed([formula(text) for text in FORMULAS]),
    "patterns": listed([{"input": x.tolist(), "target": t.tolist()} for x, t in zip(INPUTS, TARGETS)]),
    "params": json.dumps(PARAMS.tolist()),
    "networks": listed([network(activation, loss) for activation in ACTIVATIONS for loss in LOSSES]),
}
print("{\n" + ",\n".join(f'"{key}": {text}' for key, text in PARTS.items()) + "\n}")
