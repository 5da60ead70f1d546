package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/scene"
)

// BoxHeight is the height of the plot's box, which is centred on x = y = 0 and stands on z = 0. Its longer side is
// 2 long. Cameras, meshes and rays all work in these units.
const BoxHeight = 0.9

// Box is the scales of the plot's three axes, and the shape in which they are drawn.
type Box struct {
	X, Y, Z Scale
	// Half is how far the box reaches to either side along x and y. The larger is 1.
	Half mgl32.Vec2
	// slack is how far above and below the box anything is still drawn.
	slack float32
}

// Box makes room for a span of heights and for any path that runs below it, unless the scene fixes the height's range.
func (l *Landscape) Box(span Span) Box {
	box := l.flatBox()
	box.slack = 0.003
	if fixed := l.Scene.Surface.Z.Range; fixed != nil {
		lo, hi := fixed[0], fixed[1]
		// Its knee owes nothing to the surface, so that two pictures share the scale.
		small := max(-lo, hi) / 1e3
		if lo > 0 {
			small = lo
		}
		box.Z = l.scale(lo, hi, small)
		return box
	}
	if l.Moving || l.Progressive() && !span.Poles[1] {
		box.slack = 0.05 * BoxHeight // for the moments and the places that the span's grids missed
	}
	span = l.withPaths(span, &box)

	// A surface that is flat to its own precision would show only rounding noise.
	precision := 1e-4
	if l.surface.properties().Singular {
		precision = 1e-11
	}
	size := max(math.Abs(span.Lo), math.Abs(span.Hi))
	if size < 1e-250 {
		span = Span{Lo: -1, Hi: 1, Small: 0.1}
	} else if span.Hi-span.Lo < precision*size {
		span.Lo -= 1e-4 * size
		span.Hi += 1e-4 * size
	}
	box.Z = l.scale(span.Lo, span.Hi, span.Small).Rounded()
	return box
}

// withPaths widens a span to hold the parts of the paths that are over a box's floor, and have not run away.
func (l *Landscape) withPaths(span Span, box *Box) Span {
	for _, path := range l.Paths {
		for _, point := range path.Computed() {
			switch {
			case !box.Covers(point) || notFinite(point.Loss):
			case point.Loss < span.Lo && !span.Poles[0]:
				span.Lo = point.Loss
			case path.OwnHeights && (l.HeightIsRate() || point.Loss <= 3*math.Abs(path.Points[0].Loss)):
				span.Hi = max(span.Hi, point.Loss)
			}
		}
	}
	return span
}

// scale returns a scale for the height, linear or logarithmic as the landscape has it.
func (l *Landscape) scale(lo, hi, small float64) Scale {
	if l.HeightScale() == scene.ScaleLog {
		return NewLogScale(lo, hi, small)
	}
	return NewScale(lo, hi)
}

// HeightScale returns the scene's scale for the height. Where that is left open, it returns the one that shows the
// surface's shape, once [Landscape.HeightRange] has looked at it.
func (l *Landscape) HeightScale() string { return scaleFor(l.Scene.Surface.Z, l.analysis.steep) }

func scaleFor(axis scene.HeightAxis, steep bool) string {
	switch {
	case axis.Scale != "":
		return axis.Scale
	case steep && axis.Range == nil:
		return scene.ScaleLog
	}
	return scene.ScaleLinear
}

// Ceiling returns how high anything is drawn.
func (b *Box) Ceiling() float32 { return BoxHeight + b.slack }

// Floor returns how low anything is drawn.
func (b *Box) Floor() float32 { return -b.slack }

// Clips reports whether a span of heights goes on under the box's floor, and whether it does so over its ceiling.
func (b *Box) Clips(span Span) [2]bool {
	clipped := b.ClipsLevels([]float32{b.level(span.Lo), b.level(span.Hi)})
	return [2]bool{clipped[0] || span.Poles[0], clipped[1] || span.Poles[1]}
}

// ClipsLevels reports whether any of some levels is under the floor, and whether any is over the ceiling.
func (b *Box) ClipsLevels(levels []float32) [2]bool {
	var under, over bool
	for _, level := range levels {
		under = under || BoxHeight*level < b.Floor()
		over = over || BoxHeight*level > b.Ceiling()
	}
	return [2]bool{under, over}
}

// The levels of heights that are far out of sight, which have to stay within float32.
const lowestLevel, highestLevel = -3, 4

// level is 0 for a height on the floor and 1 at the top.
func (b *Box) level(height float64) float32 {
	return float32(min(max(b.Z.Fraction(height), lowestLevel), highestLevel))
}

// Place returns a point's position in the box's units.
func (b *Box) Place(p Point) mgl32.Vec3 {
	x := float64(b.Half[0]) * (2*b.X.Fraction(p.X) - 1)
	y := float64(b.Half[1]) * (2*b.Y.Fraction(p.Y) - 1)
	return mgl32.Vec3{float32(x), float32(y), BoxHeight * b.level(p.Loss)}
}

// Locate returns the x and y that a position in the box stands for.
func (b *Box) Locate(position mgl32.Vec3) (x, y float64) {
	share := func(axis int) float64 { return (float64(position[axis])/float64(b.Half[axis]) + 1) / 2 }
	return b.X.Value(share(0)), b.Y.Value(share(1))
}

// Shares returns how far along x and y a position is, from 0 at the box's low ends to 1 at its high ends.
func (b *Box) Shares(position mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{(position[0]/b.Half[0] + 1) / 2, (position[1]/b.Half[1] + 1) / 2}
}

// AtShares is the inverse of [Box.Shares].
func (b *Box) AtShares(shares mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{b.Half[0] * (2*shares[0] - 1), b.Half[1] * (2*shares[1] - 1)}
}

// Corners returns the four on the floor, and then the four at the top.
func (b *Box) Corners() (corners []mgl32.Vec3) {
	x, y := b.Half.Elem()
	for _, z := range []float32{0, BoxHeight} {
		corners = append(corners, []mgl32.Vec3{{-x, -y, z}, {x, -y, z}, {-x, y, z}, {x, y, z}}...)
	}
	return corners
}

// unitLengths returns how long one unit of x and one of y are in the box.
func (b *Box) unitLengths() (x, y float64) {
	return 2 * float64(b.Half[0]) / (b.X.Hi - b.X.Lo), 2 * float64(b.Half[1]) / (b.Y.Hi - b.Y.Lo)
}

// Stretch returns how many times as long a unit of y is drawn as one of x. Angles are true if it is 1.
func (b *Box) Stretch() float64 {
	x, y := b.unitLengths()
	return y / x
}

// holds reports whether a position is neither over the ceiling, under the floor nor in a hole.
func (b *Box) holds(position mgl32.Vec3) bool {
	return position[2] <= b.Ceiling() && position[2] >= b.Floor()
}

// Covers reports whether a point's x and y are in the plot.
func (b *Box) Covers(p Point) bool {
	return p.X >= b.X.Lo && p.X <= b.X.Hi && p.Y >= b.Y.Lo && p.Y <= b.Y.Hi
}

// Heading returns the direction and the length, in the box, of a move along x and y.
func (b *Box) Heading(dx, dy float64) (direction mgl32.Vec2, length float64) {
	unitX, unitY := b.unitLengths()
	dx *= unitX
	dy *= unitY
	length = math.Hypot(dx, dy)
	if !(length > 0) || math.IsInf(length, 0) {
		return direction, 0
	}
	return mgl32.Vec2{float32(dx / length), float32(dy / length)}, length
}
