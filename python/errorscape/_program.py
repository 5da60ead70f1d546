"""Finds and runs the errorscape program."""

from __future__ import annotations

import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

# The flags that take several numbers at once, with what parts those. Any other is repeated for the items of a list.
SEPARATORS = {"x": ":", "y": ":", "z": ":", "size": "x", "grid": "x", "view": ",", "look_at": ",", "levels": ","}


class Error(Exception):
    """What errorscape has refused, or has failed to do."""


def executable() -> str:
    """Return the program that the wheel holds, or else the one on PATH."""
    found = shutil.which("errorscape", path=Path(__file__).with_name("bin")) or shutil.which("errorscape")
    if found is None:
        raise Error("the errorscape program is not on PATH; install a wheel that holds it, or build it with `make`")
    return found


def failure(status: int, said: str) -> Error:
    """Return the exception for a run that has failed. Its message follows any notes on standard error."""
    message = ("\n" + said).rpartition("\nerrorscape: ")[2].strip()
    return Error(message or f"errorscape ended with status {status}")


def run(arguments: Sequence[str]) -> str:
    """Run a command, and return its notes."""
    done = subprocess.run([executable(), *arguments], stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
    if done.returncode != 0:
        raise failure(done.returncode, done.stderr)
    return done.stderr


def flags(keywords: Mapping[str, object]) -> list[str]:
    """Spell keywords as flags, such as font_size=8 as --font-size=8."""
    spelled = []
    for name, value in keywords.items():
        for item in value if isinstance(value, list) and name not in SEPARATORS else [value]:
            if isinstance(item, (list, tuple)):
                item = SEPARATORS.get(name, ",").join(map(str, item))
            elif isinstance(item, bool):
                item = str(item).lower()
            if item is not None:
                spelled.append(f"--{name.replace('_', '-')}={item}")
    return spelled


def in_notebook() -> bool:
    return "ipykernel" in sys.modules
