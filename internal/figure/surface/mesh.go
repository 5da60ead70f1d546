package surface

import (
	"image"
	"math"
	"slices"
	"sync"

	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// mostWithHoles is the samples a side of a surface with holes that has too many for a mesh with a vertex for each.
const mostWithHoles = 513

// Mesh is samples standing in a box, ready to be drawn. It is immutable.
type Mesh struct {
	// Drawn is the surface itself, or the smooth one through its samples if it is too slow to ask again.
	Drawn   plot.Surface
	Terrain plot.Terrain
	// DeadUnits is where the surface is hatched.
	DeadUnits plot.DeadUnitMask
	Picture   picture.Mesh
	// Downhill returns the field of arrows, which is made when first asked for.
	Downhill func() *picture.Lines
	// Penalty returns the contours of the penalty, likewise.
	Penalty func() *PenaltyContours
}

// BuildMesh stands samples in the box that shows a span of heights.
func BuildMesh(samples Samples, box plot.Box, span plot.Span) *Mesh {
	surface, grid := samples.Surface.Smoothed(samples.Grid, box.Z.Log)
	b := builder{surface: surface, poles: span.Poles, rough: samples.Rough}
	torn := span.Poles == [2]bool{true, true}
	hasHoles := samples.Surface.MayHaveHoles() && (torn || slices.ContainsFunc(grid.Heights, math.IsNaN))
	if hasHoles && !grid.Meshable() {
		grid = b.resampled(grid, mostWithHoles)
	}

	m := &Mesh{Drawn: surface, Terrain: box.Terrain(grid), DeadUnits: surface.DeadUnitMask(grid)}
	if !samples.coarseOnPurpose() {
		m.Terrain.Interpolate(surface)
	}
	field := b.heightField(&m.Terrain)
	if field.HasHoles() { // whose rims may reach further than its samples
		m.Terrain.Clipped = box.ClipsLevels(field.Levels)
	}
	if m.DeadUnits.Units != nil {
		field.Hatching = m.DeadUnits.Margins.Heights
		field.HatchingSize = m.DeadUnits.Margins.Size()
	}
	m.Picture = picture.Mesh{
		Field:     field,
		Half:      box.Half,
		BoxHeight: plot.BoxHeight,
		Floor:     box.Floor(),
		Ceiling:   box.Ceiling(),
		Cut:       m.Terrain.Clipped,
	}

	refined := samples.Land.Refined() && !samples.Rough
	if refined {
		field.Cells = grid.Size().Sub(image.Pt(1, 1))
	} else {
		field.Cells = m.Terrain.MeshCells()
	}
	if refined && field.HasHoles() { // which is too much for a software renderer in motion
		coarse := box.Terrain(b.resampled(grid, scene.DefaultGrid))
		m.Picture.DraftField = b.heightField(&coarse)
	}
	m.Downhill = sync.OnceValue(func() *picture.Lines {
		return &picture.Lines{Segments: m.Terrain.Downhill(surface)}
	})
	m.Penalty = sync.OnceValue(func() *PenaltyContours { return m.tracePenalty(samples.Surface.Penalty()) })
	return m
}

// builder turns grids of one surface into height fields.
type builder struct {
	surface plot.Surface
	// poles is the span's.
	poles [2]bool
	// rough is for a mesh that a finer one will replace.
	rough bool
}

func (b builder) resampled(grid plot.Grid, side int) plot.Grid {
	coarser := grid.Within(side)
	coarser.Heights = b.surface.Sample(coarser)
	return coarser
}

// heightField cuts out any holes, and tells the terrain of their rims.
func (b builder) heightField(t *plot.Terrain) *picture.HeightField {
	field := &picture.HeightField{Size: t.Grid.Size(), Levels: t.Levels}
	patchOf := t.Patch
	if b.rough {
		patchOf = t.RoughPatch
	}
	if patch, needed := patchOf(b.surface, b.poles); needed {
		field.Levels = patch.Levels
		field.Shifts = patch.Shifts
		field.Slopes = patch.Slopes
		field.Triangles = patch.Triangles
		t.Rimmed = patch.Levels
	}
	return field
}
