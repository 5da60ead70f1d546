package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/maruel/natural"

	"errorscape/assets"
	"errorscape/internal/model"
	"errorscape/internal/scene"
	"errorscape/internal/stored"
	"errorscape/internal/table"
	"errorscape/internal/tensors"
)

// Read gives a scene what is in the files that it names. Any other scene stays as it is.
func Read(s scene.Scene) (_ scene.Scene, err error) {
	if !s.Unread() {
		return s, nil
	}
	files := scene.Files{Folder: s.Files.Folder}
	if err := reportMissing(s); err != nil {
		return s, err
	}
	if s.HasModel() {
		err = readModel(s, &files)
	} else {
		files.Grid, err = readGrid(s.Locate(s.Surface.File))
	}
	if err != nil {
		return s, err
	}
	s.Files = files
	files.Times = timesOf(s)
	return s.WithFiles(files)
}

// eachFile visits the path of every file that a scene has read.
func eachFile(s scene.Scene, visit func(path string)) {
	s.Pinned().Renamed(func(path string) string {
		visit(path)
		return path
	})
}

// Names reports whether a scene has read the file at a path.
func Names(s scene.Scene, path string) (named bool) {
	about, err := os.Stat(path)
	eachFile(s, func(own string) {
		ownAbout, ownErr := os.Stat(own)
		named = named || err == nil && ownErr == nil && os.SameFile(about, ownAbout)
	})
	return named
}

func timesOf(s scene.Scene) map[string]time.Time {
	times := map[string]time.Time{}
	eachFile(s, func(path string) {
		if about, err := os.Stat(path); err == nil {
			times[path] = about.ModTime()
		}
	})
	return times
}

// CheckUnchanged fails if one of a scene's files would not be read as it was.
func CheckUnchanged(s scene.Scene) error {
	for path, now := range timesOf(s) {
		if !now.Equal(s.Files.Times[path]) {
			return fmt.Errorf("%s has changed since it was read; open the scene again", shown(path))
		}
	}
	return nil
}

// ErrMissing starts the list of the files that a scene names, and that are not there.
var ErrMissing = errors.New("cannot find")

func reportMissing(s scene.Scene) error {
	var missing []string
	s.Renamed(func(name string) string {
		if _, err := os.Stat(s.Locate(name)); errors.Is(err, fs.ErrNotExist) && !isPattern(name) {
			missing = append(missing, shown(s.Locate(name)))
		}
		return name
	})
	if missing = slices.Compact(missing); missing == nil {
		return nil
	}
	if most := 5; len(missing) > most {
		missing = append(missing[:most], fmt.Sprintf("and %d more", len(missing)-most))
	}
	return fmt.Errorf("%w %s", ErrMissing, strings.Join(missing, ", "))
}

// Folder is a folder's whole path, with no link in it, so that ".." from there leads where the system says.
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

