"""Writes penalties.json: every optimizer on losses with L1 and L2 penalties, each run as the text of a scene."""
import json
from pathlib import Path
from typing import Callable

import torch
from torch.autograd.functional import hessian, jacobian
from torch.optim import Optimizer

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)

Tensor = torch.Tensor
Loss = Callable[[Tensor, slice], Tensor]

STEPS, RATE, BATCH = 30, 0.05, 4
# Newton's longer runs are chaotic: one rounding at the start grows past 1e-9 in PyTorch itself.
NEWTON_STEPS = 5
OPTIMIZERS: dict[str, Callable[[list[Tensor]], Optimizer]] = {
    "gd": lambda p: torch.optim.SGD(p, lr=RATE),
    "momentum": lambda p: torch.optim.SGD(p, lr=RATE, momentum=0.9),
    "nesterov": lambda p: torch.optim.SGD(p, lr=RATE, momentum=0.9, nesterov=True),
    "adagrad": lambda p: torch.optim.Adagrad(p, lr=RATE),
    "rmsprop": lambda p: torch.optim.RMSprop(p, lr=RATE),
    "adam": lambda p: torch.optim.Adam(p, lr=RATE),
    "adamw": lambda p: torch.optim.AdamW(p, lr=RATE),
    "newton": lambda p: torch.optim.SGD(p, lr=RATE),
}
PENALTIES = [(0.3, 0.0), (0.0, 0.7), (0.05, 0.9)]

INPUTS, TARGETS, PARAMS = torch.randn(10, 2), torch.randn(10, 1), torch.randn(9) / 2
PARAMS[1] = 0  # where the slope of |w| counts as 0
WEIGHTS = [0, 1, 2, 3, 6, 7]
NETWORK = f"""[network]
loss = "mse"
[[network.layer]]
weights = {PARAMS[:4].view(2, 2).tolist()}
biases = {PARAMS[4:6].tolist()}
activation = "tanh"
[[network.layer]]
weights = {[PARAMS[6:8].tolist()]}
biases = {PARAMS[8:].tolist()}
activation = "linear"
""" + "".join(f"[[network.pattern]]\ninput = {x.tolist()}\ntarget = {t.tolist()}\n" for x, t in zip(INPUTS, TARGETS))
SURFACES = {
    "formula": '[surface]\nformula = "(x - 1)^2 + sin(x y) + y^4 / 4 + y"\n',
    "network": NETWORK + '[surface]\nx.parameter = "W1[1,1]"\ny.parameter = "b2[1]"\n',
    "model": '[model]\ndata = "iris/data.csv"\nweights = ["iris/model.safetensors"]\nactivation = "tanh"\n'
    '[surface]\nx.parameter = "W1[1,1]"\ny.parameter = "W1[1,2]"\n',
}
IRIS = Path(__file__).parent / "iris"
ROWS = [row.split(",") for row in (IRIS / "data.csv").read_text().split()[1:]]
FEATURES = torch.tensor([list(map(float, row[:4])) for row in ROWS])
CLASSES = torch.tensor([["setosa", "versicolor", "virginica"].index(row[4]) for row in ROWS])


def formula(point: Tensor, _: slice) -> Tensor:
    x, y = point
    return (x - 1) ** 2 + torch.sin(x * y) + y**4 / 4 + y


def network(params: Tensor, rows: slice) -> Tensor:
    hidden = torch.tanh(INPUTS[rows] @ params[:4].view(2, 2).T + params[4:6])
    return torch.nn.functional.mse_loss(hidden @ params[6:8].view(2, 1) + params[8:], TARGETS[rows])


def model(params: Tensor, _: slice) -> Tensor:
    hidden = torch.tanh(FEATURES @ params[:32].view(8, 4).T + params[32:40])
    return torch.nn.functional.cross_entropy(hidden @ params[40:64].view(3, 8).T + params[64:], CLASSES)


def model_parameters() -> Tensor:
    """Reads each layer's weights, and then its biases."""
    file = (IRIS / "model.safetensors").read_bytes()
    end = 8 + int.from_bytes(file[:8], "little")
    header, data = json.loads(file[8:end]), bytearray(file[end:])
    entries = [header[name] for name in ["0.weight", "0.bias", "2.weight", "2.bias"]]
    types = {"F32": torch.float32, "F64": torch.float64}
    tensors = [torch.frombuffer(data[slice(*e["data_offsets"])], dtype=types[e["dtype"]]) for e in entries]
    return torch.cat(tensors).double()


# Each surface's loss, its start, and the parameters in the penalty.
PROBLEMS: dict[str, tuple[Loss, Tensor, list[int]]] = {
    "formula": (formula, torch.tensor([-1.5, 0.0]), [0, 1]),
    "network": (network, PARAMS, WEIGHTS),
    "model": (model, model_parameters(), [*range(32), *range(40, 64)]),
}


def run(surface: str, name: str, l1: float, l2: float, batched: bool = False) -> dict[str, object]:
    bare, start, covered = PROBLEMS[surface]
    params = start.clone().requires_grad_()
    optimizer = OPTIMIZERS[name]([params])

    def penalised(at: Tensor, rows: slice = slice(None)) -> Tensor:
        return bare(at, rows) + l1 * at[covered].abs().sum() + l2 * (at[covered] ** 2).sum()

    steps = NEWTON_STEPS if name == "newton" else STEPS
    for step in range(steps):
        first = step % 3 * BATCH

        def batch(at: Tensor, rows: slice = slice(first, first + BATCH) if batched else slice(None)) -> Tensor:
            return penalised(at, rows)

        gradient = jacobian(batch, params)
        params.grad = torch.linalg.solve(hessian(batch, params), gradient) if name == "newton" else gradient
        optimizer.step()
    keys = f'[penalty]\nl1 = {l1}\nl2 = {l2}\n[training]\nsteps = {steps}\n[[path]]\noptimizer = "{name}"\n'
    keys += f"rate = {RATE}\n"
    keys += f"batch = {BATCH}\nshuffle = false\n" if batched else ""
    keys += f"start = {start[:2].tolist()}\n" if surface != "network" else ""
    return {"surface": surface, "keys": keys, "end": params.tolist(), "loss": penalised(params).item()}


RUNS = [
    run(surface, name, l1, l2, batched)
    for surface, batched in [("formula", False), ("network", False), ("network", True)]
    for name in OPTIMIZERS
    for l1, l2 in PENALTIES
    if (surface, name, l2) != ("network", "newton", 0)  # whose Hessian is all but singular
]
RUNS += [run("model", name, 0.002, 0.01) for name in ["gd", "momentum", "adamw"]]
print(f'{{\n"torch": "{torch.__version__}",\n"surfaces": {json.dumps(SURFACES)},')
print('"runs": [\n' + ",\n".join(map(json.dumps, RUNS)) + "\n]\n}")
