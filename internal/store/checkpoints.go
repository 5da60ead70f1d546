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
func IsTensors(name string) bool { return hasEnding(name, ".safetensors", ".npz") || isTorchName(name) }

// isTorchName knows the endings that people give to the files of torch.save.
func isTorchName(name string) bool {
	isModelBin := hasEnding(name, ".bin") && strings.Contains(filepath.Base(name), "model")
	return isModelBin || hasEnding(name, ".pt", ".pth", ".ckpt", ".tar")
}

func hasEnding(name string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(filepath.Ext(name)))
}

// checkpoints puts the files of a pattern or a folder in natural order, so that epoch10 follows epoch9.
func checkpoints(s scene.Scene) (paths []string, err error) {
	for _, name := range s.Model.Weights {
		found, err := expand(s.Locate(name))
		if err != nil {
			return nil, err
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

// expand is the checkpoints that a file, a folder or a pattern stands for, in order.
func expand(path string) ([]string, error) {
	var found []string
	info, err := os.Stat(path)
	switch {
	case err != nil:
		found = matchingPattern(path)
	case info.IsDir():
		found = checkpointsIn(path)
	default:
		found = []string{path}
	}
	if len(found) == 0 {
		return nil, noCheckpoints(path)
	}
	slices.SortFunc(found, natural.Compare)
	for _, other := range found[1:] {
		if !saysOrder(found[0], other) {
			return nil, fmt.Errorf(
				"the names %s and %s do not say which came first; give a narrower pattern, or repeat --model in order",
				shown(found[0]), shown(other))
		}
	}
	return found, nil
}

func noCheckpoints(path string) error {
	for _, candidate := range append([]string{path}, matching(path, "*")...) {
		err := foreign(candidate)
		if isModelFormat(err) {
			return about(candidate, err)
		}
	}
	deeper := matching(path, "*/*")
	if i := slices.IndexFunc(deeper, IsTensors); i >= 0 {
		pattern := filepath.Join(shown(path), "*", filepath.Base(deeper[i]))
		return fmt.Errorf("%s has its weights in folders; name them with --model %s", shown(path), forShell(pattern))
	}
	return fmt.Errorf("%s has no .pt, .pth, .ckpt, .safetensors or .npz file", shown(path))
}

// checkpointsIn leaves PyTorch's files out of a folder that has weights in another format. They are then the same
// weights, or a trainer's other state.
func checkpointsIn(folder string) []string {
	var torch, others []string
	for _, path := range matching(folder, "*") {
		switch {
		case strings.HasPrefix(filepath.Base(path), "._"): // macOS keeps a file's attributes in these
		case isTorchName(path):
			torch = append(torch, path)
		case IsTensors(path):
			others = append(others, path)
		}
	}
	if torch == nil || slices.ContainsFunc(others, holdsWeights) {
		return others
	}
	return torch
}

func holdsWeights(path string) bool {
	_, err := readWeights(path)
	return err == nil
}

var (
	digitsPattern = regexp.MustCompile(`\d+`)
	metricPattern = regexp.MustCompile(`(?i)(loss|acc|accuracy)[-_= ]?\d+\.\d+`)
)

// saysOrder reports whether two names differ only in their numbers, and first in one that is not a loss or an accuracy.
func saysOrder(a, b string) bool {
	if digitsPattern.ReplaceAllString(a, "0") != digitsPattern.ReplaceAllString(b, "0") {
		return false
	}
	numbersOfB := digitsPattern.FindAllString(b, -1)
	for i, span := range digitsPattern.FindAllStringIndex(a, -1) {
		if a[span[0]:span[1]] != numbersOfB[i] {
			return !isMetric(a, span[0])
		}
	}
	return true
}

// isMetric reports whether the digits at an index are in a fraction with such a label as "val_loss=".
func isMetric(name string, index int) bool {
	for _, span := range metricPattern.FindAllStringIndex(name, -1) {
		if span[0] <= index && index < span[1] {
			return true
		}
	}
	return false
}

// matchingPattern reads as a pattern only what follows the last folder that exists.
func matchingPattern(pattern string) []string {
	fixed := filepath.Dir(pattern)
	for fixed != filepath.Dir(fixed) {
		_, err := os.Stat(fixed)
		if err == nil {
			break
		}
		fixed = filepath.Dir(fixed)
	}
	return matching(fixed, strings.TrimLeft(filepath.ToSlash(pattern[len(fixed):]), "/"))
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
	err := foreign(path)
	if err != nil {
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
		case !weights.SameLayers(all[0]):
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
