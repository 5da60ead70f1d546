"""What must hold whatever the model, the loader and the loss do."""

import copy
import os
import random
import signal
import types
import warnings

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, mse_loss
from torch.utils.data import DataLoader, Dataset

import errorscape as es
import models
from models import assert_close, mean_loss


class Augmented(Dataset):
    def __len__(self):
        return 37

    def __getitem__(self, index):
        return torch.randn(4) + random.random() + np.random.rand(), index % 3


class Counting(nn.Module):
    """Rebinds a buffer, and changes its input, at each call."""

    def __init__(self):
        super().__init__()
        self.register_buffer("calls", torch.zeros(()))

    def forward(self, x):
        self.calls = self.calls + 1
        return x.mul_(2)


class Centred(nn.Module):
    def forward(self, x):
        return x - x.mean(0)


class Remembering(nn.Linear):
    """Keeps what it has worked out from its weights until it is trained again, as LeViT does."""

    kept = None

    def train(self, mode=True):
        self.kept = None if mode else self.kept
        return super().train(mode)

    def forward(self, x):
        if self.kept is None:
            self.kept = self.weight.tanh()
        return x @ self.kept.T


class Merging(nn.Linear):
    """Adds an update to its frozen weights while it is in evaluation mode, as loralib does."""

    def __init__(self):
        super().__init__(4, 3)
        self.weight.requires_grad_(False)
        self.update = nn.Parameter(torch.randn(3, 4))

    def train(self, mode=True):
        if mode != self.training:
            self.weight.data += -self.update.data if mode else self.update.data
        return super().train(mode)


class Noisy(nn.Linear):
    def forward(self, x):
        return super().forward(x + torch.randn_like(x))


class OfABatch(nn.Linear):
    def forward(self, batch):
        return super().forward(batch["pixels"])


class WithItsLoss(nn.Linear):
    """Is called as the models of Hugging Face are."""

    def forward(self, pixels, labels=None):
        logits = super().forward(pixels)
        return {"logits": logits, "loss": cross_entropy(logits, labels)}


def snapshot(model):
    tensors = model.state_dict(keep_vars=True).items()
    gradients = [None if tensor.grad is None else tensor.grad.tolist() for tensor in model.parameters()]
    return (
        [(name, id(tensor), tensor.data_ptr(), tensor.requires_grad, tensor.tolist()) for name, tensor in tensors],
        [(module.training, getattr(module, "momentum", 0), len(module._forward_hooks)) for module in model.modules()],
        gradients,
        (torch.get_rng_state().tolist(), random.getstate(), np.random.get_state()[1].tolist()),
        torch.get_num_threads(),
    )


def failing_after(calls, fail):
    left = iter(range(calls))

    def loss(outputs, targets):
        if next(left, None) is None:
            fail()
        return cross_entropy(outputs, targets)

    return loss


def interrupt():
    os.kill(os.getpid(), signal.SIGINT)


