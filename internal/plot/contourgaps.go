package plot

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// ContourGaps says how close the finer contours of a view may lie. That depends on the level alone, so a contour has
// one weight for its whole length. Each knot is a level and the least gap there, in levels.
type ContourGaps [knots]mgl32.Vec2

const knots = 8

// gapGrowth is how fast the least gap grows with the distance from a knot's level.
const gapGrowth = 0.2

// At returns the gap at which a set of contours starts to show around a level.
func (g ContourGaps) At(level float32) float32 {
	least := float32(math.Inf(1))
	for _, knot := range g {
		least = min(least, knot[1]+gapGrowth*mgl32.Abs(level-knot[0]))
	}
	return least
}

// ContourGaps shares the contours out among the levels by how much of a view each fills. A line is so many pixels wide.
func (t *Terrain) ContourGaps(view camera.View, lineWidth float32) (gaps ContourGaps) {
	const (
		// So many contours would cross a view of an even slope. A map has more, since no light shows its shape.
		mostInRelief, mostOnMap = 15, 35
		// lowestShare makes the contours finer towards the lowest ground in view, if that is a floor.
		lowestShare = 0.22
	)
	mostContours := mix(mostInRelief, mostOnMap, view.Parallel)
	groups := t.glimpses(view).grouped()
	meanRise := (groups[knots-1].level - groups[0].level) / (knots - 1)
	for i, group := range groups {
		reach := min(i+1, 2) // a rise over more groups is steadier, but would blur the floor's
		below, above := max(i-reach, 0), min(i+reach, knots-1)
		rise := (groups[above].level - groups[below].level) / float32(above-below)
		level, gap := group.level, knots*rise/mostContours
		if i == 0 {
			// Few rays reach the bottom of a pit, so finer contours there would flicker.
			pit := mgl32.Clamp(3*rise/max(meanRise, 1e-30)-2.3, 0, 1)
			level -= (1 - pit) * rise / 2
			gap = mix(lowestShare*gap, gap, pit)
		}
		gaps[i] = mgl32.Vec2{level, max(gap, finestGap(lineWidth*group.depth/view.Focal()))}
	}
	return gaps
}

// finestGap is for ground where a line's width spans so much of the box. From near it shrinks with the square of that,
// as heights do around a minimum. From afar it grows faster, so that the whole plot has no finer contours.
func finestGap(footprint float32) float32 {
	const perSquare, far = 800, 0.0013
	square := footprint * footprint
	return perSquare * square * (1 + square/(far*far))
}

// glimpse is the ground under a pixel. On a map its depth is the one that gives the map's scale.
type glimpse struct{ level, depth float32 }

// glimpses are in the order of their levels.
type glimpses []glimpse

// glimpses looks through a Fibonacci lattice of pixels, of which no two share a row or a column.
// If all miss, the middle of the floor stands in.
func (t *Terrain) glimpses(view camera.View) (seen glimpses) {
	const count, stride = 55, 34
	for i := range count {
		shares := mgl32.Vec2{float32(i) + 0.5, float32(i*stride%count) + 0.5}.Mul(1.0 / count)
		ray := view.Ray(mgl32.Vec2{shares[0] * view.Size[0], shares[1] * view.Size[1]})
		if distance, hit := t.Glimpse(ray); hit {
			at := ray.At(distance)
			seen = append(seen, glimpse{at[2] / BoxHeight, mix(view.Depth(at), view.Distance, view.Parallel)})
		}
	}
	if len(seen) == 0 {
		return glimpses{{depth: max(view.Eye().Len(), view.Distance)}}
	}
	slices.SortFunc(seen, func(a, b glimpse) int { return cmp.Compare(a.level, b.level) })
	return seen
}

// grouped returns the means of equal shares of them, which change little as one ray slips past a ridge.
func (g glimpses) grouped() (means [knots]glimpse) {
	for i := range knots * len(g) { // each counts as many times as there are groups, so that they divide evenly
		mean, one := &means[i/len(g)], g[i/knots]
		mean.level += (one.level - mean.level) / float32(i%len(g)+1)
		mean.depth += (one.depth - mean.depth) / float32(i%len(g)+1)
	}
	return means
}
