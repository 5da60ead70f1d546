package figure

import (
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// Prepared is the part of a figure that may take long to work out, and needs no GL.
type Prepared struct {
	// Timeline paces the paths that are not hidden.
	Timeline plot.Timeline

	scene loaded.Scene
	// heights has a landscape for each height that the scene can show: 0 for the whole loss, and then a pattern's share.
	heights map[int]*plot.Landscape
	trails  map[int][]plot.Trail
	// charts is empty unless the panel has one.
	charts map[int]*chart
	// endings may take a close look at where each path ends.
	endings map[int][]string
	span    plot.Span
	box     plot.Box
	err     error
}

// Prepare runs a valid scene's paths, but for those that an earlier scene, if there is one, has in common
// with it. While a number is being dragged the height scale should be steady, and then only grows.
func Prepare(s loaded.Scene, earlier *Prepared, steady bool) *Prepared {
	return PrepareAs(parallel.Now(), s, earlier, steady)
}

// PrepareAs is [Prepare] as a job; see [plot.NewAs].
func PrepareAs(job parallel.Job, s loaded.Scene, earlier *Prepared, steady bool) *Prepared {
	p := &Prepared{scene: s, heights: map[int]*plot.Landscape{}, trails: map[int][]plot.Trail{}, charts: map[int]*chart{}}
	if earlier == nil {
		earlier, steady = &Prepared{}, false
	}
	for pattern := range len(s.Network.Patterns) + 1 {
		derived := s.Picture.Panel == scene.PanelDerivation && len(s.Network.Patterns) > 1
		if pattern == 0 || pattern == s.Surface.Pattern || derived {
			showing := p.scene
			showing.Surface.Pattern = pattern
			p.heights[pattern] = plot.NewAs(job, showing, earlier.heights[pattern])
			p.scene = p.heights[0].Scene
			p.scene.Surface.Pattern = s.Surface.Pattern
		}
	}
	if p.span, p.err = p.heights[0].Survey(); p.err != nil {
		return p
	}
	p.scene.Surface.Z.Scale = p.heights[0].HeightScale()
	if len(p.heights) > 1 {
		p.span.Lo = 0 // so that the patterns' shares fit under the whole
	}
	if steady {
		p.span.Lo, p.span.Hi, p.span.Small = min(p.span.Lo, earlier.span.Lo), max(p.span.Hi, earlier.span.Hi), earlier.span.Small
	}
	p.box = p.heights[0].Box(p.span)
	p.endings = map[int][]string{}
	for pattern, land := range p.heights {
		p.endings[pattern] = endings(land, &p.box)
		if p.trails[pattern] = p.box.Trails(land); s.Picture.Panel == scene.PanelDescent {
			p.charts[pattern] = newChart(land, p.trails[pattern], &p.box)
		}
	}
	p.Timeline = plot.NewTimeline(p.trails[0])
	return p
}
