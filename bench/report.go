//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
)

// unit is how a figure is printed and compared.
type unit struct {
	format func(float64) string
	// moreIsBetter is true of a rate.
	moreIsBetter bool
	// resolution is a difference that is too small to count.
	resolution float64
}

func seconds() unit {
	return unit{format: func(value float64) string {
		if value < 1 {
			return fmt.Sprintf("%.3g ms", 1000*value)
		}
		return fmt.Sprintf("%.3g s", value)
	}}
}

func megabytes() unit { return unit{format: printing("%.0f MB")} }

func frameRate() unit { return unit{format: printing("%.1f frames a second"), moreIsBetter: true} }

func shareOfACore() unit { return unit{format: printing("%.1f%% of a core"), resolution: 0.5} }

func printing(format string) func(float64) string {
	return func(value float64) string { return fmt.Sprintf(format, value) }
}

func (b *bench) row(cells ...string) { fmt.Fprintln(b.table, strings.Join(cells, "\t")) }

// report prints a figure, of which values has one for each build, and then any remarks.
func (b *bench) report(name string, u unit, values []float64, remarks ...string) {
	cells := []string{name, u.format(values[0])}
	if b.compares() {
		cells = append(cells, u.compare(values[0], values[1])...)
	}
	b.row(append(cells, remarks...)...)
}

// compare returns the other build's figure, the ratio of the costs, and a mark if ours is over a tenth worse.
func (u unit) compare(ours, other float64) []string {
	cost, otherCost := ours, other
	if u.moreIsBetter {
		cost, otherCost = 1/ours, 1/other
	}
	ratio, mark := "", ""
	if otherCost > 0 {
		ratio = fmt.Sprintf("%.2f×", cost/otherCost)
	}
	if cost > 1.1*otherCost+u.resolution {
		mark = "WORSE"
	}
	return []string{u.format(other), ratio, mark}
}

// verdict is empty for a figure that holds.
func verdict(holds bool) string {
	if holds {
		return ""
	}
	return "FALLS SHORT"
}

// samples has each build's measurements of one figure.
type samples [][]float64

func (b *bench) newSamples() samples { return make(samples, len(b.builds)) }

func (s samples) add(build int, value float64) { s[build] = append(s[build], value) }

func (s samples) medians() []float64 {
	medians := make([]float64, len(s))
	for i, values := range s {
		medians[i] = median(values)
	}
	return medians
}

// ours is the median of the working tree's build.
func (s samples) ours() float64 { return median(s[0]) }

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// inTurns measures each build so many times. They take it in turns to go first.
func (b *bench) inTurns(rounds int, measure func(index int, which build)) {
	for round := range rounds {
		for turn := range b.builds {
			index := (round + turn) % len(b.builds)
			measure(index, b.builds[index])
		}
	}
}
