package figure

import (
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/curve"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/figure/surface"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// The multiplications that a section may take, and the heights that it needs at the least and at the most.
const (
	sectionBudget       = 4e6
	leastSectionHeights = 1000
	mostSectionHeights  = 30000
)

// tracedSection is the section that a plot last showed. It lasts while the ball moves along it.
type tracedSection struct {
	key     sectionKey
	section plot.Section
	profile plot.Profile
	// lines is the section in the box, once a surface has been marked with it.
	lines *picture.Lines
}

type sectionKey struct {
	moment surface.Moment
	// mesh is nil unless the section is interpolated from its samples.
	mesh *surface.Mesh
	box  plot.Box
	axis int
	held float64
}

// interpolatesSection reports whether exact heights would hold a frame up, so that a section is cut from the grid.
func (p *Plot) interpolatesSection() bool {
	land := p.Landscape
	return land.Progressive() || !land.Scene.Surface.OneVariable() &&
		land.Surface(0, 0).Source().Cost()*leastSectionHeights > sectionBudget
}

// needsGrid reports whether drawing the plot takes the samples of its surface.
func (p *Plot) needsGrid() bool { return !p.isCurve() || p.interpolatesSection() }

// section returns the one through the selected ball. The plot must have the frame's surface, if it interpolates.
func (p *Plot) section(shown *content.Plot, pattern int, frame Frame) *tracedSection {
	selected := p.selected(frame)
	key := sectionKey{moment: p.moment(pattern, frame), box: shown.Box, axis: p.Scene.Picture.SectionAxis()}
	key.held = shown.SectionPlace(selected, frame.Step).Values()[1-key.axis]
	if p.interpolatesSection() {
		key.mesh = p.mesh
	}
	if key == p.traced.key {
		return &p.traced
	}
	section := shown.Land.Surface(key.moment.Path, key.moment.Step).Section(key.axis, key.held)
	if key.mesh != nil {
		section = section.Interpolated(p.samples.Grid, key.box.Z.Log)
	}
	heights := min(max(sectionBudget/max(section.Cost(), 1), leastSectionHeights), mostSectionHeights)
	p.traced = tracedSection{key: key, section: section, profile: section.Trace(&key.box, int(heights))}
	return &p.traced
}

func (p *Plot) curveState(shown *content.Plot, pattern int, frame Frame) curve.State {
	traced, selected := p.section(shown, pattern, frame), p.selected(frame)
	return curve.State{
		Section:  traced.section,
		Profile:  traced.profile,
		Step:     frame.Step,
		Order:    shown.DrawingOrder(p.Scene.Picture, selected),
		Selected: selected,
	}
}

// markSection draws the plane that cuts the surface, and returns the line along which it does.
func (l *plotLayout) markSection(c *overlay.Context, frame Frame) []picture.Ribbon {
	traced := l.plot.section(l.content, l.pattern, frame)
	if traced.lines == nil {
		traced.lines = overlay.SectionLines(&l.content.Box, traced.section, traced.profile)
	}
	overlay.DrawCuttingPlane(c, traced.section)
	return []picture.Ribbon{overlay.SectionRibbon(c, traced.lines)}
}
