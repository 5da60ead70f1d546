"""Writes layouts/: one 4-5-5-4 perceptron in many files, and its parameters. Run it in this folder.

Its numbers are eighths, which every float type holds exactly, and its layers would also fit in other orders.
"""

import argparse
import collections
import copy
import json
import random
import zipfile
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

State = dict[str, Tensor]
Pair = collections.namedtuple("Pair", "model epoch")
FOLDER = Path("layouts")


def network(*sizes: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, units in zip(sizes, sizes[1:]):
        layers += [nn.Linear(inputs, units), nn.ReLU()]
    module = nn.Sequential(*layers[:-1])
    for parameter in module.parameters():
        parameter.data = torch.randint(-60, 60, parameter.shape) / 8
    return module


def prefixed(prefix: str, state: State) -> State:
    return {prefix + name: tensor for name, tensor in state.items()}


def save(name: str, checkpoint: object, legacy: bool = False, protocol: int = 2) -> None:
    torch.save(checkpoint, FOLDER / name, _use_new_zipfile_serialization=not legacy, pickle_protocol=protocol)


def savez(name: str, weight: str, bias: str, weights: list[np.ndarray], biases: list[np.ndarray]) -> None:
    """In the names, {i} counts from 0 and {n} from 1, and {k} is as Keras counts: nothing, _1, _2."""
    arrays = {}
    for i, (matrix, vector) in enumerate(zip(weights, biases)):
        numbers = {"i": i, "n": i + 1, "k": f"_{i}" if i else ""}
        arrays |= {weight.format(**numbers): matrix, bias.format(**numbers): vector}
    np.savez(FOLDER / name, **arrays)


def adam_of(module: nn.Module) -> torch.optim.Adam:
    trained = copy.deepcopy(module)
    adam = torch.optim.Adam(trained.parameters())
    trained(torch.ones(1, 4)).sum().backward()
    adam.step()
    return adam


def views(state: State) -> State:
    """All share one storage, and each matrix is every other column of a transposed one."""
    storage = torch.zeros(500)
    viewed, start = {}, 3
    for name, tensor in state.items():
        part = storage[start : start + 2 * tensor.numel() : 2]
        viewed[name] = part.view(tensor.shape[::-1]).t().copy_(tensor)
        start += 2 * tensor.numel()
    return viewed


def on_cuda(name: str, state: State) -> None:
    """Tag the storages as a GPU's, and compress the archive, which needs no GPU."""
    save(name, state)
    with zipfile.ZipFile(FOLDER / name) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(FOLDER / name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, data in members.items():
            archive.writestr(member, data.replace(b"X\x03\0\0\0cpu", b"X\x06\0\0\0cuda:1"))


def checkpoints(module: nn.Module) -> None:
    state = module.state_dict()
    training = {
        "epoch": np.int64(3),
        "net": state,
        "optimizer": adam_of(module).state_dict(),
        "args": argparse.Namespace(lr=0.1, out=Path("runs"), notes="long " * 100, device=torch.device("cpu")),
        "history": collections.defaultdict(list, loss=[torch.tensor(0.5), np.float32(0.25)]),
        "rng": (torch.zeros(16, dtype=torch.uint8), np.random.default_rng(0), random.Random(0).getstate()[1][:9]),
        "seen": {b"bytes", 0, 2**70},
        "confusion": np.eye(3),
    }
    training["history"]["itself"] = training["history"]
    save("plain.pt", state)
    save("training.pt", training | {"criterion": nn.CrossEntropyLoss()})
    save("legacy.pth.tar", training, legacy=True)
    save("protocol4.pt", training, protocol=4)
    save("legacy4.pt", state, legacy=True, protocol=4)
    save("lightning.ckpt", {"state_dict": prefixed("model.", state), "optimizer_states": [training["optimizer"]]})
    save("tuple.pt", (state, training["optimizer"], 3))
    save("named_tuple.pt", Pair(state, 3))
    save("attribute.pt", argparse.Namespace(best={"weights": state}))
    save("whole_optimizer.pt", {"model": state, "optimizer": adam_of(module)})
    save("wrapped.pt", prefixed("module._orig_mod.", state))
    save("averaged.pt", torch.optim.swa_utils.AveragedModel(module).state_dict())
    save("parameters.pt", dict(module.named_parameters()))
    save("list.pt", list(module.parameters()))
    save("per_layer.pt", {"layers": [layer.state_dict() for layer in module[::2]]})
    save("pairs.pt", [(layer.weight.t(), layer.bias) for layer in module[::2]])
    save("two_lists.pt", {"weights": [m.weight for m in module[::2]], "biases": [m.bias for m in module[::2]]})
    save("half.pt", copy.deepcopy(module).half().state_dict())
    save("bfloat16.pt", copy.deepcopy(module).bfloat16().state_dict(), legacy=True)
    save("views.pt", views(state))
    save("copies.pt", {"best": state, "last": copy.deepcopy(state), "shadow": list(module.parameters())})
    on_cuda("cuda.pt", state)
    doubled = {name: 2 * tensor for name, tensor in state.items()}
    save("directions.pt", {"x": state, "y": doubled})
    save("directions_pair.pt", (state, doubled))

    save("ema.pt", {"model": state, "ema": doubled})
    save("shadow.pt", {"model": state, "ema": {"shadow_params": list(doubled.values())}})
    save("gan.ckpt", prefixed("generator.", state) | prefixed("discriminator.", network(4, 1).state_dict()))
    save("whole_inside.pt", {"model": module, "optimizer": training["optimizer"]})
    save("optimizer.pt", training["optimizer"])
    save("loose_biases.pt", {"layers": [m.weight for m in module[::2]], "offsets": [m.bias for m in module[::2]]})
    save("sparse.pt", state | {"2.weight": state["2.weight"].to_sparse()})
    save("numpy_bias.pt", state | {"2.bias": state["2.bias"].numpy()})
    save("convolution.pt", {"model": nn.Conv2d(1, 2, 3).state_dict()})
    layers = {"fc1": module[0], "norm": nn.LayerNorm(5), "fc2": module[4]}
    save("per_layer_norm.pt", {name: layer.state_dict() for name, layer in layers.items()})
    save("recurrent.pt", nn.RNN(4, 4).state_dict())


def arrays(module: nn.Module) -> None:
    rows = [layer.weight.detach().numpy() for layer in module[::2]]
    columns = [matrix.T for matrix in rows]
    biases = [layer.bias.detach().numpy() for layer in module[::2]]
    savez("keras.npz", "dense{k}/kernel:0", "dense{k}/bias:0", columns, biases)
    savez("keras3.npz", "layers/dense{k}/vars/0", "layers/dense{k}/vars/1", columns, biases)
    savez("keras_advised.npz", "{i}/dense{k}/kernel:0", "{i}/dense{k}/bias:0", columns, biases)
    savez("flax.npz", "params/Dense_{i}/kernel", "params/Dense_{i}/bias", columns, biases)
    savez("haiku.npz", "linear{k}/w", "linear{k}/b", columns, biases)
    savez("sklearn.npz", "coefs_{i}", "intercepts_{i}", columns, biases)
    savez("row_biases.npz", "W{n}", "b{n}", columns, [bias[None] for bias in biases])
    savez("column_biases.npz", "w_{n}", "b_{n}", rows, [bias[:, None] for bias in biases])
    savez("untransposed.npz", "fc{n}.weight", "fc{n}.bias", columns, biases)
    np.savez(FOLDER / "get_weights.npz", *[array for pair in zip(columns, biases) for array in pair])
    np.savez(FOLDER / "biases_last.npz", *columns, *biases)
    np.savez(FOLDER / "leaves.npz", *[array for pair in zip(biases, columns) for array in pair])
    keras = np.load(FOLDER / "keras.npz").items()
    np.savez(FOLDER / "directions.npz", **{a + name: k * t for k, a in ((1, "x."), (2, "y.")) for name, t in keras})


torch.manual_seed(0)
FOLDER.mkdir(exist_ok=True)
perceptron = network(4, 5, 5, 4)
checkpoints(perceptron)
arrays(perceptron)
(FOLDER / "parameters.json").write_text(json.dumps(nn.utils.parameters_to_vector(perceptron.parameters()).tolist()))
