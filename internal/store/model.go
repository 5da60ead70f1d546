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
	if text, builtIn := assets.Data(data); builtIn {
		recipe.Data, err = table.Read(bytes.NewReader(text), model.MostRows)
	} else {
		data = s.Locate(data)
		recipe.Data, err = readTable(data, model.MostRows)
	}
	if err == nil {
		files.Model, err = model.New(recipe)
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
