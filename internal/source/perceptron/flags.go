package perceptron

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/maruel/natural"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/perceptron/checkpoint"
)

// Accepts implements [kind.FileBacked].
func (d *Definition) Accepts(flags kind.Flags) bool { return flags.Keys.Surface.File == "" }

// WithFlags implements [kind.FileBacked].
func (d *Definition) WithFlags(flags kind.Flags) (scene.Scene, error) {
	listed := withCheckpoints(flags.Keys.Model, flags.Checkpoints)
	given := flags.Relocate(scene.Scene{Model: listed}).Model
	given.Height = strings.ToLower(flags.Height)
	if err := checkHeight(given.Height); err != nil {
		return d.Scene, fmt.Errorf("--height: %w", err)
	}
	if given.HasWeights() && given.Hidden != nil {
		return d.Scene, errors.New("--hidden is for a new network, and --model has its own sizes; leave one out")
	}
	s := override(d.Scene, given)
	if !s.Model.HasWeights() && given.ExpectLoss.Text != "" {
		return s, errors.New("--expect-loss checks a model's own weights; add them with --model")
	}
	if given.DataSeed != nil && !slices.Contains(scene.GeneratedData(), s.Model.Data) {
		return s, errors.New("--data-seed is for the data " + scene.Listed(scene.GeneratedData(), "or"))
	}
	return s, nil
}

// withCheckpoints adds files or folders that a shell has listed, and sorts them as a pattern would.
func withCheckpoints(m scene.Model, more []string) scene.Model {
	if more == nil {
		return m
	}
	names := slices.Concat(m.Weights, more)
	if slices.ContainsFunc(names, datafile.IsTensors) {
		m.Weights = nil
		m.Runs = checkpoint.SortIntoRuns(names)
	} else {
		m.Weights = slices.SortedFunc(slices.Values(names), natural.Compare) // a shell puts 10 before 2
	}
	return m
}

// override gives a scene whose files are unread the keys of a model that are not empty. It drops whatever was
// only true of the files that those replace.
func override(s scene.Scene, given scene.Model) scene.Scene {
	replaces := func(name, own string) bool { return name != "" && filepath.Base(name) != filepath.Base(own) }
	if replaces(given.Data, s.Model.Data) {
		s.Table = scene.Table{}
		s.Model.DataSeed, s.Model.Points = nil, nil
	}
	if given.DataSeed != nil {
		s.Model.Points = nil
	}
	if given.Hidden != nil {
		s.Model.Precision = ""
	}
	if replaces(given.Directions, s.Model.Directions) {
		s = (&Definition{Scene: s}).WithDirections(given.Directions)
	}
	wasUntrained := s.Model.Data != "" && !s.Model.HasWeights()
	isUntrained := given.Hidden != nil || !s.Model.HasWeights() && !given.HasWeights()
	if isUntrained || given.HasWeights() {
		s.Model.Weights, s.Model.Runs = nil, nil
	}
	switch {
	case isUntrained && !wasUntrained:
		s.Model.Standardise = nil
		s.Model.ExpectLoss = scene.ExpectedLoss{}
		s.Paths = scene.Paths{{}}
	case wasUntrained && !isUntrained:
		s.Model.Standardise = nil
		s.Model.Hidden = nil
		s.Model.Activation = "" // that of trained weights is never guessed
		s.Paths = nil
	}
	s.Fingerprints = withoutFingerprints(s.Fingerprints, given)
	return scene.Merge(s, scene.Scene{}, scene.Scene{Model: given})
}

// withoutFingerprints lets the files that are given be whatever they are.
func withoutFingerprints(f scene.Fingerprints, given scene.Model) scene.Fingerprints {
	if given.Data != "" {
		f.Data = ""
	}
	if given.Test != "" {
		f.Test = ""
	}
	if given.Directions != "" {
		f.Directions = ""
	}
	if given.HasWeights() || given.Hidden != nil {
		f.Weights = nil
	}
	return f
}
