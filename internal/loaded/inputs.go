package loaded

import (
	"cmp"
	"errors"
	"fmt"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
)

// HasNetwork reports whether there is a network with data, which the function panel can show.
func (s Scene) HasNetwork() bool {
	_, ok := s.Definition().(kind.Supervised)
	return ok
}

// ChosenInputs returns the indices of the two inputs that the picture names. It is nil if it names none, or if the
// files that would tell are unread.
func (s Scene) ChosenInputs() (indices []int, err error) {
	names := s.Picture.Inputs
	switch {
	case names == nil || s.Unread():
		return nil, nil
	case !s.HasNetwork():
		return nil, fmt.Errorf("these are a network's, and the surface is %s", s.Traits().Name)
	}
	data := s.Data()
	if len(data.Inputs) == 1 {
		return nil, errors.New("the network has only one input, so there is nothing to choose")
	}
	for _, name := range names {
		index, err := data.Input(name)
		if err != nil {
			return nil, err
		}
		indices = append(indices, index)
	}
	if len(indices) != 2 || indices[0] == indices[1] {
		return nil, errors.New("expected two different inputs")
	}
	return indices, nil
}

// CheckInputs accepts the inputs that the picture names.
func (s Scene) CheckInputs() error {
	if s.anotherAccepts(Scene.CheckInputs) {
		return nil
	}
	_, err := s.ChosenInputs()
	return err
}

// checkAllInputs accepts those of the picture, and of each stop of the tour.
func checkAllInputs(s Scene) error {
	err := scene.At("picture.inputs", s.CheckInputs())
	for i, stop := range s.Tour {
		err = cmp.Or(err, scene.AtItem("tour", i, scene.At("inputs", s.At(stop).CheckInputs())))
	}
	return err
}
