package datafile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Locate returns the path of a file whose name starts from a folder.
func Locate(folder, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// Folder returns a folder's whole path with no link in it, so that ".." from there leads where the system says.
func Folder(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	return filepath.Join(here, path), err
}

// IsFolder reports whether there is one at a path.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Shown returns a path as the user would type it.
func Shown(path string) string {
	here, _ := Folder(".") // without which the path stays whole
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// Error puts a file's name before an error, and after it any step that would convert the file. It passes nil on.
func Error(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w%s", Shown(path), err, conversion(path, err))
}

// ErrMissing starts the list of the files that a scene names, and that are not there.
var ErrMissing = errors.New("cannot find")

// CheckPresent lists the files that are missing from a folder, all in one error. It passes over patterns.
func CheckPresent(folder string, names []string) error {
	const maxListed = 5
	var missing []string
	for _, name := range names {
		path := Locate(folder, name)
		isPattern := strings.ContainsAny(name, "*?[")
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && !isPattern {
			missing = append(missing, Shown(path))
		}
	}
	if missing == nil {
		return nil
	}
	missing = slices.Compact(missing)
	if len(missing) > maxListed {
		missing = append(missing[:maxListed], fmt.Sprintf("and %d more", len(missing)-maxListed))
	}
	return fmt.Errorf("%w %s", ErrMissing, strings.Join(missing, ", "))
}

// IsTensors reports whether a file is named as one of arrays.
func IsTensors(name string) bool { return HasEnding(name, ".safetensors", ".npz") || IsTorchName(name) }

// IsTorchName reports whether a file has one of the endings that people give to those of torch.save.
func IsTorchName(name string) bool {
	isModelBin := HasEnding(name, ".bin") && strings.Contains(filepath.Base(name), "model")
	return isModelBin || HasEnding(name, ".pt", ".pth", ".ckpt", ".tar")
}

// HasEnding reports whether a name has one of some lower-case endings, in any case.
func HasEnding(name string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(filepath.Ext(name)))
}

// Glob lists the paths in a folder that match a pattern. It reads nothing in the folder's own name as one.
func Glob(folder, pattern string) []string {
	found, _ := fs.Glob(os.DirFS(folder), pattern) // a malformed pattern matches nothing
	for i := range found {
		found[i] = filepath.Join(folder, found[i])
	}
	return found
}
