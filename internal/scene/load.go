package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errorscape/assets"
)

// Load reads the built-in scene of that name, or else the scene file.
func Load(source string) (Scene, error) {
	text, builtIn := assets.Scene(source)
	if !builtIn {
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
		Network:  Network{Loss: "sse"},
		Training: Training{Rate: 0.5, Steps: 500},
		Surface:  Surface{Z: HeightAxis{Label: "Loss"}},
		Camera:   Camera{Azimuth: 225, Elevation: 35},
		Picture:  Picture{Theme: ThemeLight},
	}
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&s)
	switch {
	case s.Format > Format: // before err, because a newer format has keys unknown here
		return Scene{}, fmt.Errorf("format %d needs a newer errorscape; this one reads format %d", s.Format, Format)
	case err != nil:
		return Scene{}, describeTOMLError(err)
	case s.Format != Format:
		return Scene{}, fmt.Errorf("a scene file starts with the line: format = %d", Format)
	}
	s.foldChoices()
	if err := s.Network.check(); err != nil {
		return Scene{}, err
	}
	if err := s.completeSurface(); err != nil {
		return Scene{}, err
	}
	if s.Title == "" {
		s.Title = "Error surface of a " + s.Network.Shape() + " network"
	}
	return s, s.check()
}

// foldChoices lets people write "ReLU" and "MSE" as their textbooks do.
func (s *Scene) foldChoices() {
	choices := []*string{&s.Network.Loss, &s.Picture.Theme, &s.Picture.Panel}
	for l := range s.Network.Layers {
		choices = append(choices, &s.Network.Layers[l].Activation)
	}
	for _, choice := range choices {
		*choice = strings.ToLower(*choice)
	}
}

func describeTOMLError(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		return fmt.Errorf("line %d: unknown key %q", line, strings.Join(first.Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := malformed.Position()
		// The decoder would go on to name Go types, which mean nothing to the file's author.
		mismatch := regexp.MustCompile(`cannot (?:decode|store) (?:TOML |an? )?(.+?) (?:into|in) .*`)
		reason := mismatch.ReplaceAllString(strings.TrimPrefix(err.Error(), "toml: "), "this key takes no $1")
		return fmt.Errorf("line %d, column %d: %s", line, column, reason)
	}
	return err
}
