//go:build linux

package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// entrant is a command that is timed as a whole process, unless it prints its own time.
type entrant struct {
	name, line string
	// unit is the seconds in the number that it prints after label, or 0.
	label string
	unit  float64
}

func (e entrant) measure(b *bench, which build) float64 {
	r := b.run(which, e.line)
	if e.unit == 0 {
		return r.seconds
	}
	printed := regexp.MustCompile(e.label + ` *([\d.]+)`).FindStringSubmatch(r.output)[1]
	value, err := strconv.ParseFloat(printed, 64)
	check(err)
	return value * e.unit
}

// race has entrants that take turns. The first is errorscape. must and goal are how many times as fast as the second
// it is to be.
type race struct {
	work       string
	rounds     int
	must, goal float64
	entrants   []entrant
}

func (r race) run(b *bench) {
	if b.compares() {
		r.compareBuilds(b)
		return
	}
	times := make(samples, len(r.entrants))
	for range r.rounds {
		for i, e := range r.entrants {
			times.add(i, e.measure(b, b.ours()))
		}
	}
	r.report(b, times.medians())
}

// report takes a time for each entrant.
func (r race) report(b *bench, medians []float64) {
	format := seconds().format
	b.row(r.work, r.entrants[0].name, format(medians[0]), "", "", "")
	for i := 1; i < len(r.entrants); i++ {
		ratio, aim := medians[i]/medians[0], ""
		if i == 1 {
			aim = strings.TrimPrefix(fmt.Sprintf("must %v×, goal %v×", r.must, r.goal), "must 0×, ")
		}
		holds := i > 1 || ratio >= r.must
		b.row("", r.entrants[i].name, format(medians[i]), fmt.Sprintf("%.1f×", ratio), aim, verdict(holds))
	}
}

// compareBuilds leaves the peers out.
func (r race) compareBuilds(b *bench) {
	for _, e := range r.entrants {
		variant, isOurs := strings.CutPrefix(e.name, "errorscape")
		if !isOurs {
			continue
		}
		times := b.newSamples()
		b.inTurns(r.rounds, func(index int, which build) { times.add(index, e.measure(b, which)) })
		b.report(r.work+variant, seconds(), times.medians())
	}
}

func timePictures(b *bench) {
	const still = "errorscape render -o still.png"
	for _, which := range b.builds {
		b.run(which, still) // which fills the shader cache
	}
	race{work: "1080p still", rounds: 7, must: 4, goal: 8, entrants: []entrant{
		{name: "errorscape", line: still},
		{name: "gnuplot", line: "gnuplot -e out='still.png' still.gp"},
		{name: "matplotlib", line: "python draw_matplotlib.py still still.png"},
		{name: "PyVista", line: "python draw_pyvista.py still still.png"},
		{name: "errorscape, no shader cache", line: "env MESA_SHADER_CACHE_DISABLE=true " + still},
	}}.run(b)
	for _, plot := range [][2]string{{"surface", ""}, {"contour map", " --view top"}} {
		race{work: "PDF of a " + plot[0], rounds: 7, must: 2, goal: 3, entrants: []entrant{
			{name: "errorscape", line: "errorscape render -o figure.pdf" + plot[1]},
			{name: "matplotlib's contour map", line: "python draw_matplotlib.py map figure.pdf"},
		}}.run(b)
	}
	race{work: "orbiting 720p frame", rounds: 5, must: 2, goal: 3, entrants: []entrant{
		{name: "errorscape", line: "errorscape bench", label: "orbiting frame", unit: 1e-3},
		{name: "PyVista, no anti-aliasing", line: "python draw_pyvista.py frames 120 aliased", unit: 1e-3},
	}}.run(b)
	race{work: "120-frame 720p MP4", rounds: 3, must: 8, goal: 15, entrants: []entrant{
		{name: "errorscape", line: "errorscape render -o orbit.mp4 --orbit --seconds 4 --size 1280x720"},
		{name: "PyVista", line: "python draw_pyvista.py movie orbit.mp4"},
	}}.run(b)
}

func timeSlices(b *bench) {
	shapes := []string{"three 1000 30 32 24 16 4", "seven 300 20 64 64 64 64 64 64 5", "wide 200 784 256 128 10"}
	for _, shape := range shapes {
		b.run(b.ours(), "python make_models.py "+shape)
	}
	const (
		ours = "errorscape grid -o slice.npz --grid 257 --model %[1]s/model.safetensors --data %[1]s/data.csv " +
			"--directions %[1]s/directions.npz --activation %s"
		torch = "python slice_torch.py batched %s %s 257"
	)
	for _, m := range []struct {
		name, folder, activation string
		must, goal               float64
	}{
		{"4-8-3, 150 rows", "iris", "tanh", 2, 5},
		{"64-32-10, 1,797 rows", "digits", "relu", 2, 5},
		{"30-32-24-16-4, 1,000 rows", "three", "relu", 1.5, 3},
		{"20, six of 64, 5; 300 rows", "seven", "relu", 1.5, 3},
		{"784-256-128-10, 200 rows", "wide", "relu", 0, 2},
	} {
		race{work: "257² slice of " + m.name, rounds: 3, must: m.must, goal: m.goal, entrants: []entrant{
			{name: "errorscape", line: fmt.Sprintf(ours, m.folder, m.activation)},
			{name: "PyTorch, batched", line: fmt.Sprintf(torch, m.folder, m.activation), unit: 1},
		}}.run(b)
	}
}

func timeTraining(b *bench) {
	for _, m := range []struct{ folder, rows, inputs, hidden, classes string }{
		{"broad", "1200", "500", "200,100", "8"},
		{"deep", "3000", "90", "128,128,64", "5"},
	} {
		b.run(b.ours(), strings.Join([]string{"python make_models.py", m.folder, m.rows, m.inputs, m.classes}, " "))
		shape := strings.Join([]string{m.inputs, strings.ReplaceAll(m.hidden, ",", "-"), m.classes}, "-")
		work := fmt.Sprintf("500 steps of %s, %s rows", shape, m.rows)
		ours := fmt.Sprintf("errorscape descend -o paths.csv --data %s/data.csv --hidden %s", m.folder, m.hidden)
		torch := fmt.Sprintf("python train_torch.py %s/data.csv %s 500", m.folder, m.hidden)
		race{work: work, rounds: 5, must: 1.2, goal: 2, entrants: []entrant{
			{name: "errorscape", line: ours},
			{name: "PyTorch, its loop alone", line: torch, unit: 1},
		}}.run(b)
	}
}
