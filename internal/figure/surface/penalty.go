package surface

import (
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/source"
)

// PenaltyContours has the lines of [plot.PenaltyContours] ready to be drawn.
type PenaltyContours struct {
	plot.PenaltyContours
	PenaltyLines, BareLines Isolines
	AxisLines               *picture.Lines
}

// Isolines is [plot.Isolines] as a picture has them.
type Isolines struct{ Touching, Others *picture.Lines }

// tracePenalty gives empty lines if the penalty is nil.
func (m *Mesh) tracePenalty(penalty source.HeightFunc) *PenaltyContours {
	var traced plot.PenaltyContours
	if penalty != nil {
		traced = m.Terrain.PenaltyContours(m.Drawn.Height(), penalty)
	}
	lines := func(of plot.Isolines) Isolines {
		return Isolines{&picture.Lines{Segments: of.Touching}, &picture.Lines{Segments: of.Others}}
	}
	return &PenaltyContours{traced, lines(traced.Penalty), lines(traced.Bare), &picture.Lines{Segments: traced.Axes}}
}
