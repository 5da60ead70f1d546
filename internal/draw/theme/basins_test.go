package theme

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// seenThrough returns a colour in Oklab, times 100, after a matrix in linear RGB.
func seenThrough(vision mgl64.Mat3, c color.NRGBA) mgl64.Vec3 {
	linear := func(v uint8) float64 { return math.Pow(float64(v)/255, 2.2) }
	seen := vision.Mul3x1(mgl64.Vec3{linear(c.R), linear(c.G), linear(c.B)})
	cones := mgl64.Mat3FromRows(
		mgl64.Vec3{0.4122, 0.5363, 0.0514}, mgl64.Vec3{0.2119, 0.6807, 0.1074}, mgl64.Vec3{0.0883, 0.2817, 0.6300},
	).Mul3x1(seen)
	return mgl64.Mat3FromRows(
		mgl64.Vec3{0.2105, 0.7936, -0.0041}, mgl64.Vec3{1.9780, -2.4286, 0.4506}, mgl64.Vec3{0.0259, 0.7828, -0.8087},
	).Mul3x1(mgl64.Vec3{math.Cbrt(cones[0]), math.Cbrt(cones[1]), math.Cbrt(cones[2])}).Mul(100)
}

func TestTheFirstBasinsDifferPlainlyToEveryViewer(t *testing.T) {
	// Machado, Oliveira and Fernandes 2009, at full severity.
	for name, vision := range map[string]mgl64.Mat3{
		"normal": mgl64.Ident3(),
		"protanopia": mgl64.Mat3FromRows(
			mgl64.Vec3{0.152, 1.053, -0.205}, mgl64.Vec3{0.115, 0.786, 0.099}, mgl64.Vec3{-0.004, -0.048, 1.052}),
		"deuteranopia": mgl64.Mat3FromRows(
			mgl64.Vec3{0.367, 0.861, -0.228}, mgl64.Vec3{0.280, 0.673, 0.047}, mgl64.Vec3{-0.012, 0.043, 0.969}),
		"tritanopia": mgl64.Mat3FromRows(
			mgl64.Vec3{1.256, -0.077, -0.179}, mgl64.Vec3{-0.078, 0.931, 0.148}, mgl64.Vec3{0.005, 0.691, 0.304}),
	} {
		for i, own := range Basins() {
			least := 4.0 // twice what is just noticeable
			if i < 4 {
				least = 10
			}
			for k, other := range Basins()[:i] {
				if gap := seenThrough(vision, own).Sub(seenThrough(vision, other)).Len(); gap < least {
					t.Errorf("with %s vision, basins %d and %d differ by %.1f", name, k, i, gap)
				}
			}
		}
	}
}
