#!/bin/sh
# Installs whichever system packages the build lacks, and any more that are named as arguments.
set -eu

if [ "$(uname)" != Linux ]; then
    exit 0
fi
if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. The build needs gcc, pkg-config," \
        "and the headers of OpenGL, X11, Xcursor, Xrandr, Xinerama, Xi and Xxf86vm."
    exit 0
fi

missing=
for package in gcc libc6-dev pkg-config libgl-dev libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri \
    libx11-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev "$@"; do
    # pkgconf stands in for pkg-config on newer systems.
    if ! dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed &&
        ! command -v "$package" >/dev/null; then
        missing="$missing $package"
    fi
done
if [ -z "$missing" ]; then
    exit 0
fi

sudo=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo here. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    sudo=sudo
fi
echo "Installing missing system packages${sudo:+ with sudo}:$missing"
# One unreachable source need not stop the install.
$sudo apt-get update -qq || true
# shellcheck disable=SC2086 # a list of words
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
