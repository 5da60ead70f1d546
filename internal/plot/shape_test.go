package plot_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"errorscape/assets"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// surveyed is a scene's landscape and its box.
func surveyed(t *testing.T, s loaded.Scene) (*plot.Landscape, plot.Span, plot.Box) {
	t.Helper()
	land := plot.New(s, nil)
	span, err := land.HeightRange()
	if err != nil {
		t.Fatal(err)
	}
	return land, span, land.Box(span)
}

func ofFormula(t *testing.T, text, more string) loaded.Scene {
	t.Helper()
	s := fixture.Formula(t, text, more)
	s.Training.Steps = 0
	return s
}

// ofGrid opens one of the sample grids, or else a function's heights at 21² points from −1 to 1.
func ofGrid(t *testing.T, name string, height func(x, y float64) float64, more string) loaded.Scene {
	t.Helper()
	folder, text := t.TempDir(), "x,y,loss\n"
	reference.CopyCases(t, "grids", folder)
	for i := 0; i < 21*21 && height != nil; i++ {
		x, y := float64(i%21-10)/10, float64(i/21-10)/10
		text += fmt.Sprintf("%v,%v,%v\n", x, y, height(x, y))
	}
	if err := os.WriteFile(filepath.Join(folder, "own.csv"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := fixture.Filed(folder, "[surface]\nfile = '"+name+"'\n"+more)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// middleLevel is how far up the box half of a stored grid's samples lie.
func middleLevel(s loaded.Scene, box plot.Box) float64 {
	heights := slices.Sorted(slices.Values(fixture.StoredGrid(s).Heights))
	return box.Z.Fraction(heights[len(heights)/2])
}

func TestASheetWithASpikeGetsTheScaleOrTheCutThatShowsIt(t *testing.T) {
	t.Parallel()
	bowl := func(x, y float64) float64 { return x*x + y*y }
	spiked := func(base, spike float64) func(x, y float64) float64 {
		return func(x, y float64) float64 {
			if x+y > 1.85 {
				return spike
			}
			return base + bowl(x, y)
		}
	}
	for _, c := range []struct {
		name     string
		height   func(x, y float64) float64
		log, cut bool
	}{
		{"steep.npz", nil, true, false}, {"skip_25.npz", nil, true, false}, {"noskip_25.npz", nil, true, false},
		{"own.csv", bowl, false, false},
		{"own.csv", spiked(-5, 900), false, true},
		{"own.csv", spiked(1000, 5000), false, true},
		{"own.csv", spiked(0.01, 1e38), false, true},
		{"own.csv", func(x, y float64) float64 { return math.Exp(8*bowl(x, y)) - 5 }, true, false},
		{"own.csv", func(x, y float64) float64 { return math.Exp(spiked(0, 90)(x, y) * 6) }, true, true},
	} {
		s := ofGrid(t, c.name, c.height, "")
		land, span, box := surveyed(t, s)
		if box.Z.Log != c.log || box.Clips(span) != [2]bool{false, c.cut} || middleLevel(s, box) < 0.15 {
			t.Errorf("%s, %s: the box is %+v, cut at %v", c.name, land.HeightScale(), box.Z, box.Clips(span))
		}
	}
	for _, asked := range []string{"z.scale = 'linear'", "z.range = [0, 2000]"} {
		if _, span, box := surveyed(t, ofGrid(t, "skip_25.npz", nil, asked)); box.Z.Log || box.Clips(span)[1] {
			t.Errorf("with %s the box is %+v", asked, box.Z)
		}
	}
}

func TestAModelsSpikeGetsALogScaleToo(t *testing.T) {
	t.Parallel()
	const model = "[model]\ndata = 'digits/data.csv'\nweights = ['digits/model.safetensors']\nactivation = 'relu'\n"
	for reach, want := range map[string]string{"[-1, 1]": scene.ScaleLinear, "[-0.1, 0.1]": scene.ScaleLinear} {
		land, _, _ := surveyed(t, fixture.Referenced(t, model+"[surface]\nx.range = "+reach+"\ny.range = "+reach))
		if got := land.HeightScale(); got != want {
			t.Errorf("over %s the scale is %s", reach, got)
		}
	}
	// Seven layers multiply what each adds.
	deep := fixture.Referenced(t, "[model]\ndata = 'iris'\nweights = ['deep/float32.npz']\nactivation = 'relu'\n"+
		"[surface]\nx.range = [-4, 4]\ny.range = [-4, 4]")
	if _, _, box := surveyed(t, deep); !box.Z.Log {
		t.Errorf("a deep network has the scale %+v", box.Z)
	}
}

func TestOnALogScaleAGridIsInterpolatedInItsLogarithms(t *testing.T) {
	t.Parallel()
	land, _, _ := surveyed(t, ofGrid(t, "smooth.npz", nil, "z.scale = 'log'"))
	height, random := land.Surface(0, 0).Height(), rand.New(rand.NewPCG(1, 2))
	for range 500 {
		x, y := 2*random.Float64()-1, 2*random.Float64()-1
		reference.Relative(t, "the paraboloid", []float64{height(x, y)}, []float64{math.Pow(10, 5*(x*x+y*y)-3)}, 1e-9)
	}
	signed := func(x, y float64) float64 { return math.Sinh(9*x) * (2 + y) }
	s := ofGrid(t, "own.csv", signed, "z.scale = 'log'")
	land, _, _ = surveyed(t, s)
	height = land.Surface(0, 0).Height()
	reference.Close(t, "samples", []float64{height(0.3, 1), height(0, 0)}, []float64{signed(0.3, 1), 0}, 0)
	reference.Relative(t, "between them", []float64{height(-0.75, 0.15)}, []float64{signed(-0.75, 0.15)}, 1e-3)
}

func TestTicksAndContoursAreRoundOnEveryScale(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		lo := math.Pow(10, 20*random.Float64()-10)
		hi := lo * (1 + math.Pow(10, 12*math.Pow(random.Float64(), 2)-5*random.Float64()))
		small := lo
		if random.IntN(4) == 0 {
			lo = -hi * float64(random.IntN(2))
		}
		scale := plot.NewLogScale(lo, hi, small).Rounded()
		ticks, contours := scale.Ticks(), scale.ContourValues()
		if scale.Lo > lo+1e-5*math.Abs(lo) || scale.Hi < hi*(1-1e-5) || len(ticks) < 2 || len(contours) < 4 ||
			len(contours) > 45 {
			t.Fatalf("from %v to %v: %+v has the ticks %v and the contours %v", lo, hi, scale, ticks, contours)
		}
		for _, value := range slices.Concat(ticks, contours) {
			short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 1, 64), 64)
			steps := value / scale.Step * 20
			if math.Abs(short-value) > 1e-9*math.Abs(value) &&
				(!scale.InSteps() || math.Abs(steps-math.Round(steps)) > 1e-3) {
				t.Fatalf("from %v to %v: %v is not round", lo, hi, value)
			}
		}
	}
}

