package flatten

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/polyline"
	"errorscape/internal/picture"
)

// The ratios from one width of a growing line to the next. A hidden line has fewer, since its dashes restart with each.
const (
	seenGrowthStep   = 1.02
	hiddenGrowthStep = 1.25
)

// look is what stays the same along a piece.
type look struct {
	seen bool
	// growth is the factor by which the line has widened.
	growth float32
}

func newLook(seen bool, growth float32) look {
	step := hiddenGrowthStep
	if seen {
		step = seenGrowthStep
	}
	if growth > 1 {
		growth = float32(math.Pow(step, math.Round(math.Log(float64(growth))/math.Log(step))))
	}
	return look{seen, max(growth, 1)}
}

// piece is an unbroken part of a line on screen.
type piece struct {
	look
	points []mgl32.Vec2
	// cut tells of each end whether the line passes behind the mesh there, or comes out.
	cut [2]bool
}

// trace projects as much of some lines as has grown and is in view. All is seen if probeAt is nil.
func trace(
	s *sight, lines *picture.Lines, until float32, growth picture.Growth, probeAt func(mgl32.Vec3) probe,
) []piece {
	t := tracer{sight: s, growth: growth, probeAt: probeAt, visited: map[cell]bool{}}
	for _, segment := range lines.Segments {
		first, second := segment[0], segment[1]
		if first[3] >= until {
			break
		}
		if second[3] > until {
			second = first.Add(second.Sub(first).Mul((until - first[3]) / (second[3] - first[3])))
		}
		if from, to, left := polyline.Clip(first.Vec3(), second.Vec3(), s.planes...); left {
			t.add(from, to)
		}
	}
	for i := range t.pieces {
		t.pieces[i].points = simplified(t.pieces[i].points)
	}
	return t.pieces
}

// tracer joins segments into pieces.
type tracer struct {
	sight   *sight
	growth  picture.Growth
	probeAt func(mgl32.Vec3) probe
	pieces  []piece
	visited map[cell]bool
}

// cell is a square of half a pixel that a line has crossed with one look.
type cell struct {
	x, y float32
	look look
}

// add looks at each pixel along a segment.
func (t *tracer) add(from, to mgl32.Vec3) {
	start, end := t.sight.project(from), t.sight.project(to)
	run := end.pixel.Sub(start.pixel)
	if math.IsNaN(float64(run.Len())) {
		return
	}
	var firstProbe, probeRun probe
	if t.probeAt != nil {
		firstProbe = t.probeAt(from)
		probeRun = t.probeAt(to).Sub(firstProbe)
	}
	firstGrowth, lastGrowth := t.growth.At(start.scale), t.growth.At(end.scale)
	steps := float32(int(run.Len()) + 1)
	var current look
	begun := start.pixel
	for step := float32(0); step < steps; step++ {
		share := (step + 0.5) / steps
		seen := t.probeAt == nil || t.sight.sees(firstProbe.Add(probeRun.Mul(share)))
		here := newLook(seen, firstGrowth+share*(lastGrowth-firstGrowth))
		if step > 0 && here != current {
			at := start.pixel.Add(run.Mul(step / steps))
			t.extend(current, begun, at)
			begun = at
		}
		current = here
	}
	t.extend(current, begun, end.pixel)
}

// retraces reports whether a stretch runs only where the line has been, as it does when a path bounces or circles.
// A short one never does, since it may be going on through one cell.
func (t *tracer) retraces(l look, from, to mgl32.Vec2) bool {
	const shortest = 2 // pixels
	run := to.Sub(from)
	if run.Len() < shortest {
		return false
	}
	before := len(t.visited)
	steps := float32(int(2*run.Len()) + 1)
	for step := float32(0); step <= steps; step++ {
		at := from.Add(run.Mul(step / steps))
		t.visited[cell{snapped(at[0]), snapped(at[1]), l}] = true
	}
	return len(t.visited) == before
}

// extend goes on with the last piece if it can, and otherwise starts one.
func (t *tracer) extend(l look, from, to mgl32.Vec2) {
	if t.retraces(l, from, to) {
		return
	}
	next := piece{look: l, points: []mgl32.Vec2{from, to}}
	if len(t.pieces) > 0 {
		last := &t.pieces[len(t.pieces)-1]
		joins := last.points[len(last.points)-1].Sub(from).Len() < tolerance
		if joins && last.look == l {
			last.points = append(last.points, to)
			return
		}
		next.cut[0] = joins && last.seen != l.seen
		last.cut[1] = next.cut[0]
	}
	t.pieces = append(t.pieces, next)
}

// tolerance is how far a line may be out, in pixels.
const tolerance = 0.05

func simplified(points []mgl32.Vec2) []mgl32.Vec2 { return polyline.Within(points, tolerance) }
