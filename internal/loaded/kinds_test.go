package loaded_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

const twoMetrics = "x,y,loss,accuracy\n0,0,1,8\n1,0,2,7\n0,1,3,6\n1,1,4,5\n"

// everyKind returns a scene of each kind, whose files have been deleted since they were read.
func everyKind(t *testing.T) []loaded.Scene {
	t.Helper()
	folder := t.TempDir()
	reference.CopyModels(t, folder)
	if err := os.WriteFile(filepath.Join(folder, "grid.csv"), []byte(twoMetrics), 0o600); err != nil {
		t.Fatal(err)
	}
	scenes := []loaded.Scene{fixture.Scene(t, "1-1-1"), fixture.Scene(t, "bowl")}
	for _, text := range []string{"surface.file = 'grid.csv'", fixture.Checkpoints} {
		s, err := fixture.Filed(folder, text)
		if err != nil {
			t.Fatal(err)
		}
		scenes = append(scenes, s)
	}
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	return scenes
}

func TestAKindsTraitsAgreeWithItsAbilities(t *testing.T) {
	t.Parallel()
	scenes := everyKind(t)
	for i, s := range scenes {
		traits := s.Traits()
		_, hasFiles := s.Definition().(kind.FileBacked)
		if traits.ReadsFiles != hasFiles || traits.HasLesson != (s.Numbers() != nil) {
			t.Errorf("%s has the traits %+v", traits.Name, traits)
		}
		if traits.HasPatterns != (s.Patterns() > 0) || traits != s.Definition().Traits() {
			t.Errorf("%s has %d patterns, and the traits %+v", traits.Name, s.Patterns(), traits)
		}
		for j, other := range scenes {
			if s.SameKind(other) != (i == j) {
				t.Errorf("%s is mistaken for %s", traits.Name, other.Traits().Name)
			}
		}
	}
}

func TestEditsReadNoFileAndLeaveTheOriginal(t *testing.T) {
	t.Parallel()
	for _, s := range everyKind(t) {
		before, _ := s.Text()
		edited := edit.Race(s, edit.Starts(s), []nn.Optimizer{nn.Adam})
		edited.Training.Steps = 2
		if metrics := edited.Metrics(); metrics != nil {
			var err error
			edited, err = edit.SetMetric(edited, metrics.Metrics()[1].Key)
			if err != nil || edited.Metrics().ShownMetric() != 1 {
				t.Fatalf("%s does not show its second metric: %v", s.Traits().Name, err)
			}
		}
		if _, err := edited.WithDefaults().Source(parallel.Now(), nil); err != nil {
			t.Errorf("%s has no source once it is edited: %v", s.Traits().Name, err)
		}
		if after, _ := s.Text(); string(after) != string(before) {
			t.Errorf("the original\n%s\nhas become\n%s", before, after)
		}
	}
}

func TestAFormulaCanReplaceAnyKind(t *testing.T) {
	t.Parallel()
	for _, old := range everyKind(t) {
		s, err := edit.SetFormula(old, "x*y")
		if err != nil || s.Equation() == nil || s.Unread() || s.Files().Assumptions() != nil {
			t.Fatalf("in place of %s: %v", old.Traits().Name, err)
		}
		if again := written(t, s); !again.SameKind(s) || len(again.Paths) == 0 {
			t.Errorf("in place of %s, it has the paths %v", old.Traits().Name, again.Paths)
		}
	}
}

func TestAKeyOfAnotherKindIsRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, want string }{
		{"surface = { formula = 'x', file = 'a.csv' }", "this is for a stored grid, and the surface is a formula"},
		{"surface.file = 'a.csv'\nmodel.data = 'iris'", "model with a data file, and the surface is a stored grid"},
		{"surface.file = 'a.csv'\ntraining.frozen = ['biases']", "training.frozen: this is for a network that is"},
		{"model.data = 'iris'\nsurface.parameters = { a = 1 }", "this is for a formula, and the surface is a model"},
		{"model.hidden = [2]", "model: this needs a file of data"},
	} {
		_, err := loaded.Parse([]byte("format = 1\n" + c.text))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %q", c.text, err, c.want)
		}
	}
}

func TestAFormulaOutlastsAReloadOfTheFilesThatItReplaced(t *testing.T) {
	t.Parallel()
	again := everyKind(t)
	for i, was := range everyKind(t) {
		formula, _ := edit.SetFormula(was, "x*y")
		got, fits := edit.Reload(formula, was, again[i])
		if !fits || got.Files().Assumptions() != nil || got.LastStep() != formula.Training.Steps {
			t.Errorf("in place of %s, it has the steps 0 to %d", was.Traits().Name, got.LastStep())
		}
	}
}

func TestAReloadKeepsTheEditsThatFit(t *testing.T) {
	t.Parallel()
	for _, was := range everyKind(t) {
		now := was
		now.Picture.Theme = scene.ThemeDark
		got, fits := edit.Reload(edit.SetTitle(was, "Mine"), was, now)
		if !fits || !reflect.DeepEqual(got, edit.SetTitle(now, "Mine")) {
			t.Errorf("%s has the title %q and the theme %q", was.Traits().Name, got.Title, got.Picture.Theme)
		}
	}
	was := fixture.Scene(t, "1-1-1")
	now := was
	now.Training.Frozen = []string{"w1"}
	formula, _ := edit.SetFormula(was, "x*y")
	if _, fits := edit.Reload(formula, was, now); fits {
		t.Error("a formula has taken a network's frozen weights")
	}
}
