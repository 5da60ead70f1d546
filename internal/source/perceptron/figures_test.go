package perceptron_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

const (
	sharpest       = "[model]\ndirections = 'hessian'\n"
	sharpestIris   = sharpest + "data = 'iris'\nweights = ['iris/model.safetensors']\nactivation = 'tanh'\n"
	sharpestDigits = sharpest + "data = 'digits/data.csv'\nweights = ['digits/model.safetensors']\n" +
		"activation = 'relu'\n"
)

func sourceOn(t *testing.T, job parallel.Job, s loaded.Scene, earlier source.Source) source.Source {
	t.Helper()
	src, err := s.Source(job, earlier)
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func heightsAt(t *testing.T, src source.Source, points ...[2]float64) []float64 {
	t.Helper()
	heights, err := source.Heights(parallel.Now(), src, source.List(points...))
	if err != nil {
		t.Fatal(err)
	}
	return heights
}

// reportedEigenvalues reads them from what the user is told.
func reportedEigenvalues(t *testing.T, src source.Source, s loaded.Scene) []float64 {
	t.Helper()
	values := make([]float64, 2)
	line := src.(source.Projection).Report(s.Scene)[1]
	_, numbers, _ := strings.Cut(strings.TrimSuffix(line, "."), " are ")
	if _, err := fmt.Sscanf(numbers, "%g and %g", &values[0], &values[1]); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return values
}

func TestTheSharpestDirectionsAreThoseOfADenseHessian(t *testing.T) {
	var firstLayer []string
	for i := range 32 {
		firstLayer = append(firstLayer, fmt.Sprintf("'W1[%d,%d]'", i/4+1, i%4+1))
	}
	const deep = "data = 'iris'\nweights = ['deep/float64.safetensors']\nactivation = 'gelu'\n"
	for name, text := range map[string]string{
		"tanh":      sharpestIris,
		"relu":      sharpestDigits,
		"penalised": sharpestIris + "[penalty]\nl2 = 0.5",
		"frozen":    sharpestIris + "[training]\nfrozen = [" + strings.Join(firstLayer, ", ") + "]",
		"unbiased":  sharpest + deep,
	} {
		s, want := fixture.Referenced(t, text), reference.OfFigures(t).Sharpest[name]
		src := sourceOn(t, parallel.Now(), s, nil)
		reference.Relative(t, name, reportedEigenvalues(t, src, s), want.Eigenvalues, 1e-4)
		reference.Relative(t, name, heightsAt(t, src, [2]float64{0.1, 0}, [2]float64{0, 0.1}), want.Losses, 1e-3)

		frozen, _ := s.Weights().Frozen()
		plane := src.(source.Projection).Plane()
		for i, held := range frozen {
			if held && (plane.X[i] != 0 || plane.Y[i] != 0) {
				t.Fatalf("%s: parameter %d moves", name, i)
			}
		}
	}
}

func TestTheSharpestDirectionsFollowThePenaltyButNotTheHeight(t *testing.T) {
	s, want := fixture.Referenced(t, sharpestIris), reference.OfFigures(t).Sharpest
	src := sourceOn(t, parallel.Now(), s, nil)
	s.Penalty.L2, s.Model.Height = 0.5, scene.HeightError
	src = sourceOn(t, parallel.Now(), s, src)
	reference.Relative(t, "eigenvalues", reportedEigenvalues(t, src, s), want["penalised"].Eigenvalues, 1e-4)
}

func TestTheSharpestDirectionsAreTheSameOnAnyCoresAndCanBeCancelled(t *testing.T) {
	s, job := fixture.Referenced(t, sharpestDigits), parallel.Now()
	var prints []source.Fingerprint
	for _, job.Cores = range []int{1, 2, 7} {
		prints = append(prints, sourceOn(t, job, s, nil).Fingerprint())
	}
	if len(slices.Compact(prints)) != 1 {
		t.Error("the plane depends on the number of cores")
	}

	products := 0
	ctx, cancel := context.WithCancel(t.Context())
	job.Context = ctx
	job.Progress = func(float64) {
		products++
		cancel()
	}
	if _, err := s.Source(job, nil); !errors.Is(err, context.Canceled) || products != 1 {
		t.Errorf("it ended with %v after %d products", err, products)
	}
}

func TestTheDefaultRangesShowTheBowl(t *testing.T) {
	for _, text := range []string{sharpestIris, sharpestDigits} {
		land := plot.New(fixture.Referenced(t, text), nil)
		x, y := land.Scene.Surface.X.Range, land.Scene.Surface.Y.Range
		rim := [][2]float64{{x[0], 0}, {x[1], 0}, {0, y[0]}, {0, y[1]}}
		heights := heightsAt(t, land.Surface(0, 0).Source(), rim...)
		if centre, _ := land.PlaneCentre(); slices.Min(heights) < 2*centre.Loss || slices.Max(heights) > 3 {
			t.Errorf("over %v by %v, the rim is at %v", x, y, heights)
		}
	}
}

func TestThreeModelsAreMarkedAtTheirPlacesAndHeights(t *testing.T) {
	folder, want := t.TempDir(), reference.OfFigures(t)
	reference.CopySeeds(t, folder)
	const text = "[model]\ndata = 'train.csv'\ntest = 'test.csv'\nactivation = 'relu'\ndirections = 'through'\n" +
		"weights = ['seed1.safetensors', 'seed2.safetensors', 'seed3.safetensors']\nheight = "
	for column, height := range scene.Heights() {
		s, err := fixture.Filed(folder, text+"'"+height+"'")
		if err != nil {
			t.Fatal(err)
		}
		land := plot.New(s, nil)
		if len(land.Marks()) != 3 || len(land.Paths) != 0 {
			t.Fatalf("there are %d marks and %d paths", len(land.Marks()), len(land.Paths))
		}
		x, y := land.Scene.Surface.X.Range, land.Scene.Surface.Y.Range
		for i, mark := range land.Marks() {
			value := want.AtModels[i][column]
			if s.Model.ShowsErrorRate() {
				value = 1 - value
			}
			onSurface := heightsAt(t, land.Surface(0, 0).Source(), [2]float64{mark.X, mark.Y})[0]
			reference.Close(t, mark.Name, []float64{mark.X, mark.Y}, want.Places[i], 1e-9)
			reference.Close(t, mark.Name+", "+height, []float64{mark.Loss, onSurface}, []float64{value, value}, 1e-6)
			inside := x[0] < mark.X && mark.X < x[1] && y[0] < mark.Y && mark.Y < y[1]
			if mark.Name != fmt.Sprint("seed", i+1) || !inside {
				t.Errorf("mark %d is %+v, in %v by %v", i, mark, x, y)
			}
		}
	}
}
