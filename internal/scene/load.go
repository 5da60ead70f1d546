package scene

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errorscape/assets"
	"errorscape/internal/theme"
)

// Load reads the built-in scene of that name, or else the scene file.
func Load(source string) (Scene, error) {
	text, found := assets.Scene(source)
	if !found {
		var err error
		if text, err = readText(source); err != nil {
			return Scene{}, err
		}
	}
	s, err := Parse(text)
	if err != nil {
		return Scene{}, fmt.Errorf("%s: %w", source, err)
	}
	return s, nil
}

// builtIn never reads a file, whatever a scene names.
func builtIn(name string) (Scene, error) {
	text, _ := assets.Scene(name)
	return Parse(text)
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor a built-in scene (%s)", path, strings.Join(assets.SceneNames(), ", "))
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s: a scene file may hold at most %d MB", path, maxFileBytes>>20)
	}
	return text, err
}

// Parse reads a scene from TOML, checks it, and fills in the defaults.
func Parse(text []byte) (Scene, error) {
	s := Scene{
		Training: Training{Steps: 500},
		Surface:  Surface{Z: HeightAxis{Scale: ScaleLinear}},
		Camera:   Camera{Azimuth: 225, Elevation: 35},
		Picture:  Picture{Theme: ThemeLight, Colours: theme.MapNames()[0]},
		Notation: Notation{Numbering: NumberingLayered},
	}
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
		s.Surface.Grid = []int{257, 257}
	}
	if s.Paths == nil {
		s.Paths = []Path{{}}
	}
	if err := completeSurface(); err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return err
	}
	if err := s.completeTraining(); err != nil {
		return err
	}
	return cmp.Or(at("path", CheckEffort(len(s.Paths), 0)), at("training.steps", CheckEffort(len(s.Paths), s.Training.Steps)))
}

// foldChoices lets people write "ReLU" and "MSE" as their textbooks do.
func (s *Scene) foldChoices() {
	choices := []*string{&s.Network.Loss, &s.Picture.Theme, &s.Picture.Panel, &s.Picture.Colours, &s.Surface.Z.Scale, &s.Notation.Numbering}
	for l := range s.Network.Layers {
		choices = append(choices, &s.Network.Layers[l].Activation)
	}
	for _, choice := range choices {
		*choice = strings.ToLower(*choice)
	}
}
