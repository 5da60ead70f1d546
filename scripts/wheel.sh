#!/usr/bin/env bash
# wheel.sh PROGRAM PLATFORM FOLDER [LICENCES] builds a wheel of the Python package that holds a program.
# It needs pip, setuptools and wheel, in python3 or in the Python that PYTHON names.
set -euo pipefail
root=$(dirname "$0")/..
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir -p "$stage/errorscape/bin"
cp "$root/python/pyproject.toml" "$root/LICENSE" "$stage"
cp "$root"/python/errorscape/{*.py,py.typed} "$stage/errorscape"
cp -RL "$1" ${4:+"$4"} "$stage/errorscape/bin"
printf '[bdist_wheel]\nplat_name = %s\n' "$2" >"$stage/setup.cfg"
"${PYTHON:-python3}" -m pip wheel --quiet --no-deps --no-index --no-build-isolation --wheel-dir "$3" "$stage"
