#!/usr/bin/env bash
# Gets the Python that python.sh runs, unless there is one: from the system's packages, conda-forge or pip.
set -euo pipefail
scripts=$(dirname "$0")
# shellcheck source=scripts/environments.sh
. "$scripts/environments.sh"

found() { "$scripts/python.sh" -c '' 2>/dev/null; }

if found; then
    exit 0
fi

# Ubuntu 24.04 has no such package, and that of 22.04 is too old.
offered=$(apt-cache show python3-torch 2>/dev/null | sed -n '1,/^Version: /s/^Version: //p') || true
if [ -n "$offered" ] && dpkg --compare-versions "$offered" ge 1.13; then
    if "$scripts/setup.sh" python3-{pip,setuptools,wheel,torch,h5py} && found; then
        exit 0
    fi
fi

if ! create_environment torch "pip setuptools wheel pytorch-cpu numpy h5py" "setuptools wheel torch numpy h5py"; then
    echo "The tests need PyTorch, NumPy, h5py, pip, setuptools and wheel. Put a python3 that has them on PATH." >&2
    exit 1
fi
