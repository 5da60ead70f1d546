package edit_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/nn"
)

// must returns a function that fails a test if an edit has failed.
func must(t *testing.T) func(loaded.Scene, error) loaded.Scene {
	return func(s loaded.Scene, err error) loaded.Scene {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
}

func builtIn(t *testing.T, name string) loaded.Scene {
	t.Helper()
	return must(t)(must(t)(loaded.Load(name)).Read())
}

func TestReshapingKeepsTheWeightsAndNamesThatHaveAPlace(t *testing.T) {
	t.Parallel()
	ok := must(t)
	s := ok(fixture.Filed("", `
[[network.layer]]
weights = [[1], [2], [3]]
biases = [4, 5, 6]
activation = "relu"
units = ["A", "B", "C"]
[[network.layer]]
weights = [[7, 8, 9]]
biases = [10]
activation = "sigmoid"
[[network.pattern]]
input = [1]
target = [0]
[training]
frozen = ["b1[3]", "b2"]
[surface]
x = { parameter = "W1[3,1]", range = [0, 5], label = "third" }
y = { parameter = "W2[1,2]", range = [0, 9], label = "second" }
[picture]
panel = "cycle"
chain = "W2[1,1]"
unit = "a1[3]"
[[path]]
start = [0.5, 0.25]
set = { "b1[2]" = 1.5, "W2[1,3]" = 2.5 }`))

	s = ok(edit.SetUnits(s, 0, 2))
	if got, want := s.StartOf(s.Paths[0]), []float64{1, 2, 4, 1.5, 7, 0.25, 10}; !slices.Equal(got, want) {
		t.Errorf("the path starts from %v, want %v", got, want)
	}
	s = ok(edit.SetUnits(ok(edit.AddLayer(s)), 0, 3))
	got := []string{
		s.Shape(), s.Surface.X.Parameter + s.Surface.X.Label, s.Surface.Y.Parameter + s.Surface.Y.Label,
		strings.Join(s.Training.Frozen, " "), strings.Join(s.Network.Layers[0].Units, " "), s.Title,
		s.Picture.Chain + s.Picture.Unit,
	}
	want := []string{
		"1-3-2-1", "W1[1,1]", "W3[1,2]second", "b3[1]", "A B Unit 3", "Error surface of a 1-3-2-1 network", "W3[1,1]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if last := s.Network.Layers[2]; !slices.Equal(last.Weights[0], []float64{7, 8}) || last.Biases[0] != 10 {
		t.Errorf("the last layer is %v", last)
	}
}

func TestNewWeightsFollowTheSeedAndSpareTheFrozen(t *testing.T) {
	t.Parallel()
	ok := must(t)
	s := edit.RemovePath(builtIn(t, "1-1-1"), 0) // which leaves two that have starts of their own
	first, again := ok(edit.DrawWeights(s, 1)), ok(edit.DrawWeights(ok(edit.DrawWeights(s, 2)), 1))
	if !slices.Equal(first.Params(), again.Params()) ||
		slices.Equal(first.Params(), ok(edit.DrawWeights(s, 2)).Params()) {
		t.Error("the weights do not follow the seed")
	}
	if p := first.Params(); p[1] != 0 || p[3] != 0 || !slices.Equal(first.StartOf(first.Paths[0]), p) {
		t.Errorf("the weights are %v, and the first path starts from %v", p, first.StartOf(first.Paths[0]))
	}
	if !reflect.DeepEqual(first.Surface, s.Surface) || !reflect.DeepEqual(first.Paths[1], s.Paths[1]) {
		t.Error("the surface or the second path has changed")
	}
}

func TestABuiltInsWordsGoWithWhatTheyWereTrueOf(t *testing.T) {
	t.Parallel()
	ok := must(t)
	s := ok(edit.SetLoss(builtIn(t, "1-1-1"), nn.BinaryCrossEntropy())).Words().Truthful()
	text, _ := s.Text()
	for _, untrue := range []string{"TSS", "squared", "saddle"} {
		if strings.Contains(string(text), untrue) {
			t.Errorf("the scene still says %q:\n%s", untrue, text)
		}
	}
	s = builtIn(t, "1-1-1")
	s.Picture.Panel = scene.PanelDerivation
	s = ok(edit.SetUnits(s, 0, 2))
	if s.Tour != nil || s.HasGuest() || s.Picture.Panel != scene.PanelCycle {
		t.Errorf("it has %d stops and the panel %s on %q", len(s.Tour), s.Picture.Panel, s.Lesson.Scene)
	}
	if words := ok(edit.SetUnits(builtIn(t, "spiral"), 0, 3)).Words(); words.Description() != "" {
		t.Error(words.Description())
	}
}

func TestBuildingPastALimitIsRefused(t *testing.T) {
	t.Parallel()
	refusal := func(_ loaded.Scene, err error) error { return err }
	xor, line := builtIn(t, "xor"), builtIn(t, "line")
	for want, err := range map[string]error{
		"the limit is 10000":  refusal(edit.SetUnits(xor, 0, 5000)),
		"1 to 20000 units":    refusal(edit.SetUnits(builtIn(t, "circles"), 0, 20001)),
		"for each class":      refusal(edit.SetLoss(xor, nn.CrossEntropy())),
		"is a quantity":       refusal(edit.SetLoss(line, nn.CrossEntropy())),
		"a probability":       refusal(edit.SetLoss(line, nn.BinaryCrossEntropy())),
		"from 1 to 2000":      refusal(edit.RemovePoint(builtIn(t, "4-2-1"), 0)),
		"cannot be moved":     refusal(edit.RemovePoint(builtIn(t, "iris"), 0)),
		"there is no point 5": refusal(edit.RemovePoint(xor, 4)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// randomEdit makes any of the edits that build a network. It may be refused.
func randomEdit(s loaded.Scene, random *rand.Rand) (loaded.Scene, error) {
	layers := len(s.Task().Network.Layers)
	points, err := s.Points().Points()
	switch choice := random.IntN(9); {
	case choice == 0 && layers < 4:
		return edit.AddLayer(s)
	case choice <= 2 && layers > 1:
		return edit.SetUnits(s, random.IntN(layers-1), random.IntN(4))
	case choice == 3:
		return edit.SetActivation(s, random.IntN(layers), nn.Activations()[random.IntN(len(nn.Activations()))])
	case choice == 4:
		return edit.SetLoss(s, nn.Losses()[random.IntN(len(nn.Losses()))])
	case choice == 5 && s.Scalable() != nil:
		return edit.SetStandardised(s, !s.Summary().Standardised)
	case choice == 6 && err == nil:
		return edit.RemovePoint(s, random.IntN(len(points)))
	case choice == 7 && err == nil:
		return edit.AddPoint(s, points[random.IntN(len(points))])
	}
	return edit.DrawWeights(s, float64(random.IntN(9)))
}

func TestWhateverIsBuiltIsSavedAndOpensAsTheSameNetwork(t *testing.T) {
	t.Parallel()
	for i, name := range []string{"1-1-1", "4-2-1", "and", "xor", "line", "circles", "iris"} {
		ok := must(t)
		random := rand.New(rand.NewPCG(uint64(i), 0))
		s := builtIn(t, name)
		if s.Traits().HasLesson {
			s.Picture.Panel = scene.PanelCycle
			stop := s.Stop()
			stop.LessonStep = 5
			stop.Caption = "The user's own"
			s.Tour = append(slices.Clone(s.Tour), stop)
		}
		for range 60 {
			edited, err := randomEdit(s, random)
			if err != nil {
				continue
			}
			s = edited
			text, _ := s.Text()
			again, err := loaded.Parse(text)
			if err == nil {
				again, err = again.Read()
			}
			if err != nil {
				t.Fatalf("%s: %v\n%s", name, err, text)
			}
			ok(figure.WithOpeningCycle(again))
			was, is := s.Task(), again.Task()
			params := make([]float64, was.Network.Size())
			for p := range params {
				params[p] = random.NormFloat64()
			}
			sameRun := reflect.DeepEqual(s.DescentOf(s.Paths[0]), again.DescentOf(again.Paths[0])) &&
				slices.Equal(s.StartOf(s.Paths[0]), again.StartOf(again.Paths[0]))
			if !sameRun || s.Shape() != again.Shape() ||
				was.NewFunction().Loss(params) != is.NewFunction().Loss(params) {
				t.Fatalf("%s opens as another network:\n%s", name, text)
			}
		}
	}
}
