package figure

import (
	"fmt"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// These steps of [Prepare] give plots the same scales where they show the same quantity.

// shareRanges widens each range that is left open to hold those of the same quantity in the other plots.
func (p *Prepared) shareRanges(job parallel.Job) {
	if len(p.plots) == 1 || slices.ContainsFunc(p.plots, (*PreparedPlot).failed) {
		return
	}
	ranges := make([][2][]float64, len(p.plots))
	for i, one := range p.plots {
		ranges[i] = [2][]float64{p.sharedRange(one, 0), p.sharedRange(one, 1)}
	}
	for i, one := range p.plots {
		x, y := ranges[i][0], ranges[i][1]
		if slices.Equal(x, one.scene.Surface.X.Range) && slices.Equal(y, one.scene.Surface.Y.Range) {
			continue
		}
		s := one.asked.Scene
		s.Surface.X.Range = x
		s.Surface.Y.Range = y
		one.runPaths(job, s, one)
	}
}

func (p *PreparedPlot) failed() bool { return p.landscape(0).Err() != nil }

func (p *Prepared) sharedRange(of *PreparedPlot, axis int) []float64 {
	rangeOf := func(s scene.Surface) []float64 { return [2][]float64{s.X.Range, s.Y.Range}[axis] }
	shared := rangeOf(of.scene.Surface)
	if shared == nil || rangeOf(of.asked.Scene.Surface) != nil {
		return shared
	}
	for _, other := range p.plots {
		if own := rangeOf(other.scene.Surface); own != nil && of.landscape(0).SameAxis(other.landscape(0), axis) {
			shared = []float64{min(shared[0], own[0]), max(shared[1], own[1])}
		}
	}
	return shared
}

// shareSurfaces has plots of one surface analyse and sample it only once, and not at all if an earlier plot has.
func (p *Prepared) shareSurfaces(earlier *Prepared) {
	if len(p.plots) == 1 {
		return
	}
	for i, one := range p.plots {
		for _, other := range slices.Concat(earlier.plots, p.plots[:i]) {
			for pattern, h := range one.heights {
				if known := other.landscape(pattern); known != nil {
					h.land.Inherit(known)
				}
			}
		}
	}
}

// measure finds each plot's span, and which plots measure the same thing. If any of those needs a log scale, so do
// all that leave theirs open.
func (p *Prepared) measure(job parallel.Job) error {
	for i, one := range p.plots {
		if err := one.measureSpan(); err != nil {
			return p.blame(i, err)
		}
	}
	for i, one := range p.plots {
		needsLog := func(other *PreparedPlot) bool { return other.isLog() && one.measuresAs(other) }
		if one.asked.Scene.Surface.Z.Scale != "" || one.isLog() || !slices.ContainsFunc(p.plots, needsLog) {
			continue
		}
		s := one.scene
		s.Surface.Z.Scale = scene.ScaleLog
		one.runPaths(job, s, one)
		if err := one.measureSpan(); err != nil {
			return p.blame(i, err)
		}
	}
	for i, one := range p.plots {
		one.measure = i
		for j, other := range p.plots[:i] {
			if other.measure == j && one.isLog() == other.isLog() && one.measuresAs(other) {
				one.measure = j
				break
			}
		}
	}
	return nil
}

// blame says which of several plots an error is about.
func (p *Prepared) blame(index int, err error) error {
	if len(p.plots) == 1 {
		return err
	}
	return fmt.Errorf("plot %d: %w", index+1, err)
}

func (p *PreparedPlot) isLog() bool { return p.scene.Surface.Z.Scale == scene.ScaleLog }

func (p *PreparedPlot) measuresAs(other *PreparedPlot) bool {
	return p.landscape(0).SameMeasure(other.landscape(0))
}

// measuring returns the plots that have a plot's scale of height, itself among them.
func (p *Prepared) measuring(as *PreparedPlot) []*PreparedPlot {
	return slices.DeleteFunc(slices.Clone(p.plots), func(one *PreparedPlot) bool { return one.measure != as.measure })
}

// shareHeightScales gives the plots that measure one thing a scale that holds them all.
func (p *Prepared) shareHeightScales() {
	for i, first := range p.plots {
		if first.measure != i {
			continue
		}
		group := p.measuring(first)
		var all, calm []plot.Scale
		for _, one := range group {
			all = append(all, one.box.Z)
			if !one.landscape(0).RunsAway() {
				calm = append(calm, one.box.Z)
			}
		}
		if calm == nil {
			calm = all
		}
		shared := plot.Union(calm)
		for _, one := range group {
			one.box.Z = shared
		}
	}
}
