package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
)

// gridOf samples heights over a box that is 2 wide in x and 1 in y.
func gridOf(height func(x, y float64) float64) *shadowGrid {
	const side = 257
	field := &picture.HeightField{Size: image.Pt(side, side)}
	for i := range side * side {
		field.Levels = append(field.Levels, float32(height(float64(i%side)/128-1, float64(i/side)/256-0.5)))
	}
	return newShadowGrid(shadowCaster{field: field, half: mgl32.Vec2{1, 0.5}, boxHeight: 1, ceiling: 1})
}

func sampleAt(x, y float64) int {
	return int(math.Round((y+0.5)*(shadowSide-1)))*shadowSide + int(math.Round((x+1)/2*(shadowSide-1)))
}

// lightFrom is 45° over the horizon.
func lightFrom(degrees float64) mgl32.Vec3 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return mgl32.Vec3{float32(cos), float32(sin), 1}.Normalize()
}

func TestAPitHidesTheSkyUpToItsWalls(t *testing.T) {
	for _, degrees := range []float64{15, 30, 45} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		// The bottom is level for a few samples, so that blurring leaves its middle alone.
		pit := gridOf(func(x, y float64) float64 { return max(math.Hypot(x, y)-0.03, 0) * sin / cos })
		if got := float64(pit.occlusion()[sampleAt(0, 0)]); math.Abs(got-sin) > 0.04 {
			t.Errorf("walls of %v° hide %.3f of the sky, want %.3f", degrees, got, sin)
		}
	}
}

func TestPlanesAndHolesCastNoShadow(t *testing.T) {
	plane := func(x, y float64) float64 { return 0.5 + 0.3*x - 0.2*y }
	holed := func(x, y float64) float64 {
		if math.Hypot(x-0.2, y) < 0.2 {
			return math.NaN()
		}
		return plane(x, y)
	}
	for name, height := range map[string]func(x, y float64) float64{"a plane": plane, "a plane with a hole": holed} {
		g := gridOf(height)
		hidden := slices.Max(g.occlusion())
		for degrees := 0.0; degrees < 360; degrees += 25 {
			hidden = max(hidden, slices.Max(g.shadow(lightFrom(degrees))))
		}
		if !(hidden < 1e-3) {
			t.Errorf("%s hides as much as %v", name, hidden)
		}
	}
}

func TestATowersShadowFallsAwayFromTheLight(t *testing.T) {
	const radius, height = 0.12, 0.15
	tower := gridOf(func(x, y float64) float64 {
		if math.Hypot(x, y) < radius {
			return height
		}
		return 0
	})
	for degrees := 0.0; degrees < 360; degrees += 20 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		shadow := tower.shadow(lightFrom(degrees))
		behind := func(distance float64) float32 { return shadow[sampleAt(-cos*distance, -sin*distance)] }
		// The lowest part of the light has a slope of ½, so that no shadow is longer than twice the height.
		foot, tip, beyond := behind(radius+0.04), behind(radius+height), behind(radius+2*height+0.04)
		before, aside := behind(-radius-0.05), shadow[sampleAt(-0.25*sin, 0.25*cos)]
		if foot < 0.5 || tip < 0.05 || tip > foot/1.5 || max(beyond, before, aside) > 0.01 {
			t.Errorf("from %v° the shadow is %.2f, %.2f and %.2f behind, %.2f before and %.2f aside",
				degrees, foot, tip, beyond, before, aside)
		}
	}
}

func TestShadowsChangeGentlyWithTheLightAndTheSurface(t *testing.T) {
	hills := func(phase float64) *shadowGrid {
		return gridOf(func(x, y float64) float64 { return 0.5 + 0.3*math.Sin(7*x+phase)*math.Cos(9*y) })
	}
	checkGentle := func(what string, before, after []float32) {
		t.Helper()
		for i := range before {
			if change := mgl32.Abs(after[i] - before[i]); change > 0.03 {
				t.Fatalf("%s changes sample %d by %.3f", what, i, change)
			}
		}
	}
	g := hills(0)
	// These are the angles at which the sweep changes its order.
	diagonal := math.Atan(0.5) * 180 / math.Pi
	for _, degrees := range []float64{0, diagonal, 90, 180 - diagonal, 180, 180 + diagonal, 270, -diagonal} {
		checkGentle("turning the light", g.shadow(lightFrom(degrees-0.05)), g.shadow(lightFrom(degrees+0.05)))
	}
	moved := hills(0.002)
	checkGentle("moving the surface", g.shadow(lightFrom(70)), moved.shadow(lightFrom(70)))
	checkGentle("moving the surface", g.occlusion(), moved.occlusion())
}
