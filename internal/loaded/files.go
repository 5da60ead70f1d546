package loaded

import (
	"os"
	"path/filepath"
	"slices"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
)

// Files is the files that a scene names: where they are, and how they were understood. A method that renames them
// returns the changed scene.
type Files struct{ scene Scene }

// Files returns the scene's files, of which there may be none.
func (s Scene) Files() Files { return Files{s} }

// Assumptions returns sentences that tell the user how the scene's files were understood.
func (f Files) Assumptions() []string {
	s := f.scene
	if s.contents == nil {
		return nil
	}
	return filesOf(s).Assumptions()
}

// HasRead reports whether the file at a path is among those that the scene has read.
func (f Files) HasRead(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(f.Pinned().FileNames(), func(own string) bool {
		ownInfo, err := os.Stat(own)
		return err == nil && os.SameFile(info, ownInfo)
	})
}

// Locate returns the path of a file that the scene names.
func (f Files) Locate(name string) string { return datafile.Locate(f.scene.Folder, name) }

// InFolder says where the names of the scene's files start from, and leaves the names as they are.
// A scene with no files keeps no folder, so that it stays equal to itself wherever it is saved.
func (f Files) InFolder(folder string) Scene {
	s := f.scene
	if s.Traits().ReadsFiles {
		s.Folder = folder
	}
	return s
}

// MovedTo names each file as it is found from another folder.
func (f Files) MovedTo(folder string) Scene {
	s := f.scene
	s.Scene = renamedFor(s.Scene, s.Folder, folder)
	return s.Files().InFolder(folder)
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
func (f Files) Anchored() Scene {
	s := f.scene
	s.Scene = s.Renamed(f.Locate)
	return s
}

// Pinned is [Files.Anchored] with the very files that were read: with their fingerprints, and with no checkpoint
// that a folder or a pattern has gained since.
func (f Files) Pinned() Scene {
	s := f.scene
	switch {
	case s.contents != nil:
		s.Scene = filesOf(s).Pinned()
	case !s.Unread():
		s.Fingerprints = scene.Fingerprints{}
	}
	return s.Files().Anchored()
}

// WithoutFolders is [Files.Pinned] as a PNG holds it, without the names of the user's folders.
func (f Files) WithoutFolders() Scene {
	s := f.scene
	s.Scene = scene.WithShortNames(f.Pinned().Scene)
	return s
}
