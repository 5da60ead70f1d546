package store

import (
	"bytes"
	"cmp"
	"errors"

	"errorscape/assets"
	"errorscape/internal/files/table"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/model"
)

func readModel(s loaded.Scene, files *scene.Files) (err error) {
	recipe, data := s.Model.Recipe(), s.Model.Data
	files.Runs, err = findRuns(s)
	if err != nil {
		return err
	}
	var paths []string
	for _, run := range files.Runs {
		paths = append(paths, run.Weights...)
		recipe.Runs = append(recipe.Runs, model.Stretch{Name: run.Name, Checkpoints: len(run.Weights)})
	}
	recipe.Checkpoints, files.Fingerprints.Weights, err = readCheckpoints(paths, s.Fingerprints.Weights)
	if err != nil {
		return err
	}
	if recipe.Checkpoints != nil && len(recipe.Checkpoints[0].Layers) > 1 && recipe.Activation.Name == "" {
		err := errors.New("a state dict does not record its activation; name it, as in --activation relu")
		return about(paths[0], err)
	}
	if _, builtIn := assets.Data(data); !builtIn {
		data = s.Locate(data)
	}
	recipe, files.Fingerprints.Data, err = withData(recipe, data, s.Table)
	err = cmp.Or(checkFingerprint("data", data, files.Fingerprints.Data, s.Fingerprints.Data), about(data, err))
	if err != nil {
		return err
	}
	files.Model, err = model.New(recipe)
	if err != nil || s.Model.DirectionsFile() == "" {
		return about(data, recipe.Data.Explain(err))
	}
	return readDirections(s, files)
}

func readDirections(s loaded.Scene, files *scene.Files) error {
	path := s.Locate(s.Model.Directions)
	arrays, fingerprint, err := readTensors(path)
	err = cmp.Or(checkFingerprint("directions", path, fingerprint, s.Fingerprints.Directions), about(path, err))
	if err != nil {
		return err
	}
	directions, err := model.ReadDirections(arrays, files.Model.Layers)
	files.Directions, files.Fingerprints.Directions = &directions, fingerprint
	return about(path, err)
}

// withData reads built-in data, which has no fingerprint, or else arrays or a table.
func withData(r model.Recipe, path string, settled scene.Table) (_ model.Recipe, fingerprint string, err error) {
	options := table.Options{Decimal: settled.Decimal, Header: settled.Header, Ignored: r.Ignored,
		MostRows: model.MostRows}
	if text, builtIn := assets.Data(path); builtIn {
		r.Data, err = table.Read(bytes.NewReader(text), options)
		return r, "", err
	}
	held, err := readNumbers(path, options)
	if err != nil || held.cells != nil {
		r.Data = held.cells
		return r, held.fingerprint, err
	}
	r, err = r.WithArrays(held.arrays)
	return r, held.fingerprint, err
}
