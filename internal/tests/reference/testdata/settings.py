"""Writes settings.json: torch.optim with hyperparameters that are not its defaults, on a formula."""
import json
from typing import Callable

import torch

START = [-1.5, 2.0]
Settings = dict[str, float]


def sgd(nesterov: bool) -> Callable[..., torch.optim.Optimizer]:
    return lambda params, **settings: torch.optim.SGD(params, nesterov=nesterov, **settings)


def adam(kind: type[torch.optim.Adam]) -> Callable[..., torch.optim.Optimizer]:
    return lambda params, beta1, beta2, **settings: kind(params, betas=(beta1, beta2), **settings)


def adagrad(params: list[torch.Tensor], initial_accumulator: float, **settings: float) -> torch.optim.Optimizer:
    return torch.optim.Adagrad(params, initial_accumulator_value=initial_accumulator, **settings)


def run(name: str, make: Callable[..., torch.optim.Optimizer], settings: Settings) -> dict[str, object]:
    point = torch.tensor(START, dtype=torch.float64, requires_grad=True)
    optimizer, rows = make([point], **settings), []
    for step in range(101):
        x, y = point
        loss = (x - 1) ** 2 + torch.sin(x * y) + y**4 / 4
        if step in (0, 1, 2, 10, 100):
            rows.append([step, x.item(), y.item(), loss.item()])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return {"optimizer": name, "start": START, "settings": settings, "step_w1_w2_tss": rows}


RUNS = [
    run("gd", sgd(False), dict(lr=0.02, weight_decay=0.3)),
    run("momentum", sgd(False), dict(lr=0.02, momentum=0.7, dampening=0.4, weight_decay=0.1)),
    run("momentum", sgd(False), dict(lr=0.02, momentum=0, dampening=0.4)),
    run("nesterov", sgd(True), dict(lr=0.01, momentum=0.8, weight_decay=0.2)),
    run("adagrad", adagrad, dict(lr=0.3, lr_decay=0.05, initial_accumulator=2, eps=0.01, weight_decay=0.1)),
    run("rmsprop", torch.optim.RMSprop, dict(lr=0.01, alpha=0.9, momentum=0.6, eps=0.001, weight_decay=0.1)),
    run("adam", adam(torch.optim.Adam), dict(lr=0.05, beta1=0.7, beta2=0.9, eps=0.01, weight_decay=0.2)),
    run("adamw", adam(torch.optim.AdamW), dict(lr=0.05, beta1=0.8, beta2=0.95, eps=0.001, weight_decay=0.2)),
]
print("[\n" + ",\n".join(map(json.dumps, RUNS)) + "\n]")
