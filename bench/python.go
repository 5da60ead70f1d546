//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

func timePython(b *bench) {
	check(os.CopyFS(filepath.Join(b.scratch, "errorscape"), os.DirFS("python/errorscape")))
	check(os.CopyFS(filepath.Join(b.scratch, "cnn"), os.DirFS("python/tests/cnn")))
	for _, m := range []struct {
		name, model string
		side        int
		must        float64
	}{
		{"a CNN with skips", "skip", 49, 1.5},
		{"a CNN without", "noskip", 49, 1.5},
		{"a small transformer", "transformer", 49, 0},
		{"25 million parameters", "large", 9, 0},
	} {
		if !b.wants(m.model) {
			continue
		}
		ours := entrant{name: "errorscape", unit: 1}
		ours.line = fmt.Sprintf("python grid_errorscape.py errorscape %s %d", m.model, m.side)
		loop := entrant{name: "a plain loop", line: fmt.Sprintf("python grid_loop.py %s %d", m.model, m.side), unit: 1}
		all := race{work: fmt.Sprintf("%d² plane of %s", m.side, m.name), must: m.must, goal: 2}
		all.entrants = []entrant{ours, loop}
		loopTime := loop.measure(b, b.ours())
		all.report(b, []float64{ours.measure(b, b.ours()), loopTime})
		if m.side > 13 { // below which a tolerance spares no sample
			ours.line += " 0.01"
			some := race{work: "The same to 1%", must: 5, goal: 5, entrants: all.entrants}
			some.report(b, []float64{ours.measure(b, b.ours()), loopTime})
		}
	}
}
