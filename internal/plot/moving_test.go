package plot_test

import (
	"math"
	"slices"
	"testing"

	"errorscape/internal/loaded/edit"
	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func TestOnlyHiddenTrainingMakesALandscapeLive(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]bool{"1-1-1": false, "and": false, "or": false, "4-2-1": true, "xor": true} {
		if got := plot.New(fixture.Scene(t, name), nil).Moving; got != want {
			t.Errorf("%s: living is %v", name, got)
		}
	}
}

func TestPatternsSurfacesAddUpToTheWhole(t *testing.T) {
	t.Parallel()
	land := plot.New(fixture.Scene(t, "1-1-1"), nil)
	first, second := land.Showing(1), land.Showing(2)
	for _, row := range reference.GradientDescent(t).Rows {
		step, w1, w2 := int(row[0]), row[1], row[2]
		share := math.Pow(1+math.Exp(-w2/2), -2)
		reference.Close(t, "shares", []float64{
			first.Surface(0, 0).Height()(w1, w2), first.Paths[0].Points[step].Loss,
			second.Surface(0, 0).Height()(w1, w2), second.Paths[0].Points[step].Loss,
		}, []float64{share, share, row[3] - share, row[3] - share}, 1e-9)
	}
	for _, s := range fixture.EveryKindOfNetwork(t)[:5] { // one for each loss
		land, sum := plot.New(s, nil), 0.0
		for pattern := range 3 {
			sum += land.Showing(pattern+1).Surface(0, 0).Height()(0.3, -0.2)
		}
		reference.Close(t, s.Network.Loss, []float64{sum}, []float64{land.Surface(0, 0).Height()(0.3, -0.2)}, 1e-12)
	}
}

// The first hidden unit's sum is W₁,₁ + 1 at the start.
func TestTheShadowIsWhereTheReLUIsOff(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "4-2-1")
	shadow := fixture.Surface(s).DeadUnitMask(plot.NewGrid(s.Surface))
	if !slices.Equal(shadow.Units, []nn.Parameter{{}}) || math.Abs(shadow.X+2) > 0.2 {
		t.Fatalf("the shadow is of %v, around x = %v", shadow.Units, shadow.X)
	}
	for i, margin := range shadow.Margins.Heights {
		reference.Close(t, "margin", []float64{margin}, []float64{shadow.Margins.X[i%len(shadow.Margins.X)] + 1}, 1e-12)
	}
	xor := fixture.Scene(t, "xor")
	if units := fixture.Surface(xor).DeadUnitMask(plot.NewGrid(xor.Surface)).Units; units != nil {
		t.Errorf("sigmoids cast a shadow: %v", units)
	}
}

func TestEveryPairGetsRangesThatHoldItsPathAndShowItsSlopes(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "4-2-1")
	parameters := s.Task().Network.Parameters()
	// Romance's weights do nothing.
	// The second unit's outgoing weight does nothing unless the other axis can turn it on.
	flat := func(p, other nn.Parameter) bool {
		wakes := other.Layer == 0 && other.Unit == 1 && other.Input != 1
		return p.Layer == 0 && p.Input == 1 || p == nn.Parameter{Layer: 1, Input: 1} && !wakes
	}
	for _, x := range parameters {
		for _, y := range parameters {
			if x == y {
				continue
			}
			land := plot.New(edit.SetPlane(s, x, y), nil)
			box := land.Box(plot.Span{Hi: 1})
			for step := range 11 {
				if _, inside := box.Position(land.Paths[0], float64(step)); !inside {
					t.Fatalf("%v, %v: step %d is outside %+v", x, y, step, box)
				}
			}
			for axis, pair := range [][2]nn.Parameter{{x, y}, {y, x}} {
				if rise := land.Rise(0, axis); flat(pair[0], pair[1]) != (rise == 0) || rise != 0 && rise < 0.5 {
					t.Errorf("%v, %v: the loss changes by %v along axis %d of %+v", x, y, rise, axis, box)
				}
			}
		}
	}
}

func TestRangesSuitTheSizeOfAnInput(t *testing.T) {
	t.Parallel()
	for _, input := range []float64{0.02, 1, 300} {
		s := fixture.Set(t, fixture.Template(t, "1-1"), map[string]float64{"x": input, "W1[1,1]": 0, "rate": 0})
		s.Surface.X.Range = nil
		ends := plot.New(s, nil).Scene.Surface.X.Range
		if width := input * (ends[1] - ends[0]); width < 1 || width > 30 {
			t.Errorf("an input of %v gets the range %v", input, ends)
		}
	}
}

func TestAnEarlierLandscapeIsUsedOnlyWhereItHolds(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	earlier := plot.New(s, nil)
	for name, value := range map[string]float64{"w1": 1, "b2": 1, "rate": 1, "x1": 0.5, "y2": 0.5} {
		edited := fixture.Set(t, s, map[string]float64{name: value})
		if !slices.EqualFunc(plot.New(edited, earlier).Paths, plot.New(edited, nil).Paths,
			func(a, b plot.Path) bool { return slices.Equal(a.Points, b.Points) }) {
			t.Errorf("after a change to %s an old path is kept", name)
		}
	}
}

func TestARunFillsItsRangesEvenIfAUnitStartsNearlySilent(t *testing.T) {
	t.Parallel()
	s, err := edit.SetUnits(fixture.Scene(t, "xor"), 0, 3)
	if err == nil {
		s, err = edit.AddLayer(s)
	}
	if err == nil {
		s, err = edit.DrawWeights(s, 1) // with which the unit that x weighs starts near 0
	}
	if err != nil {
		t.Fatal(err)
	}
	if x := plot.New(s, nil).Scene.Surface.X.Range; x[1]-x[0] > 60 {
		t.Errorf("x has the range %v, for a weight that stays within 10 of 0", x)
	}
}
