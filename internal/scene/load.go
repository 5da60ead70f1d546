package scene

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"errorscape/assets"
	"errorscape/internal/theme"
)

// Load reads the built-in scene of that name.
func Load(name string) (Scene, error) {
	text, found := assets.Scene(name)
	if !found {
		return Scene{}, fmt.Errorf("there is no built-in scene %q", name)
	}
	return Parse(text)
}

func defaults() Scene {
	return Scene{
		Training: Training{Steps: 500},
		Surface:  Surface{Z: HeightAxis{Scale: ScaleLinear}},
		Camera:   Camera{Azimuth: 225, Elevation: 35},
		Picture:  Picture{Theme: ThemeLight, Colours: theme.MapNames()[0]},
		Notation: Notation{Numbering: NumberingLayered},
	}
}

const defaultGrid = 257

// Parse reads a scene from TOML, checks it, and fills in the defaults.
func Parse(text []byte) (Scene, error) {
	s := defaults()
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&s)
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

func (s *Scene) complete() error {
	s.foldChoices()
	completeSurface := s.completeFormula
	if s.HasNetwork() {
		completeSurface = s.completeNetwork
	}
	if s.Surface.Grid == nil {
		s.Surface.Grid = []int{defaultGrid, defaultGrid}
	}
	if s.Paths == nil {
		s.Paths = []Path{{}}
	}
	if err := completeSurface(); err != nil {
		return err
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
	choices := []*string{&s.Network.Loss, &s.Picture.Theme, &s.Picture.Panel, &s.Picture.Colours, &s.Surface.Z.Scale, &s.Surface.Backend, &s.Notation.Numbering}
	for l := range s.Network.Layers {
		choices = append(choices, &s.Network.Layers[l].Activation)
	}
	for i := range s.Picture.Hide {
		choices = append(choices, &s.Picture.Hide[i])
	}
	for i := range s.Tour {
		choices = append(choices, &s.Tour[i].Panel)
	}
	for _, choice := range choices {
		*choice = strings.ToLower(*choice)
	}
}
