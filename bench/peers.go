//go:build linux

package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// entrant is a command. Its time is that of its whole process, or else the number that it prints after a label, in so many seconds.
type entrant struct {
	name, line, label string
	unit              float64
}

func (b *bench) measure(e entrant) float64 {
	r := b.run(e.line)
	if e.unit == 0 {
		return r.seconds
	}
	value, err := strconv.ParseFloat(regexp.MustCompile(e.label + ` *([\d.]+)`).FindStringSubmatch(r.output)[1], 64)
	check(err)
	return value * e.unit
}

// race lets entrants take turns. The first is errorscape, and the second the peer against which it has a must and a goal.
func (b *bench) race(work string, rounds int, must, goal float64, entrants ...entrant) {
	times := make([][]float64, len(entrants))
	for range rounds {
		for i, e := range entrants {
			times[i] = append(times[i], b.measure(e))
		}
	}
	b.row(work, entrants[0].name, duration(median(times[0])), "", "", "")
	for i := 1; i < len(entrants); i++ {
		ratio, aim := median(times[i])/median(times[0]), ""
		if i == 1 {
			aim = strings.TrimPrefix(fmt.Sprintf("must %v×, goal %v×", must, goal), "must 0×, ")
		}
		b.row("", entrants[i].name, duration(median(times[i])), fmt.Sprintf("%.1f×", ratio), aim, verdict(i > 1 || ratio >= must))
	}
}

func (b *bench) pictures() {
	const still = "errorscape render -o still.png"
	b.run(still) // which fills the shader cache
	b.race("1080p still", 7, 2, 3, entrant{name: "errorscape", line: still},
		entrant{name: "gnuplot", line: "gnuplot -e out='still.png' still.gp"},
		entrant{name: "matplotlib", line: "python draw_matplotlib.py still still.png"},
		entrant{name: "PyVista", line: "python draw_pyvista.py still still.png"},
		entrant{name: "errorscape, no shader cache", line: "env MESA_SHADER_CACHE_DISABLE=true " + still})
	b.race("orbiting 720p frame", 5, 2, 3, entrant{"errorscape", "errorscape bench", "orbiting frame", 1e-3},
		entrant{"PyVista, no anti-aliasing", "python draw_pyvista.py frames 120 aliased", "", 1e-3})
	b.race("120-frame 720p MP4", 3, 4, 8, entrant{name: "errorscape", line: "errorscape render -o orbit.mp4 --orbit --seconds 4 --size 1280x720"},
		entrant{name: "PyVista", line: "python draw_pyvista.py movie orbit.mp4"})
}

func modelFlags(folder, activation string) string {
	return fmt.Sprintf("--model %[1]s/model.safetensors --data %[1]s/data.csv --directions %[1]s/directions.npz --activation %s", folder, activation)
}

func (b *bench) slices() {
	b.run("python make_models.py three 1000 30 32 24 16 4")
	b.run("python make_models.py seven 300 20 64 64 64 64 64 64 5")
	b.run("python make_models.py wide 200 784 256 128 10")
	for _, m := range []struct {
		name, folder, activation string
		must, goal               float64
	}{
		{"4-8-3, 150 rows", "iris", "tanh", 2, 5}, {"64-32-10, 1,797 rows", "digits", "relu", 2, 5},
		{"30-32-24-16-4, 1,000 rows", "three", "relu", 1.5, 3}, {"20, six of 64, 5; 300 rows", "seven", "relu", 1.5, 3},
		{"784-256-128-10, 200 rows", "wide", "relu", 0, 2},
	} {
		b.race("257² slice of "+m.name, 3, m.must, m.goal, entrant{name: "errorscape", line: "errorscape grid -o slice.npz --grid 257 " + modelFlags(m.folder, m.activation)},
			entrant{"PyTorch, batched", "python slice_torch.py batched " + m.folder + " " + m.activation + " 257", "", 1})
	}
}
