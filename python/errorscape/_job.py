"""Starts the errorscape program, and answers its requests. Its package `remote` defines them."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import _program
from ._evaluation import Evaluator
from ._landscape import FilePath, Landscape
from ._processes import Processes
from ._weights import Mixture, Weights

PROTOCOL = 1


@dataclass
class Request:
    call: str
    vector: int = 0
    tensor: int = 0
    first: int = 0
    count: int = 0
    vectors: list[int] = field(default_factory=list)
    mixtures: list[Mixture] = field(default_factory=list)
    text: str = ""
    numbers: bytes = b""


class Program:
    """The running `errorscape sample`, with the file that it writes and any window that shows that."""

    def __init__(self, stack: ExitStack, options: Mapping[str, object], cache: FilePath | None, live: bool | None):
        self._stack = stack
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.file = self._folder / "landscape.npz" if cache is None else Path(cache).absolute()
        terminal = bool(sys.stderr and sys.stderr.isatty())
        self._live = terminal and not _program.in_notebook() and _has_display() if live is None else live
        self._said = stack.enter_context(tempfile.TemporaryFile())
        # In a session of its own it does not hear Ctrl+C, and so saves its samples when its pipes close.
        self._process = subprocess.Popen(
            [_program.executable(), "sample"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._said,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._answers, self._requests = self._process.stdin, self._process.stdout
        stack.callback(self._end)
        opening = {**options, "protocol": PROTOCOL, "file": str(self.file)}
        self.send(json.dumps({**opening, "terminal": terminal or _program.in_notebook()}).encode() + b"\n")

    def send(self, answer: bytes) -> None:
        with suppress(OSError):  # the next request tells why the program has ended
            self._answers.write(answer)
            self._answers.flush()

    def next(self, weights: Weights) -> Request:
        """Return the next request that all processes have a part in, and answer those before it."""
        while line := self._requests.readline():
            request = Request(**json.loads(line))
            if request.call == "print":
                print(request.text, end="", file=sys.stderr, flush=True)
            elif request.call == "show":
                self._show()
            elif request.call == "read":
                name = weights.names()[request.tensor]
                self.send(_encoded(weights.read(request.vector, name, request.first, request.count)))
            else:
                request.numbers = self._requests.read(8 * request.count)
                return request
        status = self._process.wait()
        self._said.seek(0)
        raise _program.failure(status, self._said.read().decode(errors="replace"))

    def _show(self) -> None:
        if not self._live:
            return
        # With a state folder of its own, the window leaves the user's last scene alone.
        environment = {**os.environ, "XDG_STATE_HOME": str(self._folder)}
        window = subprocess.Popen([_program.executable(), self.file], env=environment)
        self._stack.callback(_wait_for, window)
        self._stack.callback(window.terminate)

    def _end(self) -> None:
        for pipe in (self._requests, self._answers):
            with suppress(OSError):
                pipe.close()
        _wait_for(self._process)


def _has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def _wait_for(process: subprocess.Popen[bytes]) -> None:
    try:
        process.wait(timeout=10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _encoded(numbers: NDArray[np.float64]) -> bytes:
    return numbers.astype("<f8").tobytes()


@dataclass
class Job:
    """One landscape, as each process sees it. Only the first has the program."""

    weights: Weights
    evaluator: Evaluator
    processes: Processes

    def run(self, options: Mapping[str, object], cache: FilePath | None, live: bool | None) -> Landscape:
        with ExitStack() as stack:
            programs: list[Program] = []
            self.processes.first(lambda: programs.append(Program(stack, options, cache, live)))
            while (request := self.processes.first(lambda: programs[0].next(self.weights))).call != "finish":
                answer = self._answer(request)
                for program in programs:
                    program.send(answer)
            content = self.processes.first(lambda: programs[0].file.read_bytes())
        return Landscape(content, [self.weights.direction(vector) for vector in request.vectors], cache)

    def _answer(self, request: Request) -> bytes:
        if request.call == "write":
            name = self.weights.names()[request.tensor]
            self.weights.write(request.vector, name, request.first, np.frombuffer(request.numbers, "<f8"))
            return b""
        if request.call == "multiply":
            self._multiply(request.vector)
            return b""
        shares = self.processes.each(partial(self._evaluate, request))
        count = self.processes.count
        return _encoded(np.array([shares[row % count][row // count] for row in range(len(request.mixtures))]))

    def _share(self) -> slice:
        return slice(self.processes.rank, None, self.processes.count)

    def _evaluate(self, request: Request) -> list[list[float]]:
        rows = []
        for _ in self.weights.each_mixture(request.vectors, request.mixtures[self._share()]):
            with self.evaluator.same_noise():
                rows.append(self.evaluator.evaluate())
        return rows

    def _multiply(self, number: int) -> None:
        trainable, vector = self.weights.trainable, self.weights.vectors[number]

        def multiply_own_share() -> None:
            next(self.weights.each_mixture([0], [{"parameters": [1], "buffers": [1]}]))
            parts = [vector.setdefault(name, self.weights.zeros(name)) for name in trainable]
            with self.evaluator.same_noise():
                product = self.evaluator.multiply(list(trainable.values()), parts, self._share())
            vector.update(zip(trainable, product))

        self.processes.each(multiply_own_share)
        for name in trainable:
            vector[name] = self.processes.add_up(vector[name])
