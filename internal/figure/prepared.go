package figure

import (
	"cmp"

	"errorscape/internal/figure/content"
	"errorscape/internal/figure/surface"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/source"
)

// Prepared is the part of a figure that may take long to work out: its plots' paths, ranges and trails.
// Any number of figures may share one, on any goroutines. The heights and the basins that they finish are kept
// with it, and pass to each scene that is prepared from it.
type Prepared struct {
	// Timeline paces the paths of all the plots that are not hidden.
	Timeline plot.Timeline

	// scene has the camera's direction. If it is its own one plot, it also has all that was chosen for that.
	scene loaded.Scene
	plots []*PreparedPlot
	// err is why a plot has no surface. The plots are then of use only to a later scene.
	err error
}

// Prepare runs a valid scene's paths, but for those that an earlier scene, if there is one, has in common with it.
// While a number is being dragged the plots should be steady: ranges that the scene leaves open then stay as they
// were, and the height's scale only grows. A scene that has no surface is refused when a figure adopts it.
func Prepare(s loaded.Scene, earlier *Prepared, steady bool) *Prepared {
	return PrepareAs(parallel.Now(), s, earlier, steady)
}

// PrepareAs is [Prepare] as a job; see [plot.NewAs].
func PrepareAs(job parallel.Job, s loaded.Scene, earlier *Prepared, steady bool) *Prepared {
	return preparePlots(job, s, s.Plots(), cmp.Or(earlier, &Prepared{}), steady)
}

// preparePlots prepares a scene as some plots, which may lack some of its paths.
func preparePlots(job parallel.Job, s loaded.Scene, parts []loaded.Plot, earlier *Prepared, steady bool) *Prepared {
	p := &Prepared{scene: s}
	steady = steady && len(earlier.plots) == len(parts)
	for i, part := range parts {
		before := p.predecessor(part, i, earlier)
		if steady {
			part.Scene = withRangesOf(part.Scene, before.scene)
		}
		p.plots = append(p.plots, newPreparedPlot(job, part, before))
	}
	p.shareRanges(job)
	p.shareSurfaces(earlier)
	if p.err = p.measure(job); p.err != nil {
		return p
	}
	for i, one := range p.plots {
		if steady {
			one.holdSpan(earlier.plots[i].span)
		}
		one.chooseBox()
	}
	p.shareHeightScales()
	p.drapePaths()
	if !s.HasSeveralPlots() {
		p.scene = p.plots[0].scene
	}
	p.chooseDirection()
	return p
}

// predecessor returns the plot whose work a new one is most likely to take over. It may be empty.
func (p *Prepared) predecessor(part loaded.Plot, index int, earlier *Prepared) *PreparedPlot {
	switch {
	case index < len(earlier.plots):
		return earlier.plots[index]
	case index > 0 && p.plots[index-1].asked.Source == part.Source:
		return &PreparedPlot{heights: p.plots[index-1].heights}
	}
	return &PreparedPlot{}
}

// withRangesOf fills in those of a scene's ranges that are open.
func withRangesOf(s, other loaded.Scene) loaded.Scene {
	if s.Surface.X.Range == nil {
		s.Surface.X.Range = other.Surface.X.Range
	}
	if s.Surface.Y.Range == nil {
		s.Surface.Y.Range = other.Surface.Y.Range
	}
	return s
}

// drapePaths also gives all the plots one clock.
func (p *Prepared) drapePaths() {
	var trails []plot.Trail
	for _, one := range p.plots {
		one.drapePaths()
		for _, trail := range one.heights[0].content.Trails {
			trails = append(trails, trail.Trail)
		}
	}
	p.Timeline = plot.NewTimeline(trails)
	for _, one := range p.plots {
		one.Timeline = p.Timeline
	}
}

// SampleInterpolated computes the grid of each interpolated surface that is not costly, which adopting the scene
// would otherwise do on the figure's goroutine.
func (p *Prepared) SampleInterpolated(job parallel.Job) {
	for _, one := range p.plots {
		if p.err == nil && one.scene.Traits().Interpolated && !one.costly {
			moment := surface.Moment{Land: one.landscape(0)}
			_, _ = surface.Sample(job, source.CPUSampler{}, moment, surface.Patient) // an error comes again
		}
	}
}

// Shown is one plot of a [Prepared], under the whole of its loss.
type Shown struct {
	// Plot is as the whole scene has it, and Content has all that was chosen and computed for it.
	Plot    loaded.Plot
	Content *content.Plot
	// Measure is the index of the first plot with which it shares a scale of height.
	Measure int
}

// Shown returns the plots, or why one of them has no surface.
func (p *Prepared) Shown() (plots []Shown, err error) {
	for _, one := range p.plots {
		plots = append(plots, Shown{Plot: one.asked, Content: one.heights[0].content, Measure: one.measure})
	}
	return plots, p.err
}

// parts returns the plots with all that was chosen for them.
func (p *Prepared) parts() (parts []loaded.Plot) {
	for _, one := range p.plots {
		part := one.asked
		part.Scene = one.scene
		parts = append(parts, part)
	}
	return parts
}