// shown is a path as the user would type it.
func shown(path string) string {
	here, _ := Folder(".") // without which the path stays whole
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

func about(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed, is := errors.AsType[*fs.PathError](err); is {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w%s", shown(path), err, conversion(path, err))
}

func readModel(s scene.Scene, files *scene.Files) (err error) {
	recipe, data := s.Model.Recipe(), s.Model.Data
	if files.Weights, err = checkpoints(s); err != nil {
		return err
	}
	for i, path := range files.Weights {
		weights, err := readWeights(path)
		switch recipe.Checkpoints = append(recipe.Checkpoints, weights); {
		case err != nil:
			return about(path, err)
		case !slices.Equal(weights.Layers, recipe.Checkpoints[0].Layers):
			return fmt.Errorf("checkpoints need the same layers: %s has %v, and %s has %v", shown(files.Weights[0]), recipe.Checkpoints[0].Layers, shown(path), weights.Layers)
		case i == 0 && len(weights.Params)*len(files.Weights) > model.MostNumbers:
			return fmt.Errorf("%d checkpoints of %d parameters are more than the limit of %d numbers; give fewer of them", len(files.Weights), len(weights.Params), model.MostNumbers)
		case len(weights.Layers) > 1 && recipe.Activation.Name == "":
			return about(path, errors.New("a state dict does not record its activation; name it, as in --activation relu"))
		}
	}
	if text, builtIn := assets.Data(data); builtIn {
		recipe.Data, err = table.Read(bytes.NewReader(text), model.MostRows)
	} else {
		data = s.Locate(data)
		recipe.Data, err = readTable(data, model.MostRows)
	}
	if err == nil {
		files.Model, err = model.New(recipe)
	}
	if err != nil || s.Model.DirectionsFile() == "" {
		return about(data, err)
	}
	path := s.Locate(s.Model.Directions)
	arrays, err := readTensors(path)
	if files.Directions = new([2][]float64); err == nil {
		*files.Directions, err = model.ReadDirections(arrays, files.Model.Layers)
	}
	return about(path, err)
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*?[") }

// IsTensors reports whether a file is named as one of arrays.
func IsTensors(name string) bool { return hasEnding(name, ".safetensors", ".npz") }

func hasEnding(name string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(filepath.Ext(name)))
}

// checkpoints puts the files of a pattern or a folder in natural order, so that epoch10 follows epoch9.
func checkpoints(s scene.Scene) (paths []string, err error) {
	for _, name := range s.Model.Weights {
		path := s.Locate(name)
		found := []string{path}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			found = slices.DeleteFunc(matching(path, "*"), func(path string) bool { return !IsTensors(path) })
		} else if err != nil {
			fixed := filepath.Dir(path)
			for _, err := os.Stat(fixed); err != nil && fixed != filepath.Dir(fixed); _, err = os.Stat(fixed) {
				fixed = filepath.Dir(fixed)
			}
			found = matching(fixed, strings.TrimLeft(filepath.ToSlash(path[len(fixed):]), "/"))
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s has no .safetensors or .npz file", shown(path))
		}
		slices.SortFunc(found, natural.Compare)
		unnumbered := func(path string) string { return regexp.MustCompile(`\d+`).ReplaceAllString(path, "0") }
		if odd := slices.IndexFunc(found, func(path string) bool { return unnumbered(path) != unnumbered(found[0]) }); odd >= 0 {
			return nil, fmt.Errorf("the names %s and %s do not say which came first; give a narrower pattern, or repeat --model in order", shown(found[0]), shown(found[odd]))
		}
		for _, path := range found {
			if slices.Contains(paths, path) {
				return nil, fmt.Errorf("%s is among the checkpoints twice; give each once with --model", shown(path))
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// matching reads nothing in the folder's own name as a pattern.
func matching(folder, pattern string) []string {
	found, _ := fs.Glob(os.DirFS(folder), pattern) // a malformed pattern matches nothing
	for i := range found {
		found[i] = filepath.Join(folder, found[i])
	}
	return found
}

// checkRegular refuses a pipe or a device, which could keep it waiting, and which could not be read again.
func checkRegular(path string, mostBytes int64) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("this is not an ordinary file")
	case info.Size() > mostBytes:
		return fmt.Errorf("this is larger than the limit of %d MB", mostBytes>>20)
	}
	return nil
}

// ReadWhole reads an ordinary file of at most so many bytes.
func ReadWhole(path string, mostBytes int64) ([]byte, error) {
	if err := checkRegular(path, mostBytes); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func readTable(path string, mostRows int) (*table.Table, error) {
	const mostBytes = 2 << 30
	if err := checkRegular(path, mostBytes); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return table.Read(file, mostRows)
}

func readTensors(path string) (map[string]tensors.Tensor, error) {
	if err := foreign(path); err != nil {
		return nil, err
	}
	held, err := ReadWhole(path, tensors.MostBytes)
	if err != nil {
		return nil, err
	}
	return tensors.Parse(held)
}

func readWeights(path string) (model.Weights, error) {
	arrays, err := readTensors(path)
	if err != nil {
		return model.Weights{}, err
	}
	return model.ReadWeights(arrays)
}

func readGrid(path string) (grid *stored.Grid, err error) {
	if IsTensors(path) || foreign(path) != nil {
		arrays, err := readTensors(path)
		if err == nil {
			grid, err = stored.FromArrays(arrays)
		}
		return grid, about(path, err)
	}
	cells, err := readTable(path, stored.MostSamples*stored.MostSamples)
	if err == nil {
		grid, err = stored.FromTable(cells)
	}
	return grid, about(path, err)
}
