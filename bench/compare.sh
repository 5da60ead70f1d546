#!/usr/bin/env bash
# Times errorscape beside its peers, taking turns, and prints medians.
# ffmpeg, gnuplot, and a python with PyVista and matplotlib, must be on PATH: see docs/performance.md.
set -euo pipefail
cd "$(dirname "$0")/peers"
export PYTHONDONTWRITEBYTECODE=1 LC_ALL=C
errorscape=../../errorscape
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

whole_process() {
    local start=$EPOCHREALTIME
    "$@" 2>"$scratch/log" || { cat "$scratch/log" >&2; exit 1; }
    awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print 1000 * (end - start) }'
}

names=(
    "still: errorscape" "still: errorscape, no shader cache" "still: gnuplot" "still: matplotlib" "still: PyVista"
    "orbiting frame: errorscape" "orbiting frame: PyVista, no anti-aliasing" "still: errorscape, from the formula"
    "movie: errorscape" "movie: PyVista"
)
measure() {
    case $1 in
    0) whole_process "$errorscape" render -o "$scratch/still.png" ;;
    1) whole_process env MESA_SHADER_CACHE_DISABLE=true "$errorscape" render -o "$scratch/still.png" ;;
    2) whole_process gnuplot -e "out='$scratch/still.png'" still.gp ;;
    3) whole_process python draw_matplotlib.py still "$scratch/still.png" ;;
    4) whole_process python draw_pyvista.py still "$scratch/still.png" ;;
    5) "$errorscape" bench | awk '/^orbiting frame +[0-9]/ { print $3 }' ;;
    6) python draw_pyvista.py frames 120 aliased 2>"$scratch/log" | awk '{ print $1 }' ;;
    7) whole_process "$errorscape" render -o "$scratch/still.png" --formula '(1/(1+exp(-y/2)))**2 + (1-1/(1+exp(-y/(1+exp(-x)))))**2' ;;
    8) whole_process "$errorscape" render -o "$scratch/orbit.mp4" --orbit --seconds 4 --size 1280x720 ;;
    9) whole_process python draw_pyvista.py movie "$scratch/orbit.mp4" ;;
    esac
}

rounds=7
for _ in $(seq "$rounds"); do
    for i in "${!names[@]}"; do
        measure "$i" >>"$scratch/$i"
    done
done
for i in "${!names[@]}"; do
    printf '%-44s %7.1f ms\n' "${names[$i]}" "$(sort -g "$scratch/$i" | sed -n "$((rounds / 2 + 1))p")"
done
