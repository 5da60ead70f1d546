#!/usr/bin/env bash
# Runs ruff on all the project's Python, and mypy on what users get.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/environments.sh
. scripts/environments.sh
PATH=$environments/lint/bin:$PATH

has() { command -v "$1" >/dev/null; }

if ! has ruff || ! has mypy; then
    # Debian 12 and Ubuntu 24.04 have no ruff. Their flake8 checks the same first rules.
    create_environment lint "ruff mypy" "ruff mypy" || scripts/setup.sh flake8 mypy
fi

if has ruff; then
    ruff check --no-cache .
else
    echo "ruff cannot be had here, so flake8 stands in."
    flake8 --max-line-length 120 --select E4,E5,E7,E9,F --extend-exclude build
fi
# Without the packages' own types, the verdict is the same whichever PyTorch is installed.
mypy --cache-dir /dev/null --no-site-packages --ignore-missing-imports --disallow-untyped-defs examples python/errorscape
