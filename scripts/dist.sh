#!/usr/bin/env bash
# Builds a release archive and a Python wheel in build/dist for each system named: linux, windows or darwin.
# Windows is cross-compiled on Debian or Ubuntu, and the others are built only on themselves.
set -euo pipefail
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || { echo "Usage: $0 linux|windows|darwin..." >&2; exit 2; }
export MACOSX_DEPLOYMENT_TARGET=12.0
version=$(sed -n 's/^const version = "\(.*\)"/\1/p' internal/cli/cli.go)

# shellcheck source=scripts/licences.sh
. scripts/licences.sh

for system in "$@"; do (
    export GOOS=$system CGO_ENABLED=1
    if [ "$system" = windows ]; then
        export GOARCH=amd64 CC=x86_64-w64-mingw32-gcc-posix
    fi
    name=errorscape-$version-$system-$(go env GOARCH)
    rm -rf "build/dist/$name" "build/dist/$name.zip"
    mkdir -p "build/dist/$name"
    go build -trimpath -ldflags='-s -w' -o "build/dist/$name/" .
    cp -R README.md CHANGELOG.md LICENSE docs "build/dist/$name"
    copy_licences "build/dist/$name/licences" .
    cp scripts/runtime-licences.txt "build/dist/$name/licences"
    if [ "$system" = windows ]; then
        cp /usr/share/doc/mingw-w64-common/copyright "build/dist/$name/licences/mingw-w64.txt"
    fi

    case $system-$(go env GOARCH) in
    windows-amd64) platform=win_amd64 ;;
    darwin-*) platform=macosx_12_0_$(uname -m) ;;
    *) platform=linux_$(uname -m) ;;
    esac
    scripts/wheel.sh "build/dist/$name/errorscape$(go env GOEXE)" "$platform" build/dist "build/dist/$name/licences"

    cd build/dist
    if [ "$system" = windows ]; then
        archive=$name.zip
        zip -qr "$archive" "$name"
    else
        archive=$name.tar.gz
        tar czf "$archive" "$name"
    fi
    rm -r "$name"
    echo "Built build/dist/$archive, and a wheel for $platform"
) done
