package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/adrg/xdg"

	"errorscape/internal/export"
	"errorscape/internal/scene"
)

// LastName is the SOURCE that stands for the scene that the window last showed.
const LastName = "last"

// mostUnsaved is how many scenes with unsaved edits are kept.
const mostUnsaved = 20

func stateFolder() string { return filepath.Join(xdg.StateHome, "errorscape") }

func lastPath() string { return filepath.Join(stateFolder(), LastName+".toml") }

// Last is the scene that the window last showed.
func Last() (Source, error) {
	source, err := OpenFile(lastPath())
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no last scene yet; the window keeps one when it closes")
	}
	return Source{Name: LastName, Scene: source.Scene, Text: source.Text}, err
}

// KeepLast makes a source's edited scene the one that [Last] opens.
func (source Source) KeepLast(s scene.Scene) error {
	text, err := source.readyToKeep(s, stateFolder())
	if err != nil {
		return err
	}
	return export.Replace(lastPath(), writing(text))
}

// KeepUnsaved keeps a source's edited scene for longer than the last one is kept, which the next window replaces.
func (source Source) KeepUnsaved(s scene.Scene, when time.Time) error {
	text, err := source.readyToKeep(s, unsavedFolder())
	if err != nil {
		return err
	}
	if _, err := export.WriteNew(filepath.Join(unsavedFolder(), when.Format(unsavedTime)+source.stem()+".toml"), writing(text)); err != nil {
		return err
	}
	paths := unsavedPaths()
	for _, path := range paths[min(len(paths), mostUnsaved):] {
		_ = os.Remove(path) // one too many does no harm
	}
	return nil
}

const unsavedTime = "2006-01-02-150405-"

func unsavedFolder() string { return filepath.Join(stateFolder(), "unsaved") }

// unsavedPaths has the newest first.
func unsavedPaths() (paths []string) {
	entries, _ := os.ReadDir(unsavedFolder()) // there may be none
	for _, entry := range slices.Backward(entries) {
		if _, dated := unsavedAt(entry.Name()); dated {
			paths = append(paths, filepath.Join(unsavedFolder(), entry.Name()))
		}
	}
	return paths
}

func unsavedAt(name string) (when time.Time, dated bool) {
	when, err := time.Parse(unsavedTime, name[:min(len(name), len(unsavedTime))])
	return when, err == nil
}

// Kept is a scene in the state folder, which is read only when it is wanted.
type Kept struct {
	Name, Note string
	Open       func() (Source, error)
}

// Recent lists the last scene, and those that were left with unsaved edits, the newest first.
func Recent() (kept []Kept) {
	if _, err := os.Stat(lastPath()); err == nil {
		kept = append(kept, Kept{LastName, "The scene as it was when the window last closed", Last})
	}
	for _, path := range unsavedPaths() {
		when, _ := unsavedAt(filepath.Base(path))
		name := Source{Name: filepath.Base(path)[len(unsavedTime):]}.stem()
		kept = append(kept, Kept{name, "Unsaved edits of " + when.Format("2 January 2006, 15:04:05"), func() (Source, error) {
			source, err := OpenFile(path)
			return Source{Name: name + ".toml", Scene: source.Scene, Text: source.Text}, err
		}})
	}
	return kept
}

// readyToKeep is a scene's text, once there is a folder for it.
func (source Source) readyToKeep(s scene.Scene, folder string) ([]byte, error) {
	text, err := source.textOf(s.Anchored())
	if err != nil {
		return nil, err
	}
	return text, export.CannotWrite(folder, os.MkdirAll(folder, 0o700))
}
