"""A computed landscape, and its pictures."""

from __future__ import annotations

import html
import io
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Union

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from . import _processes, _program

FilePath = Union[str, os.PathLike[str]]


class Landscape:
    """A model's metrics over a plane or a line through its weights.

    Attributes:
        x, y: The coordinates of the samples. A line's y is None.
        metrics: Each metric by its name, such as "test accuracy", with a row for each y.
        loss: The first of those, which is the loss on the first data.
        computed: Which samples are true ones. With a tolerance, the rest are interpolated.
        directions: Those of x and y, each from a parameter's name to its tensor. None for a line, or after `load`.
        eigenvalues: The Hessian's two largest, in falling order, if the directions are its own.
    """

    def __init__(self, content: bytes, directions: Sequence[dict[str, Tensor]] = (), path: FilePath | None = None):
        self._content = content
        self._path = None if path is None else Path(path).absolute()
        with np.load(io.BytesIO(content)) as file:
            arrays = dict(file)
        self.x: NDArray[np.float64] = arrays["x"]
        self.y: NDArray[np.float64] | None = arrays.get("y")
        self.loss: NDArray[np.float64] = arrays["loss"]
        self.metrics: dict[str, NDArray[np.float64]] = {str(arrays["metric"].item()): self.loss}
        while (key := f"loss_{len(self.metrics) + 1:03}") in arrays:
            self.metrics[str(arrays[key + "_name"].item())] = arrays[key]
        self.computed: NDArray[np.bool_] = arrays["job_computed"].reshape(self.loss.shape) != 0
        self.eigenvalues: NDArray[np.float64] | None = arrays.get("job_eigenvalues")
        self.directions = tuple(directions) or None

    def save(self, path: FilePath) -> None:
        """Write an .npz, which `load`, NumPy and the errorscape program open."""
        path = Path(path).absolute()
        if path.suffix.lower() != ".npz":
            raise _program.Error(f"a landscape is saved as .npz, and {path.name} is not; `render` makes pictures")
        if _processes.is_first():
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=".errorscape-") as folder:
                whole = Path(folder, path.name)
                whole.write_bytes(self._content)
                whole.replace(path)
        self._path = path

    def render(self, path: FilePath, **flags: object) -> None:
        """Save a picture, a movie or a web page. The keywords are the flags of `errorscape render`."""
        render(self, path, **flags)

    def show(self, **flags: object) -> None:
        """Open the window until it is closed, or in a notebook show the interactive page."""
        show(self, **flags)

    def __repr__(self) -> str:
        samples = " × ".join(map(str, reversed(self.loss.shape)))
        return f"<Landscape of {samples} samples: {', '.join(self.metrics)}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return _rendered(self, ".png", {}), {"width": 960}

    def _file(self, spare: Path) -> Path:
        """Return the saved file if it is unchanged, so that a picture can name it. Otherwise write a spare one."""
        if self._path is not None and self._path.is_file() and self._path.read_bytes() == self._content:
            return self._path
        spare.write_bytes(self._content)
        return spare


Landscapes = Union[Landscape, Sequence[Landscape]]


def load(path: FilePath) -> Landscape:
    """Open what `Landscape.save` or a job's cache has written."""
    try:
        return Landscape(Path(path).read_bytes(), path=path)
    except (KeyError, ValueError, TypeError) as error:
        raise _program.Error(f"{os.fspath(path)} is not a landscape that this package has saved") from error


def render(landscapes: Landscapes, path: FilePath, **flags: object) -> None:
    """Save one landscape, or several side by side. The keywords are the flags of `errorscape render`."""
    if _processes.is_first():
        sys.stderr.write(_render(landscapes, path, flags))


def show(landscapes: Landscapes, **flags: object) -> None:
    """Open one landscape or several in the window until it is closed, or in a notebook show the interactive page."""
    if not _processes.is_first():
        return
    if _program.in_notebook():
        page = html.escape(_rendered(landscapes, ".html", flags).decode())
        frame = (
            f'<iframe srcdoc="{page}" allowfullscreen style="width: 100%; aspect-ratio: 16 / 9; border: 0"></iframe>'
        )
        sys.modules["IPython.display"].display({"text/html": frame}, raw=True)
        return
    with _files(landscapes) as files:
        sys.stderr.write(_program.run([*files, *_program.flags(flags)]))


def _render(landscapes: Landscapes, path: FilePath, flags: dict[str, object]) -> str:
    with _files(landscapes) as files:
        return _program.run(["render", *files, f"--output={os.fspath(path)}", *_program.flags(flags)])


def _rendered(landscapes: Landscapes, ending: str, flags: dict[str, object]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "landscape" + ending)
        _render(landscapes, path, flags)
        return path.read_bytes()


@contextmanager
def _files(landscapes: Landscapes) -> Iterator[list[str]]:
    several = [landscapes] if isinstance(landscapes, Landscape) else list(landscapes)
    if not several or not all(isinstance(one, Landscape) for one in several):
        raise TypeError("expected a landscape from `plane` or `line`, or a list of them")
    with tempfile.TemporaryDirectory() as folder:
        yield [str(one._file(Path(folder, f"Landscape {i + 1}.npz"))) for i, one in enumerate(several)]
