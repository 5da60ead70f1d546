"""Each kind of plane, and the line, against a plain loop."""

import copy
import os
import subprocess

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, mse_loss

import errorscape as es
import models
from models import assert_close, mean_loss


def flat(vector, names):
    return torch.cat([vector[name].flatten() for name in names]).double().numpy()


def dense_hessian(model, data, loss):
    parameters = [tensor for tensor in model.parameters() if tensor.requires_grad]
    gradient = torch.autograd.grad(mean_loss(model, data, loss), parameters, create_graph=True)
    rows = [torch.autograd.grad(g, parameters, retain_graph=True) for part in gradient for g in part.flatten()]
    return np.array([torch.cat([part.flatten() for part in row]).numpy() for row in rows])


class Planes(models.Case):
    def test_the_reference_networks_match_their_grids(self):
        side = int(os.environ.get("REFERENCE_SIDE", 5))
        for name in ("skip", "noskip"):
            model, directions, want = models.reference_cnn(name)
            got = es.plane(model, models.digits(), cross_entropy, directions=directions, grid=side)
            every = slice(None, None, 48 // (side - 1))
            assert_close(got.x, want["x"][every], atol=1e-12)
            assert_close(got.loss, want["loss"][every, every])
            assert_close(got.metrics["accuracy"], want["acc"][every, every], atol=1.01 / 600)

    def test_a_transformer_with_tied_and_frozen_weights_and_batches_that_are_dicts(self):
        model, data = models.Transformer(), models.sentences()
        got = es.plane(model, data, models.token_loss, grid=(5, 4), x=(-0.5, 1), y=(0, 0.3))
        assert_close(got.loss, models.plain_loop(model, got, lambda m: mean_loss(m, data, models.token_loss)))
        self.assertEqual(got.loss.shape, (4, 5))
        self.assertEqual(list(got.metrics), ["loss"])
        self.assertEqual(set(got.directions[0]), {n for n, p in model.named_parameters() if p.requires_grad})

    def test_random_directions_are_filter_normalised_and_follow_the_seed(self):
        model, _, _ = models.reference_cnn("skip")
        data = next(iter(models.digits()))
        first, again, other = (es.plane(model, data, cross_entropy, grid=2, seed=seed) for seed in (3, 3, 4))
        for name, weights in model.named_parameters():
            for direction in first.directions:
                lengths = weights.detach().flatten(1).norm(dim=1) if weights.dim() > 1 else 0
                assert_close(direction[name].reshape(len(weights), -1).norm(dim=1), lengths, rtol=1e-5)
        assert_close(first.loss, again.loss, rtol=0)
        self.assertFalse(np.allclose(first.loss, other.loss))

    def test_a_seed_gives_a_perceptron_the_same_plane_as_the_command_line_does(self):
        model, data = nn.Sequential(nn.Linear(4, 9), nn.Tanh(), nn.Linear(9, 3)), models.batches([90])
        models.trained(model, data, steps=30)
        torch.save(model.state_dict(), self.folder / "model.pt")
        np.savetxt(
            self.folder / "data.csv", np.column_stack(data[0]), delimiter=",", header="a,b,c,d,label", comments=""
        )
        command = "errorscape grid -o grid.npz --model model.pt --data data.csv --activation tanh --grid 7 --seed 5"
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
        got = es.plane(model, data, cross_entropy, grid=7, seed=5)
        assert_close(got.loss, models.arrays(self.folder / "grid.npz")["loss"])

    def test_every_metric_of_every_data(self):
        model, data = models.classifier(), {"train": models.batches(), "test": models.batches([7, 2])}
        got = es.plane(model, data, cross_entropy, grid=3, metrics={"size": lambda outputs, _: outputs.abs().mean()})
        names = [f"{part} {metric}" for part in data for metric in ("loss", "size", "accuracy")]
        self.assertEqual(list(got.metrics), names)
        for name, measure in [("loss", cross_entropy), ("accuracy", models.accuracy)]:
            for part, own in data.items():
                want = models.plain_loop(model, got, lambda m, own=own, measure=measure: mean_loss(m, own, measure))
                assert_close(got.metrics[f"{part} {name}"], want)
        self.assertRegex(self.said.getvalue(), rf"\AAt the centre: train loss {got.loss[1, 1]:.6g}, train size")

    def test_the_sharpest_directions_are_those_of_the_dense_hessian(self):
        for model, data, loss in [
            (models.classifier(), models.batches(), cross_entropy),
            (models.Transformer(width=4), models.sentences(), models.token_loss),
            (nn.Linear(4, 2), [(torch.randn(9, 4), torch.randn(9, 2))], mse_loss),  # whose eigenvalues are in pairs
        ]:
            got = es.plane(model, data, loss, directions="hessian", grid=3)
            attention = getattr(nn, "attention", None)
            with attention.sdpa_kernel(attention.SDPBackend.MATH) if attention else torch.enable_grad():
                hessian = dense_hessian(copy.deepcopy(model).eval(), data, loss)
            assert_close(got.eigenvalues, np.linalg.eigvalsh(hessian)[:-3:-1], rtol=1e-3)
            for value, direction in zip(got.eigenvalues, got.directions):
                vector = flat(direction, direction)
                self.assertLess(np.linalg.norm(hessian @ vector - value * vector), 0.01 * value)
            assert_close(got.loss, models.plain_loop(model, got, lambda m, d=data, f=loss: mean_loss(m, d, f)))

    def test_a_line_mixes_the_statistics_too(self):
        model, data = models.classifier(), models.batches()
        ends = [models.trained(models.classifier(), data)[-1] for _ in range(2)]
        got = es.line(model, *ends, data, cross_entropy, x=(-0.25, 1.25), grid=7)
        want = [mean_loss(models.at_state(model, models.mixed(ends, [1 - x, x])), data).item() for x in got.x]
        assert_close(got.loss, want)
        self.assertIsNone(got.y)

    def test_a_negative_variance_leaves_a_gap_in_every_metric(self):
        model = models.classifier()
        wider = copy.deepcopy(model)
        wider[1].running_var.fill_(5)
        got = es.line(model, model, wider, models.batches(), cross_entropy, grid=5)
        for values in got.metrics.values():
            np.testing.assert_array_equal(np.isnan(values), [True, False, False, False, False])
        self.assertIn('batch_norm="refresh"', self.said.getvalue())

    def test_statistics_are_refreshed_on_request(self):
        model, data = models.classifier(), models.batches()
        got = es.plane(model, data, cross_entropy, grid=3, batch_norm="refresh")

        def refreshed(other):
            torch.optim.swa_utils.update_bn(data, other)
            return mean_loss(other, data)

        assert_close(got.loss, models.plain_loop(model, got, refreshed))

    def test_the_plane_through_three_models(self):
        model, data = models.classifier(), models.batches()
        three = [models.trained(models.classifier(), data)[-1] for _ in range(3)]
        a, b, c = (flat(state, dict(model.named_parameters())) for state in three)
        apart = np.linalg.norm(b - a)
        along = (c - a) @ (b - a) / apart
        across = np.sqrt((c - a) @ (c - a) - along**2)
        got = es.plane(model, data, cross_entropy, models=three, x=(0, apart), y=(0, across), grid=3)
        for row, column in np.ndindex(3, 3):
            second = column / 2 - row / 2 * along / apart
            shares = np.array([1 - second - row / 2, second, row / 2])
            state = models.mixed(three, shares)
            on_the_edge = models.mixed(three, shares.clip(0) / shares.clip(0).sum())
            state.update((name, on_the_edge[name]) for name, _ in model.named_buffers())
            assert_close(got.loss[row, column], mean_loss(models.at_state(model, state), data).item())
        got.save(self.folder / "three.npz")
        with np.load(self.folder / "three.npz") as file:
            assert_close(file["marks"], [[0, 0], [apart, 0], [along, across]], atol=1e-5)

    def test_runs_share_a_plane_of_principal_components(self):
        model, data = models.classifier(), models.batches()
        runs = {f"rate {rate}": models.trained(copy.deepcopy(model), data, rate=rate) for rate in (0.02, 0.3)}
        torch.save({"epoch": 0, "model": runs["rate 0.3"][0]}, self.folder / "first.pt")
        given = {**runs, "rate 0.3": [self.folder / "first.pt", *runs["rate 0.3"][1:]]}
        got = es.plane(model, data, cross_entropy, runs=given, grid=4)
        got.save(self.folder / "runs.npz")

        names = dict(model.named_parameters())
        weights = np.array([flat(state, names) for states in runs.values() for state in states])
        components = np.linalg.svd(weights - weights.mean(0))[2][:2]
        directions = np.array([flat(direction, names) for direction in got.directions])
        assert_close(abs(directions @ components.T), np.eye(2), atol=1e-5)
        with np.load(self.folder / "runs.npz") as file:
            steps = np.concatenate([file["path"], file["path_2"]])
            self.assertEqual(file["path_2_name"].item(), "rate 0.3")
        assert_close(steps[:, :2], (weights - weights[-1]) @ directions.T, atol=1e-5)
        losses = [mean_loss(models.at_state(model, state), data).item() for run in runs.values() for state in run]
        assert_close(steps[:, 2], losses)
        centre = models.at_state(model, runs["rate 0.3"][-1])
        assert_close(got.loss, models.plain_loop(centre, got, lambda m: mean_loss(m, data)))
        self.assertTrue(got.x[0] < steps[:, 0].min() and steps[:, 0].max() < got.x[-1])

    def test_half_and_double_precision(self):
        for dtype, rtol in [(torch.float64, 1e-12), (torch.bfloat16, 0.03)]:
            model = nn.Sequential(nn.Linear(4, 6), nn.ReLU(), nn.Linear(6, 3)).to(dtype)
            data = [(inputs.to(dtype), targets) for inputs, targets in models.batches()]

            def loss(outputs, targets):
                return cross_entropy(outputs.double(), targets)

            got = es.plane(model, data, loss, grid=3)
            assert_close(got.loss, models.plain_loop(model, got, lambda m, d=data: mean_loss(m, d, loss)), rtol=rtol)
