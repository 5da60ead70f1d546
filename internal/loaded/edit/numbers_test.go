package edit_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func change(t *testing.T, s loaded.Scene, name string, value float64) scene.Change {
	t.Helper()
	q, err := s.Numbers().Quantity(name)
	if err != nil {
		t.Fatal(err)
	}
	return scene.Change{Of: q, Value: value}
}

func TestEditsChangeOneNumberAndLeaveTheOriginal(t *testing.T) {
	t.Parallel()
	original := fixture.Scene(t, "4-2-1")
	s := fixture.Set(t, original, map[string]float64{
		"w1[2, 3]": 7, "B2[1]": 8, "sci-fi": 9, "x[2]": 10, "y": 11, "Rate": 12,
	})
	pattern := s.Network.Patterns[0]
	reference.Close(t, "numbers", slices.Concat(s.Params(), pattern.Input, pattern.Target, []float64{*s.Training.Rate}),
		[]float64{3, -2, 0, 3, -2, 3, 7, -1, -2, -1.5, 1.5, 1, 8, 1, 10, 0.5, 9, 11, 12}, 0)
	if !reflect.DeepEqual(original, fixture.Scene(t, "4-2-1")) {
		t.Error("the original has changed")
	}
}

func TestRunningNumbersCountThroughTheNetwork(t *testing.T) {
	t.Parallel()
	s := fixture.Template(t, "2-2-1", `"layered"`, `"running"`)
	for name, want := range map[string]string{"w3": "W1[2,1]", "w6": "W2[1,2]", "b2": "b1[2]", "b3": "b2[1]"} {
		if got := scene.Name(change(t, s, name, 0).Of); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestAnotherPlaneShowsTheSamePaths(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	turned := edit.SetPlane(s, nn.Parameter{Input: nn.Bias}, nn.Parameter{})
	edited, err := edit.SetNumbersFor(turned, 1, change(t, s, "w1", 4), change(t, s, "b2", 5))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]float64{{-2, 0, 6, 5}, {4, 0, 6, 5}, {2, 0, -4, 5}} {
		reference.Close(t, "turned", turned.StartOf(turned.Paths[i]), s.StartOf(s.Paths[i]), 0)
		reference.Close(t, "edited", edited.StartOf(edited.Paths[i]), want, 0)
	}
}

func TestARangeGrowsToHoldAnEditedStart(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	edited, err := edit.SetNumbersFor(s, 2, change(t, s, "w2", 30))
	ends := edited.Surface.Y.Range
	movedAlone := edited.Paths[2].Start[1] == 30 && s.Paths[2].Start[1] == -4
	if err != nil || ends[0] != -10 || ends[1] <= 30 || !movedAlone {
		t.Errorf("the range is %v and the paths are %v: %v", ends, edited.Paths, err)
	}
}

func TestTheGuestsEditsAreKeptInTheHost(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	guest := s.Guest()
	s.Lesson.Set = map[string]float64{"Romance": 1, "rate": 3}
	s, err := edit.SetGuestNumbers(s, change(t, guest, "x[2]", 2))
	guest = s.Guest()
	if err != nil || guest.Network.Patterns[0].Input[1] != 2 || *guest.Training.Rate != 3 || *s.Training.Rate != 2 {
		t.Errorf("the guest is %+v: %v", guest, err)
	}
}

func TestCrossEntropyTargetsKeepAddingUpToOne(t *testing.T) {
	t.Parallel()
	s := fixture.Template(t, "2-3", `"half-sse"`, `"cross-entropy"`)
	if _, err := edit.SetNumbers(s, change(t, s, "y[3]", 0.25)); err == nil {
		t.Error("targets that add up to 1.25 are accepted")
	}
	for name, want := range map[string][]float64{"y[3]": {0.75, 0, 0.25}, "y[1]": {0.25, 0.375, 0.375}} {
		edited, err := edit.SetNumbers(s, s.Numbers().Balanced(change(t, s, name, 0.25))...)
		if err != nil {
			t.Fatal(err)
		}
		reference.Close(t, name, edited.Network.Patterns[0].Target, want, 0)
	}
}

func TestBinaryCrossEntropyRefusesATargetThatIsNoProbability(t *testing.T) {
	t.Parallel()
	s := fixture.Template(t, "2-1", `"half-sse"`, `"binary-cross-entropy"`)
	_, err := edit.SetNumbers(s, change(t, s, "y", -1))
	if err == nil || !strings.Contains(err.Error(), "from 0 to 1") {
		t.Errorf("got %v", err)
	}
}

func TestNamesAreTakenAsThePanelShowsThem(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "4-2-1")
	for name, want := range map[string]string{"b2": "b2[1]", "W2[2]": "W2[1,2]"} {
		if got := scene.Name(change(t, s, name, 0).Of); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	for _, name := range []string{"b1", "W1[2]", "W2", "w3", "b2[1,1]", "W0", "b2[]"} {
		if q, err := s.Numbers().Quantity(name); err == nil {
			t.Errorf("%s is taken for %s", name, scene.Name(q))
		}
	}
}

func TestTemplatesOpenWithEveryCommentedKeyInUse(t *testing.T) {
	t.Parallel()
	for _, sizes := range []string{"1-1", "2-2-1", "3-5-4-2", "99-99-1"} {
		var uncomment []string
		for _, key := range strings.Fields("inputs outcomes units sum activation target loss rate loss_name") {
			uncomment = append(uncomment, "# "+key+" =", key+" =")
		}
		s := fixture.Template(t, sizes, uncomment...)
		if s.Shape() != sizes || s.Notation.Rate != "α" || len(s.Network.Inputs) == 0 {
			t.Errorf("%s gives %s", sizes, s.Shape())
		}
	}
}
