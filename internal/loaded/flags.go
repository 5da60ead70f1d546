package loaded

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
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
	flagged, err := flags.apply(s)
	if err != nil {
		return s, err
	}
	read, err := flags.read(flagged, !flagged.SameKind(s))
	if err != nil {
		return s, err
	}
	if !read.SameKind(s) || flags.Model.Hidden != nil {
		read = read.withSuitedPrecision()
	}
	// A run's loss falls so far that most of a linear scale would be empty.
	plane := read.Directions()
	hasRun := plane != nil && plane.HasRun() && !read.Surface.OneVariable()
	if !read.SameKind(s) && hasRun && !read.Model.ShowsErrorRate() {
		read.Surface.Z.Scale = cmp.Or(read.Surface.Z.Scale, scene.ScaleLog)
	}
	return read, nil
}

// read reads a scene's files, and suits the plane to the model that the flags have made of them. A scene keeps its
// own plane for as long as it can, unless --hidden gives it a new network.
func (f FileFlags) read(s Scene, isNew bool) (Scene, error) {
	if !s.Unread() || len(f.Names) == 0 || f.Model.Directions != "" {
		return s.Read()
	}
	contents, err := s.readContents()
	if err != nil {
		return s, err
	}
	return s.withSuitedPlane(contents, isNew || f.Model.Hidden != nil)
}

// apply gives the flags to the scene's own kind if that accepts them, and else to the kind that they select.
func (f FileFlags) apply(s Scene) (Scene, error) {
	if len(f.Names) == 0 {
		return s, nil
	}
	flags := f.forKinds()
	files, ok := s.Definition().(kind.FileBacked)
	if !ok || !files.Accepts(flags) {
		if err := f.checkNewSource(flags.ForModels); err != nil {
			return s, err
		}
		if !f.KeepLook {
			s.Picture = scene.Picture{}
		}
		s = ForFiles(s.Picture)
		files = kindOf(flags.Keys).Define(s.Scene, nil).(kind.FileBacked)
	}

	here, err := datafile.Folder(".")
	if err != nil && len(flags.Keys.FileNames()) > 0 {
		return s, err
	}
	s.Folder = cmp.Or(s.Folder, here)
	flags.Relocate = func(keys scene.Scene) scene.Scene { return renamedFor(keys, here, s.Folder) }
	s.Scene, err = files.WithFlags(flags)
	s.Table.Decimal = cmp.Or(f.Table.Decimal, s.Table.Decimal)
	s.Table.Header = cmp.Or(f.Table.Header, s.Table.Header)
	return s, err
}

func (f FileFlags) forKinds() kind.Flags {
	needsNoModel := func(name string) bool {
		return slices.Contains([]string{"decimal", "header", "height", "grid-file"}, name)
	}
	return kind.Flags{
		Keys:        scene.Scene{Model: f.Model, Surface: scene.Surface{File: f.GridFile}},
		Checkpoints: f.Checkpoints,
		Height:      f.Height,
		ForModels:   slices.DeleteFunc(slices.Clone(f.Names), needsNoModel),
	}
}

// checkNewSource refuses flags that are not enough to replace a scene's source. Only --data is.
func (f FileFlags) checkNewSource(forModels []string) error {
	switch {
	case f.GridFile != "" && len(forModels) > 0:
		return fmt.Errorf("--grid-file and --%s are for different surfaces; leave one out", forModels[0])
	case f.GridFile != "":
		return errors.New("--grid-file replaces the grid of a PNG or a scene; give a grid alone as the SOURCE")
	case len(forModels) == 0:
		return fmt.Errorf("--%s is for a model with --data, or for a stored grid", f.Names[0])
	case forModels[0] == "loss" && f.Model.Data == "":
		return errors.New("--loss is for a written network, or for a model; add --data with its CSV")
	case f.Model.Data == "":
		return fmt.Errorf("--%s is for a model; add --data with its CSV", forModels[0])
	}
	return nil
}
