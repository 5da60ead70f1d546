package loaded

import (
	"slices"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
)

// filesOf is for a scene that [kind.Traits.ReadsFiles].
func filesOf(s Scene) kind.FileBacked { return s.Definition().(kind.FileBacked) }

// Unread reports whether the scene names files that are yet to be read. It cannot be plotted until they are.
func (s Scene) Unread() bool { return s.contents == nil && s.Traits().ReadsFiles }

// AnyUnread is [Scene.Unread] for the scene and those that it holds.
func (s Scene) AnyUnread() bool { return s.Unread() || slices.ContainsFunc(s.Others, Scene.Unread) }

// Read reads the files that the scene and those that it holds name, if they are unread. They must have any
// fingerprints that are given.
func (s Scene) Read() (Scene, error) { return s.readWith(Scene.readContents) }

// ReadFrom is [Scene.Read] with stored grids that are given by their names, in place of those on the disk.
func (s Scene) ReadFrom(files map[string][]byte) (Scene, error) {
	return s.readWith(func(one Scene) (kind.Contents, error) {
		if portable, ok := one.Definition().(kind.Portable); ok {
			return portable.ReadFrom(files)
		}
		return one.readContents()
	})
}

func (s Scene) readWith(readContents func(Scene) (kind.Contents, error)) (Scene, error) {
	for index, source := range s.Sources() {
		if !source.Unread() {
			continue
		}
		if index == 0 {
			source = s // whose step may be one that only another source reaches
		}
		read, err := source.readOwn(readContents)
		if err != nil {
			return s, err
		}
		s = s.WithSource(index, read)
	}
	return s, nil
}

func (s Scene) readOwn(readContents func(Scene) (kind.Contents, error)) (Scene, error) {
	contents, err := readContents(s)
	if err != nil {
		return s, err
	}
	read, err := s.WithContents(contents)
	if err == nil {
		err = checkAllInputs(read)
	}
	if err != nil {
		return s, err
	}
	return read, nil
}

func (s Scene) readContents() (kind.Contents, error) {
	if err := datafile.CheckPresent(s.Folder, s.FileNames()); err != nil {
		return nil, err
	}
	return filesOf(s).Read(s.Folder)
}

// withSuitedPlane is [Scene.WithContents] for a model that may have become one of two parameters, or stopped being one.
func (s Scene) withSuitedPlane(contents kind.Contents, isNew bool) (Scene, error) {
	filled, err := s.holding(contents)
	if err != nil {
		return s, err
	}
	if model, ok := filled.Definition().(kind.Remakeable); ok {
		filled.Scene = model.WithSuitedPlane(isNew)
	}
	return filled.WithContents(filled.contents)
}

// withSuitedPrecision is for a scene whose model is new.
func (s Scene) withSuitedPrecision() Scene {
	if model, ok := s.Definition().(kind.Remakeable); ok && !s.Unread() {
		s.Scene = model.WithSuitedPrecision()
	}
	return s
}

// holding gives a scene some contents, which are made again if they are of a model with other keys.
func (s Scene) holding(contents kind.Contents) (_ Scene, err error) {
	s.contents = contents
	if model, ok := s.Definition().(kind.Remakeable); ok && contents != nil {
		s.contents, err = model.Remade()
	}
	return s, err
}

// WithFilesOf is [Scene.Read] with the contents that a scene of the same kind already has.
func (s Scene) WithFilesOf(other Scene) (Scene, error) { return s.WithContents(other.contents) }

// WithFilesOfEach is [Scene.WithFilesOf] for each source, from a scene that has the same ones and has read them.
func (s Scene) WithFilesOfEach(other Scene) Scene {
	for index, known := range other.Sources() {
		source := s
		if index > 0 {
			source = s.Others[index-1]
		}
		filled, _ := source.WithFilesOf(known) // as they were in the other
		s = s.WithSource(index, filled)
	}
	return s
}

// WithContents checks and fills in all that depends on what the files hold. Each run that they have recorded
// becomes a path. With nil, the scene forgets its files.
func (s Scene) WithContents(contents kind.Contents) (Scene, error) {
	filled, err := s.holding(contents)
	if err != nil {
		return s, err
	}
	if contents == nil {
		return filled, nil
	}
	data, err := filesOf(filled).CompleteFromFiles()
	if err != nil {
		return s, err
	}
	filled.Scene = withRecordedPaths(data, len(filesOf(filled).RecordedSteps()))
	filled.Fingerprints = scene.Fingerprints{} // so that a scene that is saved follows its files
	return filled.WithKindDefaults().WithinPaths(), nil
}

// withRecordedPaths gives a scene one recorded path for each run. They go first, unless the scene has placed any:
// then the others go last, so that its paths keep their numbers.
func withRecordedPaths(s scene.Scene, runs int) scene.Scene {
	placed := s.Paths.RunOf(len(s.Paths))
	missing := slices.Repeat(scene.Paths{{Recorded: true}}, max(runs-placed, 0))
	switch {
	case placed == runs:
	case placed == 0:
		s.Paths = slices.Concat(missing, s.Paths)
	case placed < runs:
		s.Paths = slices.Concat(s.Paths, missing)
	default:
		for index, path := range slices.Backward(s.Paths) {
			if path.Recorded && s.Paths.RunOf(index) >= runs {
				s = scene.WithoutPath(s, index)
			}
		}
	}
	return s
}
