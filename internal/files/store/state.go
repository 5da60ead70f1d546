package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/datafile"
	"errorscape/internal/loaded"
)

// LastName is the SOURCE that stands for the scene that the window last showed.
const LastName = "last"

func stateFolder() string { return filepath.Join(xdg.StateHome, "errorscape") }

func lastPath() string { return filepath.Join(stateFolder(), LastName+".toml") }

func hintPath() string { return filepath.Join(stateFolder(), "hint-dismissed") }

// HintDismissed reports whether any window has dismissed the first-run hint.
func (StateFolder) HintDismissed() bool {
	_, err := os.Stat(hintPath())
	return err == nil
}

// DismissHint keeps later windows from showing the first-run hint.
func (StateFolder) DismissHint() error {
	err := os.MkdirAll(stateFolder(), 0o700)
	if err == nil {
		err = os.WriteFile(hintPath(), nil, 0o600)
	}
	return atomicfile.CannotWrite(stateFolder(), err)
}

// Last opens the scene that the window last showed.
func Last() (Source, error) {
	text, err := os.ReadFile(lastPath())
	if errors.Is(err, fs.ErrNotExist) {
		return Source{}, errors.New("there is no last scene yet; the window keeps one when it closes")
	}
	return keptSource(LastName, lastPath(), text, err)
}

// keptSource parses the result of reading a file of the state folder. It has no Path, so saving makes a new file.
func keptSource(name, path string, text []byte, err error) (Source, error) {
	if err != nil {
		return Source{}, err
	}
	s, err := loaded.Parse(text)
	if err != nil {
		return Source{}, fmt.Errorf("%s: %w", path, err)
	}
	folder, err := datafile.Folder(filepath.Dir(path))
	return Source{Name: name, Scene: s.Files().InFolder(folder), Text: text}, err
}

// IsKept reports whether the source is from the state folder.
func (source Source) IsKept() bool { return source.Path == "" && source.Text != nil }

// KeepLast makes a source's edited scene the one that [Last] opens.
func (StateFolder) KeepLast(source Source, s loaded.Scene) error {
	text, err := source.readyToKeep(s, stateFolder())
	if err != nil {
		return err
	}
	return atomicfile.Replace(lastPath(), writing(text))
}

// Kept is a scene in the state folder, which is parsed only when it is wanted.
type Kept struct {
	Name, Note string
	Open       func() (Source, error)
}

// Recent lists the last scene as it is now, and then those with unsaved edits: the newest first, but slight ones last.
func (StateFolder) Recent() (kept []Kept) {
	text, err := os.ReadFile(lastPath())
	if err == nil {
		open := func() (Source, error) { return keptSource(LastName, lastPath(), text, nil) }
		kept = append(kept, Kept{LastName, "The scene that the window last showed", open})
	}
	var slight []Kept
	for _, entry := range listUnsaved() {
		if entry.slight() {
			slight = append(slight, entry.kept())
		} else {
			kept = append(kept, entry.kept())
		}
	}
	return append(kept, slight...)
}

// readyToKeep returns a scene's text, and makes the folder for it.
func (source Source) readyToKeep(s loaded.Scene, folder string) ([]byte, error) {
	text, err := source.textOf(s.Files().Anchored())
	if err != nil {
		return nil, err
	}
	return text, atomicfile.CannotWrite(folder, os.MkdirAll(folder, 0o700))
}
