package scene

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"errorscape/assets"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/source/perceptron/model"
)

// Files is what the files hold that a scene names. It is never written with the scene.
type Files struct {
	// Folder is where the names start from.
	Folder string
	// Runs has the path of each checkpoint, where the scene may have only a pattern or a folder.
	Runs []Run
	// Fingerprints is those of the files as they were read.
	Fingerprints Fingerprints
	Model        *model.Model
	Directions   *[2][]float64
	// Grid is the one of the Metrics that the scene shows.
	Metrics gridfile.Metrics
	Grid    *gridfile.Grid
}

// Unread reports whether the scene names files, and is not valid until [Scene.WithFiles] has given it what they hold.
func (s Scene) Unread() bool {
	return s.HasModel() && s.Files.Model == nil || s.Kind() == OfGrid && s.Files.Grid == nil
}

// WithFiles fills in and checks all that depends on them. Each run that they have recorded becomes a path.
func (s Scene) WithFiles(files Files) (_ Scene, err error) {
	if files.Metrics != nil {
		if files.Grid, err = files.Metrics.Find(s.Surface.Height); err != nil {
			return s, err
		}
	}
	s.Files, s.Fingerprints = files, Fingerprints{} // so that a scene that is saved follows its files
	s = s.withRecordedPaths()
	s.Title = cmp.Or(s.Title, s.usualTitle())
	if g := files.Grid; g != nil {
		s.Surface.X.fill(g.X[0], g.X[len(g.X)-1])
		s.Surface.Y.fill(g.Y[0], g.Y[len(g.Y)-1])
		return s.WithinPaths(), nil
	}
	_, frozenErr := s.frozen()
	if err := cmp.Or(at("training.frozen", frozenErr), s.CheckHeight()); err != nil || s.Surface.X.Parameter == "" {
		return s.WithinPaths(), err
	}
	return s.WithinPaths(), s.checkPlane()
}

// WithMetric shows another of a stored grid's metrics, on a scale of its own.
func (s Scene) WithMetric(name string) (Scene, error) {
	if s.Title == s.usualTitle() {
		s.Title = ""
	}
	s.Surface.Height, s.Surface.Z = name, HeightAxis{}
	return s.WithFiles(s.Files)
}

// LastStep is the one at which the longest path should end.
func (s Scene) LastStep() int {
	if s.Unread() {
		return MaxSteps
	}
	steps := s.recordedSteps()
	if len(steps) == 0 || len(s.Paths) == 0 || len(s.Trained()) > 0 {
		steps = append(steps, s.Training.Steps)
	}
	return slices.Max(steps)
}

// Locate is the path of a file that the scene names.
func (s Scene) Locate(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Files.Folder, name)
}

// Renamed gives each file another name. Built-in data keeps its own.
func (s Scene) Renamed(rename func(name string) string) Scene {
	s.Model.Weights = slices.Clone(s.Model.Weights)
	names := []*string{&s.Surface.File}
	if _, builtIn := assets.Data(s.Model.Data); !builtIn {
		names = append(names, &s.Model.Data)
	}
	if s.Model.DirectionsFile() != "" {
		names = append(names, &s.Model.Directions)
	}
	for i := range s.Model.Weights {
		names = append(names, &s.Model.Weights[i])
	}
	s.Model.Runs = slices.Clone(s.Model.Runs)
	for r := range s.Model.Runs {
		run := &s.Model.Runs[r]
		run.Weights = slices.Clone(run.Weights)
		for i := range run.Weights {
			names = append(names, &run.Weights[i])
		}
	}
	for _, name := range names {
		if *name == "" {
			continue
		}
		*name = rename(*name)
		if _, builtIn := assets.Data(*name); builtIn || *name == DirectionsPCA || *name == DirectionsRandom {
			*name = "./" + *name
		}
	}
	return s
}

// checkFileNames keeps a terminal's control codes out of the messages that name files.
func (s Scene) checkFileNames() (err error) {
	s.Renamed(func(name string) string {
		if strings.ContainsFunc(name, unicode.IsControl) {
			err = fmt.Errorf(`the file name %q holds a control character; write a path's backslashes in single quotes, as in 'runs\new.csv'`, name)
		}
		return name
	})
	return err
}

// Anchored names each file by its whole path, so that the scene's text can be read from anywhere.
func (s Scene) Anchored() Scene { return s.Renamed(s.Locate) }

// MovedTo names each file as it is found from another folder.
func (s Scene) MovedTo(folder string) Scene {
	if folder == s.Files.Folder {
		return s
	}
	moved := s.Renamed(func(name string) string {
		relative, err := filepath.Rel(folder, s.Locate(name))
		if err != nil { // as on another drive
			return s.Locate(name)
		}
		return filepath.ToSlash(relative)
	})
	if s.HasFiles() {
		moved.Files.Folder = folder
	}
	return moved
}
