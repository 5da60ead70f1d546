package scene

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"errorscape/assets"
)

// Load reads the built-in scene of that name.
func Load(name string) (Scene, error) {
	text, found := assets.Scene(name)
	if !found {
		return Scene{}, fmt.Errorf("there is no built-in scene %q", name)
	}
	s, err := parse(text)
	if err != nil {
		return s, err
	}
	return s.quoting(name, s), nil
}

func defaults() Scene {
	s := Scene{
		Training: Training{Steps: 500},
		Surface:  Surface{Z: HeightAxis{Scale: ScaleLinear}},
		Camera:   Camera{Azimuth: 225, Elevation: 35},
		Notation: Notation{Numbering: NumberingLayered},
	}
	s.fillDefaults()
	return s
}

// DefaultGrid is the samples a side of a network or a formula.
const DefaultGrid = 257

// Parse reads a scene from TOML, checks it, and fills in the defaults. It reads none of the files that the scene names.
func Parse(text []byte) (Scene, error) {
	s, err := parse(text)
	if err != nil {
		return s, err
	}
	return s.quotingItsOrigin(), nil
}

func parse(text []byte) (Scene, error) {
	s, err := decode(text, defaults())
	if err == nil && s.HasFiles() {
		usual := defaults()
		usual.Camera, usual.Surface.Z.Scale = filesCamera(), ""
		s, err = decode(text, usual)
	}
	switch {
	case s.Format > Format: // before err, because a newer format has keys unknown here
		return Scene{}, fmt.Errorf("format %d needs a newer errorscape; this one reads format %d", s.Format, Format)
	case err != nil:
		return Scene{}, describeTOMLError(err, text)
	case s.Format != Format:
		return Scene{}, fmt.Errorf("a scene file starts with the line: format = %d", Format)
	}
	if err := s.complete(); err != nil {
		return Scene{}, withLine(err, text)
	}
	return s, nil
}

func decode(text []byte, s Scene) (Scene, error) {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&s)
	return s, err
}

func (s *Scene) complete() error {
	s.foldChoices()
	if err := s.checkForeignKeys(); err != nil {
		return err
	}
	if err := s.checkFileNames(); err != nil {
		return err
	}
	// What comes from files suits its own grid, and has a path only if it is to be trained.
	if s.Surface.Grid == nil && !s.Unread() {
		s.Surface.Grid = []int{DefaultGrid, DefaultGrid}
	}
	if s.Paths == nil && (s.Surface.File == "" && !s.Model.HasWeights() || s.Training.Optimizer != "") {
		s.Paths = []Path{{}}
	}
	if complete, needed := map[Kind]func() error{OfNetwork: s.completeNetwork, OfFormula: s.completeFormula, OfModel: s.completeModel}[s.Kind()]; needed {
		if err := complete(); err != nil {
			return err
		}
	}
	s.completeTour()
	if err := s.check(); err != nil {
		return err
	}
	if err := s.completeTraining(); err != nil {
		return err
	}
	return cmp.Or(
		at("path", CheckEffort(len(s.Paths), 0)), at("training.steps", CheckEffort(len(s.Paths), s.Training.Steps)),
		at("picture.step", s.CheckStep()), at("picture.path", s.CheckSelected()),
	)
}

// foldChoices lets people write "ReLU" and "MSE" as their textbooks do.
func (s *Scene) foldChoices() {
	s.foldSettings()
	choices := []*string{&s.Network.Loss, &s.Model.Height, &s.Surface.Backend, &s.Notation.Numbering}
	for l := range s.Network.Layers {
		choices = append(choices, &s.Network.Layers[l].Activation)
	}
	for i := range s.Tour {
		choices = append(choices, &s.Tour[i].Panel)
	}
	for _, choice := range choices {
		*choice = strings.ToLower(*choice)
	}
}
