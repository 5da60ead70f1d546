// Package surface decides at how many samples a plot's heights are computed, so that a window is never held up,
// and builds the mesh that a picture has of them.
package surface

import (
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// The multiplications that a surface may take: one that is in motion, and one that the window waits for.
const (
	hurriedBudget = 1e7
	patientBudget = 3e7
	// patientSide bounds the latter's samples too, since each has to be handed to the renderer.
	patientSide = 400
	// mostInSoftware is the samples a side that a software renderer takes in without holding the window up.
	mostInSoftware = 769
)

// Moment decides which surface is drawn. Unless the landscape's surface moves, Path and Step are 0.
type Moment struct {
	Land *plot.Landscape
	Path int
	Step float64
}

// NewMoment returns the moment at which a path's ball is at a step.
func NewMoment(land *plot.Landscape, path int, step float64) Moment {
	if !land.Moving {
		return Moment{Land: land}
	}
	return Moment{Land: land, Path: path, Step: min(step, float64(land.Paths[path].Steps()))}
}

// SameSurface reports whether two moments have the same heights, whatever their paths.
func (m Moment) SameSurface(other Moment) bool {
	return m.Land.SameSurface(other.Land) && m.Path == other.Path && m.Step == other.Step
}

// Samples is a moment's heights.
type Samples struct {
	Moment
	Surface plot.Surface
	Grid    plot.Grid
	// Rough reports that there are fewer samples than the scene asks for, or that they are still to be shaded.
	Rough bool
}

// coarseOnPurpose reports whether the scene asks for fewer than the usual samples of a surface that could have them.
// Those are then all that is drawn, from however close.
func (s Samples) coarseOnPurpose() bool {
	return !s.Land.Progressive() && slices.Min(s.Land.Scene.Surface.Grid) < scene.DefaultGrid
}

// Costly reports whether a landscape's whole grid would hold a window up.
func Costly(land *plot.Landscape) bool {
	surface, size := land.Surface(0, 0), land.Grid().Size()
	side := min(surface.Affordable(patientBudget), patientSide)
	return land.Progressive() || surface.SlowToCompile() || side*side < size.X*size.Y
}

// Haste is how little time a frame has for its heights.
type Haste int

// A draft is a software renderer's frame in motion, whose mesh could not show more samples than it is given.
const (
	Patient Haste = iota
	Hurried
	HurriedDraft
)

// Sample computes a moment's whole grid, or if hurried as much of it as is quickly had.
func Sample(job parallel.Job, sampler source.Sampler, m Moment, haste Haste) (s Samples, err error) {
	hurried := haste != Patient
	s = Samples{Moment: m, Surface: m.Land.ShownSurface(m.Path, m.Step), Grid: m.Land.Grid()}
	if m.Land.Progressive() {
		finest, whole := m.Land.Finest()
		if whole || hurried {
			s.Grid = finest
			s.Rough = !whole
			return s, sampler.Check(s.Surface.Source())
		}
	}
	side := min(max(s.Surface.Affordable(hurriedBudget), 9), 257)
	if haste == HurriedDraft && m.Land.Moving {
		side = min(side, 129)
	}
	if hurried && side < max(len(s.Grid.X), len(s.Grid.Y)) {
		s.Grid = s.Grid.Within(side)
		s.Rough = true
	}
	if hurried && s.Surface.SlowToCompile() {
		s.Grid.Heights = s.Surface.Sample(s.Grid)
		s.Rough = true
		return s, sampler.Check(s.Surface.Source())
	}
	s.Grid, err = m.Land.Sample(job, sampler, s.Surface, s.Grid)
	return s, err
}

// FinerGrids lists the grids by which rough samples are replaced, the finest last. Their sides grow fourfold,
// so that all before the last take a fifteenth of its time. Software reports that the CPU draws the window.
func (s Samples) FinerGrids(software bool) []plot.Grid {
	whole := s.Land.Grid()
	if !s.Land.Progressive() {
		if software && !whole.Meshable() {
			whole = whole.Within(mostInSoftware)
		}
		return []plot.Grid{whole}
	}
	quartered := func(side int) int { return (side-1)/4 + 1 }
	grids := []plot.Grid{whole}
	for side := quartered(max(len(whole.X), len(whole.Y))); side > len(s.Grid.X); side = quartered(side) {
		grids = append(grids, whole.Within(side))
	}
	slices.Reverse(grids)
	return grids
}
