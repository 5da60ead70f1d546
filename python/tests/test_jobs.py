"""Long jobs: the tolerance, the cache, several processes, and the pictures."""

import subprocess
import sys
import time
import types
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

import errorscape as es
import models
from models import assert_close

TESTS = Path(__file__).parent


class Counted:
    def __init__(self, loss=cross_entropy):
        self.loss, self.calls = loss, 0

    def __call__(self, outputs, targets):
        self.calls += 1
        return self.loss(outputs, targets)


class Graph:
    def __init__(self, x, y):
        self.x, self.y, self.token = x, y, object()
        self.nodes = [types.SimpleNamespace(graph=self) for _ in range(30)]
        for node in self.nodes:
            node.neighbours = list(self.nodes)


def text_of(pdf):
    words = subprocess.run(["pdftotext", pdf, "-"], check=True, capture_output=True, encoding="utf-8").stdout
    return " ".join(words.split())


class Jobs(models.Case):
    def setUp(self):
        super().setUp()
        self.model, self.data = models.classifier(), models.batches([40])
        models.trained(self.model, self.data, steps=40)
        self.cache = self.folder / "cache.npz"

    def plane(self, loss=cross_entropy, **options):
        return es.plane(self.model, self.data, loss, **options)

    def test_a_tolerance_stops_sooner_and_the_picture_says_so(self):
        loss = Counted()
        whole, some = self.plane(grid=41), self.plane(loss, grid=41, tolerance=0.01)
        self.assertTrue(whole.computed.all())
        self.assertEqual(some.computed.sum(), loss.calls - 1)
        self.assertLess(loss.calls, 41**2 / 2)
        assert_close(some.loss[some.computed], whole.loss[some.computed], rtol=0)
        assert_close(np.log(some.loss), np.log(whole.loss), rtol=0, atol=0.01 * np.ptp(np.log(whole.loss)))
        for landscape, says in [(whole, False), (some, True)]:
            landscape.render(self.folder / "a.pdf", size="3.25inx2.5in")
            self.assertEqual(f"{some.computed.sum()} of 1681 samples" in text_of(self.folder / "a.pdf"), says)

    def test_a_killed_job_resumes(self):
        killed = subprocess.run([sys.executable, TESTS / "scripts.py", "killed", self.cache], capture_output=True)
        self.assertEqual(killed.returncode, -9, killed.stderr)
        torch.manual_seed(0)
        self.model, self.data = models.classifier(), models.batches([40])
        saved = es.load(self.cache).computed.sum()
        self.assertTrue(9 < saved < 200)
        loss = Counted()
        resumed = self.plane(loss, grid=25, cache=self.cache)
        self.assertEqual(loss.calls, 625 - saved + 4)  # with the centre, and three to check
        assert_close(resumed.loss, self.plane(grid=25).loss, rtol=0)

    def test_a_finer_grid_takes_the_samples_of_a_coarser_one(self):
        self.plane(grid=5, cache=self.cache)
        loss = Counted()
        assert_close(self.plane(loss, grid=9, cache=self.cache).loss, self.plane(grid=9).loss, rtol=0)
        self.assertEqual(loss.calls, 81 - 25 + 4)
        self.assertEqual(list(self.folder.iterdir()), [self.cache])

    def test_a_cache_of_anything_else_is_neither_used_nor_lost(self):
        inputs, targets = self.data[0]
        nudged = inputs.clone()
        nudged[7, 2] += 1e-4
        other_code = nn.Sequential(*[nn.Hardtanh() if isinstance(m, nn.Tanh) else m for m in self.model])
        other_weights = models.at_state(self.model, self.model.state_dict())
        other_weights[1].running_mean[0] += 1e-4
        usual = {"model": self.model, "data": self.data, "loss": cross_entropy, "grid": 3}
        for index, change in enumerate(
            [
                {"data": (nudged, targets)},
                {"model": other_weights},
                {"model": other_code},
                {"loss": nn.CrossEntropyLoss(label_smoothing=0.01)},
                {"seed": 1},
                {"batch_norm": "refresh"},
                {"directions": "hessian"},
            ]
        ):
            with self.subTest(list(change)):
                cache = self.folder / f"{index}.npz"
                before = es.plane(**usual, cache=cache)
                assert_close(es.plane(**usual | change, cache=cache).loss, es.plane(**usual | change).loss, rtol=0)
                assert_close(es.load(self.folder / f"{index}.old.npz").loss, before.loss, rtol=0)
        self.assertNotIn("from the cache", self.said.getvalue())

    def test_a_cache_depends_only_on_the_checkpoints_that_decide_its_samples(self):
        states = models.trained(models.classifier(), self.data, steps=4)
        nudged = {**states[1], "0.bias": states[1]["0.bias"] + 1e-6}

        def line(first, **options):
            return es.line(models.classifier(), first, states[2], self.data, cross_entropy, **options)

        def principal(second, name, **options):
            return self.plane(runs={name: [states[0], second, *states[2:]]}, **options)

        for index, (before, after, resumes) in enumerate(
            [
                (self.plane, partial(self.plane, runs=states, directions="random"), True),
                (partial(line, states[1]), partial(line, states[1], ends=("A", "B")), True),
                (partial(line, states[1]), partial(line, nudged), False),
                (partial(principal, states[1], "A"), partial(principal, states[1], "B"), True),
                (partial(principal, states[1], "A", y=(0, 1)), partial(principal, nudged, "A", y=(0, 1)), False),
            ]
        ):
            with self.subTest(index):
                usual = {"x": (0, 1), "grid": 3, **({"y": (0, 1)} if index == 0 else {})}
                before(**usual, cache=self.folder / f"{index}.npz")
                got = after(**usual, cache=self.folder / f"{index}.npz")
                self.assertEqual((self.folder / f"{index}.old.npz").exists(), not resumes)
                assert_close(got.loss, after(**usual).loss, rtol=0)

    def test_a_cache_knows_batches_that_are_objects_by_what_they_hold(self):
        inputs, targets = self.data[0]
        held = [Graph(inputs, targets), Graph(inputs, targets), Graph(inputs + 1e-6, targets)]
        for batch, files in zip(held, [1, 1, 2]):
            self.data = [batch]
            self.plane(grid=3, cache=self.cache, forward=lambda model, batch: (model(batch.x), batch.y))
            self.assertEqual(len(list(self.folder.iterdir())), files)

    def test_a_file_that_is_no_cache_is_left_alone(self):
        np.savez(self.cache, x=np.arange(3), y=np.arange(3), loss=np.ones((3, 3)))
        content = self.cache.read_bytes()
        with self.assertRaisesRegex(es.Error, "not a whole cache"):
            self.plane(cache=self.cache)
        self.assertEqual(self.cache.read_bytes(), content)

    def test_two_jobs_cannot_share_a_cache(self):
        other = models.classifier()

        def meddling(outputs, targets):
            if self.cache.exists():
                es.plane(other, self.data, cross_entropy, cache=self.cache)
            return cross_entropy(outputs, targets)

        with self.assertRaisesRegex(es.Error, "another job is writing"):
            self.plane(meddling, cache=self.cache)

    def test_runs_beside_a_plain_plane_end_at_their_last_checkpoint(self):
        runs = self.plane(runs=models.trained(self.model, self.data, steps=7), grid=5)
        es.render([self.plane(grid=5), runs], self.folder / "a.pdf")
        self.assertRegex(text_of(self.folder / "a.pdf"), r"at step 7\b")

    def test_two_processes_share_the_samples(self):
        torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc_per_node=2", "--redirects=1", "--tee=1"]
        torchrun += ["--rdzv_backend=c10d", "--rdzv_endpoint=127.0.0.1:0"]
        done = subprocess.run([*torchrun, TESTS / "scripts.py", "shared", self.folder], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"done-0", "done-1", "both.png"})

    def test_a_terminal_gets_a_bar_with_the_time_left(self):
        def slow(outputs, targets):
            time.sleep(0.02)
            return cross_entropy(outputs, targets)

        with mock.patch.object(self.said, "isatty", return_value=True):
            self.plane(slow, grid=8, live=False)
        self.assertRegex(self.said.getvalue(), r"\r\|█+ +\| \d+ of 64 samples, about \d+s left")

    def test_keywords_are_flags_and_names_stay_text(self):
        named = [self.plane(grid=5, name=name) for name in ("$a_1$ <b> --help", "Second")]
        figure = self.folder / "-two plots.pdf"
        es.render(named, figure, size="6.75inx2.5in", font_size=8, view="top", x=(-0.5, 0.5), levels=[0.5, 1])
        self.assertRegex(text_of(figure), r"\(a\) \$a_1\$ <b> --help.*\(b\) Second")
        with self.assertRaisesRegex(es.Error, r"\A[^\n]*--colour"):
            named[0].render(self.folder / "a.png", colour="red")

    def test_a_picture_beside_its_saved_landscape_opens_again(self):
        landscape = self.plane(grid=5)
        landscape.save(self.folder / "a.npz")
        landscape.render(self.folder / "a.png", size=(320, 180))
        subprocess.run("errorscape render a.png -o b.png".split(), cwd=self.folder, check=True, capture_output=True)
        self.assertEqual((self.folder / "a.png").read_bytes(), (self.folder / "b.png").read_bytes())
        assert_close(es.load(self.folder / "a.npz").metrics["accuracy"], landscape.metrics["accuracy"], rtol=0)

    def test_a_notebook_shows_the_picture_or_the_page(self):
        landscape, display = self.plane(grid=5), mock.Mock()
        self.assertEqual(landscape._repr_png_()[0][:4], b"\x89PNG")
        notebook = {"ipykernel": types.ModuleType("ipykernel"), "IPython.display": display}
        with mock.patch.dict(sys.modules, notebook):
            landscape.show(theme="dark")
        frame = display.display.call_args.args[0]["text/html"]
        self.assertRegex(frame, r'(?i)\A<iframe srcdoc="&lt;!doctype html[^"<]+" [^<]+></iframe>\Z')
