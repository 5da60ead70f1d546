package loaded

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
)

// Files is the files that a scene and those that it holds name: where they are, and how they were understood.
// A method that renames them returns the changed scene.
type Files struct{ scene Scene }

// Files returns the scene's files, of which there may be none.
func (s Scene) Files() Files { return Files{s} }

// Assumptions returns sentences that tell the user how the scene's files were understood.
func (f Files) Assumptions() (sentences []string) {
	for _, s := range f.scene.Sources() {
		if s.contents == nil {
			continue
		}
		for _, sentence := range filesOf(s).Assumptions() {
			if !slices.Contains(sentences, sentence) {
				sentences = append(sentences, sentence)
			}
		}
	}
	return sentences
}

// HasRead reports whether the file at a path is among those that the scene has read.
func (f Files) HasRead(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(namesOfAll(f.Pinned()), func(own string) bool {
		ownInfo, err := os.Stat(own)
		return err == nil && os.SameFile(info, ownInfo)
	})
}

func namesOfAll(s Scene) (names []string) {
	for _, source := range s.Sources() {
		names = append(names, source.FileNames()...)
	}
	return names
}

// WithTestSet gives a model the test set in a file, or none if the name is empty. It reads all the files again.
func (f Files) WithTestSet(name string) (Scene, error) {
	s := f.scene
	s.contents = nil
	s.Model.Test = name
	if name == "" && s.Model.ShowsTestSet() {
		s.Scene = s.Metrics().WithMetric("")
	}
	here, err := datafile.Folder(".")
	s.Folder = cmp.Or(s.Folder, here)
	if err := cmp.Or(err, scene.CheckFileNames(s.FileNames())); err != nil {
		return s, err
	}
	return s.Read()
}

// Locate returns the path of a file that the scene names.
func (f Files) Locate(name string) string { return datafile.Locate(f.scene.Folder, name) }

// InFolder says where the names of the scene's files start from, and leaves the names as they are.
// A scene with no files keeps no folder, so that it stays equal to itself wherever it is saved.
func (f Files) InFolder(folder string) Scene {
	s := f.scene.withOthers(func(other Scene) Scene { return other.Files().InFolder(folder) })
	if s.Traits().ReadsFiles {
		s.Folder = folder
	}
	return s
}

// MovedTo names each file as it is found from another folder.
func (f Files) MovedTo(folder string) Scene {
	s := f.scene.withOthers(func(other Scene) Scene { return other.Files().MovedTo(folder) })
	s.Scene = renamedFor(s.Scene, s.Folder, folder)
	return s.Files().InFolder(folder)
}

// Folder returns where the names of the files start from, in a scene that was read from one file. It is empty if
// there are none.
func (f Files) Folder() (folder string) {
	for _, source := range f.scene.Sources() {
		folder = cmp.Or(folder, source.Folder)
	}
	return folder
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
	s := f.scene.withOthers(func(other Scene) Scene { return other.Files().Anchored() })
	s.Scene = s.Renamed(f.Locate)
	return s
}

// Pinned is [Files.Anchored] with the very files that were read: with their fingerprints, and with no checkpoint
// that a folder or a pattern has gained since.
func (f Files) Pinned() Scene {
	s := f.scene.withOthers(func(other Scene) Scene { return other.Files().Pinned() })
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
	s := f.Pinned()
	return s.withData(scene.WithShortNames(s.data()))
}

// Confined names no file outside the scene's own folder, whoever wrote it.
func (f Files) Confined() Scene {
	s := f.scene
	all := s.data()
	for i := range all {
		all[i] = scene.Confined(all[i], len(all) > 1)
	}
	return s.withData(all)
}
