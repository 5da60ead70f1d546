"""The models whose landscapes are timed from Python. Each comes with batches of 128, and takes the cross-entropy."""

import torch
from torch import Tensor, nn


class Transformer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(100, 32)
        self.layers = nn.TransformerEncoder(nn.TransformerEncoderLayer(32, 4, 64, batch_first=True), 2)
        self.output = nn.Linear(32, 10)

    def forward(self, tokens: Tensor) -> Tensor:
        return self.output(self.layers(self.embedding(tokens)).mean(1))


def load(name: str) -> tuple[nn.Module, list[tuple[Tensor, Tensor]]]:
    torch.manual_seed(0)
    if name in ("skip", "noskip"):
        from cnn.example import loader, plain, resnet

        return resnet if name == "skip" else plain, list(loader)
    if name == "transformer":
        model, inputs = Transformer(), torch.randint(100, (512, 12))
    else:  # 25 million parameters
        layers = [nn.Linear(1024, 4096), nn.ReLU(), nn.Linear(4096, 4096), nn.ReLU(), nn.Linear(4096, 1024), nn.ReLU()]
        model, inputs = nn.Sequential(*layers, nn.Linear(1024, 10)), torch.randn(256, 1024)
    return model, [(batch, torch.randint(10, (len(batch),))) for batch in inputs.split(128)]
