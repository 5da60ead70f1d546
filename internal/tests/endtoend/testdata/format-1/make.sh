#!/usr/bin/env bash
# Writes this folder with the program of commit edf1163: make.sh PROGRAM. It needs xvfb-run and xdotool.
# NAME.paths and NAME.heights are the numbers that the program gave for NAME.
set -euo pipefail
program=$1
here=$(cd "$(dirname "$0")" && pwd)
references=$here/../../../reference/testdata
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
cp "$references"/{iris/*,run/*,cases/tables/{id,idgap,rent_de}.csv} .

picture() { "$program" render --size 64x40 --steps 6 -o "$@"; }
picture race.png --optimizer all --start 4,2 --theme dark --view 200,30
picture lesson.png 4-2-1 --set 'W1[1,2]=0.5' --plane 'W1[1,2]:b2[1]' --lesson-step 3
picture formula.png --formula 'z = a sin(w1) + 3(w2+1)^2 + w1(w2 - 1)' --set a=2 --optimizer adam --lr 0.3
picture trained.png --data id.csv --hidden 3 --seed 2 --grid 5
picture model.png --model model.safetensors --data data.csv --activation tanh --directions directions.npz \
	--optimizer gd --grid 5
picture run.png --model 'epoch*.safetensors' --data iris --activation tanh --height error --optimizer gd --grid 5
"$program" grid run.png -o saved.npz
"$program" grid race.png --grid 4x3 -o saved.csv
picture stored.png saved.npz --optimizer adam
"$program" new 2-2-1 >new.toml

# The window writes the state folder when it quits.
XDG_STATE_HOME=$work/state xvfb-run -a bash -c \
	'"$0" xor --steps 6 --lr 3 & sleep 5; xdotool mousemove 300 300 key j ctrl+q; wait' "$program"
cp state/errorscape/last.toml .

kept=(race.png lesson.png formula.png trained.png model.png run.png stored.png saved.npz saved.csv new.toml last.toml)
for name in "${kept[@]}"; do
	"$program" descend "$name" | awk 'NR < 60' >"$here/$name.paths"
	"$program" grid "$name" --grid 4 --backend cpu -o heights.csv
	cp heights.csv "$here/$name.heights"
done

# These relied on a misreading.
picture indexed.png --formula '(x[0]-1)**2 + 3*(x[1]+2)**2'
picture identified.png --data idgap.csv --hidden 3 --seed 2 --grid 5
picture thousands.png --data rent_de.csv --grid 5
cp "${kept[@]}" indexed.png identified.png thousands.png "$here"
