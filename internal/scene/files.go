package scene

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"errorscape/assets"
	"errorscape/internal/model"
	"errorscape/internal/stored"
)

// Files is what the files hold that a scene names. It is never written with the scene.
type Files struct {
	// Folder is where the names start from.
	Folder string
	// Weights is the path of each checkpoint, where the scene may have only a pattern or a folder.
	Weights []string
	// Times has, by its path, when each file had last changed.
	Times      map[string]time.Time
	Model      *model.Model
	Directions *[2][]float64
	// Grid is the one of the Metrics that the scene shows.
	Metrics stored.Metrics
	Grid    *stored.Grid
}

// Unread reports whether the scene names files, and is not valid until [Scene.WithFiles] has given it what they hold.
func (s Scene) Unread() bool {
	return s.HasModel() && s.Files.Model == nil || s.Kind() == OfGrid && s.Files.Grid == nil
}

// WithFiles fills in and checks all that depends on them. A run that they have recorded becomes the first path.
func (s Scene) WithFiles(files Files) (_ Scene, err error) {
	if files.Metrics != nil {
		if files.Grid, err = files.Metrics.Find(s.Surface.Height); err != nil {
			return s, err
		}
	}
	s.Files = files
	switch at := slices.IndexFunc(s.Paths, func(p Path) bool { return p.Recorded }); {
	case at < 0 && s.recordedSteps() >= 0:
		s.Paths = append([]Path{{Recorded: true}}, s.Paths...)
	case at >= 0 && s.recordedSteps() < 0:
		s = s.WithoutPath(at)
	}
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

// recordedSteps is −1 if the files have no run.
func (s Scene) recordedSteps() int {
	switch {
	case s.Files.Grid != nil:
		return len(s.Files.Grid.Path) - 1
	case s.Files.Model != nil && len(s.Files.Model.Checkpoints) > 1:
		return len(s.Files.Model.Checkpoints) - 1
	}
	return -1
}

// LastStep is the one at which the longest path should end.
func (s Scene) LastStep() int {
	switch {
	case s.Unread():
		return MaxSteps
	case len(s.Paths) > 0 && len(s.Trained()) == 0:
		return s.recordedSteps()
	}
	return max(s.Training.Steps, s.recordedSteps())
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

// Pinned is [Scene.Anchored] with the very checkpoints that were read, and none that a folder or a pattern has gained since.
func (s Scene) Pinned() Scene {
	if s.Files.Weights != nil {
		s.Model.Weights = s.Files.Weights
	}
	return s.Anchored()
}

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

// WithoutFolders is the scene as a PNG holds it: with the name of each file, and of none of the user's folders.
func (s Scene) WithoutFolders() Scene {
	return s.Pinned().Renamed(func(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] })
}

// DataName is what to call a model's data.
func (s Scene) DataName() string { return s.WithoutFolders().Model.Data }
