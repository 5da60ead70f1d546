// Package store opens and saves scenes: built-ins, scene files, pictures, and those that the window keeps in the
// user's state folder.
package store

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errorscape/assets"
	"errorscape/internal/files/datafile"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// Source is a scene, and where it came from.
type Source struct {
	// Name is the name of a built-in, or of a file without its folder.
	Name  string
	Scene loaded.Scene
	// Path is absolute, and empty unless the scene is from a file that the user named.
	Path string
	// Text is what a scene file held, with its comments. It is nil for a built-in or a picture.
	Text []byte

	// parts are the sources that stand side by side in this one, if it was made by [Join].
	parts []Source
}

// IsSceneFile reports whether the source is a TOML file that the user named.
func (source Source) IsSceneFile() bool { return source.Path != "" && source.Text != nil }

// ErrUnknown is the error of a name that stands for no source.
var ErrUnknown = errors.New("neither a file nor a built-in scene")

// Open reads a built-in, the last scene, or else a file. The files that its scene names are left to
// [loaded.Scene.Read].
func Open(name string) (Source, error) {
	if slices.Contains(assets.SceneNames(), name) {
		s, err := loaded.Load(name)
		return Source{Name: name, Scene: s}, err
	}
	if name == LastName {
		return Last()
	}
	source, err := OpenFile(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return source, err
	}
	if lower := strings.ToLower(name); lower == LastName || slices.Contains(assets.SceneNames(), lower) {
		return Open(lower)
	}
	builtIns := strings.Join(assets.SceneNames(), ", ")
	return source, fmt.Errorf("%q is %w (%s)", name, ErrUnknown, builtIns)
}

// OpenFile reads a scene file or a picture, or makes a scene for a grid.
func OpenFile(path string) (source Source, err error) {
	if _, err := os.Stat(path); err != nil {
		return source, err
	}
	source.Name = filepath.Base(path)
	if holdsScene(path) {
		if err := source.parse(path); err != nil {
			return Source{}, err
		}
	} else {
		source.Scene = loaded.ForFiles(scene.Picture{})
		source.Scene.Surface.File = source.Name
	}
	folder, err := datafile.Folder(filepath.Dir(path))
	source.Path = filepath.Join(folder, source.Name)
	source.Scene = source.Scene.Files().InFolder(folder)
	if !source.IsSceneFile() {
		source.Scene = besidePicture(source.Scene)
	}
	return source, err
}

// holdsScene tells a scene from a file of numbers: by its ending, or else by a line that only TOML has.
// A pipe can be read only once, so it is taken for a scene.
func holdsScene(path string) bool {
	switch {
	case datafile.HasEnding(path, ".toml"), isPictureName(path), datafile.CheckRegular(path, math.MaxInt64) != nil:
		return true
	case datafile.HasEnding(path, ".csv", ".tsv"), datafile.IsTensors(path):
		return false
	}
	text, pictured, _ := read(path) // an error comes again
	line := regexp.MustCompile(`(?m)^\s*(["']?format["']?\s*=|\[\[?\s*(network|surface|model|training|path)\b)`)
	return pictured || line.Match(text) && datafile.Foreign(path) == nil
}

func isPictureName(path string) bool {
	return datafile.HasEnding(path, ".png", ".pdf", ".svg", ".jpg", ".jpeg", ".gif", ".mp4")
}

func (source *Source) parse(path string) error {
	text, pictured, err := read(path)
	if err != nil {
		return err
	}
	return source.parseText(path, text, pictured)
}

// OpenContent is [OpenFile] for a scene file or a picture that has no path, as in a browser.
func OpenContent(name string, content []byte) (Source, error) {
	if datafile.HasEnding(name, ".csv", ".tsv") || datafile.IsTensors(name) {
		return Source{}, fmt.Errorf("%s is no scene or picture; open it with errorscape on a desktop", name)
	}
	text, pictured, err := sceneIn(name, bytes.NewReader(content))
	if err != nil {
		return Source{}, err
	}
	source := Source{Name: name}
	err = source.parseText(name, text, pictured)
	return source, err
}

func (source *Source) parseText(path string, text []byte, pictured bool) (err error) {
	source.Scene, err = loaded.Parse(text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if pictured {
		source.Scene = source.Scene.Files().Confined().Words().QuotingAnyBuiltIn()
		// A picture names the scale that it was drawn on, but the first release left a linear one out.
		if s := &source.Scene; !s.HasSeveralPlots() {
			s.Surface.Z.Scale = cmp.Or(s.Surface.Z.Scale, scene.ScaleLinear)
		}
	} else {
		source.Text = text
	}
	return nil
}

// read returns the TOML in a file, and whether that is a picture.
func read(path string) (text []byte, pictured bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	return sceneIn(path, file)
}

// sceneIn is [read] for a file that is open.
func sceneIn(path string, file io.Reader) (text []byte, pictured bool, err error) {
	buffered := bufio.NewReader(file)
	if format, found := pictureFormatOf(buffered); found {
		text, err = format.read(buffered)
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
		return text, true, err
	}
	if isPictureName(path) {
		const form = "%s holds no scene; only a PNG, a PDF or an SVG does, as errorscape saved it"
		return nil, false, fmt.Errorf(form, path)
	}
	decoded := transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	text, err = io.ReadAll(io.LimitReader(decoded, scene.MaxFileBytes+1))
	if len(text) > scene.MaxFileBytes {
		err = fmt.Errorf("%s: a scene file may hold at most %d MB", path, scene.MaxFileBytes>>20)
	}
	return text, false, err
}

// besidePicture lets a picture lie in the folder of its one run, as well as beside that folder.
func besidePicture(s loaded.Scene) loaded.Scene {
	if len(s.Model.Runs) != 1 || len(s.Others) > 0 {
		return s
	}
	inner := s
	for {
		names := inner.Model.Runs[0].Weights
		if _, err := os.Stat(s.Files().Locate(names[0])); err == nil {
			return inner
		}
		folder, _, _ := strings.Cut(names[0], "/")
		isOutside := func(name string) bool { return !strings.HasPrefix(name, folder+"/") }
		if slices.ContainsFunc(names, isOutside) {
			return s
		}
		inside := func(name string) string { return strings.TrimPrefix(name, folder+"/") }
		inner.Scene = scene.Confined(inner.Renamed(inside), false)
	}
}
