package store

import (
	"bytes"
	"errors"

	"errorscape/assets"
	"errorscape/internal/model"
	"errorscape/internal/scene"
	"errorscape/internal/table"
)

func readModel(s scene.Scene, files *scene.Files) (err error) {
	recipe, data := s.Model.Recipe(), s.Model.Data
	if files.Weights, err = checkpoints(s); err != nil {
		return err
	}
	if recipe.Checkpoints, err = readCheckpoints(files.Weights); err != nil {
		return err
	}
	if recipe.Checkpoints != nil && len(recipe.Checkpoints[0].Layers) > 1 && recipe.Activation.Name == "" {
		err := errors.New("a state dict does not record its activation; name it, as in --activation relu")
		return about(files.Weights[0], err)
	}
	if _, builtIn := assets.Data(data); !builtIn {
		data = s.Locate(data)
	}
	recipe, err = withData(recipe, data, s.Table)
	if err == nil {
		files.Model, err = model.New(recipe)
		err = recipe.Data.Explain(err)
	}
	if err != nil || s.Model.DirectionsFile() == "" {
		return about(data, err)
	}
	path := s.Locate(s.Model.Directions)
	arrays, err := readTensors(path)
	if files.Directions = new([2][]float64); err == nil {
		*files.Directions, err = model.ReadDirections(arrays, files.Model.Layers)
	}
	return about(path, err)
}

// withData reads built-in data, arrays or a table.
func withData(r model.Recipe, path string, settled scene.Table) (_ model.Recipe, err error) {
	options := table.Options{Decimal: settled.Decimal, Header: settled.Header, Ignored: r.Ignored, MostRows: model.MostRows}
	if text, builtIn := assets.Data(path); builtIn {
		r.Data, err = table.Read(bytes.NewReader(text), options)
		return r, err
	}
	arrays, cells, err := readNumbers(path, options)
	if err != nil || cells != nil {
		r.Data = cells
		return r, err
	}
	return r.WithArrays(arrays)
}
