#!/usr/bin/env bash
# wheel.sh PROGRAM PLATFORM FOLDER [LICENCES] builds a wheel of the Python package that holds a program.
set -euo pipefail
root=$(dirname "$0")/..
# shellcheck source=scripts/environments.sh
. "$root/scripts/environments.sh"
python=$(first_python 'import setuptools, wheel, pip') || {
    echo "No python3 here has pip, setuptools and wheel." >&2
    exit 1
}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir -p "$stage/errorscape/bin"
cp "$root/python/pyproject.toml" "$root/LICENSE" "$stage"
cp "$root"/python/errorscape/{*.py,py.typed} "$stage/errorscape"
cp -RL "$1" ${4:+"$4"} "$stage/errorscape/bin"
printf '[bdist_wheel]\nplat_name = %s\n' "$2" >"$stage/setup.cfg"
"$python" -m pip wheel --quiet --no-deps --no-index --no-build-isolation --wheel-dir "$3" "$stage"
