#!/usr/bin/env bash
# Builds the WebAssembly player where the next build of errorscape embeds it. A page has to stay under 8 MB.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/licences.sh
. scripts/licences.sh
package=./internal/player/wasm
built=internal/export/webpage/player
scratch=build/player

# Inlining would add a megabyte, so it is kept for the packages that compute.
inlining=(-gcflags=all=-l)
for hot in runtime internal/... sync/... math/... golang.org/x/image/vector github.com/{go-gl,tphakala}/... \
    errorscape/{nn,camera,render/...} errorscape/internal/source{,/kernel,/slice,/formula/expr,/network} \
    errorscape/internal/{plot,figure/closeup,figure/chase,draw/tessellate}; do
    inlining+=("-gcflags=$hot=")
done
mkdir -p $scratch
GOOS=js GOARCH=wasm go build -trimpath -buildvcs=false "${inlining[@]}" -ldflags='-s -w' -o $scratch/new.wasm $package
go run ./internal/player/compact <$scratch/new.wasm >$scratch/compact.wasm
if [ -f $built/player.wasm.gz ] && cmp -s $scratch/compact.wasm $scratch/packed.wasm; then
    exit 0
fi

rm -rf $scratch/licences
GOOS=js GOARCH=wasm copy_licences $scratch/licences $package codeberg.org/go-fonts/stix/stix2mathregular
install -d $scratch/licences/errorscape
cp LICENSE $scratch/licences/errorscape
(cd $scratch/licences && find . -type f | LC_ALL=C sort | cut -c 3- | xargs tail -n +1) >$built/licences.txt
install -m 644 "$(go env GOROOT)/lib/wasm/wasm_exec.js" $built

# libdeflate's gzip is 4% smaller, but only Debian and Ubuntu get it from setup.sh.
compress=(gzip -9)
if command -v libdeflate-gzip >/dev/null; then
    compress=(libdeflate-gzip -12)
fi
"${compress[@]}" -c <$scratch/compact.wasm >$scratch/player.wasm.gz
mv $scratch/player.wasm.gz $built
mv $scratch/compact.wasm $scratch/packed.wasm
