package scene

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Run is the checkpoints of one training run, in order.
type Run struct {
	// Name is empty for the one that its folder or its files suggest.
	Name    string   `toml:"name,omitempty"`
	Weights []string `toml:"weights"`
}

// MostRunName is the characters that a run's name may have.
const MostRunName = 100

// HasWeights is false of a network that is yet to be trained.
func (m Model) HasWeights() bool { return len(m.Weights) > 0 || len(m.Runs) > 0 }

func (m Model) checkRuns() error {
	if len(m.Weights) > 0 && len(m.Runs) > 0 {
		return at("model.weights", errors.New("the model's runs name weights too; remove one or the other"))
	}
	for i, run := range m.Runs {
		var err error
		switch {
		case len(run.Weights) == 0 || slices.Contains(run.Weights, ""):
			err = fmt.Errorf(`run %d needs its checkpoints, as in weights = ["sgd"]`, i+1)
		case utf8.RuneCountInString(run.Name) > MostRunName || strings.ContainsFunc(run.Name, unicode.IsControl):
			err = fmt.Errorf("the name of run %d should be one line of at most %d characters", i+1, MostRunName)
		}
		if err != nil {
			return at("model.run", err)
		}
	}
	return nil
}

// recordedSteps has the steps of each run that the files hold.
func (s Scene) recordedSteps() (steps []int) {
	if g := s.Files.Grid; g != nil {
		for _, path := range g.Paths {
			steps = append(steps, len(path.Steps)-1)
		}
	}
	if m := s.Files.Model; m != nil {
		for _, run := range m.Runs {
			steps = append(steps, len(run.Checkpoints)-1)
		}
	}
	return steps
}

// RunOf is which of the files' runs a recorded path is. They come in the same order.
func (s Scene) RunOf(index int) (run int) {
	for _, earlier := range s.Paths[:index] {
		if earlier.Recorded {
			run++
		}
	}
	return run
}

// withRecordedPaths has one for each run of the files. They go first, unless the scene has placed any: then the
// others go last, so that its paths keep their numbers.
func (s Scene) withRecordedPaths() Scene {
	runs, placed := len(s.recordedSteps()), s.RunOf(len(s.Paths))
	missing := slices.Repeat([]Path{{Recorded: true}}, max(runs-placed, 0))
	switch {
	case runs == placed:
	case placed == 0:
		s.Paths = slices.Concat(missing, s.Paths)
	case placed < runs:
		s.Paths = slices.Concat(s.Paths, missing)
	default:
		for index, path := range slices.Backward(s.Paths) {
			if path.Recorded && s.RunOf(index) >= runs {
				s = s.WithoutPath(index)
			}
		}
	}
	return s
}
