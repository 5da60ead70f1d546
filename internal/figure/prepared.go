package figure

import (
	"sync/atomic"

	"errorscape/internal/figure/content"
	"errorscape/internal/figure/descent"
	"errorscape/internal/figure/surface"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
)

// Prepared is the part of a plot that may take long to work out: its paths, its ranges and their trails.
// Any number of figures may share one, on any goroutines. The heights and the basins that they finish are kept
// with it, and pass to each scene that is prepared from it.
type Prepared struct {
	// Timeline paces the paths that are not hidden.
	Timeline plot.Timeline

	// scene has the ranges, the scale, the rates and the starts that were chosen for it.
	scene loaded.Scene
	// err is why the scene has no surface. Only heights is then of use, to a later scene.
	err error
	// heights has each that the scene can show: 0 for the whole loss, and from 1 a pattern's share.
	heights map[int]*height
	span    plot.Span
	box     plot.Box
	costly  bool
	basins  *atomic.Pointer[finishedBasins]
}

// height is the paths under the whole loss, or under one pattern's share of it.
type height struct {
	land    *plot.Landscape
	content *content.Plot
	// losses is nil unless the scene shows the descent panel.
	losses *descent.Losses
	// lastRide is the plan that a camera last followed under this height.
	lastRide atomic.Pointer[ride]
}

// Prepare runs a valid scene's paths, but for those that an earlier scene, if there is one, has in common
// with it. While a number is being dragged the height scale should be steady, and then only grows.
// A scene that has no surface is refused when a figure adopts it.
func Prepare(s loaded.Scene, earlier *Prepared, steady bool) *Prepared {
	return PrepareAs(parallel.Now(), s, earlier, steady)
}

// PrepareAs is [Prepare] as a job; see [plot.NewAs].
func PrepareAs(job parallel.Job, s loaded.Scene, earlier *Prepared, steady bool) *Prepared {
	if earlier == nil {
		earlier = &Prepared{basins: &atomic.Pointer[finishedBasins]{}}
		steady = false
	}
	p := &Prepared{scene: s, heights: map[int]*height{}, basins: earlier.basins}
	p.runPaths(job, earlier)
	whole := p.landscape(0)
	p.span, p.err = whole.HeightRange()
	if p.err != nil {
		return p
	}
	p.scene.Surface.Z.Scale = whole.HeightScale()
	if len(p.heights) > 1 {
		p.span.Lo = 0 // so that the patterns' shares fit under the whole
	}
	if steady {
		p.span.Lo = min(p.span.Lo, earlier.span.Lo)
		p.span.Hi = max(p.span.Hi, earlier.span.Hi)
		p.span.Small = earlier.span.Small
	}
	p.box = whole.Box(p.span)
	p.costly = surface.Costly(whole)
	p.drapePaths()
	p.chooseDirection()
	return p
}

// landscape returns nil for a height that the scene cannot show.
func (p *Prepared) landscape(pattern int) *plot.Landscape {
	if h, found := p.heights[pattern]; found {
		return h.land
	}
	return nil
}

// runPaths makes each height's landscape. The whole loss comes first, and chooses the ranges and rates for the others.
func (p *Prepared) runPaths(job parallel.Job, earlier *Prepared) {
	shown, patterns := p.scene.Surface.Pattern, len(p.scene.Network.Patterns)
	showsEach := p.scene.Picture.Panel == scene.PanelDerivation && patterns > 1
	for pattern := range patterns + 1 {
		if pattern != 0 && pattern != shown && !showsEach {
			continue
		}
		showing := p.scene
		showing.Surface.Pattern = pattern
		p.heights[pattern] = &height{land: plot.NewAs(job, showing, earlier.landscape(pattern))}
		p.scene = p.landscape(0).Scene
		p.scene.Surface.Pattern = shown
	}
}

func (p *Prepared) drapePaths() {
	var names *lesson.Names
	if p.scene.Traits().HasLesson {
		names = lesson.NewNames(p.scene)
	}
	for _, h := range p.heights {
		h.content = content.New(h.land, p.span, p.box, names)
		if p.scene.Picture.Panel == scene.PanelDescent {
			h.losses = descent.NewLosses(h.content)
		}
	}
	var trails []plot.Trail
	for _, trail := range p.heights[0].content.Trails {
		trails = append(trails, trail.Trail)
	}
	p.Timeline = plot.NewTimeline(trails)
}
