package store

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/maruel/natural"

	"errorscape/internal/model"
	"errorscape/internal/scene"
	"errorscape/internal/tensors"
)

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

// readCheckpoints reads the weights in each file, all of which must have the same layers.
func readCheckpoints(paths []string) (all []model.Weights, err error) {
	for i, path := range paths {
		weights, err := readWeights(path)
		all = append(all, weights)
		switch {
		case err != nil:
			return nil, about(path, err)
		case !slices.Equal(weights.Layers, all[0].Layers):
			return nil, fmt.Errorf("checkpoints need the same layers: %s has %v, and %s has %v",
				shown(paths[0]), all[0].Layers, shown(path), weights.Layers)
		case i == 0 && len(weights.Params)*len(paths) > model.MostNumbers:
			return nil, fmt.Errorf(
				"%d checkpoints of %d parameters are more than the limit of %d numbers; give fewer of them",
				len(paths), len(weights.Params), model.MostNumbers)
		}
	}
	return all, nil
}
