#!/usr/bin/env bash
# Builds the WebAssembly player where the next build of errorscape embeds it.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/licences.sh
. scripts/licences.sh
export GOOS=js GOARCH=wasm
package=./internal/player/wasm
built=internal/export/webpage/player
scratch=build/player

mkdir -p $scratch
go build -trimpath -buildvcs=false -ldflags='-s -w' -o $scratch/player.wasm $package
if [ -f $built/player.wasm.gz ] && cmp -s $scratch/player.wasm $scratch/packed.wasm; then
    exit 0
fi

rm -rf $scratch/licences
copy_licences $scratch/licences $package
install -d $scratch/licences/errorscape
cp LICENSE $scratch/licences/errorscape
(cd $scratch/licences && find . -type f | LC_ALL=C sort | cut -c 3- | xargs tail -n +1) >$built/licences.txt
install -m 644 "$(go env GOROOT)/lib/wasm/wasm_exec.js" $built
gzip -9 -n -c $scratch/player.wasm >$scratch/player.wasm.gz
mv $scratch/player.wasm.gz $built
cp $scratch/player.wasm $scratch/packed.wasm