func TestAFineFormulaIsRefinedUntilItsSamplesHoldIt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]func(x, y float64) float64{
		"sin(80x) + y^2/100":  func(x, y float64) float64 { return math.Sin(80*x) + y*y/100 },
		"x/9 + sin(25.6 π y)": func(x, y float64) float64 { return x/9 + math.Sin(25.6*math.Pi*y) },
	} {
		land, _, box := surveyed(t, ofFormula(t, text, ""))
		grid := land.Grid()
		grid.Heights = land.Surface(0, 0).Sample(grid)
		terrain, random := box.Terrain(grid), rand.New(rand.NewPCG(5, 6))
		for range 500 {
			x, y := 20*random.Float64()-10, 20*random.Float64()-10
			ball := box.Place(plot.Point{X: x, Y: y, Loss: want(x, y)})
			reference.Close(t, text, []float64{float64(terrain.Foot(ball)[2])}, []float64{float64(ball[2])}, 0.02)
		}
		if got := land.Resolution(&box); got != plot.Dense || terrain.Clipped != [2]bool{} {
			t.Errorf("%s has the resolution %v, and is cut at %v", text, got, terrain.Clipped)
		}
	}
}

func TestANarrowValleysFloorIsNotDrawnAsASaw(t *testing.T) {
	t.Parallel()
	for more, text := range map[string]string{"z.scale = 'log'": "(1-x)^2 + 100(y-x^2)^2", "": "sqrt(|y - x^2|)"} {
		land, _, box := surveyed(t, ofFormula(t, text, more))
		grid, height := land.Grid(), land.Surface(0, 0).Height()
		grid.Heights = land.Surface(0, 0).Sample(grid)
		terrain, worst := box.Terrain(grid), float32(0)
		for x := -3.0; x < 3; x += 0.01 {
			floor := box.Place(plot.Point{X: x, Y: x * x, Loss: height(x, x*x)})
			worst = max(worst, terrain.Foot(floor)[2]-floor[2])
		}
		if worst > 0.05 && land.Resolution(&box) != plot.Aliased ||
			more != "" && (worst > 0.02 || land.Refined()) {
			t.Errorf("the floor of %s is out by %v on %v samples", text, worst, grid.Size())
		}
	}
}

func TestWhatNoGridHoldsIsSaid(t *testing.T) {
	t.Parallel()
	for _, s := range []loaded.Scene{
		ofFormula(t, "sin(100 x y)", ""),
		ofFormula(t, "sin(3x) + y/9", "grid = [21, 21]"),
		ofFormula(t, "(x^2 + y^2)/100 - exp(-1e7((x - 1.01)^2 + y^2))", "[[path]]\nstart = [1.01, 0]"),
	} {
		if land, _, box := surveyed(t, s); land.Resolution(&box) != plot.Aliased {
			t.Errorf("%s passes on %v samples", s.Surface.Formula, land.Grid().Size())
		}
	}
}

func TestOrdinaryFormulasKeepTheUsualGrid(t *testing.T) {
	t.Parallel()
	var scenes []loaded.Scene
	for _, name := range assets.SceneNames() {
		if s, _ := loaded.Load(name); s.Equation() != nil {
			scenes = append(scenes, s)
		}
	}
	for _, text := range []string{"|x| + |y|", "sqrt(x) + y", "1/(x^2 + y^2)", "sign(x)", "tan(x)", "sin(x) cos(2y)",
		"ln(x y)"} {
		scenes = append(scenes, ofFormula(t, text, ""))
	}
	for _, s := range scenes {
		if land, _, box := surveyed(t, s); land.Refined() || land.Resolution(&box) != plot.Resolved {
			t.Errorf("%s has %v samples, and the resolution %v", s.Surface.Formula, land.Grid().Size(),
				land.Resolution(&box))
		}
	}
}

func TestAPoleFarFromTheHighestSampleIsACutAndNotTheTop(t *testing.T) {
	t.Parallel()
	_, span, box := surveyed(t, ofFormula(t, "x^y", ""))
	if box.Z.Hi != 1e10 || !box.Clips(span)[1] {
		t.Errorf("the box reaches to %v, and is cut at %v", box.Z.Hi, box.Clips(span))
	}
	if _, span, box := surveyed(t, ofFormula(t, "sqrt(49 - x^2 - y^2)", "")); box.Clips(span) != [2]bool{} ||
		box.Z.Lo != 0 {
		t.Errorf("a dome starts at %v, and is cut at %v", box.Z.Lo, box.Clips(span))
	}
}
