package loaded

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron"
	"errorscape/internal/source/stored"
)

// FileFlags holds the flags that say which files to read, and how. They can choose another kind of source.
type FileFlags struct {
	Model scene.Model
	// Checkpoints is more of the model's weights: the files into which a shell has expanded a pattern.
	Checkpoints []string
	Table       scene.Table
	// Height is a model's loss or error, or a stored grid's metric.
	Height string
	// GridFile takes the place of a scene's stored grid.
	GridFile string
	// Names lists the flags that were given, without their hyphens.
	Names []string
	// KeepLook gives a new model the look of the scene that it replaces.
	KeepLook bool
}

// WithFileFlags applies flags to a scene whose files are unread, and then reads the files that it names.
// The flags' file names start from the current folder.
func (s Scene) WithFileFlags(flags FileFlags) (Scene, error) {
	flags.Model = perceptron.WithCheckpoints(flags.Model, flags.Checkpoints)
	flagged, err := flags.apply(s)
	if err != nil {
		return s, err
	}
	read, err := flagged.Read()
	if err != nil {
		return s, err
	}
	// A run's loss falls so far that most of a linear scale would be empty.
	plane := read.Directions()
	if !read.SameKind(s) && plane != nil && plane.HasRun() && read.Model.Height != scene.HeightError {
		read.Surface.Z.Scale = scene.ScaleLog
	}
	return read, nil
}

func (f FileFlags) apply(s Scene) (_ Scene, err error) {
	forModels := slices.DeleteFunc(slices.Clone(f.Names), func(name string) bool {
		return slices.Contains([]string{"decimal", "header", "height", "grid-file"}, name)
	})
	hasGrid := kindOf(s.Scene) == stored.Kind{}
	hasModel := kindOf(s.Scene) == perceptron.Kind{}
	switch {
	case len(f.Names) == 0:
		return s, nil
	case len(forModels) == 0 && hasGrid:
		s, err = f.applyToGrid(s)
	case f.GridFile != "" && len(forModels) > 0:
		return s, fmt.Errorf("--grid-file and --%s are for different surfaces; leave one out", forModels[0])
	case f.GridFile != "":
		return s, errors.New("--grid-file replaces the grid of a PNG or a scene; give a grid alone as the SOURCE")
	case hasModel:
		s, err = f.applyToModel(s)
	case len(forModels) == 0:
		return s, fmt.Errorf("--%s is for a model with --data, or for a stored grid", f.Names[0])
	case f.Model.Data == "":
		return s, fmt.Errorf("--%s is for a model; add --data with its CSV", forModels[0])
	case f.KeepLook:
		s, err = f.applyToModel(ForFiles(s.Picture))
	default:
		s, err = f.applyToModel(ForFiles(scene.Picture{}))
	}
	s.Table.Decimal = cmp.Or(f.Table.Decimal, s.Table.Decimal)
	s.Table.Header = cmp.Or(f.Table.Header, s.Table.Header)
	return s, err
}

func (f FileFlags) applyToGrid(s Scene) (Scene, error) {
	here, err := datafile.Folder(".")
	if err != nil && f.GridFile != "" {
		return s, err
	}
	given := renamedFor(scene.Scene{Surface: scene.Surface{File: f.GridFile}}, here, s.Folder)
	s.Scene = stored.Override(s.Scene, f.Height, given.Surface.File)
	return s, nil
}

func (f FileFlags) applyToModel(s Scene) (Scene, error) {
	given := f.Model
	given.Height = strings.ToLower(f.Height)
	if err := perceptron.CheckHeight(given.Height); err != nil {
		return s, fmt.Errorf("--height: %w", err)
	}
	if given.HasWeights() && given.Hidden != nil {
		return s, errors.New("--hidden is for a new network, and --model has its own sizes; leave one out")
	}
	here, err := datafile.Folder(".")
	if err != nil {
		return s, err
	}
	s.Folder = cmp.Or(s.Folder, here)
	s.Scene = perceptron.Override(s.Scene, renamedFor(scene.Scene{Model: given}, here, s.Folder).Model)
	if !s.Model.HasWeights() && given.ExpectLoss.Text != "" {
		return s, errors.New("--expect-loss checks a model's own weights; add them with --model")
	}
	return s, nil
}
