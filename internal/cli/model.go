package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/model"
)

type modelFlags struct {
	scene.Model
	table            scene.Table
	height, gridFile string
	names            []string
}

func (m *modelFlags) read(s loaded.Scene, sourced bool) (_ loaded.Scene, err error) {
	fresh := !s.HasModel()
	if s, err = m.apply(s, sourced); err != nil {
		return s, err
	}
	if s, err = store.Read(s); err != nil || !s.HasModel() {
		return s, err
	}
	// A run's loss falls so far that most of a linear scale would be empty.
	if fresh && s.HasRun() && s.Model.Height != scene.HeightError {
		s.Surface.Z.Scale = scene.ScaleLog
	}
	return s, blaming("--height", s.CheckHeight())
}

// apply changes a scene's grid or model, or makes a scene for a new model. Its files are yet to be read.
func (m *modelFlags) apply(s loaded.Scene, sourced bool) (_ loaded.Scene, err error) {
	forGrids := func(name string) bool {
		return slices.Contains([]string{"decimal", "header", "height", "grid-file"}, name)
	}
	ofModels := slices.DeleteFunc(slices.Clone(m.names), forGrids)
	switch {
	case m.names == nil:
		return s, nil
	case len(ofModels) == 0 && s.Kind() == scene.OfGrid:
		s, err = m.applyToGrid(s)
	case m.gridFile != "" && len(ofModels) > 0:
		return s, fmt.Errorf("--grid-file and --%s are for different surfaces; leave one out", ofModels[0])
	case m.gridFile != "":
		return s, errors.New("--grid-file replaces the grid of a PNG or a scene; give a grid alone as the SOURCE")
	case len(ofModels) == 0 && !s.HasModel():
		return s, fmt.Errorf("--%s is for a model with --data, or for a stored grid", m.names[0])
	case m.Data == "" && !s.HasModel():
		return s, fmt.Errorf("--%s is for a model; add --data with its CSV", ofModels[0])
	default:
		s, err = m.applyToModel(s, sourced)
	}
	s.Table.Decimal, s.Table.Header = cmp.Or(m.table.Decimal, s.Table.Decimal), cmp.Or(m.table.Header, s.Table.Header)
	return s, err
}

func (m *modelFlags) applyToGrid(s loaded.Scene) (loaded.Scene, error) {
	s.Surface.Height = cmp.Or(m.height, s.Surface.Height)
	if m.gridFile == "" {
		return s, nil
	}
	here, err := store.Folder(".")
	given := loaded.Scene{Surface: scene.Surface{File: m.gridFile}, Files: scene.Files{Folder: here}}
	if filepath.Base(m.gridFile) != filepath.Base(s.Surface.File) {
		s.Table = scene.Table{}
	}
	s.Surface.File, s.Fingerprints.Grid = given.MovedTo(s.Files.Folder).Surface.File, ""
	return s, err
}

// withoutFingerprints lets the files that flags name be whatever they are.
func withoutFingerprints(f scene.Fingerprints, given scene.Model) scene.Fingerprints {
	if given.Data != "" {
		f.Data = ""
	}
	if given.Directions != "" {
		f.Directions = ""
	}
	if given.HasWeights() || given.Hidden != nil {
		f.Weights = nil
	}
	return f
}

func (m *modelFlags) applyToModel(s loaded.Scene, sourced bool) (loaded.Scene, error) {
	m.Height = strings.ToLower(m.height)
	heightErr := scene.CheckChoice(cmp.Or(m.Height, scene.HeightLoss), scene.HeightLoss, scene.HeightError)
	switch {
	case heightErr != nil:
		return s, blaming("--height", heightErr)
	case m.HasWeights() && m.Hidden != nil:
		return s, errors.New("--hidden is for a new network, and --model has its own sizes; leave one out")
	case s.HasModel():
	case sourced:
		s = loaded.ForFiles(s.Picture)
	default:
		s = loaded.ForFiles(scene.Picture{})
	}
	here, err := store.Folder(".")
	s.Files.Folder = cmp.Or(s.Files.Folder, here)
	given, own := loaded.Scene{Model: m.Model, Files: scene.Files{Folder: here}}.MovedTo(s.Files.Folder).Model, &s.Model
	if given.Data != "" && filepath.Base(given.Data) != filepath.Base(own.Data) {
		s.Table = scene.Table{}
	}
	if given.Directions != "" && filepath.Base(given.Directions) != filepath.Base(own.Directions) {
		s = s.WithDirections(given.Directions)
	}
	wasNew := own.Data != "" && !own.HasWeights()
	isNew := given.Hidden != nil || !own.HasWeights() && !given.HasWeights()
	if isNew || given.HasWeights() {
		own.Weights, own.Runs = nil, nil
	}
	s.Fingerprints = withoutFingerprints(s.Fingerprints, given)
	switch {
	case isNew && !wasNew:
		own.Standardise, own.ExpectLoss, s.Paths = nil, model.ExpectedLoss{}, []scene.Path{{}}
	case wasNew && !isNew: // whose activation is never to be guessed
		own.Hidden, own.Standardise, own.Activation, s.Paths = nil, nil, "", nil
	}
	s.Model = loaded.Scene{Model: *own}.Merged(loaded.Scene{}, loaded.Scene{Model: given}).Model
	if !s.Model.HasWeights() && m.ExpectLoss.Text != "" {
		return s, errors.New("--expect-loss checks a model's own weights; add them with --model")
	}
	return s, err
}
