package plot_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func TestXAndYHaveOneScaleUnlessThePlotWouldBeASliver(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		keys    string
		half    mgl32.Vec2
		stretch float64
	}{
		{"y.range = [0, 10]", mgl32.Vec2{1, 0.5}, 1},
		{"x.range = [1, 9]", mgl32.Vec2{0.4, 1}, 1},
		{"y.range = [0, 4]", mgl32.Vec2{1, 1}, 5},
		{"y.range = [0, 4]\naspect = 'equal'", mgl32.Vec2{1, 0.2}, 1},
		{"x.range = [0, 10]\naspect = 'square'", mgl32.Vec2{1, 1}, 0.5},
		{"y.range = [0, 0.004]\naspect = 'equal'", mgl32.Vec2{1, 0.02}, 100},
	} {
		_, _, box := surveyed(t, ofFormula(t, "x^2 + y", c.keys))
		if box.Half != c.half {
			t.Errorf("with %q the box reaches %v", c.keys, box.Half)
		}
		reference.Relative(t, c.keys, []float64{box.Stretch()}, []float64{c.stretch}, 1e-6)
		corner := box.Place(plot.Point{X: box.X.Hi, Y: box.Y.Lo, Loss: box.Z.Lo})
		x, y := box.Locate(corner)
		if corner != (mgl32.Vec3{c.half[0], -c.half[1], 0}) || x != box.X.Hi || y != box.Y.Lo {
			t.Errorf("with %q a corner is at %v, which stands for (%v, %v)", c.keys, corner, x, y)
		}
	}
}

func TestAGridHasOneScaleIfItsAxesAreNamedAlike(t *testing.T) {
	t.Parallel()
	for header, want := range map[string]string{
		"x,y": scene.AspectEqual, "alpha,beta": scene.AspectEqual, "Direction 1,Direction 2": scene.AspectEqual,
		"w3,b1": scene.AspectEqual, "momentum,dropout": scene.AspectSquare, "x,epoch": scene.AspectSquare,
	} {
		folder, text := t.TempDir(), header+",loss\n"
		for i := range 5 * 3 {
			text += fmt.Sprintf("%d,%d,%d\n", i%5, i/5, i)
		}
		if err := os.WriteFile(filepath.Join(folder, "own.csv"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		s, err := fixture.Filed(folder, "[surface]\nfile = 'own.csv'")
		if err != nil {
			t.Fatal(err)
		}
		if got := plot.New(s, nil).Aspect(); got != want {
			t.Errorf("%s has the aspect %s", header, got)
		}
	}
}

func TestAChosenRangeIsWidenedALittleForOneScale(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "and")
	s.Surface.Y.Range = nil
	chosen := plot.New(s, nil).Scene.Surface.Y.Range
	for factor, want := range map[float64]string{5: scene.AspectEqual, 40: scene.AspectSquare} {
		s.Surface.X.Range = []float64{0, factor * (chosen[1] - chosen[0])}
		land := plot.New(s, nil)
		if got := land.Scene.Surface.Y.Range; land.Aspect() != want || got[0] > chosen[0] || got[1] < chosen[1] {
			t.Errorf("beside %v, the range %v becomes %v", s.Surface.X.Range, chosen, got)
		}
	}
}
