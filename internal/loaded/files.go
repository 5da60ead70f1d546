package loaded

import (
	"os"
	"path/filepath"
	"slices"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
)

// filesOf is for a scene that [kind.Traits.ReadsFiles].
func filesOf(s Scene) kind.FileBacked { return s.Definition().(kind.FileBacked) }

// Unread reports whether the scene names files that are yet to be read. It cannot be plotted until they are.
func (s Scene) Unread() bool { return s.contents == nil && s.Traits().ReadsFiles }

// Read reads the files that the scene names, if they are unread. They must have any fingerprints that it holds.
func (s Scene) Read() (Scene, error) {
	if !s.Unread() {
		return s, nil
	}
	if err := datafile.CheckPresent(s.Folder, s.FileNames()); err != nil {
		return s, err
	}
	contents, err := filesOf(s).Read(s.Folder)
	if err != nil {
		return s, err
	}
	return s.WithContents(contents)
}

// WithFilesOf is [Scene.Read] with the contents that a scene of the same kind already has.
func (s Scene) WithFilesOf(other Scene) (Scene, error) { return s.WithContents(other.contents) }

// WithContents checks and fills in all that depends on what the files hold. Each run that they have recorded
// becomes a path. With nil, the scene forgets its files.
func (s Scene) WithContents(contents kind.Contents) (Scene, error) {
	filled := s
	filled.contents = contents
	if contents == nil {
		return filled, nil
	}
	data, err := filesOf(filled).CompleteFromFiles()
	if err != nil {
		return s, err
	}
	filled.Scene = withRecordedPaths(data, len(filesOf(filled).RecordedSteps()))
	filled.Fingerprints = scene.Fingerprints{} // so that a scene that is saved follows its files
	return withKindDefaults(filled).WithinPaths(), nil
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
				s = s.WithoutPath(index)
			}
		}
	}
	return s
}

// Assumptions returns sentences that tell the user how the scene's files were understood.
func (s Scene) Assumptions() []string {
	if s.contents == nil {
		return nil
	}
	return filesOf(s).Assumptions()
}

// HasRead reports whether the file at a path is among those that the scene has read.
func (s Scene) HasRead(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(s.Pinned().FileNames(), func(own string) bool {
		ownInfo, err := os.Stat(own)
		return err == nil && os.SameFile(info, ownInfo)
	})
}

// Locate returns the path of a file that the scene names.
func (s Scene) Locate(name string) string { return datafile.Locate(s.Folder, name) }

// InFolder says where the names of the scene's files start from, and leaves the names as they are.
// A scene with no files keeps no folder, so that it stays equal to itself wherever it is saved.
func (s Scene) InFolder(folder string) Scene {
	if s.Traits().ReadsFiles {
		s.Folder = folder
	}
	return s
}

// MovedTo names each file as it is found from another folder.
func (s Scene) MovedTo(folder string) Scene {
	s.Scene = renamedFor(s.Scene, s.Folder, folder)
	return s.InFolder(folder)
}

// renamedFor turns names that start from one folder into names that start from another.
func renamedFor(s scene.Scene, from, to string) scene.Scene {
	if from == to {
		return s
	}
	return s.Renamed(func(name string) string {
		path := datafile.Locate(from, name)
		relative, err := filepath.Rel(to, path)
		if err != nil { // as on another drive
			return path
		}
		return filepath.ToSlash(relative)
	})
}

// Anchored names each file by its whole path, so that the scene's text can be read from anywhere.
func (s Scene) Anchored() Scene {
	s.Scene = s.Renamed(s.Locate)
	return s
}

// Pinned is [Scene.Anchored] with the very files that were read: with their fingerprints, and with no checkpoint
// that a folder or a pattern has gained since.
func (s Scene) Pinned() Scene {
	switch {
	case s.contents != nil:
		s.Scene = filesOf(s).Pinned()
	case !s.Unread():
		s.Fingerprints = scene.Fingerprints{}
	}
	return s.Anchored()
}

// WithoutFolders is [Scene.Pinned] as a PNG holds it, without the names of the user's folders.
func (s Scene) WithoutFolders() Scene {
	s.Scene = s.Pinned().WithShortNames()
	return s
}