class Safety(models.Case):
    def test_the_model_is_left_as_it_was(self):
        model, data = nn.Sequential(Counting(), models.classifier()), models.batches()
        states = models.trained(model, copy.deepcopy(data))
        model[1][3].eval()
        model[1][0].bias.requires_grad_(False)
        before = snapshot(model)
        for options in [{}, {"directions": "hessian"}, {"batch_norm": "refresh"}, {"models": states[:3]}]:
            es.plane(model, data, cross_entropy, grid=3, **options)
            self.assertEqual(snapshot(model), before)
            for error, fail in [(ZeroDivisionError, lambda: 1 / 0), (KeyboardInterrupt, interrupt)]:
                with self.assertRaises(error):
                    es.plane(model, data, failing_after(20, fail), grid=5, **options)
                self.assertEqual(snapshot(model), before)

    def test_what_a_module_works_out_from_its_weights_follows_them_and_is_put_back(self):
        inputs, targets = data = models.batches([9])[0]
        for model, weights in [
            (Remembering(4, 3, bias=False), lambda m: m.weight.tanh()),
            (Merging(), lambda m: m.weight + m.update),
        ]:
            before = snapshot(model), set(vars(model))
            got = es.plane(model, data, cross_entropy, grid=3)
            self.assertEqual((snapshot(model), set(vars(model))), before)
            bare = nn.Module()
            bare._parameters.update(model._parameters)

            def by_hand(other, weights=weights):
                return cross_entropy(nn.functional.linear(inputs, weights(other), other.bias), targets)

            assert_close(got.loss, models.plain_loop(bare, got, by_hand))

    def test_the_weight_of_a_weight_norm_is_put_back(self):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            model = nn.utils.weight_norm(nn.Linear(4, 3))
        before = model.weight.tolist()
        es.plane(model, models.batches(), cross_entropy, grid=3)
        self.assertEqual(model.weight.tolist(), before)

    def test_autocast_keeps_no_weights_from_another_point(self):
        model, data = nn.Linear(4, 3), models.batches()
        with torch.autocast("cpu"):
            before = model(data[0][0])
            got = es.plane(model, data, cross_entropy, grid=3)
            self.assertEqual(model(data[0][0]).tolist(), before.tolist())
        assert_close(got.loss, models.plain_loop(model, got, lambda m: mean_loss(m, data)), rtol=0.02)

    def test_a_checkpoint_may_be_of_a_model_with_a_compiled_part(self):
        model, data = nn.Sequential(nn.Linear(4, 3)), models.batches()
        other = nn.Linear(4, 3)
        compiled = {f"0._orig_mod.{name}": tensor for name, tensor in other.state_dict().items()}
        got = es.line(model, model, compiled, data, cross_entropy, x=(0, 1), grid=2)
        assert_close(got.loss, [mean_loss(end, data).item() for end in (model, other)])

    def test_every_point_has_the_same_data(self):
        model = nn.Sequential(Counting(), nn.Linear(4, 3))
        loader = DataLoader(Augmented(), batch_size=8, shuffle=True, drop_last=True)
        # Adding the same to all logits changes no loss.
        directions = [{"1.bias": torch.ones(3)}, {"1.weight": torch.ones(3, 4)}]
        first, again = (es.plane(model, loader, cross_entropy, directions=directions, grid=3) for _ in range(2))
        assert_close(first.loss, first.loss[1, 1], rtol=1e-5)
        assert_close(first.loss, again.loss, rtol=0)

    def test_a_loader_with_a_generator_or_lasting_workers_follows_the_seed(self):
        model, generator = nn.Linear(4, 3), torch.Generator()
        for options in [{"generator": generator}, {"num_workers": 1, "persistent_workers": True}]:
            loader = DataLoader(Augmented(), batch_size=8, shuffle=True, **options)
            first = es.plane(model, loader, cross_entropy, grid=2)
            list(loader)
            before = generator.get_state().tolist()
            assert_close(es.plane(model, loader, cross_entropy, grid=2).loss, first.loss, rtol=0)
            self.assertEqual(generator.get_state().tolist(), before)

    def test_every_point_has_the_same_noise(self):
        model, data = Noisy(4, 3, bias=False), models.batches([9])
        got = es.plane(model, data, lambda outputs, _: outputs.square().mean(), directions="hessian", grid=3, seed=5)
        torch.manual_seed(5)
        inputs = data[0][0] + torch.randn(9, 4)
        assert_close(got.loss, models.plain_loop(model, got, lambda m: (inputs @ m.weight.T).square().mean()))
        assert_close(got.eigenvalues, torch.linalg.eigvalsh(2 * inputs.T @ inputs / 27)[-1].item(), rtol=1e-3)

    def test_batches_stay_as_they_are_for_a_model_or_a_loss_that_mixes_examples(self):
        weighted = nn.CrossEntropyLoss(weight=torch.tensor([1.0, 5.0, 0.2]))
        data = models.batches()
        for model in (nn.Linear(4, 3), nn.Sequential(nn.Linear(4, 3), Centred())):
            got = es.plane(model, data, weighted, grid=3)
            assert_close(got.loss, models.plain_loop(model, got, lambda m: mean_loss(m, data, weighted)))

    def test_a_loss_may_read_the_parameters(self):
        model, data = nn.Linear(4, 3), models.batches()
        got = es.plane(model, data, lambda *pair: cross_entropy(*pair) + model.weight.square().sum(), grid=3)
        assert_close(got.loss, models.plain_loop(model, got, lambda m: mean_loss(m, data) + m.weight.square().sum()))

    def test_other_shapes_of_model_and_data(self):
        model, data = nn.Linear(4, 3), models.batches()
        want = es.plane(model, data, cross_entropy, grid=3).loss
        inputs, targets = (torch.cat(parts) for parts in zip(*data))
        objects = [types.SimpleNamespace(x=x, y=y) for x, y in data]
        for other, own, options in [
            (model, (inputs, targets), {}),
            (model, (inputs.numpy(), targets.numpy()), {}),
            (model, iter(data), {}),
            (model, {"input": inputs, "y": targets}, {}),
            (model, [{"pixels": x, "label": y} for x, y in data], {}),
            (model, [(y, "words", x) for x, y in data], {"forward": lambda m, batch: (m(batch[2]), batch[0])}),
            (model, objects, {"forward": lambda m, batch: (m(batch.x), batch.y)}),
            (model, [(torch.ones(2), x, y) for x, y in data], {"forward": lambda m, batch: (m(batch[1]), batch[2])}),
            (nn.DataParallel(model), data, {}),
            (copy.deepcopy(model).requires_grad_(False), data, {}),
            (torch.jit.trace(model, inputs), data, {}),
        ]:
            assert_close(es.plane(other, own, cross_entropy, grid=3, **options).loss, want)

    def test_a_model_may_take_a_dict_whole_or_work_out_its_own_loss(self):
        model, data = nn.Linear(4, 3), models.batches()
        want = es.plane(model, data, cross_entropy, grid=3)
        dicts = [{"pixels": x, "labels": y} for x, y in data]
        for other, loss in [(OfABatch(4, 3), cross_entropy), (WithItsLoss(4, 3), lambda outputs, _: outputs["loss"])]:
            other.load_state_dict(model.state_dict())
            got = es.plane(other, dicts, loss, grid=3)
            assert_close([got.loss, got.metrics["accuracy"]], [want.loss, want.metrics["accuracy"]])

    def test_an_overflow_is_a_hole_that_the_picture_names(self):
        model, data = nn.Linear(1, 1), (torch.ones(1, 1), torch.zeros(1, 1))
        nn.init.ones_(model.weight)
        got = es.plane(model, data, lambda *pair: mse_loss(*pair).exp(), x=(0, 100), grid=(41, 3))
        want = models.plain_loop(model, got, lambda m: mse_loss(m(data[0]), data[1]).exp())
        np.testing.assert_array_equal(np.isnan(got.loss), np.isinf(want))
        got.render(self.folder / "holes.svg")
        self.assertIn(f"Left out: {np.isinf(want).sum()} of the samples", (self.folder / "holes.svg").read_text())

    def test_bad_input_names_its_cause(self):
        model, data = models.classifier(), models.batches()
        state = model.state_dict()
        for words, options in [
            ("x: the range is empty", {"x": (1, 1)}),
            ("a low and a high end", {"y": (0, float("inf"))}),
            ("grid: expected sample counts", {"grid": 1}),
            ("at most 8388608 samples", {"grid": 4000}),
            ("tolerance: expected a share", {"tolerance": 1}),
            ("random, hessian, pca, through", {"directions": "sharp"}),
            ("needs checkpoints", {"directions": "pca"}),
            ("needs three models.*found 2", {"models": [state, state]}),
            ("same weights", {"models": [state] * 3}),
            ("do not change in this run", {"runs": [state] * 3}),
            ("a list of checkpoints", {"runs": {"SGD": state}}),
            ("lacks '0.bias'", {"runs": [{"0.weight": state["0.weight"]}]}),
            ("'fc.weight', which the model has not", {"directions": [{"fc.weight": torch.ones(1)}] * 2}),
            (r"is \[1\] in a direction, and \[6\]", {"directions": [{"0.bias": torch.ones(1)}] * 2}),
            ("a pair of dicts", {"directions": [{"0.bias": torch.ones(6)}]}),
            ("should end in .npz", {"cache": self.folder / "a.pt"}),
            ("cannot write", {"cache": self.folder / "missing" / "a.npz"}),
            ("no examples", {"data": iter([])}),
            ("should be a DataLoader", {"data": Augmented()}),
            ("give forward=", {"data": [{"a": torch.ones(1), "b": torch.ones(1)}]}),
            ("a batch's mean", {"loss": nn.CrossEntropyLoss(reduction="none")}),
            ("a batch's mean", {"loss": nn.CrossEntropyLoss(reduction="sum")}),
            ("the error should return a batch's mean", {"metrics": {"error": nn.CrossEntropyLoss(reduction="sum")}}),
            ("forward should return", {"forward": lambda model, batch: model(batch[0])}),
            ("not a finite number", {"loss": lambda *_: float("nan")}),
            ("has batch-norm statistics", {"model": nn.Linear(4, 3), "batch_norm": "refresh"}),
        ]:
            with self.subTest(words), self.assertRaisesRegex(es.Error, words):
                es.plane(**{"model": model, "data": data, "loss": cross_entropy, **options})
