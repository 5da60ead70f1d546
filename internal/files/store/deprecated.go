package store

import (
	"errorscape/internal/files/datafile"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/checkpoint"
)

// Deprecated: use s.Read.
func Read(s loaded.Scene) (loaded.Scene, error) { return s.Read() }

// Deprecated: use s.HasRead.
func Names(s loaded.Scene, path string) bool { return s.HasRead(path) }

// Deprecated: use datafile.ErrMissing.
var ErrMissing = datafile.ErrMissing

// Deprecated: use datafile.ChangedError.
type ChangedError = datafile.ChangedError

// Deprecated: use datafile.Folder.
func Folder(path string) (string, error) { return datafile.Folder(path) }

// Deprecated: use datafile.IsFolder.
func IsFolder(path string) bool { return datafile.IsFolder(path) }

// Deprecated: use datafile.IsTensors.
func IsTensors(path string) bool { return datafile.IsTensors(path) }

// Deprecated: use datafile.ReadWhole.
func ReadWhole(path string, most int64) ([]byte, error) { return datafile.ReadWhole(path, most) }

// Deprecated: use checkpoint.SortIntoRuns.
func SortIntoRuns(names []string) []scene.Run { return checkpoint.SortIntoRuns(names) }
