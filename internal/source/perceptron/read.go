package perceptron

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"errorscape/assets"
	"errorscape/internal/files/datafile"
	"errorscape/internal/files/table"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/perceptron/checkpoint"
	"errorscape/internal/source/perceptron/generated"
	"errorscape/internal/source/perceptron/model"
)

// Files is what a model's files hold.
type Files struct {
	Model *model.Model
	// Directions is nil unless the scene names a file of them.
	Directions *[2][]float64
	// Runs has the path of each checkpoint, where the scene may have only a pattern or a folder. If the scene
	// compares models, each is a run.
	Runs []scene.Run

	found        checkpoint.Found
	fingerprints scene.Fingerprints
	origin       *origin
	// bowl may be called only if the model has two parameters.
	bowl func() *bowl
	// line is for an [Interpolation].
	line *lineSamples
}

// IsFileContents implements [kind.Contents].
func (*Files) IsFileContents() {}

// Read implements [kind.FileBacked].
func (d *Definition) Read(folder string) (kind.Contents, error) {
	found, err := checkpoint.Find(d.Scene, folder)
	if err == nil && d.Model.ComparesModels() {
		err = found.CheckModels()
	}
	if err != nil {
		return nil, err
	}
	r := reader{scene: d.Scene, folder: folder, recipe: recipeOf(d.Model), files: Files{found: found}}
	for _, step := range []func() error{r.readCheckpoints, r.readData, r.readTest, r.readDirections} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return new(r.files), nil
}

// recipeOf returns how a valid scene's model is made, but for what its files hold.
func recipeOf(m scene.Model) model.Recipe {
	return withDesign(model.Recipe{Targets: m.Target, Ignored: m.Ignore, Kept: m.Keep, Expected: m.ExpectLoss}, m)
}

// withDesign gives a recipe the network, the loss and the scaling of a valid scene's model.
func withDesign(r model.Recipe, m scene.Model) model.Recipe {
	const defaultHidden = 16
	r.Standardise = m.Standardise
	r.Hidden = slices.DeleteFunc(slices.Clone(m.Hidden), func(size int) bool { return size == 0 })
	if len(m.Hidden) == 0 {
		r.Hidden = []int{defaultHidden}
	}
	// A name that is left out gives a zero value, which leaves the choice to the model.
	r.Activation, _ = scene.ActivationNamed(m.Activation)
	r.Last, _ = scene.ActivationNamed(m.LastActivation)
	r.Loss, _ = scene.LossNamed(m.Loss)
	return r
}

// reader gathers a model's recipe and its files, step by step.
type reader struct {
	scene  scene.Scene
	folder string
	recipe model.Recipe
	files  Files
}

func (r *reader) readCheckpoints() error {
	var paths []string
	for _, run := range r.files.found.Runs {
		paths = append(paths, run.Weights...)
	}
	weights, fingerprints, err := checkpoint.ReadAll(paths, r.scene.Fingerprints.Weights)
	if err != nil {
		return err
	}
	if weights != nil && len(weights[0].Layers) > 1 && r.recipe.Activation.Name == "" {
		err := errors.New("a state dict does not record its activation; name it, as in --activation relu")
		return datafile.Error(paths[0], err)
	}
	r.recipe.Checkpoints = weights
	r.files.fingerprints.Weights = fingerprints
	return nil
}

// readData reads the data, and makes the model.
func (r *reader) readData() error {
	path, held, err := r.numbers()
	if err == nil && held.Table == nil {
		r.recipe, err = r.recipe.WithArrays(held.Arrays)
	} else {
		r.recipe.Data = held.Table
	}
	changed := datafile.CheckFingerprint("data", path, held.Fingerprint, r.scene.Fingerprints.Data)
	if err := cmp.Or(changed, datafile.Error(path, err)); err != nil {
		return err
	}
	r.files.fingerprints.Data = held.Fingerprint
	return datafile.Error(path, r.files.make(r.scene.Model, r.recipe))
}

// readTest gives the model the test set in a file, if the scene names one.
func (r *reader) readTest() error {
	m := r.scene.Model
	if m.Test == "" {
		return nil
	}
	path := datafile.Locate(r.folder, m.Test)
	held, err := r.testNumbers(path)
	changed := datafile.CheckFingerprint("test", path, held.Fingerprint, r.scene.Fingerprints.Test)
	if err := cmp.Or(changed, datafile.Error(path, err)); err != nil {
		return err
	}
	r.files.fingerprints.Test = held.Fingerprint
	return datafile.Error(path, r.files.setTest(held.Table))
}

// testNumbers returns a table, also for a file of arrays. Where that cannot tell whether its first row is a header,
// the data says.
func (r *reader) testNumbers(path string) (datafile.Numbers, error) {
	options := r.tableOptions()
	held, err := datafile.ReadNumbers(path, options)
	switch {
	case errors.Is(err, table.ErrAmbiguousHeader) && r.recipe.Data.Names != nil:
		options.Header = scene.HeaderYes
		return datafile.ReadNumbers(path, options)
	case errors.Is(err, table.ErrAmbiguousHeader):
		options.Header = scene.HeaderNo
		return datafile.ReadNumbers(path, options)
	case err == nil && held.Table == nil:
		held.Table, err = r.recipe.TestArrays(held.Arrays, r.scene.Model.Target)
	}
	return held, err
}

func (r *reader) tableOptions() table.Options {
	return table.Options{
		Decimal:  r.scene.Table.Decimal,
		Header:   r.scene.Table.Header,
		Ignored:  r.recipe.Ignored,
		MostRows: model.MostRows,
	}
}

// numbers reads a file, or built-in data, which has no fingerprint.
func (r *reader) numbers() (path string, held datafile.Numbers, err error) {
	options := r.tableOptions()
	name := r.scene.Model.Data
	if set, found := generated.Named(name); found {
		held.Table = set.Table(pointsOf(set, r.scene.Model))
		return name, held, nil
	}
	if text, builtIn := assets.Data(name); builtIn {
		held.Table, err = table.Read(bytes.NewReader(text), options)
		return name, held, err
	}
	path = datafile.Locate(r.folder, name)
	held, err = datafile.ReadNumbers(path, options)
	return path, held, err
}

func (r *reader) readDirections() error {
	name := r.scene.Model.DirectionsFile()
	if name == "" {
		return nil
	}
	path := datafile.Locate(r.folder, name)
	held, err := datafile.ReadArrays(path)
	changed := datafile.CheckFingerprint("directions", path, held.Fingerprint, r.scene.Fingerprints.Directions)
	if err := cmp.Or(changed, datafile.Error(path, err)); err != nil {
		return err
	}
	directions, err := model.ReadDirections(held.Arrays, r.files.Model.Layers)
	r.files.Directions = &directions
	r.files.fingerprints.Directions = held.Fingerprint
	return datafile.Error(path, err)
}

// Pinned leaves out any checkpoint that a folder or a pattern has gained since it was read.
func (d *Definition) Pinned() scene.Scene {
	s := d.Scene
	runs := d.Files.Runs
	if len(runs) == 1 && runs[0].Name == "" {
		s.Model.Weights, s.Model.Runs = runs[0].Weights, nil
	} else {
		s.Model.Weights, s.Model.Runs = nil, runs
	}
	s.Fingerprints = d.Files.fingerprints
	if s.Model.DirectionsFile() == "" {
		s.Fingerprints.Directions = ""
	}
	return s
}
