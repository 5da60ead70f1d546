package flatten

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/polyline"
	"errorscape/internal/picture"
)

// look is what stays the same along a piece.
type look struct {
	seen bool
	// widening is the logarithm of the factor by which the line has grown, in steps that are too small to see.
	widening int
}

const wideningStep = 0.02

func newLook(seen bool, logGrowth float32) look {
	const hiddenSteps = 10 // at once, since dashes start again with each piece
	widening := int(logGrowth/wideningStep + 0.5)
	if !seen {
		widening = (widening + hiddenSteps/2) / hiddenSteps * hiddenSteps
	}
	return look{seen, widening}
}

func (l look) growth() float32 { return float32(math.Exp(wideningStep * float64(l.widening))) }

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
	t := tracer{sight: s, growth: growth, probeAt: probeAt}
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
	firstGrowth, lastGrowth := t.logGrowth(start), t.logGrowth(end)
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

func (t *tracer) logGrowth(at projected) float32 {
	return float32(math.Log(float64(t.growth.At(at.scale))))
}

// extend goes on with the last piece if it can, and otherwise starts one.
func (t *tracer) extend(l look, from, to mgl32.Vec2) {
	cut := false
	if len(t.pieces) > 0 {
		last := &t.pieces[len(t.pieces)-1]
		joins := last.points[len(last.points)-1].Sub(from).Len() < tolerance
		if joins && last.look == l {
			last.points = append(last.points, to)
			return
		}
		cut = joins && last.seen != l.seen
		last.cut[1] = cut
	}
	t.pieces = append(t.pieces, piece{look: l, points: []mgl32.Vec2{from, to}, cut: [2]bool{cut, false}})
}

// tolerance is how far a line may be out, in pixels.
const tolerance = 0.05

func simplified(points []mgl32.Vec2) []mgl32.Vec2 { return polyline.Within(points, tolerance) }
