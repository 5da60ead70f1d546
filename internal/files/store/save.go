package store

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/datafile"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// Save writes a scene over its source's file, with that file's comments, and returns the source that it then is.
// If there is no such file, or it has changed since it was read, the scene goes to a new one.
func (source Source) Save(s loaded.Scene) (Source, error) {
	if !source.IsSceneFile() {
		return source.SaveAsNew(s)
	}
	now, _, err := read(source.Path)
	if err != nil || !bytes.Equal(now, source.Text) {
		return source.SaveAsNew(s)
	}
	text, err := source.textOf(s.Files().MovedTo(filepath.Dir(source.Path)))
	if err != nil {
		return source, err
	}
	path, err := filepath.EvalSymlinks(source.Path)
	if err != nil {
		return source, err
	}
	// A rename would replace a file that its owner has made read-only.
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return source.SaveAsNew(s)
	}
	if err := atomicfile.Replace(path, writing(text)); err != nil {
		return source, err
	}
	return OpenFile(source.Path)
}

// SaveAsNew writes a scene under a name that no file has: beside its source, or in the current folder.
func (source Source) SaveAsNew(s loaded.Scene) (Source, error) {
	folder, err := datafile.Folder(filepath.Dir(source.Path))
	if err != nil {
		return source, err
	}
	text, err := source.textOf(s.Files().MovedTo(folder))
	if err != nil {
		return source, err
	}
	path, err := atomicfile.WriteNew(filepath.Join(folder, source.stem()+".toml"), writing(text))
	if err != nil {
		return source, err
	}
	return OpenFile(path)
}

// File returns the name and the text of a scene file that has no folder, as a download has none.
func (source Source) File(s loaded.Scene) (name string, text []byte, err error) {
	text, err = source.textOf(s)
	return source.stem() + ".toml", text, err
}

func (source Source) stem() string { return strings.TrimSuffix(source.Name, filepath.Ext(source.Name)) }

// textOf returns a scene as an edit of the source's text, once it is sure that this can be opened again.
func (source Source) textOf(s loaded.Scene) ([]byte, error) {
	text, err := s.TextOver(source.Text)
	if err != nil {
		return nil, err
	}
	if len(text) > scene.MaxFileBytes {
		return nil, fmt.Errorf("the scene would be larger than the %d MB that a scene file may hold; "+
			"a PNG can hold it", scene.MaxFileBytes>>20)
	}
	_, err = loaded.Parse(text)
	return text, err
}

func writing(text []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	}
}
