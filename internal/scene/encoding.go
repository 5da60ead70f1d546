package scene

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"errorscape/internal/scene/tomltext"
)

// Defaults returns the values of the keys that a scene file leaves out.
func Defaults() Scene {
	s := Scene{
		Training: Training{Steps: 500},
		Surface:  Surface{Z: HeightAxis{Scale: ScaleLinear}},
		Camera:   Camera{Azimuth: 225, Elevation: 35, Auto: true},
		Notation: Notation{Numbering: NumberingLayered},
	}
	s.fillDefaults()
	return s
}

// DefaultsForFiles is [Defaults] for a surface that comes from files. Its camera sees a run go from left to right
// and downhill, and its scale is left to suit the heights.
func DefaultsForFiles() Scene {
	s := Defaults()
	s.Camera = Camera{Azimuth: 300, Elevation: 38, Auto: true}
	s.Surface.Z.Scale = ""
	return s
}

// Decode reads TOML over some defaults. It checks the syntax, the keys and the format; [Check] does the values.
func Decode(text []byte, defaults Scene) (File, error) {
	s := File{Scene: defaults}
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&s)
	switch {
	case s.Format > Format: // before err, because a newer format has keys that are unknown here
		return File{}, fmt.Errorf("format %d needs a newer errorscape; this one reads format %d", s.Format, Format)
	case err != nil:
		return File{}, describeTOMLError(err, text)
	case s.Format != Format:
		return File{}, fmt.Errorf("a scene file starts with the line: format = %d", Format)
	}
	foldChoices(&s.Scene)
	completeTour(&s.Scene)
	written := tomltext.PlacesIn(text)
	if err := s.checkBeside(written); err != nil {
		return File{}, WithLine(err, text)
	}
	hasAngle := written.Has("camera.azimuth") || written.Has("camera.elevation")
	s.Camera.Auto = !hasAngle && !s.ReliesOnAngles()
	return s, nil
}

// foldChoices lets people write "ReLU" and "MSE" as their textbooks do.
func foldChoices(s *Scene) {
	s.foldSettings()
	choices := []*string{
		&s.Network.Loss, &s.Model.Height, &s.Surface.Backend, &s.Notation.Numbering, &s.Training.Optimizer,
		&s.Training.Schedule, &s.BuiltIn,
	}
	for i := range s.Paths {
		choices = append(choices, &s.Paths[i].Schedule)
	}
	for l := range s.Network.Layers {
		choices = append(choices, &s.Network.Layers[l].Activation)
	}
	for i := range s.Tour {
		choices = append(choices, &s.Tour[i].Panel, &s.Tour[i].Along)
	}
	if isNamedDirections(strings.ToLower(s.Model.Directions)) {
		choices = append(choices, &s.Model.Directions)
	}
	for i := range s.Split.Losses {
		choices = append(choices, &s.Split.Losses[i])
	}
	for _, choice := range choices {
		*choice = strings.ToLower(*choice)
	}
	s.Split = s.Split.normalised()
}

// Encode writes a scene as TOML, with every key that is not empty.
func Encode(s Scene) ([]byte, error) {
	text, err := toml.Marshal(s)
	if err != nil {
		return nil, fmt.Errorf("the scene cannot be written: %w", err)
	}
	if s.Camera.Auto {
		text = withoutAngles(text)
	}
	// The encoder leaves no gap after a path that has no keys.
	return regexp.MustCompile(`(?m)^\[\[path]]\n\[`).ReplaceAll(text, []byte("[[path]]\n\n[")), nil
}

// withoutAngles takes the camera's angles out of an encoded scene, and its table if that has nothing else.
func withoutAngles(text []byte) []byte {
	text = regexp.MustCompile(`(?m)^(\[camera]\n)azimuth = .*\nelevation = .*\n`).ReplaceAll(text, []byte("$1"))
	return regexp.MustCompile(`\n\[camera]\n(\n|$)`).ReplaceAll(text, []byte("$1"))
}
