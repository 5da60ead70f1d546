package figure

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"errorscape/internal/figure/content"
	"errorscape/internal/figure/descent"
	"errorscape/internal/figure/surface"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation/mathtext"
)

// PreparedPlot is one plot of a [Prepared].
type PreparedPlot struct {
	// Timeline is that of the whole figure.
	Timeline plot.Timeline

	// asked is the plot as the whole scene has it. scene has the ranges, the scale, the rates and the starts that
	// were chosen for it.
	asked loaded.Plot
	scene loaded.Scene
	// heights has each that the scene can show: 0 for the whole loss, and from 1 a pattern's share.
	heights map[int]*height
	span    plot.Span
	box     plot.Box
	// measure is the index of the first plot that measures the same thing, and so has the same scale of height.
	measure int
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

func newPreparedPlot(job parallel.Job, part loaded.Plot, earlier *PreparedPlot) *PreparedPlot {
	p := &PreparedPlot{asked: part, basins: cmp.Or(earlier.basins, &atomic.Pointer[finishedBasins]{})}
	p.runPaths(job, part.Scene, earlier)
	return p
}

// landscape returns nil for a height that the scene cannot show.
func (p *PreparedPlot) landscape(pattern int) *plot.Landscape {
	if h, found := p.heights[pattern]; found {
		return h.land
	}
	return nil
}

// runPaths makes each height's landscape of a scene. The whole loss comes first, and chooses the ranges and rates
// for the others. Earlier may be the plot itself.
func (p *PreparedPlot) runPaths(job parallel.Job, s loaded.Scene, earlier *PreparedPlot) {
	shown, patterns := s.Surface.Pattern, len(s.Network.Patterns)
	showsEach := s.Picture.Panel == scene.PanelDerivation && patterns > 1
	heights := map[int]*height{}
	for pattern := range patterns + 1 {
		if pattern != 0 && pattern != shown && !showsEach {
			continue
		}
		s.Surface.Pattern = pattern
		heights[pattern] = &height{land: plot.NewAs(job, s, earlier.landscape(pattern))}
		s = heights[0].land.Scene
	}
	s.Surface.Pattern = shown
	p.scene = s
	p.heights = heights
}

// measureSpan finds the range of the heights, and the scale that suits them.
func (p *PreparedPlot) measureSpan() (err error) {
	whole := p.landscape(0)
	if p.span, err = whole.HeightRange(); err != nil {
		return err
	}
	p.scene.Surface.Z.Scale = whole.HeightScale()
	if len(p.heights) > 1 {
		p.span.Lo = 0 // so that the patterns' shares fit under the whole
	}
	return nil
}

// holdSpan lets the span only grow from an earlier one.
func (p *PreparedPlot) holdSpan(earlier plot.Span) {
	p.span.Lo = min(p.span.Lo, earlier.Lo)
	p.span.Hi = max(p.span.Hi, earlier.Hi)
	p.span.Small = earlier.Small
}

func (p *PreparedPlot) chooseBox() {
	whole := p.landscape(0)
	p.box = whole.Box(p.span)
	p.costly = surface.Costly(whole)
}

func (p *PreparedPlot) drapePaths() {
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
}

func (p *PreparedPlot) buildMesh(samples surface.Samples) *surface.Mesh {
	return surface.BuildMesh(samples, p.box, p.span)
}

// viewedAs returns the plot's scene with the picture, camera and lesson settings of the whole scene that it is from.
// Its labels and its selected path are those of its source.
func (p *PreparedPlot) viewedAs(whole loaded.Scene) loaded.Scene {
	if !whole.HasSeveralPlots() {
		return whole
	}
	s, sources := withView(p.scene, whole), whole.Sources()
	own := sources[min(p.asked.Source, len(sources)-1)].Picture
	s.Picture.Plot = 0
	s.Picture.Labels = own.Labels
	s.Picture.Path = slices.Index(p.asked.Paths, own.Path-1) + 1
	s.Picture.Panel = p.scene.Picture.Panel
	if p.asked.Source > 0 {
		s.Picture.Chain = p.scene.Picture.Chain
		s.Lesson.Scene, s.Lesson.Set = p.scene.Lesson.Scene, p.scene.Lesson.Set
		s.Lesson.LossName = p.scene.Lesson.LossName
	}
	return s
}

// withView returns a scene with another's picture, camera and lesson settings.
func withView(s, view loaded.Scene) loaded.Scene {
	s.Picture = view.Picture
	s.Camera = view.Camera
	s.Lesson = view.Lesson
	return s
}

// name is what a panel calls the plot, which has an index.
func (p *PreparedPlot) name(index int) string {
	const longest = 19 // letters, which leave the panel room for its own words
	if heading := mathtext.Plain(p.asked.Heading); heading != "" && utf8.RuneCountInString(heading) <= longest {
		return heading
	}
	return fmt.Sprintf("Plot %d", index+1)
}
