package plot_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// patched is a formula's patch.
type patched struct {
	plot.Patch
	terrain *plot.Terrain
}

func patchOf(t *testing.T, text string, more ...string) patched {
	t.Helper()
	land := plot.New(fixture.Formula(t, text, more...), nil)
	terrain := fixture.Terrain(t, land, 0)
	span, _ := land.HeightRange()
	patch, needed := terrain.Patch(land.Surface(0, 0), span.Poles)
	if !needed {
		t.Fatalf("%s has no patch", text)
	}
	return patched{patch, terrain}
}

// vertex returns x, y and the height.
func (p patched) vertex(v uint32) mgl64.Vec3 {
	g := p.terrain.Grid
	x := g.X[int(v)%len(g.X)] + (g.X[1]-g.X[0])*float64(p.Shifts[2*v])
	y := g.Y[int(v)/len(g.X)] + (g.Y[1]-g.Y[0])*float64(p.Shifts[2*v+1])
	return mgl64.Vec3{x, y, p.terrain.Z.Value(float64(p.Levels[v]))}
}

// inBox reports whether a vertex is between the floor and the ceiling.
func (p patched) inBox(v uint32) bool {
	z := plot.BoxHeight * p.Levels[v]
	return z >= p.terrain.Floor() && z <= p.terrain.Ceiling()
}

// drawn returns the triangles that have a corner in the box.
func (p patched) drawn() (triangles [][3]mgl64.Vec3) {
	for corners := range slices.Chunk(p.Triangles, 3) {
		if slices.ContainsFunc(corners, p.inBox) {
			a, b, c := p.vertex(corners[0]), p.vertex(corners[1]), p.vertex(corners[2])
			triangles = append(triangles, [3]mgl64.Vec3{a, b, c})
		}
	}
	return triangles
}

// area is negative for a triangle that has been turned over.
func area(t [3]mgl64.Vec3) float64 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))[2] / 2 }

// A crack or a ragged rim would lose some of the area, and a false wall would have a corner off the surface.
func TestTheMeshRunsRightUpToEachPoleHoleAndCut(t *testing.T) {
	t.Parallel()
	// The heights are cut off at ±5, and the box has a little slack.
	const top = 5 * (1 + 2*0.003/plot.BoxHeight)
	for text, want := range map[string]struct {
		height func(x, y float64) float64
		area   float64
	}{
		"1/(x y)":   {func(x, y float64) float64 { return 1 / (x * y) }, 400 - 4/top*(1+math.Log(100*top))},
		"1/(x - y)": {func(x, y float64) float64 { return 1 / (x - y) }, (20 - 1/top) * (20 - 1/top)},
		"0.2/(x - 0.3y - 0.01)": {
			func(x, y float64) float64 { return 0.2 / (x - 0.3*y - 0.01) }, 400 - 20*0.4/top,
		},
		"tan(x) + 0y":   {func(x, _ float64) float64 { return math.Tan(x) }, 400 - 20*6*2*math.Atan(1/top)},
		"1/(x^2 + y^2)": {func(x, y float64) float64 { return 1 / (x*x + y*y) }, 400 - math.Pi/top},
		"sqrt(24 - x^2 - y^2)": {
			func(x, y float64) float64 { return math.Sqrt(max(24-x*x-y*y, 0)) }, 24 * math.Pi,
		},
		"ln|x - 0.3y - 0.01|": {
			func(x, y float64) float64 { return math.Log(math.Abs(x - 0.3*y - 0.01)) }, 400 - 20*2*math.Exp(-top),
		},
		"sin(x)/x + 0y": {func(x, _ float64) float64 { return math.Sin(x+1e-9) / (x + 1e-9) }, 400},
	} {
		var covered, overturned, worst float64
		for _, triangle := range patchOf(t, text, "z.range = [-5, 5]").drawn() {
			covered += area(triangle)
			overturned += max(-area(triangle), 0)
			for _, corner := range triangle {
				worst = max(worst, math.Abs(corner[2]-want.height(corner[0], corner[1])))
			}
		}
		reference.Close(t, "the area of "+text, []float64{covered}, []float64{want.area}, 0.03)
		if worst > 0.01 || overturned > 0.003 {
			t.Errorf("%s has a corner that is out by %v, and %v of its area is overturned", text, worst, overturned)
		}
	}
}

func TestAGentleCutNeedsNoPatch(t *testing.T) {
	t.Parallel()
	land := plot.New(fixture.Formula(t, "x^2 + y^2", "z.range = [10, 80]"), nil)
	if _, needed := fixture.Terrain(t, land, 0).Patch(land.Surface(0, 0), [2]bool{}); needed {
		t.Error("a bowl has a patch")
	}
}

func TestARoughPatchLeavesOnlyVeryLongRimsRagged(t *testing.T) {
	t.Parallel()
	for text, wantMoves := range map[string]bool{"1/(x y - 1)": true, "tan(x y)": false} {
		land := plot.New(fixture.Formula(t, text), nil)
		span, _ := land.HeightRange()
		rough, _ := fixture.Terrain(t, land, 0).RoughPatch(land.Surface(0, 0), span.Poles)
		if moves := slices.Max(rough.Shifts) > 0; moves != wantMoves {
			t.Errorf("%s has samples that have moved: %v", text, moves)
		}
		if !slices.Equal(rough.Triangles, patchOf(t, text).Triangles) {
			t.Errorf("%s is not parted at the same poles as its exact patch", text)
		}
	}
}
