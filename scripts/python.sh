#!/usr/bin/env bash
# Runs, with these arguments, a Python that has what the tests need: PyTorch 1.13 or later, NumPy, h5py, and pip
# with what builds a wheel.
# It is the one that setup-python.sh made, or else the first such on PATH.
set -euo pipefail
# shellcheck source=scripts/environments.sh
. "$(dirname "$0")/environments.sh"

# This reads the packages' records, since importing PyTorch takes seconds.
suitable='
from importlib.metadata import version
from importlib.util import find_spec
assert all(map(find_spec, ["torch", "numpy", "h5py", "pip", "setuptools", "wheel"]))
assert [int(part) for part in version("torch").split(".")[:2]] >= [1, 13]'

if python=$(first_python "$suitable"); then
    exec "$python" "$@"
fi
echo "No Python here has PyTorch 1.13 or later, NumPy, h5py, pip, setuptools and wheel. Run: make test-setup" >&2
exit 1
